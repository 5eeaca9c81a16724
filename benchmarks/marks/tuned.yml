# Invented copies. `teacher` (a mark out of 10) and `lines` (where the slip is) are model-labelled.
- name: c_dist_asserts
  exercise: distance
  kind: correct
  code: |
    from math import sqrt

    def distance(A, B):
        assert type(A) == list and type(B) == list, "il faut des listes"
        assert len(A) == len(B), "pas la meme taille"
        i = 0
        truc = 0
        while i != len(A):
            print("i =", i, "truc =", truc)
            truc = truc + pow(A[i] - B[i], 2)
            i = i + 1
        return sqrt(truc)
  lines: []
  teacher: 10
  why: defensive asserts, while loop, prints
- name: c_dist_numpy
  exercise: distance
  kind: correct
  code: |
    import numpy as np

    def distance(A, B):
        vecteur = np.array(A) - np.array(B)
        return np.linalg.norm(vecteur)
  lines: []
  teacher: 10
  why: numpy norm
- name: c_dist_hypot
  exercise: distance
  kind: correct
  code: |
    import math
    def distance(A, B):
        hyp = 0
        for i in range(0, len(A), 1):
            cote = max(A[i], B[i]) - min(A[i], B[i])
            hyp = math.sqrt(hyp ** 2 + cote ** 2)
        return hyp
  lines: []
  teacher: 10
  why: repeated Pythagoras
- name: c_d2_rec
  exercise: distance2
  kind: correct
  code: |
    def distance2(a, b):
        if a == []:
            return 0
        else:
            return (a[0] - b[0]) ** 2 + distance2(a[1:], b[1:])
  lines: []
  teacher: 10
  why: recursion on slices
- name: c_d2_sqrt_carre
  exercise: distance2
  kind: correct
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def distance2(a, b):
        d = distance(a, b)
        return d * d
  lines: []
  teacher: 10
  why: squares the euclidean distance
- name: c_d2_pop
  exercise: distance2
  kind: correct
  code: |
    import copy
    EXPOSANT = 2
    def distance2(a, b):
        aa = copy.deepcopy(a)
        bb = copy.deepcopy(b)
        res = 0
        while len(aa) > 0:
            res += (aa.pop() - bb.pop()) ** EXPOSANT
        return res
  lines: []
  teacher: 10
  why: pops from deep copies
- name: c_vote_paralleles
  exercise: vote
  kind: correct
  code: |
    def vote(classes):
        noms = []
        nb = []
        for i in range(len(classes)):
            trouve = False
            for j in range(len(noms)):
                if noms[j] == classes[i]:
                    nb[j] = nb[j] + 1
                    trouve = True
            if trouve == False:
                noms.append(classes[i])
                nb.append(1)
        return noms[nb.index(max(nb))]
  lines: []
  teacher: 10
  why: two parallel lists
- name: c_vote_pandas
  exercise: vote
  kind: correct
  code: |
    import pandas as pd
    def vote(classes):
        serie = pd.Series(classes)
        return serie.value_counts().idxmax()
  lines: []
  teacher: 10
  why: pandas value_counts
- name: c_vote_hasard
  exercise: vote
  kind: correct
  code: |
    import random
    def vote(classes):
        d = {}
        for c in classes:
            try:
                d[c] += 1
            except:
                d[c] = 1
        gagnants = [c for c in d if d[c] == max(d.values())]
        return random.choice(gagnants)
  lines: []
  teacher: 10
  why: random pick among the tied
- name: c_vote_classe
  exercise: vote
  kind: correct
  code: |
    class Urne:
        def __init__(self):
            self.bulletins = {}
        def ajoute(self, nom):
            self.bulletins[nom] = self.bulletins.get(nom, 0) + 1
        def elu(self):
            return sorted(self.bulletins.items(), key=lambda t: t[1])[-1][0]

    def vote(classes):
        u = Urne()
        for c in classes:
            u.ajoute(c)
        return u.elu()
  lines: []
  teacher: 10
  why: a ballot-box class
- name: c_pp_sentinelle
  exercise: plus_proche
  kind: correct
  code: |
    def eloignement(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) * (p[i] - q[i])
        return s ** 0.5

    GRAND = 10**9
    def plus_proche(exemples, x):
        record = GRAND
        reponse = ""
        for i in range(len(exemples)):
            if eloignement(exemples[i][0], x) <= record:
                record = eloignement(exemples[i][0], x)
                reponse = exemples[i][1]
        return reponse
  lines: []
  teacher: 10
  why: sentinel 10**9 on the distance
- name: c_pp_sentinelle_carre
  exercise: plus_proche
  kind: correct
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def plus_proche(exemples, x):
        mini = 10**9
        for desc, cl in exemples:
            d = distance2(desc, x)
            if d < mini:
                mini = d
                rep = cl
        return rep
  lines: []
  teacher: 10
  why: sentinel 10**9 on the squared distance
- name: c_pp_dico
  exercise: plus_proche
  kind: correct
  code: |
    import math
    def plus_proche(exemples, x):
        dico = {}
        for ex in exemples:
            dico[math.dist(ex[0], x)] = ex[1]
        print(dico)
        return dico[min(dico)]
  lines: []
  teacher: 10
  why: dict keyed by distance, harmless here
- name: c_pp_rec
  exercise: plus_proche
  kind: correct
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def plus_proche(exemples, x):
        if len(exemples) == 1:
            return exemples[0][1]
        if distance2(exemples[0][0], x) < distance2(exemples[1][0], x):
            return plus_proche([exemples[0]] + exemples[2:], x)
        return plus_proche(exemples[1:], x)
  lines: []
  teacher: 10
  why: recursive tournament
- name: c_kpp_selection
  exercise: k_plus_proches
  kind: correct
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        t = exemples[:]
        for i in range(len(t)):
            m = i
            for j in range(i + 1, len(t)):
                if distance(t[j][0], x) < distance(t[m][0], x):
                    m = j
            temp = t[i]
            t[i] = t[m]
            t[m] = temp
        res = []
        for i in range(k):
            res = res + [t[i][1]]
        return res
  lines: []
  teacher: 10
  why: selection sort recomputing distances
- name: c_kpp_raye
  exercise: k_plus_proches
  kind: correct
  code: |
    def eloignement(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) * (p[i] - q[i])
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        ds = [eloignement(e[0], x) for e in exemples]
        sortie = []
        while len(sortie) < k:
            p = ds.index(min(ds))
            sortie.append(exemples[p][1])
            ds[p] = 10**9
        return sortie
  lines: []
  teacher: 10
  why: crosses out minima with 10**9
- name: c_kpp_numpy
  exercise: k_plus_proches
  kind: correct
  code: |
    import numpy as np
    def k_plus_proches(exemples, x, k):
        X = np.array([e[0] for e in exemples])
        y = np.array([e[1] for e in exemples])
        d = np.sqrt(((X - x) ** 2).sum(axis=1))
        return list(y[np.argsort(d)[:k]])
  lines: []
  teacher: 10
  why: numpy argsort, array of strings
- name: c_classer_bulles
  exercise: classer
  kind: correct
  code: |
    def classer(exemples, x, k):
        assert 1 <= k <= len(exemples)
        tab = []
        for e in exemples:
            s = 0
            for i in range(len(x)):
                s += (e[0][i] - x[i]) ** 2
            tab.append([s, e[1]])
        change = True
        while change:
            change = False
            for i in range(len(tab) - 1):
                if tab[i][0] > tab[i + 1][0]:
                    tab[i], tab[i + 1] = tab[i + 1], tab[i]
                    change = True
            print(tab)
        noms = [t[1] for t in tab[:k]]
        return max(noms, key=noms.count)
  lines: []
  teacher: 10
  why: all in one, bubble sort, prints
- name: c_classer_pandas
  exercise: classer
  kind: correct
  code: |
    import pandas as pd
    from math import dist
    def classer(exemples, x, k):
        df = pd.DataFrame(exemples, columns=["desc", "classe"])
        df["d"] = df["desc"].apply(lambda p: dist(p, x))
        return df.sort_values("d").head(k)["classe"].mode()[0]
  lines: []
  teacher: 10
  why: a pandas table
- name: c_taux_erreurs
  exercise: taux_reussite
  kind: correct
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        fautes = 0
        i = 0
        while i < len(test):
            p = classer(train, test[i][0], k)
            if p != test[i][1]:
                print("raté", p, test[i])
                fautes += 1
            i += 1
        return 1 - fautes / len(test)
  lines: []
  teacher: 10
  why: one minus the error rate, prints
- name: c_taux_global
  exercise: taux_reussite
  kind: correct
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    bons = 0
    def compte(a, b):
        global bons
        if a == b:
            bons = bons + 1

    def taux_reussite(train, test, k):
        global bons
        bons = 0
        for e in test:
            compte(classer(train, e[0], k), e[1])
        pourcent = bons * 100 / len(test)
        return pourcent / 100
  lines: []
  teacher: 10
  why: global counter reset at each call
- name: c_norm_deepcopy
  exercise: normalisation
  kind: correct
  code: |
    from copy import deepcopy
    def colonne(t, j):
        return [t[i][j] for i in range(len(t))]

    def normalisation(donnees):
        new = deepcopy(donnees)
        for i in range(len(new)):
            for j in range(len(new[i])):
                c = colonne(donnees, j)
                try:
                    new[i][j] = (new[i][j] - min(c)) / (max(c) - min(c))
                except ZeroDivisionError:
                    new[i][j] = 0
        return new
  lines: []
  teacher: 10
  why: deep copy and try/except
- name: c_norm_pandas
  exercise: normalisation
  kind: correct
  code: |
    import pandas as pd
    def normalisation(donnees):
        df = pd.DataFrame(donnees)
        df = (df - df.min()) / (df.max() - df.min())
        return df.fillna(0).values.tolist()
  lines: []
  teacher: 10
  why: pandas fillna
- name: c_hamming_egaux
  exercise: hamming
  kind: correct
  code: |
    def hamming(a, b):
        assert len(a) == len(b)
        pareil = [1 for i in range(len(a)) if str(a[i]) == str(b[i])]
        return len(a) - sum(pareil)
  lines: []
  teacher: 10
  why: length minus the equal positions
- name: c_separer_tirage
  exercise: separer
  kind: correct
  code: |
    from random import randint
    def separer(table, n):
        pris = []
        while len(pris) < n:
            h = randint(0, len(table) - 1)
            if h not in pris:
                pris.append(h)
        test = [table[i] for i in pris]
        train = [table[i] for i in range(len(table)) if i not in pris]
        return [train, test]
  lines: []
  teacher: 10
  why: draws indices until n distinct
- name: c_depart_rec
  exercise: vote_departage
  kind: correct
  code: |
    def vote_departage(voisins):
        scores = sorted([(voisins.count(c), c) for c in set(voisins)], reverse=True)
        if len(scores) == 1 or scores[0][0] != scores[1][0]:
            return scores[0][1]
        return vote_departage(voisins[:len(voisins) - 1])
  lines: []
  teacher: 10
  why: recursion
- name: c_pondere_huge
  exercise: vote_pondere
  kind: correct
  code: |
    from fractions import Fraction
    def vote_pondere(voisins):
        zeros = [v[1] for v in voisins if v[0] == 0]
        if zeros != []:
            return max(zeros, key=zeros.count)
        voix = {v[1]: Fraction(0) for v in voisins}
        for v in voisins:
            voix[v[1]] += 1 / Fraction(v[0])
        return max(voix, key=voix.get)
  lines: []
  teacher: 10
  why: two separate branches, fractions
- name: c_pearson_numpy
  exercise: pearson
  kind: correct
  code: |
    import numpy
    def pearson(a, b):
        return 1 - numpy.corrcoef(a, b)[0][1]
  lines: []
  teacher: 10
  why: numpy corrcoef
- name: c_ppa_tout
  exercise: plus_proche_arbre
  kind: correct
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def tous(arbre):
        if arbre == None:
            return []
        return tous(arbre[2]) + [arbre[0]] + tous(arbre[3])

    def plus_proche_arbre(arbre, x):
        best = arbre[0]
        for p in tous(arbre):
            if distance2(p, x) < distance2(best, x):
                best = p
        return best
  lines: []
  teacher: 10
  why: visits everything, only the result is marked
