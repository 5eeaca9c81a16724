from classer import classer
from commun import predictions


class Classifieur:
    def __init__(self, k):
        self.k = k
        self.exemples = []

    def apprendre(self, descripteurs, classe):
        self.exemples.append((descripteurs, classe))

    def nombre_exemples(self):
        return len(self.exemples)

    def predire(self, x):
        if len(self.exemples) < self.k:
            raise ValueError(f"il faut {self.k} exemples")
        # Un appel que cet assert refuse n'est pas tiré : les égalités restent libres.
        assert len(predictions(self.exemples, x, self.k)) == 1
        return classer(self.exemples, x, self.k)


class erreur_dernier_exemple(Classifieur):
    """Ton classifieur ne garde que le dernier exemple qu'on lui a donné.
    Cause (affectation) : cette ligne ajoute-t-elle un exemple, ou remplace-t-elle les autres ?
    Vaut : 40 %"""

    def apprendre(self, descripteurs, classe):
        self.exemples = [(descripteurs, classe)]


class erreur_un_seul_voisin(Classifieur):
    """Ton classifieur ne fait voter que le plus proche voisin, quel que soit k.
    Vaut : 60 %"""

    def predire(self, x):
        if len(self.exemples) < self.k:
            raise ValueError
        return classer(self.exemples, x, 1)


class erreur_k_exemples(Classifieur):
    """Ton classifieur refuse de prédire quand il connaît tout juste k exemples.
    Cause (comparaison) : que fait ton test en cas d'égalité ?
    Vaut : 70 %"""

    def predire(self, x):
        if len(self.exemples) <= self.k:
            raise ValueError
        return super().predire(x)
