def taux_reussite(train, test, k):
    taux = k / len(train)
    return taux
