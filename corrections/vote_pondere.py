from commun import gagnantes


def vote_pondere(voisins):
    confondus = any(distance == 0 for distance, classe in voisins)
    voix = {}
    for distance, classe in voisins:
        if not confondus:
            voix[classe] = voix.get(classe, 0) + 1 / distance
        elif distance == 0:
            voix[classe] = voix.get(classe, 0) + 1
    return max(voix, key=voix.get)


def en_tete(voisins, poids):
    voix = {
        classe: sum(poids(d) for d, autre in voisins if autre == classe) for _, classe in voisins
    }
    return [classe for classe in voix if voix[classe] >= max(voix.values()) * (1 - 1e-9)]


def confondus(voisins):
    return [classe for distance, classe in voisins if distance == 0]


def reponses(voisins):
    return gagnantes(confondus(voisins)) or en_tete(voisins, lambda d: 1 / d)


def erreur_sans_poids(voisins):
    """Ta fonction donne une voix à chaque voisin. Un voisin proche doit peser plus qu'un voisin
    lointain.
    Vaut : 20 %"""
    yield from [] if confondus(voisins) else en_tete(voisins, lambda d: 1)


def erreur_poids_inverse(voisins):
    """Ta fonction donne à chaque voisin autant de voix que sa distance : les plus lointains pèsent
    le plus.
    Vaut : 40 %"""
    yield from [] if confondus(voisins) else en_tete(voisins, lambda d: d)


def erreur_plus_proche_seul(voisins):
    """Ta fonction suit toujours le voisin le plus proche. Les voix d'une même classe doivent
    s'additionner.
    Vaut : 10 %"""
    yield from (classe for distance, classe in voisins if distance == min(voisins)[0])


def erreur_distance_nulle(voisins):
    """Ta fonction divise par une distance nulle. Relis ce que l'énoncé demande dans ce cas.
    Vaut : 60 %"""
    yield from en_tete(voisins, lambda d: 1 / d)


def erreur_distance_nulle_ignoree(voisins):
    """Ta fonction laisse de côté les voisins à la distance 0, alors qu'eux seuls devraient voter.
    Vaut : 60 %"""
    yield from en_tete([(d, classe) for d, classe in voisins if d], lambda d: 1 / d)


def erreur_premier_confondu(voisins):
    """Ta fonction s'arrête au premier voisin à la distance 0. S'il y en a plusieurs, ils votent
    entre eux.
    Vaut : 70 %"""
    yield from confondus(voisins)[:1] or reponses(voisins)


def erreur_dictionnaire(voisins):
    """Ta fonction additionne les voix de chaque classe. Il reste à désigner la gagnante.
    Vaut : 50 %"""
    if not confondus(voisins):
        yield {
            classe: sum(1 / d for d, autre in voisins if autre == classe) for _, classe in voisins
        }
