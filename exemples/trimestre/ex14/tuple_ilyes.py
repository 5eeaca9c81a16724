def taux_reussite(train, test, k):
    bons = 0
    total = 0
    for desc, vraie in test:
        if classer(train, desc, k) == vraie:
            bons = bons + 1
            total = total + 1
    return bons / total
