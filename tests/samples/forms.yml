# Exercises that are no pure function: in place, raising, printing, programs, classes, files, cost.
- name: in-place-right
  code: |
    def selection_en_place(t):
        for i in range(len(t)):
            j = min(range(i, len(t)), key=t.__getitem__)
            t[i], t[j] = t[j], t[i]
        return t
  expect: {selection_en_place: full}
- name: in-place-on-a-copy
  code: |
    def selection_en_place(t):
        t = list(t)
        for i in range(len(t)):
            j = min(range(i, len(t)), key=t.__getitem__)
            t[i], t[j] = t[j], t[i]
        return t
  expect: {selection_en_place: less}
  says: [">>> valeurs"]
- name: free-arguments-used-up
  code: |
    def dictionnaire_occurrences(classes):
        d = {}
        while classes:
            c = classes.pop()
            d[c] = d.get(c, 0) + 1
        return d
  expect: {dictionnaire_occurrences: full}
- name: raises-its-own-kind-of-error
  with: [distance, k_plus_proches, vote, classer]
  code: |
    class MauvaisK(ValueError):
        pass
    def classer_prudemment(exemples, x, k):
        if not 1 <= k <= len(exemples):
            raise MauvaisK
        return classer(exemples, x, k)
  expect: {classer_prudemment: full}
- name: returns-the-exception
  with: [distance, k_plus_proches, vote, classer]
  code: |
    def classer_prudemment(exemples, x, k):
        if not 1 <= k <= len(exemples):
            return ValueError("k")
        return classer(exemples, x, k)
  expect: {classer_prudemment: some}
  says: ["sans la lever"]
- name: prints-through-stdout-with-a-french-space
  code: |
    from sys import stdout
    def imprimer_matrice(m, classes):
        for nom, ligne in zip(classes, m):
            stdout.write(nom + "\u00a0: " + " ".join(map(str, ligne)) + "  \n")
        print("Bien classés :", sum(m[i][i] for i in range(len(m))), "sur", sum(map(sum, m)))
  expect: {imprimer_matrice: full}
- name: prints-without-an-accent
  code: |
    def imprimer_matrice(m, classes):
        for nom, ligne in zip(classes, m):
            print(nom, ":", *ligne)
        print(f"Bien classes : {sum(m[i][i] for i in range(len(m)))} sur {sum(map(sum, m))}")
  expect: {imprimer_matrice: some}
  says: ["que par ses accents", "ligne 4", "1 étourderie"]
- name: program-that-empties-the-supplied-table
  file: fleur.py
  code: |
    print("Longueur ?")
    a = float(input())
    b = float(input("Largeur : "))
    if min(a, b) <= 0:
        print("Mesure impossible")
        exit()
    IRIS.sort(key=lambda e: -(e[0][0] - a) ** 2 - (e[0][1] - b) ** 2)
    print("Espèce :", IRIS.pop()[1])
  expect: {fleur: full}
- name: program-with-an-annotated-global
  file: fleur.py
  code: |
    espece: str = ""
    def chercher(a, b):
        global espece
        espece = min(IRIS, key=lambda e: (e[0][0] - a) ** 2 + (e[0][1] - b) ** 2)[1]
    a, b = float(input()), float(input())
    chercher(a, b)
    print(f"Espèce : {espece}" if a > 0 < b else "Mesure impossible")
  expect: {fleur: full}
- name: program-that-asks-too-much
  file: fleur.py
  code: |
    while True:
        a = float(input())
  expect: {fleur: zero}
  says: ["plus de saisies", "ligne 2"]
- name: program-never-started
  file: fleur.py
  code: |
    def fleur():
        a, b = float(input()), float(input())
        if a <= 0 or b <= 0:
            print("Mesure impossible")
        else:
            print("Espèce :", min(IRIS, key=lambda e: (e[0][0] - a) ** 2 + (e[0][1] - b) ** 2)[1])
  expect: {fleur: some}
  never: ["return"]
- name: class-with-its-own-attributes
  with: [distance, k_plus_proches, vote, classer]
  code: |
    class Classifieur:
        def __init__(self, voisins):
            self._etat = {"k": voisins, "table": ()}
        def apprendre(self, x, c):
            self._etat["table"] += ((x, c),)
            return self
        def nombre_exemples(self):
            return len(self._etat["table"])
        def predire(self, x):
            if self.nombre_exemples() < self._etat["k"]:
                raise ValueError
            return classer(list(self._etat["table"]), x, self._etat["k"])
  expect: {classifieur: full}
- name: class-whose-objects-share-k
  with: [distance, k_plus_proches, vote, classer]
  code: |
    class Classifieur:
        def __init__(self, k):
            Classifieur.k = k
            self.table = []
        def apprendre(self, x, c):
            self.table.append((x, c))
        def nombre_exemples(self):
            return len(self.table)
        def predire(self, x):
            if len(self.table) < self.k:
                raise ValueError
            return classer(self.table, x, self.k)
  expect: {classifieur: some}
