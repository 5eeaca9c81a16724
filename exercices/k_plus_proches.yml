# yaml-language-server: $schema=exercice.schema.json
titre: Les k plus proches voisins
competences: [Programmer les k plus proches voisins]
fonction: k_plus_proches(exemples, x, k)
utilise: [distance, distance2]
enonce: |
  Un exemple est un couple (descripteurs, classe) : une liste de nombres et une chaîne.
  Écris la fonction k_plus_proches(exemples, x, k), qui renvoie la liste des classes des
  k exemples les plus proches du point x, pour la distance euclidienne. k est compris entre
  1 et le nombre d'exemples. L'ordre de la liste est libre, tout comme le choix entre des
  exemples aussi proches l'un que l'autre.
rappel: >
  Chaque exemple est un couple (descripteurs, classe), comme ([1.4, 0.2], "setosa"),
  et x est une liste de descripteurs.
indices:
  - >-
    Place cinq exemples et un point x sur une feuille. Quelles étapes suis-tu pour trouver ses
    trois plus proches voisins ?
  - >-
    Il y a trois étapes : mesurer la distance de chaque exemple à x, ranger, puis garder le
    début. Affiche ce que tu obtiens après chacune.
  - >-
    Pendant le tri, chaque distance doit rester avec sa classe. Des couples se trient d'abord
    sur leur premier élément : lequel mets-tu en premier ?
exemples: |
  >>> k_plus_proches([([0], "A"), ([5], "B"), ([1], "A")], [0], 2)
  ['A', 'A']
  >>> k_plus_proches([([9, 9], "A"), ([1, 1], "B"), ([0, 4], "C"), ([2, 1], "B")], [0, 0], 3)
  ['B', 'B', 'C']
cas_limites: |
  k_plus_proches([([1], "A")], [0], 1)
  k_plus_proches([([3], "A"), ([1], "B")], [0], 2)
  k_plus_proches([([1], "A"), ([-1], "B"), ([5], "C")], [0], 2)
  k_plus_proches([([1], "A"), ([1], "A"), ([2], "B")], [1], 2)
  k_plus_proches([([0, 3], "A"), ([2, 2], "B")], [0, 0], 1)
  k_plus_proches([([10000], "A"), ([9000], "B")], [-9000], 1)
  k_plus_proches([([n], "loin") for n in range(150)] + [([-1], "près")], [-2], 2)
  k_plus_proches([([0.0002], "A"), ([0.0001], "B"), ([0.0003], "C")], [0], 1)
  k_plus_proches([([0] * 39 + [n], c) for n, c in [(2, "A"), (1, "B"), (3, "C")]], [0] * 40, 1)
entrees:
  p: dimensions
  echelle: echelles
  noms: familles
  exemples: table(p, echelle, noms, 1, 24)
  x: point(p, echelle)
  k: nombre_de_voisins(exemples)
comparaison: sans_ordre
proprietes:
  - nom: Il y a exactement k éléments
    verifie: isinstance(resultat, (list, tuple)) and len(resultat) == k
  - nom: Chaque élément est la classe d'un exemple
    verifie: set(resultat) <= {classe for _, classe in exemples}
