# Written for this project; the labels are model-labelled.

# Right, though unusual
- name: scikit-learn-does-the-work
  needs: sklearn # so `tests/platforms` leaves it out
  code: |
    from sklearn.neighbors import KNeighborsClassifier
    def plus_proche(exemples, x):
        modele = KNeighborsClassifier(1).fit([d for d, c in exemples], [c for d, c in exemples])
        return modele.predict([x])[0]
  expect: {plus_proche: full}
- name: standard-library-shortcuts
  code: |
    from math import *
    from collections import Counter
    import heapq, functools, fractions, statistics, dataclasses, random
    @dataclasses.dataclass
    class Voisin:
        distance: float
        classe: str
    distance = lambda a, b: hypot(*(u - v for u, v in zip(a, b)))
    def distance2(a, b):
        return sum((fractions.Fraction(u) - fractions.Fraction(v)) ** 2 for u, v in zip(a, b))
    def vote(classes):
        return random.choice(statistics.multimode(classes))
    def k_plus_proches(exemples, x, k):
        voisins = [Voisin(distance(d, x), c) for d, c in exemples]
        return tuple(v.classe for v in heapq.nsmallest(k, voisins, key=lambda v: v.distance))
    @functools.singledispatch
    def classer(exemples, x, k):
        return Counter(k_plus_proches(exemples, x, k)).most_common(1)[0][0]
  expect: {distance: full, distance2: full, vote: full, k_plus_proches: full, classer: full}
- name: caller-written-for-its-own-wrong-helper
  with: [distance, vote]
  code: |
    def k_plus_proches(exemples, x, k):
        return sorted((distance(d, x), c) for d, c in exemples)[:k]
    def classer(exemples, x, k):
        return vote([c for d, c in k_plus_proches(exemples, x, k)])
  expect: {k_plus_proches: couples, classer: full}
- name: tie-rule-inside-classer
  file: ex15.py
  code: |
    def classer(exemples, x, k):
        return vote_departage([c for d, c in sorted(exemples, key=lambda e: distance2(e[0], x))[:k]])
  mark: 20
- name: constants-tables-and-defaults
  code: |
    PUISSANCES = {}
    def preparer():
        PUISSANCES["carre"] = 2
    preparer()
    iris = open("iris.csv").readlines()
    def distance2(a: Point, b: Point, table=iris) -> Réel:
        return sum((u - v) ** PUISSANCES["carre"] for u, v in zip(a, b))
  expect: {distance2: full}
- name: fallback-import
  code: |
    try:
        from math import distance_inconnue as ecart
    except ImportError:
        def ecart(a, b):
            return sum((u - v) ** 2 for u, v in zip(a, b)) ** 0.5
    def distance(a, b):
        return ecart(a, b)
  expect: {distance: full}
- name: pauses-and-prints-inside
  code: |
    import time
    def vote(classes):
        print("Je réfléchis", classes)
        time.sleep(2)
        return max(classes, key=classes.count)
  expect: {vote: full}
- name: alias-of-normalisation
  with: [normalisation]
  code: "normaliser = normalisation"
  expect: {normalisation: full}
- name: random-split
  code: |
    import random
    def separer(table, n):
        indices = random.sample(range(len(table)), n)
        return [e for i, e in enumerate(table) if i not in indices], [table[i] for i in indices]
  expect: {separer: full}

# Which exercises
- name: plural-helper-is-not-an-exercise
  with: [distance2]
  code: |
    def distances(exemples, x):
        return [distance2(d, x) for d, c in exemples]
  expect: {distance: unmarked}
  mark: 20
- name: plural-name-is-graded
  code: |
    def Votes(classes):
        return max(classes, key=classes.count)
  expect: {vote: full}
  says: [exactement vote]
- name: misspelt-name-is-absent
  file: ex6.py
  code: "def plusproche(exemples, x):\n    return exemples[0][1]\n"
  expect: {plus_proche: absent}
  says: [plusproche]
