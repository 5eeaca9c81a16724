# yaml-language-server: $schema=exercice.schema.json
titre: La distance euclidienne
competences: [Calculer une distance]
fonction: distance(A, B)
utilise: [distance2]
enonce: |
  Deux objets sont décrits par les listes de nombres A et B, de même longueur.
  Écris la fonction distance(A, B), qui renvoie leur distance euclidienne :
  la racine carrée de la somme des carrés des écarts, descripteur par descripteur.
  Elle doit marcher quel que soit le nombre de descripteurs.
rappel: Ses deux arguments sont des listes de nombres, de même longueur.
indices:
  - >-
    Pour A = [1, 2, 2] et B = [4, 2, 6], écris à la main les écarts, leurs carrés, leur somme,
    puis sa racine.
  - >-
    Commence par la somme des carrés, avec un accumulateur et une boucle sur les indices.
    Vérifie-la avant d'aller plus loin.
  - >-
    La racine ne se prend qu'une fois, sur la somme entière. Le module math a une fonction pour
    cela.
exemples: |
  >>> distance([3, 4], [0, 0])
  5.0
  >>> distance([1, 2, 2], [4, 2, 6])
  5.0
cas_limites: |
  distance([2], [5])
  distance([1, 2], [1, 2])
  distance([-1, -2], [2, 2])
  distance([2, 2, 2], [2, 5, 5])
  distance([0.5, 0], [0, 0.25])
  distance([0, 1] * 98, [1, 1, 0, 0] * 49)
entrees:
  p: dimensions | entier(1, 20)
  echelle: echelles
  A: point(p, echelle)
  B: point(p, echelle)
proprietes:
  - nom: Une distance n'est jamais négative
    verifie: resultat >= 0
  - nom: Échanger les deux points ne change rien
    appel: distance(B, A)
    verifie: proche(resultat, autre)
