from commun import carre, chemins, plus_proches, points_de
from distance2 import distance2


def plus_proche_arbre(arbre, x):
    point, axe, gauche, droite = arbre
    champion = point
    proche, loin = (gauche, droite) if x[axe] < point[axe] else (droite, gauche)
    if proche is not None:
        champion = meilleur(champion, plus_proche_arbre(proche, x), x)
    if loin is not None and (x[axe] - point[axe]) ** 2 < distance2(champion, x):
        champion = meilleur(champion, plus_proche_arbre(loin, x), x)
    return champion


def meilleur(a, b, x):
    return a if distance2(a, x) <= distance2(b, x) else b


def reponses(arbre, x):
    return plus_proches(points_de(arbre), x)


def erreur_un_seul_cote(arbre, x):
    """Ta fonction ne descend que du côté de x. Le point le plus proche peut être juste de l'autre
    côté d'une frontière.
    Vaut : 50 %"""
    for chemin in chemins(arbre, x):
        yield from plus_proches(chemin, x)


def erreur_dernier_du_chemin(arbre, x):
    """Ta fonction renvoie le point où sa descente s'arrête. Ceux qu'elle croise en chemin sont
    aussi des candidats.
    Vaut : 30 %"""
    yield from (chemin[-1] for chemin in chemins(arbre, x))


def erreur_distance(arbre, x):
    """Ta fonction renvoie la plus petite distance. On demande le point qui est à cette distance.
    Vaut : 50 %"""
    return carre(plus_proche_arbre(arbre, x), x)


def erreur_distance__racine(arbre, x):
    return erreur_distance(arbre, x) ** 0.5
