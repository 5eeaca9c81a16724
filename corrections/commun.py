"""Ce que les corrections partagent : toutes les façons de trancher une égalité."""

from collections import Counter


def gagnantes(classes, extreme=max):
    """Les classes en tête, dans l'ordre où elles apparaissent."""
    voix = Counter(classes)
    return [classe for classe in voix if voix[classe] == extreme(voix.values())]


def carre(a, b):
    return sum((u - v) ** 2 for u, v in zip(a, b))


def marge(exemples, x, distance):
    """En dessous de cet écart, les arrondis de l'élève peuvent inverser deux distances."""
    return 1e-9 * abs(distance) + 1e-13 * max(
        sum(v * v for v in point) for point in [x, *(e[0] for e in exemples)]
    )


def voisinages(exemples, x, k, garder=lambda exemple: exemple[1], mesure=carre):
    """Toutes les listes de k voisins que les égalités permettent. Aucune s'il n'y a pas k exemples."""
    if not 0 < k <= len(exemples):
        return
    ranges = sorted(
        ((mesure(exemple[0], x), exemple) for exemple in exemples), key=lambda couple: couple[0]
    )
    seuil = ranges[k - 1][0]
    ecart = marge(exemples, x, seuil)
    surs = [garder(exemple) for distance, exemple in ranges if distance < seuil - ecart]
    groupes = {}
    for distance, exemple in ranges:
        if abs(distance - seuil) <= ecart:
            groupes.setdefault(repr(garder(exemple)), []).append(garder(exemple))
    for choisis in choix(list(groupes.values()), k - len(surs)):
        yield surs + choisis


def choix(groupes, n):
    """Les façons de prendre n éléments dans des groupes d'éléments identiques."""
    if n == 0:
        yield []
    elif sum(map(len, groupes)) >= n:
        for pris in range(min(n, len(groupes[0])), -1, -1):
            for suite in choix(groupes[1:], n - pris):
                yield groupes[0][:pris] + suite


def predictions(exemples, x, k):
    return sorted(
        {classe for voisins in voisinages(exemples, x, k) for classe in gagnantes(voisins)}
    )


def bonnes_reponses(train, test, k):
    """Le nombre d'exemples de test bien classés : une seule valeur, ou deux si les égalités le font varier."""
    if not 0 < k <= len(train):
        return []
    possibles = [(classe, predictions(train, x, k)) for x, classe in test]
    au_pire = sum(predites == [classe] for classe, predites in possibles)
    au_mieux = sum(classe in predites for classe, predites in possibles)
    return sorted({au_pire, au_mieux})


def points_de(arbre):
    return [] if arbre is None else [arbre[0], *points_de(arbre[2]), *points_de(arbre[3])]


def plus_proches(points, x):
    return [point for [point] in voisinages([(point, point) for point in points], x, 1)]


def chemins(arbre, x):
    """Les points rencontrés en descendant du côté de x ; sur une frontière, d'un côté ou de l'autre."""
    if arbre is None:
        return [[]]
    point, axe, gauche, droite = arbre
    cotes = [gauche] * (x[axe] <= point[axe]) + [droite] * (x[axe] >= point[axe])
    return [[point, *suite] for cote in cotes for suite in chemins(cote, x)]


def si_unique(valeurs):
    """Écarte de la banque une entrée dont le résultat dépend d'une égalité."""
    return valeurs if len(valeurs) == 1 else []


def comme(modele, fonction):
    """Donne à une erreur le conseil d'une autre."""
    fonction.__doc__ = modele.__doc__
    return fonction
