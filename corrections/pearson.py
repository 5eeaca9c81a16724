from math import sqrt


def pearson(a, b):
    return 1 - cosinus(centrer(a), centrer(b))


def centrer(valeurs):
    moyenne = sum(valeurs) / len(valeurs)
    return [v - moyenne for v in valeurs]


def cosinus(a, b):
    return produit(a, b) / sqrt(produit(a, a) * produit(b, b))


def produit(a, b):
    return sum(u * v for u, v in zip(a, b))


def erreur_correlation(a, b):
    """Ta fonction renvoie la corrélation r. La distance est 1 - r : nulle quand les séries varient
    ensemble.
    Vaut : 70 %"""
    return 1 - pearson(a, b)


def erreur_sans_centrer(a, b):
    """Ta fonction ne retire pas aux valeurs la moyenne de leur liste.
    Vaut : 40 %"""
    return 1 - cosinus(a, b)


def erreur_racine_oubliee(a, b):
    """Il manque la racine carrée dans le diviseur de r.
    Vaut : 60 %"""
    a, b = centrer(a), centrer(b)
    return 1 - produit(a, b) / (produit(a, a) * produit(b, b))


def erreur_parentheses(a, b):
    """Ta fonction divise par une racine, puis multiplie par l'autre.
    Cause (parentheses) : dans quel ordre Python calcule-t-il cette ligne ?
    Vaut : 60 %"""
    a, b = centrer(a), centrer(b)
    return 1 - produit(a, b) / sqrt(produit(a, a)) * sqrt(produit(b, b))


def erreur_signe_perdu(a, b):
    """Ta fonction perd le signe de r. Deux séries qui varient en sens contraires sont à la distance
    2.
    Vaut : 60 %"""
    return 1 - abs(1 - pearson(a, b))


def erreur_numerateur(a, b):
    """Ta fonction donne la somme des produits des valeurs centrées. Il reste à la diviser.
    Vaut : 50 %"""
    return produit(centrer(a), centrer(b))


def erreur_listes_centrees(a, b):
    """Ta fonction retire bien leur moyenne aux valeurs. Il reste à en tirer r.
    Vaut : 40 %"""
    return centrer(a), centrer(b)


def erreur_listes_centrees__la_premiere(a, b):
    return centrer(a)
