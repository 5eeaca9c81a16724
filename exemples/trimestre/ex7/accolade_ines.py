def k_plus_proches(exemples, x, k):
    t = exemples[:]
    for i in range(len(t)):
        m = i
        for j in range(i + 1, len(t)):
            if distance2(t[j][0], x) < distance2(t[m][0], x):
                m = j
        temp = t[i]
        t[i] = t[m]
        t[m] = temp
    res = []
    for i in range(k):
        res = res + [t[i][1]]
    return res


def classer(exemples, x, k):
    voisins = k_plus_proches(exemples, x, k)
    return vote(voisins)
