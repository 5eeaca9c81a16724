"""Ce que dessine « grader explorer » : la fonction classer de l'élève, sur de vraies données."""

import random
import runpy
from pathlib import Path

from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

EXERCICE = "classer"
SOURCES = (
    "Iris : E. Anderson et R. A. Fisher (1936), UCI Machine Learning Repository, CC BY 4.0. "
    "Chiffres : MNIST, de Y. LeCun, C. Cortes et C. Burges, CC BY-SA 3.0, réduits à 14 × 14 pixels."
)
ESPECES = ["setosa", "versicolor", "virginica"]
COULEURS, FONDS = ["#1f6fb2", "#d9730d", "#2a8a4a"], ["#d3e4f3", "#fbe3c8", "#d2ecd9"]
VALEURS_DE_K = [1, 3, 5, 9, 15, 25, 45, 75]
DONNEES = runpy.run_path(str(Path(__file__).parent / "demonstrations.py"))
iris, chiffres = DONNEES["iris"], DONNEES["chiffres"]


def partager(table, un_sur=3):
    """Un exemple sur trois va dans le jeu de test."""
    return [e for i, e in enumerate(table) if i % un_sur], table[::un_sur]


def reussite(page, titre, train, test, valeurs):
    """Le pourcentage de bonnes réponses, pour chaque valeur de k."""
    reponses = iter(page.appeler(titre, [(train, x, k) for k in valeurs for x, _ in test]))
    return [100 * sum(next(reponses) == classe for _, classe in test) / len(test) for _ in valeurs]


def explorer(page):
    lettres = page.donnees and lettres_de(page)  # d'abord, pour refuser vite un mauvais fichier
    frontieres(page)
    choix_de_k(page)
    normaliser(page)
    dimension(page)
    cout(page)
    lire_des_chiffres(page)
    if lettres:
        lire_des_lettres(page, lettres)


