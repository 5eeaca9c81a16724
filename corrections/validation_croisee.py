from commun import bonnes_reponses, si_unique
from taux_reussite import taux_reussite


def validation_croisee(exemples, k, n):
    taille = len(exemples) // n
    somme = 0
    for bloc in range(n):
        debut, fin = bloc * taille, (bloc + 1) * taille
        somme += taux_reussite(exemples[:debut] + exemples[fin:], exemples[debut:fin], k)
    return somme / n


def decoupages(exemples, n):
    taille = len(exemples) // n
    return [
        (exemples[:d] + exemples[d + taille :], exemples[d : d + taille])
        for d in range(0, len(exemples), taille)
    ]


def moyennes(jeux, k):
    """La moyenne des taux, au pire et au mieux selon les égalités."""
    scores = [
        [score / len(test) for score in bonnes_reponses(train, test, k)] for train, test in jeux
    ]
    return (
        sorted({sum(map(extreme, scores)) / len(jeux) for extreme in (min, max)})
        if all(scores)
        else []
    )


def reponses(exemples, k, n):
    return si_unique(moyennes(decoupages(exemples, n), k))


def erreur_somme(exemples, k, n):
    """Ta fonction renvoie la somme des taux. On demande leur moyenne.
    Vaut : 60 %"""
    return n * validation_croisee(exemples, k, n)


def erreur_test_dans_train(exemples, k, n):
    """Ton jeu d'entraînement contient le bloc de test, dont chaque exemple se retrouve lui-même. Il
    faut l'en retirer.
    Vaut : 40 %"""
    yield from moyennes([(exemples, test) for _, test in decoupages(exemples, n)], k)


def erreur_jeux_echanges(exemples, k, n):
    """Ta fonction s'entraîne sur le bloc et teste sur le reste. C'est l'inverse qu'il faut faire.
    Vaut : 60 %"""
    yield from moyennes([(test, train) for train, test in decoupages(exemples, n)], k)


def erreur_un_seul_bloc(exemples, k, n):
    """Un seul bloc compte dans ton résultat.
    Cause (indentation) : ton return est-il dans la boucle ?
    Cause (affectation) : ton accumulateur garde-t-il ce qu'il contenait au tour d'avant ?
    Cause (place) : ton accumulateur repart-il de zéro à chaque tour ?
    Vaut : 40 %"""
    yield from (taux / n for taux in moyennes(decoupages(exemples, n)[:1], k))


def erreur_un_seul_bloc__dernier(exemples, k, n):
    yield from (taux / n for taux in moyennes(decoupages(exemples, n)[-1:], k))


def erreur_blocs(exemples, k, n):
    """Ta fonction découpe bien les blocs. Il reste à faire de chacun un jeu de test.
    Vaut : 40 %"""
    return [test for _, test in decoupages(exemples, n)]
