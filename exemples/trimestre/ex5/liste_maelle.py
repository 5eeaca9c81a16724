def distance2(a, b):
    total = 0
    for u, v in zip(a, b):
        total += (u - v) ** 2
    return total


def vote(classes):
    compte = []
    for c in classes:
        compte[c] = classes.count(c)
    maxi = 0
    for c in compte:
        if compte[c] > maxi:
            maxi = compte[c]
            qui = c
    print(qui)
