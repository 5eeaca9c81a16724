def distance(A, B):
    total = 0
    for u, v in zip(A, B):
        total += (u - v) ** 2
    return total**0.5


def vote(classes):
    gagnante = classes[0]
    for c in classes:
        if classes.count(c) > classes.count(gagnante):
            gagnante = c
    return gagnante


def k_plus_proches(exemples, x, k):
    ranges = sorted(exemples, key=lambda e: distance(x, e[0]))
    return [e[1] for e in ranges[:k]]


def taux_reussite(train, test, k):
    justes = [c for d, c in test if vote(k_plus_proches(train, d, k)) == c]
    return len(justes) / len(test)


def normalisation(donnees):
    table = [[] for ligne in donnees]
    for j in range(len(donnees[0])):
        colonne = [ligne[j] for ligne in donnees]
        bas, haut = min(colonne), max(colonne)
        for i, v in enumerate(colonne):
            table[i].append((v - bas) / (haut - bas) if haut > bas else 0.0)
    return table
