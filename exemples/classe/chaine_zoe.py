# Copie inventée
def distance2(p, q):
    return sum((u - v) ** 2 for u, v in zip(p, q))


def vote(liste):
    return max(liste, key=liste.count)
