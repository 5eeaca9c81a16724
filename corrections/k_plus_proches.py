from itertools import combinations

from commun import carre, gagnantes, marge, voisinages
from distance2 import distance2


def k_plus_proches(exemples, x, k):
    ranges = sorted(exemples, key=lambda exemple: distance2(exemple[0], x))
    return [classe for descripteurs, classe in ranges[:k]]


def reponses(exemples, x, k):
    return voisinages(exemples, x, k)


def erreur_sans_tri(exemples, x, k):
    """Ta fonction prend les k premiers exemples de la liste, proches ou non.
    Cause (resultat_perdu) : sorted renvoie une nouvelle liste. Que devient-elle ?
    Cause (tri) : à cet endroit, sont-ils triés par distance ?
    Vaut : 10 %"""
    yield [classe for _, classe in exemples[:k]]


def erreur_tri_sur_la_classe(exemples, x, k):
    """Ta fonction range les exemples par ordre alphabétique de leur classe, et non par distance.
    Cause (tri, ordre, indice) : des couples se trient d'abord sur leur premier élément. Qu'y as-tu
    mis ?
    Vaut : 10 %"""
    yield sorted(classe for _, classe in exemples)[:k]


def erreur_tri_sur_les_descripteurs(exemples, x, k):
    """Ta fonction range les exemples d'après leurs descripteurs, sans tenir compte de x. C'est leur
    distance à x qui doit servir de clé de tri.
    Vaut : 10 %"""
    yield [classe for _, classe in sorted(exemples)[:k]]
    yield [classe for _, classe in sorted(exemples, key=lambda exemple: exemple[0])[:k]]


def erreur_plus_lointains(exemples, x, k):
    """Ta fonction garde les exemples les plus lointains.
    Cause (comparaison, tri, fonction, constante) : compares-tu dans le bon sens ?
    Cause (borne) : quel bout de la liste gardes-tu ?
    Vaut : 50 %"""
    yield from voisinages(exemples, x, k, mesure=lambda a, b: -carre(a, b))


def erreur_un_de_moins(exemples, x, k):
    """Ta fonction garde k - 1 voisins.
    Cause (borne, comparaison) : une tranche, comme un range, s'arrête déjà juste avant sa borne.
    Combien en gardes-tu ?
    Vaut : 60 %"""
    yield from voisinages(exemples, x, k - 1) if k > 1 else [[]]


def erreur_un_de_trop(exemples, x, k):
    """Ta fonction garde k + 1 voisins.
    Cause (borne, comparaison) : de l'indice 0 à l'indice k inclus, combien y a-t-il d'éléments ?
    Vaut : 60 %"""
    yield from voisinages(exemples, x, k + 1)


def erreur_k_fixe(exemples, x, k):
    """Ta fonction prend toujours le même nombre de voisins, quel que soit k.
    Cause (constante, borne) : ce nombre est-il écrit dans ton code ?
    Cause (indentation) : un return coupe-t-il ta boucle ?
    Vaut : 40 %"""
    yield from voisinages(exemples, x, 1)


def erreur_k_fixe__trois(exemples, x, k):
    yield from voisinages(exemples, x, 3)


def erreur_k_fixe__cinq(exemples, x, k):
    yield from voisinages(exemples, x, 5)


def erreur_tous_les_exemples(exemples, x, k):
    """Ta fonction prend tous les exemples. Il ne faut garder que les k plus proches.
    Vaut : 10 %"""
    yield [classe for _, classe in exemples]


def erreur_plus_proche_saute(exemples, x, k):
    """Ta fonction laisse de côté le voisin le plus proche. Dans ta liste triée, il est à l'indice
    0.
    Vaut : 60 %"""
    for voisins in voisinages(exemples, x, k + 1):
        for [premier] in voisinages(exemples, x, 1):
            if premier in voisins:
                yield voisins[: voisins.index(premier)] + voisins[voisins.index(premier) + 1 :]


def erreur_premier_oublie(exemples, x, k):
    """Ta fonction n'examine jamais le premier exemple de la liste.
    Cause (borne, valeur_de_depart) : à quel indice commence une liste, et à quel indice
    commences-tu ?
    Vaut : 60 %"""
    yield from voisinages(exemples[1:], x, k)


def erreur_dernier_oublie(exemples, x, k):
    """Ta fonction n'examine jamais le dernier exemple de la liste.
    Cause (borne, comparaison) : jusqu'à quel indice va ta boucle ? Une borne de fin est déjà
    exclue.
    Vaut : 60 %"""
    yield from voisinages(exemples[:-1], x, k)


def erreur_manhattan(exemples, x, k):
    """Ta fonction additionne la taille des écarts : c'est la distance de Manhattan. On demande la
    distance euclidienne, qui additionne leurs carrés.
    Vaut : 60 %"""
    yield from voisinages(exemples, x, k, mesure=lambda a, b: sum(abs(u - v) for u, v in zip(a, b)))


