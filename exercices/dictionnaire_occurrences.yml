# yaml-language-server: $schema=exercice.schema.json
titre: Un dictionnaire d'occurrences
competences: ["Parcourir, compter et trier"]
fonction: dictionnaire_occurrences(classes)
arguments: libres
enonce: |
  Écris la fonction dictionnaire_occurrences(classes), qui renvoie un dictionnaire : ses clés sont les
  éléments de la liste classes, et ses valeurs disent combien de fois chacun y figure. La liste ne
  sert plus ensuite : tu peux la vider si cela t'arrange.
rappel: Son argument est une liste de chaînes de caractères.
exemples: |
  >>> dictionnaire_occurrences(["A", "B", "A"])
  {'A': 2, 'B': 1}
cas_limites: |
  dictionnaire_occurrences([])
  dictionnaire_occurrences(["A", "A", "A"])
entrees:
  famille: familles
  classes: suite(parmi(famille), 0, 15)
proprietes:
  - nom: Les clés sont les éléments de la liste
    verifie: set(resultat.keys()) == set(classes)
interdit: [Counter, count]
