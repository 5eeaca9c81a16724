# yaml-language-server: $schema=exercice.schema.json
titre: Prédire un nombre
competences: [Programmer les k plus proches voisins]
fonction: regression(exemples, x, k)
utilise: [k_plus_proches]
enonce: |
  Ici, un exemple est un couple (descripteurs, valeur), où la valeur est un nombre : le prix d'un
  logement, par exemple. Écris la fonction regression(exemples, x, k), qui renvoie la moyenne des
  valeurs des k exemples les plus proches de x, pour la distance euclidienne. k est compris entre 1 et
  le nombre d'exemples. Entre des exemples aussi proches l'un que l'autre, choisis comme tu veux.
rappel: Chaque exemple est un couple (descripteurs, valeur), comme ([45, 2], 180), et x une liste de descripteurs.
exemples: |
  >>> regression([([20], 100), ([90], 400), ([30], 150)], [24], 2)
  125.0
cas_limites: |
  regression([([1], 5)], [0], 1)
  regression([([1], 2), ([-1], 5), ([4], 9)], [0], 2)
  regression([([1], 2), ([1], 2), ([2], 9)], [0], 3)
  regression([([0.0002], 1), ([0.0001], 2), ([0.0003], 4)], [0], 1)
  regression([([0] * 39 + [n], n) for n in (2, 1, 3)], [0] * 40, 1)
entrees:
  p: dimensions
  echelle: echelles
  exemples: suite(couple(point(p, echelle), entier(-50, 500) | decimal(0, 20)), 1, 18)
  x: point(p, echelle)
  k: nombre_de_voisins(exemples)
proprietes:
  - nom: Le résultat est entre la plus petite et la plus grande valeur
    verifie: min(v for _, v in exemples) - 1e-6 <= resultat <= max(v for _, v in exemples) + 1e-6
criteres: { tous_les_cas: 5 }
