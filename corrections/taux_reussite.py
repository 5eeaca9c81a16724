from classer import classer
from commun import bonnes_reponses, predictions, si_unique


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
    """Ta fonction renvoie un pourcentage. On demande une proportion, entre 0 et 1.
    Vaut : 70 %"""
    return 100 * taux_reussite(train, test, k)


def erreur_pourcentage__arrondi(train, test, k):
    return round(erreur_pourcentage(train, test, k), 2)


def erreur_pourcentage__dixieme(train, test, k):
    return round(erreur_pourcentage(train, test, k), 1)


def erreur_pourcentage__entier(train, test, k):
    return round(erreur_pourcentage(train, test, k))


def erreur_nombre_de_reussites(train, test, k):
    """Ta fonction renvoie le nombre de bonnes réponses. On demande leur proportion dans le jeu de
    test.
    Vaut : 60 %"""
    yield from bonnes_reponses(train, test, k)


def erreur_taux_d_erreur(train, test, k):
    """Ta fonction renvoie la proportion d'erreurs. On demande celle des bonnes réponses.
    Vaut : 60 %"""
    return 1 - taux_reussite(train, test, k)


def erreur_mauvais_diviseur(train, test, k):
    """Ta fonction compte bien les bonnes réponses, mais ne les divise pas par le bon nombre.
    Combien d'exemples as-tu essayé de classer ?
    Vaut : 60 %"""
    yield from (n / len(train) for n in bonnes_reponses(train, test, k))


def erreur_mauvais_diviseur__total(train, test, k):
    yield from (n / len(train + test) for n in bonnes_reponses(train, test, k))


def erreur_mauvais_diviseur__k(train, test, k):
    yield from (n / k for n in bonnes_reponses(train, test, k))


def erreur_division_entiere(train, test, k):
    """Ta fonction ne renvoie que 0 ou 1.
    Cause (operateur) : cette division garde-t-elle les décimales ?
    Cause (indentation, etape_en_trop) : t'arrêtes-tu à la première erreur ?
    Vaut : 40 %"""
    return int(taux_reussite(train, test, k))


def erreur_evalue_sur_train(train, test, k):
    """Ta fonction classe les exemples du jeu d'entraînement, dont elle connaît déjà la réponse :
    cela ne prouve rien. Ce sont ceux du jeu de test qu'il faut classer.
    Vaut : 40 %"""
    yield from taux_possibles(train, train, k)


def erreur_evalue_sur_train__divise_par_test(train, test, k):
    yield from (n / len(test) for n in bonnes_reponses(train, train, k))


def erreur_voisins_dans_test(train, test, k):
    """Ta fonction cherche des voisins dans le jeu de test, où chaque exemple se retrouve lui-même.
    Les voisins doivent venir du jeu d'entraînement seul.
    Vaut : 40 %"""
    yield from taux_possibles(test, test, k)


def erreur_voisins_dans_test__et_train(train, test, k):
    yield from taux_possibles(train + test, test, k)


def erreur_jeux_echanges(train, test, k):
    """Ta fonction échange les deux jeux : elle classe train d'après test.
    Cause (ordre) : les deux jeux sont-ils ici dans l'ordre de l'énoncé ?
    Vaut : 50 %"""
    yield from taux_possibles(test, train, k)


def erreur_k_fixe(train, test, k):
    """Ta fonction classe toujours avec le même nombre de voisins.
    Cause (constante, variable) : transmets-tu bien k ?
    Vaut : 60 %"""
    yield from taux_possibles(train, test, 1)


def erreur_k_fixe__trois(train, test, k):
    yield from taux_possibles(train, test, 3)


def erreur_k_fixe__cinq(train, test, k):
    yield from taux_possibles(train, test, 5)


def erreur_premier_test(train, test, k):
    """Seul le premier exemple du jeu de test compte dans ton résultat.
    Cause (indentation) : ton return est-il dans la boucle ?
    Vaut : 30 %"""
    yield from (n / len(test) for n in bonnes_reponses(train, test[:1], k))


def erreur_dernier_test(train, test, k):
    """Seul le dernier exemple du jeu de test compte dans ton résultat.
    Cause (place, affectation) : ton compteur repart-il de zéro à chaque tour ?
    Cause (indentation) : cette ligne est-elle dans la boucle, ou après ?
    Vaut : 30 %"""
    yield from (n / len(test) for n in bonnes_reponses(train, test[-1:], k))


def erreur_un_test_oublie(train, test, k):
    """Ta fonction oublie le premier ou le dernier exemple du jeu de test.
    Cause (borne, valeur_de_depart, comparaison) : où commence ta boucle, et où s'arrête-t-elle ?
    Vaut : 60 %"""
    yield from (n / len(test) for n in bonnes_reponses(train, test[1:], k))


def erreur_un_test_oublie__dernier(train, test, k):
    yield from (n / len(test) for n in bonnes_reponses(train, test[:-1], k))


def erreur_predictions(train, test, k):
    """Ta fonction donne la classe prédite pour chaque exemple du jeu de test. Il reste à les
    comparer aux vraies classes.
    Vaut : 50 %"""
    predites = [predictions(train, x, k) for x, _ in test]
    if all(len(possibles) == 1 for possibles in predites):
        yield [classe for [classe] in predites]


def erreur_classe_devinee(train, test, k):
    """Ta fonction prédit la même classe pour tout le jeu de test, sans regarder les descripteurs.
    Vaut : 10 %"""
    return sum(classe == train[0][1] for _, classe in test) / len(test)


def erreur_classe_devinee__la_derniere(train, test, k):
    return erreur_classe_devinee(train[::-1], test, k)
