def distance2(a, b):
    total = 0
    for i in range(len(a)):
        total = total + (a[i] - b[i]) ** 2
    return total


def vote(classes):
    return max(classes, key=classes.count)


def k_plus_proches(exemples, x, k):
    ranges = sorted(exemples, key=lambda exemple: distance2(exemple[0], x))
    return [classe for descripteurs, classe in ranges[:k]]


def classer(exemples, x, k):
    return vote(k_plus_proches(exemples, x, k))
