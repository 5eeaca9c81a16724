# yaml-language-server: $schema=exercice.schema.json
titre: Apprendre les poids d'une distance
competences: [Apprendre à partir des exemples]
fonction: apprendre_poids(exemples)
utilise: [distance, distance2]
enonce: |
  Un bon descripteur sépare les classes. Pour chaque exemple, appelons ami l'autre exemple de sa classe
  qui en est le plus proche, et rival le plus proche de ceux des autres classes, pour la distance
  ordinaire. Écris la fonction apprendre_poids(exemples), qui renvoie la liste des poids, un par
  descripteur. Chaque poids part de 0. Pour chaque exemple, on lui ajoute l'écart avec le rival sur ce
  descripteur, et on lui retire l'écart avec l'ami, tous deux en valeur absolue. À la fin, un poids
  négatif devient 0. Il y a au moins deux classes, et deux exemples dans chacune.
rappel: Son argument est une liste de couples (descripteurs, classe).
exemples: |
  >>> apprendre_poids([([0, 0], "A"), ([1, 4], "A"), ([6, 1], "B"), ([7, 4], "B")])
  [18, 0]
cas_limites: |
  apprendre_poids([([0], "A"), ([1], "A"), ([5], "B"), ([7], "B")])
  apprendre_poids([([0], "A"), ([10], "A"), ([1], "B"), ([12], "B")])
entrees:
  p: parmi(1, 2, 2, 3)
  echelle: parmi("entiers", "mesures")
  famille: familles
  exemples: classes_fournies(p, echelle, famille)
proprietes:
  - nom: Il y a un poids par descripteur, et aucun n'est négatif
    verifie: len(resultat) == len(exemples[0][0]) and min(resultat) >= 0
