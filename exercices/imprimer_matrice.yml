# yaml-language-server: $schema=exercice.schema.json
titre: Afficher une matrice de confusion
competences: [Évaluer un classifieur]
fonction: imprimer_matrice(matrice, classes)
enonce: |
  Dans une matrice de confusion, matrice[i][j] compte les exemples de la classe classes[i] qui ont été
  rangés dans la classe classes[j]. Écris la fonction imprimer_matrice(matrice, classes), qui affiche
  une ligne par vraie classe, avec son nom et ses nombres, puis une dernière ligne qui dit combien
  d'exemples sont bien classés. Suis exactement la présentation de l'exemple.
rappel: matrice est une liste de listes d'entiers, et classes une liste de chaînes de même longueur.
exemples: |
  >>> imprimer_matrice([[5, 1], [2, 4]], ["chat", "chien"])
  chat : 5 1
  chien : 2 4
  Bien classés : 9 sur 12
cas_limites: |
  imprimer_matrice([[3]], ["A"])
  imprimer_matrice([[0, 10], [0, 0]], ["B", "A"])
entrees:
  famille: familles
  n: entier(1, min(4, len(famille)))
  classes: famille[:n]
  matrice: liste(liste(parmi(entier(0, 3), entier(0, 40)), n, n), n, n)
proprietes:
  - nom: Il y a une ligne par classe, et une pour le bilan
    verifie: len(resultat.splitlines()) == len(classes) + 1
