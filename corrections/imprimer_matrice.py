def imprimer_matrice(matrice, classes):
    imprimer_lignes(matrice, classes)
    bons = sum(matrice[i][i] for i in range(len(classes)))
    print("Bien classés :", bons, "sur", sum(map(sum, matrice)))


def imprimer_lignes(matrice, classes):
    for classe, ligne in zip(classes, matrice):
        print(classe, ":", *ligne)


def erreur_sans_bilan(matrice, classes):
    """Les lignes de la matrice sont justes. Il manque la dernière, celle du bilan.
    Vaut : 50 %"""
    imprimer_lignes(matrice, classes)


def erreur_crochets(matrice, classes):
    """Ta fonction affiche chaque ligne comme une liste, avec ses crochets et ses virgules.
    Vaut : 60 %"""
    for classe, ligne in zip(classes, matrice):
        print(classe, ":", ligne)
    bons = sum(matrice[i][i] for i in range(len(classes)))
    print("Bien classés :", bons, "sur", sum(map(sum, matrice)))


def erreur_transposee(matrice, classes):
    """Ta fonction échange les lignes et les colonnes.
    Vaut : 70 %"""
    imprimer_matrice(list(zip(*matrice)), classes)


def erreur_nombre_de_cases(matrice, classes):
    """Ton total est le nombre de cases de la matrice, et non le nombre d'exemples.
    Vaut : 60 %"""
    imprimer_lignes(matrice, classes)
    print(
        "Bien classés :", sum(matrice[i][i] for i in range(len(classes))), "sur", len(classes) ** 2
    )
