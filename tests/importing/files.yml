# Invented teachers' files, each with copies: `right` earns everything, `wrong` fails a written
# test, and `hidden` only a guessed one. `files` starts with the one to import.
- name: doctests
  files:
    prof.py: |
      def indice(tab, x):
          """Renvoie un indice de x dans la liste triée tab (n'importe lequel), ou -1 s'il est absent.

          >>> indice([1, 4, 9], 9)
          2
          >>> indice([1, 4, 9], 3)
          -1
          """
          return tab.index(x) if x in tab else -1
      assert [2, 2, 5][indice([2, 2, 5], 2)] == 2, "avec des doublons"
      assert indice([3, 5, 7, 8], 5) == 1
  right: |
    def indice(t, x):
        while t and t[-1] != x:
            t.pop()
        return len(t) - 1
  wrong: |
    def indice(t, x):
        return t.index(x) if x in t and t[0] != 2 else -1
  says: avec des doublons
  hidden: |
    def indice(t, x):
        return t.index(x) if x in t and len(t) > 1 else -1
- name: three-files-with-bans
  files:
    exo.py: |
      # --- HDR --- #
      SEUIL = 10
      # --- HDR --- #
      def recus(notes):
          return ...
      # Tests
      assert recus([12, 3]) == 1
    exo_corr.py: |
      def recus(notes):
          return len([n for n in notes if n >= SEUIL])
    exo_test.py: |
      for n in range(4):
          assert recus([15] * n + [2]) == n, f"Erreur avec {n} reçus"
      assert recus([2, 20] * 25000) == 25000
    sujet.md: |
      # Les reçus
      Compter les notes, des entiers de 0 à 20, qui atteignent `SEUIL`.
      !!! success "Garanties"
          Les notes sont des entiers.
      ??? success "Solution"
          return len([n for n in notes if n >= SEUIL])
      {{ IDE('exo', SANS="sum") }}
  statement: {has: [Les notes sont des entiers, sum], lacks: ["return len"]}
  right: |
    def recus(notes):
        return len(list(filter(lambda n: n >= SEUIL, notes)))
  wrong: |
    def recus(notes):
        return sum(n >= 10 for n in notes)
  hidden: |
    def recus(notes):
        return len([n for n in notes if n > SEUIL])
- name: an-object-that-must-be-left-as-it-was
  files:
    prof.py: |
      # --- PMT:env --- #
      class Pile:
          def __init__(self, valeurs):
              self.valeurs = valeurs
      # --- PMT:code --- #
      def hauteur(p):
          """Le nombre d'éléments de cette Pile, qui reste intacte."""
          ...
      # --- PMT:corr --- #
      def hauteur(p):
          return len(p.valeurs)
      # --- PMT:tests --- #
      assert hauteur(Pile([])) == 0
      # --- PMT:secrets --- #
      @auto_run
      def tests():
          p = Pile([4, 7])
          assert hauteur(p) == 2
          assert p.valeurs == [4, 7], "La pile a été modifiée"
  right: |
    def hauteur(p):
        return len(list(p.valeurs))
  wrong: |
    def hauteur(p):
        n = len(p.valeurs)
        p.valeurs.clear()
        return n
  says: la pile a été modifiée
- name: a-class-with-bounds-and-a-supplied-helper
  files:
    prof.py: |
      # Fonction fournie
      def minutes(h, m):
          return 60 * h + m
      class Horloge:
          """Horloge(h, m), où 0 <= h < 24 et 0 <= m < 60. avancer(duree) ajoute des minutes."""
          def __init__(self, h, m):
              self.h, self.m = h, m
          def avancer(self, duree):
              self.h, self.m = divmod((minutes(self.h, self.m) + duree) % 1440, 60)
          def lire(self):
              return self.h, self.m
          def __eq__(self, autre):
              return self.lire() == autre.lire()
      a = Horloge(23, 50)
      a.avancer(10)
      assert a.lire() == (0, 0)
      assert a == Horloge(0, 0)
      assert not Horloge(7, 5) == a
  right: |
    class Horloge:
        def __init__(self, h, m):
            self.t = minutes(h, m)
        def avancer(self, d):
            self.t += d
        def lire(self):
            return divmod(self.t % 1440, 60)
        def __eq__(self, autre):
            return self.lire() == autre.lire()
  hidden: |
    class Horloge:
        def __init__(self, h, m):
            self.t = minutes(h, m)
        def avancer(self, d):
            self.t += 10
        def lire(self):
            return divmod(self.t % 1440, 60)
        def __eq__(self, autre):
            return self.lire() == autre.lire()
