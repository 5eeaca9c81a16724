def k_plus_proches(exemples, x, k):
    l = []
    for i in range(k):
        l.append(exemples[i][1])
    return l


def classer(exemples, x, k):
    ranges = sorted([(distance2(d, x), c) for d, c in exemples])
    voix = {}
    for d, c in ranges[:k]:
        if c in voix:
            voix[c] += 1
        else:
            voix[c] = 1
    return max(voix)
