def k_plus_proches(exemples, x, k):
    ranges = sorted(exemples, key=lambda e: distance(x, e[0]))
    return [e[1] for e in ranges[:k]]


def classer(exemples, x, k):
    voisins = k_plus_proches(exemples, x, k)
    return vote(voisins)
