# Copie inventée
def distance2(a, b):
    total = 0
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total


def vote(classes):
    for c in classes:
        if classes.count(c) > len(classes) / 2:
            return c
