# yaml-language-server: $schema=exercice.schema.json
titre: Départager un vote
competences: [Faire voter les voisins]
fonction: vote_departage(voisins)
utilise: [vote]
enonce: |
  La liste voisins, jamais vide, contient les classes des voisins, du plus proche au plus
  lointain. Écris la fonction vote_departage(voisins), qui renvoie la classe la plus
  fréquente. Tant que plusieurs classes sont en tête à égalité, on écarte le voisin le
  plus lointain, et on recommence le vote.
rappel: Son argument est une liste de chaînes de caractères, comme ["A", "B", "A"].
indices:
  - >-
    Fais à la main le vote A, B, B, A, C. Combien de fois faut-il voter, et qui écartes-tu à
    chaque fois ?
  - >-
    Savoir qui gagne ne suffit pas : il faut savoir si la gagnante est seule en tête. Tu peux
    écrire à part une fonction qui donne toutes les classes en tête.
  - >-
    Tu ne sais pas d'avance combien de fois il faudra voter : quelle boucle convient ? La liste
    que tu reçois doit rester intacte.
exemples: |
  >>> vote_departage(["A", "B", "B"])
  'B'
  >>> vote_departage(["A", "B", "B", "A", "C"])
  'B'
cas_limites: |
  vote_departage(["A"])
  vote_departage(["B", "A"])
  vote_departage(["B", "C", "A"])
  vote_departage(["A", "B", "C", "C"])
  vote_departage(["A", "B", "C", "B", "C", "A"])
  vote_departage(["A", "B", "B", "A", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M"])
entrees:
  noms: familles
  voisins: suite(parmi(noms), 1, 30)
proprietes:
  - nom: Le résultat est l'une des classes de la liste
    verifie: resultat in voisins
  - nom: Une classe qui a plus de la moitié des voix gagne
    verifie: all(resultat == c for c in set(voisins) if 2 * voisins.count(c) > len(voisins))
