# yaml-language-server: $schema=exercice.schema.json
titre: Construire un arbre k-d
competences: [Chercher dans un arbre k-d]
fonction: construire_arbre(points, axe)
enonce: |
  Un arbre k-d range des points pour retrouver vite le plus proche. Écris la fonction récursive
  construire_arbre(points, axe). Sans aucun point, elle renvoie None. Sinon, elle trie les points selon
  leur coordonnée d'indice axe, prend celui d'indice len(points) // 2, et renvoie le quadruplet
  (point, axe, gauche, droite). gauche est l'arbre des points qui le précèdent et droite celui des points
  qui le suivent, tous deux construits sur l'axe suivant ; après le dernier axe, on revient à l'axe 0.
  Deux points n'ont jamais la même coordonnée sur un axe.
rappel: points est une liste de points, comme [[2, 3], [5, 4]], et axe un indice de coordonnée.
exemples: |
  >>> construire_arbre([[9, 6], [2, 3], [5, 4]], 0)
  ([5, 4], 0, ([2, 3], 1, None, None), ([9, 6], 1, None, None))
cas_limites: |
  construire_arbre([], 0)
  construire_arbre([[1, 2]], 1)
  construire_arbre([[1, 2], [3, 0]], 1)
  construire_arbre([[3], [1], [2], [4]], 0)
entrees:
  p: parmi(1, 2, 2, 3, 4)
  echelle: parmi("entiers", "mesures", "signés", "grands")
  points: points_distincts(p, echelle, 1, 10)
  axe: entier(0, p - 1)
proprietes:
  - nom: La racine est un quadruplet, avec un point et l'axe demandé
    verifie: not points or (len(resultat) == 4 and list(resultat[0]) in points and resultat[1] == axe)
criteres: { tous_les_cas: 5 }