- name: class-without-a-method
  code: |
    class Classifieur:
        def __init__(self, k):
            self.table = []
        def apprendre(self, x, c):
            self.table.append((x, c))
        def nombre_exemples(self):
            return len(self.table)
  expect: {classifieur: some}
  says: ["predire"]
- name: file-read-with-csv
  code: |
    import csv
    def exemples_du_fichier(fichier, debut, fin):
        with open(fichier, newline="") as f:
            lignes = list(csv.reader(f))[1:]
        return [([float(v) for v in l[:4]], l[4]) for l in lignes[debut:fin]]
  expect: {exemples_du_fichier: full}
- name: file-whose-header-is-converted
  code: |
    def exemples_du_fichier(fichier, debut, fin):
        r = []
        for l in open(fichier):
            c = l.strip().split(",")
            r.append(([float(m) for m in c[:4]], c[4]))
        return r[debut:fin]
  expect: {exemples_du_fichier: some}
  says: ["'longueur_sepale'"]
- name: right-but-never-pruned
  with: [distance2]
  code: |
    def recherche_elaguee(arbre, x):
        points = [arbre[0]] + [recherche_elaguee(sous, x) for sous in arbre[2:] if sous]
        return min(points, key=lambda p: distance2(p, x))
  expect: {recherche_elaguee: some}
  says: ["étapes"]
- name: recursion-that-never-happens
  with: [distance2]
  code: |
    def recherche_elaguee(arbre, x):
        if False:
            recherche_elaguee(arbre, x)
        pile, points = [arbre], []
        while pile:
            a = pile.pop()
            points.append(a[0])
            pile += [sous for sous in a[2:] if sous]
        return min(points, key=lambda p: distance2(p, x))
  expect: {recherche_elaguee: zero}
  says: ["récursi"]
- name: supplied-class-repeated-with-more
  with: [distance2]
  code: |
    class Neurone:
        def __init__(self, case, poids):
            self.case, self.poids, self.victoires = case, poids, 0
    def pas_de_kohonen(carte, x, taux):
        gagnant = min(carte, key=lambda n: distance2(n.poids, x))
        for n in carte:
            part = {0: taux, 1: taux / 2}.get(abs(n.case - gagnant.case), 0)
            n.poids = [w + part * (v - w) for w, v in zip(n.poids, x)]
  expect: {pas_de_kohonen: full}
- name: supplied-object-made-cyclic
  code: |
    def pas_de_kohonen(carte, x, taux):
        carte[0].poids = [carte[0]]
  expect: {pas_de_kohonen: zero}
  says: ["se contient"]
- name: program-with-a-slip-over-several-cells
  file: fleur.ipynb
  cells:
    - a, b = float(input()), float(input())
    - |
      if min(a, b) < 0:
          print("Mesure impossible")
      else:
          print("Espèce :", min(IRIS, key=lambda e: (e[0][0] - a) ** 2 + (e[0][1] - b) ** 2)[1])
  expect: {fleur: partiel}
  says: ["min(a, b) < 0", "presque juste"]
- name: known-mistake-in-one-line-whose-helper-is-missing
  code: |
    def k_plus_proches(exemples, x, k):
        return sorted(exemples, key=lambda e: distance2(e[0], x))[:k]
  mark: 12
- name: program-with-a-last-pause
  file: fleur.py
  code: |
    l = float(input()); w = float(input())
    if l <= 0 or w <= 0:
        print("Mesure impossible")
    else:
        print("Espèce :", min(IRIS, key=lambda e: (e[0][0]-l)**2 + (e[0][1]-w)**2)[1])
    print("Appuie sur Entrée pour quitter")
    input()
  expect: {fleur: full}
- name: program-with-a-stray-space-after-a-block
  file: fleur.py
  code: |
    l = float(input()); w = float(input())
    if l <= 0 or w <= 0:
        message = "Mesure impossible"
    else:
        message = "Espèce : " + min(IRIS, key=lambda e: (e[0][0]-l)**2 + (e[0][1]-w)**2)[1]
     print(message)
  mark: 16
- name: prints-counts-as-decimals
  code: |
    def imprimer_matrice(m, classes):
        for nom, ligne in zip(classes, m):
            print(nom, ":", *ligne)
        print("Bien classés :", sum(m[i][i] / 1 for i in range(len(m))), "sur", sum(map(sum, m)))
  expect: {imprimer_matrice: full}
  says: ["nombre à virgule"]
- name: class-with-an-empty-method
  code: |
    class Classifieur:
        def __init__(self, k):
            self.exemples = []
        def apprendre(self, descripteurs, classe):
            self.exemples.append((descripteurs, classe))
        def nombre_exemples(self):
            return len(self.exemples)
        def predire(self, x):
            pass
  expect: {classifieur: less}
  says: ["cette méthode reste à écrire"]
  never: [pointillés]
