def distance2(a, b):
    total = 0
    for u, v in zip(a, b):
        total += (u - v) ** 2
    return total


def vote(classes):
    # on fait sortir les perdantes une par une, comme aux chaises musicales
    restantes = list(classes)
    while len(set(restantes)) > 1:
        for nom in sorted(set(restantes))[::-1]:
            if len(set(restantes)) != 1:
                del restantes[restantes.index(nom)]
    return restantes.pop()