- name: output-read-by-a-harness
  files:
    prof.py: |
      import contextlib, io
      def rebours(n):
          """Affiche les entiers de n à 1, un par ligne. n est un entier naturel."""
          for i in range(n, 0, -1):
              print(i)
      def sortie(n):
          with contextlib.redirect_stdout(io.StringIO()) as ecran:
              rebours(n)
          return ecran.getvalue().split()
      assert sortie(3) == ["3", "2", "1"]
      assert sortie(1) == ["1"]
  right: |
    def rebours(n):
        while n:
            print(n)
            n -= 1
  wrong: |
    def rebours(n):
        return list(range(n, 0, -1))
  hidden: |
    def rebours(n):
        for i in range(min(n, 3), 0, -1):
            print(i)
- name: a-keyboard-in-a-doctest
  files:
    prof.py: |
      def note():
          """Redemande un entier, jusqu'à ce qu'il soit entre 0 et 20, et le renvoie.

          >>> from unittest.mock import patch
          >>> with patch("builtins.input", side_effect=["25", "12"]):
          ...     note()
          12
          >>> with patch("builtins.input", side_effect=["3"]):
          ...     note()
          3
          """
          n = int(input("Note ? "))
          return n if 0 <= n <= 20 else note()
  right: |
    def note():
        n = -1
        while n not in range(21):
            n = int(input("> "))
        return n
  hidden: |
    def note():
        n = int(input())
        return n if 0 <= n <= 20 else int(input())
- name: unittest-and-a-validator
  files:
    prof.py: |
      import unittest
      def equilibre(texte):
          """Dit si les parenthèses de ce texte se ferment bien. Lève TypeError pour None."""
          n = 0
          for c in texte:
              n += {"(": 1, ")": -1}.get(c, 0)
              if n < 0:
                  return False
          return n == 0
      class Tests(unittest.TestCase):
          def setUp(self):
              self.bon = "(a)(b)"
          def test_tout(self):
              self.assertTrue(equilibre(self.bon))
              self.assertEqual(equilibre("((a)"), False, "il en manque une")
              with self.assertRaises(TypeError):
                  equilibre(None)
  right: |
    def equilibre(t):
        t = "".join(c for c in t if c in "()")
        return t == "" or "()" in t and equilibre(t.replace("()", ""))
  wrong: |
    def equilibre(t):
        return t[0] == "("
  says: il en manque une
  hidden: |
    def equilibre(t):
        return list(t).count("(") == t.count(")")
- name: a-table-in-a-file
  files:
    prof.py: |
      import csv
      def charger(nom):
          """(fournie) La table, en dictionnaires."""
          with open(nom, encoding="utf-8") as f:
              return list(csv.DictReader(f, delimiter=";"))
      def noms(table, ville):
          """Les noms des lignes de la table qui ont cette ville, dans l'ordre de votre choix."""
          return [l["nom"] for l in table if l["ville"] == ville]
      t = charger("clubs.csv")
      assert sorted(noms(t, "Pau")) == ["Aviron", "Échecs"]
      assert noms(t, "Dax") == []
    clubs.csv: "nom;ville\nÉchecs;Pau\nJudo;Agen\nAviron;Pau\nGo;Auch\n"
  right: |
    def noms(table, ville):
        return [l["nom"] for l in reversed(table) if l["ville"] == ville]
  hidden: |
    def noms(table, ville):
        return [l["nom"] for l in table if l["ville"] == ville == "Pau"]
- name: several-answers
  files:
    prof.py: |
      def paire(t, s):
          """Deux indices dont les valeurs font s. S'il y en a plusieurs, n'importe lesquels."""
          return next((i, j) for j in range(len(t)) for i in range(j) if t[i] + t[j] == s)
      for s in (5, 7, 9):
          i, j = paire([1, 2, 3, 4, 5], s)
          assert i != j and (i + 1) + (j + 1) == s
  notes: ne se devinent pas
  right: |
    def paire(t, s):
        return next((i, j) for i in range(len(t)) for j in range(len(t)) if i != j and t[i] + t[j] == s)
  wrong: |
    def paire(t, s):
        return 0, 3
