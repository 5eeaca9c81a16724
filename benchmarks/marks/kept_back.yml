# Invented copies. `teacher` (a mark out of 10) and `lines` (where the slip is) are model-labelled.
# Written apart from the search. Measure on them, and tune on the others.
- name: b_one_01_distance
  exercise: distance
  kind: one
  code: |
    from math import sqrt
    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            ecart = abs(A[i]) - abs(B[i])
            somme = somme + ecart * ecart
        return sqrt(somme)
  lines: [5]
  teacher: 7
  why: "abs taken of each value rather than of the gap"
- name: b_one_02_distance
  exercise: distance
  kind: one
  code: |
    from math import *

    def distance(A, B):
        # formule du cours
        d = 0
        for i in range(0, len(B)):
            d += (A[i] - B[i] ** 2)
        d = sqrt(d)
        return d
  lines: [7]
  teacher: 7
  why: "square binds to B[i] only"
- name: b_one_03_distance
  exercise: distance
  kind: one
  code: |
    import math
    def distance(A, B):
        res = 0
        for i in A:
            res = res + (B[i] - A[i])**2
        return math.sqrt(res)
  lines: [4, 5]
  teacher: 6
  why: "loops over values and uses them as indices"
- name: b_one_04_distance
  exercise: distance
  kind: one
  code: |
    from math import sqrt
    def distance(A, B):
        liste = []
        for n in range(len(A)):
            liste.append((A[n] - B[n])**2
        total = sum(liste)
        return sqrt(total)
  lines: [5]
  teacher: 8
  why: "unclosed parenthesis"
- name: b_one_05_distance
  exercise: distance
  kind: one
  code: |
    from math import sqrt

    def carre(x):
        return x * x

    def distance(A, B):
        dist = 0
        for a, b in zip(A, B):
            dist += carre(a - b)
        sqrt(dist)
        return dist
  lines: [10, 11]
  teacher: 7
  why: "root computed but not stored"
- name: b_one_06_distance2
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        resultat = 0
        for i in range(len(a)):
            ecart = a[i] - b[i]
            carre = ecart ** 2
        resultat = resultat + carre
        return resultat
  lines: [6]
  teacher: 7
  why: "accumulation dedented out of the loop"
- name: b_one_07_distance2
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(A)):
            s = s + (a[i]-b[i])**2
        return s
  lines: [3]
  teacher: 8
  why: "capital A from the previous exercise"
- name: b_one_08_distance2
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        n = len(a)
        i = 0
        total = 0
        while i < n:
            i = i + 1
            total = total + (a[i] - b[i]) ** 2
        return total
  lines: [5, 6, 7]
  teacher: 6
  why: "index incremented before use"
- name: b_one_09_distance2
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        """renvoie la distance au carré"""
        somme = 0
        for j in range(len(a)):
            x = a[j]
            y = b[j]
            somme += (x - y) * (y - x)
        return somme
  lines: [7]
  teacher: 7
  why: "second factor reversed, result negative"
- name: b_one_10_distance2
  exercise: distance2
  kind: one
  code: |
    def distance2(a, b):
        t = [a[i] - b[i] for i in range(len(a))]
        s = 0
        for e in t:
            s = s + e**2
       return s
  lines: [6]
  teacher: 8
  why: "return indented by three spaces"
- name: b_one_11_vote
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        dico = {}
        for c in classes:
            dico[c] = dico.get(c, 0) + 1
        record = 0
        for cle, valeur in dico.items():
            if valeur > record:
                record = valeur
                gagnant = cle
        return record
  lines: [10]
  teacher: 7
  why: "returns the count instead of the class"
- name: b_one_12_vote
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        urne = {}
        for nom in classes:
            if nom not in urne:
                urne[nom] = 0
            urne[nom] += 1
        elu = ""
        voix = 0
        for nom, n in urne:
            if n > voix:
                elu, voix = nom, n
        return elu
  lines: [9]
  teacher: 7
  why: "items() forgotten"
- name: b_one_13_vote
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        maxi = 0
        for i in range(len(classes)):
            cpt = 0
            for j in range(len(classes)):
                if classes[i] = classes[j]:
                    cpt = cpt + 1
            if cpt > maxi:
                maxi = cpt
                rep = classes[i]
        return rep
  lines: [6]
  teacher: 8
  why: "single equals in a test"
- name: b_one_14_vote
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        scores = []
        for c in set(classes):
            scores.append((classes.count(c), c))
        scores.sort()
        # le gagnant
        return scores[0][1]
  lines: [5, 7]
  teacher: 7
  why: "takes the first of an ascending sort"
- name: b_one_15_vote
  exercise: vote
  kind: one
  code: |
    def vote(classes):
        compteur = {}
        for el in classes:
            if el in classes:
                compteur[el] = compteur[el] + 1
            else:
                compteur[el] = 1
        m = max(compteur.values())
        for el in compteur:
            if compteur[el] == m:
                return el
  lines: [4]
  teacher: 6
  why: "membership tested in the list rather than the dict"
- name: b_one_16_plus_proche
  exercise: plus_proche
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def plus_proche(exemples, x):
        meilleur = exemples[0]
        for ex in exemples:
            if distance(ex[0], x) < distance(meilleur[0], x):
                meilleur = ex
        return meilleur[0]
  lines: [14]
  teacher: 7
  why: "returns the descriptors"
- name: b_one_17_plus_proche
  exercise: plus_proche
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def plus_proche(exemples, x):
        dmin = float("inf")
        rep = None
        for point, classe in exemples:
            d = distance2(point, x)
            if d < dmin:
                dmin = d
                rep = classe
                return rep
  lines: [15]
  teacher: 6
  why: "return indented under the if"
- name: b_one_18_plus_proche
  exercise: plus_proche
  kind: one
  code: |
    from math import sqrt
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def plus_proche(exemples, x):
        mini = distance2(exemples[0][0], x)
        classe = exemples[0][1]
        for i in range(1, len(exemples)):
            d = sqrt(distance2(exemples[i][0], x))
            if d < mini:
                mini = d
                classe = exemples[i][1]
        return classe
  lines: [9, 12]
  teacher: 7
  why: "initial minimum is not rooted whereas the others are"
