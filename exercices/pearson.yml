# yaml-language-server: $schema=exercice.schema.json
titre: La distance de Pearson
competences: [Calculer une distance]
fonction: pearson(a, b)
autres_noms: [distance_pearson]
enonce: |
  Deux séries de notes se ressemblent si elles montent et descendent ensemble. Écris la fonction
  pearson(a, b), qui renvoie 1 - r, où r est la corrélation des listes a et b, de même longueur.
  Pour calculer r, retire d'abord à chaque valeur la moyenne de sa liste. r est alors la somme des
  produits des valeurs de même indice, divisée par la racine carrée de (somme des carrés de a
  multipliée par somme des carrés de b). Aucune des deux listes n'est constante.
rappel: Ses deux arguments sont des listes de nombres, de même longueur.
exemples: |
  >>> pearson([1, 2, 3], [10, 20, 30])
  0.0
  >>> pearson([1, 2, 3], [1, 3, 2])
  0.5
cas_limites: |
  pearson([1, 2], [2, 1])
  pearson([-1, 0, 1], [1, 0, 1])
entrees:
  n: entier(2, 12)
  echelle: parmi("petits", "entiers", "mesures", "signés", "grands")
  a: point(n, echelle)
  b: point(n, echelle)
condition: max(a) - min(a) > 0.05 and max(b) - min(b) > 0.05
proprietes:
  - nom: Le résultat est entre 0 et 2
    verifie: -1e-6 <= resultat <= 2 + 1e-6
  - nom: Ajouter 10 à toutes les valeurs d'une liste ne change rien
    appel: pearson([v + 10 for v in a], b)
    verifie: proche(resultat, autre)
