import distance2 as euclide
from commun import carre, comme


def manhattan(a, b):
    somme = 0
    for i in range(len(a)):
        somme += abs(a[i] - b[i])
    return somme


def erreur_sans_valeur_absolue(a, b):
    """Ta fonction additionne les écarts avec leur signe : un écart négatif fait baisser la somme.
    Vaut : 20 %"""
    return sum(a) - sum(b)


def erreur_sans_valeur_absolue__oppose(a, b):
    return sum(b) - sum(a)


def erreur_valeur_absolue_de_la_somme(a, b):
    """Ta fonction prend la valeur absolue à la fin, quand les écarts se sont déjà compensés. Il
    faut celle de chaque écart.
    Vaut : 20 %"""
    return abs(sum(a) - sum(b))


def erreur_euclidienne(a, b):
    """Ta fonction met les écarts au carré, comme la distance euclidienne. Ici, il n'y a ni carré ni
    racine.
    Vaut : 30 %"""
    return carre(a, b) ** 0.5


def erreur_euclidienne__sans_racine(a, b):
    return carre(a, b)


def sur(modele, tranche):
    return comme(modele, lambda a, b: manhattan(a[tranche], b[tranche]))


erreur_premier_descripteur = sur(euclide.erreur_premier_descripteur, slice(1))
erreur_dernier_descripteur = sur(euclide.erreur_dernier_descripteur, slice(-1, None))
erreur_premier_oublie = sur(euclide.erreur_premier_oublie, slice(1, None))
erreur_dernier_oublie = sur(euclide.erreur_dernier_oublie, slice(-1))
erreur_liste_des_ecarts = euclide.erreur_liste_des_ecarts
erreur_liste_des_ecarts__opposes = euclide.erreur_liste_des_ecarts__opposes
erreur_liste_des_ecarts__absolus = euclide.erreur_liste_des_ecarts__absolus