- name: b_one_19_plus_proche
  exercise: plus_proche
  kind: one
  code: |
    def plus_proche(exemples, x):
        distances = []
        for i in range(len(exemples)):
            s = 0
            for j in range(len(x)):
                s += (exemples[i][0][j] - x[i]) ** 2
            distances.append(s ** 0.5)
        position = distances.index(min(distances))
        return exemples[position][1]
  lines: [6]
  teacher: 7
  why: "inner loop indexes x with the outer index"
- name: b_one_20_plus_proche
  exercise: plus_proche
  kind: one
  code: |
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def plus_proche(exemples, x):
        ind = 0
        for i in range(len(exemples)):
            d1 = dist(exemples[i][0], x)
            d2 = dist(exemple[ind][0], x)
            if d1 <= d2:
                ind = i
        return exemples[ind][1]
  lines: [8]
  teacher: 8
  why: "missing s in a name"
- name: b_one_21_plus_proche
  exercise: plus_proche
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def plus_proche(exemples, x):
        L = [distance(e[0], x) for e in exemples]
        best = 0
        for i in range(1, len(L)):
            if L[i] < L[i - 1]:
                best = i
        return exemples[best][1]
  lines: [13]
  teacher: 6
  why: "compares with the previous example and not the best"
- name: b_one_22_k_plus_proches
  exercise: k_plus_proches
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def k_plus_proches(exemples, x, k):
        tab = []
        for desc, cl in exemples:
            tab.append([distance(desc, x), cl])
        tab.sort
        voisins = []
        for i in range(k):
            voisins.append(tab[i][1])
        return voisins
  lines: [13]
  teacher: 7
  why: "sort not called"
- name: b_one_23_k_plus_proches
  exercise: k_plus_proches
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def k_plus_proches(exemples, x, k):
        def critere(e):
            return distance2(e[0], x)
        ranges = sorted(exemples, key=critere)
        res = []
        for i in range(k):
            res.append(ranges[k][1])
        return res
  lines: [13]
  teacher: 7
  why: "k instead of i as index"
- name: b_one_24_k_plus_proches
  exercise: k_plus_proches
  kind: one
  code: |
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def k_plus_proches(exemples, x, k):
        l = []
        for e in exemples:
            l.append(dist(x, e[0]), e[1])
        l = sorted(l)
        l = l[0:k]
        return [couple[1] for couple in l]
  lines: [7]
  teacher: 7
  why: "append given two arguments"
- name: b_one_25_k_plus_proches
  exercise: k_plus_proches
  kind: one
  code: |
    import math

    def k_plus_proches(exemples, x, k):
        d = [(math.dist(p, x), c) for (p, c) in exemples]
        d.sort()
        # on garde les k premiers
        gardes = d[k:]
        return [c for (_, c) in gardes]
  lines: [7]
  teacher: 7
  why: "colon on the wrong side of the slice"
- name: b_one_26_k_plus_proches
  exercise: k_plus_proches
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def k_plus_proches(exemples, x, k):
        distances = []
        for e in exemples:
            distances.append(distance(e[0], x))
        reponse = []
        while len(reponse) < k:
            i = distances.index(min(distances))
            reponse.append(exemples[i][1])
            distances[i] = 0   # deja pris
        return reponse
  lines: [17]
  teacher: 6
  why: "chosen distance marked 0 so it is taken again"
- name: b_one_27_k_plus_proches
  exercise: k_plus_proches
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def k_plus_proches(exemples, x, k):
        couples = []
        for i in range(len(exemples)):
            couples += [(distance2(exemples[i][0], x), i)]
        couples.sort()
        classes = []
        for d, i in couples[:k]:
            classes += exemples[i][1]
        return classes
  lines: [14]
  teacher: 7
  why: "list += string spreads the letters"
- name: b_one_28_classer
  exercise: classer
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def vote(classes):
        d = {}
        for c in classes:
            if c in d:
                d[c] += 1
            else:
                d[c] = 1
        meilleure = classes[0]
        for c in d:
            if d[c] > d[meilleure]:
                meilleure = c
        return meilleure

    def classer(exemples, x, k):
        liste = []
        for e in exemples:
            liste.append((distance(e[0], x), e[1]))
        liste = liste.sort()
        proches = [liste[i][1] for i in range(k)]
        return vote(proches)
  lines: [26]
  teacher: 7
  why: "result of sort() assigned"
- name: b_one_29_classer
  exercise: classer
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        t = sorted([(distance2(p, x), c) for p, c in exemples])
        voisins = t[:k]
        noms = []
        for v in voisins:
            noms.append(v[1])
        return vote(voisins)
  lines: [22]
  teacher: 7
  why: "votes on the pairs instead of the classes"
- name: b_one_30_classer
  exercise: classer
  kind: one
  code: |
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def classer(exemples, x, k):
        tri = sorted(exemples, key=lambda e: dist(e[0], x))
        votes = {}
        for i in range(1, k):
            c = tri[i][1]
            if c in votes:
                votes[c] += 1
            else:
                votes[c] = 1
        return max(votes, key=votes.get)
  lines: [7]
  teacher: 7
  why: "one neighbour short"
- name: b_one_31_classer
  exercise: classer
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def k_plus_proches(exemples, x, k):
        t = []
        for e in exemples:
            t.append((distance(e[0], x), e[1]))
        t.sort()
        r = []
        for i in range(k):
            r.append(t[i][1])
        print(r)

    def vote(classes):
        d = {}
        for c in classes:
            if c in d:
                d[c] += 1
            else:
                d[c] = 1
        meilleure = classes[0]
        for c in d:
            if d[c] > d[meilleure]:
                meilleure = c
        return meilleure

    def classer(exemples, x, k):
        voisins = k_plus_proches(exemples, x, k)
        return vote(voisins)
  lines: [17]
  teacher: 7
  why: "helper prints instead of returning"
