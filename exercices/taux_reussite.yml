# yaml-language-server: $schema=exercice.schema.json
titre: Le taux de réussite
competences: [Évaluer un classifieur]
fonction: taux_reussite(train, test, k)
utilise: [classer]
enonce: |
  Le jeu d'entraînement train et le jeu de test test sont deux listes d'exemples, jamais vides.
  Écris la fonction taux_reussite(train, test, k). Elle classe chaque exemple de test d'après
  ses k plus proches voisins dans train, et renvoie la proportion de bonnes réponses :
  un nombre entre 0 et 1, sans l'arrondir.
rappel: >
  train et test sont des listes de couples (descripteurs, classe), comme ([1.4, 0.2], "setosa").
indices:
  - >-
    Sur 4 exemples de test, 3 sont bien classés. Que doit renvoyer ta fonction, et par quel
    calcul ?
  - >-
    Pour un exemple de test, tu connais sa vraie classe, et classer en propose une. Que donnes-
    tu à classer, pour qu'elle ne voie pas la réponse ?
  - >-
    Compte les bonnes réponses avec un accumulateur. Sur quel jeu porte ta boucle, et donc ta
    division ?
exemples: |
  >>> taux_reussite([([0], "A"), ([10], "B")], [([1], "A"), ([8], "B"), ([2], "B"), ([9], "B")], 1)
  0.75
  >>> taux_reussite([([0], "A"), ([2], "B"), ([3], "B")], [([0], "B"), ([1], "A")], 3)
  0.5
cas_limites: |
  taux_reussite([([0], "A")], [([0], "A")], 1)
  taux_reussite([([0], "A")], [([0], "B")], 1)
  taux_reussite([([0], "A"), ([5], "B")], [([1], "A"), ([1], "A"), ([1], "B")], 1)
  taux_reussite([([0, 3], "A"), ([2, 2], "B")], [([0, 0], "B")], 1)
  taux_reussite([([n], c) for n, c in enumerate("ABBABAB")], [([0], "B")], 3)
  taux_reussite([([n], c) for n, c in enumerate("AAAAAABBBBBBB")], [([0], "B")], 13)
  taux_reussite([([0], "oui")], [([n], "non" if n < 61 else "oui") for n in range(97)], 1)
  taux_reussite([([0.0002], "A"), ([0.0001], "B"), ([0.0003], "C")], [([0], "B")], 1)
  taux_reussite([([0] * 39 + [n], c) for n, c in [(2, "A"), (1, "B"), (3, "C")]], [([0] * 40, "B")], 1)
  taux_reussite([([n], "loin") for n in range(150)] + [([-1], "près")], [([-2], "près")], 1)
  taux_reussite([([10000], "A"), ([9000], "B"), ([9500], "C")], [([-9000], "B")], 1)
entrees:
  p: parmi([1, 2, 2, 3, 4])
  echelle: echelles
  noms: familles
  train: table(p, echelle, noms[:3], 1, 14)
  test: table(p, echelle, noms[:3], 1, 7)
  k: nombre_de_voisins(train)
proprietes:
  - nom: Le taux est compris entre 0 et 1
    verifie: 0 <= resultat <= 1
  - nom: Le taux correspond à un nombre entier de bonnes réponses
    verifie: proche(resultat * len(test), float(round(resultat * len(test))))
