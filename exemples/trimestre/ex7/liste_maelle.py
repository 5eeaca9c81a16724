def k_plus_proches(exemples, x, k):
    mesures = []
    for desc, classe in exemples:
        mesures.append([distance2(desc, x), classe])
    mesures.sort()
    proches = []
    for m in mesures[0:k]:
        proches.append(m[0])
    return proches


def classer(exemples, x, k):
    voisins = k_plus_proches(exemples, x, k)
    return vote(voisins)
