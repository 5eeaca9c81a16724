# yaml-language-server: $schema=exercice.schema.json
titre: Un pas d'une carte auto-organisatrice
competences: [Apprendre à partir des exemples]
fonction: pas_de_kohonen(carte, x, taux)
arguments: en_place
utilise: [distance, distance2]
fourni: |
  class Neurone:
      def __init__(self, case, poids):
          self.case = case  # sa place sur la carte : un entier
          self.poids = poids  # sa place parmi les données : une liste de nombres
enonce: |
  Une carte de Kohonen est une liste d'objets Neurone, dans un ordre quelconque. Le gagnant est celui dont
  les poids sont les plus proches de x. Ses voisins sont ceux dont la case diffère de 1 de la sienne.
  Écris la fonction pas_de_kohonen(carte, x, taux), qui rapproche le gagnant de x : chacun de ses poids w
  devient w + taux × (v - w), où v est la coordonnée correspondante de x. Ses voisins en font autant, avec
  la moitié du taux. Les autres ne bougent pas, et x non plus. La fonction ne renvoie rien.
rappel: carte est une liste d'objets Neurone, x une liste de nombres, et taux un nombre entre 0 et 1.
exemples: |
  >>> carte = [Neurone(0, [0, 0]), Neurone(1, [10, 4]), Neurone(2, [20, 8])]
  >>> pas_de_kohonen(carte, [2, 0], 0.5)
  >>> [neurone.poids for neurone in carte]
  [[1.0, 0.0], [8.0, 3.0], [20, 8]]
cas_limites: |
  >>> carte = [Neurone(0, [4])]
  >>> pas_de_kohonen(carte, [8], 1)
  >>> carte[0].poids
  [8]
  >>> carte = [Neurone(2, [0]), Neurone(0, [8]), Neurone(1, [16])]
  >>> pas_de_kohonen(carte, [-4], 0.5)
  >>> [neurone.poids for neurone in carte]
  [[-2.0], [8], [11.0]]
entrees:
  p: parmi(1, 2, 2, 3)
  n: entier(1, 5)
  cases: melange(range(n))
  carte: "[Neurone(case, point(p, 'entiers')) for case in cases]"
  x: point(p, "entiers")
  taux: parmi(0.5, 0.5, 0.2, 0.8, 1)