- name: a-constant-gains-nothing-from-a-sum
  files:
    prof.py: |
      def jours(mois):
          """La durée d'un mois, de 1 à 12, dans une année ordinaire."""
          return 28 if mois == 2 else 30 if mois in (4, 6, 9, 11) else 31
      assert jours(2) == 28
      assert sum(jours(m) for m in range(1, 13)) == 365
  right: |
    def jours(m):
        return [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][m - 1]
  hidden: |
    def jours(m):
        return [30, 28, 31, 31, 31, 30, 31, 31, 30, 31, 30, 31][m - 1]
- name: a-graph
  files:
    prof.py: |
      def degre(graphe, s):
          """Le nombre de voisins du sommet s, dans ce graphe non orienté."""
          return len(graphe[s])
      assert degre({"A": ["B"], "B": ["A", "C"], "C": ["B"], "D": []}, "B") == 2
      assert degre({"A": ["B"], "B": ["A"]}, "A") == 1
  right: |
    def degre(g, s):
        return sum(s in voisins for voisins in g.values())
  hidden: |
    def degre(g, s):
        return min(2, len(g[s]))
- name: a-whole-program
  files:
    prof.py: |
      """Demande deux entiers, et affiche leur produit."""
      a = int(input("a ? "))
      b = int(input("b ? "))
      print(a * b)
  right: |
    print(int(input()) * int(input("Le second : ")))
  hidden: |
    print(int(input()) + int(input()))
- name: a-whole-program-with-a-threshold
  files:
    prof.py: |
      """Demande un âge, et affiche Majeur à partir de 18 ans, Mineur avant."""
      print("Majeur" if int(input()) >= 18 else "Mineur")
  right: |
    print("Mineur" if int(input("Âge ? ")) < 18 else "Majeur")
  hidden: |
    print("Majeur" if int(input()) > 18 else "Mineur")
- name: a-procedure-that-must-return-nothing
  files:
    prof.py: |
      import random
      def double(t):
          """Double chaque élément, en place, et ne renvoie rien."""
          t[:] = [2 * x for x in t]
      for n in (2, 3000):
          t = [random.randrange(99) for _ in range(n)]
          attendu = [2 * x for x in t]
          r = double(t)
          assert r is None, "Elle ne renvoie rien"
          assert t == attendu
  right: |
    def double(t):
        for i in range(len(t)):
            t[i] *= 2
  wrong: |
    def double(t):
        t[:] = [2 * x for x in t]
        return t if len(t) > 100 else None
  says: elle ne renvoie rien
- name: an-object-that-is-printed
  files:
    prof.py: |
      class Duree:
          """Duree(s) est une durée en secondes."""
          def __init__(self, s):
              self.s = s
          def __str__(self):
              return f"{self.s // 60} min {self.s % 60}"
          def __len__(self):
              return self.s
      print(Duree(75))
  notes: __len__ n'a pas de test
  right: |
    class Duree:
        def __init__(self, s):
            self.texte = "%d min %d" % divmod(s, 60)
        def __str__(self):
            return self.texte
  wrong: |
    class Duree:
        def __init__(self, s):
            self.s = s
        def __str__(self):
            return f"0 min {self.s}"
- name: a-long-loop-and-a-stopwatch
  files:
    prof.py: |
      import time
      def ou(a, b):
          """Le ou exclusif de deux octets."""
          return a ^ b
      debut = time.time()
      for a in range(256):
          for b in range(256):
              assert ou(a, b) == (a | b) - (a & b)
      assert time.time() - debut < 600
  notes: "ligne 9 : ce test ne dépend pas du code de l'élève"
  right: |
    def ou(a, b):
        return (a | b) & ~(a & b)
  wrong: |
    def ou(a, b):
        return (a ^ b) % 128 if a > 128 else a ^ b
- name: ties-in-a-text
  files:
    prof.py: |
      def frequente(texte):
          """La lettre la plus fréquente de ce texte, qui n'est pas vide."""
          return max(texte, key=texte.count)
      print(frequente("abracadabra"))
  right: |
    def frequente(texte):
        return max(sorted(texte, reverse=True), key=texte.count)
  answers: [non]
  hidden: |
    def frequente(texte):
        return min(texte)
