def distance2(a, b):
    somme = 0
    for i in range(len(a)):
        somme += (a[i] - b[i]) ** 2
    return somme


def erreur_racine_en_trop(a, b):
    """Ta fonction prend la racine carrée. Ici, on demande le carré de la distance : la somme suffit."""
    return distance2(a, b) ** 0.5


def erreur_valeurs_absolues(a, b):
    """Ta fonction additionne la taille des écarts, et non leurs carrés. As-tu oublié le carré,
    ou une racine placée dans la boucle l'annule-t-elle ?"""
    return sum(abs(u - v) for u, v in zip(a, b))


def erreur_carre_de_la_somme(a, b):
    """Ta fonction additionne les écarts avant de les mettre au carré, si bien qu'ils peuvent se compenser.
    Chaque écart doit être mis au carré avant d'être ajouté."""
    return sum(u - v for u, v in zip(a, b)) ** 2


def erreur_carre_de_la_somme__absolue(a, b):
    return erreur_valeurs_absolues(a, b) ** 2


def erreur_sans_carre(a, b):
    """Ta fonction additionne les écarts sans les mettre au carré : un écart négatif fait baisser la somme."""
    return sum(u - v for u, v in zip(a, b))


def erreur_sans_carre__oppose(a, b):
    return erreur_sans_carre(b, a)


def erreur_fois_deux(a, b):
    """Ta fonction multiplie les écarts par 2. Le carré s'écrit avec deux étoiles."""
    return 2 * erreur_sans_carre(a, b)


def erreur_fois_deux__oppose(a, b):
    return erreur_fois_deux(b, a)


def erreur_parentheses(a, b):
    """Ta fonction met au carré un descripteur, et non l'écart entre deux descripteurs.
    La puissance passe avant la soustraction : manque-t-il des parenthèses ?"""
    return sum(u - v**2 for u, v in zip(a, b))


def erreur_parentheses__oppose(a, b):
    return erreur_parentheses(b, a)


def erreur_parentheses__deux_carres(a, b):
    return sum(u**2 - v**2 for u, v in zip(a, b))


def erreur_somme_au_lieu_d_ecart(a, b):
    """Ta fonction additionne les deux descripteurs. Un écart est une différence."""
    return sum((u + v) ** 2 for u, v in zip(a, b))


def erreur_premier_descripteur(a, b):
    """Seul le premier descripteur compte dans ton résultat. Ton return est-il à l'intérieur de la boucle,
    ou ne lis-tu que l'indice 0 ?"""
    return (a[0] - b[0]) ** 2


def erreur_dernier_descripteur(a, b):
    """Seul le dernier descripteur compte dans ton résultat. Ton accumulateur est-il écrasé, ou remis à zéro,
    à chaque tour de boucle ?"""
    return (a[-1] - b[-1]) ** 2


def erreur_dimension_fixe(a, b):
    """Ta fonction est écrite pour un nombre fixe de descripteurs. Il peut y en avoir un seul, ou 196 :
    parcours-les tous."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def erreur_dimension_fixe__trois(a, b):
    return sum((a[i] - b[i]) ** 2 for i in range(3))


def erreur_dimension_fixe__quatre(a, b):
    return sum((a[i] - b[i]) ** 2 for i in range(4))


def erreur_dimension_fixe__x_et_y(a, b):
    (xa, ya), (xb, yb) = a, b
    return (xa - xb) ** 2 + (ya - yb) ** 2


def erreur_premier_oublie(a, b):
    """Ta fonction oublie le premier descripteur. À quel indice commence une liste ?"""
    return distance2(a[1:], b[1:])


def erreur_dernier_oublie(a, b):
    """Ta fonction oublie le dernier descripteur. range(n) s'arrête déjà à n - 1."""
    return distance2(a[:-1], b[:-1])


def erreur_accumulateur_a_un(a, b):
    """Ta somme compte toujours 1 de trop. Que doit valoir un accumulateur avant le premier tour ?"""
    return 1 + distance2(a, b)


def erreur_toutes_les_paires(a, b):
    """Ta fonction compare chaque descripteur à tous ceux de l'autre point. Il ne faut comparer que ceux
    de même indice : une seule boucle suffit."""
    return sum((u - v) ** 2 for u in a for v in b)
