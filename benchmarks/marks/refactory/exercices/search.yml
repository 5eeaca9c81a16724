titre: La place d'un nombre
fonction: search(x, seq)
enonce: |
  seq est une liste ou un tuple de nombres, rangés dans l'ordre croissant. Renvoie le premier
  indice où x peut être inséré sans déranger cet ordre.
exemples: |
  >>> search(7, [1, 5, 10])
  2
  >>> search(5, (1, 5, 10))
  1
cas_limites: |
  search(100, [])
  search(-100, ())
  search(10, (-5, -1, 3, 5, 7, 10))
entrees:
  nombres: liste(entier(-20, 20), 0, 8, distincts=True)
  seq: parmi(sorted(nombres), tuple(sorted(nombres)))
  x: parmi(entier(-25, 25), parmi(nombres or [0]))
