from commun import carre, predictions
from plus_proche import plus_proche


# Un programme entier s'écrit ici dans une fonction. L'élève, lui, n'en a pas besoin.
def fleur():
    longueur = float(input("Longueur du pétale ? "))
    largeur = float(input("Largeur du pétale ? "))
    if longueur <= 0 or largeur <= 0:
        print("Mesure impossible")
    else:
        assert len(predictions(IRIS, [longueur, largeur], 1)) == 1
        print("Espèce :", plus_proche(IRIS, [longueur, largeur]))


def annoncer(x, est_possible, ecart=carre):
    if est_possible:
        print("Espèce :", min(IRIS, key=lambda exemple: ecart(exemple[0], x))[1])
    else:
        print("Mesure impossible")


def erreur_entiers():
    """Ton programme n'accepte que des nombres entiers, alors qu'un pétale peut mesurer 4.7 cm.
    Vaut : 70 %"""
    x = [int(input()), int(input())]
    annoncer(x, min(x) > 0)


def erreur_sans_controle():
    """Ton programme reconnaît bien les fleurs, mais il accepte des mesures impossibles.
    Vaut : 60 %"""
    annoncer([float(input()), float(input())], True)


def erreur_les_deux():
    """Ton programme ne refuse les mesures que si les deux sont impossibles.
    Cause (operateur, condition) : suffit-il d'une mesure impossible, ou en faut-il deux ?
    Vaut : 70 %"""
    x = [float(input()), float(input())]
    annoncer(x, max(x) > 0)


def erreur_zero():
    """Ton programme accepte une mesure nulle.
    Vaut : 70 %"""
    x = [float(input()), float(input())]
    annoncer(x, min(x) >= 0)
