# yaml-language-server: $schema=exercice.schema.json
# Un exercice complet, à transformer en le vôtre. Sa correction est le fichier de même nom dans corrections/.

titre: Compter les valeurs au-dessus d'un seuil
fonction: nouvel_exercice(valeurs, seuil)

# Les exercices dont l'élève peut appeler la fonction.
# utilise: [autre_exercice]

# Ce que l'exercice fait travailler : « grader bilan » en suit la maîtrise.
# competences: [Parcourir une liste]

enonce: |
  Écris la fonction nouvel_exercice(valeurs, seuil), qui renvoie le nombre d'éléments
  de la liste valeurs strictement plus grands que seuil.

# Montrés à l'élève, et vérifiés sur la correction.
exemples: |
  >>> nouvel_exercice([12, 8, 15], 10)
  2

# Des appels à ne pas manquer. La correction en donne les résultats.
cas_limites: |
  nouvel_exercice([], 0)
  nouvel_exercice([10, 10], 10)

# Une ligne par paramètre ; chacune voit celles du dessus. Les mots disponibles : entier, decimal,
# booleen, texte, parmi, liste, couple, uplet, ensemble, dictionnaire, fiche.
entrees:
  valeurs: liste(entier(-20, 20), 0, 10)
  seuil: entier(-20, 20)

# Chaque propriété est un critère : une fonction presque juste gagne ainsi quelques points.
proprietes:
  - nom: Le résultat ne dépasse pas la longueur de la liste
    verifie: 0 <= resultat <= len(valeurs)

# Des noms ou des constructions que l'élève n'a pas le droit d'employer.
# interdit: [sum, import]
