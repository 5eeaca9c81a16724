# yaml-language-server: $schema=exercice.schema.json
titre: Un prototype par classe
competences: [Apprendre à partir des exemples]
fonction: prototypes(exemples)
enonce: |
  Pour classer plus vite, on peut remplacer tous les exemples d'une classe par un seul, leur prototype :
  chacun de ses descripteurs est la moyenne des leurs. Écris la fonction prototypes(exemples), qui renvoie
  une liste de couples (prototype, classe), un par classe, dans l'ordre que tu veux.
rappel: Son argument est une liste de couples (descripteurs, classe).
exemples: |
  >>> prototypes([([1, 2], "A"), ([8, 8], "B"), ([3, 5], "A")])
  [([2.0, 3.5], 'A'), ([8.0, 8.0], 'B')]
cas_limites: |
  prototypes([([4], "A")])
  prototypes([([0], "A"), ([0], "A"), ([6], "A")])
entrees:
  p: dimensions
  echelle: parmi("petits", "entiers", "mesures", "signés")
  famille: familles
  exemples: table(p, echelle, famille, 1, 12)
comparaison: sans_ordre
proprietes:
  - nom: Chaque classe a un prototype, et un seul
    verifie: memes_elements([classe for _, classe in resultat], list({classe for _, classe in exemples}))
