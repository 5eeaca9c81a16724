# Written for this project; the labels are model-labelled. `never` lists what a report must not say.

# Right code gets everything
- name: lambda-in-a-table
  code: |
    OPS = {}
    OPS["carre"] = lambda t: t * t
    def distance2(a, b):
        return sum(OPS["carre"](u - v) for u, v in zip(a, b))
  mark: 20
- name: table-filled-by-a-decorator
  code: |
    OPS = {}
    def enregistre(f):
        OPS[f.__name__] = f
        return f
    @enregistre
    def carre(t):
        return t * t
    def distance2(a, b):
        return sum(OPS["carre"](u - v) for u, v in zip(a, b))
  mark: 20
- name: table-filled-under-another-name
  code: |
    REGLAGES = {}
    r = REGLAGES
    r["p"] = 2
    def distance2(a, b):
        return sum((u - v) ** REGLAGES["p"] for u, v in zip(a, b))
  mark: 20
- name: stub-after-the-solution
  file: ex5.ipynb
  cells:
    - "def vote(c):\n    return max(c, key=c.count)"
    - "def vote(c):\n    ...\ndef distance2(a, b):\n    return sum((u - v) ** 2 for u, v in zip(a, b))"
    - "def distance2(a, b):\n    s = ......\n    return s"
    - "def vote(c):\n    return None"
  mark: 20
  says: [c'est la tienne qui est notée]
- name: starter-after-its-repair
  file: ex15.py
  code: |
    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))
    def classer(exemples, x, k):
        couples = []
        for descripteurs, classe in exemples:
            couples.append((classe, distance2(descripteurs, x)))
        couples.sort()
        return vote([couple[0] for couple in couples[:k]])
  mark: 20
- name: two-written-versions
  with: [vote]
  code: "def vote(c):\n    return max(c)\n"
  expect: {vote: plus_grande_etiquette}
  says: [écrite plusieurs fois, ligne 8]
- name: renamed-practical
  file: ocr (1).py
  with: [vote, k_plus_proches, classer, taux_reussite]
  code: "def distance(a, b):\n    return sum((u - v) ** 2 for u, v in zip(a, b))\n"
  mark: 20
- { name: half-of-a-second-download, file: ex5 (1).py, with: [distance2], mark: 10 }
- { name: half-with-a-space, file: Ex 5.py, with: [distance2], mark: 10 }
- { name: half-saved-as-text, file: ex5.py.txt, with: [distance2], mark: 10 }
- { name: half-with-a-name, file: Léa - Exercice_05.py, with: [distance2], mark: 10 }
- { name: another-number-is-no-devoir, file: ex55.py, with: [distance2], mark: 20 }
- name: earlier-work-does-not-dilute-the-devoir
  file: ex6.py
  with: [distance2, vote]
  code: "def plus_proche(exemples, x):\n    ...\n"
  expect: {vote: unmarked}
  mark: 0
- name: untouched-blank-of-a-handout
  code: |
    def vote(classes):
        voix = {}
        for nom in classes:
            if nom not in voix:
                voix[nom] = 1
            else:
                ...
        return max(voix, key=voix.get)
  expect: {vote: trou}
  mark: 0
- name: helper-that-does-not-parse
  code: "def compte(c, x)\n    return c.count(x)\ndef vote(c):\n    return max(c, key=lambda x: compte(c, x))\n"
  expect: {vote: syntaxe}
  says: [a besoin de compte, ligne 1, deux-points]
- name: marked-helper-that-does-not-parse-costs-once
  with: [k_plus_proches]
  code: "def distance(a, b)\n    return 0\n"
  expect: {distance: syntaxe, k_plus_proches: full}
- name: unmarked-helper-that-loops
  file: ex6.py
  code: |
    def distance2(a, b):
        while a: pass
    def plus_proche(exemples, x):
        return min(exemples, key=lambda e: distance2(e[0], x))[1]
  expect: {plus_proche: boucle_infinie}
  says: [vient de distance2, ligne 2]

# Every message is true
- name: wrong-and-empties-its-argument
  code: |
    def vote(classes):
        while len(classes) > 3:
            classes.pop(1)
        return max(classes, key=classes.count) if classes.append("?") is None else 0
  expect: {vote: unknown}
  says: [modifie aussi]
  never: [perd ses données]
