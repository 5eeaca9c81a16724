# yaml-language-server: $schema=exercice.schema.json
titre: Le tri par sélection
competences: ["Parcourir, compter et trier"]
fonction: selection_en_place(valeurs)
arguments: en_place
enonce: |
  Écris la fonction selection_en_place(valeurs), qui range la liste valeurs par ordre croissant, sans
  en créer une autre. Pour chaque position, de gauche à droite, cherche le plus petit des éléments
  qui restent, et échange-le avec celui qui occupe cette position. La fonction ne renvoie rien.
rappel: Son argument est une liste de nombres.
exemples: |
  >>> valeurs = [7, 2, 9, 4]
  >>> selection_en_place(valeurs)
  >>> valeurs
  [2, 4, 7, 9]
cas_limites: |
  selection_en_place([])
  selection_en_place([2, 1])
  selection_en_place([3, 1, 3, 1])
entrees:
  echelle: parmi("petits", "entiers", "mesures", "grands")
  valeurs: suite(nombre(echelle), 0, 12)
proprietes:
  - nom: Aucun élément n'est perdu
    verifie: memes_elements(resultat, valeurs)
interdit: [sort, sorted, heapq]