- name: a-result-that-the-tests-sort
  files:
    prof.py: |
      def pairs(t):
          """Les entiers pairs de la liste, qui peut en contenir d'autres."""
          return [x for x in t if x % 2 == 0]
      r = pairs([4, 1, 2])
      r.sort()
      assert r == [2, 4]
      assert pairs([3, 6]) == [6]
  right: |
    def pairs(t):
        return [x for x in t[::-1] if x % 2 == 0]
- name: an-approximation
  files:
    prof.py: |
      def racine(x, ecart):
          """Une valeur approchée de la racine carrée de x, à ecart près."""
          r = 0.0
          while r * r < x:
              r += ecart
          return r
      assert abs(racine(2, 0.01) - 1.414) < 0.02
      assert abs(racine(9, 0.1) - 3) < 0.2
  right: |
    def racine(x, ecart):
        return x ** 0.5
  wrong: |
    def racine(x, ecart):
        return x / 2
- name: a-cache-in-the-starter
  files:
    exo.py: |
      memo = {0: 0}
      def somme(n):
          """La somme des entiers de 1 à n."""
          if n not in memo:
              memo[n] = ...
          return memo[n]
    exo_corr.py: |
      memo = {0: 0}
      def somme(n):
          if n not in memo:
              memo[n] = n + somme(n - 1)
          return memo[n]
    exo_test.py: |
      for n in range(0, 300, 7):
          assert somme(n) == n * (n + 1) // 2
  statement: {lacks: [fourni]}
  right: |
    def somme(n):
        return sum(range(n + 1))
- name: a-class-and-a-function-that-are-both-tested
  files:
    prof.py: |
      class Sac:
          """Sac() est vide. mettre(x) y ajoute un entier, et contenu() en donne la liste."""
          def __init__(self):
              self.t = []
          def mettre(self, x):
              self.t.append(x)
          def contenu(self):
              return list(self.t)
      def poids(sac):
          """La somme du contenu de ce Sac."""
          return sum(sac.contenu())
      s = Sac()
      s.mettre(2)
      s.mettre(5)
      assert s.contenu() == [2, 5]
      assert poids(s) == 7
      assert poids(Sac()) == 0
  right: |
    class Sac:
        def __init__(self):
            self.objets = ()
        def mettre(self, x):
            self.objets += (x,)
        def contenu(self):
            return list(self.objets)
    def poids(sac):
        return sum(sac.contenu())
  wrong: |
    class Sac:
        def __init__(self):
            self.objets = []
        def mettre(self, x):
            self.objets.insert(0, x)
        def contenu(self):
            return self.objets
    def poids(sac):
        return sum(sac.contenu())
- name: a-solution-under-a-working-name
  files:
    prof.py: |
      # --- PYODIDE:code --- #
      def triple(n):
          ...
      # --- PYODIDE:corr --- #
      def triple2(n):
          return 3 * n
      # --- PYODIDE:tests --- #
      assert triple(2) == 6
  notes: triple2 est pris pour triple
  right: |
    def triple2(n):
        return 3 * n
- name: a-solution-in-the-page-and-a-header
  files:
    prof.py: |
      """Auteur : C. Exemple"""
      def carres(n):
          """Note pour moi : SECRET"""
          return [i * i for i in range(n)]
      assert carres(3) == [0, 1, 4]
    sujet.md: |
      # Les carrés
      Écrire la fonction `carres(n)`, qui renvoie la liste des carrés de 0 à n - 1.

      ## Pour aller plus loin
      Et voilà :
      ```python
      def f(taille):
          return [k*k for k in range(taille)]
      ```
      La liste peut être vide.

      ## Corrigé
      SECRET
  notes: n'est pas repris dans l'énoncé, car c'est la solution
  statement: {has: [peut être vide], lacks: [SECRET, Exemple, range]}
  right: |
    def carres(n):
        return [i ** 2 for i in range(n)]
