# yaml-language-server: $schema=exercice.schema.json
titre: Un programme qui reconnaît une fleur
competences: [Programmer les k plus proches voisins]
programme: fleur
utilise: [plus_proche]
fourni: |
  IRIS = [
      ([1.4, 0.2], "setosa"),
      ([1.5, 0.2], "setosa"),
      ([4.5, 1.5], "versicolor"),
      ([4.9, 1.5], "versicolor"),
      ([5.5, 2.1], "virginica"),
      ([5.8, 2.2], "virginica"),
  ]
enonce: |
  Écris un programme qui demande la longueur d'un pétale, puis sa largeur : deux nombres décimaux, en
  centimètres. Si l'un d'eux n'est pas strictement positif, il affiche « Mesure impossible ». Sinon, il
  affiche l'espèce de l'exemple de la table IRIS qui est le plus proche de cette fleur.
exemples: |
  >>> fleur()  # clavier : 4.7, 1.4
  Espèce : versicolor
  >>> fleur()  # clavier : 5, 0
  Mesure impossible
cas_limites: |
  fleur()  # clavier : 0, 1.5
  fleur()  # clavier : -1.4, 0.2
  fleur()  # clavier : -1, -1
  fleur()  # clavier : 0.1, 0.1
  fleur()  # clavier : 6, 2
entrees:
  longueur: parmi(decimal(0.1, 7), decimal(2.5, 3.5), decimal(4.6, 5.6), decimal(-0.5, 7))
  largeur: parmi(decimal(0.1, 3), decimal(0.1, 3), decimal(-0.5, 3))
clavier: "[longueur, largeur]"
