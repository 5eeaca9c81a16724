def plus_proche(exemples, x):
    mini = distance2(exemples[0][0], x)
    for point, etiquette in exemples:
        if distance2(point, x) < mini:
            mini = distance2(point, x)
            reponse = etiquette
    return reponse
