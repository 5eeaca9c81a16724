def distance2(a, b):
    total = 0
    for u, v in zip(a, b):
        total += (u - v) ** 2
    return total


def vote(classes):
    gagnante = classes[0]
    for c in classes:
        if classes.count(c) > classes.count(gagnante):
            gagnante = c
    return gagnante
