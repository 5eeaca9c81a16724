def hamming(a, b):
    differences = 0
    for i in range(len(a)):
        if a[i] != b[i]:
            differences += 1
    return differences


def erreur_ressemblances(a, b):
    """Ta fonction compte les positions identiques. On demande celles qui diffèrent."""
    return len(a) - hamming(a, b)


def erreur_positions_ignorees(a, b):
    """Ta fonction cherche chaque élément n'importe où dans l'autre suite. Il ne faut le comparer
    qu'à celui de même indice."""
    return sum(element not in b for element in a)


def erreur_proportion(a, b):
    """Ta fonction renvoie la proportion de différences. On demande leur nombre."""
    return hamming(a, b) / len(a)


def erreur_une_seule_difference(a, b):
    """Ta fonction ne dépasse jamais 1. Ton return est-il dans la boucle, ou ton compteur est-il écrasé ?"""
    return min(1, hamming(a, b))


def erreur_une_seule_difference__premiere(a, b):
    return hamming(a[:1], b[:1])


def erreur_soustraction(a, b):
    """Ta fonction soustrait les éléments. Deux éléments différents comptent pour 1, quel que soit leur écart,
    et ce peuvent être des lettres."""
    return sum(abs(u - v) for u, v in zip(a, b))


def erreur_un_bout_oublie(a, b):
    """Ta fonction oublie la première ou la dernière position. Vérifie les bornes de ta boucle."""
    return hamming(a[1:], b[1:])


def erreur_un_bout_oublie__dernier(a, b):
    return hamming(a[:-1], b[:-1])
