# yaml-language-server: $schema=exercice.schema.json
titre: Lire les iris dans un fichier
competences: [Préparer des données]
fonction: exemples_du_fichier(fichier, debut, fin)
fichiers: [iris.csv]
enonce: |
  Dans le fichier iris.csv, la première ligne donne le nom des colonnes. Chacune des 150 autres décrit
  une fleur : quatre mesures, puis son espèce, séparées par des virgules. Les fleurs sont numérotées
  à partir de 0. Écris la fonction exemples_du_fichier(fichier, debut, fin), qui renvoie la liste des
  fleurs numérotées de debut (compris) à fin (exclu). Chacune est un couple (descripteurs, classe),
  où les descripteurs sont des nombres.

  Ces mesures sont celles d'E. Anderson, publiées par R. A. Fisher en 1936 (UCI, licence CC BY 4.0).
rappel: fichier est le nom d'un fichier ; debut et fin sont des entiers, de 0 à 150.
exemples: |
  >>> exemples_du_fichier("iris.csv", 0, 2)
  [([5.1, 3.5, 1.4, 0.2], 'setosa'), ([4.9, 3.0, 1.4, 0.2], 'setosa')]
cas_limites: |
  exemples_du_fichier("iris.csv", 7, 7)
  exemples_du_fichier("iris.csv", 149, 150)
  exemples_du_fichier("iris.csv", 0, 150)
entrees:
  fichier: parmi(["iris.csv"])
  debut: entier(0, 149)
  fin: entier(debut + 1, min(debut + 4, 150))
proprietes:
  - nom: Il y a le bon nombre de fleurs
    verifie: len(resultat) == fin - debut
