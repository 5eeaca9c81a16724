def matrice_confusion(vraies, predites, classes):
    matrice = [[0] * len(classes) for classe in classes]
    for i in range(len(vraies)):
        matrice[classes.index(vraies[i])][classes.index(predites[i])] += 1
    return matrice


def erreur_transposee(vraies, predites, classes):
    """Ta fonction échange les lignes et les colonnes. La ligne est la vraie classe, la colonne la
    prédiction.
    Vaut : 60 %"""
    return matrice_confusion(predites, vraies, classes)


def erreur_lignes_partagees(vraies, predites, classes):
    """Toutes tes lignes sont identiques.
    Cause (copie) : as-tu créé une nouvelle liste pour chaque ligne, ou répété la même ?
    Vaut : 60 %"""
    return [[predites.count(classe) for classe in classes]] * len(classes)


def erreur_sans_compter(vraies, predites, classes):
    """Tes cases ne dépassent jamais 1.
    Cause (affectation) : que devient une case, la deuxième fois qu'on y passe ?
    Vaut : 60 %"""
    return [[min(1, n) for n in ligne] for ligne in matrice_confusion(vraies, predites, classes)]


def erreur_ordre_des_classes(vraies, predites, classes):
    """Ta fonction range les classes par ordre alphabétique. Il faut suivre l'ordre de la liste
    classes.
    Vaut : 60 %"""
    return matrice_confusion(vraies, predites, sorted(classes))


def erreur_diagonale(vraies, predites, classes):
    """Ta fonction ne compte que les bonnes réponses. Les erreurs ont aussi leur case, hors de la
    diagonale.
    Vaut : 40 %"""
    justes = [vraie for vraie, predite in zip(vraies, predites) if vraie == predite]
    return matrice_confusion(justes, justes, classes)


def erreur_matrice_vide(vraies, predites, classes):
    """Ta matrice a la bonne taille, mais elle reste pleine de zéros.
    Vaut : 20 %"""
    return [[0] * len(classes) for classe in classes]
