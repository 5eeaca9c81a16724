def taux_reussite(train, test, k):
    score = 0
    for point, classe in test:
        devine = classer(train, point, 1)
        print(devine, classe)
        if devine == classe:
            score += 1
    return score
