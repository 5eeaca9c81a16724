from math import sqrt

from commun import carre


def distance_ponderee(a, b, poids):
    somme = 0
    for i in range(len(a)):
        somme += poids[i] * (a[i] - b[i]) ** 2
    return sqrt(somme)


def erreur_sans_racine(a, b, poids):
    """Ta fonction renvoie le carré de la distance.
    Vaut : 70 %"""
    return distance_ponderee(a, b, poids) ** 2


def erreur_poids_au_carre(a, b, poids):
    """Ta fonction élève aussi les poids au carré.
    Cause (parentheses) : sur quoi porte le carré ?
    Vaut : 70 %"""
    return distance_ponderee(a, b, [w * w for w in poids])


def erreur_sans_poids(a, b, poids):
    """Ta fonction calcule la distance ordinaire, où tous les descripteurs comptent autant.
    Vaut : 30 %"""
    return sqrt(carre(a, b))
