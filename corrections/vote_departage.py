import vote as simple
from commun import gagnantes


def vote_departage(voisins):
    restants = list(voisins)
    while len(en_tete(restants)) > 1:
        restants.pop()
    return en_tete(restants)[0]


def en_tete(classes):
    record = max(classes.count(classe) for classe in classes)
    return [classe for classe in set(classes) if classes.count(classe) == record]


def erreur_regle_ignoree(voisins):
    """En cas d'égalité, ta fonction choisit tout de suite une classe en tête. L'énoncé demande
    d'écarter le voisin le plus lointain, puis de refaire le vote.
    Vaut : 40 %"""
    return gagnantes(voisins)[0]


def erreur_regle_ignoree__autre_choix(voisins):
    yield from gagnantes(voisins)


def erreur_plus_proche_ecarte(voisins):
    """En cas d'égalité, ta fonction favorise la classe arrivée en dernier.
    Cause (indice, borne) : quel voisin écartes-tu ici : le plus proche, ou le plus lointain ?
    Vaut : 40 %"""
    return vote_departage(voisins[::-1])


def erreur_un_seul_retrait(voisins):
    """Ta fonction n'écarte qu'un voisin, même si l'égalité demeure. Il faut recommencer tant
    qu'elle dure.
    Vaut : 60 %"""
    return gagnantes(voisins if len(gagnantes(voisins)) == 1 else voisins[:-1])[0]


def erreur_plus_proche_decide(voisins):
    """En cas d'égalité, ta fonction donne la victoire au voisin le plus proche. L'énoncé demande
    d'écarter les plus lointains un par un, en revotant à chaque fois.
    Vaut : 40 %"""
    return gagnantes(voisins)[0] if len(gagnantes(voisins)) == 1 else voisins[0]


def erreur_egalite_sans_resultat(voisins):
    """En cas d'égalité, ta fonction ne renvoie rien.
    Cause (return) : que devient le résultat de cet appel ?
    Vaut : 40 %"""
    return gagnantes(voisins)[0] if len(gagnantes(voisins)) == 1 else None


def erreur_egalite_hors_tete(voisins):
    """Ta fonction écarte des voisins alors qu'une classe est déjà seule en tête. Une égalité entre
    des perdantes ne compte pas.
    Vaut : 60 %"""
    voix = [voisins.count(classe) for classe in set(voisins)]
    return (
        gagnantes(voisins)[0]
        if len(set(voix)) == len(voix)
        else erreur_egalite_hors_tete(voisins[:-1])
    )


erreur_premiere_classe = simple.erreur_premiere_classe
erreur_nombre_de_voix = simple.erreur_nombre_de_voix
erreur_plus_grande_etiquette = simple.erreur_plus_grande_etiquette
erreur_dictionnaire = simple.erreur_dictionnaire
