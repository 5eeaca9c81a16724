# yaml-language-server: $schema=exercice.schema.json
titre: Tester le vote
competences: [Écrire des tests]
tests: test_vote()
teste: vote
enonce: |
  Écris la fonction test_vote(), qui vérifie avec des assert que vote(classes) renvoie bien
  la classe la plus fréquente. Par exemple : assert vote(["A", "A", "B"]) == "A".

  Tes tests doivent réussir sur une fonction vote juste, et échouer sur des fonctions vote
  fausses, que le correcteur fabrique. Varie la place de la gagnante, et le nombre de
  classes. En cas d'égalité, plusieurs réponses sont justes : n'en impose pas une.
