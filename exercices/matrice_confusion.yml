# yaml-language-server: $schema=exercice.schema.json
titre: La matrice de confusion
competences: [Évaluer un classifieur]
fonction: matrice_confusion(vraies, predites, classes)
enonce: |
  Les listes vraies et predites donnent, pour chaque exemple de test, sa vraie classe et celle que
  le programme a prédite. La liste classes énumère toutes les classes possibles. Écris la fonction
  matrice_confusion(vraies, predites, classes), qui renvoie une liste de listes : à la ligne i et
  à la colonne j, le nombre d'exemples de classe classes[i] pour lesquels on a prédit classes[j].
rappel: Ses trois arguments sont des listes de chaînes de caractères.
exemples: |
  >>> matrice_confusion(["A", "A", "B", "A"], ["A", "B", "B", "A"], ["A", "B"])
  [[2, 1], [0, 1]]
cas_limites: |
  matrice_confusion(["A"], ["A"], ["A"])
  matrice_confusion(["A"], ["B"], ["C", "B", "A"])
entrees:
  classes: familles
  vraies: suite(parmi(classes), 1, 20)
  predites: liste(parmi(classes), len(vraies), len(vraies))
proprietes:
  - nom: Il y a une ligne et une colonne par classe
    verifie: list(map(len, resultat)) == [len(classes)] * len(classes)
  - nom: Chaque exemple est compté une fois
    verifie: sum(map(sum, resultat)) == len(vraies)
