def distance2(a, b):
    total = 0
    for u, v in zip(a, b):
        total += (u - v) ** 2
    return total


def vote(classes):
    record = 0
    for nom in classes:
        nb = 0
        for autre in classes:
            if autre = nom:
                nb = nb + 1
        if nb > record:
            record = nb
            elu = nom
    return elu
