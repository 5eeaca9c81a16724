import k_plus_proches as voisins
from commun import carre, comme, gagnantes, voisinages
from distance2 import distance2


def plus_proche(exemples, x):
    champion = exemples[0]
    for exemple in exemples:
        if distance2(exemple[0], x) < distance2(champion[0], x):
            champion = exemple
    return champion[1]


def reponses(exemples, x):
    return [classe for [classe] in voisinages(exemples, x, 1)]


def pour_un_voisin(erreur):
    def variante(exemples, x):
        for [voisin] in erreur(exemples, x, 1):
            yield voisin

    return comme(erreur, variante)


def erreur_distance(exemples, x):
    """Ta fonction renvoie la plus petite distance. On demande la classe de l'exemple qui est à
    cette distance.
    Vaut : 50 %"""
    return min(carre(d, x) for d, _ in exemples)


def erreur_distance__racine(exemples, x):
    return erreur_distance(exemples, x) ** 0.5


def erreur_indice(exemples, x):
    """Ta fonction trouve le bon exemple, mais renvoie son indice. On demande sa classe.
    Vaut : 60 %"""
    yield from pour_un_voisin(voisins.erreur_indices)(exemples, x)


def erreur_exemple(exemples, x):
    """Ta fonction trouve le bon exemple, mais ses descripteurs restent dans le résultat. On ne
    demande que sa classe.
    Vaut : 60 %"""
    yield from pour_un_voisin(voisins.erreur_exemples)(exemples, x)


def erreur_couple(exemples, x):
    """Ta fonction trouve le bon exemple, mais renvoie aussi sa distance. On ne demande que sa
    classe.
    Vaut : 60 %"""
    yield from pour_un_voisin(voisins.erreur_couples)(exemples, x)


def erreur_dans_une_liste(exemples, x):
    """Ta fonction trouve la bonne classe, mais la met dans une liste. On demande la classe seule.
    Vaut : 70 %"""
    yield from voisinages(exemples, x, 1)


def erreur_plus_lointain(exemples, x):
    """Ta fonction choisit l'exemple le plus lointain.
    Cause (comparaison, tri, fonction, constante) : compares-tu dans le bon sens ?
    Vaut : 50 %"""
    yield from pour_un_voisin(voisins.erreur_plus_lointains)(exemples, x)


def erreur_premier_exemple(exemples, x):
    """Ta fonction renvoie toujours la classe du premier exemple.
    Cause (indentation) : ton return est-il dans la boucle ?
    Cause (valeur_de_depart) : une distance peut-elle battre cette valeur de départ ?
    Cause (resultat_perdu) : sorted renvoie une nouvelle liste. Que devient-elle ?
    Vaut : 0 %"""
    return exemples[0][1]


def erreur_dernier_exemple(exemples, x):
    """Ta fonction renvoie toujours la classe du dernier exemple.
    Cause (mise_a_jour) : quand ton champion change, retiens-tu aussi sa distance ?
    Cause (variable) : renvoies-tu bien le champion, plutôt que la variable de boucle ?
    Vaut : 0 %"""
    return exemples[-1][1]


def erreur_record_fige(exemples, x):
    """Ta fonction compare chaque exemple au premier, et non au champion.
    Cause (mise_a_jour) : quand ton champion change, retiens-tu aussi sa distance ?
    Vaut : 60 %"""
    record = carre(exemples[0][0], x)
    for seuil in (record * (1 - 1e-9), record * (1 + 1e-9) + 1e-12):
        yield [exemples[0][1], *(classe for d, classe in exemples if carre(d, x) < seuil)][-1]


def erreur_classe_majoritaire(exemples, x):
    """Ta fonction renvoie la classe la plus fréquente de toute la liste. Seul l'exemple le plus
    proche compte.
    Vaut : 10 %"""
    yield from gagnantes([classe for _, classe in exemples])


erreur_exemple__descripteurs = pour_un_voisin(voisins.erreur_exemples__descripteurs)
erreur_couple__racine = pour_un_voisin(voisins.erreur_couples__racine)
erreur_couple__inverse = pour_un_voisin(voisins.erreur_couples__inverses)
erreur_couple__inverse_racine = pour_un_voisin(voisins.erreur_couples__inverses_racine)
erreur_tri_sur_la_classe = pour_un_voisin(voisins.erreur_tri_sur_la_classe)
erreur_plus_proche_saute = pour_un_voisin(voisins.erreur_plus_proche_saute)
erreur_premier_oublie = pour_un_voisin(voisins.erreur_premier_oublie)
erreur_dernier_oublie = pour_un_voisin(voisins.erreur_dernier_oublie)
erreur_manhattan = pour_un_voisin(voisins.erreur_manhattan)
erreur_descripteurs_oublies = pour_un_voisin(voisins.erreur_descripteurs_oublies)
erreur_descripteurs_oublies__deux = pour_un_voisin(voisins.erreur_descripteurs_oublies__deux)
erreur_toutes_les_distances = voisins.erreur_toutes_les_distances
erreur_toutes_les_distances__racines = voisins.erreur_toutes_les_distances__racines
erreur_toutes_les_distances__couples = voisins.erreur_toutes_les_distances__couples
erreur_toutes_les_distances__couples_racines = voisins.erreur_toutes_les_distances__couples_racines