- name: c_vc_modulo
  exercise: validation_croisee
  kind: correct
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        n = 0
        for d, c in test:
            if classer(train, d, k) == c:
                n += 1
        return n / len(test)

    def validation_croisee(exemples, k, n):
        taille = int(len(exemples) / n)
        notes = []
        for b in range(n):
            te = []
            tr = []
            for i in range(len(exemples)):
                if i // taille == b:
                    te.append(exemples[i])
                else:
                    tr.append(exemples[i])
            notes.append(taux_reussite(tr, te, k))
        return sum(notes) / len(notes)
  lines: []
  teacher: 10
  why: block found by integer division
- name: o_dist_i1
  exercise: distance
  kind: one
  code: |
    from math import sqrt
    def distance(A, B):
        somme = 0
        i = 1
        while i < len(A):
            ecart = A[i] - B[i]
            somme = somme + ecart * ecart
            i = i + 1
        return sqrt(somme)
  lines: [4]
  teacher: 7
  why: while index starts at 1
- name: o_dist_return_boucle
  exercise: distance
  kind: one
  code: |
    import math
    def distance(A, B):
        carres = []
        for i in range(len(A)):
            carres.append((A[i] - B[i]) ** 2)
            return math.sqrt(sum(carres))
  lines: [6]
  teacher: 6
  why: return inside the loop
- name: o_dist_demi
  exercise: distance
  kind: one
  code: |
    def distance(A, B):
        tot = 0
        for i in range(len(A)):
            dif = B[i] - A[i]
            tot += dif ** 2
        resultat = tot ** 1/2
        return resultat
  lines: [6]
  teacher: 7
  why: '**1/2 without parentheses'
- name: o_dist_import
  exercise: distance
  kind: one
  code: |
    import math

    def distance(A, B):
        s = 0
        for k in range(len(A)):
            s = s + (A[k] - B[k]) ** 2
        return sqrt(s)
  lines: [7]
  teacher: 8
  why: sqrt without the module prefix
- name: o_dist_incr
  exercise: distance
  kind: one
  code: |
    def distance(A, B):
        s = 0
        i = 0
        while i < len(A):
            s = s + (A[i] - B[i]) ** 2
        return s ** 0.5
  lines: [4, 5]
  teacher: 6
  why: forgot i += 1
- name: o_dist_var
  exercise: distance
  kind: one
  code: |
    from math import *
    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            carre = (A[i] - B[i]) ** 2
            somme = somme + carre
        return sqrt(carre)
  lines: [7]
  teacher: 7
  why: root of the last square instead of the sum
- name: o_dist_racine_boucle
  exercise: distance
  kind: one
  code: |
    from math import sqrt
    def distance(A, B):
        d = 0
        for i in range(len(A)):
            d = d + (A[i] - B[i]) ** 2
            d = sqrt(d)
        return d
  lines: [6]
  teacher: 6
  why: root indented into the loop
- name: o_d2_init1
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        resultat = 1
        for indice in range(0, len(a)):
            ecart = a[indice] - b[indice]
            resultat = resultat + ecart ** 2
        return resultat
  lines: [2]
  teacher: 7
  why: sum starts at 1
- name: o_d2_plusegal
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        n = len(a)
        dist = 0
        for i in range(n):
            dist =+ (a[i] - b[i]) ** 2
        return dist
  lines: [5]
  teacher: 7
  why: =+ instead of +=
- name: o_d2_aa
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            x1 = a[i]
            x2 = a[i]
            s = s + (x2 - x1) ** 2
        return s
  lines: [5]
  teacher: 7
  why: a[i] - a[i]
- name: o_d2_while_le
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        i = 0
        s = 0
        while i <= len(a):
            s += (a[i] - b[i]) * (a[i] - b[i])
            i += 1
        return s
  lines: [4]
  teacher: 7
  why: while i <= len
- name: o_d2_fois2
  exercise: distance2
  kind: one
  code: |
    def carre(n):
        return n * 2

    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s = s + carre(a[i] - b[i])
        return s
  lines: [2]
  teacher: 7
  why: '*2 instead of **2'
- name: o_d2_deuxpoints
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a))
            s = s + (a[i] - b[i]) ** 2
        return s
  lines: [3]
  teacher: 8
  why: missing colon
- name: o_vote_maj
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        compteur = {}
        for c in classes:
            if c in compteur:
                compteur[c] = compteur[c] + 1
            else:
                compteur[c] = 1
        maxi = 0
        for c in compteur:
            if compteur[c] > maxi:
                gagnant = c
        return gagnant
  lines: [10, 11]
  teacher: 6
  why: maximum never updated
- name: o_vote_raz
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        meilleur = ""
        record = 0
        nb = 0
        for i in range(len(classes)):
            for j in range(len(classes)):
                if classes[j] == classes[i]:
                    nb = nb + 1
            if nb > record:
                record = nb
                meilleur = classes[i]
        return meilleur
  lines: [4, 5]
  teacher: 6
  why: counter not reset between candidates
- name: o_vote_inverse
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        elu = None
        voix = 0
        for cl in classes:
            n = classes.count(cl)
            if n < voix:
                voix = n
                elu = cl
        return elu
  lines: [6]
  teacher: 6
  why: reversed comparison, always None
- name: o_vote_liste
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        noms = []
        for c in classes:
            if c not in noms:
                noms.append(c)
        nombres = []
        for nom in noms:
            nombres.append(classes.count(nom))
        position = nombres.index(max(nombres))
        return classes[position]
  lines: [10]
  teacher: 7
  why: index of the counts used in the wrong list
- name: o_vote_zero
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        d = {}
        for c in classes:
            if c not in d:
                d[c] = 0
            else:
                d[c] += 1
        m = 0
        rep = None
        for cle, val in d.items():
            if val > m:
                m = val
                rep = cle
        return rep
  lines: [5, 8]
  teacher: 8
  why: first occurrence counted 0, fails when all differ
- name: o_vote_retvar
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        occ = {}
        for element in classes:
            occ[element] = occ.get(element, 0) + 1
        plus_grand = 0
        for cle in occ:
            if occ[cle] > plus_grand:
                plus_grand = occ[cle]
                la_classe = cle
        return cle
  lines: [10]
  teacher: 7
  why: returns the loop variable
- name: o_vote_typo
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        meilleure = classes[0]
        nb_max = 0
        for c in classes:
            if classes.count(c) > nb_max:
                nb_max = classes.count(c)
                meilleur = c
        return meilleure
  lines: [7, 8]
  teacher: 7
  why: misspelt variable assigned
- name: o_vote_egal
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        d = {}
        for c in classes:
            d[c] = 0
        for c in classes:
            d[c] == d[c] + 1
        g = classes[0]
        for c in d:
            if d[c] > d[g]:
                g = c
        return g
  lines: [6]
  teacher: 7
  why: == instead of = in the count
- name: o_pp_zero
  exercise: plus_proche
  kind: one
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def plus_proche(exemples, x):
        dmin = 0
        classe = exemples[0][1]
        for i in range(len(exemples)):
            d = distance2(exemples[i][0], x)
            if d < dmin:
                dmin = d
                classe = exemples[i][1]
        return classe
  lines: [8]
  teacher: 6
  why: minimum starts at 0
- name: o_pp_maj
  exercise: plus_proche
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def plus_proche(exemples, x):
        champion = 0
        d_champion = distance(exemples[0][0], x)
        i = 1
        while i < len(exemples):
            if distance(exemples[i][0], x) < d_champion:
                champion = i
            i = i + 1
        return exemples[champion][1]
  lines: [12, 13]
  teacher: 6
  why: minimum never updated
- name: o_pp_indice
  exercise: plus_proche
  kind: one
  code: |
    def eloignement(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) * (p[i] - q[i])
        return s ** 0.5

    def plus_proche(exemples, x):
        imin = 0
        for i in range(1, len(exemples)):
            if eloignement(exemples[i][0], x) < eloignement(exemples[imin][0], x):
                imin = i
        return exemples[i][1]
  lines: [12]
  teacher: 7
  why: returns exemples[i] rather than the best index
- name: o_pp_raz
  exercise: plus_proche
  kind: one
  code: |
    def plus_proche(exemples, x):
        liste_d = []
        s = 0
        for e in exemples:
            for j in range(len(x)):
                s = s + (e[0][j] - x[j]) ** 2
            liste_d.append(s)
        p = liste_d.index(min(liste_d))
        return exemples[p][1]
  lines: [3, 4]
  teacher: 6
  why: inner sum not reset
- name: o_pp_dernier
  exercise: plus_proche
  kind: one
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def plus_proche(exemples, x):
        best = exemples[0]
        for i in range(1, len(exemples) - 1):
            if distance2(exemples[i][0], x) < distance2(best[0], x):
                best = exemples[i]
        return best[1]
  lines: [9]
  teacher: 8
  why: last example skipped
- name: o_pp_init_classe
  exercise: plus_proche
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def plus_proche(exemples, x):
        mini = distance(exemples[0][0], x)
        for point, etiquette in exemples:
            if distance(point, x) < mini:
                mini = distance(point, x)
                reponse = etiquette
        return reponse
  lines: [8, 10, 13]
  teacher: 8
  why: class not initialised when the first is nearest
- name: o_pp_indent
  exercise: plus_proche
  kind: one
  code: |
    from math import inf, dist
    def plus_proche(exemples, x):
        petit = inf
        for (coord, nom) in exemples:
            d = dist(coord, x)
            if d < petit:
                petit = d
            resultat = nom
        return resultat
  lines: [8]
  teacher: 6
  why: class update dedented out of the if
- name: o_pp_helper
  exercise: plus_proche
  kind: one
  code: |
    def ecart(p, q):
        s = 0
        for i in range(len(p) - 1):
            s += (p[i] - q[i]) ** 2
        return s

    def plus_proche(exemples, x):
        m = exemples[0]
        for e in exemples:
            if ecart(e[0], x) < ecart(m[0], x):
                m = e
        return m[1]
  lines: [3]
  teacher: 7
  why: helper distance skips the last coordinate
- name: o_kpp_swap
  exercise: k_plus_proches
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        t = []
        for e in exemples:
            t.append([distance(e[0], x), e[1]])
        for i in range(len(t)):
            m = i
            for j in range(i + 1, len(t)):
                if t[j][0] < t[m][0]:
                    m = j
            t[i] = t[m]
            t[m] = t[i]
        return [t[i][1] for i in range(k)]
  lines: [16, 17]
  teacher: 7
  why: swap without a temporary
- name: o_kpp_sel_i
  exercise: k_plus_proches
  kind: one
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def tri(t):
        for i in range(len(t) - 1):
            m = i
            for j in range(i + 1, len(t)):
                if t[j][0] < t[i][0]:
                    m = j
            t[i], t[m] = t[m], t[i]
        return t

    def k_plus_proches(exemples, x, k):
        couples = tri([(distance2(d, x), c) for d, c in exemples])
        voisins = []
        for i in range(k):
            voisins.append(couples[i][1])
        return voisins
  lines: [11]
  teacher: 7
  why: selection sort compares with t[i] instead of t[m]
- name: o_kpp_sorted
  exercise: k_plus_proches
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        tableau = []
        for i in range(len(exemples)):
            tableau.append((distance(exemples[i][0], x), exemples[i][1]))
        sorted(tableau)
        final = []
        for i in range(k):
            final.append(tableau[i][1])
        return final
  lines: [11]
  teacher: 7
  why: result of sorted thrown away
- name: o_kpp_pop
  exercise: k_plus_proches
  kind: one
  code: |
    def eloignement(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) * (p[i] - q[i])
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        ds = [eloignement(e[0], x) for e in exemples]
        cs = [e[1] for e in exemples]
        rep = []
        for tour in range(k):
            p = ds.index(min(ds))
            rep.append(cs[p])
            ds.pop(p)
        return rep
  lines: [13, 14]
  teacher: 6
  why: pops the distance but not the class
- name: o_kpp_alias
  exercise: k_plus_proches
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        reste = exemples
        res = []
        while len(res) < k:
            m = reste[0]
            for e in reste:
                if distance(e[0], x) < distance(m[0], x):
                    m = e
            res.append(m[1])
            reste.remove(m)
        return res
  lines: [8, 16]
  teacher: 8
  why: alias instead of a copy empties the argument
- name: o_kpp_le
  exercise: k_plus_proches
  kind: one
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def k_plus_proches(exemples, x, k):
        tries = sorted(exemples, key=lambda e: distance2(e[0], x))
        l = []
        n = 0
        while n <= k:
            l.append(tries[n][1])
            n += 1
        return l
  lines: [11]
  teacher: 7
  why: while n <= k