def erreur_descripteurs_oublies(exemples, x, k):
    """Ta fonction ne regarde que le premier descripteur, ou les deux premiers. Ils doivent tous
    compter.
    Vaut : 50 %"""
    yield from voisinages(exemples, x, k, mesure=lambda a, b: carre(a[:1], b))


def erreur_descripteurs_oublies__deux(exemples, x, k):
    if len(x) > 1:
        yield from voisinages(exemples, x, k, mesure=lambda a, b: carre(a[:2], b))


def erreur_distances(exemples, x, k):
    """Ta fonction trouve les bons voisins, mais renvoie leurs distances. On demande leurs classes.
    Vaut : 50 %"""
    yield sorted(carre(d, x) for d, _ in exemples)[:k]


def erreur_distances__racine(exemples, x, k):
    yield sorted(carre(d, x) ** 0.5 for d, _ in exemples)[:k]


def erreur_indices(exemples, x, k):
    """Ta fonction trouve les bons voisins, mais renvoie leurs indices. On demande leurs classes.
    Vaut : 60 %"""
    yield from voisinages([(d, i) for i, (d, _) in enumerate(exemples)], x, k)


def erreur_exemples(exemples, x, k):
    """Ta fonction trouve les bons voisins, mais leurs descripteurs restent dans le résultat. On ne
    demande que leurs classes.
    Vaut : 60 %"""
    yield from voisinages(exemples, x, k, lambda exemple: exemple)


def erreur_exemples__descripteurs(exemples, x, k):
    yield from voisinages(exemples, x, k, lambda exemple: exemple[0])


def erreur_couples(exemples, x, k):
    """Ta fonction trouve les bons voisins, mais laisse leur distance à côté de leur classe. La
    distance sert à trier : dans le résultat, on ne veut que les classes.
    Vaut : 60 %"""
    yield from voisinages(exemples, x, k, lambda e: (carre(e[0], x), e[1]))


def erreur_couples__racine(exemples, x, k):
    yield from voisinages(exemples, x, k, lambda e: (carre(e[0], x) ** 0.5, e[1]))


def erreur_couples__inverses(exemples, x, k):
    yield from voisinages(exemples, x, k, lambda e: (e[1], carre(e[0], x)))


def erreur_couples__inverses_racine(exemples, x, k):
    yield from voisinages(exemples, x, k, lambda e: (e[1], carre(e[0], x) ** 0.5))


def erreur_vote_en_trop(exemples, x, k):
    """Ta fonction renvoie une seule classe, celle qui gagne le vote. Ici, on demande la liste des k
    classes.
    Vaut : 60 %"""
    for voisins in voisinages(exemples, x, k):
        yield from gagnantes(voisins)


def distances_sures(exemples, x):
    """Les distances, ou aucune si deux d'entre elles sont égales ou non selon les arrondis."""
    distances = [carre(d, x) for d, _ in exemples]
    ecart = marge(exemples, x, max(distances))
    for (une, (a, _)), (autre, (b, _)) in combinations(zip(distances, exemples), 2):
        if (
            a != b
            and abs(une - autre) <= ecart
            and not (type(une) is type(autre) is int and une == autre)
        ):
            return []
    return distances


def erreur_distances_egales(exemples, x, k):
    """Quand deux exemples sont à la même distance de x, ta fonction en perd un : une distance ne
    suffit pas à retrouver son exemple.
    Vaut : 70 %"""
    classes = dict(zip(distances_sures(exemples, x), (classe for _, classe in exemples)))
    if len(classes) >= k:
        yield [classes[d] for d in sorted(classes)[:k]]


def erreur_distances_egales__index(exemples, x, k):
    distances = distances_sures(exemples, x)
    if distances:
        yield [exemples[distances.index(d)][1] for d in sorted(distances)[:k]]


def erreur_doublons_perdus(exemples, x, k):
    """Ta fonction élimine des doublons. Deux voisins qui se ressemblent comptent tous les deux.
    Vaut : 60 %"""
    uniques = [exemple for i, exemple in enumerate(exemples) if exemple not in exemples[:i]]
    yield from voisinages(uniques, x, k)


def erreur_doublons_perdus__couples(exemples, x, k):
    uniques = {
        (d, exemple[1]): exemple for d, exemple in zip(distances_sures(exemples, x), exemples)
    }
    yield from voisinages(list(uniques.values()), x, k)


def erreur_doublons_perdus__classes(exemples, x, k):
    for voisins in voisinages(exemples, x, k):
        yield sorted(set(voisins))


def erreur_toutes_les_distances(exemples, x, k=None):
    """Ta fonction mesure la distance de x à chaque exemple. Ce n'est qu'une étape : il reste à
    s'en servir pour choisir.
    Vaut : 40 %"""
    return [carre(d, x) for d, _ in exemples]


def erreur_toutes_les_distances__racines(exemples, x, k=None):
    return [carre(d, x) ** 0.5 for d, _ in exemples]


def erreur_toutes_les_distances__couples(exemples, x, k=None):
    return [(carre(d, x), classe) for d, classe in exemples]


def erreur_toutes_les_distances__couples_racines(exemples, x, k=None):
    return [(carre(d, x) ** 0.5, classe) for d, classe in exemples]