- name: nothing-known
  code: "def bonjour():\n    pass\n"
  mark: 0
  says: ["def vote(classes)"]
- name: devoir-still-expects
  file: ex5.py
  with: [vote, normalisation]
  mark: 20
  says: [attend encore distance2]
- name: repair-left-untouched
  file: ex15.py
  code: |
    def classer(exemples, x, k):
        couples = []  # je n'ai pas trouvé
        for descripteurs, classe in exemples:
            couples.append((classe, distance2(descripteurs, x)))
        couples.sort()
        return vote([couple[0] for couple in couples[:k]])
  expect: {classer: tri_sur_la_classe}
  mark: 0

# Untidy
- name: hard-exit-and-loops-at-top-level
  before: |
    import os, time
    time.sleep(1000)
    while True:
        pass
    os._exit(0)
  with: [distance2, vote]
  mark: 20
- name: unclosed-docstring
  before: |
    def normalisation(t):
        """ramène entre 0 et 1
        return t
  code: |
    def vote(classes):
        """la plus fréquente"""
        return max(classes, key=classes.count)
  expect: {vote: full, normalisation: syntaxe}
- name: old-attempt-in-a-string
  with: [vote]
  code: "'''\ndef vote(classes):\n    return 0\n'''\nprint(oubli"
  expect: {vote: full}
- name: test-line-indented-by-one-space
  with: [vote]
  code: " print(vote(['A']))"
  expect: {vote: full}
- name: defined-under-the-main-guard
  code: |
    if __name__ == "__main__":
        k = int(input())
        def vote(classes):
            return max(classes, key=classes.count)
  expect: {vote: full}
- name: built-in-hidden-at-top-level
  code: |
    def distance2(a, b):
        return sum((u - v) ** 2 for u, v in zip(a, b))
    sum = 0
  expect: {distance2: full}
  says: [masque]
- name: neighbours-named-like-the-library
  beside: {random.py: "raise SystemExit(9)", json.py: "raise SystemExit(9)", math.py: "1 / 0"}
  code: |
    from math import sqrt
    import random
    def distance(a, b):
        return sqrt(sum((u - v) ** 2 for u, v in zip(a, b))) + 0 * random.random()
  expect: {distance: full}
- name: last-weeks-file-is-gone
  file: ex6.py
  code: |
    import ex5
    def plus_proche(exemples, x):
        return min(exemples, key=lambda e: ex5.distance2(e[0], x))[1]
  mark: 20
- name: last-weeks-file-is-a-starter
  file: ex6.py
  beside: {ex5.py: "def distance2(a, b):\n    '''À faire'''\n    ...\n"}
  code: |
    from ex5 import *
    def plus_proche(exemples, x):
        return min(exemples, key=lambda e: distance2(e[0], x))[1]
  mark: 20
- name: utf-16-with-old-mac-line-ends
  encoding: utf-16
  newline: "\r"
  with: [distance2, vote]
  mark: 20
- name: notebook-out-of-order
  file: copie.ipynb
  cells:
    - ["P = DEUX\n", "def distance2(a, b):\n", "    return sum((u - v) ** P for u, v in zip(a, b))"]
    - "DEUX = (8\n  % 6)\nimport piplite\nawait piplite.install('x')\nlen?"
    - "def vote(classes):\n    return classes[99]"
  expect: {distance2: full, vote: zero}
  says: ["cellule 3, ligne 2"]
- name: needs-edupython
  code: |
    from lycee import *
    def distance(a, b):
        return sqrt(sum((u - v) ** 2 for u, v in zip(a, b)))
  expect: {distance: non_evalue}
  mark: null
- name: needs-a-library-that-the-pack-does-not-allow
  code: "import magie\ndef vote(classes):\n    return magie.vote(classes)\n"
  expect: {vote: zero}
  says: [magie]
- name: one-function-spoils-the-process
  containment: true
  code: |
    import math, os, threading
    def distance2(a, b):
        math.sqrt = None
        return 0
    def vote(classes):
        os._exit(1)
    def distance(a, b):
        return math.sqrt(sum((u - v) ** 2 for u, v in zip(a, b)))
  expect: {distance2: zero, vote: arret, distance: full}
- name: endless-helper-costs-once
  with: [vote, k_plus_proches, classer]
  code: |
    def distance(a, b):
        while True:
            try:
                pass
            except:
                pass
  expect: {distance: boucle_infinie, k_plus_proches: full, classer: full}

# Wrong
- name: champion-starts-at-a-million
  with: [distance2]
  code: |
    def plus_proche(exemples, x):
        record, classe = 10 ** 6, None
        for d, c in exemples:
            if distance2(d, x) < record:
                record, classe = distance2(d, x), c
        return classe
  expect: {plus_proche: some}
- name: one-neighbour-too-many-in-classer
  with: [distance, vote]
  code: |
    def classer(exemples, x, k):
        return vote([c for d, c in sorted(exemples, key=lambda e: distance(e[0], x))[:k + 1]])
  expect: {classer: un_de_trop_ou_de_moins}
- name: distances-rounded-before-sorting
  with: [distance]
  code: |
    def k_plus_proches(exemples, x, k):
        return [c for d, c in sorted(exemples, key=lambda e: round(distance(e[0], x), 2))[:k]]
  expect: {k_plus_proches: unknown}
- name: labels-lower-cased
  code: "def vote(c):\n    return max(c, key=lambda x: [y.lower() for y in c].count(x.lower()))\n"
  expect: {vote: unknown}
- name: classes-compared-with-is
  code: |
    def taux_reussite(train, test, k):
        return sum(classer(train, d, k) is c for d, c in test) / len(test)
  expect: {taux_reussite: is_au_lieu_de_egal}
- name: rate-rounded
  code: |
    def taux_reussite(train, test, k):
        return round(sum(classer(train, d, k) == c for d, c in test) / len(test), 2)
  expect: {taux_reussite: arrondi}
- name: parameters-in-another-order
  code: "def plus_proche(x, exemples):\n    return min(exemples, key=lambda e: distance(e[0], x))[1]\n"
  expect: {plus_proche: ordre_des_parametres}
- name: table-changed-in-place
  code: |
    def normalisation(t):
        for j in range(len(t[0])):
            a, b = min(l[j] for l in t), max(l[j] for l in t)
            for l in t:
                l[j] = (l[j] - a) / (b - a) if b > a else 0
        return t
  expect: {normalisation: arguments_modifies}
- name: written-for-one-value
  code: "def normalisation(v, mini, maxi):\n    return (v - mini) / (maxi - mini)\n"
  expect: {normalisation: nombre_de_parametres}
  says: ["normalisation(donnees)"]
- name: written-for-one-column
  code: "def normalisation(c):\n    return [(v - min(c)) / (max(c) - min(c)) for v in c]\n"
  expect: {normalisation: zero}
  says: [la table entière]
- name: blank-left
  code: "def distance2(a, b):\n    s = 0\n    for i in range(len(a)):\n        s += ...\n    return s\n"
  expect: {distance2: trou}
- name: asks-for-input
  code: "def vote(classes):\n    return input('Classe ? ')\n"
  expect: {vote: input}
- name: no-return
  code: "def vote(classes):\n    max(classes, key=classes.count)\n"
  expect: {vote: sans_return}
- name: state-in-a-default
  code: |
    def vote(classes, vus=[]):
        vus += classes
        return max(classes, key=vus.count)
  expect: {vote: etat_entre_appels}
- name: returns-a-generator
  code: "def normalisation(t):\n    return (l for l in t)\n"
  expect: {normalisation: zero}
- name: returns-itself
  code: "def vote(c):\n    l = []\n    l.append(l)\n    return l\n"
  expect: {vote: resultat_trop_gros}
- name: not-a-number
  code: "def distance(a, b):\n    return float('nan')\ndef distance2(a, b):\n    return 10 ** 999\n"
  expect: {distance: zero, distance2: zero}
- name: distances-rounded-inside-the-rate
  file: ex14.py
  code: |
    from math import dist
    def taux_reussite(train, test, k):
        def lire(x):
            return vote([c for d, c in sorted(train, key=lambda e: round(dist(e[0], x), 3))[:k]])
        return sum(lire(x) == c for x, c in test) / len(test)
  expect: {taux_reussite: some}
- name: tie-rule-ignored-through-a-set
  code: "def vote_departage(v):\n    return max(set(v), key=v.count)\n"
  expect: {vote_departage: regle_ignoree}
- name: counter-never-raised-is-not-rounding
  code: "def taux_reussite(train, test, k):\n    n = 0\n    n + len(train) * k\n    return n / len(test)\n"
  expect: {taux_reussite: unknown}
  mark: 2
- name: table-of-zeros
  code: "def normalisation(t):\n    return [[0] * len(ligne) for ligne in t]\n"
  mark: 0
- name: typo-beside-edupython
  code: "from lycee import *\ndef distance2(a, b):\n    somme = len(a + b)\n    return some\n"
  expect: {distance2: nom_inconnu}

# Untidy, and right
- name: unclosed-bracket-before-an-old-attempt
  file: ex5.py
  with: [vote]
  code: "def distance2(a, b):\n    return sum(a\n\"\"\"\ndef vote(c):\n    return c[0]\n\"\"\"\n"
  mark: 10
  says: [parenthèse]
- name: one-default-needs-a-file
  code: |
    TRAIN = open("train.csv").readlines()
    N = 100
    def taux_reussite(train=TRAIN, test=[], k=3, n=N):
        return sum(classer(train, x, k) == c for x, c in test[:n]) / min(n, len(test))
  mark: 20
- name: trials-reuse-the-names
  file: ex6.py
  code: |
    p = 0
    def plus_proche(e, x):
        return min(e, key=lambda t: distance(t[p], x))[1]
    distance = distance2([1, 2], [3, 4])
    for p in [1, 2, 3]:
        print(p)
    plus_proche(e, x):
        print(e)
  mark: 20
- name: function-made-by-another
  file: ex5.py
  code: |
    from functools import partial
    def somme(a, b, p):
        return sum((u - v) ** p for u, v in zip(a, b))
    distance2 = partial(somme, p=2)
  expect: {distance2: full}
- name: constant-after-an-unclosed-bracket
  code: |
    print(vote(["A", "B", "A"])
    CARRE = 2
    def distance2(a, b):
        distance2.appels += 1
        return sum((u - v) ** CARRE for u, v in zip(a, b))
    distance2.appels = 0
  mark: 20
- name: raising-is-not-having-a-property
  code: |
    def distance2(a, b):
        return {3: 25, 1: 14}[a[0]] if a in ([3, 4], [1, 2, 3]) else inconnu
  mark: 2
- name: exact-with-fractions
  code: |
    from fractions import Fraction
    def distance2(a, b):
        return sum((Fraction(x) - Fraction(y)) ** 2 for x, y in zip(a, b))
  expect: {distance2: full}
- name: a-decimal-root
  code: |
    from decimal import Decimal
    def distance(a, b):
        return sum(((Decimal(x) - Decimal(y)) ** 2 for x, y in zip(a, b)), Decimal(0)).sqrt()
  expect: {distance: full}
- name: a-space-before-def
  code: "import math\n def distance2(a, b):\n    return sum((x - y) ** 2 for x, y in zip(a, b))\n"
  expect: {distance2: full}
  says: ["une indentation en trop"]
