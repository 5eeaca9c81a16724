def construire_arbre(points, axe):
    if points == []:
        return None
    ranges = sorted(points, key=lambda point: point[axe])
    milieu = len(ranges) // 2
    suivant = (axe + 1) % len(ranges[milieu])
    gauche = construire_arbre(ranges[:milieu], suivant)
    droite = construire_arbre(ranges[milieu + 1 :], suivant)
    return (ranges[milieu], axe, gauche, droite)


def avec(points, axe, **defauts):
    """La construction, dont on remplace une étape : le tri, le milieu ou l'axe suivant."""
    if not points:
        return None
    ranges = defauts.get("tri", lambda points, axe: sorted(points, key=lambda point: point[axe]))(
        points, axe
    )
    milieu = defauts.get("milieu", lambda n: n // 2)(len(points))
    suivant = defauts.get("suivant", lambda axe, p: (axe + 1) % p)(axe, len(points[0]))
    gauche, droite = (
        avec(cote, suivant, **defauts) for cote in (ranges[:milieu], ranges[milieu + 1 :])
    )
    return ranges[milieu], axe, gauche, droite


def erreur_axe_fixe(points, axe):
    """Ta fonction coupe toujours sur le même axe. Les deux sous-arbres se construisent sur l'axe
    suivant.
    Vaut : 50 %"""
    return avec(points, axe, suivant=lambda axe, p: axe)


def erreur_deux_axes(points, axe):
    """Ta fonction alterne entre les axes 0 et 1. Le nombre d'axes est la longueur d'un point.
    Vaut : 60 %"""
    return avec(points, axe, suivant=lambda axe, p: (axe + 1) % 2)


def erreur_axe_trop_grand(points, axe):
    """Ton axe augmente sans fin. Après le dernier, il faut revenir à l'axe 0.
    Vaut : 60 %"""
    return avec(points, axe, suivant=lambda axe, p: axe + 1)


def erreur_sans_tri(points, axe):
    """Ta fonction prend le point du milieu sans avoir trié.
    Cause (resultat_perdu) : sorted renvoie une nouvelle liste. Que devient-elle ?
    Vaut : 40 %"""
    return avec(points, axe, tri=lambda points, axe: points)


def erreur_tri_sur_le_premier_axe(points, axe):
    """Ta fonction trie toujours sur la première coordonnée. La clé de tri doit dépendre de axe.
    Vaut : 60 %"""
    return avec(points, axe, tri=lambda points, axe: sorted(points))


def erreur_milieu(points, axe):
    """Avec un nombre pair de points, ta fonction prend celui d'avant le milieu. Relis l'indice de
    l'énoncé.
    Vaut : 60 %"""
    return avec(points, axe, milieu=lambda n: (n - 1) // 2)


def erreur_racine_seule(points, axe):
    """Ta fonction trouve le point du milieu. Il reste à construire les deux sous-arbres.
    Vaut : 30 %"""
    return (*construire_arbre(points, axe)[:2], None, None) if points else None


def erreur_racine_seule__le_point(points, axe):
    return construire_arbre(points, axe)[0] if points else None
