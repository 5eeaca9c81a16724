# yaml-language-server: $schema=exercice.schema.json
titre: La validation croisée
competences: [Évaluer un classifieur]
fonction: validation_croisee(exemples, k, n)
utilise: [taux_reussite]
enonce: |
  Écris la fonction validation_croisee(exemples, k, n). Elle coupe la liste, sans la mélanger, en
  n blocs d'exemples qui se suivent, tous de même taille : len(exemples) est un multiple de n.
  Chaque bloc sert à son tour de jeu de test, et tous les autres réunis de jeu d'entraînement.
  La fonction renvoie la moyenne des n taux de réussite obtenus avec k voisins.
rappel: exemples est une liste de couples (descripteurs, classe) ; k et n sont des entiers.
exemples: |
  >>> validation_croisee([([0], "A"), ([10], "B"), ([1], "A"), ([3], "B")], 1, 2)
  0.75
cas_limites: |
  validation_croisee([([0], "A"), ([1], "B")], 1, 2)
  validation_croisee([([0], "A"), ([0], "A"), ([9], "B")], 1, 3)
entrees:
  n: entier(2, 5)
  taille: entier(1, 4)
  p: entier(1, 2)
  echelle: parmi("entiers", "mesures", "signés", "grands")
  noms: familles
  exemples: liste(couple(point(p, echelle), parmi(noms[:2])), n * taille, n * taille)
  k: parmi(range(1, min(6, (n - 1) * taille + 1), 2))
proprietes:
  - nom: Le taux est compris entre 0 et 1
    verifie: 0 <= resultat <= 1
criteres: { tous_les_cas: 5 }
