# yaml-language-server: $schema=exercice.schema.json
titre: Choisir k
competences: [Évaluer un classifieur]
fonction: meilleur_k(train, test, valeurs)
utilise: [taux_reussite]
enonce: |
  Écris la fonction meilleur_k(train, test, valeurs). Elle essaie chaque k de la liste valeurs,
  jamais vide, et renvoie celui qui donne le meilleur taux de réussite sur le jeu de test.
  Si plusieurs font aussi bien, renvoie celui que tu veux.
rappel: train et test sont des listes de couples (descripteurs, classe), et valeurs une liste d'entiers.
exemples: |
  >>> meilleur_k([([0], "A"), ([2], "B"), ([3], "B")], [([0], "B")], [1, 3])
  3
cas_limites: |
  meilleur_k([([0], "A")], [([0], "B")], [1])
  meilleur_k([([0], "A"), ([2], "A"), ([3], "A")], [([0], "B")], [3])
  meilleur_k([([n], c) for n, c in enumerate("ABBAAAA")], [([0], "B")], [7, 3, 1])
  meilleur_k([([n], c) for n, c in enumerate("AABBB")], [([0], "B")], [1, 3, 5])
entrees:
  p: entier(1, 2)
  echelle: parmi("entiers", "mesures", "signés", "grands")
  noms: familles
  train: table(p, echelle, noms[:2], 5, 12)
  test: table(p, echelle, noms[:2], 1, 6)
  valeurs: liste(parmi(range(1, len(train) + 1, 2)), 2, 4, distincts=True)
proprietes:
  - nom: Le résultat est l'une des valeurs proposées
    verifie: resultat in valeurs
criteres: { tous_les_cas: 5 }
