# yaml-language-server: $schema=exercice.schema.json
titre: Refuser un mauvais k
competences: [Programmer les k plus proches voisins]
fonction: classer_prudemment(exemples, x, k)
utilise: [classer]
enonce: |
  Avec k = 0, ou plus de voisins qu'il n'y a d'exemples, le vote n'a pas de sens : mieux vaut une
  erreur franche qu'une réponse fausse. Écris la fonction classer_prudemment(exemples, x, k). Si k n'est
  pas entre 1 et le nombre d'exemples, elle lève une erreur, par raise ValueError("ton message"). Sinon,
  elle renvoie la même chose que classer(exemples, x, k).
rappel: exemples est une liste de couples (descripteurs, classe), x une liste de nombres, et k un entier.
exemples: |
  >>> classer_prudemment([([1], "A"), ([5], "B")], [4], 1)
  'B'
  >>> classer_prudemment([([1], "A"), ([5], "B")], [4], 3)
  Traceback (most recent call last):
  ValueError: k doit être entre 1 et 2
cas_limites: |
  classer_prudemment([([1], "A"), ([5], "B")], [4], 0)
  classer_prudemment([([1], "A"), ([5], "B")], [4], -1)
  classer_prudemment([([1], "A"), ([5], "A")], [4], 2)
  classer_prudemment([], [4], 1)
entrees:
  p: parmi(1, 2, 2, 3)
  echelle: parmi("petits", "entiers", "mesures")
  famille: familles
  exemples: table(p, echelle, famille, 1, 9)
  x: point(p, echelle)
  k: parmi(nombre_de_voisins(exemples), entier(-2, len(exemples) + 2))