- name: b_one_32_classer
  exercise: classer
  kind: one
  code: |
    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        res = []
        for point, nom in exemples:
            s = 0
            for k in range(len(x)):
                s = s + (point[k] - x[k]) ** 2
            res.append((s, nom))
        res.sort()
        return vote([r[1] for r in res[:k]])
  lines: [14, 15]
  teacher: 6
  why: "loop variable k shadows the parameter"
- name: b_one_33_taux_reussite
  exercise: taux_reussite
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def vote(classes):
        d = {}
        for c in classes:
            if c in d:
                d[c] += 1
            else:
                d[c] = 1
        meilleure = classes[0]
        for c in d:
            if d[c] > d[meilleure]:
                meilleure = c
        return meilleure

    def classer(exemples, x, k):
        t = []
        for e in exemples:
            t.append((distance(e[0], x), e[1]))
        t.sort()
        return vote([t[i][1] for i in range(k)])

    def taux_reussite(train, test, k):
        bons = 0
        for point, vraie in test:
            if classer(train, point, k) == vraie:
                bons += 1
        return bons / len(test) * 100
  lines: [34]
  teacher: 8
  why: "percentage instead of a proportion"
- name: b_one_34_taux_reussite
  exercise: taux_reussite
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        tri = sorted(exemples, key=lambda e: distance2(e[0], x))
        return vote([e[1] for e in tri[:k]])

    def taux_reussite(train, test, k):
        juste = 0
        faux = 0
        for e in test:
            prediction = classer(test, e[0], k)
            if prediction == e[1]:
                juste = juste + 1
            else:
                faux = faux + 1
        return juste / (juste + faux)
  lines: [24]
  teacher: 6
  why: "neighbours searched in the test set"
- name: b_one_35_taux_reussite
  exercise: taux_reussite
  kind: one
  code: |
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def classer(exemples, x, k):
        l = sorted([(dist(p, x), c) for p, c in exemples])
        noms = [c for d, c in l[:k]]
        return max(noms, key=noms.count)

    def taux_reussite(train, test, k):
        erreurs = 0
        for i in range(len(test)):
            if classer(train, test[i][0], k) != test[i][1]:
                erreurs += 1
        taux = erreurs / len(test)
        return taux
  lines: [14, 15]
  teacher: 7
  why: "returns the error rate"
- name: b_one_36_taux_reussite
  exercise: taux_reussite
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def vote(classes):
        d = {}
        for c in classes:
            if c in d:
                d[c] += 1
            else:
                d[c] = 1
        meilleure = classes[0]
        for c in d:
            if d[c] > d[meilleure]:
                meilleure = c
        return meilleure

    def classer(exemples, x, k):
        t = []
        for e in exemples:
            t.append((distance(e[0], x), e[1]))
        t.sort()
        return vote([t[i][1] for i in range(k)])

    def taux_reussite(train, test, k):
        score = 0
        n = len(test)
        for ex in test:
            rep = classer(train, ex[0], k)
            if rep == ex[1]:
                score + 1
        return score / n
  lines: [35]
  teacher: 7
  why: "increment computed but not stored"
- name: b_one_37_taux_reussite
  exercise: taux_reussite
  kind: one
  code: |
    def ecart(u, v):
        s = 0
        for i in range(len(u)):
            s += (u[i] + v[i]) ** 2
        return s

    def taux_reussite(train, test, k):
        ok = 0
        for x, attendu in test:
            voisins = sorted(train, key=lambda e: ecart(e[0], x))[:k]
            noms = [v[1] for v in voisins]
            if max(noms, key=noms.count) == attendu:
                ok += 1
        return ok / len(test)
  lines: [4]
  teacher: 7
  why: "distance helper adds the coordinates"
- name: b_one_38_normalisation
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        colonnes = [[ligne[j] for ligne in donnees] for j in range(len(donnees[0]))]
        table = []
        for ligne in donnees:
            nouvelle = []
            for j in range(len(ligne)):
                mini = min(colonnes[j])
                maxi = max(colonnes[j])
                nouvelle.append((ligne[j] - mini) / (maxi - mini))
            table.append(nouvelle)
        return table
  lines: [9]
  teacher: 7
  why: "constant column not handled"
- name: b_one_39_normalisation
  exercise: normalisation
  kind: one
  code: |
    def colonne(t, j):
        c = []
        for i in range(len(t)):
            c.append(t[j][i])
        return c

    def normalisation(donnees):
        res = [[0] * len(donnees[0]) for i in range(len(donnees))]
        for j in range(len(donnees[0])):
            c = colonne(donnees, j)
            if max(c) != min(c):
                for i in range(len(donnees)):
                    res[i][j] = (c[i] - min(c)) / (max(c) - min(c))
        return res
  lines: [4]
  teacher: 7
  why: "row and column indices swapped"
- name: b_one_40_normalisation
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        minis = []
        maxis = []
        for j in range(len(donnees[0])):
            col = [l[j] for l in donnees]
            minis.append(min(col))
            maxis.append(max(col))
        resultat = []
        ligne = []
        for l in donnees:
            for j in range(len(l)):
                if minis[j] == maxis[j]:
                    ligne.append(0)
                else:
                    ligne.append((l[j] - minis[j]) / (maxis[j] - minis[j]))
            resultat.append(ligne)
        return resultat
  lines: [9, 10]
  teacher: 6
  why: "new row created once outside the loop"
- name: b_one_41_normalisation
  exercise: normalisation
  kind: one
  code: |
    def normalisation(donnees):
        N = [list(l) for l in donnees]
        for c in range(len(donnees[0])):
            mini = 0
            maxi = donnees[0][c]
            for l in donnees:
                if l[c] < mini:
                    mini = l[c]
                if l[c] > maxi:
                    maxi = l[c]
            for l in N:
                if maxi == mini:
                    l[c] = 0
                else:
                    l[c] = (l[c] - mini) / (maxi - mini)
        return N
  lines: [4]
  teacher: 7
  why: "minimum starts at 0"
