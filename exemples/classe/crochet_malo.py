# Copie inventée
from math import sqrt

def distance2(a, b):
    s = 0
    for i in range(len(a)):
        s = s + (a[i] - b[i]) ** 2
    return sqrt(s)


def vote(classes):
    compte = {}
    for c in classes:
        if c in compte:
            compte[c] += 1
        else:
            compte[c] = 1
    return max(compte, key=compte.get)
