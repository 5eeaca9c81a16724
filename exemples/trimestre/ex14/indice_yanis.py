def taux_reussite(train, test, k):
    justes = [c for d, c in test if vote(k_plus_proches(train, d, k)) == c]
    return len(justes) / len(test)
