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
    """Ta fonction renvoie la corrélation r. La distance est 1 - r : nulle quand les séries varient ensemble."""
    return 1 - pearson(a, b)


def erreur_sans_centrer(a, b):
    """Ta fonction ne retire pas aux valeurs la moyenne de leur liste."""
    return 1 - cosinus(a, b)


def erreur_racine_oubliee(a, b):
    """Il manque la racine carrée dans le diviseur de r."""
    a, b = centrer(a), centrer(b)
    return 1 - produit(a, b) / (produit(a, a) * produit(b, b))


def erreur_parentheses(a, b):
    """Ta fonction divise par une racine, puis multiplie par l'autre. Manque-t-il des parenthèses autour
    du diviseur ?"""
    a, b = centrer(a), centrer(b)
    return 1 - produit(a, b) / sqrt(produit(a, a)) * sqrt(produit(b, b))


def erreur_signe_perdu(a, b):
    """Ta fonction perd le signe de r. Deux séries qui varient en sens contraires sont à la distance 2."""
    return 1 - abs(1 - pearson(a, b))
