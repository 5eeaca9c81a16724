# yaml-language-server: $schema=exercice.schema.json
titre: Une distance pondérée
competences: [Calculer une distance]
fonction: distance_ponderee(a, b, poids)
enonce: |
  Tous les descripteurs ne se valent pas : on donne à chacun un poids, positif ou nul. Écris la fonction
  distance_ponderee(a, b, poids). Elle multiplie le carré de chaque écart par le poids de son
  descripteur, fait la somme, et en renvoie la racine carrée.
rappel: Ses trois arguments sont des listes de nombres, de même longueur.
exemples: |
  >>> distance_ponderee([0, 0], [2, 3], [4, 1])
  5.0
  >>> distance_ponderee([1, 50], [4, 900], [1, 0])
  3.0
cas_limites: |
  distance_ponderee([2], [2], [3])
  distance_ponderee([1, 2, 3], [3, 1, 0], [0.5, 2, 1])
entrees:
  p: dimensions
  echelle: parmi("petits", "entiers", "mesures", "signés")
  a: point(p, echelle)
  b: point(p, echelle)
  poids: des_poids(p)
proprietes:
  - nom: Échanger a et b ne change rien
    appel: distance_ponderee(b, a, poids)
    verifie: proche(resultat, autre)
