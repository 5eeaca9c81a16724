# yaml-language-server: $schema=exercice.schema.json
titre: D'une grille aux pixels
competences: [Préparer des données]
fonction: en_pixels(grille)
enonce: |
  Une image est une liste de chaînes de même longueur, une par ligne, faites de "#" pour l'encre et
  de "." pour le papier. Écris la fonction en_pixels(grille), qui renvoie la liste de ses pixels, ligne
  après ligne : 1 pour l'encre, 0 pour le papier. Une grille de 14 × 14 donne ainsi 196 descripteurs,
  mais la fonction doit marcher pour toutes les tailles.
rappel: Son argument est une liste de chaînes, comme ["#.", ".#"].
exemples: |
  >>> en_pixels(["##.", ".#."])
  [1, 1, 0, 0, 1, 0]
cas_limites: |
  en_pixels(["#"])
  en_pixels(["..", ".."])
  en_pixels(["." * n + "#" + "." * (13 - n) for n in range(14)])
entrees:
  largeur: entier(1, 5) | entier(1, 14)
  grille: suite(texte(largeur, largeur, ".#"), 1, 14)
proprietes:
  - nom: Il y a un pixel par case
    verifie: len(resultat) == len(grille) * len(grille[0])
  - nom: Chaque pixel vaut 0 ou 1
    verifie: all(pixel in (0, 1) for pixel in resultat)
