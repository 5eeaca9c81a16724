def search(x, seq):
    return len([nombre for nombre in seq if nombre < x])
