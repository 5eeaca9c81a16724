def distance2(a, b):
    total = 0
    for u, v in zip(a, b):
        total += (u - v) ** 2
    return total


def vote(classes):
    noms = []
    for c in classes:
        if c not in noms:
            noms.append(c)
    nombres = []
    for nom in noms:
        nombres.append(classes.count(nom))
    position = nombres.index(max(nombres))
    return classes[position]
