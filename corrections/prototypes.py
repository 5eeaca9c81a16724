def prototypes(exemples):
    return resumer(exemples, lambda colonne: sum(colonne) / len(colonne))


def resumer(exemples, resume):
    groupes = {}
    for descripteurs, classe in exemples:
        groupes.setdefault(classe, []).append(descripteurs)
    return [
        ([resume(colonne) for colonne in zip(*points)], classe)
        for classe, points in groupes.items()
    ]


def erreur_sommes(exemples):
    """Ta fonction fait bien les sommes, classe par classe. Il reste à en faire des moyennes.
    Vaut : 60 %"""
    return resumer(exemples, sum)


def erreur_effectif_total(exemples):
    """Ta fonction divise par le nombre de tous les exemples, et non par celui des exemples de la classe.
    Vaut : 70 %"""
    return resumer(exemples, lambda colonne: sum(colonne) / len(exemples))


def erreur_dictionnaire(exemples):
    """Tes prototypes sont justes, mais on demande une liste de couples, et non un dictionnaire.
    Vaut : 70 %"""
    return {classe: prototype for prototype, classe in prototypes(exemples)}


def erreur_premier(exemples):
    """Ta fonction garde le premier exemple de chaque classe, sans faire de moyenne.
    Vaut : 20 %"""
    return resumer(exemples, lambda colonne: colonne[0])
