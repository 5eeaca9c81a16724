def normalisation(donnees):
    table = [[] for ligne in donnees]
    for j in range(len(donnees[0])):
        colonne = [ligne[j] for ligne in donnees]
        mini, maxi = min(colonne), max(colonne)
        for i in range(len(donnees)):
            if maxi == mini:
                table[i].append(0.0)
            else:
                table[i].append((colonne[i] - mini) / (maxi - mini))
    return table


def par_colonne(donnees, formule):
    colonnes = list(zip(*donnees))
    return [[formule(v, min(c), max(c)) for v, c in zip(ligne, colonnes)] for ligne in donnees]


def hors_cas_limites(donnees, formule):
    """Face à une colonne constante ou à un diviseur nul, chaque élève se protège à sa façon."""
    if all(min(colonne) != max(colonne) != 0 for colonne in zip(*donnees)):
        yield par_colonne(donnees, formule)


def erreur_divise_par_le_maximum(donnees):
    """Ta fonction divise par le maximum. Pour que le minimum d'une colonne devienne 0 et son
    maximum 1, il faut retirer le minimum, puis diviser par l'écart entre les deux.
    Vaut : 40 %"""
    yield from hors_cas_limites(donnees, lambda v, mini, maxi: v / maxi)


def erreur_divise_par_le_maximum__apres_le_minimum(donnees):
    yield from hors_cas_limites(donnees, lambda v, mini, maxi: (v - mini) / maxi)


def erreur_divise_par_le_maximum__de_la_table(donnees):
    yield from hors_cas_limites(donnees, lambda v, mini, maxi: v / max(map(max, donnees)))


def erreur_minimum_oublie(donnees):
    """Ta fonction divise par le bon écart, mais sans avoir retiré le minimum à la valeur.
    Vaut : 60 %"""
    yield from hors_cas_limites(donnees, lambda v, mini, maxi: v / (maxi - mini))


def erreur_parentheses(donnees):
    """Ta fonction divise avant de soustraire.
    Cause (parentheses) : la division passe avant la soustraction. Que calcule Python, ici ?
    Vaut : 60 %"""
    yield from hors_cas_limites(donnees, lambda v, mini, maxi: v - mini / (maxi - mini))


def erreur_parentheses__diviseur(donnees):
    yield from hors_cas_limites(donnees, lambda v, mini, maxi: (v - mini) / maxi - mini)


def erreur_parentheses__aucune(donnees):
    yield from hors_cas_limites(donnees, lambda v, mini, maxi: v - mini / maxi - mini)


def erreur_bornes_a_zero(donnees):
    """Ton minimum ou ton maximum vaut 0 alors que la colonne ne contient pas 0.
    Cause (valeur_de_depart) : cette valeur de départ convient-elle à toutes les colonnes ?
    Vaut : 70 %"""
    yield from hors_cas_limites(
        donnees, lambda v, mini, maxi: (v - min(mini, 0)) / (max(maxi, 0) - min(mini, 0))
    )


def erreur_bornes_a_zero__maximum(donnees):
    yield from hors_cas_limites(donnees, lambda v, mini, maxi: (v - mini) / (max(maxi, 0) - mini))


def erreur_toute_la_table(donnees):
    """Ta fonction prend le minimum et le maximum de toute la table. Chaque colonne a les siens : un
    âge ne se compare pas à un revenu.
    Vaut : 40 %"""
    mini, maxi = min(map(min, donnees)), max(map(max, donnees))
    if mini < maxi:
        yield [[(v - mini) / (maxi - mini) for v in ligne] for ligne in donnees]


def erreur_ligne_par_ligne(donnees):
    """Ta fonction prend le minimum et le maximum de chaque ligne. Ce sont les colonnes qu'on
    normalise : une colonne est un descripteur, lu dans toutes les lignes.
    Vaut : 40 %"""
    if all(min(ligne) < max(ligne) for ligne in donnees):
        yield [[(v - min(ligne)) / (max(ligne) - min(ligne)) for v in ligne] for ligne in donnees]


def erreur_colonne_constante(donnees):
    """Quand une colonne est constante, son minimum égale son maximum, et ta fonction divise par
    zéro. Relis ce que l'énoncé demande dans ce cas.
    Vaut : 70 %"""
    return par_colonne(donnees, lambda v, mini, maxi: (v - mini) / (maxi - mini))


def erreur_colonne_constante__numpy(donnees):
    return par_colonne(
        donnees, lambda v, mini, maxi: (v - mini) / (maxi - mini) if mini < maxi else float("nan")
    )


def erreur_constante_non_nulle(donnees):
    """Ta fonction repère bien une colonne constante, mais n'y met pas ce que l'énoncé demande.
    Vaut : 70 %"""
    return par_colonne(
        donnees, lambda v, mini, maxi: (v - mini) / (maxi - mini) if mini < maxi else v
    )


def erreur_constante_non_nulle__un(donnees):
    return par_colonne(
        donnees, lambda v, mini, maxi: (v - mini) / (maxi - mini) if mini < maxi else 1
    )


def erreur_constante_non_nulle__demi(donnees):
    return par_colonne(
        donnees, lambda v, mini, maxi: (v - mini) / (maxi - mini) if mini < maxi else 0.5
    )


def erreur_table_transposee(donnees):
    """Tes valeurs sont justes, mais rangées par colonnes. Le résultat doit garder une ligne par
    objet.
    Vaut : 60 %"""
    return list(zip(*normalisation(donnees)))


def erreur_liste_a_plat(donnees):
    """Tes valeurs sont justes, mais toutes dans une seule liste. Le résultat doit garder une ligne
    par objet.
    Vaut : 60 %"""
    return [v for ligne in normalisation(donnees) for v in ligne]


def erreur_lignes_partagees(donnees):
    """Toutes tes lignes sont identiques à la dernière.
    Cause (copie, place) : as-tu créé une nouvelle liste pour chaque ligne, ou répété la même ?
    Vaut : 60 %"""
    return [normalisation(donnees)[-1]] * len(donnees)


def erreur_derniere_colonne_a_part(donnees):
    """Ta fonction ne normalise pas la dernière colonne. Ici, la table ne contient pas de classes :
    toutes ses colonnes sont des descripteurs.
    Vaut : 60 %"""
    if len(donnees[0]) > 1:
        yield [ligne[:-1] + brute[-1:] for ligne, brute in zip(normalisation(donnees), donnees)]


def erreur_derniere_colonne_a_part__oubliee(donnees):
    if len(donnees[0]) > 1:
        yield [ligne[:-1] for ligne in normalisation(donnees)]


def erreur_bornes_seules(donnees):
    """Ta fonction trouve les bornes des colonnes. Il reste à s'en servir, pour construire la
    nouvelle table.
    Vaut : 40 %"""
    return [min(colonne) for colonne in zip(*donnees)]


def erreur_bornes_seules__maximums(donnees):
    return [max(colonne) for colonne in zip(*donnees)]


def erreur_bornes_seules__par_colonne(donnees):
    return [(min(colonne), max(colonne)) for colonne in zip(*donnees)]


def erreur_bornes_seules__en_deux_listes(donnees):
    return erreur_bornes_seules(donnees), erreur_bornes_seules__maximums(donnees)
