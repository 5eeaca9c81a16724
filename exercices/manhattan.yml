# yaml-language-server: $schema=exercice.schema.json
titre: La distance de Manhattan
competences: [Calculer une distance]
fonction: manhattan(a, b)
autres_noms: [distance_manhattan]
enonce: |
  Dans une ville en damier, on ne coupe pas en diagonale. Écris la fonction manhattan(a, b),
  qui renvoie la somme des valeurs absolues des écarts entre les listes de nombres a et b,
  de même longueur.
rappel: Ses deux arguments sont des listes de nombres, de même longueur.
exemples: |
  >>> manhattan([1, 5], [4, 1])
  7
cas_limites: |
  manhattan([2], [5])
  manhattan([1, 2], [1, 2])
  manhattan([-1, 0.5, 3], [1, 0, 3])
entrees:
  p: dimensions | entier(1, 20)
  echelle: echelles
  a: point(p, echelle)
  b: point(p, echelle)
proprietes:
  - nom: Une distance n'est jamais négative
    verifie: resultat >= 0
  - nom: Échanger les deux points ne change rien
    appel: manhattan(b, a)
    verifie: proche(resultat, autre)
