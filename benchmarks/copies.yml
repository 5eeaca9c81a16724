# Each copy is the correct file with some text replaced, put before or added after. `right` is how many of its
# five functions are right. Written for this project; the labels are model-labelled.
correct: |
  def distance(A, B):
      total = 0
      for u, v in zip(A, B):
          total += (u - v) ** 2
      return total ** 0.5

  def vote(classes):
      gagnante = classes[0]
      for c in classes:
          if classes.count(c) > classes.count(gagnante):
              gagnante = c
      return gagnante

  def k_plus_proches(exemples, x, k):
      ranges = sorted(exemples, key=lambda e: distance(x, e[0]))
      return [e[1] for e in ranges[:k]]

  def taux_reussite(train, test, k):
      justes = [c for d, c in test if vote(k_plus_proches(train, d, k)) == c]
      return len(justes) / len(test)

  def normalisation(donnees):
      table = [[] for ligne in donnees]
      for j in range(len(donnees[0])):
          colonne = [ligne[j] for ligne in donnees]
          bas, haut = min(colonne), max(colonne)
          for i, v in enumerate(colonne):
              table[i].append((v - bas) / (haut - bas) if haut > bas else 0.0)
      return table

untidy:
  prints: {after: 'print(vote(["A", "B", "A"]))', right: 5}
  input: {before: 'k = int(input("k ? "))', right: 5}
  missing-file: {before: 'table = open("iris.csv").read()', right: 5}
  missing-library: {before: "from lycee import *", right: 5}
  failing-assert: {after: "assert distance([0], [2]) == 4", right: 5}
  syntax-error: {replace: ["def normalisation(donnees):", "def normalisation(donnees)"], right: 4}
  endless-loop: {replace: ["for j in range(len(donnees[0])):", "j = 0\n    while j < 1:"], also: ["table[i].append(", "table[i] = ("], right: 4}
  windows-1252: {before: "# Léa, première", encoding: cp1252, right: 5}

wrong:
  no-root: {replace: ["total ** 0.5", "total"], right: 4}
  rounded: {replace: ["total ** 0.5", "round(total ** 0.5, 2)"], right: 4}
  three-descriptors: {replace: ["zip(A, B)", "zip(A[:3], B)"], right: 4}
  largest-label: {replace: ["return gagnante", "return max(classes)"], right: 4}
  equal-distances: {replace: ["sorted(exemples,", "sorted({distance(x, e[0]): e for e in exemples}.values(),"], right: 4}
  divided-by-train: {replace: ["/ len(test)", "/ len(train)"], right: 4}
  is-on-strings: {replace: ["== c]", "is c]"], right: 4}
  constant-column: {replace: [" if haut > bas else 0.0", ""], right: 4}

unusual:
  math-dist: {before: "import math", replace: ["total ** 0.5", "math.dist(A, B)"], right: 5}
  last-wins-ties: {replace: ["(c) > classes", "(c) >= classes"], right: 5}
  ties-by-label: {replace: ["lambda e: distance(x, e[0])", "lambda e: (distance(x, e[0]), e[1])"], right: 5}
  farthest-first: {replace: ["ranges[:k]]", "ranges[:k]][::-1]"], right: 5}
  rows-as-tuples: {replace: ["return table", "return [tuple(ligne) for ligne in table]"], right: 5}
  other-rounding: {replace: ["(v - bas) / (haut - bas)", "v / (haut - bas) - bas / (haut - bas)"], right: 5}

timed:
  known: {replace: ["/ len(test)", "/ len(train)"]}
  no-repair: {replace: ["if classes.count(c) > classes.count(gagnante):", "if len(c) + classes.index(c) > len(gagnante) * 2:"]}
  unknown: {replace: ["ranges[:k]]", "ranges[:k] if k < 4 or e is not ranges[2]]"]}
