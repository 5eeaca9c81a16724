def k_plus_proches(exemples, x, k):
    noms = []
    for e in exemples:
        noms.append(e[1])
    proches = []
    i = len(noms) - 1
    while i >= 0:
        if noms.count(noms[i]) > 1:
            proches.insert(0, noms[i])
        else:
            proches.append(noms[i])
        i = i - 1
    return proches[:k]


def classer(exemples, x, k):
    t = []
    for e in exemples:
        d = (e[0][0] - x[0]) ** 2 + (e[0][1] - x[1]) ** 2
        t.append((d, e[1]))
    t.sort()
    return vote([c for d, c in t[:k + 1]])
