def plus_proche(exemples, x):
    best = None
    dbest = float("inf")
    for ex in exemples:
        d = distance2(x, ex)
        if d < dbest:
            dbest = d
            best = ex[1]
    return dbest
