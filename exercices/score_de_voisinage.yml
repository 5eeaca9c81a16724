# yaml-language-server: $schema=exercice.schema.json
titre: Le score de voisinage (NCA)
competences: [Évaluer un classifieur]
fonction: score_de_voisinage(exemples, poids)
utilise: [distance_ponderee]
enonce: |
  Chaque exemple a tire au sort un voisin parmi les autres, d'autant plus volontiers qu'il est proche :
  l'attrait de b est exp(-d²), où d est distance_ponderee(a, b, poids). La chance de a est la somme des
  attraits des autres exemples de sa classe, divisée par la somme des attraits de tous les autres
  exemples. Écris la fonction score_de_voisinage(exemples, poids), qui renvoie la moyenne des chances.
  Il y a au moins deux exemples. La fonction exp est dans le module math.
rappel: exemples est une liste de couples (descripteurs, classe), et poids une liste de nombres.
exemples: |
  >>> score_de_voisinage([([0], "A"), ([1], "A"), ([2], "B")], [0])
  0.3333333333333333
  >>> score_de_voisinage([([0], "A"), ([1], "A"), ([2], "B")], [1])
  0.4841913756074778
cas_limites: |
  score_de_voisinage([([0], "A"), ([1], "B")], [1])
  score_de_voisinage([([1], "A"), ([1], "A"), ([2], "B")], [1])
entrees:
  p: parmi(1, 2, 2, 3)
  famille: familles
  exemples: liste(couple(liste(decimal(0, 2), p, p), parmi(famille[:3])), 3, 7)
  poids: des_poids(p)
proprietes:
  - nom: Le score est entre 0 et 1
    verifie: -1e-6 <= resultat <= 1 + 1e-6