def frontieres(page):
    petales = [(x[2:], espece) for x, espece in iris()]
    longueurs, largeurs = (
        [0.83 + 0.09 * i for i in range(71)],
        [0.013 + 0.09 * j for j in range(30)],
    )
    figure = Figure((10, 3), layout="constrained")
    for axes, k in zip(figure.subplots(1, 2), (1, 15)):
        reponses = iter(
            page.appeler(
                f"Frontière, k = {k}", [(petales, [u, v], k) for v in largeurs for u in longueurs]
            )
        )
        carte = [[rang(next(reponses), ESPECES) for _ in longueurs] for _ in largeurs]
        axes.pcolormesh(
            longueurs, largeurs, carte, cmap=ListedColormap([*FONDS, "#cccccc"]), vmin=0, vmax=3
        )
        for espece, couleur, forme in zip(ESPECES, COULEURS, "os^"):
            axes.scatter(
                *zip(*(x for x, e in petales if e == espece)),
                s=12,
                c=couleur,
                marker=forme,
                label=espece,
            )
        axes.set(
            title=f"k = {k}",
            xlabel="longueur du pétale (cm)",
            ylabel="largeur (cm)",
            aspect="equal",
        )
    figure.legend(
        *axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    texte = (
        "Chaque point est l'un des 150 iris. Le fond a la couleur de l'espèce que ta fonction prédit à cet endroit. "
        "Avec k = 1, un seul iris suffit à déformer la frontière ; avec k = 15, elle est plus lisse."
    )
    page.ajouter("La frontière de décision", texte, figure)


def rang(reponse, classes):
    return classes.index(reponse) if reponse in classes else len(classes)


def courbes(series, abscisses=VALEURS_DE_K, en_x="k", en_y="bonnes réponses (%)"):
    figure = Figure((10, 3.4), layout="constrained")
    axes = figure.subplots()
    for (nom, taux), couleur, forme in zip(series.items(), COULEURS, "os"):
        axes.plot(abscisses, taux, marker=forme, color=couleur, label=nom)
    axes.set(xlabel=en_x, ylabel=en_y, xticks=abscisses, ylim=(None, 102))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left")
    return figure


def choix_de_k(page):
    train, test = partager(iris())
    connus = reussite(page, "Jeu d'entraînement", train, train, VALEURS_DE_K)
    nouveaux = reussite(page, "Jeu de test", train, test, VALEURS_DE_K)
    meilleur = VALEURS_DE_K[nouveaux.index(max(nouveaux))]
    texte = (
        f"100 iris servent d'entraînement, et 50 de test. Sur le jeu d'entraînement, k = 1 obtient {connus[0]:.0f} % : "
        "chaque iris y est son propre voisin, cela ne prouve donc rien. Sur le jeu de test, ta fonction obtient "
        f"au mieux {max(nouveaux):.0f} %, avec k = {meilleur}. Que se passe-t-il quand k devient très grand ?"
    )
    page.ajouter(
        "Choisir k", texte, courbes({"jeu d'entraînement": connus, "jeu de test": nouveaux})
    )


def mal_mesures():
    """Les iris avec une colonne en micromètres, avant et après normalisation sur le jeu d'entraînement."""
    train, test = partager([([a, b * 10_000, c, d], espece) for (a, b, c, d), espece in iris()])
    bornes = [(min(colonne), max(colonne)) for colonne in zip(*(x for x, _ in train))]

    def ramener(jeu):
        return [
            ([(v - mini) / (maxi - mini) for v, (mini, maxi) in zip(x, bornes)], espece)
            for x, espece in jeu
        ]

    return (train, test), (ramener(train), ramener(test))


def normaliser(page):
    bruts, normalises = (
        reussite(page, "Normalisation", *jeux, VALEURS_DE_K) for jeux in mal_mesures()
    )
    texte = (
        "Ici, la largeur du sépale est en micromètres, et le reste en centimètres : elle écrase les autres "
        f"descripteurs. Avec k = 5, ta fonction obtient {bruts[2]:.0f} % sur le jeu de test, "
        f"puis {normalises[2]:.0f} % une fois chaque colonne ramenée entre 0 et 1."
    )
    page.ajouter(
        "L'effet de la normalisation", texte, courbes({"normalisées": normalises, "brutes": bruts})
    )


def avec_du_bruit(table, colonnes, hasard):
    """Les mêmes iris, avec des descripteurs de plus, tirés au hasard."""
    return [([*x, *(round(hasard.uniform(0, 4), 1) for _ in range(colonnes))], c) for x, c in table]


def contraste(page, exercice, dimension, hasard):
    """En moyenne, la distance au plus proche de 40 points au hasard, en pourcentage de celle au plus lointain."""
    rapports = []
    for _ in range(5):
        x, *points = ([round(hasard.random(), 3) for _ in range(dimension)] for _ in range(41))
        mesures = page.appeler("Distances", [(x, point) for point in points], exercice)
        rapports.append((min(mesures) / max(mesures)) ** (0.5 if exercice == "distance2" else 1))
    return 100 * sum(rapports) / len(rapports)


def dimension(page):
    hasard, dimensions = random.Random(0), [4, 8, 16, 32, 64, 128, 256]
    jeux = [partager(avec_du_bruit(iris(), d - 4, hasard)) for d in dimensions]
    taux = [reussite(page, "Dimension", *jeu, [5])[0] for jeu in jeux]
    series = {"bonnes réponses, avec k = 5": taux}
    texte = (
        "On ajoute aux 4 mesures de chaque iris des descripteurs tirés au hasard, qui ne disent rien de son espèce. "
        f"Ta fonction passe de {taux[0]:.0f} % de bonnes réponses à {taux[-1]:.0f} %, en dimension {dimensions[-1]}."
    )
    exercice = next(filter(page.est_juste, ("distance", "distance2")), None)
    if exercice:
        rapports = [contraste(page, exercice, d, hasard) for d in dimensions]
        series["distance au plus proche, divisée par celle au plus lointain"] = rapports
        texte += (
            f" Ta distance dit pourquoi : parmi des points au hasard, le plus proche finit à {rapports[-1]:.0f} % "
            "de la distance du plus lointain. Que veut encore dire « voisin » ?"
        )
    figure = courbes(series, dimensions, "nombre de descripteurs", "%")
    figure.axes[0].set_xscale("log")
    figure.axes[0].set(xticks=dimensions, xticklabels=dimensions, ylim=(0, 102))
    figure.axes[0].minorticks_off()
    figure.axes[0].legend(loc="lower right")
    page.ajouter("Le fléau de la dimension", texte, figure)


def cout(page):
    hasard, tailles = random.Random(0), [100, 200, 400, 600, 800, 1000]
    table = [
        ([hasard.random() for _ in range(4)], hasard.choice(ESPECES)) for _ in range(tailles[-1])
    ]
    etapes = page.compter("Coût", [(table[:n], [0.5] * 4, 5) for n in tailles])
    proportionnel = [etapes[0] * n / tailles[0] for n in tailles]
    series = {"ta fonction": etapes, "un coût proportionnel": proportionnel}
    figure = courbes(series, tailles, "nombre d'exemples", "étapes pour une prédiction")
    figure.axes[0].lines[1].set(linestyle=":", marker="")
    figure.axes[0].set(xlim=(0, None), ylim=(0, 1.05 * max(*etapes, *proportionnel)))
    figure.axes[0].legend(loc="upper left")
    rapport = etapes[-1] / max(etapes[0], 1)
    lecon = "Le coût est linéaire : chaque prédiction mesure la distance à tous les exemples."
    if rapport > 20:
        lecon = "Un coût linéaire n'en demanderait que 10 fois plus : quelles sont tes deux boucles imbriquées ?"
    texte = (
        f"Une étape est un tour de boucle ou un appel. Pour classer un seul point, ta fonction en fait {etapes[0]} avec "
        f"{tailles[0]} exemples, et {rapport:.0f} fois plus avec 10 fois plus d'exemples. {lecon}"
    )
    page.ajouter("Le coût d'une prédiction", texte, figure)


def lire_des_chiffres(page):
    table = chiffres()
    lire_des_images(page, "Lire des chiffres manuscrits", "chiffre", table[:850], table[850:])


def lettres_de(page):
    emnist = runpy.run_path(str(Path(__file__).with_name("emnist.py")))
    try:
        return emnist["lire_lettres"](page.donnees)
    except ValueError as erreur:
        page.refuser(erreur)


def lire_des_lettres(page, lettres):
    train, test = partager(lettres, un_sur=10)
    credit = " Lettres : EMNIST, de G. Cohen, S. Afshar, J. Tapson et A. van Schaik (2017)."
    lire_des_images(page, "Lire des lettres manuscrites", "lettre", train, test, credit)


def lire_des_images(page, titre, signe, train, test, credit=""):
    noms = sorted({classe for _, classe in train + test})
    lus = page.appeler(titre, [(train, x, 3) for x, _ in test])
    matrice = [
        [sum(c == vrai and lu == dit for (_, c), lu in zip(test, lus)) for dit in noms]
        for vrai in noms
    ]
    rates = [(x, vrai, lu) for (x, vrai), lu in zip(test, lus) if lu != vrai]
    figure = Figure((10, 4.6), layout="constrained")
    gauche, droite = figure.subfigures(1, 2)
    axes = gauche.subplots()
    axes.imshow(matrice, cmap="Blues")
    axes.set(
        title="Matrice de confusion",
        xlabel="ce que ta fonction a lu",
        ylabel=f"{signe} de l'image",
    )
    rangs = range(len(noms))
    axes.set_xticks(rangs, noms, fontsize=min(10, 200 / len(noms)))
    axes.set_yticks(rangs, noms, fontsize=min(10, 200 / len(noms)))
    for i, j in ((i, j) for i in rangs for j in rangs if matrice[i][j]):
        axes.text(
            j,
            i,
            matrice[i][j],
            ha="center",
            va="center",
            fontsize=min(10, 180 / len(noms)),
            color="white" if 2 * matrice[i][j] > max(map(max, matrice)) else "black",
        )
    droite.suptitle("Quelques images mal lues")
    for numero, (x, vrai, lu) in enumerate(rates[:12], 1):
        axes = droite.add_subplot(3, 4, numero, xticks=[], yticks=[])
        axes.imshow([x[14 * ligne : 14 * ligne + 14] for ligne in range(14)], cmap="Greys")
        axes.set_title(f"{vrai}, lu {lu if lu in noms else '?'}", fontsize=10)
    texte = (
        f"Chaque image de 14 × 14 pixels est une liste de 196 descripteurs. Avec {len(train)} exemples et k = 3, "
        f"ta fonction lit correctement {len(test) - len(rates)} images sur {len(test)}. Lesquelles confond-elle ?"
    )
    page.ajouter(titre, texte + credit, figure)
