from commun import carre


def spearman(a, b):
    return formule(rangs(a), rangs(b))


def rangs(valeurs):
    return [sum(autre < valeur for autre in valeurs) for valeur in valeurs]


def formule(u, v):
    n = len(u)
    return 6 * carre(u, v) / (n * (n**2 - 1))


def erreur_valeurs(a, b):
    """Ta fonction compare les valeurs elles-mêmes, et non leurs rangs.
    Vaut : 30 %"""
    return formule(a, b)


def erreur_indices_tries(a, b):
    """Ta fonction compare les indices des valeurs une fois triées. Il faut l'inverse : pour chaque
    indice, la place de sa valeur dans la liste triée.
    Vaut : 60 %"""
    return formule(*(sorted(range(len(valeurs)), key=valeurs.__getitem__) for valeurs in (a, b)))


def erreur_correlation(a, b):
    """Ta fonction renvoie la corrélation, qui vaut 1 pour deux classements identiques. Une distance
    vaut alors 0.
    Vaut : 70 %"""
    return 1 - spearman(a, b)


def erreur_somme(a, b):
    """Ta fonction calcule bien S. Il reste à appliquer la formule.
    Vaut : 60 %"""
    return carre(rangs(a), rangs(b))
