def plus_proche(exemples, x):
    dists = []
    for i in range(len(exemples)):
        s = 0
        for j in range(len(x)):
            s = s + (exemples[i][0][j] - x[i]) ** 2
        dists.append(s ** 0.5)
    ind = dists.index(min(dists))
    return exemples[ind][1]
