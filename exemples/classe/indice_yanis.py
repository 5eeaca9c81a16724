# Copie inventée
def distance2(a, b):
    total = 0
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total


def vote(classes):
    meilleure = classes[0]
    for c in classes
        if classes.count(c) > classes.count(meilleure):
            meilleure = c
    return meilleure
