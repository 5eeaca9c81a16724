def distance2(a, b):
    somme = 0
    for i in range(len(a)):
        somme += (a[i] - b[i]) ** 2
    return somme


def erreur_racine_en_trop(a, b):
    """Ta fonction prend la racine carrée. Ici, on demande le carré de la distance : la somme
    suffit.
    Vaut : 60 %"""
    return distance2(a, b) ** 0.5


def erreur_valeurs_absolues(a, b):
    """Ta fonction additionne la taille des écarts, et non leurs carrés.
    Cause (indentation) : une racine placée dans la boucle annule-t-elle le carré ?
    Vaut : 40 %"""
    return sum(abs(u - v) for u, v in zip(a, b))


def erreur_carre_de_la_somme(a, b):
    """Ta fonction additionne les écarts avant de les mettre au carré, si bien qu'ils peuvent se
    compenser. Chaque écart doit être mis au carré avant d'être ajouté.
    Vaut : 20 %"""
    return sum(u - v for u, v in zip(a, b)) ** 2


def erreur_carre_de_la_somme__absolue(a, b):
    return erreur_valeurs_absolues(a, b) ** 2


def erreur_sans_carre(a, b):
    """Ta fonction additionne les écarts sans les mettre au carré : un écart négatif fait baisser la
    somme.
    Vaut : 20 %"""
    return sum(u - v for u, v in zip(a, b))


def erreur_sans_carre__oppose(a, b):
    return erreur_sans_carre(b, a)


def erreur_fois_deux(a, b):
    """Ta fonction multiplie les écarts par 2.
    Cause (operateur) : comment s'écrit une puissance, en Python ?
    Vaut : 50 %"""
    return 2 * erreur_sans_carre(a, b)


def erreur_fois_deux__oppose(a, b):
    return erreur_fois_deux(b, a)


def erreur_parentheses(a, b):
    """Ta fonction met au carré un descripteur, et non l'écart entre deux descripteurs.
    Cause (parentheses) : la puissance passe avant la soustraction. À quoi s'applique ton carré ?
    Vaut : 50 %"""
    return sum(u - v**2 for u, v in zip(a, b))


def erreur_parentheses__oppose(a, b):
    return erreur_parentheses(b, a)


def erreur_parentheses__deux_carres(a, b):
    return sum(u**2 - v**2 for u, v in zip(a, b))


def erreur_somme_au_lieu_d_ecart(a, b):
    """Ta fonction additionne les deux descripteurs. Un écart est une différence.
    Vaut : 50 %"""
    return sum((u + v) ** 2 for u, v in zip(a, b))


def erreur_premier_descripteur(a, b):
    """Seul le premier descripteur compte dans ton résultat.
    Cause (indentation) : ton return est-il dans la boucle ?
    Vaut : 20 %"""
    return (a[0] - b[0]) ** 2


def erreur_dernier_descripteur(a, b):
    """Seul le dernier descripteur compte dans ton résultat.
    Cause (affectation) : ton accumulateur garde-t-il ce qu'il contenait au tour d'avant ?
    Cause (place) : ton accumulateur repart-il de zéro à chaque tour ?
    Vaut : 20 %"""
    return (a[-1] - b[-1]) ** 2


def erreur_dimension_fixe(a, b):
    """Ta fonction est écrite pour un nombre fixe de descripteurs. Il peut y en avoir un seul, ou
    196 : parcours-les tous.
    Vaut : 40 %"""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def erreur_dimension_fixe__trois(a, b):
    return sum((a[i] - b[i]) ** 2 for i in range(3))


def erreur_dimension_fixe__quatre(a, b):
    return sum((a[i] - b[i]) ** 2 for i in range(4))


def erreur_dimension_fixe__x_et_y(a, b):
    (xa, ya), (xb, yb) = a, b
    return (xa - xb) ** 2 + (ya - yb) ** 2


def erreur_premier_oublie(a, b):
    """Ta fonction oublie le premier descripteur.
    Cause (borne, valeur_de_depart) : à quel indice commence une liste, et à quel indice
    commences-tu ?
    Vaut : 60 %"""
    return distance2(a[1:], b[1:])


def erreur_dernier_oublie(a, b):
    """Ta fonction oublie le dernier descripteur.
    Cause (borne, comparaison) : jusqu'à quel indice va ta boucle ? Une borne de fin est déjà
    exclue.
    Vaut : 60 %"""
    return distance2(a[:-1], b[:-1])


def erreur_accumulateur_a_un(a, b):
    """Ta somme compte toujours 1 de trop.
    Cause (valeur_de_depart) : que doit valoir un accumulateur avant le premier tour ?
    Vaut : 60 %"""
    return 1 + distance2(a, b)


def erreur_toutes_les_paires(a, b):
    """Ta fonction compare chaque descripteur à tous ceux de l'autre point. Il ne faut comparer que
    ceux de même indice : une seule boucle suffit.
    Vaut : 40 %"""
    return sum((u - v) ** 2 for u in a for v in b)


def erreur_liste_des_ecarts(a, b):
    """Ta fonction donne la liste des écarts. C'est un début : il faut en tirer un seul nombre.
    Vaut : 40 %"""
    return [u - v for u, v in zip(a, b)]


def erreur_liste_des_ecarts__opposes(a, b):
    return erreur_liste_des_ecarts(b, a)


def erreur_liste_des_ecarts__absolus(a, b):
    return [abs(u - v) for u, v in zip(a, b)]


def erreur_liste_des_carres(a, b):
    """Ta fonction donne la liste des carrés des écarts. Il reste à en tirer un seul nombre.
    Vaut : 50 %"""
    return [(u - v) ** 2 for u, v in zip(a, b)]