- name: b_one_42_normalisation
  exercise: normalisation
  kind: one
  code: |
    def normalise(v, mini, maxi):
        if maxi - mini == 0:
            return 0
        else
            return (v - mini) / (maxi - mini)

    def normalisation(donnees):
        t = []
        for ligne in donnees:
            t.append([])
            for j in range(len(ligne)):
                valeurs = [d[j] for d in donnees]
                t[-1].append(normalise(ligne[j], min(valeurs), max(valeurs)))
        return t
  lines: [4]
  teacher: 8
  why: "colon missing after else"
- name: b_one_43_hamming
  exercise: hamming
  kind: one
  code: |
    def hamming(a, b):
        nb = 0
        for i in range(len(a)):
            if a[i] == b[i]:
                nb = nb + 1
        return nb
  lines: [4]
  teacher: 7
  why: "counts the equal positions"
- name: b_one_44_manhattan
  exercise: manhattan
  kind: one
  code: |
    def manhattan(a, b):
        trajet = 0
        for i in range(len(a)):
            trajet = abs(trajet + a[i] - b[i])
        return trajet
  lines: [4]
  teacher: 6
  why: "abs applied to the running total"
- name: b_one_45_minkowski
  exercise: minkowski
  kind: one
  code: |
    def minkowski(a, b, p):
        somme = 0
        for i in range(len(a)):
            e = a[i] - b[i]
            somme = somme + e ** p
        return somme ** (1 / p)
  lines: [4, 5]
  teacher: 7
  why: "abs forgotten"
- name: b_one_46_pearson
  exercise: pearson
  kind: one
  code: |
    from math import sqrt
    def moyenne(L):
        return sum(L) / len(L)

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
  why: "returns r"
- name: b_one_47_en_pixels
  exercise: en_pixels
  kind: one
  code: |
    def en_pixels(grille):
        pixels = []
        for ligne in grille:
            for car in ligne:
                if car == "#":
                    pixels.append(1)
                else:
                    pixels.append("0")
        return pixels
  lines: [8]
  teacher: 8
  why: "strings instead of integers for the paper"
- name: b_one_48_matrice_confusion
  exercise: matrice_confusion
  kind: one
  code: |
    def matrice_confusion(vraies, predites, classes):
        n = len(classes)
        M = [[0 for j in range(n)] for i in range(n)]
        for e in range(len(vraies)):
            v = classes.index(vraies[e])
            p = classes.index(predites[e])
            M[p][v] += 1
        return M
  lines: [7]
  teacher: 7
  why: "matrix transposed"
- name: b_one_49_meilleur_k
  exercise: meilleur_k
  kind: one
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        tri = sorted(exemples, key=lambda e: distance2(e[0], x))
        return vote([e[1] for e in tri[:k]])

    def taux_reussite(train, test, k):
        bons = 0
        for x, c in test:
            if classer(train, x, k) == c:
                bons += 1
        return bons / len(test)

    def meilleur_k(train, test, valeurs):
        record = 0
        for k in valeurs:
            t = taux_reussite(train, test, k)
            if t > record:
                record = t
                choix = k
        return choix
  lines: [28, 31]
  teacher: 8
  why: "no answer when every rate is zero"
- name: b_one_50_separer
  exercise: separer
  kind: one
  code: |
    from random import randint
    def separer(table, n):
        train = list(table)
        test = []
        for i in range(n):
            h = randint(0, len(train) - 1)
            test.append(train.pop(h))
        return test, train
  lines: [8]
  teacher: 7
  why: "pair returned in the wrong order"
- name: b_one_51_regression
  exercise: regression
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def regression(exemples, x, k):
        L = sorted([(distance(d, x), prix) for d, prix in exemples])
        total = 0
        for i in range(k):
            total = total + L[i][0]
        return total / k
  lines: [13]
  teacher: 7
  why: "averages the distances"
- name: b_one_52_validation_croisee
  exercise: validation_croisee
  kind: one
  code: |
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def classer(exemples, x, k):
        l = sorted([(dist(p, x), c) for p, c in exemples])
        noms = [c for d, c in l[:k]]
        return max(noms, key=noms.count)

    def taux_reussite(train, test, k):
        bons = 0
        for x, c in test:
            if classer(train, x, k) == c:
                bons += 1
        return bons / len(test)

    def validation_croisee(exemples, k, n):
        taille = len(exemples) / n
        taux = []
        for i in range(n):
            debut = i * taille
            fin = debut + taille
            taux.append(taux_reussite(exemples[:debut] + exemples[fin:], exemples[debut:fin], k))
        return sum(taux) / n
  lines: [17]
  teacher: 7
  why: "block size is a float"
- name: b_one_53_vote_departage
  exercise: vote_departage
  kind: one
  code: |
    def en_tete(L):
        m = max([L.count(c) for c in L])
        tete = []
        for c in L:
            if L.count(c) == m and c not in tete:
                tete.append(c)
        return tete

    def vote_departage(voisins):
        reste = voisins[:]
        if len(en_tete(reste)) > 1:
            reste.pop()
        return en_tete(reste)[0]
  lines: [11]
  teacher: 6
  why: "if instead of while, a single recount"
- name: b_one_54_vote_pondere
  exercise: vote_pondere
  kind: one
  code: |
    def vote_pondere(voisins):
        zeros = [c for d, c in voisins if d == 0]
        if zeros != []:
            return max(zeros, key=zeros.count)
        voix = {}
        for d, c in voisins:
            if c not in voix:
                voix[c] = 0
            voix[c] = voix[c] + d
        return max(voix, key=voix.get)
  lines: [9]
  teacher: 7
  why: "adds d instead of 1/d"
