def indice_du_champion(distances):
    champion = 0
    for i in range(1, len(distances)):
        if distances[i] < distances[champion]:
            champion = i
    return champion


def erreur_valeur(distances):
    """Ta fonction renvoie la plus petite valeur. On demande sa position dans la liste.
    Vaut : 50 %"""
    return min(distances)


def erreur_dernier_ex_aequo(distances):
    """En cas d'égalité, ta fonction garde le dernier.
    Cause (comparaison) : que devient le champion, face à un élément qui lui est égal ?
    Vaut : 70 %"""
    return len(distances) - 1 - indice_du_champion(distances[::-1])


def erreur_maximum(distances):
    """Ta fonction cherche la plus grande valeur.
    Vaut : 60 %"""
    return distances.index(max(distances))


def erreur_champion_fige(distances):
    """Ta fonction compare chaque élément au premier de la liste, et non au meilleur vu jusque-là.
    Cause (mise_a_jour) : quand tu trouves mieux, que dois-tu retenir ?
    Vaut : 40 %"""
    return max([0, *(i for i, valeur in enumerate(distances) if valeur < distances[0])])


def erreur_voisin(distances):
    """Ta fonction compare chaque élément à celui qui le précède, et non au meilleur vu jusque-là.
    Vaut : 30 %"""
    return max([0, *(i for i in range(1, len(distances)) if distances[i] < distances[i - 1])])
