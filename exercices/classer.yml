# yaml-language-server: $schema=exercice.schema.json
titre: Classer un nouveau point
competences: [Faire voter les voisins, Programmer les k plus proches voisins]
fonction: classer(exemples, x, k)
utilise: [distance, distance2, vote, vote_departage, plus_proche, k_plus_proches]
enonce: |
  Un exemple est un couple (descripteurs, classe) : une liste de nombres et une chaîne.
  Écris la fonction classer(exemples, x, k), qui renvoie la classe la plus fréquente parmi
  les k exemples les plus proches du point x. k est compris entre 1 et le nombre d'exemples.
  En cas d'égalité, de distances ou de voix, fais le choix que tu veux.
rappel: >
  Chaque exemple est un couple (descripteurs, classe), comme ([1.4, 0.2], "setosa"),
  et x est une liste de descripteurs.
indices:
  - >-
    Classer, c'est répondre à deux questions l'une après l'autre : qui sont les voisins de x, et
    que disent-ils ?
  - >-
    Tu as déjà rencontré une fonction pour chacune de ces questions. Pour les deux, note ce
    qu'elle reçoit et ce qu'elle renvoie.
  - >-
    Affiche la liste des classes qui votent. En as-tu bien k, et viennent-elles des exemples les
    plus proches de x ?
exemples: |
  >>> classer([([0], "A"), ([2], "B"), ([3], "B"), ([9], "A")], [0], 1)
  'A'
  >>> classer([([0], "A"), ([2], "B"), ([3], "B"), ([9], "A")], [0], 3)
  'B'
cas_limites: |
  classer([([1], "A")], [0], 1)
  classer([([1], "A"), ([2], "B")], [0], 2)
  classer([([1], "B"), ([2], "A"), ([3], "A"), ([4], "B")], [0], 3)
  classer([([1], "A"), ([2], "B"), ([3], "B"), ([4], "A")], [0], 3)
  classer([([1], "A"), ([1], "B"), ([1], "B"), ([2], "A")], [1], 3)
  classer([([1], "B"), ([1], "B"), ([1], "A"), ([2], "A")], [1], 3)
  classer([([0, 3], "A"), ([2, 2], "B")], [0, 0], 1)
  classer([([10000], "A"), ([9000], "B")], [-9000], 1)
  classer([([n], c) for n, c in enumerate("ABCDDEE")], [0], 5)
  classer([([n], c) for n, c in enumerate("AAAAAABBBBBBB")], [0], 13)
  classer([([n], "loin") for n in range(150)] + [([-1], "près")], [-2], 1)
  classer([([0.0002], "A"), ([0.0001], "B"), ([0.0003], "C")], [0], 1)
  classer([([0] * 39 + [n], c) for n, c in [(2, "A"), (1, "B"), (3, "C")]], [0] * 40, 1)
entrees:
  p: dimensions
  echelle: echelles
  noms: familles
  exemples: table(p, echelle, noms, 2, 24)
  x: point(p, echelle)
  k: nombre_de_voisins(exemples)
condition: len({classe for _, classe in exemples}) > 1
cas: 300
proprietes:
  - nom: Le résultat est la classe de l'un des exemples
    verifie: resultat in [classe for _, classe in exemples]
criteres: { tous_les_cas: 5 }
