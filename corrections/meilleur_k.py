from commun import bonnes_reponses
from taux_reussite import taux_reussite


def meilleur_k(train, test, valeurs):
    return max(valeurs, key=lambda k: taux_reussite(train, test, k))


def reponses(train, test, valeurs, extreme=max):
    scores = {k: bonnes_reponses(train, test, k) for k in valeurs}
    if any(len(possibles) > 1 for possibles in scores.values()):
        return []
    return [k for k in valeurs if scores[k] == extreme(scores.values())]


def erreur_taux(train, test, valeurs):
    """Ta fonction renvoie le meilleur taux. On demande la valeur de k qui l'obtient.
    Vaut : 50 %"""
    return max(taux_reussite(train, test, k) for k in valeurs)


def erreur_indice(train, test, valeurs):
    """Ta fonction renvoie la position du meilleur k dans la liste. On demande k lui-même.
    Vaut : 60 %"""
    yield from map(valeurs.index, reponses(train, test, valeurs))


def erreur_pire(train, test, valeurs):
    """Ta fonction renvoie le k qui réussit le moins bien.
    Cause (comparaison, tri, fonction, constante) : compares-tu dans le bon sens ?
    Vaut : 60 %"""
    yield from reponses(train, test, valeurs, min)


def erreur_evalue_sur_train(train, test, valeurs):
    """Ta fonction mesure la réussite sur le jeu d'entraînement, où k = 1 a toujours raison. C'est
    le jeu de test qui doit décider.
    Vaut : 10 %"""
    yield from reponses(train, train, valeurs)


def erreur_champion_absent(train, test, valeurs):
    """Quand tous les taux sont nuls, ta fonction ne renvoie aucune des valeurs proposées.
    Cause (valeur_de_depart, comparaison, initialisation) : que se passe-t-il ici, quand aucun taux
    ne dépasse 0 ?
    Vaut : 70 %"""
    yield from reponses(train, test, valeurs) if erreur_taux(train, test, valeurs) else [None]


def erreur_champion_absent__zero(train, test, valeurs):
    yield from (k or 0 for k in erreur_champion_absent(train, test, valeurs))


def erreur_liste_des_taux(train, test, valeurs):
    """Ta fonction donne le taux de chaque valeur de k. Il reste à choisir la meilleure.
    Vaut : 50 %"""
    return [bonnes_reponses(train, test, k)[0] / len(test) for k in valeurs]