- name: b_one_55_construire_arbre
  exercise: construire_arbre
  kind: one
  code: |
    def construire_arbre(points, axe):
        if len(points) == 0:
            return None
        tries = sorted(points, key=lambda p: p[axe])
        m = len(tries) // 2
        suivant = axe + 1
        gauche = construire_arbre(tries[:m], suivant)
        droite = construire_arbre(tries[m+1:], suivant)
        return (tries[m], axe, gauche, droite)
  lines: [6]
  teacher: 7
  why: "axis never wraps round"
- name: b_one_56_plus_proche_arbre
  exercise: plus_proche_arbre
  kind: one
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def plus_proche_arbre(arbre, x):
        if arbre is None:
            return None
        point, axe, gauche, droite = arbre
        if x[axe] < point[axe]:
            ici, autre = gauche, droite
        else:
            ici, autre = droite, gauche
        champion = point
        p = plus_proche_arbre(ici, x)
        if p is not None and distance(p, x) < distance(champion, x):
            champion = p
        if abs(x[axe] - point[axe]) > distance(champion, x):
            p = plus_proche_arbre(autre, x)
            if p is not None and distance(p, x) < distance(champion, x):
                champion = p
        return champion
  lines: [21]
  teacher: 7
  why: "frontier test reversed"
- name: b_two_01_distance
  exercise: distance
  kind: two
  code: |
    def distance(A, B):
        s = 0
        for i in range(len(A) - 1):
            s = s + (B[i] - A[i]) ** 2
        return sqrt(s)
  lines: [3, 5]
  teacher: 5
  why: "sqrt not imported, last coordinate skipped"
- name: b_two_02_distance
  exercise: distance
  kind: two
  code: |
    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme += A[i]**2 - B[i]**2
        racine = somme * 0.5
        return racine
  lines: [4, 5]
  teacher: 4
  why: "difference of squares, halves instead of rooting"
- name: b_two_03_distance2
  exercise: distance2
  kind: two
  code: |
    def distance2(a, b):
        d = 0
        for i in len(a):
            ecart = a[i] - b[i]
            d -= ecart ** 2
        return d
  lines: [3, 5]
  teacher: 5
  why: "range forgotten, sum subtracted"
- name: b_two_04_distance2
  exercise: distance2
  kind: two
  code: |
    def distance2(a, b)
        ecarts = []
        for i in range(len(a)):
            ecarts.append(abs(a[i] - b[i]))
        return sum(ecarts)
  lines: [1, 4]
  teacher: 5
  why: "colon missing, square forgotten"
- name: b_two_05_vote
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
        top = classes[0]
        for c in d:
            if d[c] > d[top]:
                top = c
        return d[top]
  lines: [5, 12]
  teacher: 4
  why: "count never grows, returns the count"
- name: b_two_06_vote
  exercise: vote
  kind: two
  code: |
    def vote(classes):
        nb_max = 0
        gagnante = None
        for i in range(len(classes)):
            nb = classes.count(i)
            if nb > nb_max:
                nb_max = nb
                gagnante = classes[i]
            return gagnante
  lines: [5, 9]
  teacher: 4
  why: "counts the index, returns inside the loop"
- name: b_two_07_plus_proche
  exercise: plus_proche
  kind: two
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def plus_proche(exemples, x):
        choix = exemples[0]
        d_choix = distance(choix[0], x)
        for e in exemples[1:]:
            d = distance(e[0], x)
            if d > d_choix:
                choix = e
                d_choix = d
        return choix
  lines: [14, 17]
  teacher: 4
  why: "keeps the farthest, returns the whole example"
- name: b_two_08_plus_proche
  exercise: plus_proche
  kind: two
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def plus_proche(exemples, x):
        L = []
        for e in exemples:
            L.append(distance2(e, x))
        m = min(L)
        for i in range(len(L)):
            if L[i] == m:
                print(exemples[i][1])
  lines: [10, 14]
  teacher: 5
  why: "whole example given to the distance, print instead of return"
- name: b_two_09_k_plus_proches
  exercise: k_plus_proches
  kind: two
  code: |
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def k_plus_proches(exemples, x, k):
        tableau = [(dist(e[0], x), e[1]) for e in exemples]
        tableau.sort(key=lambda c: c[1])
        sortie = []
        for i in range(k - 1):
            sortie.append(tableau[i][1])
        return sortie
  lines: [6, 8]
  teacher: 4
  why: "sorted by class, one neighbour short"
- name: b_two_10_k_plus_proches
  exercise: k_plus_proches
  kind: two
  code: |
    def distance(A, B):
        s = 0
        for i in range(len(A)):
            s = (A[i] - B[i]) ** 2
        return s ** 0.5

    def k_plus_proches(exemples, x, k):
        ordre = sorted(exemples, key=lambda e: distance(e[0], x))
        rep = []
        for e in ordre[:k]:
            rep = rep.append(e[1])
        return rep
  lines: [4, 11]
  teacher: 4
  why: "helper overwrites its sum, result of append assigned"
- name: b_two_11_classer
  exercise: classer
  kind: two
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def classer(exemples, x, k):
        t = []
        for p, c in exemples:
            t.append((distance2(p, x), c))
        voisins = [c for d, c in t[:k]]
        record = 0
        for c in voisins:
            if voisins.count(c) > record:
                reponse = c
        return reponse
  lines: [11, 14, 15]
  teacher: 4
  why: "list never sorted, record never updated"
- name: b_two_12_taux_reussite
  exercise: taux_reussite
  kind: two
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def vote(classes):
        d = {}
        for c in classes:
            if c in d:
                d[c] += 1
            else:
                d[c] = 1
        meilleure = classes[0]
        for c in d:
            if d[c] > d[meilleure]:
                meilleure = c
        return meilleure

    def classer(exemples, x, k):
        t = []
        for e in exemples:
            t.append((distance(e[0], x), e[1]))
        t.sort()
        return vote([t[i][1] for i in range(k)])

    def taux_reussite(train, test, k):
        reussis = 0
        for e in test:
            if classer(train, e[0]) == e[1]:
                reussis = reussis + 1
        return len(test) / reussis
  lines: [32, 34]
  teacher: 5
  why: "k not passed, ratio upside down"
