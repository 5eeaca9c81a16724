def taux_reussite(train, test, k):
    fautes = 0
    i = 0
    while i < len(test):
        p = classer(train, test[i][0], k)
        if p != test[i][1]:
            print("raté", p, test[i])
            fautes += 1
        i += 1
    return 1 - fautes / len(test)
