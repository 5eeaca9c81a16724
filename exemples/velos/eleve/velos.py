import csv


def charger(fichier):
    with open(fichier, encoding="utf-8", newline="") as table:
        return [
            {"nom": ligne["nom"], "velos": int(ligne["velos"]), "places": int(ligne["places"])}
            for ligne in csv.DictReader(table, delimiter=";")
        ]


def stations_vides(stations):
    ...


def prix(minutes):
    return minutes // 30


def test_prix():
    ...
