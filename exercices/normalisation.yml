# yaml-language-server: $schema=exercice.schema.json
titre: Normaliser les descripteurs
competences: [Préparer des données]
fonction: normalisation(donnees)
autres_noms: [normaliser]
enonce: |
  La table donnees est une liste de lignes de nombres, toutes de même longueur : une ligne par
  objet, une colonne par descripteur. Écris la fonction normalisation(donnees), qui renvoie
  une nouvelle table où chaque valeur v devient (v - mini) / (maxi - mini), mini et maxi étant
  le minimum et le maximum de sa colonne. Une colonne constante devient une colonne de 0.
rappel: >
  Son seul argument est la table entière, sans les classes : une liste de lignes de nombres,
  comme [[20, 1000], [40, 3000]].
indices:
  - >-
    Normalise à la main la table [[20, 1000], [30, 5000], [40, 3000]]. De quels nombres as-tu
    besoin pour la première case ?
  - >-
    Chaque colonne a son minimum et son maximum. Calcule-les tous d'abord : comment rassembler
    les valeurs d'une même colonne ?
  - >-
    Construis ensuite une nouvelle table, ligne par ligne. Que devient la formule quand le
    minimum d'une colonne est égal à son maximum ?
exemples: |
  >>> normalisation([[20, 1000], [60, 5000], [30, 3000]])
  [[0.0, 0.0], [1.0, 1.0], [0.25, 0.5]]
cas_limites: |
  normalisation([[7, 1], [7, 3]])
  normalisation([[4, 5, 6]])
  normalisation([[-4], [-2], [-3]])
  normalisation([[0, 0], [0, 0]])
  normalisation([[1, 2], [1, 2], [3, 0]])
  normalisation([[10000, -10000], [9999.5, -9999]])
  normalisation([[0.0002], [0.0001], [0.0003]])
  normalisation([list(range(40)), [20] * 40])
  normalisation([[n % 3] for n in range(120)] + [[-2]])
entrees:
  p: dimensions
  echelle: echelles
  donnees: suite(point(p, echelle), 1, 16)
proprietes:
  - nom: La table garde ses lignes et ses colonnes
    verifie: list(map(len, resultat)) == list(map(len, donnees))
  - nom: Toutes les valeurs sont entre 0 et 1
    verifie: all(-1e-6 <= v <= 1 + 1e-6 for ligne in resultat for v in ligne)
