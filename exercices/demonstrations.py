"""Ce que l'élève essaie dans la page de « grader site », une fois sa fonction classer réussie."""

import csv
from pathlib import Path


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


def demonstrations(page):
    petales = [(x[2:], espece) for x, espece in iris()]
    page.placer(
        "Une fleur parmi les iris",
        "Place une fleur : ta fonction classer lui donne une espèce, d'après ces 150 iris. "
        "Près d'une frontière, change k : la réponse change-t-elle ?",
        exercice="classer",
        arguments=[petales, page.saisie, page.curseur("k", 1, 25, 5)],
        points=petales,
        axes=("longueur du pétale (cm)", "largeur du pétale (cm)"),
        source="Iris : E. Anderson et R. A. Fisher (1936), UCI Machine Learning Repository, CC BY 4.0.",
    )
    images = chiffres()
    page.dessiner(
        "Un chiffre écrit à la main",
        "Dessine un chiffre : ta fonction classer compare ses 196 pixels à ceux de 990 chiffres connus. "
        "Ils viennent des États-Unis, où le 1 est un simple trait et où le 7 n'est pas barré.",
        exercice="classer",
        arguments=[images[10:], page.saisie, page.curseur("k", 1, 15, 3)],
        cote=14,
        marge=2,
        modeles=[pixels for pixels, _ in images[:10]],
        source="Chiffres : MNIST, de Y. LeCun, C. Cortes et C. Burges, CC BY-SA 3.0, réduits à 14 × 14 pixels.",
    )
