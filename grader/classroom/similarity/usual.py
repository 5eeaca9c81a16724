"""What any two pupils may write without having met, however small their class."""

from __future__ import annotations

from typing import NamedTuple

from grader.classroom.people.names import words
from grader.classroom.similarity.fingerprints import routines_in
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.report import statements

# What every course teaches. Names do not count, and the pack adds its own solutions.
_IDIOMS = """
def accumulate(a, b, n):
    assert len(a) == len(b)
    total = 0
    total = 0.0
    n = len(a)
    for i in range(len(a)):
        gap = a[i] - b[i]
        total += (a[i] - b[i]) ** 2
        total += (a[i] - b[i]) * (a[i] - b[i])
        total += abs(a[i] - b[i])
        total += pow(a[i] - b[i], 2)
        total += a[i]
    for x, y in zip(a, b):
        total += (x - y) ** 2
        total += (x - y) * (x - y)
        total += x * y
        total += x**2
    i = 0
    while i < len(a) and a[i] < x:
        i += 1
    while i < n:
        i -= 1
    return total**0.5, total ** (1 / 2), math.sqrt(total), total / len(a)
    return sum((x - y) ** 2 for x, y in zip(a, b))
    return sum((a[i] - b[i]) ** 2 for i in range(len(a)))
    return sum(1 for x, y in a if f(x, y, n) == y) / len(a)

def count(items):
    counts = {}
    counts = dict()
    for x in items:
        if x in counts:
            counts[x] += 1
        else:
            counts[x] = 1
        if x not in counts:
            counts[x] = 0
        if x in counts.keys():
            counts[x] = counts.get(x, 0) + 1
        counts[x] = items.count(x)
    counts = {x: items.count(x) for x in set(items)}
    return max(counts, key=counts.get)
    return max(counts, key=lambda x: counts[x])
    return max(counts.items(), key=lambda x: x[1])[0]
    return max(set(items), key=items.count)
    return Counter(items).most_common(1)[0][0]

def champion(items, counts):
    best = None
    best = items[0]
    best, record = None, 0
    best = ""
    record = -1
    record = float("inf")
    record = f(items[0][0], x)
    record = max(counts.values())
    for x, n in counts.items():
        if n > record:
            best, record = x, n
        if best is None or counts[x] > counts[best]:
            best = x
    for x in set(items):
        n = items.count(x)
        if items.count(x) > items.count(best) or items.count(x) > record:
            record = items.count(x)
        if counts[x] > record or counts[x] == record or counts[x] >= record:
            record = counts[x]
    for i in range(1, len(items)):
        if items[i] < items[best]:
            items[i], items[best] = items[best], items[i]
    return items[counts.index(max(counts))]

def search(items, x):
    if len(items) == 0 or items == [] or not items:
        return 0
    elif x > items[-1] or x <= items[0]:
        return len(items)
    for i, y in enumerate(items):
        if x <= y:
            return i
        elif x == items[i] or x <= items[i]:
            break
        else:
            continue
    for i in range(0, len(items)):
        for j in range(i + 1, len(items) - 1):
            if x != items[j]:
                return False
    return True

def by_index(a, b, counts):
    if len(a) != len(b):
        return None
        raise ValueError("")
    for x, y in zip(a, b):
        total += pow(x - y, 2)
        squares.append((x - y) ** 2)
    for i in range(len(a)):
        x = a[i][0]
        y = f(g(b, a[i][0], k))
        y = f(b, a[i][0], k)
        squares.append((a[i] - b[i]) ** 2)
        if y == a[i][1] or f(g(b, x, k)) == y or f(b, x[0], k) == x[1]:
            total += 1
        if a[i] in counts or a[i] in counts.keys() or a[i] not in counts:
            counts[a[i]] += 1
        else:
            counts[a[i]] = 1
        for j in range(len(a[0])):
            total += (a[i][j] - b[j]) ** 2
            if a[i][j] < b[j]:
                b[j] = a[i][j]
    for x in counts.keys():
        def key(y):
            return f(y[0], x)
    y = total / len(a)
    y = sorted(a, key=key)
    return sum(squares)

def table(rows):
    columns = list(zip(*rows))
    low = [min(row[j] for row in rows) for j in range(len(rows[0]))]
    high = [max(row[j] for row in rows) for j in range(len(rows[0]))]
    copy = [[0 for j in range(len(rows[0]))] for i in range(len(rows))]
    for j in range(len(rows[0])):
        low.append(min(row[j] for row in rows))
        high.append(max(row[j] for row in rows))
        low = min(row[j] for row in rows)
        high = max(row[j] for row in rows)
        for i in range(len(rows)):
            if high[j] == low[j] or high == low or high - low == 0:
                copy.append(0)
                copy[i][j] = 0
            else:
                copy.append((row[j] - low[j]) / (high[j] - low[j]))
                copy[i][j] = (rows[i][j] - low) / (high - low)

def build(items, x, k):
    found = []
    for y in items:
        if y not in found:
            found.append(y)
            found += [y]
        found.append((f(y[0], x), y[1]))
        found.append([f(y, x), k])
        found.append(items[k][1])
    found.sort()
    found.sort(key=lambda y: y[0])
    found = sorted(items, key=lambda y: f(y[0], x))
    found = [(f(y, x), z) for y, z in items]
    found = [y[k] for y in items]
    low, high = min(found), max(found)
    print(found)
    return [y[1] for y in found[:k]]
    return [z for y, z in found[:k]]
    for y, z in found[:k]:
        return found[:k]
    return [found[i][1] for i in range(k)]
"""

