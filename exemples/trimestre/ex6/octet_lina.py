def plus_proche(exemples, x):
    mini = 10**9
    for desc, cl in exemples:
        d = distance2(desc, x)
        if d < mini:
            mini = d
            rep = cl
    return rep
