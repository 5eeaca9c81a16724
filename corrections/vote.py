from collections import Counter
from itertools import groupby

from commun import gagnantes


def vote(classes):
    occurrences = {}
    for classe in classes:
        occurrences[classe] = occurrences.get(classe, 0) + 1
    champion = classes[0]
    for classe in occurrences:
        if occurrences[classe] > occurrences[champion]:
            champion = classe
    return champion


def reponses(classes):
    return gagnantes(classes)


def erreur_nombre_de_voix(classes):
    """Ta fonction renvoie le nombre de voix de la gagnante. On demande la classe qui les a
    obtenues.
    Vaut : 50 %"""
    return max(Counter(classes).values())


def erreur_dictionnaire(classes):
    """Ton dictionnaire d'occurrences est juste, mais ce n'est qu'une étape : il reste à y chercher
    la classe qui a le plus de voix.
    Vaut : 40 %"""
    return dict(Counter(classes))


def erreur_couple(classes):
    """Ta fonction renvoie la gagnante avec son nombre de voix. On ne demande que la classe.
    Vaut : 70 %"""
    for classe in gagnantes(classes):
        yield classe, classes.count(classe)


def erreur_couple__inverse(classes):
    for classe, voix in erreur_couple(classes):
        yield voix, classe


def erreur_couple__dans_une_liste(classes):
    for couple in erreur_couple(classes):
        yield [couple]


def erreur_liste_de_gagnantes(classes):
    """Ta fonction renvoie une liste de gagnantes. On demande une seule classe, même en cas
    d'égalité.
    Vaut : 70 %"""
    yield gagnantes(classes)
    yield gagnantes(classes)[::-1]


def erreur_plus_grande_etiquette(classes):
    """Ta fonction choisit la classe qui vient en dernier dans l'alphabet.
    Cause (tri) : sur un dictionnaire, que compare max : les clés, ou les nombres de voix ?
    Vaut : 0 %"""
    return max(classes)


def erreur_plus_petite_etiquette(classes):
    """Ta fonction choisit la classe qui vient en premier dans l'alphabet.
    Cause (tri, ordre, indice) : ton tri porte-t-il sur les noms des classes, ou sur leurs nombres
    de voix ?
    Vaut : 0 %"""
    return min(classes)


def erreur_premiere_classe(classes):
    """Ta fonction renvoie toujours la première classe de la liste.
    Cause (indentation) : ton return est-il dans la boucle ?
    Cause (affectation) : tes compteurs augmentent-ils vraiment ?
    Cause (comparaison, valeur_de_depart) : ton champion peut-il changer ?
    Vaut : 0 %"""
    return classes[0]


def erreur_derniere_classe(classes):
    """Ta fonction renvoie la dernière classe qu'elle examine.
    Cause (mise_a_jour) : quand ton champion change, retiens-tu aussi son nombre de voix ?
    Cause (variable) : renvoies-tu bien le champion, plutôt que la variable de boucle ?
    Vaut : 0 %"""
    return classes[-1]


def erreur_derniere_classe__du_dictionnaire(classes):
    return list(Counter(classes))[-1]


def erreur_record_fige(classes):
    """Ta fonction compare chaque classe au score de la première, et non à celui du champion.
    Cause (mise_a_jour) : quand ton champion change, retiens-tu aussi son nombre de voix ?
    Vaut : 60 %"""
    for ordre in (classes, list(Counter(classes))):
        yield [classes[0], *(c for c in ordre if classes.count(c) > classes.count(classes[0]))][-1]


def erreur_plus_rare(classes):
    """Ta fonction renvoie la classe la moins fréquente.
    Cause (comparaison, tri, fonction, constante) : compares-tu dans le bon sens ?
    Vaut : 50 %"""
    yield from gagnantes(classes, min)


def erreur_majorite_absolue(classes):
    """Ta fonction compare les voix à la moitié de la liste. Pour gagner, pas besoin de la majorité
    absolue : il suffit d'avoir plus de voix que chacune des autres classes.
    Vaut : 40 %"""
    return next((c for c in classes if 2 * classes.count(c) > len(classes)), None)


def erreur_majorite_absolue__ou_la_moitie(classes):
    return next((c for c in classes if 2 * classes.count(c) >= len(classes)), None)


def erreur_majorite_absolue__sinon_la_premiere(classes):
    return erreur_majorite_absolue(classes) or classes[0]


def erreur_egalite_sans_resultat(classes):
    """En cas d'égalité, ta fonction ne renvoie pas une classe. Il faut en choisir une parmi celles
    en tête.
    Vaut : 70 %"""
    return vote(classes) if len(gagnantes(classes)) == 1 else None


def erreur_egalite_sans_resultat__liste(classes):
    if len(gagnantes(classes)) == 1:
        yield vote(classes)
    elif len(gagnantes(classes)) == 2 and gagnantes(classes) == sorted(gagnantes(classes)):
        yield gagnantes(classes)


def erreur_noms_ecrits(classes, noms=("setosa", "versicolor", "virginica")):
    """Ta fonction ne connaît que certaines classes. Elle doit découvrir leurs noms en parcourant la
    liste.
    Vaut : 40 %"""
    voix = dict.fromkeys(noms, 0)
    for classe in classes:
        voix[classe] += 1
    return max(voix, key=voix.get)


def erreur_noms_ecrits__a_et_b(classes):
    return erreur_noms_ecrits(classes, "AB")


def erreur_noms_ecrits__a_b_et_c(classes):
    return erreur_noms_ecrits(classes, "ABC")


def erreur_plus_longue_serie(classes):
    """Ta fonction ne compte que les voix qui se suivent. Celles d'une classe peuvent être
    dispersées.
    Vaut : 20 %"""
    series = [(len(list(serie)), classe) for classe, serie in groupby(classes)]
    yield from (classe for longueur, classe in series if longueur == max(series)[0])


def erreur_liste_des_voix(classes):
    """Ta fonction compte les voix, mais ce n'est qu'une étape : il reste à désigner la gagnante.
    Vaut : 40 %"""
    return list(Counter(classes).values())


def erreur_liste_des_voix__par_votant(classes):
    return [classes.count(classe) for classe in classes]


def erreur_liste_des_voix__avec_les_classes(classes):
    return list(Counter(classes).items())


def erreur_candidates(classes):
    """Ta fonction dresse la liste des classes. Il reste à compter leurs voix, puis à choisir.
    Vaut : 20 %"""
    return list(Counter(classes))
