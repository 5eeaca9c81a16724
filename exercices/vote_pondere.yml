# yaml-language-server: $schema=exercice.schema.json
titre: Le vote pondéré
competences: [Faire voter les voisins]
fonction: vote_pondere(voisins)
utilise: [vote]
enonce: |
  La liste voisins, jamais vide, contient des couples (distance, classe), dans un ordre quelconque.
  Écris la fonction vote_pondere(voisins). Un voisin à la distance d donne 1 / d voix à sa classe,
  et la fonction renvoie la classe qui en a le plus. Si des voisins sont à la distance 0, eux seuls
  votent, avec une voix chacun. En cas d'égalité, renvoie l'une des classes en tête.
rappel: Son argument est une liste de couples (distance, classe), comme (0.5, "A").
exemples: |
  >>> vote_pondere([(1, "A"), (4, "B"), (5, "B")])
  'A'
  >>> vote_pondere([(2, "A"), (3, "B"), (4, "B")])
  'B'
cas_limites: |
  vote_pondere([(3, "A")])
  vote_pondere([(0.001, "A"), (0.001, "A"), (0, "B")])
  vote_pondere([(0, "A"), (0, "B"), (0, "B"), (1, "A"), (1, "A")])
  vote_pondere([(0, "B"), (0, "B"), (0, "A")])
entrees:
  noms: familles
  distances: parmi("entières", "fines", "grandes", "nulles")
  voisins: |
    suite(couple({
        "entières": entier(1, 9), "fines": decimal(0.01, 2, 2),
        "grandes": entier(100, 10_000), "nulles": entier(0, 4),
    }[distances], parmi(noms)), 1, 15)
proprietes:
  - nom: Le résultat est la classe de l'un des voisins
    verifie: resultat in [classe for _, classe in voisins]
criteres: { tous_les_cas: 5 }