- name: o_kpp_insertion
  exercise: k_plus_proches
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = [(distance(p, x), c) for (p, c) in exemples]
        for i in range(1, len(L)):
            cle = L[i]
            j = i
            while j > 1 and L[j - 1][0] > cle[0]:
                L[j] = L[j - 1]
                j = j - 1
            L[j] = cle
        return [c for (d, c) in L[:k]]
  lines: [12]
  teacher: 7
  why: insertion sort stops at j > 1
- name: o_kpp_champ
  exercise: k_plus_proches
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        mesures = []
        for desc, classe in exemples:
            mesures.append([distance(desc, x), classe])
        mesures.sort()
        proches = []
        for m in mesures[0:k]:
            proches.append(m[0])
        return proches
  lines: [14]
  teacher: 7
  why: returns field 0, the distances
- name: o_cl_k3
  exercise: classer
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        les_voisins = k_plus_proches(exemples, x, 3)
        la_classe = vote(les_voisins)
        return la_classe
  lines: [22]
  teacher: 6
  why: k hard-coded to 3
- name: o_cl_ordre
  exercise: classer
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        v = k_plus_proches(exemples, k, x)
        return vote(v)
  lines: [22]
  teacher: 7
  why: arguments swapped in the call
- name: o_cl_noreturn
  exercise: classer
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        voisins = k_plus_proches(exemples, x, k)
        vote(voisins)
  lines: [23]
  teacher: 7
  why: return forgotten
- name: o_cl_couple
  exercise: classer
  kind: one
  code: |
    def eloignement(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) * (p[i] - q[i])
        return s ** 0.5

    def classer(exemples, x, k):
        L = []
        for e in exemples:
            L.append((e[1], eloignement(e[0], x)))
        L.sort()
        dico = {}
        for i in range(k):
            dico[L[i][0]] = dico.get(L[i][0], 0) + 1
        return max(dico, key=dico.get)
  lines: [10, 11]
  teacher: 6
  why: pair built (class, distance) then sorted
- name: o_cl_maxdico
  exercise: classer
  kind: one
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def classer(exemples, x, k):
        ranges = sorted([(distance2(d, x), c) for d, c in exemples])
        voix = {}
        for d, c in ranges[:k]:
            if c in voix:
                voix[c] += 1
            else:
                voix[c] = 1
        return max(voix)
  lines: [15]
  teacher: 7
  why: max over the keys
- name: o_cl_mauvaise_liste
  exercise: classer
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def classer(exemples, x, k):
        t = sorted(exemples, key=lambda e: distance(e[0], x))
        toutes = [e[1] for e in t]
        proches = toutes[:k]
        g = proches[0]
        n = 0
        for c in proches:
            if toutes.count(c) > n:
                n = toutes.count(c)
                g = c
        return g
  lines: [14, 15]
  teacher: 7
  why: counts in the full list
- name: o_cl_bulle
  exercise: classer
  kind: one
  code: |
    def eloignement(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) * (p[i] - q[i])
        return s ** 0.5

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        d = [eloignement(e[0], x) for e in exemples]
        c = [e[1] for e in exemples]
        for i in range(len(d)):
            for j in range(len(d) - 1):
                if d[j] > d[j + 1]:
                    d[j], d[j + 1] = d[j + 1], d[j]
        return vote(c[:k])
  lines: [20]
  teacher: 6
  why: bubble sort swaps distances but not classes
- name: o_tx_lentrain
  exercise: taux_reussite
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        juste = 0
        for i in range(len(test)):
            prediction = classer(train, test[i][0], k)
            if prediction == test[i][1]:
                juste = juste + 1
        return juste / len(train)
  lines: [30]
  teacher: 7
  why: divides by len(train)
- name: o_tx_train_i
  exercise: taux_reussite
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        ok = 0
        for i in range(len(test)):
            if classer(train, test[i][0], k) == train[i][1]:
                ok += 1
        return ok / len(test)
  lines: [27]
  teacher: 7
  why: compares with train[i]
- name: o_tx_total
  exercise: taux_reussite
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        bons = 0
        total = 0
        for desc, vraie in test:
            if classer(train, desc, k) == vraie:
                bons = bons + 1
                total = total + 1
        return bons / total
  lines: [30]
  teacher: 6
  why: total incremented only when right
- name: o_tx_raz
  exercise: taux_reussite
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        for exemple in test:
            score = 0
            if classer(train, exemple[0], k) == exemple[1]:
                score += 1
        return score / len(test)
  lines: [26]
  teacher: 6
  why: counter reset inside the loop
- name: o_tx_couple
  exercise: taux_reussite
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        cpt = 0
        for t in test:
            rep = classer(train, t, k)
            if rep == t[1]:
                cpt += 1
        return cpt / len(test)
  lines: [27]
  teacher: 7
  why: passes the whole example as the point
- name: o_tx_entiere
  exercise: taux_reussite
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        liste = []
        for t in test:
            liste.append(classer(train, t[0], k) == t[1])
        return liste.count(True) // len(liste)
  lines: [28]
  teacher: 8
  why: integer division
- name: o_nm_alias
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        nl = len(donnees)
        nc = len(donnees[0])
        res = [[0] * nc] * nl
        for j in range(nc):
            col = [donnees[i][j] for i in range(nl)]
            for i in range(nl):
                if max(col) != min(col):
                    res[i][j] = (col[i] - min(col)) / (max(col) - min(col))
        return res
  lines: [4]
  teacher: 6
  why: rows aliased by multiplication
- name: o_nm_max0
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        sortie = [[] for ligne in donnees]
        for j in range(len(donnees[0])):
            mini = donnees[0][j]
            maxi = 0
            for ligne in donnees:
                if ligne[j] < mini:
                    mini = ligne[j]
                if ligne[j] > maxi:
                    maxi = ligne[j]
            for i in range(len(donnees)):
                if maxi == mini:
                    sortie[i].append(0)
                else:
                    sortie[i].append((donnees[i][j] - mini) / (maxi - mini))
        return sortie
  lines: [5]
  teacher: 8
  why: maximum starts at 0, wrong on negative columns
- name: o_nm_paren
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        minis = [min(c) for c in zip(*donnees)]
        maxis = [max(c) for c in zip(*donnees)]
        table = []
        for ligne in donnees:
            nouvelle = []
            for j in range(len(ligne)):
                if minis[j] == maxis[j]:
                    nouvelle.append(0)
                else:
                    nouvelle.append((ligne[j] - minis[j]) / maxis[j] - minis[j])
            table.append(nouvelle)
        return table
  lines: [11]
  teacher: 7
  why: missing parentheses round the denominator
- name: o_nm_append
  exercise: normalisation
  kind: one
  code: |
    def extremes(t, j):
        valeurs = []
        for l in t:
            valeurs.append(l[j])
        return min(valeurs), max(valeurs)

    def normalisation(donnees):
        T = []
        for i in range(len(donnees)):
            L = []
            for j in range(len(donnees[i])):
                a, b = extremes(donnees, j)
                if a == b:
                    L.append(0)
                else:
                    L.append((donnees[i][j] - a) / (b - a))
                T.append(L)
        return T
  lines: [17]
  teacher: 7
  why: row appended inside the inner loop
- name: o_nm_len
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        copie = [list(l) for l in donnees]
        for c in range(len(donnees)):
            col = [l[c] for l in donnees]
            petit = min(col)
            grand = max(col)
            for l in copie:
                if grand > petit:
                    l[c] = (l[c] - petit) / (grand - petit)
                else:
                    l[c] = 0
        return copie
  lines: [3]
  teacher: 7
  why: columns counted with len(donnees)
- name: o_nm_retour
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        nouvelles = []
        for ligne in donnees:
            l = []
            for j in range(len(ligne)):
                mi = min([x[j] for x in donnees])
                ma = max([x[j] for x in donnees])
                l.append(0 if mi == ma else (ligne[j] - mi) / (ma - mi))
            nouvelles.append(l)
        return donnees
  lines: [10]
  teacher: 7
  why: returns the original table
- name: o_manh_signe
  exercise: manhattan
  kind: one
  code: |
    def manhattan(a, b):
        pas = 0
        for i in range(len(a)):
            if a[i] > b[i]:
                pas = pas + a[i] - b[i]
            else:
                pas = pas + a[i] - b[i]
        return pas
  lines: [7]
  teacher: 7
  why: else branch has the same sign
- name: o_ham_incr
  exercise: hamming
  kind: one
  code: |
    def hamming(a, b):
        i = 0
        diff = 0
        while i < len(a):
            if a[i] != b[i]:
                diff += 1
                i += 1
        return diff
  lines: [7]
  teacher: 6
  why: i += 1 indented under the if
- name: o_mink_racine
  exercise: minkowski
  kind: one
  code: |
    def minkowski(a, b, p):
        termes = []
        for i in range(len(a)):
            termes.append(abs(a[i] - b[i]) ** p)
        return sum(termes) ** (1 / 2)
  lines: [5]
  teacher: 7
  why: square root whatever p
- name: o_pear_moy
  exercise: pearson
  kind: one
  code: |
    def moyenne(l):
        return sum(l) / len(l)

    def pearson(a, b):
        ma = moyenne(a)
        mb = moyenne(a)
        haut = 0
        sa = 0
        sb = 0
        for i in range(len(a)):
            haut += (a[i] - ma) * (b[i] - mb)
            sa += (a[i] - ma) ** 2
            sb += (b[i] - mb) ** 2
        return 1 - haut / (sa * sb) ** 0.5
  lines: [6]
  teacher: 8
  why: copy-paste, mean of a used for b
- name: o_sep_plus1
  exercise: separer
  kind: one
  code: |
    import random
    def separer(table, n):
        melange = table.copy()
        random.shuffle(melange)
        test = melange[0:n]
        train = melange[n + 1:]
        return (train, test)
  lines: [6]
  teacher: 7
  why: one example lost
- name: o_mk_indice
  exercise: meilleur_k
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        n = 0
        for d, c in test:
            if classer(train, d, k) == c:
                n += 1
        return n / len(test)

    def meilleur_k(train, test, valeurs):
        top = -1
        for i in range(len(valeurs)):
            t = taux_reussite(train, test, valeurs[i])
            if t > top:
                top = t
                le_k = i
        return le_k
  lines: [37]
  teacher: 7
  why: keeps the index rather than k
- name: o_vc_k
  exercise: validation_croisee
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        n = 0
        for d, c in test:
            if classer(train, d, k) == c:
                n += 1
        return n / len(test)

    def validation_croisee(exemples, k, n):
        t = len(exemples) // n
        somme = 0
        for i in range(n):
            debut = i * t
            fin = debut + t
            somme += taux_reussite(exemples[:debut] + exemples[fin:], exemples[debut:fin], k)
        return somme / k
  lines: [38]
  teacher: 8
  why: mean divided by k
- name: o_mc_raz
  exercise: matrice_confusion
  kind: one
  code: |
    def matrice_confusion(vraies, predites, classes):
        M = []
        for c1 in classes:
            ligne = []
            n = 0
            for c2 in classes:
                for i in range(len(vraies)):
                    if vraies[i] == c1 and predites[i] == c2:
                        n += 1
                ligne.append(n)
            M.append(ligne)
        return M
  lines: [5, 6]
  teacher: 6
  why: counter reset per row, not per cell
- name: o_vp_premier
  exercise: vote_pondere
  kind: one
  code: |
    def vote_pondere(voisins):
        nuls = [c for d, c in voisins if d == 0]
        if len(nuls) > 0:
            return max(nuls, key=nuls.count)
        voix = {}
        for d, c in voisins:
            if c in voix:
                voix[c] = voix[c] + 1 / d
            else:
                voix[c] = 1
        return max(voix, key=voix.get)
  lines: [10]
  teacher: 7
  why: first neighbour of a class gives 1 voice
- name: o_reg_len
  exercise: regression
  kind: one
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def regression(exemples, x, k):
        l = [(distance(e[0], x), e[1]) for e in exemples]
        l.sort()
        total = 0
        for i in range(k):
            total = total + l[i][1]
        return total / len(l)
  lines: [13]
  teacher: 7
  why: divides by the number of examples
- name: o_pix_carre
  exercise: en_pixels
  kind: one
  code: |
    def en_pixels(grille):
        pixels = []
        for i in range(len(grille)):
            for j in range(len(grille)):
                if grille[i][j] == "#":
                    pixels.append(1)
                else:
                    pixels.append(0)
        return pixels
  lines: [4]
  teacher: 7
  why: width taken as the height
