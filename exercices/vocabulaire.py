"""Les mots que les exercices de ce pack emploient dans « entrees »."""

from grader.authoring.words import couple, decimal, entier, liste, melange, parmi, uplet

# Les petites échelles donnent des égalités et des doublons ; les autres, des données comme on en mesure.
NOMBRES = {
    "petits": entier(0, 3),
    "entiers": entier(-10, 10),
    "pixels": entier(0, 1),
    "mesures": decimal(0, 8),
    "signés": decimal(-50, 50, 2),
    "minuscules": decimal(-0.05, 0.05, 4),
    "grands": entier(-10_000, 10_000),
    "groupés": decimal(4990, 5010),
    "mêlés": parmi(entier(-10, 10), decimal(-1, 1, 3), entier(-10_000, 10_000)),
}
echelles = parmi(list(NOMBRES))
dimensions = parmi([1, 2, 2, 3, 3, 4, 5, 8])

familles = parmi(
    ["A", "B", "C"],
    ["A", "B"],
    ["setosa", "versicolor", "virginica"],
    ["spam", "normal"],
    ["milieu", "défenseur", "attaquant", "gardien"],
    ["chat", "chaton", "Chat"],
    ["7", "1", "10", "0", "4", "9", "3"],
    ["vin rouge", "vin blanc", "rosé", "zinfandel", "cidre"],
)


def nombre(echelle):
    return NOMBRES[echelle]


def point(p, echelle):
    return liste(nombre(echelle), p, p)


def suite(element, mini, maxi):
    """Une liste courte, ou plus longue."""
    return liste(element, mini, max(mini, maxi // 3)) | liste(element, max(mini, maxi // 5), maxi)


def table(p, echelle, classes, mini, maxi):
    return suite(couple(point(p, echelle), parmi(classes)), mini, maxi)


def nombre_de_voisins(exemples):
    """Le plus souvent petit, sans être toujours 1."""
    n = len(exemples)
    return parmi([k for k in (*range(1, n + 1), 2, 3, 3, 4, 5) if k <= n])


def proches_de(mot, lettres):
    """Un mot de même longueur, dont bien des lettres sont restées en place."""
    return uplet(*(parmi(lettre, parmi(list(lettres))) for lettre in mot)).map("".join)


def points_distincts(p, echelle, mini, maxi):
    """Des points qui n'ont, sur aucun axe, deux fois la même coordonnée."""
    return entier(mini, maxi).flatmap(
        lambda n: liste(liste(nombre(echelle), n, n, distincts=True), p, p).map(
            lambda axes: list(map(list, zip(*axes)))
        )
    )


def arbre_de(points, axe=0):
    if not points:
        return None
    ranges = sorted(points, key=lambda point: point[axe])
    milieu, suivant = len(points) // 2, (axe + 1) % len(points[0])
    return (
        ranges[milieu],
        axe,
        arbre_de(ranges[:milieu], suivant),
        arbre_de(ranges[milieu + 1 :], suivant),
    )


def nuage(n):
    """n points du carré unité, bien répartis, et toujours les mêmes."""
    return [[round(i * 0.7548777 % 1, 4), round(i * 0.5698403 % 1, 4)] for i in range(1, n + 1)]


def des_poids(p):
    return liste(parmi(entier(0, 3), decimal(0.1, 2)), p, p)


def classes_fournies(p, echelle, famille):
    """Une table de deux ou trois classes, qui ont chacune au moins deux exemples."""

    def table_de(n):
        groupes = uplet(*(liste(couple(point(p, echelle), classe), 2, 3) for classe in famille[:n]))
        return groupes.flatmap(lambda tires: melange(e for groupe in tires for e in groupe))

    return entier(2, 3).flatmap(table_de)
