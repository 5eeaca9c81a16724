def minkowski(a, b, p):
    return somme_des_puissances(a, b, p) ** (1 / p)


def somme_des_puissances(a, b, p):
    somme = 0
    for i in range(len(a)):
        somme += abs(a[i] - b[i]) ** p
    return somme


def erreur_sans_valeur_absolue(a, b, p):
    """Ta fonction oublie la valeur absolue : quand p est impair, un écart négatif fait baisser la
    somme.
    Vaut : 60 %"""
    somme = sum((u - v) ** p for u, v in zip(a, b))
    if p == int(p) and somme > 1e-3:
        yield somme ** (1 / p)


def erreur_sans_valeur_absolue__oppose(a, b, p):
    yield from erreur_sans_valeur_absolue(b, a, p)


def erreur_racine_oubliee(a, b, p):
    """Ta fonction renvoie la somme des puissances : il manque la racine p-ième.
    Vaut : 60 %"""
    return somme_des_puissances(a, b, p)


def erreur_parentheses(a, b, p):
    """Ta fonction divise la somme par p.
    Cause (parentheses) : la puissance passe avant la division. Que calcule Python, ici ?
    Vaut : 60 %"""
    return somme_des_puissances(a, b, p) / p


def erreur_racine_carree(a, b, p):
    """Ta fonction prend toujours la racine carrée. La racine p-ième dépend de p.
    Vaut : 60 %"""
    return somme_des_puissances(a, b, p) ** 0.5


def erreur_toujours_au_carre(a, b, p):
    """Ta fonction met les écarts au carré, quel que soit p.
    Vaut : 40 %"""
    return somme_des_puissances(a, b, 2) ** (1 / p)


def erreur_liste_des_termes(a, b, p):
    """Ta fonction donne un terme par descripteur. C'est un début : il faut en tirer un seul nombre.
    Vaut : 40 %"""
    return [abs(u - v) ** p for u, v in zip(a, b)]


def erreur_liste_des_termes__sans_puissance(a, b, p):
    return [abs(u - v) for u, v in zip(a, b)]