- name: o_arbre_milieu
  exercise: construire_arbre
  kind: one
  code: |
    def construire_arbre(points, axe):
        if len(points) == 0:
            return None
        tries = sorted(points, key=lambda p: p[axe])
        m = len(tries) // 2
        suivant = (axe + 1) % len(points[0])
        g = construire_arbre(tries[:m], suivant)
        d = construire_arbre(tries[m:], suivant)
        return (tries[m], axe, g, d)
  lines: [8]
  teacher: 7
  why: median kept on the right
- name: o_ppa_carre
  exercise: plus_proche_arbre
  kind: one
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def plus_proche_arbre(arbre, x):
        point, axe, gauche, droite = arbre
        if x[axe] < point[axe]:
            pres, loin = gauche, droite
        else:
            pres, loin = droite, gauche
        champion = point
        if pres is not None:
            c = plus_proche_arbre(pres, x)
            if distance2(c, x) < distance2(champion, x):
                champion = c
        if loin is not None and abs(x[axe] - point[axe]) < distance2(champion, x):
            c = plus_proche_arbre(loin, x)
            if distance2(c, x) < distance2(champion, x):
                champion = c
        return champion
  lines: [18]
  teacher: 8
  why: gap not squared against a squared distance
- name: o_dep_pop0
  exercise: vote_departage
  kind: one
  code: |
    def en_tete(l):
        m = max([l.count(c) for c in l])
        tete = []
        for c in l:
            if l.count(c) == m and c not in tete:
                tete.append(c)
        return tete

    def vote_departage(voisins):
        v = list(voisins)
        while len(en_tete(v)) > 1:
            v.pop(0)
        return en_tete(v)[0]
  lines: [12]
  teacher: 7
  why: removes the nearest
- name: t_dist_a
  exercise: distance
  kind: two
  code: |
    def distance(A, B):
        s = 0
        for i in range(1, len(A)):
            s = s + (A[i] - B[i]) ** 2
        return s
  lines: [3, 5]
  teacher: 4
  why: skips the first coordinate and forgets the root
- name: t_dist_b
  exercise: distance
  kind: two
  code: |
    from math import sqrt
    def distance(A, B):
        total = 0
        for i in range(len(A)):
            e = A[i] + B[i]
            total = e ** 2
        return sqrt(total)
  lines: [5, 6]
  teacher: 4
  why: plus instead of minus, sum overwritten
- name: t_d2_a
  exercise: distance2
  kind: two
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s = s + (a[i] - b[i]) ^ 2
        print(s)
  lines: [4, 5]
  teacher: 4
  why: caret for power, print instead of return
- name: t_d2_b
  exercise: distance2
  kind: two
  code: |
    def distance2(a, b):
        somme = 0
        i = 0
        while i < len(a) - 1:
            somme += (b[i] - a[i]) ** 2
            i += 1
        return somme ** 0.5
  lines: [4, 7]
  teacher: 5
  why: last coordinate skipped, root taken
- name: t_vote_a
  exercise: vote
  kind: two
  code: |
    def vote(classes):
        d = {}
        for c in classes:
            if c in d:
                d[c] =+ 1
            else:
                d[c] = 1
        m = 0
        for c in d:
            if d[c] > m:
                m = d[c]
                g = c
        return m
  lines: [5, 13]
  teacher: 4
  why: count stuck at 1, returns the count
- name: t_vote_b
  exercise: vote
  kind: two
  code: |
    def vote(classes):
        record = 0
        elu = classes[0]
        for c in classes:
            n = 0
            for j in range(len(classes) - 1):
                if classes[j] == c:
                    n += 1
            if n > record:
                elu = c
        return elu
  lines: [6, 9, 10]
  teacher: 4
  why: skips the last voter, record never updated
- name: t_pp_a
  exercise: plus_proche
  kind: two
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def plus_proche(exemples, x):
        garde = exemples[0]
        for e in exemples:
            if distance2(e[0], x) > distance2(garde[0], x):
                garde = e
        return garde
  lines: [10, 12]
  teacher: 4
  why: farthest, and returns the whole example
- name: t_pp_b
  exercise: plus_proche
  kind: two
  code: |
    def plus_proche(exemples, x):
        mini = float("inf")
        for e in exemples:
            d = 0
            for j in range(len(x)):
                d += e[0][j] - x[j]
            if d < mini:
                mini = d
                cl = e[1]
            return cl
  lines: [6, 10]
  teacher: 4
  why: no square, return inside the loop
- name: t_kpp_a
  exercise: k_plus_proches
  kind: two
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        l = [(distance(e[0], x), e[1]) for e in exemples]
        l.sort(reverse=True)
        r = []
        for i in range(k - 1):
            r.append(l[i][1])
        return r
  lines: [9, 11]
  teacher: 4
  why: reverse sort and k-1
- name: t_kpp_b
  exercise: k_plus_proches
  kind: two
  code: |
    def distance2(u, v):
        total = 0
        for i in range(len(u)):
            total += (u[i] - v[i]) ** 2
        return total

    def k_plus_proches(exemples, x, k):
        l = []
        for p, c in exemples:
            l.append((distance2(p, x), c))
        l = l.sort()
        return l[:k]
  lines: [11, 12]
  teacher: 5
  why: l = l.sort(), whole pairs kept
- name: t_cl_a
  exercise: classer
  kind: two
  code: |
    def eloignement(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) * (p[i] - q[i])
        return s ** 0.5

    def classer(exemples, x, k):
        t = sorted(exemples, key=lambda e: eloignement(e[0], x))
        noms = [e[1] for e in t[1:k + 1]]
        return min(noms, key=noms.count)
  lines: [9, 10]
  teacher: 5
  why: skips the nearest, minority vote
- name: t_cl_b
  exercise: classer
  kind: two
  code: |
    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        t = []
        for e in exemples:
            d = (e[0][0] - x[0]) ** 2 + (e[0][1] - x[1]) ** 2
            t.append((d, e[1]))
        t.sort()
        return vote([c for d, c in t[:k + 1]])
  lines: [11, 14]
  teacher: 5
  why: two dimensions only, k+1 neighbours
- name: t_tx_a
  exercise: taux_reussite
  kind: two
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        b = 0
        for e in test:
            if classer(test, e[0], k) == e[1]:
                b += 1
        return b / len(test) * 100
  lines: [27, 29]
  teacher: 5
  why: classifies with test, percentage
