def distance2(a, b):
    if a == []:
        return 0
    else:
        return (a[0] - b[0]) ** 2 + distance2(a[1:], b[1:])


def vote(classes):
    gagnante = classes[0]
    for c in classes:
        if classes.count(c) > classes.count(gagnante):
            gagnante = c
    return gagnante