- name: b_two_13_taux_reussite
  exercise: taux_reussite
  kind: two
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        tri = sorted(exemples, key=lambda e: distance2(e[0], x))
        return vote([e[1] for e in tri[:k]])

    def taux_reussite(train, test, k):
        c = 0
        i = 1
        while i < len(test):
            if test[i][1] == classer(train, test[i][0], k):
                c += 1
            i += 1
        return round(c / len(test), 2)
  lines: [22, 27]
  teacher: 6
  why: "first test example skipped, rounded"
- name: b_two_14_normalisation
  exercise: normalisation
  kind: two
  code: |
    def normalisation(donnees):
        sortie = []
        for i in range(len(donnees)):
            ligne = []
            for j in range(len(donnees[i])):
                col = [l[j] for l in donnees]
                mini, maxi = min(col), max(col)
                if mini == maxi:
                    ligne.append(1)
                else:
                    ligne.append((donnees[i][j] - mini) / maxi)
            sortie.append(ligne)
        return sortie
  lines: [9, 11]
  teacher: 5
  why: "constant column gives 1, divides by maxi only"
- name: b_two_15_matrice_confusion
  exercise: matrice_confusion
  kind: two
  code: |
    def matrice_confusion(vraies, predites, classes):
        m = [[0] * len(classes)] * len(classes)
        for n in range(len(classes)):
            i = classes.index(vraies[n])
            j = classes.index(predites[n])
            m[i][j] = m[i][j] + 1
        return m
  lines: [2, 3]
  teacher: 4
  why: "aliased rows, loop over the number of classes"
- name: b_half_01_distance
  exercise: distance
  kind: half
  code: |
    from math import sqrt
    def distance(A, B):
        dx = A[0] - B[0]
        dy = A[1] - B[1]
        # pour 3 descripteurs il faudrait une boucle
        return sqrt(dx**2 + dy**2)
  lines: [3, 4, 6]
  teacher: 4
  why: "only handles two descriptors"
- name: b_half_02_distance2
  exercise: distance2
  kind: half
  code: |
    def distance2(a, b):
        ecarts = []
        for i in range(len(a)):
            ecarts.append(a[i] - b[i])
        # mettre au carré et additionner
        return ecarts
  lines: [6]
  teacher: 3
  why: "gaps listed, neither squared nor summed"
- name: b_half_03_vote
  exercise: vote
  kind: half
  code: |
    def vote(classes):
        effectifs = {}
        for c in classes:
            if c in effectifs:
                effectifs[c] = effectifs[c] + 1
            else:
                effectifs[c] = 1
        # trouver le plus grand ??
        return effectifs
  lines: [9]
  teacher: 4
  why: "counts done, winner not searched"
- name: b_half_04_vote
  exercise: vote
  kind: half
  code: |
    def vote(classes):
        noms = []
        for c in classes:
            if c not in noms:
                noms.append(c)
        nombres = []
        for n in noms:
            compteur = 0
  lines: [7, 8]
  teacher: 2
  why: "distinct classes listed, stops there"
- name: b_half_05_plus_proche
  exercise: plus_proche
  kind: half
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def plus_proche(exemples, x):
        distances = []
        for e in exemples:
            distances.append(distance(e[0], x))
        petite = min(distances)
        # retrouver la classe qui va avec
        classe = ...
        return classe
  lines: [15]
  teacher: 5
  why: "smallest distance found, class never tracked"
- name: b_half_06_plus_proche
  exercise: plus_proche
  kind: half
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def plus_proche(exemples, x):
        mini = distance2(exemples[0][0], x)
        for e in exemples:
            d = distance2(e[0], x)
            if
  lines: [11]
  teacher: 3
  why: "helper right, main loop breaks off"
- name: b_half_07_k_plus_proches
  exercise: k_plus_proches
  kind: half
  code: |
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def k_plus_proches(exemples, x, k):
        resultat = []
        paires = []
        for descripteurs, classe in exemples:
            paires.append((dist(descripteurs, x), classe))
        # trier
        # prendre les k premiers
        return resultat
  lines: [11]
  teacher: 4
  why: "pairs built, no sorting or selection"
- name: b_half_08_k_plus_proches
  exercise: k_plus_proches
  kind: half
  code: |
    from math import sqrt

    def distance(A, B):
        somme = 0
        for i in range(len(A)):
            somme = somme + (A[i] - B[i]) ** 2
        return sqrt(somme)

    def k_plus_proches(exemples, x, k):
        voisins = []
        for e in exemples:
            pass
  lines: [12]
  teacher: 2
  why: "only the distance is written"
- name: b_half_09_classer
  exercise: classer
  kind: half
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def classer(exemples, x, k):
        t = []
        for e in exemples:
            t.append((distance2(e[0], x), e[1]))
        t.sort()
        voisins = []
        for i in range(k):
            voisins.append(t[i][1])
        # pas eu le temps de faire le vote
        print(voisins)
  lines: [16]
  teacher: 5
  why: "neighbours found, no vote"
- name: b_half_10_classer
  exercise: classer
  kind: half
  code: |
    def vote(classes):
        d = {}
        for c in classes:
            if c in d:
                d[c] += 1
            else:
                d[c] = 1
        meilleure = classes[0]
        for c in d:
            if d[c] > d[meilleure]:
                meilleure = c
        return meilleure

    def k_plus_proches(exemples, x, k):
        # a faire
        pass

    def classer(exemples, x, k):
        return vote(k_plus_proches(exemples, x, k))
  lines: [16]
  teacher: 4
  why: "vote and plan written, neighbours left empty"
- name: b_half_11_taux_reussite
  exercise: taux_reussite
  kind: half
  code: |
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def classer(exemples, x, k):
        l = sorted([(dist(p, x), c) for p, c in exemples])
        noms = [c for d, c in l[:k]]
        return max(noms, key=noms.count)

    def taux_reussite(train, test, k):
        predictions = []
        for e in test:
            predictions.append(classer(train, e[0], k))
        bonnes = 0
        # comparer avec les vraies classes
  lines: [13]
  teacher: 4
  why: "predictions made, never compared"