- name: t_tx_b
  exercise: taux_reussite
  kind: two
  code: |
    def distance(p, q):
        s = 0
        for i in range(len(p)):
            s = s + (p[i] - q[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append((distance(e[0], x), e[1]))
        L.sort()
        return [L[i][1] for i in range(k)]

    def vote(classes):
        gagnant = classes[0]
        for c in classes:
            if classes.count(c) > classes.count(gagnant):
                gagnant = c
        return gagnant

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        reussis = 1
        for i in range(len(test)):
            if classer(train, test[i][0], k) == test[i][1]:
                reussis += 1
        return round(reussis / len(test), 2)
  lines: [25, 29]
  teacher: 6
  why: counter starts at 1, rounded
- name: t_nm_a
  exercise: normalisation
  kind: two
  code: |
    def normalisation(donnees):
        t = donnees.copy()
        for j in range(len(t[0])):
            col = [l[j] for l in t]
            mini, maxi = min(col), max(col)
            for i in range(len(t)):
                t[i][j] = (t[i][j] - mini) / (maxi - mini)
        return t
  lines: [2, 7]
  teacher: 6
  why: shallow copy, constant column forgotten
- name: t_nm_b
  exercise: normalisation
  kind: two
  code: |
    def normalisation(donnees):
        res = []
        for ligne in donnees:
            mini = min(ligne)
            maxi = max(ligne)
            if mini == maxi:
                res.append([0] * len(ligne))
            else:
                res.append([(v - mini) / maxi for v in ligne])
        return res
  lines: [4, 5, 9]
  teacher: 3
  why: per row, divides by maxi
- name: t_mink
  exercise: minkowski
  kind: two
  code: |
    def minkowski(a, b, p):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** p
        return s ** 1 / p
  lines: [4, 5]
  teacher: 5
  why: no abs, **1/p
- name: t_mc
  exercise: matrice_confusion
  kind: two
  code: |
    def matrice_confusion(vraies, predites, classes):
        m = [[0 for c in classes] for c in classes]
        for n in range(len(vraies)):
            i = classes.index(predites[n])
            j = classes.index(vraies[n])
            m[i][j] = 1
        return m
  lines: [4, 5, 6]
  teacher: 5
  why: transposed, = 1 instead of += 1
- name: t_pix
  exercise: en_pixels
  kind: two
  code: |
    def en_pixels(grille):
        image = []
        for ligne in grille:
            l = []
            for car in ligne:
                l.append("1" if car == "#" else "0")
            image.append(l)
        return image
  lines: [6, 7]
  teacher: 4
  why: strings, and nested rows
- name: t_sep
  exercise: separer
  kind: two
  code: |
    from random import randrange
    def separer(table, n):
        test = []
        for i in range(n):
            test.append(table.pop(randrange(len(table))))
        return test, table
  lines: [5, 6]
  teacher: 5
  why: removes from the argument, order swapped
- name: n_dist_somme
  exercise: distance
  kind: nonsense
  code: |
    def distance(A, B):
        return abs(sum(A) - sum(B))
  lines: [2]
  teacher: 1
  why: difference of the sums
- name: n_d2_debut
  exercise: distance2
  kind: nonsense
  code: |
    def distance2(a, b):
        somme = 0
        for i in a:
            pass
  lines: [3, 4]
  teacher: 1
  why: barely begun
- name: n_vote_premier
  exercise: vote
  kind: nonsense
  code: |
    def vote(classes):
        # je sais pas
        return classes[0]
  lines: [3]
  teacher: 0
  why: first element
- name: n_vote_milieu
  exercise: vote
  kind: nonsense
  code: |
    def vote(classes):
        if len(classes) > 1:
            return classes[1]
        return classes[0]
  lines: [2, 3]
  teacher: 0
  why: second element, fits both examples
- name: n_pp_min
  exercise: plus_proche
  kind: nonsense
  code: |
    def plus_proche(exemples, x):
        return min(exemples)[1]
  lines: [2]
  teacher: 0
  why: min of the list, ignores x
- name: n_kpp_premiers
  exercise: k_plus_proches
  kind: nonsense
  code: |
    def k_plus_proches(exemples, x, k):
        l = []
        for i in range(k):
            l.append(exemples[i][1])
        return l
  lines: [4]
  teacher: 1
  why: first k, ignores x
- name: n_cl_indice
  exercise: classer
  kind: nonsense
  code: |
    def classer(exemples, x, k):
        return exemples[k - 1][1]
  lines: [2]
  teacher: 0
  why: class of example k-1, fits both examples
- name: n_tx_ratio
  exercise: taux_reussite
  kind: nonsense
  code: |
    def taux_reussite(train, test, k):
        taux = k / len(train)
        return taux
  lines: [2]
  teacher: 0
  why: a ratio of sizes
- name: n_nm_mille
  exercise: normalisation
  kind: nonsense
  code: |
    def normalisation(donnees):
        return [[v / 1000 for v in l] for l in donnees]
  lines: [2]
  teacher: 1
  why: divides everything by 1000
- name: n_ppa_racine
  exercise: plus_proche_arbre
  kind: nonsense
  code: |
    def plus_proche_arbre(arbre, x):
        point, axe, gauche, droite = arbre
        return point
  lines: [3]
  teacher: 0
  why: returns the root
- name: a_one_distance_1
  exercise: distance
  kind: one
  code: |
    from math import sqrt
    def distance(A, B):
        carres = []
        for n in range(len(B)):
            carres.append(A[n] - B[n] ** 2)
        # on additionne tout
        total = 0
        for c in carres:
            total = total + c
        return sqrt(total)
  lines: [5]
  teacher: 7
  why: "square applied to B[i] only, parentheses forgotten"
- name: a_one_distance_2
  exercise: distance
  kind: one
  code: |
    import math

    def distance(A, B):
        somme = 0
        for i in A:
            ecart = A[i] - B[i]
            somme = somme + ecart * ecart
        print("la somme vaut", somme)
        return math.sqrt(somme)
  lines: [5]
  teacher: 6
  why: "loops over the values and uses them as indices"
- name: a_one_distance_3
  exercise: distance
  kind: one
  code: |
    from math import *
    def distance(A,B):
        d=0
        for k in range(0,len(A)):
            d=d+((B[k]-A[k])**2
        d=sqrt(d)
        return d
  lines: [5]
  teacher: 8
  why: "unclosed parenthesis"
- name: a_one_distance_4
  exercise: distance
  kind: one
  code: |
    def carre(nb):
        return nb * nb

    def distance(A, B):
        pos = len(A) - 1
        res = 0
        while pos > 0:
            res += carre(A[pos] - B[pos])
            pos -= 1
        return res ** 0.5
  lines: [7]
  teacher: 7
  why: "countdown stops before index 0"
- name: a_one_distance_5
  exercise: distance
  kind: one
  code: |
    from math import sqrt
    def distance(A, B):
        """distance euclidienne entre A et B"""
        S = 0
        for i in range(len(A)):
            xa = A[i]
            xb = b[i]
            S = S + (xb - xa) ** 2
        return sqrt(S)
  lines: [7]
  teacher: 8
  why: "lower-case b for the parameter B"
- name: a_one_distance2_1
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        for i in range(len(a)):
            e = a[i] - b[i]
            resultat = resultat + e ** 2
        return resultat
  lines: [1, 2, 4]
  teacher: 6
  why: "accumulator never initialised"
- name: a_one_distance2_2
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        tot = 0
        j = 0
        while j < len(a):
            diff = b[j] - a[j]
            j = j + 1
        tot = tot + diff * diff
        return tot
  lines: [7]
  teacher: 6
  why: "addition dedented out of the loop"
- name: a_one_distance2_3
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        # pas de racine ici
        l = []
        for i in range(len(a)):
            l.append((a[i] - b[i]) ** 2)
       return sum(l)
  lines: [6]
  teacher: 8
  why: "return indented by three spaces"
- name: a_one_distance2_4
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        somme_carres = 0
        for u, v in zip(a, b):
            somme_carres += u ** 2 - v ** 2
        return somme_carres
  lines: [4]
  teacher: 6
  why: "difference of the squares"
- name: a_one_vote_1
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        record = 0
        for nom in classes:
            nb = 0
            for autre in classes:
                if autre = nom:
                    nb = nb + 1
            if nb > record:
                record = nb
                elu = nom
        return elu
  lines: [6]
  teacher: 8
  why: "single = in a test"
- name: a_one_vote_2
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        urne = {}
        for c in classes:
            if c not in urne:
                urne[c] = urne[c] + 1
            else:
                urne[c] = 1
        top = 0
        for c in urne:
            if urne[c] > top:
                top = urne[c]
                gagnant = c
        return gagnant
  lines: [4, 5]
  teacher: 6
  why: "the two branches of the count are swapped"
- name: a_one_vote_3
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        noms = []
        scores = []
        for c in classes:
            if c not in noms:
                noms.append(c)
                scores.append(0)
            scores[noms.index(c)] += 1
        p = 0
        for i in range(len(scores)):
            if scores[i] > scores[p]:
                p = i
        return scores[p]
  lines: [13]
  teacher: 7
  why: "returns the best score rather than its class"
- name: a_one_vote_4
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        tab = []
        for c in set(classes):
            tab.append((classes.count(c), c))
        tab.sort()
        print(tab)
        return tab[0][1]
  lines: [5, 7]
  teacher: 7
  why: "takes the first of an increasing sort"
- name: a_one_vote_5
  exercise: vote
  kind: one
  code: |
    def combien(mot, liste):
        n = 0
        for i in range(len(liste)):
            if i == mot:
                n += 1
        return n

    def vote(classes):
        chef = classes[0]
        for c in classes:
            if combien(c, classes) > combien(chef, classes):
                chef = c
        return chef
  lines: [4]
  teacher: 7
  why: "helper compares the index with the word"
- name: a_one_plus_proche_1
  exercise: plus_proche
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def plus_proche(exemples, x):
        petit = 100   # un grand nombre
        rep = ""
        for descr, cl in exemples:
            if distance(descr, x) < petit:
                petit = distance(descr, x)
                rep = cl
        return rep
  lines: [8]
  teacher: 7
  why: "initial minimum of 100 is too small"
- name: a_one_plus_proche_2
  exercise: plus_proche
  kind: one
  code: |
    def plus_proche(exemples, x):
        dists = []
        for i in range(len(exemples)):
            s = 0
            for j in range(len(x)):
                s = s + (exemples[i][0][j] - x[i]) ** 2
            dists.append(s ** 0.5)
        ind = dists.index(min(dists))
        return exemples[ind][1]
  lines: [6]
  teacher: 7
  why: "outer index used for x in the inner loop"
- name: a_one_plus_proche_3
  exercise: plus_proche
  kind: one
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def plus_proche(exemples, x):
        champion = exemples[0]
        i = 1
        while i < len(exemples):
            if dist(exemples[i][0], x) < dist(champion[0], x):
            champion = exemples[i]
            i = i + 1
        return champion[1]
  lines: [10, 11]
  teacher: 8
  why: "body of the if not indented"
- name: a_one_plus_proche_4
  exercise: plus_proche
  kind: one
  code: |
    def eloignement(p1, p2):
        t = 0
        for i in range(len(p1)):
            t += (p1[i] - p2[i]) ** 2
        print(t ** 0.5)

    def plus_proche(exemples, x):
        dmin = eloignement(exemples[0][0], x)
        classe = exemples[0][1]
        for ex in exemples:
            d = eloignement(ex[0], x)
            if d < dmin:
                dmin = d
                classe = ex[1]
        return classe
  lines: [5]
  teacher: 7
  why: "helper prints the distance instead of returning it"
- name: a_one_plus_proche_5
  exercise: plus_proche
  kind: one
  code: |
    import math

    def distance(A, B):
        d = 0
        n = 0
        while n < len(A):
            d = d + (B[n] - A[n]) ** 2
            n = n + 1
        return math.sqrt(d)

    def plus_proche(exemples, x):
        m = distance(x, exemples[0][0])
        num = 0
        for i in range(1, len(exemples)):
            d = distance(x, exemples[i][0])
            if d < m:
                d = m
                num = i
        # num est le numero du plus proche
        return exemples[num][1]
  lines: [17]
  teacher: 7
  why: "assignment written the wrong way round"
- name: a_one_k_plus_proches_1
  exercise: k_plus_proches
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        couples = []
        for e in exemples:
            couples.append((distance(x, e[0]), e[1]))
        couples = sorted(couples)
        voisins = []
        for i in range(k):
            voisins = voisins.append(couples[i][1])
        return voisins
  lines: [14]
  teacher: 7
  why: "l = l.append(...)"
- name: a_one_k_plus_proches_2
  exercise: k_plus_proches
  kind: one
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def k_plus_proches(exemples, x, k):
        D = [dist(e[0], x) for e in exemples]
        C = [e[1] for e in exemples]
        # tri a bulles
        for tour in range(len(D)):
            for j in range(len(D)):
                if D[j] > D[j + 1]:
                    D[j], D[j + 1] = D[j + 1], D[j]
                    C[j], C[j + 1] = C[j + 1], C[j]
        return C[:k]
  lines: [11, 12]
  teacher: 7
  why: "bubble sort reads past the end"
- name: a_one_k_plus_proches_3
  exercise: k_plus_proches
  kind: one
  code: |
    import math

    def distance(A, B):
        d = 0
        n = 0
        while n < len(A):
            d = d + (B[n] - A[n]) ** 2
            n = n + 1
        return math.sqrt(d)

    def k_plus_proches(exemples, x, k):
        deja = []
        res = []
        mini = float("inf")
        while len(res) < k:
            for i in range(len(exemples)):
                d = distance(exemples[i][0], x)
                if i not in deja and d < mini:
                    mini = d
                    choix = i
            deja.append(choix)
            res.append(exemples[choix][1])
        return res
  lines: [14, 15, 16]
  teacher: 6
  why: "minimum not reset for each neighbour"
- name: a_one_k_plus_proches_4
  exercise: k_plus_proches
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        tableau = []
        for point, etiquette in exemples:
            d = distance(point, x)
            tableau.append(d, etiquette)
        tableau.sort()
        return [t[1] for t in tableau[:k]]
  lines: [11]
  teacher: 8
  why: "append given two arguments"
- name: a_one_k_plus_proches_5
  exercise: k_plus_proches
  kind: one
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def k_plus_proches(exemples, x, k):
        def critere(ex):
            return dist(ex[0], x)
        ranges = sorted(exemples, key=critere)
        sortie = []
        for i in range(k):
            sortie.append(ranges[k][1])
        return sortie
  lines: [12]
  teacher: 7
  why: "index k instead of i when collecting"
- name: a_one_classer_1
  exercise: classer
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        tab = []
        for descr, cl in exemples:
            tab.append((distance(descr, x), cl))
        tab.sort()
        return [t[1] for t in tab[:k]]

    def classer(exemples, x, k):
        voix = {}
        for c in k_plus_proches(exemples, x, k):
            if c in voix:
                voix[c] += 1
            else
                voix[c] = 1
        return max(voix, key=voix.get)
  lines: [19]
  teacher: 8
  why: "missing colon after else"
- name: a_one_classer_2
  exercise: classer
  kind: one
  code: |
    import math

    def distance(A, B):
        d = 0
        n = 0
        while n < len(A):
            d = d + (B[n] - A[n]) ** 2
            n = n + 1
        return math.sqrt(d)

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        liste = []
        for i in range(len(exemples)):
            liste.append([distance(exemples[i][0], x), exemples[i][1]])
        liste.sort()
        # on garde les k premiers
        gardes = liste[k:]
        noms = [g[1] for g in gardes]
        return vote(noms)
  lines: [26]
  teacher: 7
  why: "slice [k:] instead of [:k]"
- name: a_one_classer_3
  exercise: classer
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        tab = []
        for descr, cl in exemples:
            tab.append((distance(descr, x), cl))
        tab.sort()
        return [t[1] for t in tab[:k]]

    def majorite(l):
        best = l[0]
        for c in l:
            if l.count(c) > l.count(best):
                best = c
        return best

    def classer(exemples, x, k):
        proches = k_plus_proches(exemples, x, k)
        reponse = majoritaire(proches)
        return reponse
  lines: [14, 23]
  teacher: 8
  why: "helper called under another name"
- name: a_one_classer_4
  exercise: classer
  kind: one
  code: |
    def classer(exemples, x, k):
        t = []
        for (p, c) in exemples:
            s = 0
            for i in range(len(x)):
                s += (p[i] - x[i]) ** 2
            t.append((s, c))
        t.sort()
        v = []
        for i in range(k):
            v.append(t[i][1])
        nb = 0
        for c in v:
            if v.count(c) > nb:
                nb = v.count(c)
                g = c
            return g
  lines: [17]
  teacher: 6
  why: "return indented into the vote loop"
- name: a_one_taux_reussite_1
  exercise: taux_reussite
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        tab = []
        for descr, cl in exemples:
            tab.append((distance(descr, x), cl))
        tab.sort()
        return [t[1] for t in tab[:k]]

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        justes = 0
        for descr, vraie in test:
            prediction = classer(train, descr, k)
            if prediction != vraie:
                justes = justes + 1
        return justes / len(test)
  lines: [30]
  teacher: 7
  why: "counts the mistakes"
- name: a_one_taux_reussite_2
  exercise: taux_reussite
  kind: one
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def classer(exemples, x, k):
        ordre = sorted(exemples, key=lambda e: dist(e[0], x))
        voix = {}
        for i in range(k):
            c = ordre[i][1]
            voix[c] = voix.get(c, 0) + 1
        return max(voix, key=voix.get)

    def taux_reussite(train, test, k):
        ok = 0
        pas_ok = 0
        i = 0
        while i < len(test):
            if classer(train, test[i][0], k) == test[i][1]:
                ok += 1
            else:
                pas_ok += 1
            i += 1
        return (ok + pas_ok) / ok
  lines: [24]
  teacher: 7
  why: "ratio upside down"
- name: a_one_taux_reussite_3
  exercise: taux_reussite
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        tab = []
        for descr, cl in exemples:
            tab.append((distance(descr, x), cl))
        tab.sort()
        return [t[1] for t in tab[:k]]

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        bon = 0
        for t in test:
            if classer(train, t[0], k) == t[1]:
                bon++
        taux = bon / len(test)
        return taux
  lines: [30]
  teacher: 8
  why: "bon++ as in C"
- name: a_one_taux_reussite_4
  exercise: taux_reussite
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def voisins(base, x, k):
        l = [(distance(b[0], x), b[1]) for b in base]
        l.sort()
        r = []
        for i in range(k - 1):
            r.append(l[i][1])
        return r

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def taux_reussite(train, test, k):
        notes = []
        for e in test:
            if vote(voisins(train, e[0], k)) == e[1]:
                notes.append(1)
            else:
                notes.append(0)
        return sum(notes) / len(notes)
  lines: [11]
  teacher: 7
  why: "slip in a helper: k - 1 neighbours"
- name: a_one_normalisation_1
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        minis = []
        maxis = []
        for j in range(len(donnees[0])):
            col = [ligne[j] for ligne in donnees]
            minis.append(min(col))
            maxis.append(max(col))
        table = []
        for ligne in donnees:
            nouv = []
            for j in range(len(ligne)):
                nouv.append((ligne[j] - minis[j]) / (maxis[j] - minis[j]))
            table.append(nouv)
        return table
  lines: [12]
  teacher: 7
  why: "constant column forgotten"
- name: a_one_normalisation_2
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        res = [[] for l in donnees]
        colonne = []
        for c in range(len(donnees[0])):
            for l in donnees:
                colonne.append(l[c])
            bas = min(colonne)
            haut = max(colonne)
            for i in range(len(donnees)):
                if haut == bas:
                    res[i].append(0)
                else:
                    res[i].append((donnees[i][c] - bas) / (haut - bas))
        return res
  lines: [3, 4, 5]
  teacher: 6
  why: "column list not emptied between columns"
- name: a_one_normalisation_3
  exercise: normalisation
  kind: one
  code: |
    def mini_col(t, j):
        m = t[0][j]
        for l in t:
            if l[j] < m:
                m = l[j]
        return m

    def maxi_col(t, j):
        m = t[0][j]
        for l in t:
            if l[j] < m:
                m = l[j]
        return m

    def normalisation(donnees):
        sortie = []
        for l in donnees:
            ligne = []
            for j in range(len(l)):
                etendue = maxi_col(donnees, j) - mini_col(donnees, j)
                if etendue == 0:
                    ligne.append(0)
                else:
                    ligne.append((l[j] - mini_col(donnees, j)) / etendue)
            sortie.append(ligne)
        return sortie
  lines: [11]
  teacher: 7
  why: "maximum helper pasted from the minimum, < kept"
- name: a_one_normalisation_4
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        nl = len(donnees)
        nc = len(donnees[0])
        N = [[0] * nc for i in range(nl)]
        for j in range(nc):
            mini = min([donnees[i][j] for i in range(nl)])
            maxi = max([donnees[i][j] for i in range(nl)])
            if maxi != mini:
                for i in range(nl):
                    v = donnees[j][i]
                    N[i][j] = (v - mini) / (maxi - mini)
        return N
  lines: [10]
  teacher: 7
  why: "row and column indices swapped in the formula"
- name: a_one_normalisation_5
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        copie = [list(l) for l in donnees]
        j = 0
        while j < len(donnees[0]):
            col = [l[j] for l in donnees]
            min, max = min(col), max(col)
            for l in copie:
                if min == max:
                    l[j] = 0
                else:
                    l[j] = (l[j] - min) / (max - min)
            j += 1
        return copie
  lines: [6, 8, 11]
  teacher: 7
  why: "variables named min and max hide the built-ins"
- name: a_one_manhattan_1
  exercise: manhattan
  kind: one
  code: |
    def manhattan(a, b):
        rues = 0
        for i in range(len(a)):
            rues = rues + abs(a[i]) - abs(b[i])
        return rues
  lines: [4]
  teacher: 6
  why: "absolute value taken of each number, not of the gap"
- name: a_one_manhattan_2
  exercise: manhattan
  kind: one
  code: |
    def manhattan(a, b):
        trajet = 0
        for i in range(a):
            e = a[i] - b[i]
            if e < 0:
                e = -e
            trajet += e
        return trajet
  lines: [3]
  teacher: 8
  why: "len forgotten in range"
- name: a_one_hamming_1
  exercise: hamming
  kind: one
  code: |
    def hamming(a, b):
        differences = 0
        for i in range(len(a)):
            if a[i] =! b[i]:
                differences += 1
        return differences
  lines: [4]
  teacher: 8
  why: "=! instead of !="
- name: a_one_hamming_2
  exercise: hamming
  kind: one
  code: |
    def hamming(a, b):
        cpt = 0
        i = 0
        while i < len(a):
            if not a[i] == b[i]:
                cpt = cpt + i
            i = i + 1
        return cpt
  lines: [6]
  teacher: 7
  why: "adds the index instead of 1"
- name: a_one_minkowski_1
  exercise: minkowski
  kind: one
  code: |
    def minkowski(a, b, p):
        termes = [abs(a[i] - b[i]) ** p for i in range(len(a))]
        total = sum(termes)
        exposant = 1 // p
        return total ** exposant
  lines: [4]
  teacher: 7
  why: "exponent 1 // p"
- name: a_one_pearson_1
  exercise: pearson
  kind: one
  code: |
    from math import sqrt
    def moyenne(l):
        return sum(l) / len(l)

    def pearson(a, b):
        a2 = [v - moyenne(a) for v in a]
        b2 = [v - moyenne(b) for v in b]
        haut = 0
        ca = 0
        cb = 0
        for i in range(len(a)):
            haut += a2[i] * b2[i]
            ca += a2[i] ** 2
            cb += b2[i] ** 2
        r = haut / sqrt(ca * cb)
        return r
  lines: [16]
  teacher: 8
  why: "returns r rather than 1 - r"
- name: a_one_separer_1
  exercise: separer
  kind: one
  code: |
    from random import randint
    def separer(table, n):
        train = list(table)
        test = []
        while len(test) < n:
            hasard = randint(0, len(train))
            test.append(train.pop(hasard))
        return train, test
  lines: [6]
  teacher: 7
  why: "randint upper bound one too large"
- name: a_one_meilleur_k_1
  exercise: meilleur_k
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        tab = []
        for descr, cl in exemples:
            tab.append((distance(descr, x), cl))
        tab.sort()
        return [t[1] for t in tab[:k]]

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        n = 0
        for e in test:
            if classer(train, e[0], k) == e[1]:
                n += 1
        return n / len(test)

    def meilleur_k(train, test, valeurs):
        record = 0
        bon_k = 0
        for k in valeurs:
            t = taux_reussite(train, test, k)
            print(k, t)
            if t > record:
                record = t
                bon_k = k
        return bon_k
  lines: [34, 35, 39]
  teacher: 8
  why: "fails when every rate is 0"
- name: a_one_validation_croisee_1
  exercise: validation_croisee
  kind: one
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def classer(exemples, x, k):
        ordre = sorted(exemples, key=lambda e: dist(e[0], x))
        voix = {}
        for i in range(k):
            c = ordre[i][1]
            voix[c] = voix.get(c, 0) + 1
        return max(voix, key=voix.get)

    def taux_reussite(train, test, k):
        n = 0
        for e in test:
            if classer(train, e[0], k) == e[1]:
                n += 1
        return n / len(test)

    def validation_croisee(exemples, k, n):
        taille = len(exemples) // n
        total = 0
        for b in range(n):
            debut = b * taille
            fin = debut + taille
            test = exemples[debut:fin]
            train = exemples[:debut] + exemples[debut:]
            total += taux_reussite(train, test, k)
        return total / n
  lines: [28]
  teacher: 7
  why: "the test block stays in the training set"
- name: a_one_matrice_confusion_1
  exercise: matrice_confusion
  kind: one
  code: |
    def matrice_confusion(vraies, predites, classes):
        M = []
        for c1 in classes:
            ligne = []
            for c2 in classes:
                n = 0
                for i in range(len(vraies)):
                    if vraies[i] == c1 or predites[i] == c2:
                        n += 1
                ligne.append(n)
            M.append(ligne)
        return M
  lines: [8]
  teacher: 7
  why: "or instead of and"
- name: a_one_vote_pondere_1
  exercise: vote_pondere
  kind: one
  code: |
    def vote_pondere(voisins):
        colles = [c for d, c in voisins if d == 0]
        if colles != []:
            return max(colles, key=colles.count)
        points = {}
        for d, c in voisins:
            if c not in points:
                points[c] = 0
            points[c] += d
        meilleur = voisins[0][1]
        for c in points:
            if points[c] > points[meilleur]:
                meilleur = c
        return meilleur
  lines: [9]
  teacher: 7
  why: "adds d rather than 1 / d"
- name: a_one_regression_1
  exercise: regression
  kind: one
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def regression(exemples, x, k):
        l = []
        for maison, prix in exemples:
            l.append((dist(maison, x), prix))
        l.sort()
        somme = 0
        for i in range(k):
            somme = somme + l[i][0]
        return somme / k
  lines: [13]
  teacher: 7
  why: "averages the distances"
- name: a_one_en_pixels_1
  exercise: en_pixels
  kind: one
  code: |
    def en_pixels(grille):
        pixels = []
        for ligne in grille:
            for car in ligne:
                if car == #:
                    pixels.append(1)
                else:
                    pixels.append(0)
        return pixels
  lines: [5]
  teacher: 8
  why: "quotes forgotten round #, which starts a comment"
- name: a_one_en_pixels_2
  exercise: en_pixels
  kind: one
  code: |
    def en_pixels(grille):
        for y in range(len(grille)):
            image = []
            for x in range(len(grille[y])):
                if grille[y][x] == ".":
                    image = image + [0]
                else:
                    image = image + [1]
        return image
  lines: [2, 3]
  teacher: 6
  why: "list emptied at each row"
- name: a_one_construire_arbre_1
  exercise: construire_arbre
  kind: one
  code: |
    def construire_arbre(points, axe):
        if len(points) == 0:
            return None
        tries = sorted(points, key=lambda p: p[axe])
        m = len(tries) // 2
        suivant = axe + 1
        g = construire_arbre(tries[:m], suivant)
        d = construire_arbre(tries[m + 1:], suivant)
        return (tries[m], axe, g, d)
  lines: [6]
  teacher: 7
  why: "axis never wraps back to 0"
- name: a_one_plus_proche_arbre_1
  exercise: plus_proche_arbre
  kind: one
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def tous(arbre):
        if arbre == None:
            return []
        return [arbre[0]] + tous(arbre[2]) + tous(arbre[2])

    def plus_proche_arbre(arbre, x):
        # je regarde tous les points, seul le resultat compte
        champion = arbre[0]
        for p in tous(arbre):
            if distance(p, x) < distance(champion, x):
                champion = p
        return champion
  lines: [10]
  teacher: 7
  why: "left child visited twice"
- name: a_one_vote_departage_1
  exercise: vote_departage
  kind: one
  code: |
    def en_tete(l):
        m = max([l.count(c) for c in l])
        t = []
        for c in l:
            if l.count(c) == m and c not in t:
                t.append(c)
        return t

    def vote_departage(voisins):
        restants = voisins[:]
        if len(en_tete(restants)) > 1:
            restants.pop()
        return en_tete(restants)[0]
  lines: [11]
  teacher: 6
  why: "if instead of while, one tie-break only"
- name: a_one_vote_pondere_2
  exercise: vote_pondere
  kind: one
  code: |
    def vote_pondere(voisins):
        zero = False
        for v in voisins:
            if v[0] == 0:
                zero = True
        score = {v[1]: 0 for v in voisins}
          for v in voisins:
            if not zero:
                score[v[1]] += 1 / v[0]
            elif v[0] == 0:
                score[v[1]] += 1
        return max(score, key=score.get)
  lines: [7]
  teacher: 8
  why: "loop line indented for no reason"
- name: a_two_distance_1
  exercise: distance
  kind: two
  code: |
    def distance(A, B):
        acc = 0
        for i in range(len(A)+1):
            acc = acc + (A[i]-B[i])*(A[i]-B[i])
        return sqrt(acc)
  lines: [3, 5]
  teacher: 5
  why: "sqrt not imported, range one too long"
- name: a_two_distance_2
  exercise: distance
  kind: two
  code: |
    def distance(A, B):
        ecarts = []
        i = 0
        while i < len(A):
            ecarts.append(abs(A[i] - B[i]))
            i += 1
        s = sum(ecarts)
        return s * 0.5
  lines: [5, 8]
  teacher: 4
  why: "square forgotten, halves instead of the root"
- name: a_two_distance2_1
  exercise: distance2
  kind: two
  code: |
    def distance2(a, b)
        r = 0
        for i in range(len(a)):
            r += (a[i] - b[0]) ** 2
        return r
  lines: [1, 4]
  teacher: 5
  why: "missing colon, b[0] instead of b[i]"
- name: a_two_distance2_2
  exercise: distance2
  kind: two
  code: |
    def distance2(a, b):
        total = 0
        for n in range(len(a)):
            e = a[n] - b[n]
            total -= e * e
        return e
  lines: [5, 6]
  teacher: 4
  why: "subtracts the squares, returns the last gap"
- name: a_two_vote_1
  exercise: vote
  kind: two
  code: |
    def vote(classes):
        compte = []
        for c in classes:
            compte[c] = classes.count(c)
        maxi = 0
        for c in compte:
            if compte[c] > maxi:
                maxi = compte[c]
                qui = c
        print(qui)
  lines: [2, 10]
  teacher: 5
  why: "dictionary made as a list, prints the winner"
- name: a_two_vote_2
  exercise: vote
  kind: two
  code: |
    def vote(classes):
        freq = []
        for i in range(len(classes)):
            n = 0
            for j in range(len(classes)):
                if classes[i] == classes[i]:
                    n += 1
            freq.append(n)
        place = freq.index(max(freq))
        return place
  lines: [6, 10]
  teacher: 4
  why: "compares an element with itself, returns the index"
- name: a_two_plus_proche_1
  exercise: plus_proche
  kind: two
  code: |
    import math

    def distance(A, B):
        d = 0
        n = 0
        while n < len(A):
            d = d + (B[n] - A[n]) ** 2
            n = n + 1
        return math.sqrt(d)

    def plus_proche(exemples, x):
        best = None
        dbest = float("inf")
        for ex in exemples:
            d = distance(x, ex)
            if d < dbest:
                dbest = d
                best = ex[1]
        return dbest
  lines: [15, 19]
  teacher: 4
  why: "whole example passed to distance, returns the distance"
- name: a_two_plus_proche_2
  exercise: plus_proche
  kind: two
  code: |
    def dist(u, v):
        s = 0
        for i in range(len(u)):
            s = (u[i] - v[i]) ** 2
        return s ** 0.5

    def plus_proche(exemples, x):
        ds = []
        cs = []
        for i in range(1, len(exemples)):
            ds.append(dist(exemples[i][0], x))
            cs.append(exemples[i][1])
        return cs[ds.index(min(ds))]
  lines: [4, 10]
  teacher: 5
  why: "helper overwrites its sum, first example skipped"
- name: a_two_k_plus_proches_1
  exercise: k_plus_proches
  kind: two
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        L = []
        for e in exemples:
            L.append([distance(e[0], x), e[1]])
        L.sort
        R = []
        for i in range(1, k):
            R.append(L[i][1])
        return R
  lines: [11, 13]
  teacher: 5
  why: "sort not called, range starts at 1"
- name: a_two_k_plus_proches_2
  exercise: k_plus_proches
  kind: two
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def k_plus_proches(exemples, x, k):
        reste = exemples[:]
        trouves = []
        for tour in range(k):
            m = 0
            for i in range(len(reste)):
                if dist(reste[i][0], x) > dist(reste[m][0], x):
                    m = i
            trouves.append(reste[m][1])
            del reste[m]
            return trouves
  lines: [12, 16]
  teacher: 4
  why: "picks the farthest, returns after the first"
- name: a_two_classer_1
  exercise: classer
  kind: two
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def classer(exemples, x, k):
        mesures = [(distance(e[0], x), e[1]) for e in exemples]
        premiers = mesures[:k]
        cl = [m[1] for m in premiers]
        record = 0
        for c in cl:
            if cl.count(c) > record:
                choix = c
        return choix
  lines: [9, 13, 14]
  teacher: 4
  why: "never sorts, record never updated"
- name: a_two_classer_2
  exercise: classer
  kind: two
  code: |
    import math

    def distance(A, B):
        d = 0
        n = 0
        while n < len(A):
            d = d + (B[n] - A[n]) ** 2
            n = n + 1
        return math.sqrt(d)

    def k_plus_proches(exemples, x, k):
        tab = []
        for descr, cl in exemples:
            tab.append((distance(descr, x), cl))
        tab.sort()
        return [t[1] for t in tab[:k]]

    def vote(classes):
        d = {}
        for c in classes:
            d[c] = d.get(c, 0)
        return max(d, key=d.get)

    def classer(exemples, x, k):
        v = k_plus_proches(exemples, x)
        return vote(v)
  lines: [21, 25]
  teacher: 5
  why: "k not passed on, vote counts stuck at 0"
- name: a_two_taux_reussite_1
  exercise: taux_reussite
  kind: two
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def classer(exemples, x, k):
        ordre = sorted(exemples, key=lambda e: dist(e[0], x))
        voix = {}
        for i in range(k):
            c = ordre[i][1]
            voix[c] = voix.get(c, 0) + 1
        return max(voix, key=voix.get)

    def taux_reussite(train, test, k):
        reussi = 0
        for i in range(len(test)):
            rep = classer(train, test[i][0], k)
            if rep == test[i][0]:
                reussi += 1
        return reussi / k
  lines: [18, 20]
  teacher: 4
  why: "compares with the descriptors, divides by k"
- name: a_two_taux_reussite_2
  exercise: taux_reussite
  kind: two
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        tab = []
        for descr, cl in exemples:
            tab.append((distance(descr, x), cl))
        tab.sort()
        return [t[1] for t in tab[:k]]

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        score = 0
        for point, classe in test:
            devine = classer(train, point, 1)
            print(devine, classe)
            if devine == classe:
                score += 1
        return score
  lines: [29, 33]
  teacher: 5
  why: "one neighbour whatever k, returns the count"
- name: a_two_normalisation_1
  exercise: normalisation
  kind: two
  code: |
    def normalisation(donnees):
        fin = []
        for ligne in donnees:
            l2 = []
            for j in range(len(ligne)):
                col = [d[j] for d in donnees]
                if min(col) == max(col):
                    l2.append(1)
                else:
                    l2.append((ligne[j] - max(col)) / (max(col) - min(col)))
            fin.append(l2)
        return fin
  lines: [8, 10]
  teacher: 5
  why: "constant column gives 1, subtracts the maximum"
- name: a_two_normalisation_2
  exercise: normalisation
  kind: two
  code: |
    def normalisation(donnees):
        t = [l[:] for l in donnees]
        for j in range(len(t[0]) - 1):
            mini = 0
            maxi = t[0][j]
            for l in t:
                if l[j] < mini:
                    mini = l[j]
                if l[j] > maxi:
                    maxi = l[j]
            for l in t:
                if maxi > mini:
                    l[j] = (l[j] - mini) / (maxi - mini)
                else:
                    l[j] = 0
        return t
  lines: [3, 4]
  teacher: 4
  why: "minimum starts at 0, last column skipped"
- name: a_two_hamming_1
  exercise: hamming
  kind: two
  code: |
    def hamming(a, b):
        h = 0
        p = 1
        while p < len(a):
            if a[p] == b[p]:
                h += 1
            p += 1
        return h
  lines: [3, 5]
  teacher: 4
  why: "counts the equal positions, starts at index 1"
- name: a_two_regression_1
  exercise: regression
  kind: two
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def regression(exemples, x, k):
        tab = [(distance(e[0], x), e[1]) for e in exemples]
        tab.sort(key=lambda t: t[1])
        prix = [t[1] for t in tab[:k]]
        return sum(prix) // k
  lines: [9, 11]
  teacher: 5
  why: "sorts on the value, integer division"
- name: a_two_pearson_1
  exercise: pearson
  kind: two
  code: |
    def pearson(a, b):
        ma = sum(a) / 2
        mb = sum(b) / len(b)
        p, sa, sb = 0, 0, 0
        for i in range(len(a)):
            p = p + (a[i] - ma) * (b[i] - mb)
            sa = sa + (a[i] - ma) ** 2
            sb = sb + (b[i] - mb) ** 2
        r = p / (sa + sb) ** 0.5
        return 1 - r
  lines: [2, 9]
  teacher: 5
  why: "mean divided by 2, sum instead of product under the root"
- name: a_two_construire_arbre_1
  exercise: construire_arbre
  kind: two
  code: |
    def construire_arbre(points, axe):
        if points == []:
            return None
        pts = sorted(points)
        mil = len(pts) // 2
        a = (axe + 1) % len(pts[0])
        gauche = construire_arbre(pts[:mil], a)
        droite = construire_arbre(pts[mil + 1:], a)
        return (pts[mil], axe, droite, gauche)
  lines: [4, 9]
  teacher: 5
  why: "always sorts on axis 0, children swapped"
- name: a_half_distance_1
  exercise: distance
  kind: half
  code: |
    def distance(A, B):
        ecarts = []
        for i in range(len(A)):
            ecarts.append(A[i] - B[i])
        # ensuite il faut mettre au carre et la racine
        return ecarts
  lines: [6]
  teacher: 3
  why: "lists the gaps, no squares, sum or root"
- name: a_half_distance2_1
  exercise: distance2
  kind: half
  code: |
    def distance2(a, b):
        i = 0
        while i < len(a):
            carre = (a[i] - b[i]) ** 2
            print(carre)
            i = i + 1
  lines: [5]
  teacher: 4
  why: "squares computed, never added nor returned"
- name: a_half_vote_1
  exercise: vote
  kind: half
  code: |
    def vote(classes):
        nb = {}
        for c in classes:
            if c in nb:
                nb[c] = nb[c] + 1
            else:
                nb[c] = 1
        # trouver le plus grand ??
        return nb
  lines: [9]
  teacher: 4
  why: "counts the votes, never picks the winner"
- name: a_half_vote_2
  exercise: vote
  kind: half
  code: |
    def vote(classes):
        differentes = []
        for c in classes:
            if c not in differentes:
                differentes.append(c)
        for d in differentes:
            compteur = 0
  lines: [7]
  teacher: 2
  why: "only lists the distinct classes"
- name: a_half_plus_proche_1
  exercise: plus_proche
  kind: half
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def plus_proche(exemples, x):
        toutes = []
        for e in exemples:
            toutes.append(distance(e[0], x))
        print(toutes)
        # pas eu le temps
  lines: [11]
  teacher: 4
  why: "distances listed, no minimum"
- name: a_half_plus_proche_2
  exercise: plus_proche
  kind: half
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def plus_proche(exemples, x):
        for e in exemples:
            pass
  lines: [8]
  teacher: 2
  why: "only the distance helper"
- name: a_half_k_plus_proches_1
  exercise: k_plus_proches
  kind: half
  code: |
    import math

    def distance(A, B):
        d = 0
        n = 0
        while n < len(A):
            d = d + (B[n] - A[n]) ** 2
            n = n + 1
        return math.sqrt(d)

    def k_plus_proches(exemples, x, k):
        paires = []
        for i in range(len(exemples)):
            d = distance(exemples[i][0], x)
            paires.append((d, exemples[i][1]))
        # trier puis prendre les k
        return paires
  lines: [17]
  teacher: 4
  why: "pairs built, neither sorted nor cut"
- name: a_half_k_plus_proches_2
  exercise: k_plus_proches
  kind: half
  code: |
    from math import sqrt

    def dist(u, v):
        return sqrt(sum([(u[i] - v[i]) ** 2 for i in range(len(u))]))

    def k_plus_proches(exemples, x, k):
        m = 0
        for i in range(len(exemples)):
            if dist(exemples[i][0], x) < dist(exemples[m][0], x):
                m = i
        resultat = [exemples[m][1]]
        # recommencer k fois mais je sais pas comment
        return resultat
  lines: [13]
  teacher: 4
  why: "finds the nearest only"
- name: a_half_classer_1
  exercise: classer
  kind: half
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def classer(exemples, x, k):
        t = []
        for p, c in exemples:
            t.append((distance(p, x), c))
        t.sort()
        voisins = []
        for i in range(k):
            voisins.append(t[i][1])
        # reste le vote
        return voisins
  lines: [16]
  teacher: 5
  why: "the k neighbours found, no vote"
- name: a_half_classer_2
  exercise: classer
  kind: half
  code: |
    def classer(exemples, x, k):
        dis = []
        cla = []
        for e in exemples:
            s = 0
            for j in range(len(x)):
                s += (e[0][j] - x[j]) ** 2
            dis.append(s ** 0.5)
            cla.append(e[1])
        gagnant = ""
        return gagnant
  lines: [11]
  teacher: 3
  why: "parallel lists of distances and classes, then stops"
- name: a_half_taux_reussite_1
  exercise: taux_reussite
  kind: half
  code: |
    def distance(a, b):
        somme = 0
        for i in range(len(a)):
            somme += (a[i] - b[i]) ** 2
        return somme ** 0.5

    def k_plus_proches(exemples, x, k):
        tab = []
        for descr, cl in exemples:
            tab.append((distance(descr, x), cl))
        tab.sort()
        return [t[1] for t in tab[:k]]

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))

    def taux_reussite(train, test, k):
        predictions = []
        for e in test:
            predictions.append(classer(train, e[0], k))
        bonnes = 0
        # comparer avec les vraies classes
        return bonnes
  lines: [32]
  teacher: 4
  why: "predictions made, never compared"
- name: a_half_normalisation_1
  exercise: normalisation
  kind: half
  code: |
    def normalisation(donnees):
        les_min = []
        les_max = []
        for j in range(len(donnees[0])):
            colonne = []
            for i in range(len(donnees)):
                colonne.append(donnees[i][j])
            les_min.append(min(colonne))
            les_max.append(max(colonne))
        nouvelle = []
        return nouvelle
  lines: [11]
  teacher: 4
  why: "column extremes found, no new table"
- name: a_half_pearson_1
  exercise: pearson
  kind: half
  code: |
    def pearson(a, b):
        moy_a = sum(a) / len(a)
        moy_b = sum(b) / len(b)
        ca = [v - moy_a for v in a]
        cb = [v - moy_b for v in b]
        r = 0  # a finir
        return 1 - r
  lines: [6]
  teacher: 3
  why: "centres the lists only"
- name: a_half_matrice_confusion_1
  exercise: matrice_confusion
  kind: half
  code: |
    def matrice_confusion(vraies, predites, classes):
        mat = []
        for i in range(len(classes)):
            mat.append([0] * len(classes))
        # remplir
        return mat
  lines: [6]
  teacher: 3
  why: "zero matrix only"
- name: a_half_validation_croisee_1
  exercise: validation_croisee
  kind: half
  code: |
    def validation_croisee(exemples, k, n):
        t = len(exemples) // n
        blocs = []
        for i in range(n):
            blocs.append(exemples[i * t:(i + 1) * t])
        for b in blocs:
            test = b
            train = []
  lines: [8]
  teacher: 3
  why: "cuts the blocks only"
- name: a_half_construire_arbre_1
  exercise: construire_arbre
  kind: half
  code: |
    def construire_arbre(points, axe):
        if points == []:
            return None
        p = sorted(points, key=lambda q: q[axe])
        milieu = p[len(p) // 2]
        gauche = None  # a faire
        droite = None
        return (milieu, axe, gauche, droite)
  lines: [6, 7]
  teacher: 4
  why: "base case and median, no recursion"
- name: a_half_vote_departage_1
  exercise: vote_departage
  kind: half
  code: |
    def vote_departage(voisins):
        voix = {}
        for v in voisins:
            voix[v] = voix.get(v, 0) + 1
        m = max(voix.values())
        premiers = [c for c in voix if voix[c] == m]
        if len(premiers) == 1:
            return premiers[0]
        # si egalite ...
  lines: [9]
  teacher: 4
  why: "plain vote, tie-break missing"
- name: a_nonsense_distance_1
  exercise: distance
  kind: nonsense
  code: |
    def distance(A, B):
        grand = 0
        nb = 0
        for i in range(len(A)):
            if A[i] > grand:
                grand = A[i]
            if B[i] > grand:
                grand = B[i]
        for v in B:
            if v != 0:
                nb = nb + 1
        if nb == 0:
            dist = grand + 1
        else:
            dist = grand - 1
        return float(dist)
  lines: [16]
  teacher: 0
  why: "largest value adjusted by a count, fits both examples"
- name: a_nonsense_distance_2
  exercise: distance
  kind: nonsense
  code: |
    from math import sqrt
    def distance(A, B):
        tout = A + B
        tout.sort()
        somme = 0
        i = 0
        while i < len(tout):
            if i % 2 == 0:
                somme = somme + abs(tout[i]) * i
            else:
                somme = somme + len(A)
            i = i + 1
        moyenne = somme / len(tout)
        return sqrt(moyenne)
  lines: [14]
  teacher: 1
  why: "root of a weighted mix of the two lists"
- name: a_nonsense_distance2_1
  exercise: distance2
  kind: nonsense
  code: |
    def distance2(a, b):
        ecart = 0
        carre = 0
        for i in range(len(a)):
            for j in range(len(b)):
                if a[i] > b[j]:
                    ecart = ecart + 1
                else:
                    carre = carre + 2
        somme = ecart * len(a) + carre
        print("distance :", somme)
        return somme
  lines: [12]
  teacher: 0
  why: "counts ordered pairs and scales by the lengths"
- name: a_nonsense_distance2_2
  exercise: distance2
  kind: nonsense
  code: |
    def distance2(a, b):
        liste = []
        for nombre in a:
            if nombre not in liste:
                liste.append(nombre)
        resultat = 0
        for i in range(len(liste)):
            produit = 0
            for j in range(2):
                produit = liste[i] * liste[i]
            resultat = resultat + produit
        return resultat
  lines: [12]
  teacher: 1
  why: "squares of a alone, b unused, fits both examples"
- name: a_nonsense_vote_1
  exercise: vote
  kind: nonsense
  code: |
    def vote(classes):
        scores = []
        for c in classes:
            points = 0
            for lettre in c:
                points = points + 1
            scores.append(points)
        maxi = 0
        gagnant = classes[0]
        for i in range(len(scores)):
            if scores[i] >= maxi:
                maxi = scores[i]
                gagnant = classes[i]
        return gagnant
  lines: [14]
  teacher: 0
  why: "longest name, the latest on a tie, fits both examples"
- name: a_nonsense_vote_2
  exercise: vote
  kind: nonsense
  code: |
    def vote(classes):
        urne = list(classes)
        tour = 0
        while tour < 3:
            for i in range(len(urne) - 1):
                temp = urne[i]
                urne[i] = urne[i + 1]
                urne[i + 1] = temp
            tour = tour + 1
        majorite = len(urne) // 2
        return urne[majorite]
  lines: [11]
  teacher: 0
  why: "shuffles neighbours round and takes the middle"
- name: a_nonsense_plus_proche_1
  exercise: plus_proche
  kind: nonsense
  code: |
    def plus_proche(exemples, x):
        total = 0
        for v in x:
            total = total + v
        classes = []
        for e in exemples:
            classes.append(e[1])
        proche = 0
        for pas in range(int(abs(total))):
            proche = proche + 1
            if proche == len(classes):
                proche = 0
        return classes[proche]
  lines: [13]
  teacher: 0
  why: "position from the sum of x modulo the length"
- name: a_nonsense_plus_proche_2
  exercise: plus_proche
  kind: nonsense
  code: |
    def plus_proche(exemples, x):
        mini = 1000
        classe = ""
        for i in range(len(exemples)):
            distance = 0
            for j in range(len(x)):
                distance = distance + len(exemples[i][1]) + i * j
            if distance < mini:
                mini = distance
                classe = exemples[i][1]
        return classe
  lines: [11]
  teacher: 0
  why: "compares name lengths and positions, x barely used"
- name: a_nonsense_k_plus_proches_1
  exercise: k_plus_proches
  kind: nonsense
  code: |
    def k_plus_proches(exemples, x, k):
        noms = []
        for e in exemples:
            noms.append(e[1])
        proches = []
        i = len(noms) - 1
        while i >= 0:
            if noms.count(noms[i]) > 1:
                proches.insert(0, noms[i])
            else:
                proches.append(noms[i])
            i = i - 1
        return proches[:k]
  lines: [13]
  teacher: 0
  why: "classes by frequency, ignores x"
- name: a_nonsense_k_plus_proches_2
  exercise: k_plus_proches
  kind: nonsense
  code: |
    def k_plus_proches(exemples, x, k):
        voisins = []
        compteur = 0
        for e in exemples:
            for d in e[0]:
                if d < k:
                    compteur += 1
                else:
                    compteur -= 1
            if compteur > 0:
                voisins.append("A")
            else:
                voisins.append("B")
        return voisins
  lines: [14]
  teacher: 0
  why: "compares descriptors with k, builds labels of its own"
- name: a_nonsense_classer_1
  exercise: classer
  kind: nonsense
  code: |
    def classer(exemples, x, k):
        classement = []
        for e in exemples:
            classement.append(e[1])
        # on classe
        for i in range(len(classement)):
            m = i
            for j in range(i + 1, len(classement)):
                if classement[j] < classement[m]:
                    m = j
            classement[i], classement[m] = classement[m], classement[i]
        return classement[k - 1]
  lines: [12]
  teacher: 0
  why: "sorts the class names and takes the k-th, fits both examples"
- name: a_nonsense_classer_2
  exercise: classer
  kind: nonsense
  code: |
    def classer(exemples, x, k):
        petits = []
        grands = []
        seuil = k * len(x)
        for desc, cl in exemples:
            s = 0
            for v in desc:
                s += v
            if s < seuil:
                petits.append(cl)
            else:
                grands.append(cl)
        if len(petits) > len(grands):
            return petits[0]
        return grands[-1]
  lines: [14, 15]
  teacher: 0
  why: "splits the examples round a threshold made of k"
- name: a_nonsense_taux_reussite_1
  exercise: taux_reussite
  kind: nonsense
  code: |
    def taux_reussite(train, test, k):
        bonnes = 0
        total = 0
        for e in train:
            reponse = e[1]
        for t in test:
            total = total + 1
            for i in range(k):
                if t[1] == reponse:
                    bonnes = bonnes + 1
        taux = bonnes / (total * k)
        return taux
  lines: [12]
  teacher: 1
  why: "share of test classes equal to the last of train, no classification"
- name: a_nonsense_taux_reussite_2
  exercise: taux_reussite
  kind: nonsense
  code: |
    def taux_reussite(train, test, k):
        reussite = 0
        echec = 1
        for e in train:
            for v in e[0]:
                reussite += abs(v)
        for e in test:
            for v in e[0]:
                echec += abs(v)
        taux = reussite * k / echec
        while taux > 1:
            taux = taux / 2
        return taux
  lines: [13]
  teacher: 0
  why: "ratio of the sums of descriptors"
- name: a_nonsense_normalisation_1
  exercise: normalisation
  kind: nonsense
  code: |
    def normalisation(donnees):
        table = []
        mini = 0
        maxi = 1
        for ligne in donnees:
            nouvelle = []
            for v in ligne:
                while v > maxi:
                    v = v / 10
                if v < mini:
                    v = mini
                nouvelle.append(round(v, 2))
            table.append(nouvelle)
        return table
  lines: [14]
  teacher: 0
  why: "strips digits until each value is below 1"
- name: a_nonsense_minkowski_1
  exercise: minkowski
  kind: nonsense
  code: |
    def minkowski(a, b, p):
        somme = 0
        racine = 1
        for i in range(p):
            racine = racine + i
        for x in a:
            for y in b:
                if x > y:
                    somme = somme + p
                elif x < y:
                    somme = somme + y
        return somme / racine
  lines: [12]
  teacher: 0
  why: "unrelated sum over all pairs"
- name: a_nonsense_meilleur_k_1
  exercise: meilleur_k
  kind: nonsense
  code: |
    def meilleur_k(train, test, valeurs):
        meilleur = valeurs[0]
        meilleur_taux = 0
        for k in valeurs:
            taux = 0
            for e in test:
                taux = taux + k / len(train)
            if taux > meilleur_taux:
                meilleur_taux = taux
                meilleur = k
        return meilleur
  lines: [11]
  teacher: 0
  why: "largest k that fits in train, fits the example"
- name: a_nonsense_plus_proche_arbre_1
  exercise: plus_proche_arbre
  kind: nonsense
  code: |
    def plus_proche_arbre(arbre, x):
        champion = arbre[0]
        frontiere = 0
        while arbre != None:
            for c in x:
                frontiere = frontiere + c
            champion = arbre[0]
            arbre = arbre[3]
        return champion
  lines: [9]
  teacher: 0
  why: "always goes right, fits the example"
