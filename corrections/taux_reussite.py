from classer import classer
from commun import bonnes_reponses, si_unique


def taux_reussite(train, test, k):
    reussites = 0
    for descripteurs, classe in test:
        if classer(train, descripteurs, k) == classe:
            reussites += 1
    return reussites / len(test)


def reponses(train, test, k):
    return si_unique(taux_possibles(train, test, k))


def taux_possibles(train, test, k):
    return [n / len(test) for n in bonnes_reponses(train, test, k)]


def erreur_pourcentage(train, test, k):
    """Ta fonction renvoie un pourcentage. On demande une proportion, entre 0 et 1."""
    return 100 * taux_reussite(train, test, k)


def erreur_pourcentage__arrondi(train, test, k):
    return round(erreur_pourcentage(train, test, k), 2)


def erreur_pourcentage__dixieme(train, test, k):
    return round(erreur_pourcentage(train, test, k), 1)


def erreur_pourcentage__entier(train, test, k):
    return round(erreur_pourcentage(train, test, k))


def erreur_nombre_de_reussites(train, test, k):
    """Ta fonction renvoie le nombre de bonnes réponses. On demande leur proportion dans le jeu de test."""
    yield from bonnes_reponses(train, test, k)


def erreur_taux_d_erreur(train, test, k):
    """Ta fonction renvoie la proportion d'erreurs. On demande celle des bonnes réponses."""
    return 1 - taux_reussite(train, test, k)


def erreur_mauvais_diviseur(train, test, k):
    """Ta fonction compte bien les bonnes réponses, mais ne les divise pas par le bon nombre.
    Combien d'exemples as-tu essayé de classer ?"""
    yield from (n / len(train) for n in bonnes_reponses(train, test, k))


def erreur_mauvais_diviseur__total(train, test, k):
    yield from (n / len(train + test) for n in bonnes_reponses(train, test, k))


def erreur_mauvais_diviseur__k(train, test, k):
    yield from (n / k for n in bonnes_reponses(train, test, k))


def erreur_division_entiere(train, test, k):
    """Ta fonction ne renvoie que 0 ou 1. Divises-tu avec //, qui ne garde que la partie entière ?
    Ou t'arrêtes-tu à la première erreur ?"""
    return int(taux_reussite(train, test, k))


def erreur_evalue_sur_train(train, test, k):
    """Ta fonction classe les exemples du jeu d'entraînement, dont elle connaît déjà la réponse :
    cela ne prouve rien. Ce sont ceux du jeu de test qu'il faut classer."""
    yield from taux_possibles(train, train, k)


def erreur_evalue_sur_train__divise_par_test(train, test, k):
    yield from (n / len(test) for n in bonnes_reponses(train, train, k))


def erreur_voisins_dans_test(train, test, k):
    """Ta fonction cherche des voisins dans le jeu de test, où chaque exemple se retrouve lui-même.
    Les voisins doivent venir du jeu d'entraînement seul."""
    yield from taux_possibles(test, test, k)


def erreur_voisins_dans_test__et_train(train, test, k):
    yield from taux_possibles(train + test, test, k)


def erreur_jeux_echanges(train, test, k):
    """Ta fonction échange les deux jeux : elle classe train d'après test. Vérifie l'ordre de ses paramètres,
    et les arguments que tu passes ensuite."""
    yield from taux_possibles(test, train, k)


def erreur_k_fixe(train, test, k):
    """Ta fonction classe toujours avec le même nombre de voisins. Transmets-tu bien k ?"""
    yield from taux_possibles(train, test, 1)


def erreur_k_fixe__trois(train, test, k):
    yield from taux_possibles(train, test, 3)


def erreur_k_fixe__cinq(train, test, k):
    yield from taux_possibles(train, test, 5)


def erreur_premier_test(train, test, k):
    """Seul le premier exemple du jeu de test compte dans ton résultat. Ton return est-il dans la boucle ?"""
    yield from (n / len(test) for n in bonnes_reponses(train, test[:1], k))


def erreur_dernier_test(train, test, k):
    """Seul le dernier exemple du jeu de test compte dans ton résultat. Ton compteur est-il remis à zéro
    à chaque tour, ou ta comparaison est-elle après la boucle ?"""
    yield from (n / len(test) for n in bonnes_reponses(train, test[-1:], k))


def erreur_un_test_oublie(train, test, k):
    """Ta fonction oublie le premier ou le dernier exemple du jeu de test. Vérifie les bornes de ta boucle."""
    yield from (n / len(test) for n in bonnes_reponses(train, test[1:], k))


def erreur_un_test_oublie__dernier(train, test, k):
    yield from (n / len(test) for n in bonnes_reponses(train, test[:-1], k))
