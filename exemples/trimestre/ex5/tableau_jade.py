def distance2(a, b):
    total = 0
    for u, v in zip(a, b):
        total += (u - v) ** 2
    return total


def vote(classes):
    u = Urne()
    for c in classes:
        u.ajoute(c)
    return u.elu()
