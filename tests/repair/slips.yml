# Invented functions. Each `# nature` marks a line that holds a slip of that nature.
- |
  def distance2(a, b):
      s = 0
      for i in range(len(a))  # syntaxe
          s = s + (a[i] - b[i]) ** 2
      return s
- |
  def distance2(a, b):
      s = 0
      for i in range(len(a)):
          s = s + (a[i] - b[i] ** 2  # syntaxe
      return s
- |
  def distance2(a, b):
      s = 0
      for i in range(len(a)):
          s = s + (a[i] - b[i]) ** 2
  return s  # syntaxe
- |
  def hamming(a, b):
      n = 0
      for u, v in zip(a, b):
          if u = v:  # syntaxe
              n += 1
      return len(a) - n
- |
  def distance2(a, b):
      écart = 0
      for i in range(len(a)):
          écart = écart + (a[i] - b[i]) ** 2
      return ecart  # nom
- |
  def majorite(l):
      return max(l, key=l.count)
  def classer(exemples, x, k):
      return majoritee(k_plus_proches(exemples, x, k))  # nom
- |
  def distance2(a, b):
      carres = []
      for u, v in zip(a, b):
          carres.apend((u - v) ** 2)  # nom
      return sum(carres)
- |
  def distance2(a, b):
      sum = [(u - v) ** 2 for u, v in zip(a, b)]
      return sum(sum)  # nom
- |
  def distance(A, B):
      return sqrt(sum((u - v) ** 2 for u, v in zip(A, B)))  # import
- |
  def distance2(a, b):
      print("distance :", sum((u - v) ** 2 for u, v in zip(a, b)))  # print
- |
  def distance2(a, b):
      i, s = 0, 0
      while i <= len(a):  # comparaison
          s += (a[i] - b[i]) ** 2; i += 1
      return s
- |
  def matrice_confusion(vraies, predites, classes):
      couples = list(zip(vraies, predites))
      return [[len([1 for v, p in couples if v == l or p == c]) for c in classes] for l in classes]  # condition
- |
  def distance2(a, b):
      s = 0
      for i in range(len(a)):
          u = a[i]
          v = a[i]  # variable
          s += (u - v) ** 2
      return s
- |
  EXPOSANT = 3  # valeur_de_depart
  def distance2(a, b):
      return sum((u - v) ** EXPOSANT for u, v in zip(a, b))
- |
  def classer(exemples, x, k):
      voisins = k_plus_proches(exemples, x, 3)  # constante
      return vote(voisins)
- |
  def ecart(p, q):
      return sum((p[i] - q[i]) ** 2 for i in range(len(p) - 1))  # borne
  def plus_proche(exemples, x):
      return min(exemples, key=lambda e: ecart(e[0], x))[1]
- |
  def k_plus_proches(exemples, x, k):
      couples = sorted((distance(d, x), c) for d, c in exemples)
      return [couple[0] for couple in couples[:k]]  # indice
- |
  def distance2(a, b):
      s = 0
      for i in range(len(a)):
          s = s + (a[i] - b[i]) ^ 2  # operateur
      return s
- |
  def distance(A, B):
      s = sum((u - v) ** 2 for u, v in zip(A, B))
      return s ** 1/2  # parentheses
- |
  def classer(exemples, x, k):
      voisins = k_plus_proches(exemples, k, x)  # ordre
      return vote(voisins)
- |
  def vote(classes):
      voix = {c: classes.count(c) for c in classes}
      return min(voix, key=voix.get)  # fonction
- |
  def distance2(a, b):
      s = 0
      for u, v in zip(a, b): s =+ (u - v) ** 2  # affectation
      return s
- |
  def k_plus_proches(exemples, x, k):
      couples = [(distance(d, x), c) for d, c in exemples]
      sorted(couples)  # resultat_perdu
      return [c for d, c in couples[:k]]
- |
  def classer(exemples, x, k):
      voisins = k_plus_proches(exemples, x, k)
      vote(voisins)  # return
- |
  def distance2(a, b):
      s = 0
      for u, v in zip(a, b):
          s += (u - v) ** 2
          return s  # indentation
- |
  def distance2(a, b):
      for u, v in zip(a, b):
          s = 0  # place
          s += (u - v) ** 2
      return s
- |
  def hamming(a, b):
      n = 0
      for u, v in zip(a, b):
          if u == v:
              break  # deroulement
          n += 1
      return n
- |
  def vote(classes):
      record = 0
      for c in classes:
          if classes.count(c) > record:  # mise_a_jour
              elue = c
      return elue
- |
  def distance2(a, b):
      i = s = 0
      while i < len(a):  # avancement
          s += (a[i] - b[i]) ** 2
      return s
- |
  def distance2(a, b):
      for u, v in zip(a, b):
          s += (u - v) ** 2  # initialisation
      return s
- |
  def normalisation(donnees):
      bas = [min(c) for c in zip(*donnees)]
      haut = [max(c) for c in zip(*donnees)]
      return [[(v - b) / (h - b) for v, b, h in zip(l, bas, haut)] for l in donnees]  # cas_particulier
- |
  def matrice_confusion(vraies, predites, classes):
      m = [[0] * len(classes)] * len(classes)  # copie
      for v, p in zip(vraies, predites):
          m[classes.index(v)][classes.index(p)] += 1
      return m
- |
  def vote(classes):
      voix = {}
      for c in classes:
          voix[c] = voix.get(c, 0) + 1
      return max(voix)  # tri
- |
  def manhattan(a, b):
      s = 0
      for u, v in zip(a, b):
          s += u - v  # etape_oubliee
      return s
- |
  def distance2(a, b):
      s = sum((u - v) ** 2 for u, v in zip(a, b))
      return round(s, 2)  # etape_en_trop
- |
  def distance2(a, b):
      s = 0
      for i in range(len(a)):
          e = a[i] + b[i]  # operateur
          s = e ** 2  # affectation
      return s
- |
  def distance(A, B)  # syntaxe
      s = 0
      for i in range(len(A) + 1):  # borne
          s += (A[i] - B[i]) ** 2
      return sqrt(s)  # import
- |
  def en_pixels(grille):
      pixels = []
      for ligne in grille:
          for c in ligne:
              if c == "#": pixels.append("1")  # constante
              else: pixels.append("0")
      return pixels
- |
  def vote(classes, voix={}):  # copie
      for c in classes:
          voix[c] = voix.get(c, 0) + 1
      return max(voix, key=voix.get)
- |
  from functools import lru_cache
  @lru_cache(maxsize=None)
  def carre(x):
      return x * 2  # operateur
  def distance2(a, b):
      return sum(carre(u - v) for u, v in zip(a, b))
- |
  def hamming(a, b):
      n = 0
      i = 0
      for u in a:
          if u != b[i]:  # mise_a_jour
              n += 1
      return n
- |
  def hamming(a, b):
      vus = []
      def compare(i):
          vus.append(a[i] == b[i])  # comparaison
      for i in range(len(a)):
          compare(i)
      return sum(vus)
