# yaml-language-server: $schema=exercice.schema.json
titre: Le vote des voisins
competences: [Faire voter les voisins]
fonction: vote(classes)
enonce: |
  Écris la fonction vote(classes), qui renvoie la classe la plus fréquente d'une liste
  de classes, jamais vide. En cas d'égalité, renvoie l'une des classes arrivées en tête,
  celle que tu veux. Les noms des classes ne sont pas connus à l'avance.
rappel: Son argument est une liste de chaînes de caractères, comme ["A", "B", "A"].
indices:
  - >-
    Dépouille à la main le vote A, B, C, B. Que notes-tu sur ta feuille à chaque bulletin ?
  - >-
    Sépare le travail en deux : d'abord compter les voix de chaque classe, ensuite désigner la
    gagnante. Un dictionnaire d'occurrences convient pour compter.
  - >-
    Pour désigner la gagnante, garde un champion en parcourant tes comptes. Que compares-tu, et
    que renvoies-tu : des voix, ou une classe ?
exemples: |
  >>> vote(["versicolor", "versicolor", "virginica"])
  'versicolor'
  >>> vote(["A", "B", "C", "B"])
  'B'
cas_limites: |
  vote(["A"])
  vote(["A", "B"])
  vote(["B", "B", "B"])
  vote(["A", "B", "B", "C", "C"])
  vote(["A", "B", "A", "C", "C", "A"])
  vote(["un"] * 130 + ["deux"] * 140 + ["trois"] * 135)
entrees:
  noms: familles
  classes: suite(parmi(noms), 1, 40)
proprietes:
  - nom: Le résultat est l'une des classes de la liste
    verifie: resultat in classes
  - nom: Une classe qui a plus de la moitié des voix gagne
    verifie: all(resultat == c for c in set(classes) if 2 * classes.count(c) > len(classes))
