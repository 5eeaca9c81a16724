def plus_proche(exemples, x):
    champion = exemples[0]
    for exemple in exemples:
        if distance2(exemple[0], x) < distance2(champion[0], x):
            champion = exemple
    return champion[1]
