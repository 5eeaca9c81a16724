from itertools import groupby


def dictionnaire_occurrences(classes):
    occurrences = {}
    for classe in classes:
        if classe in occurrences:
            occurrences[classe] += 1
        else:
            occurrences[classe] = 1
    return occurrences


def erreur_un_de_moins(classes):
    """Chacun de tes comptes est trop petit de 1.
    Cause (constante, valeur_de_depart) : combien de fois as-tu vu une classe, quand tu crées sa clé ?
    Vaut : 60 %"""
    return {classe: classes.count(classe) - 1 for classe in classes}


def erreur_un_de_plus(classes):
    """Chacun de tes comptes est trop grand de 1 : la première occurrence compte deux fois.
    Vaut : 60 %"""
    return {classe: classes.count(classe) + 1 for classe in classes}


def erreur_toujours_un(classes):
    """Tes clés sont les bonnes, mais leurs comptes restent à 1.
    Vaut : 30 %"""
    return dict.fromkeys(classes, 1)


def erreur_derniere_serie(classes):
    """Ta fonction ne compte que des éléments qui se suivent. Une classe peut revenir plus loin.
    Vaut : 30 %"""
    return {classe: len(list(serie)) for classe, serie in groupby(classes)}
