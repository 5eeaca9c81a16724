def selection_en_place(valeurs):
    for i in range(len(valeurs) - 1):
        champion = i
        for j in range(i + 1, len(valeurs)):
            if valeurs[j] < valeurs[champion]:
                champion = j
        valeurs[i], valeurs[champion] = valeurs[champion], valeurs[i]


def erreur_decroissant(valeurs):
    """Ta fonction range la liste du plus grand au plus petit.
    Vaut : 70 %"""
    valeurs.sort(reverse=True)


def erreur_echange_rate(valeurs):
    """Des éléments disparaissent, et d'autres sont en double : ton échange écrase une valeur avant
    de l'avoir mise ailleurs.
    Vaut : 60 %"""
    for i in range(len(valeurs)):
        valeurs[i] = min(valeurs[i:])


def erreur_un_seul_passage(valeurs):
    """Ta fonction place bien le plus petit élément, puis elle s'arrête.
    Vaut : 40 %"""
    if valeurs:
        champion = valeurs.index(min(valeurs))
        valeurs[0], valeurs[champion] = valeurs[champion], valeurs[0]


def erreur_doublon_deja_place(valeurs):
    """Ta fonction se trompe quand une valeur figure plusieurs fois : elle va rechercher celle qui
    est déjà à sa place.
    Vaut : 70 %"""
    for i in range(len(valeurs)):
        champion = valeurs.index(min(valeurs[i:]))
        valeurs[i], valeurs[champion] = valeurs[champion], valeurs[i]
