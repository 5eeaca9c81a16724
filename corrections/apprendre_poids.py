from functools import partial

from commun import voisinages
from distance2 import distance2


def apprendre_poids(exemples):
    return [max(0, poids) for poids in sommes(exemples)]


def sommes(exemples, ecart=abs, part_de_l_ami=1):
    poids = [0] * len(exemples[0][0])
    for i, (x, _) in enumerate(exemples):
        ami, rival = (min(camp, key=partial(distance2, x)) for camp in camps(exemples, i))
        for j in range(len(x)):
            poids[j] += ecart(x[j] - rival[j]) - part_de_l_ami * ecart(x[j] - ami[j])
    return poids


def camps(exemples, i):
    """Les autres exemples de la même classe, puis ceux des autres classes."""
    autres, classe = exemples[:i] + exemples[i + 1 :], exemples[i][1]
    return [y for y, c in autres if c == classe], [y for y, c in autres if c != classe]


def reponses(exemples):
    """Aucune, si un exemple a deux amis ou deux rivaux possibles."""
    for i, (x, _) in enumerate(exemples):
        for camp in camps(exemples, i):
            if len(list(voisinages([(y, y) for y in camp], x, 1))) > 1:
                return []
    return [apprendre_poids(exemples)]


def erreur_poids_negatif(exemples):
    """Tes sommes sont justes, mais un poids négatif le reste.
    Vaut : 70 %"""
    return sommes(exemples)


def erreur_son_propre_ami(exemples):
    """Ta fonction ne retire rien pour l'ami. Chaque exemple serait-il son propre ami ?
    Vaut : 60 %"""
    return sommes(exemples, part_de_l_ami=0)


def erreur_carres(exemples):
    """Ta fonction prend les carrés des écarts, et non leurs valeurs absolues.
    Vaut : 70 %"""
    return [max(0, poids) for poids in sommes(exemples, ecart=lambda e: e * e)]


def erreur_a_l_envers(exemples):
    """Ta fonction échange l'ami et le rival.
    Vaut : 70 %"""
    return [max(0, -poids) for poids in sommes(exemples)]
