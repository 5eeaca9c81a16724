from random import shuffle


def separer(table, n):
    melange = list(table)
    shuffle(melange)
    return melange[n:], melange[:n]


def erreur_jeux_echanges(table, n):
    """Ta fonction met n exemples dans le premier jeu. Le couple est (train, test), et n est la
    taille du test.
    Vaut : 60 %"""
    return table[:n], table[n:]


def erreur_test_dans_train(table, n):
    """Ton jeu d'entraînement n'a pas la bonne taille : avec le jeu de test, il doit faire
    exactement la table.
    Cause (borne) : un exemple se perd-il, ou se répète-t-il, à la coupure ?
    Vaut : 20 %"""
    return list(table), table[:n]


def erreur_coupure_decalee(table, n):
    """Tous les exemples y sont, mais ton jeu de test n'en a jamais n. Où coupes-tu la liste ?
    Vaut : 20 %"""
    return table[n + 1 :], table[: n + 1]


def erreur_doublons(table, n):
    """Quand un exemple figure deux fois dans la table, ta fonction en perd. Sépare-les d'après leur
    position, et non d'après leur valeur.
    Vaut : 70 %"""
    test = table[:n]
    if all(table.count(exemple) == 1 for exemple in table) or all(
        exemple == table[0] for exemple in table
    ):
        yield [exemple for exemple in table if exemple not in test], test
