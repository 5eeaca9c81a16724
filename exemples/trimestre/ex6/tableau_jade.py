def plus_proche(exemples, x):
    if len(exemples) == 1:
        return exemples[0][1]
    if distance2(exemples[0][0], x) < distance2(exemples[1][0], x):
        return plus_proche([exemples[0]] + exemples[2:], x)
    return plus_proche(exemples[1:], x)