- name: fixed-dimension-by-unpacking
  code: "def distance(A, B):\n    xa, ya = A\n    xb, yb = B\n    return ((xa - xb) ** 2 + (ya - yb) ** 2) ** 0.5\n"
  mark: 8
- name: fixed-dimension-by-indices
  code: "def distance(A, B):\n    return ((A[0] - B[0]) ** 2 + (A[1] - B[1]) ** 2) ** 0.5\n"
  mark: 8
- name: blank-that-does-not-parse
  code: "def vote(c):\n    if len(c) ...:\n        return c[0]\n"
  expect: {vote: trou}
- name: long-blank
  code: "def vote(c):\n    return [(.........., x) for x in c]\n"
  expect: {vote: trou}
- name: blank-of-underscores
  code: "def vote(c):\n    return max(c, key=_____)\n"
  expect: {vote: trou}
- name: blank-in-a-couple
  code: "def vote(c):\n    return max([(..., x) for x in c])[1]\n"
  expect: {vote: trou}
- name: git-conflict-in-a-function
  with: [distance2]
  code: "def vote(c):\n<<<<<<< HEAD\n    return max(c, key=c.count)\n=======\n    ...\n>>>>>>> origin/main\n"
  expect: {distance2: full, vote: conflit_git}
  never: [erreur de syntaxe]
- name: git-conflict-around-a-function
  before: "def distance(a, b):\n    return sum((u - v) ** 2 for u, v in zip(a, b)) ** 0.5"
  code: |
    <<<<<<< HEAD
    def vote(c):
        return max(c, key=c.count)
    =======
    def vote(c):
        return c[0]
    >>>>>>> origin/main
    def distance2(a, b):
        return sum((u - v) ** 2 for u, v in zip(a, b))
  expect: {distance: full, distance2: full, vote: conflit_git}
  never: [erreur de syntaxe]
- name: function-in-a-markdown-cell
  file: ex5.ipynb
  cells: [{cell_type: markdown, source: "def vote(c):\n    return max(c, key=c.count)"}]
  expect: {vote: cellule_de_texte}
  says: [markdown, cellule 1]
- name: function-in-a-comment
  file: ex5.py
  code: "# def vote(c):\n#     return max(c, key=c.count)\n"
  says: [vote est en commentaire]
- name: neighbouring-names
  code: |
    def distance_euclidienne(A, B):
        return 0
    def classe_majoritaire(classes):
        return classes[0]
    def k_plus_proches_voisins(exemples, x, k):
        return []
  says:
    - distance(a, b) est absente. si c'est distance_euclidienne
    - vote(classes) est absente. si c'est classe_majoritaire
    - k_plus_proches(exemples, x, k) est absente. si c'est k_plus_proches_voisins
  never: [minkowski]
- name: written-for-dictionaries
  code: "def distance(p, q):\n    return abs(p['poids'] - q['poids'])\n"
  says: [dictionnaire]
  never: [confonds-tu]
- name: items-of-a-list
  code: "def vote(classes):\n    for c, n in classes.items():\n        return c\n"
  says: [s'attend à un dictionnaire]
- name: return-alone
  code: "def vote(c):\n    m = max(c, key=c.count)\n    return\n"
  expect: {vote: return_seul}
  never: [manque un return]
- name: misspelt-parameter-is-no-built-in
  code: "def vote(lst):\n    return max(lst, key=st.count)\n"
  says: [voulais-tu écrire lst]
- name: misspelt-built-in-is-no-variable
  code: "def vote(maxs):\n    return maxx(maxs, key=maxs.count)\n"
  says: ["voulais-tu écrire max ?"]
- name: loop-over-a-type
  code: "def vote(lst):\n    for v in list:\n        return v\n"
  says: [list est le nom d'un type, voulais-tu écrire lst]
  never: [un objet type]
- name: length-of-a-type
  code: "def vote(liste):\n    return liste[len(list) - 1]\n"
  says: [voulais-tu écrire liste]
- name: unknown-keyword
  code: "def f(c):\n    return c[0]\ndef vote(c):\n    return f(classes=c)\n"
  says: [pas de paramètre qui s'appelle classes]
