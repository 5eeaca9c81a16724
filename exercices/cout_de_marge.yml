# yaml-language-server: $schema=exercice.schema.json
titre: Le coût à grande marge
competences: [Évaluer un classifieur]
fonction: cout_de_marge(exemples, poids)
utilise: [distance_ponderee]
enonce: |
  De bons poids rapprochent les exemples d'une même classe, et tiennent les autres à distance. Notons
  D(a, b) le carré de distance_ponderee(a, b, poids). Écris la fonction cout_de_marge(exemples, poids),
  qui renvoie la somme des pénalités suivantes. Pour chaque exemple a, et chaque autre exemple b de sa
  classe, on paie D(a, b). De plus, pour chaque exemple c d'une autre classe, on paie
  1 + D(a, b) - D(a, c) si ce nombre est positif : c n'est pas assez loin. Le couple (b, a) compte lui aussi.
rappel: exemples est une liste de couples (descripteurs, classe), et poids une liste de nombres.
exemples: |
  >>> cout_de_marge([([0], "A"), ([1], "A"), ([5], "B")], [1])
  2
  >>> cout_de_marge([([0], "A"), ([2], "A"), ([3], "B")], [1])
  12
cas_limites: |
  cout_de_marge([([0], "A"), ([1], "B")], [1])
  cout_de_marge([([4], "A"), ([4], "A"), ([4], "B")], [2])
entrees:
  p: parmi(1, 2, 2, 3)
  echelle: parmi("petits", "entiers", "mesures")
  famille: familles
  exemples: liste(couple(point(p, echelle), parmi(famille[:3])), 3, 7)
  poids: des_poids(p)
proprietes:
  - nom: L'ordre des exemples ne change rien
    appel: cout_de_marge(exemples[::-1], poids)
    verifie: proche(resultat, autre)
