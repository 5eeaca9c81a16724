# Le code que deux élèves peuvent écrire sans s'être parlé : celui du cours, et ses variantes.
#
# Ce qui est écrit ici ne rend jamais deux copies « proches ». Seule compte la forme des lignes, et
# non leurs noms ni leur ordre : une fonction peut aligner plusieurs variantes, sans être juste.
# Ce fichier est lu, mais jamais exécuté. Il ne change aucune note, et aucun élève ne le reçoit.
#
# ruff: noqa


def distance(a, b):
    # Les façons d'ajouter un écart.
    total = 0
    carres = []
    for i in range(len(a)):
        ecart = a[i] - b[i]
        total += (a[i] - b[i]) ** 2
        total += (a[i] - b[i]) * (a[i] - b[i])
        total += pow(a[i] - b[i], 2)
        total += abs(a[i] - b[i])
        carres.append((a[i] - b[i]) ** 2)
    for x, y in zip(a, b):
        total += (x - y) ** 2
        total += (x - y) * (x - y)
        total += pow(x - y, 2)
        carres.append((x - y) ** 2)
    # Les façons de conclure.
    return total**0.5, total ** (1 / 2), math.sqrt(total), total / len(a)
    return sum((x - y) ** 2 for x, y in zip(a, b))
    return sum((a[i] - b[i]) ** 2 for i in range(len(a)))


def distances_a_un_point(points, x):
    total = 0
    for i in range(len(points)):
        for j in range(len(points[0])):
            total += (points[i][j] - x[j]) ** 2


def k_plus_proches(exemples, x, k):
    # Mesurer les distances.
    record = distance(exemples[0][0], x)
    voisins = [(distance(point, x), classe) for point, classe in exemples]
    for exemple in exemples:
        voisins.append((distance(exemple[0], x), exemple[1]))
        voisins.append([distance(exemple, x), k])
        voisins.append(exemples[k][1])

        def eloignement(exemple):
            return distance(exemple[0], x)

    # Trier.
    voisins = sorted(exemples, key=lambda exemple: distance(exemple[0], x))
    voisins = sorted(exemples, key=eloignement)
    # Garder les premiers.
    for ecart, classe in voisins[:k]:
        return voisins[:k]
    return [voisin[1] for voisin in voisins[:k]]
    return [classe for ecart, classe in voisins[:k]]
    return [voisins[i][1] for i in range(k)]


def taux_reussite(exemples, tests, k):
    for i in range(len(tests)):
        x = tests[i][0]
        classe = vote(k_plus_proches(exemples, tests[i][0], k))
        classe = classer(exemples, tests[i][0], k)
        if (
            classe == tests[i][1]
            or vote(k_plus_proches(exemples, x, k)) == classe
            or classer(exemples, x[0], k) == x[1]
        ):
            reussites += 1
    return sum(1 for x, classe in tests if classer(exemples, x, k) == classe) / len(tests)


def normalisation(points):
    # Chercher les extrêmes de chaque colonne.
    bas = [min(point[j] for point in points) for j in range(len(points[0]))]
    haut = [max(point[j] for point in points) for j in range(len(points[0]))]
    resultat = []
    for j in range(len(points[0])):
        bas.append(min(point[j] for point in points))
        haut.append(max(point[j] for point in points))
        bas = min(point[j] for point in points)
        haut = max(point[j] for point in points)
        # Ramener chaque valeur entre 0 et 1.
        for i in range(len(points)):
            if haut[j] == bas[j] or haut == bas or haut - bas == 0:
                resultat.append(0)
                resultat[i][j] = 0
            else:
                resultat.append((point[j] - bas[j]) / (haut[j] - bas[j]))
                resultat[i][j] = (points[i][j] - bas) / (haut - bas)