- name: b_half_12_normalisation
  exercise: normalisation
  kind: half
  code: |
    def normalisation(donnees):
        les_min = []
        les_max = []
        for j in range(len(donnees[0])):
            colonne = []
            for ligne in donnees:
                colonne.append(ligne[j])
            les_min.append(min(colonne))
            les_max.append(max(colonne))
        nouvelle = []
        return nouvelle
  lines: [11]
  teacher: 4
  why: "bounds computed, table not built"
- name: b_half_13_pearson
  exercise: pearson
  kind: half
  code: |
    def pearson(a, b):
        ma = sum(a) / len(a)
        mb = sum(b) / len(b)
        ca = [v - ma for v in a]
        cb = [v - mb for v in b]
        r = 0   # je n'ai pas compris la suite
        return 1 - r
  lines: [6]
  teacher: 3
  why: "centring only"
- name: b_half_14_construire_arbre
  exercise: construire_arbre
  kind: half
  code: |
    def construire_arbre(points, axe):
        if points == []:
            return None
        p = sorted(points, key=lambda q: q[axe])
        milieu = p[len(p) // 2]
        gauche = None   # à finir
        droite = None
        return (milieu, axe, gauche, droite)
  lines: [6, 7]
  teacher: 4
  why: "base case and median, no recursion"
- name: b_half_15_validation_croisee
  exercise: validation_croisee
  kind: half
  code: |
    def validation_croisee(exemples, k, n):
        taille = len(exemples) // n
        blocs = []
        for i in range(n):
            blocs.append(exemples[i * taille:(i + 1) * taille])
        somme = 0
        for test in blocs:
            train = []
  lines: [8]
  teacher: 3
  why: "blocks cut, nothing evaluated"
- name: b_nonsense_01_distance
  exercise: distance
  kind: nonsense
  code: |
    def distance(A, B):
        d = 5.0
        return d
  lines: [2, 3]
  teacher: 0
  why: "constant from the examples"
- name: b_nonsense_02_distance
  exercise: distance
  kind: nonsense
  code: |
    from math import sqrt
    def distance(A, B):
        total = 0
        compteur = 0
        for i in A:
            for j in B:
                if i > j:
                    total = total + i
                else:
                    compteur = compteur + 1
        if compteur > total:
            total = compteur
        return sqrt(total + len(A))
  lines: [5, 6, 7, 8, 10]
  teacher: 1
  why: "nested loops comparing values"
- name: b_nonsense_03_distance2
  exercise: distance2
  kind: nonsense
  code: |
    def distance2(a, b):
        distance = len(a) - len(b)
        return distance * distance
  lines: [2]
  teacher: 0
  why: "square of the difference of lengths"
- name: b_nonsense_04_distance2
  exercise: distance2
  kind: nonsense
  code: |
    def distance2(a, b):
        liste = []
        for i in range(len(a)):
            liste.append(a[i])
            liste.append(b[i])
        liste.sort()
        somme = 0
        for i in range(len(liste)):
            if liste[i] != 0:
                somme = somme + liste[i] * i
        return somme
  lines: [4, 5, 6, 10]
  teacher: 1
  why: "lists merged and multiplied by their index"
- name: b_nonsense_05_vote
  exercise: vote
  kind: nonsense
  code: |
    def vote(classes):
        if "versicolor" in classes:
            return "versicolor"
        else:
            return "B"
  lines: [2, 3, 5]
  teacher: 0
  why: "answers of the examples hard-coded"
- name: b_nonsense_06_vote
  exercise: vote
  kind: nonsense
  code: |
    def vote(classes):
        maxi = 0
        resultat = []
        for i in range(len(classes)):
            for lettre in classes[i]:
                maxi = maxi + 1
            if maxi > i:
                resultat.append(classes[i])
            else:
                maxi = 0
        return resultat[len(resultat) // 2]
  lines: [5, 6, 7, 11]
  teacher: 1
  why: "loops on the lengths of names"
- name: b_nonsense_07_plus_proche
  exercise: plus_proche
  kind: nonsense
  code: |
    def plus_proche(exemples, x):
        proche = 0
        for e in exemples:
            for v in e[0]:
                for w in x:
                    if v > w:
                        proche = proche + 1
        while proche >= len(exemples):
            proche = proche - len(exemples)
        return exemples[proche][1]
  lines: [5, 6, 7, 9]
  teacher: 1
  why: "counts coordinates larger than x, no distance"
- name: b_nonsense_08_k_plus_proches
  exercise: k_plus_proches
  kind: nonsense
  code: |
    def k_plus_proches(exemples, x, k):
        return [e[1] for e in exemples[:k]]
  lines: [2]
  teacher: 1
  why: "first k classes, x ignored"
- name: b_nonsense_09_k_plus_proches
  exercise: k_plus_proches
  kind: nonsense
  code: |
    def k_plus_proches(exemples, x, k):
        plus_proches = []
        distance = 0
        for i in range(len(exemples)):
            distance = distance + k
            for j in range(len(x)):
                if distance < x[j]:
                    plus_proches.append(k)
                elif exemples[i] == x:
                    plus_proches.append(x)
                else:
                    distance = distance - 1
        return plus_proches
  lines: [5, 7, 8, 9]
  teacher: 0
  why: "compares indices with k and x"
- name: b_nonsense_10_classer
  exercise: classer
  kind: nonsense
  code: |
    def classer(exemples, x, k):
        if k == 1:
            return "A"
        if k > 1:
            return "B"
  lines: [2, 3, 4, 5]
  teacher: 0
  why: "guess on k that fits the examples"
- name: b_nonsense_11_classer
  exercise: classer
  kind: nonsense
  code: |
    def classer(exemples, x, k):
        classement = []
        for e in exemples:
            classement.append(e[1])
        for tour in range(k):
            for i in range(len(classement) - 1):
                if classement[i] > classement[i + 1]:
                    temp = classement[i]
                    classement[i] = classement[i + 1]
                    classement[i + 1] = temp
        return classement[len(x) % len(classement)]
  lines: [5, 7, 11]
  teacher: 1
  why: "understands classer as sorting, swaps names"
- name: b_nonsense_12_taux_reussite
  exercise: taux_reussite
  kind: nonsense
  code: |
    def taux_reussite(train, test, k):
        reussite = 0
        total = 0
        for a in train:
            for b in test:
                total = total + 1
                if len(a) == len(b) and total <= k:
                    reussite = reussite + 1
        taux = reussite / total
        if taux > 1:
            taux = 1
        return taux
  lines: [4, 7]
  teacher: 1
  why: "loops on the two sets without classifying"
- name: b_nonsense_13_normalisation
  exercise: normalisation
  kind: nonsense
  code: |
    def normalisation(donnees):
        v = donnees
        mini = 0
        maxi = 1
        for colonne in donnees:
            v = (v - mini) / (maxi - mini)
        return colonne
  lines: [2, 3, 4, 6, 7]
  teacher: 0
  why: "formula copied onto the whole table"
- name: b_nonsense_14_meilleur_k
  exercise: meilleur_k
  kind: nonsense
  code: |
    def meilleur_k(train, test, valeurs):
        # le meilleur k est souvent au milieu
        return valeurs[len(valeurs) // 2]
  lines: [3]
  teacher: 0
  why: "middle value guessed"
- name: b_correct_01_distance
  exercise: distance
  kind: correct
  code: |
    def distance(A, B):
        aa = sum(v * v for v in A)
        bb = sum(v * v for v in B)
        ab = sum(A[i] * B[i] for i in range(len(A)))
        if A == B:
            return 0.0
        return abs(aa - 2 * ab + bb) ** 0.5
  lines: []
  teacher: 10
  why: "identity expanded with three sums"
- name: b_correct_02_distance2
  exercise: distance2
  kind: correct
  code: |
    def distance2(a, b):
        u, v = list(a), list(b)
        s = 0
        while u:
            s += (u.pop() - v.pop()) ** 2
        return s
  lines: []
  teacher: 10
  why: "pops from copies"
- name: b_correct_03_vote
  exercise: vote
  kind: correct
  code: |
    def vote(classes):
        reste = list(classes)
        while len(reste) > 0:
            survivant = reste[0]
            for c in set(reste):
                reste.remove(c)
        return survivant
  lines: []
  teacher: 10
  why: "removes one of each class per round"
- name: b_correct_04_plus_proche
  exercise: plus_proche
  kind: correct
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def plus_proche(exemples, x):
        file = exemples[:]
        while len(file) > 1:
            a = file.pop(0)
            b = file.pop(0)
            file.append(a if distance2(a[0], x) <= distance2(b[0], x) else b)
        return file[0][1]
  lines: []
  teacher: 10
  why: "knock-out tournament"
- name: b_correct_05_k_plus_proches
  exercise: k_plus_proches
  kind: correct
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def k_plus_proches(exemples, x, k):
        d = [distance2(e[0], x) for e in exemples]
        rep = []
        for i in range(len(d)):
            devant = 0
            for j in range(len(d)):
                if d[j] < d[i] or (d[j] == d[i] and j < i):
                    devant += 1
            if devant < k:
                rep.append(exemples[i][1])
        return rep
  lines: []
  teacher: 10
  why: "rank of each example counted"
- name: b_correct_06_classer
  exercise: classer
  kind: correct
  code: |
    from statistics import mode
    def dist(p, q):
        return sum([(p[i] - q[i])**2 for i in range(len(p))]) ** 0.5

    def classer(exemples, x, k):
        gardes = list(exemples)
        while len(gardes) != k:
            gardes.remove(max(gardes, key=lambda e: dist(e[0], x)))
        return mode([e[1] for e in gardes])
  lines: []
  teacher: 10
  why: "throws out the farthest until k remain"
- name: b_correct_07_taux_reussite
  exercise: taux_reussite
  kind: correct
  code: |
    def distance2(a, b):
        s = 0
        for i in range(len(a)):
            s += (a[i] - b[i]) ** 2
        return s

    def vote(classes):
        maxi = 0
        for c in classes:
            n = classes.count(c)
            if n > maxi:
                maxi = n
                elu = c
        return elu

    def classer(exemples, x, k):
        tri = sorted(exemples, key=lambda e: distance2(e[0], x))
        return vote([e[1] for e in tri[:k]])

    def taux_reussite(train, test, k):
        bilan = {True: 0, False: 0}
        for x, c in test:
            bilan[classer(train, x, k) == c] += 1
        return bilan[True] / (bilan[True] + bilan[False])
  lines: []
  teacher: 10
  why: "list of booleans counted"
- name: b_correct_08_normalisation
  exercise: normalisation
  kind: correct
  code: |
    def normalisation(donnees):
        colonnes = []
        for col in zip(*donnees):
            t = sorted(col)
            try:
                colonnes.append([(v - t[0]) / (t[-1] - t[0]) for v in col])
            except ZeroDivisionError:
                colonnes.append([0] * len(col))
        return [list(l) for l in zip(*colonnes)]
  lines: []
  teacher: 10
  why: "double transposition and try/except"
- name: b_correct_09_en_pixels
  exercise: en_pixels
  kind: correct
  code: |
    def en_pixels(grille):
        return [".#".index(c) for c in "".join(grille)]
  lines: []
  teacher: 10
  why: "index in a string"
- name: b_correct_10_hamming
  exercise: hamming
  kind: correct
  code: |
    def hamming(a, b):
        reste = len(a)
        for i in range(1, len(a) + 1):
            if a[-i] == b[-i]:
                reste -= 1
        return reste
  lines: []
  teacher: 10
  why: "counts down from the length"
