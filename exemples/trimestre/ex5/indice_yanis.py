def distance2(a, b):
    total = 0
    for u, v in zip(a, b):
        total += (u - v) ** 2
    return total


def vote(classes):
    noms = []
    nb = []
    for i in range(len(classes)):
        trouve = False
        for j in range(len(noms)):
            if noms[j] == classes[i]:
                nb[j] = nb[j] + 1
                trouve = True
        if trouve == False:
            noms.append(classes[i])
            nb.append(1)
    return noms[nb.index(max(nb))]
