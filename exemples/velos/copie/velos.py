import csv


def charger(fichier):
    with open(fichier, encoding="utf-8", newline="") as table:
        return [
            {"nom": ligne["nom"], "velos": int(ligne["velos"]), "places": int(ligne["places"])}
            for ligne in csv.DictReader(table, delimiter=";")
        ]


def stations_vides(stations):
    noms = []
    for station in stations:
        if station["velos"] == 0:
            noms.append(station["nom"])
    return noms


def prix(minutes):
    # Une demi-heure tout juste finie était comptée comme commencée.
    return max(0, minutes - 1) // 30


def test_prix():
    assert prix(30) == 0
    assert prix(45) == 1
