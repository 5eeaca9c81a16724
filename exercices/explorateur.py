"""Ce que dessine « grader explorer » : la fonction classer de l'élève, sur de vraies données."""

import csv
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


def lire(nom):
    with open(Path(__file__).parent / nom, encoding="utf-8", newline="") as fichier:
        return list(csv.reader(fichier))[1:]


def iris():
    return [([float(v) for v in ligne[:4]], ligne[4]) for ligne in lire("fichiers/iris.csv")]


def chiffres():
    return [
        ([int(bit) for bit in f"{int(pixels, 16):0196b}"], chiffre)
        for chiffre, pixels in lire("donnees/chiffres.csv")
    ]


def partager(table, un_sur=3):
    """Un exemple sur trois va dans le jeu de test."""
    return [e for i, e in enumerate(table) if i % un_sur], table[::un_sur]


def reussite(page, titre, train, test, valeurs):
    """Le pourcentage de bonnes réponses, pour chaque valeur de k."""
    reponses = iter(page.appeler(titre, [(train, x, k) for k in valeurs for x, _ in test]))
    return [100 * sum(next(reponses) == classe for _, classe in test) / len(test) for _ in valeurs]


def explorer(page):
    frontieres(page)
    choix_de_k(page)
    normaliser(page)
    lire_des_chiffres(page)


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


def courbes(series):
    figure = Figure((10, 3.4), layout="constrained")
    axes = figure.subplots()
    for (nom, taux), couleur, forme in zip(series.items(), COULEURS, "os"):
        axes.plot(VALEURS_DE_K, taux, marker=forme, color=couleur, label=nom)
    axes.set(xlabel="k", ylabel="bonnes réponses (%)", xticks=VALEURS_DE_K, ylim=(None, 102))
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


def lire_des_chiffres(page):
    table = chiffres()
    train, test, noms = table[:850], table[850:], list("0123456789")
    lus = page.appeler("Chiffres manuscrits", [(train, x, 3) for x, _ in test])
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
        xlabel="chiffre lu",
        ylabel="vrai chiffre",
        xticks=range(10),
        yticks=range(10),
    )
    for i, j in ((i, j) for i in range(10) for j in range(10) if matrice[i][j]):
        axes.text(
            j,
            i,
            matrice[i][j],
            ha="center",
            va="center",
            color="white" if matrice[i][j] > 8 else "black",
        )
    droite.suptitle("Quelques images mal lues")
    for numero, (x, vrai, lu) in enumerate(rates[:12], 1):
        axes = droite.add_subplot(3, 4, numero, xticks=[], yticks=[])
        axes.imshow([x[14 * ligne : 14 * ligne + 14] for ligne in range(14)], cmap="Greys")
        axes.set_title(f"{vrai}, lu {lu if lu in noms else '?'}", fontsize=10)
    texte = (
        f"Chaque image de 14 × 14 pixels est une liste de 196 descripteurs. Avec {len(train)} exemples et k = 3, "
        f"ta fonction lit correctement {len(test) - len(rates)} images sur {len(test)}. Quels chiffres confond-elle ?"
    )
    page.ajouter("Lire des chiffres manuscrits", texte, figure)
