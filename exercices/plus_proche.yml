# yaml-language-server: $schema=exercice.schema.json
titre: Le plus proche voisin
competences: [Programmer les k plus proches voisins]
fonction: plus_proche(exemples, x)
utilise: [distance, distance2]
enonce: |
  Un exemple est un couple (descripteurs, classe) : une liste de nombres et une chaîne.
  Écris la fonction plus_proche(exemples, x), qui renvoie la classe de l'exemple le plus
  proche du point x, pour la distance euclidienne. La liste n'est jamais vide.
  Si plusieurs exemples sont aussi proches, choisis celui que tu veux.
rappel: >
  Chaque exemple est un couple (descripteurs, classe), comme ([1.4, 0.2], "setosa"),
  et x est une liste de descripteurs.
indices:
  - >-
    Un exemple est un couple. Laquelle de ses deux parties sert à mesurer la distance à x, et
    laquelle est à renvoyer ?
  - >-
    C'est la recherche d'un minimum : parcours les exemples en gardant le champion, celui qui
    est le plus proche jusque-là.
  - >-
    Quel exemple peut être le premier champion ? Quand un autre le bat, fais la liste de tout ce
    que tu dois retenir de lui.
exemples: |
  >>> plus_proche([([0, 0], "A"), ([5, 5], "B"), ([9, 0], "C")], [4, 3])
  'B'
  >>> plus_proche([([180, 75], "milieu"), ([192, 88], "défenseur")], [176, 70])
  'milieu'
cas_limites: |
  plus_proche([([1], "A")], [5])
  plus_proche([([0], "B"), ([1], "A")], [0])
  plus_proche([([0], "A"), ([2], "B")], [1])
  plus_proche([([0, 3], "A"), ([2, 2], "B")], [0, 0])
  plus_proche([([10000], "A"), ([9000], "B")], [-9000])
  plus_proche([([n], "loin") for n in range(150)] + [([-1], "près")], [-2])
  plus_proche([([0.0002], "A"), ([0.0001], "B"), ([0.0003], "C")], [0])
  plus_proche([([0] * 39 + [n], c) for n, c in [(2, "A"), (1, "B"), (3, "C")]], [0] * 40)
entrees:
  p: dimensions
  echelle: echelles
  noms: familles
  exemples: table(p, echelle, noms, 1, 24)
  x: point(p, echelle)
proprietes:
  - nom: Le résultat est la classe de l'un des exemples
    verifie: resultat in [classe for _, classe in exemples]
criteres: { tous_les_cas: 5 }
