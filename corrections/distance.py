from math import sqrt

import distance2 as somme
from commun import carre, comme


def distance(A, B):
    total = 0
    for i in range(len(A)):
        total += (A[i] - B[i]) ** 2
    return sqrt(total)


def erreur_racine_oubliee(A, B):
    """Ta fonction renvoie le carré de la distance : il manque la racine carrée, à la fin.
    Vaut : 60 %"""
    return carre(A, B)


def erreur_racine_dans_la_boucle(A, B):
    """Ta fonction traite chaque écart à part, comme la distance de Manhattan. La racine carrée se
    prend une seule fois, sur la somme entière : est-elle dans ta boucle ?
    Vaut : 40 %"""
    return sum(abs(u - v) for u, v in zip(A, B))


def erreur_racine_a_chaque_tour(A, B):
    """Ta fonction prend la racine de l'accumulateur à chaque tour. Il ne faut la prendre qu'une
    fois, après la boucle.
    Vaut : 60 %"""
    total = 0
    for u, v in zip(A, B):
        total = sqrt(total + (u - v) ** 2)
    return total


def erreur_moitie(A, B):
    """Ta fonction divise la somme par 2 au lieu d'en prendre la racine.
    Cause (parentheses) : la puissance passe avant la division. Que calcule Python, ici ?
    Vaut : 60 %"""
    return carre(A, B) / 2


def erreur_premier_carre(A, B):
    """Ta fonction s'arrête au premier descripteur, avant même la racine.
    Cause (indentation) : ton return est-il dans la boucle ?
    Vaut : 20 %"""
    return (A[0] - B[0]) ** 2


def sous_racine(erreur, racine=sqrt):
    """Une erreur dans la somme, suivie de la racine. Près de 0, son signe dépend des arrondis."""

    def variante(A, B):
        total = erreur(A, B)
        if total == 0 == sum(isinstance(v, float) for v in A + B) or abs(total) > 1e-6:
            yield racine(total)

    return comme(erreur, variante)


def puissance(total):
    return total**0.5


erreur_carre_de_la_somme = sous_racine(somme.erreur_carre_de_la_somme)
erreur_sans_carre = sous_racine(somme.erreur_sans_carre)
erreur_sans_carre__puissance = sous_racine(somme.erreur_sans_carre, puissance)
erreur_sans_carre__oppose = sous_racine(somme.erreur_sans_carre__oppose)
erreur_sans_carre__oppose_puissance = sous_racine(somme.erreur_sans_carre__oppose, puissance)
erreur_valeurs_absolues = sous_racine(somme.erreur_valeurs_absolues)
erreur_fois_deux = sous_racine(somme.erreur_fois_deux)
erreur_fois_deux__puissance = sous_racine(somme.erreur_fois_deux, puissance)
erreur_parentheses = sous_racine(somme.erreur_parentheses)
erreur_parentheses__puissance = sous_racine(somme.erreur_parentheses, puissance)
erreur_parentheses__oppose = sous_racine(somme.erreur_parentheses__oppose)
erreur_parentheses__oppose_puissance = sous_racine(somme.erreur_parentheses__oppose, puissance)
erreur_parentheses__deux_carres = sous_racine(somme.erreur_parentheses__deux_carres)
erreur_somme_au_lieu_d_ecart = sous_racine(somme.erreur_somme_au_lieu_d_ecart)
erreur_premier_descripteur = sous_racine(somme.erreur_premier_descripteur)
erreur_dernier_descripteur = sous_racine(somme.erreur_dernier_descripteur)
erreur_dimension_fixe = sous_racine(somme.erreur_dimension_fixe)
erreur_dimension_fixe__trois = sous_racine(somme.erreur_dimension_fixe__trois)
erreur_dimension_fixe__quatre = sous_racine(somme.erreur_dimension_fixe__quatre)
erreur_dimension_fixe__x_et_y = sous_racine(somme.erreur_dimension_fixe__x_et_y)
erreur_premier_oublie = sous_racine(somme.erreur_premier_oublie)
erreur_dernier_oublie = sous_racine(somme.erreur_dernier_oublie)
erreur_accumulateur_a_un = sous_racine(somme.erreur_accumulateur_a_un)
erreur_toutes_les_paires = sous_racine(somme.erreur_toutes_les_paires)
erreur_liste_des_ecarts = somme.erreur_liste_des_ecarts
erreur_liste_des_ecarts__opposes = somme.erreur_liste_des_ecarts__opposes
erreur_liste_des_ecarts__absolus = somme.erreur_liste_des_ecarts__absolus
erreur_liste_des_carres = somme.erreur_liste_des_carres
