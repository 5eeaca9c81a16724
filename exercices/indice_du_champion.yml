# yaml-language-server: $schema=exercice.schema.json
titre: Le champion
competences: ["Parcourir, compter et trier"]
fonction: indice_du_champion(distances)
enonce: |
  Pour trouver la plus petite valeur d'une liste, on la parcourt en retenant le champion : le meilleur
  élément vu jusque-là. Écris la fonction indice_du_champion(distances), qui renvoie l'indice de la
  plus petite valeur de la liste, qui n'est pas vide. En cas d'égalité, le premier l'emporte.
rappel: Son argument est une liste de nombres.
exemples: |
  >>> indice_du_champion([12.3, 0.5, 1.1])
  1
  >>> indice_du_champion([4, 7, 2, 2])
  2
cas_limites: |
  indice_du_champion([5])
  indice_du_champion([1, 2, 3])
  indice_du_champion([30000, 20000, 10000])
entrees:
  echelle: echelles
  distances: suite(nombre(echelle).map(abs), 1, 14)
proprietes:
  - nom: Le résultat est un indice de la liste
    verifie: resultat in range(len(distances))
interdit: [min, max, sorted, sort, argmin]
