def taux_reussite(train, test, k):
    juste = 0
    for i in range(len(test)):
        prediction = classer(train, test[i][0], k)
        if prediction == test[i][1]:
            juste = juste + 1
    return juste / len(train)
