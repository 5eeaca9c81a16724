# yaml-language-server: $schema=exercice.schema.json
titre: Élaguer la recherche dans un arbre k-d
competences: [Chercher dans un arbre k-d]
fonction: recherche_elaguee(arbre, x)
utilise: [distance, distance2]
enonce: |
  Un arbre k-d est None, ou un quadruplet (point, axe, gauche, droite) : sur cet axe, les points de gauche
  ont une coordonnée au plus égale à celle de point, et ceux de droite au moins égale. Écris la fonction
  récursive recherche_elaguee(arbre, x), qui renvoie le point de l'arbre le plus proche de x, ou l'un d'eux
  s'il y en a plusieurs. L'arbre donné n'est pas vide, et n est son nombre de points. Descends d'abord du
  côté de x, et ne visite l'autre côté que si la frontière est plus proche de x que ton champion.
rappel: arbre est un quadruplet (point, axe, gauche, droite), et x une liste de coordonnées.
exemples: |
  >>> recherche_elaguee(([5, 4], 0, ([2, 3], 1, None, None), ([9, 6], 1, None, None)), [8, 8])
  [9, 6]
cas_limites: |
  recherche_elaguee(([1], 0, None, None), [7])
  recherche_elaguee(([5, 9], 0, ([4, 0], 1, None, None), None), [6, 0])
  recherche_elaguee(([5, 9], 0, ([0, 0], 1, None, None), ([6, 0], 1, None, None)), [4, 0])
entrees:
  p: parmi(1, 2, 2, 2, 3, 4)
  echelle: echelles
  points: suite(point(p, echelle), 1, 24)
  arbre: arbre_de(points)
  x: point(p, echelle)
exige: [recursion]
cout:
  croissance: log(n)
  appels: |
    recherche_elaguee(arbre_de(nuage(n)), [0.31, 0.77])
    recherche_elaguee(arbre_de(nuage(n)), [0.52, 0.48])
    recherche_elaguee(arbre_de(nuage(n)), [0.93, 0.12])
    recherche_elaguee(arbre_de(nuage(n)), [0.08, 0.26])
  conseil: Quand es-tu certain, sans y aller, que l'autre côté d'une frontière n'a pas de meilleur point ?
  points: 6
