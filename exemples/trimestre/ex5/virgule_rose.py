def vote(L):
    # On fait sortir les perdantes une par une comme aux chaises musicales.
    M = list(L)
    while 1 < len(set(M)):
        for c in sorted(set(M))[::-1]:
            if len(set(M)) != 1:
                del M[M.index(c)]
    return M.pop()


def distance2(p, q):
    return sum((x - y) ** 2 for x, y in zip(p, q))
