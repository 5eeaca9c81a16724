def k_plus_proches(exemples, x, k):
    ranges = sorted(exemples, key=lambda e: distance(x, e[0]))
    return [e[1] for e in ranges[:k]]


def classer(exemples, x, k):
    assert 1 <= k <= len(exemples)
    tab = []
    for e in exemples:
        s = 0
        for i in range(len(x)):
            s += (e[0][i] - x[i]) ** 2
        tab.append([s, e[1]])
    change = True
    while change:
        change = False
        for i in range(len(tab) - 1):
            if tab[i][0] > tab[i + 1][0]:
                tab[i], tab[i + 1] = tab[i + 1], tab[i]
                change = True
        print(tab)
    noms = [t[1] for t in tab[:k]]
    return max(noms, key=noms.count)
