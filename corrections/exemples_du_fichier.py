def exemples_du_fichier(fichier, debut, fin):
    exemples = []
    for champs in lignes_de(fichier)[1:][debut:fin]:
        exemples.append(([float(mesure) for mesure in champs[:4]], champs[4]))
    return exemples


def lignes_de(fichier):
    with open(fichier, encoding="utf-8") as table:
        return [ligne.strip().split(",") for ligne in table]


def erreur_textes(fichier, debut, fin):
    """Tes descripteurs sont des textes : tout ce qu'on lit dans un fichier en est un.
    Vaut : 60 %"""
    return [(champs[:4], champs[4]) for champs in lignes_de(fichier)[1:][debut:fin]]


def erreur_fin_de_ligne(fichier, debut, fin):
    """Le nom de l'espèce garde le retour à la ligne qui le suit dans le fichier.
    Vaut : 70 %"""
    return [(x, classe + "\n") for x, classe in exemples_du_fichier(fichier, debut, fin)]


def erreur_en_tete(fichier, debut, fin):
    """Ta fonction compte la ligne des noms de colonnes comme une fleur.
    Vaut : 60 %"""
    lignes = lignes_de(fichier)[debut:fin]
    return [([float(mesure) for mesure in champs[:4]], champs[4]) for champs in lignes]


def erreur_lignes_brutes(fichier, debut, fin):
    """Ta fonction lit les bonnes lignes. Il reste à faire de chacune un couple (descripteurs, classe).
    Vaut : 40 %"""
    return lignes_de(fichier)[1:][debut:fin]


def erreur_fin_comprise(fichier, debut, fin):
    """Ta fonction renvoie les fleurs jusqu'à fin compris.
    Vaut : 70 %"""
    return exemples_du_fichier(fichier, debut, fin + 1)
