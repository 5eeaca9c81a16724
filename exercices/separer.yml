# yaml-language-server: $schema=exercice.schema.json
titre: Séparer une table en deux jeux
competences: [Évaluer un classifieur, Préparer des données]
fonction: separer(table, n)
enonce: |
  Écris la fonction separer(table, n), qui partage une liste d'exemples et renvoie un couple de
  listes (train, test). Le jeu de test contient n exemples, et le jeu d'entraînement tous les autres.
  n est compris entre 1 et len(table) - 1. Tu choisis les exemples du test comme tu veux :
  en pratique, on les tire au hasard.
rappel: table est une liste de couples (descripteurs, classe), et n un nombre d'exemples.
exemples: |
  >>> separer([([1], "A"), ([2], "B"), ([3], "A")], 1)
  ([([1], 'A'), ([3], 'A')], [([2], 'B')])
cas_limites: |
  separer([([1], "A"), ([2], "B")], 1)
  separer([([1], "A"), ([1], "A"), ([1], "A")], 2)
entrees:
  p: entier(1, 3)
  echelle: echelles
  noms: familles
  table: table(p, echelle, noms, 2, 20)
  n: entier(1, len(table) - 1)
comparaison: proprietes
proprietes:
  - nom: Le jeu de test, en second, contient n exemples
    verifie: len(resultat) == 2 and len(resultat[1]) == n
  - nom: Le jeu d'entraînement, en premier, contient les autres
    verifie: len(resultat) == 2 and len(resultat[0]) == len(table) - n
  - nom: Chaque exemple est dans un jeu, et un seul
    verifie: memes_elements([*resultat[0], *resultat[1]], table)
criteres: { tous_les_cas: 3 }