- name: a-method-that-is-tested-after-a-function
  files:
    prof.py: |
      class Lampe:
          def __init__(self):
              self.allumee = False
          def basculer(self):
              self.allumee = not self.allumee
      def compter(lampes):
          """Renvoie le nombre de lampes allumées."""
          return len([l for l in lampes if l.allumee])
      assert compter([Lampe()]) == 0
      l = Lampe()
      l.basculer()
      assert l.allumee == True
      assert compter([l, Lampe()]) == 1
  right: |
    class Lampe:
        def __init__(self):
            self.allumee = False
        def basculer(self):
            self.allumee ^= True
    def compter(lampes):
        return sum(l.allumee for l in lampes)
  wrong: |
    def compter(lampes):
        return sum(l.allumee for l in lampes)
- name: a-repr-that-is-only-printed
  files:
    prof.py: |
      class Tirelire:
          """Vide au départ. ajouter(n) y met n euros, et print affiche « 7 euros »."""
          def __init__(self):
              self.somme = 0
          def ajouter(self, n):
              self.somme += n
          def __repr__(self):
              return f"{self.somme} euros"
      t = Tirelire()
      t.ajouter(7)
      assert str(t) == "7 euros"
  right: |
    class Tirelire:
        def __init__(self):
            self.pieces = []
        def ajouter(self, n):
            self.pieces.append(n)
        def __str__(self):
            return str(sum(self.pieces)) + " euros"
- name: a-constant-that-an-asked-function-computes
  files:
    prof.py: |
      def carre(n):
          """Le carré de l'entier n."""
          return n * n
      CARRES = [carre(i) for i in range(11)]
      def racine(c):
          """L'entier de 0 à 10 dont c est le carré, d'après CARRES."""
          return CARRES.index(c)
      assert carre(4) == 16
      assert racine(49) == 7
  right: |
    def carre(n):
        return n ** 2
    def racine(c):
        return [i for i in range(11) if CARRES[i] == c][0]
- name: several-numbers-on-a-line
  files:
    prof.py: |
      """Lit deux entiers sur une ligne, puis des entiers sur une autre, et affiche un calcul."""
      a, b = map(int, input().split())
      ligne = input()
      print(a * b + sum([int(x) for x in ligne.split(",")]))
  right: |
    a, b = input().split()
    print(sum(map(int, input().split(","))) + int(a) * int(b))
  hidden: |
    a, b = input().split()
    print(sum(map(int, input().split(","))) + int(a) + int(b))
- name: a-program-that-stops-reading-early
  files:
    prof.py: |
      """Lit n, puis n entiers, et affiche oui si l'un d'eux vaut 5, non sinon."""
      n = int(input())
      vu = "non"
      for _ in range(n):
          if int(input()) == 5:
              vu = "oui"
              break
      print(vu)
  right: |
    print("oui" if 5 in [int(input()) for _ in range(int(input()))] else "non")
  hidden: |
    print("oui" if 5 in [int(input()) for _ in range(int(input()))][:2] else "non")
- name: a-page-about-another-function
  files:
    prof.py: |
      def aire(l, h):
          return l * h
      assert aire(2, 3) == 6
    sujet.md: Écrire la fonction `perimetre`, qui prend les côtés `l` et `h` d'un rectangle.
  notes: l'énoncé parle de perimetre, et jamais de aire
  right: |
    def aire(l, h):
        return h * l
- name: a-deep-recursion
  files:
    prof.py: |
      import sys
      sys.setrecursionlimit(2500)
      def somme(n):
          """La somme des entiers de 1 à n, pour n positif ou nul."""
          return 0 if n == 0 else n + somme(n - 1)
      assert somme(4) == 10
      assert somme(2000) == 2001000
  right: |
    def somme(n):
        return n and n + somme(n - 1)
- name: a-base-in-memory
  files:
    prof.py: |
      import sqlite3
      # fourni
      def executer(requete):
          base = sqlite3.connect(":memory:")
          base.executescript("CREATE TABLE t(n); INSERT INTO t VALUES (17), (15);")
          return list(base.execute(requete))
      def ages():
          """Les lignes de t, triées, par executer."""
          return executer("SELECT n FROM t ORDER BY n")
      assert ages() == [(15,), (17,)]
  right: |
    def ages():
        return sorted(executer("SELECT * FROM t"))
  wrong: |
    def ages():
        return executer("SELECT * FROM t")
