from distance2 import distance2


def pas_de_kohonen(carte, x, taux):
    deplacer(carte, x, {0: taux, 1: taux / 2})


def deplacer(carte, x, taux_par_ecart, place=lambda carte, neurone: neurone.case):
    distances = [distance2(neurone.poids, x) for neurone in carte]
    assert distances.count(min(distances)) == 1  # une égalité n'est pas tirée
    gagnant = carte[distances.index(min(distances))]
    for neurone in carte:
        taux = taux_par_ecart.get(abs(place(carte, neurone) - place(carte, gagnant)))
        if taux:
            neurone.poids = [w + taux * (v - w) for w, v in zip(neurone.poids, x)]


def erreur_gagnant_seul(carte, x, taux):
    """Ton gagnant se déplace bien, mais pas ses voisins.
    Vaut : 50 %"""
    deplacer(carte, x, {0: taux})


def erreur_meme_taux(carte, x, taux):
    """Tes voisins se déplacent autant que le gagnant.
    Vaut : 70 %"""
    deplacer(carte, x, {0: taux, 1: taux})


def erreur_voisins_dans_la_liste(carte, x, taux):
    """Ta fonction prend pour voisins ceux qui entourent le gagnant dans la liste. C'est leur case qui compte.
    Vaut : 70 %"""
    deplacer(carte, x, {0: taux, 1: taux / 2}, place=list.index)


def erreur_a_reculons(carte, x, taux):
    """Tes neurones s'éloignent de x.
    Vaut : 70 %"""
    deplacer(carte, x, {0: -taux, 1: -taux / 2})
