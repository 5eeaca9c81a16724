def matrice_confusion(vraies, predites, classes):
    matrice = [[0] * len(classes) for classe in classes]
    for i in range(len(vraies)):
        matrice[classes.index(vraies[i])][classes.index(predites[i])] += 1
    return matrice


def erreur_transposee(vraies, predites, classes):
    """Ta fonction échange les lignes et les colonnes. La ligne est la vraie classe, la colonne la prédiction."""
    return matrice_confusion(predites, vraies, classes)


def erreur_lignes_partagees(vraies, predites, classes):
    """Toutes tes lignes sont identiques. [ligne] * n répète n fois la même liste :
    crée une nouvelle liste pour chaque ligne."""
    return [[predites.count(classe) for classe in classes]] * len(classes)


def erreur_sans_compter(vraies, predites, classes):
    """Tes cases ne dépassent jamais 1. Il faut ajouter 1 à la case, et non lui donner la valeur 1."""
    return [[min(1, n) for n in ligne] for ligne in matrice_confusion(vraies, predites, classes)]


def erreur_ordre_des_classes(vraies, predites, classes):
    """Ta fonction range les classes par ordre alphabétique. Il faut suivre l'ordre de la liste classes."""
    return matrice_confusion(vraies, predites, sorted(classes))


def erreur_diagonale(vraies, predites, classes):
    """Ta fonction ne compte que les bonnes réponses. Les erreurs ont aussi leur case, hors de la diagonale."""
    justes = [vraie for vraie, predite in zip(vraies, predites) if vraie == predite]
    return matrice_confusion(justes, justes, classes)
