# yaml-language-server: $schema=exercice.schema.json
titre: Le carré de la distance
competences: [Calculer une distance]
fonction: distance2(a, b)
enonce: |
  Deux objets sont décrits par les listes de nombres a et b, de même longueur.
  Écris la fonction distance2(a, b), qui renvoie le carré de leur distance euclidienne :
  la somme des carrés des écarts, descripteur par descripteur, sans racine carrée.
  Elle doit marcher quel que soit le nombre de descripteurs.
rappel: Ses deux arguments sont des listes de nombres, de même longueur.
indices:
  - >-
    Pour a = [1, 2, 3] et b = [3, 1, 0], écris à la main les trois écarts, leurs carrés, puis
    leur somme.
  - >-
    Chaque écart se calcule entre deux descripteurs de même indice, l'un dans a, l'autre dans b.
    Quelle boucle te donne tous ces indices ?
  - >-
    Il te faut un accumulateur. Que vaut-il avant le premier tour, que lui ajoutes-tu à chaque
    tour, et quand est-il complet ?
exemples: |
  >>> distance2([3, 4], [0, 0])
  25
  >>> distance2([1, 2, 3], [3, 1, 0])
  14
cas_limites: |
  distance2([5], [2])
  distance2([1, 2], [1, 2])
  distance2([-1, -2], [2, 2])
  distance2([2, 2, 2], [2, 5, 5])
  distance2([0.5, 0], [0, 0.25])
  distance2([0, 1] * 98, [1, 1, 0, 0] * 49)
entrees:
  p: dimensions | entier(1, 20)
  echelle: echelles
  a: point(p, echelle)
  b: point(p, echelle)
proprietes:
  - nom: Le résultat n'est jamais négatif
    verifie: resultat >= 0
  - nom: Échanger les deux points ne change rien
    appel: distance2(b, a)
    verifie: proche(resultat, autre)
