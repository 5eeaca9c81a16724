from math import exp

from distance_ponderee import distance_ponderee


def score_de_voisinage(exemples, poids):
    return sum(chances(exemples, poids)) / len(exemples)


def chances(exemples, poids, attrait=lambda d: exp(-(d**2)), avec_lui_meme=False):
    for i, (a, classe) in enumerate(exemples):
        autres = exemples if avec_lui_meme else exemples[:i] + exemples[i + 1 :]
        attraits = [(attrait(distance_ponderee(a, b, poids)), c) for b, c in autres]
        yield sum(v for v, c in attraits if c == classe) / sum(v for v, _ in attraits)


def erreur_lui_meme(exemples, poids):
    """Dans ta fonction, un exemple peut se tirer lui-même au sort, ce qui flatte le score.
    Vaut : 60 %"""
    return sum(chances(exemples, poids, avec_lui_meme=True)) / len(exemples)


def erreur_sans_carre(exemples, poids):
    """Ton attrait dépend de la distance, et non de son carré.
    Vaut : 70 %"""
    return sum(chances(exemples, poids, lambda d: exp(-d))) / len(exemples)


def erreur_signe(exemples, poids):
    """Dans ta fonction, l'attrait augmente avec la distance.
    Cause (parentheses) : le signe moins est-il élevé au carré, lui aussi ?
    Vaut : 70 %"""
    return sum(chances(exemples, poids, lambda d: exp(d**2))) / len(exemples)


def erreur_somme(exemples, poids):
    """Ta fonction renvoie la somme des chances, et non leur moyenne.
    Vaut : 70 %"""
    return sum(chances(exemples, poids))
