import k_plus_proches as voisins
from commun import comme, voisinages
from k_plus_proches import k_plus_proches


def regression(exemples, x, k):
    return sum(k_plus_proches(exemples, x, k)) / k


def reponses(exemples, x, k):
    return (sum(valeurs) / k for valeurs in voisinages(exemples, x, k))


def erreur_somme(exemples, x, k):
    """Ta fonction renvoie la somme des valeurs des voisins. On demande leur moyenne."""
    yield from map(sum, voisinages(exemples, x, k))


def erreur_mauvais_diviseur(exemples, x, k):
    """Ta fonction divise par le nombre total d'exemples. Combien de valeurs as-tu additionnées ?"""
    yield from (sum(valeurs) / len(exemples) for valeurs in voisinages(exemples, x, k))


def erreur_moyenne_des_distances(exemples, x, k):
    """Ta fonction fait la moyenne des distances des voisins. On demande celle de leurs valeurs."""
    yield from (sum(distances) / k for distances in voisins.erreur_distances(exemples, x, k))


def erreur_moyenne_des_distances__racine(exemples, x, k):
    yield from (
        sum(distances) / k for distances in voisins.erreur_distances__racine(exemples, x, k)
    )


def puis_moyenne(erreur):
    return comme(
        erreur,
        lambda exemples, x, k: (sum(valeurs) / len(valeurs) for valeurs in erreur(exemples, x, k)),
    )


erreur_sans_tri = puis_moyenne(voisins.erreur_sans_tri)
erreur_plus_lointains = puis_moyenne(voisins.erreur_plus_lointains)
erreur_tous_les_exemples = puis_moyenne(voisins.erreur_tous_les_exemples)
erreur_distances_egales = puis_moyenne(voisins.erreur_distances_egales)