# The words of ordinary comments, and of the headers that editors write.
_COMMENTS = """
    jai nai cest ca reussi arrive compris comprends sais marche fonctionne temps finir fini pourquoi
    desole mais rien comment juste bon faux erreur probleme essaye crois pense sur ok
    on je il elle nous tu se ce cet cette ces le la les un une des du de au aux et ou si sinon
    alors que qui quoi dont est sont pas ne plus moins tres tout tous toute toutes chaque dans par
    pour sur avec sans entre puis ensuite enfin fin debut ici son sa ses leur meme autre deja
    encore bien etre avoir fait faire faut peut doit va mettre met prend prendre garde garder
    stocke stocker cree creer creation calcule calculer calcul renvoie renvoyer retourne retourner
    parcourt parcours parcourir ajoute ajouter ajout initialise initialiser initialisation
    incremente incrementer compte compter compteur cherche chercher recherche trouve trouver
    compare comparer verifie verifier trie trier tri affiche afficher teste tester test utilise
    utiliser recupere recuperer permet contient completer fonction variable valeur liste tableau
    dictionnaire dico cle element indice index boucle somme total resultat nombre fois vide
    premier premiere dernier derniere grand grande petit petite maximum minimum max min meilleur
    meilleure frequent frequente occurrence entier chaine longueur taille difference ecart carre
    racine moyenne ordre croissant egal egale cas exemple exercice question partie code ecris
    ecrire parametre argument entree sortie nom prenom classe nsi the of to and in is if for this
    that not it your here write function return returns list value args param def print assert
    import from int float str bool dict tuple none true false range len coding utf python env usr
    bin created author spyder editor editeur temporary temporaire script file fichier ceci
"""


_NUMBERS = (*range(11), 0.5, *(10**n - less for n in range(2, 20) for less in (0, 1)))


class Usual(NamedTuple):
    traits: set[int]
    shapes: set[tuple[int, ...]]  # of whole routines
    words: set[str]
    numbers: set[float]


def usual_in(pack: Pack, assignment: Assignment) -> Usual:
    """With all that the teacher has written: statements, starters, solutions, known mistakes."""
    ids = {id for x in assignment.items for id in (x.exercise, *pack.signatures[x.exercise].uses)}
    code = [_IDIOMS, *(item.starter for item in assignment.items)]
    prose = [_COMMENTS, assignment.title]
    for exercise in map(pack.exercise, ids):
        signature = exercise.signature
        reference = pack.reference(signature.id)
        code += [signature.starter, signature.supplied]
        code += [block.text for block in reference.module.blocks] if reference else []
        prose.append(statements.page(exercise, signature.name))
    routines = routines_in(code, keeps_all=True)
    traits = {trait for each in routines for line in each.statements for trait in line.traits}
    said = words(" ".join([*prose, *code[1:]]))
    numbers = {*_NUMBERS, *(float(word[:20]) for word in said if word.isdecimal())}
    return Usual(traits, {each.shape for each in routines}, set(map(stem, said)), numbers)


def stem(word: str) -> str:
    return word.rstrip("s")
