import math


def plus_proche(exemples, x):
    dico = {}
    for ex in exemples:
        dico[math.dist(ex[0], x)] = ex[1]
    print(dico)
    return dico[min(dico)]
