# yaml-language-server: $schema=exercice.schema.json
titre: La distance de Spearman
competences: [Calculer une distance]
fonction: spearman(a, b)
autres_noms: [distance_spearman]
enonce: |
  Deux jurés se ressemblent s'ils classent les candidats dans le même ordre, quelles que soient leurs
  notes. Le rang d'une valeur est le nombre de valeurs de sa liste qui sont plus petites qu'elle. Écris
  la fonction spearman(a, b), qui renvoie 6 × S / (n × (n² - 1)), où n est la longueur des deux listes,
  et S la somme des carrés des écarts entre le rang de a[i] et celui de b[i]. Chaque liste a au moins
  deux valeurs, toutes différentes.
rappel: Ses deux arguments sont des listes de nombres, de même longueur.
exemples: |
  >>> spearman([1, 2, 3], [10, 50, 900])
  0.0
  >>> spearman([12, 8, 15], [14, 11, 9])
  1.5
cas_limites: |
  spearman([1, 2], [2, 1])
  spearman([30, 10, 20, 40], [10, 30, 40, 20])
entrees:
  n: entier(2, 9)
  echelle: parmi("entiers", "mesures", "signés", "grands")
  a: liste(nombre(echelle), n, n, distincts=True)
  b: liste(nombre(echelle), n, n, distincts=True)
proprietes:
  - nom: Le résultat est entre 0 et 2
    verifie: -1e-6 <= resultat <= 2 + 1e-6
  - nom: Seul l'ordre des valeurs compte
    appel: spearman([3 * v + 10 for v in a], b)
    verifie: proche(resultat, autre)
