import csv


def charger(fichier):
    with open(fichier, encoding="utf-8", newline="") as table:
        return [
            {"nom": ligne["nom"], "velos": int(ligne["velos"]), "places": int(ligne["places"])}
            for ligne in csv.DictReader(table, delimiter=";")
        ]


def stations_vides(stations):
    return [station["nom"] for station in stations if station["velos"] == 0]


def prix(minutes):
    if minutes <= 30:
        return 0
    return (minutes - 1) // 30


def test_prix():
    assert prix(10) == 0
    assert prix(30) == 0
    assert prix(31) == 1
    assert prix(60) == 1
    assert prix(100) == 3


test_prix()
assert stations_vides(charger("stations.csv")) == ["Lycée", "Piscine"]
