from classer import classer
from commun import predictions


def classer_prudemment(exemples, x, k):
    if k < 1 or k > len(exemples):
        raise ValueError(f"k doit être entre 1 et {len(exemples)}")
    return classer(exemples, x, k)


def reponses(exemples, x, k):
    return predictions(exemples, x, k)


def erreur_assertion(exemples, x, k):
    """Ta fonction refuse bien les mauvais k, mais par une AssertionError. On demande une ValueError.
    Vaut : 70 %"""
    assert 1 <= k <= len(exemples)
    yield from predictions(exemples, x, k)


def erreur_none(exemples, x, k):
    """Pour un mauvais k, ta fonction renvoie None. Celui qui l'appelle peut ne pas s'en apercevoir :
    il faut lever une erreur.
    Vaut : 40 %"""
    yield from predictions(exemples, x, k) or [None]


def erreur_trop_grand_accepte(exemples, x, k):
    """Ta fonction refuse un k trop petit, mais accepte un k trop grand.
    Vaut : 50 %"""
    if k < 1:
        raise ValueError
    yield from predictions(exemples, x, min(k, len(exemples)))


def erreur_tous_les_exemples(exemples, x, k):
    """Ta fonction refuse que tous les exemples votent, ce que l'énoncé permet.
    Cause (comparaison) : que fait ton test en cas d'égalité ?
    Vaut : 70 %"""
    if not 1 <= k < len(exemples):
        raise ValueError
    yield from predictions(exemples, x, k)
