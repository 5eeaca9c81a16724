# yaml-language-server: $schema=exercice.schema.json
titre: Un classifieur, en objet
competences: [Programmer les k plus proches voisins]
classe: Classifieur(k)
methodes:
  - apprendre(descripteurs, classe)
  - nombre_exemples()
  - predire(x)
utilise: [classer]
enonce: |
  Écris la classe Classifieur. Classifieur(k) crée un classifieur qui ne connaît encore aucun exemple.
  apprendre(descripteurs, classe) lui en donne un de plus, et nombre_exemples() dit combien il en
  connaît. predire(x) renvoie la classe que choisissent les k plus proches voisins de x, ou lève une
  ValueError s'il connaît moins de k exemples. Deux classifieurs ne partagent pas leurs exemples.
exemples: |
  >>> c = Classifieur(1)
  >>> c.apprendre([1, 1], "A")
  >>> c.apprendre([5, 4], "B")
  >>> c.nombre_exemples()
  2
  >>> c.predire([4, 4])
  'B'
  >>> Classifieur(3).predire([4, 4])
  Traceback (most recent call last):
  ValueError: il faut 3 exemples
cas_limites: |
  >>> un = Classifieur(1)
  >>> un.apprendre([0], "A")
  >>> [un.nombre_exemples(), Classifieur(1).nombre_exemples()]
  [1, 0]
  >>> c = Classifieur(3)
  >>> c.apprendre([0], "A")
  >>> c.apprendre([5], "B")
  >>> c.apprendre([5], "B")
  >>> c.predire([1])
  'B'
  >>> c = Classifieur(1)
  >>> c.apprendre([5, 0, 0], "B")
  >>> c.apprendre([3, 3, 0], "A")
  >>> c.apprendre([0, 0, 9], "C")
  >>> c.predire([0, 0, 0])
  'A'
  >>> c = Classifieur(5)
  >>> for x, classe in enumerate("AABBB"):
  ...     c.apprendre([x], classe)
  >>> c.predire([0])
  'B'
entrees:
  k: parmi(1, 1, 2, 3, 3)
  p: parmi(1, 2, 2, 3)
  famille: familles
  descripteurs: point(p, "entiers")
  classe: parmi(famille[:3])
  x: point(p, "entiers")
