def en_pixels(grille):
    pixels = []
    for ligne in grille:
        for case in ligne:
            pixels.append(1 if case == "#" else 0)
    return pixels


def erreur_negatif(grille):
    """Ta fonction met 1 pour le papier et 0 pour l'encre. C'est l'inverse.
    Vaut : 60 %"""
    return [1 - pixel for pixel in en_pixels(grille)]


def erreur_liste_de_lignes(grille):
    """Ta fonction renvoie une liste par ligne. Pour calculer une distance, il faut une seule liste
    de nombres.
    Vaut : 50 %"""
    return [en_pixels([ligne]) for ligne in grille]


def erreur_par_colonnes(grille):
    """Ta fonction lit la grille colonne après colonne.
    Cause (ordre) : tes deux indices sont-ils chacun à sa place ?
    Vaut : 60 %"""
    if len(grille) == len(grille[0]):
        yield en_pixels(zip(*grille))


def erreur_une_seule_ligne(grille):
    """Ta fonction ne garde qu'une ligne.
    Cause (indentation) : ton return est-il dans la boucle ?
    Cause (place) : ta liste repart-elle de zéro à chaque ligne ?
    Vaut : 40 %"""
    return en_pixels(grille[:1])


def erreur_une_seule_ligne__derniere(grille):
    return en_pixels(grille[-1:])


def erreur_textes(grille):
    """Tes pixels sont les textes '0' et '1'. Il faut des nombres, sans guillemets.
    Vaut : 60 %"""
    return [str(pixel) for pixel in en_pixels(grille)]


def erreur_taille_fixe(grille):
    """Ta fonction suppose que la grille est carrée, ou qu'elle fait 14 × 14. Lis sa hauteur et sa
    largeur.
    Vaut : 60 %"""
    return [int(grille[i][j] == "#") for i in range(14) for j in range(14)]


def erreur_taille_fixe__carree(grille):
    return [int(grille[i][j] == "#") for i in range(len(grille)) for j in range(len(grille))]
