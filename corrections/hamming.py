def hamming(a, b):
    differences = 0
    for i in range(len(a)):
        if a[i] != b[i]:
            differences += 1
    return differences


def erreur_ressemblances(a, b):
    """Ta fonction compte les positions identiques. On demande celles qui diffèrent.
    Vaut : 50 %"""
    return len(a) - hamming(a, b)


def erreur_positions_ignorees(a, b):
    """Ta fonction cherche chaque élément n'importe où dans l'autre suite. Il ne faut le comparer
    qu'à celui de même indice.
    Vaut : 30 %"""
    return sum(element not in b for element in a)


def erreur_proportion(a, b):
    """Ta fonction renvoie la proportion de différences. On demande leur nombre.
    Vaut : 60 %"""
    return hamming(a, b) / len(a)


def erreur_une_seule_difference(a, b):
    """Ta fonction ne dépasse jamais 1.
    Cause (indentation) : ton return est-il dans la boucle ?
    Cause (affectation, place) : ton compteur garde-t-il ce qu'il contenait au tour d'avant ?
    Vaut : 10 %"""
    return min(1, hamming(a, b))


def erreur_une_seule_difference__premiere(a, b):
    return hamming(a[:1], b[:1])


def erreur_soustraction(a, b):
    """Ta fonction soustrait les éléments. Deux éléments différents comptent pour 1, quel que soit
    leur écart, et ce peuvent être des lettres.
    Vaut : 40 %"""
    return sum(abs(u - v) for u, v in zip(a, b))


def erreur_un_bout_oublie(a, b):
    """Ta fonction oublie la première ou la dernière position.
    Cause (borne, valeur_de_depart, comparaison) : où commence ta boucle, et où s'arrête-t-elle ?
    Vaut : 60 %"""
    return hamming(a[1:], b[1:])


def erreur_un_bout_oublie__dernier(a, b):
    return hamming(a[:-1], b[:-1])


def erreur_liste_des_differences(a, b):
    """Ta fonction repère les positions qui diffèrent. Il reste à les compter.
    Vaut : 50 %"""
    return [i for i in range(len(a)) if a[i] != b[i]]


def erreur_liste_des_differences__booleens(a, b):
    return [u != v for u, v in zip(a, b)]
