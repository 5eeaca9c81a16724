def plus_proche(exemples, x):
    return min(exemples)[1]
