# yaml-language-server: $schema=exercice.schema.json
titre: Chercher dans un arbre k-d
competences: [Chercher dans un arbre k-d]
fonction: plus_proche_arbre(arbre, x)
utilise: [distance, distance2]
enonce: |
  Un arbre k-d est None, ou un quadruplet (point, axe, gauche, droite) : sur cet axe, les points de gauche
  ont une coordonnée au plus égale à celle de point, et ceux de droite au moins égale. Écris la fonction
  plus_proche_arbre(arbre, x), qui renvoie le point de l'arbre le plus proche de x, ou l'un d'eux s'il y en
  a plusieurs. L'arbre donné n'est pas vide. Pour aller vite, descends d'abord du côté de x, et ne visite
  l'autre côté que si la frontière est plus proche de x que ton champion. Seul le résultat est noté.
rappel: arbre est un quadruplet (point, axe, gauche, droite), et x une liste de coordonnées.
exemples: |
  >>> plus_proche_arbre(([5, 4], 0, ([2, 3], 1, None, None), ([9, 6], 1, None, None)), [8, 8])
  [9, 6]
cas_limites: |
  plus_proche_arbre(([1], 0, None, None), [7])
  plus_proche_arbre(([5, 9], 0, ([4, 0], 1, None, None), None), [6, 0])
  plus_proche_arbre(([5, 9], 0, ([0, 0], 1, None, None), ([6, 0], 1, None, None)), [4, 0])
entrees:
  p: parmi(1, 2, 2, 2, 3, 4)
  echelle: echelles
  points: suite(point(p, echelle), 1, 24)
  arbre: arbre_de(points)
  x: point(p, echelle)
proprietes:
  - nom: Le résultat est un point, de même dimension que x
    verifie: len(resultat) == len(x) and all(isinstance(v, (int, float)) for v in resultat)
criteres: { tous_les_cas: 5 }
