def k_plus_proches(exemples, x, k):
    ranges = sorted(exemples, key=lambda e: distance(x, e[0]))
    return [e[1] for e in ranges[:k]]


def classer(exemples, x, k):
    t = []
    for (p, c) in exemples:
        s = 0
        for i in range(len(x)):
            s += (p[i] - x[i]) ** 2
        t.append((s, c))
    t.sort()
    v = []
    for i in range(k):
        v.append(t[i][1])
    nb = 0
    for c in v:
        if v.count(c) > nb:
            nb = v.count(c)
            g = c
        return g
