titre: Sans les doublons
fonction: remove_extras(lst)
enonce: |
  Renvoie une nouvelle liste, où ne reste que la première apparition de chaque élément de lst.
exemples: |
  >>> remove_extras([5, 2, 1, 2, 3])
  [5, 2, 1, 3]
cas_limites: |
  remove_extras([])
  remove_extras([1, 1, 1, 2, 3])
entrees:
  lst: liste(entier(0, 6), 0, 9)
