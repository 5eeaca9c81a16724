# Copie inventée
def distance2(a, b):
    total = 0
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return total


def vote(liste):
    return max(liste, key=liste.count)


n = int(input("Combien de voisins ? "))
print(vote(["A"] * n))
