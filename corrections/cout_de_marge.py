from distance_ponderee import distance_ponderee


def cout_de_marge(exemples, poids):
    return sum(
        ecart + sum(max(0, 1 + ecart - loin) for loin in intrus)
        for ecart, intrus in couples(exemples, poids)
    )


def couples(exemples, poids, avec_lui_meme=False):
    """Pour chaque couple (a, b) : D(a, b), et la liste des D(a, c)."""
    for i, (a, classe) in enumerate(exemples):
        carres = [round(distance_ponderee(a, x, poids) ** 2, 10) for x, _ in exemples]
        intrus = [carre for carre, (_, autre) in zip(carres, exemples) if autre != classe]
        for j, (_, autre) in enumerate(exemples):
            if autre == classe and (i != j or avec_lui_meme):
                yield carres[j], intrus


def erreur_sans_seuil(exemples, poids):
    """Dans ta somme, un exemple qui est assez loin fait baisser le coût. Il ne doit rien changer.
    Vaut : 60 %"""
    return sum(
        ecart + sum(1 + ecart - loin for loin in intrus)
        for ecart, intrus in couples(exemples, poids)
    )


def erreur_sans_marge(exemples, poids):
    """Ta fonction oublie la marge : c doit être plus loin que b d'au moins 1.
    Vaut : 70 %"""
    return sum(
        ecart + sum(max(0, ecart - loin) for loin in intrus)
        for ecart, intrus in couples(exemples, poids)
    )


def erreur_lui_meme(exemples, poids):
    """Ta fonction compte aussi les couples où a et b sont le même exemple.
    Vaut : 70 %"""
    return sum(
        ecart + sum(max(0, 1 + ecart - loin) for loin in intrus)
        for ecart, intrus in couples(exemples, poids, True)
    )


def erreur_sans_intrus(exemples, poids):
    """Ta fonction compte bien les D(a, b). Il manque ce que coûtent les exemples des autres classes.
    Vaut : 40 %"""
    return sum(ecart for ecart, _ in couples(exemples, poids))
