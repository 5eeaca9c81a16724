def distance2(a, b):
    tot = 0
    j = 0
    while j < len(a):
        diff = b[j] - a[j]
        j = j + 1
    tot = tot + diff * diff
    return tot


def vote(classes):
    if len(classes) > 1:
        return classes[1]
    return classes[0]
