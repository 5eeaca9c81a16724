import k_plus_proches as voisins
import vote as votes
from commun import comme, gagnantes, predictions, voisinages
from k_plus_proches import k_plus_proches
from vote import vote


def classer(exemples, x, k):
    return vote(k_plus_proches(exemples, x, k))


def reponses(exemples, x, k):
    return predictions(exemples, x, k)


def erreur_vote_oublie(exemples, x, k):
    """Ta fonction renvoie les classes des k voisins. Il reste à les faire voter, pour n'en garder
    qu'une.
    Vaut : 40 %"""
    if k == 1 or len(set(k_plus_proches(exemples, x, k))) == 1:
        yield from voisinages(exemples, x, k)


def erreur_dernier_voisin(exemples, x, k):
    """Ta fonction renvoie la classe du k-ième voisin seul. Les k voisins doivent tous voter.
    Vaut : 30 %"""
    for classes in voisinages(exemples, x, k):
        for avant in voisinages(exemples, x, k - 1) if k > 1 else [[]]:
            yield from (classe for classe in classes if classes.count(classe) > avant.count(classe))


def puis_vote(erreur):
    """Une erreur dans le choix des voisins, suivie d'un vote juste."""

    def variante(exemples, x, k):
        for classes in erreur(exemples, x, k):
            yield from gagnantes(classes)

    return comme(erreur, variante)


def apres_les_voisins(erreur):
    """Les bons voisins, suivis d'une erreur dans le vote."""
    return comme(
        erreur, lambda exemples, x, k: (erreur(classes) for classes in voisinages(exemples, x, k))
    )


def erreur_un_de_trop_ou_de_moins(exemples, x, k):
    """Ta fonction fait voter un voisin de trop, ou un de moins.
    Cause (borne, comparaison) : compte les voisins que tu gardes. Où commences-tu, et où
    t'arrêtes-tu ?
    Vaut : 60 %"""
    yield from predictions(exemples, x, k + 1)


def erreur_un_de_trop_ou_de_moins__moins(exemples, x, k):
    yield from predictions(exemples, x, k - 1)


def erreur_plus_rare(exemples, x, k):
    """Ta fonction choisit la classe la moins fréquente parmi les voisins.
    Cause (comparaison, tri, fonction, constante) : compares-tu dans le bon sens ?
    Vaut : 60 %"""
    for classes in voisinages(exemples, x, k):
        yield from gagnantes(classes, min)


erreur_sans_tri = puis_vote(voisins.erreur_sans_tri)
erreur_tri_sur_la_classe = puis_vote(voisins.erreur_tri_sur_la_classe)
erreur_plus_lointains = puis_vote(voisins.erreur_plus_lointains)
erreur_k_fixe = puis_vote(voisins.erreur_k_fixe)
erreur_k_fixe__trois = puis_vote(voisins.erreur_k_fixe__trois)
erreur_k_fixe__cinq = puis_vote(voisins.erreur_k_fixe__cinq)
erreur_tous_les_exemples = puis_vote(voisins.erreur_tous_les_exemples)
erreur_plus_proche_saute = puis_vote(voisins.erreur_plus_proche_saute)
erreur_premier_oublie = puis_vote(voisins.erreur_premier_oublie)
erreur_dernier_oublie = puis_vote(voisins.erreur_dernier_oublie)
erreur_manhattan = puis_vote(voisins.erreur_manhattan)
erreur_descripteurs_oublies = puis_vote(voisins.erreur_descripteurs_oublies)
erreur_descripteurs_oublies__deux = puis_vote(voisins.erreur_descripteurs_oublies__deux)
erreur_distances_egales = puis_vote(voisins.erreur_distances_egales)
erreur_distances_egales__index = puis_vote(voisins.erreur_distances_egales__index)
erreur_nombre_de_voix = apres_les_voisins(votes.erreur_nombre_de_voix)
erreur_dictionnaire = apres_les_voisins(votes.erreur_dictionnaire)
erreur_plus_grande_etiquette = apres_les_voisins(votes.erreur_plus_grande_etiquette)
erreur_toutes_les_distances = voisins.erreur_toutes_les_distances
erreur_toutes_les_distances__racines = voisins.erreur_toutes_les_distances__racines
erreur_toutes_les_distances__couples = voisins.erreur_toutes_les_distances__couples
erreur_toutes_les_distances__couples_racines = voisins.erreur_toutes_les_distances__couples_racines
