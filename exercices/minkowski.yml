# yaml-language-server: $schema=exercice.schema.json
titre: La distance de Minkowski
competences: [Calculer une distance]
fonction: minkowski(a, b, p)
autres_noms: [distance_minkowski]
enonce: |
  Écris la fonction minkowski(a, b, p). Elle élève à la puissance p la valeur absolue de chaque
  écart entre les listes a et b, additionne le tout, et renvoie la racine p-ième de cette somme.
  p vaut au moins 1. Avec p = 1, c'est la distance de Manhattan ; avec p = 2, la distance euclidienne.
rappel: a et b sont des listes de nombres, de même longueur, et p est un nombre.
exemples: |
  >>> minkowski([1, 5], [4, 1], 1)
  7.0
  >>> minkowski([1, 5], [4, 1], 2)
  5.0
cas_limites: |
  minkowski([2], [5], 3)
  minkowski([1, 2], [1, 2], 4)
  minkowski([0, 0], [1, -2], 1.5)
entrees:
  n: dimensions
  echelle: echelles
  a: point(n, echelle)
  b: point(n, echelle)
  p: parmi(1, 2, 3, 4, 5, 2.5)
proprietes:
  - nom: Une distance n'est jamais négative
    verifie: resultat >= 0
  - nom: Échanger les deux points ne change rien
    appel: minkowski(b, a, p)
    verifie: proche(resultat, autre)
