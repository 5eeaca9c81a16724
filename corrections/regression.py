import k_plus_proches as voisins
from commun import comme, voisinages
from k_plus_proches import k_plus_proches


def regression(exemples, x, k):
    return sum(k_plus_proches(exemples, x, k)) / k


def reponses(exemples, x, k):
    return (sum(valeurs) / k for valeurs in voisinages(exemples, x, k))


def erreur_somme(exemples, x, k):
    """Ta fonction renvoie la somme des valeurs des voisins. On demande leur moyenne.
    Vaut : 60 %"""
    yield from map(sum, voisinages(exemples, x, k))


def erreur_mauvais_diviseur(exemples, x, k):
    """Ta fonction divise par le nombre total d'exemples. Combien de valeurs as-tu additionnées ?
    Vaut : 60 %"""
    yield from (sum(valeurs) / len(exemples) for valeurs in voisinages(exemples, x, k))


def erreur_moyenne_des_distances(exemples, x, k):
    """Ta fonction fait la moyenne des distances des voisins. On demande celle de leurs valeurs.
    Vaut : 50 %"""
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
erreur_toutes_les_distances = voisins.erreur_toutes_les_distances
erreur_toutes_les_distances__racines = voisins.erreur_toutes_les_distances__racines
erreur_toutes_les_distances__couples = voisins.erreur_toutes_les_distances__couples
erreur_toutes_les_distances__couples_racines = voisins.erreur_toutes_les_distances__couples_racines


def erreur_moyenne_oubliee(exemples, x, k):
    """Ta fonction trouve les valeurs des k voisins. Il reste à en faire la moyenne.
    Vaut : 50 %"""
    yield from voisinages(exemples, x, k)
