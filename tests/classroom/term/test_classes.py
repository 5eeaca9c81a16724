"""A class is what the teacher has stated."""

import pytest
from terms import AVA, LILA, NINO, results


def test_without_rosters_folders_tell_the_classes(term):
    first, second = {"lila": 10, "nino": 12}, {"lila": 20, "ava": 4}
    folders = {"A/ex5": first, "A/ex6": first, "B/ex5": second, "B/ex6": second}
    found = term({place: results(place[2:], marks) for place, marks in folders.items()})
    assert (found["A"]["lila"], found["B"]["lila"]) == ([10, 10, 10], [20, 20, 20])


def test_a_class_is_read_in_a_longer_folder_name(term):
    folders = {
        f"{x}-dm{n}": results(y, {"lila": 10})
        for x in ("1G2", "1G5")
        for n, y in ((1, "ex5"), (2, "ex6"))
    }
    assert term(folders) == {name: {"lila": [10, 10, 10]} for name in ("1G2", "1G5")}


@pytest.mark.parametrize(
    "places",
    [
        ("ex5", "ex6"),
        ("resultats-ex5.zip/ex5", "dossier 2/resultats-ex6 (1).zip/ex6"),
        ("trimestre1/ex5", "Trimestre 2/ex6"),
        ("2027-01-05 DM1", "2027-02-05 tp 2"),
    ],
)
def test_results_whose_class_nothing_states_are_one_class_and_it_is_said(places, term):
    first, second = {"lila": 10, "nino": 12}, {"Lila": 20, "ava": 4}
    found = term(dict(zip(places, [results("ex5", first), results("ex6", second)])))
    assert found == {"Classe": {"ava": [None, 4, 4], "Lila": [10, 20, 15], "nino": [12, None, 12]}}
    assert "comptent pour une seule" in term.said
    assert "« *;;son nom;Classe »" in term.said
    assert list(term({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;1G2;Classe")) == ["1G2"]
    assert not term.said


def test_a_folder_that_holds_every_result_is_not_trusted_to_be_one_class(term):
    found = term({f"automne/{x}": results(x, {"lila": 10}) for x in ("ex5", "ex6")})
    assert list(found) == ["automne"] and "comptent pour une seule" in term.said


def test_two_copies_of_one_assignment_under_one_name_keep_unstated_results_apart(term):
    first, second = {"lea": 10, "tom": 10}, {"lea": 20, "noe": 20}
    folders = {"ex5": results("ex5", first), "ex5 (1)": results("ex5", second)}
    found = term(folders | {"ex6": results("ex6", {"lea": 4})})
    assert sorted(marks["lea"][0] for marks in found.values()) == [4, 10, 20]
    assert "« *;;son nom;Classe »" in term.said
    assert len(term({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;1G2;Classe")) == 1


def test_pupils_in_common_never_join_two_classes(term):
    marks = {f"{name} Roux": 10 for name in ("Léa", "Hugo", "Emma", "Tom", "Ava", "Zoé")}
    folders = {"ex5": results("ex5", marks, "TG2"), "ex6": results("ex6", marks)}
    folders["1G5/ex6"] = results("ex6", {LILA: 4})
    assert list(term(folders)) == ["1G5", "Classe", "TG2"]
    assert "« *;;TG2;Classe »" in term.said
    found = term({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;TG2;Classe")
    assert found == {"1G5": {LILA: [4, 4]}, "TG2": {name: [10, 10, 10] for name in marks}}


def test_one_class_under_two_labels_is_joined_by_one_line(term):
    marks = {LILA: 10, NINO: 10, AVA: 10}
    assert len(term({"a": results("ex5", marks, "1G2"), "b": results("ex6", marks, "1re G2")})) == 2
    assert "« *;;1G2;1re G2 »" in term.said
    found = term({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;1G2;1re G2")
    assert found == {"1G2": {name: [10, 10, 10] for name in marks}}


def test_two_school_years_are_not_mixed(term):
    first, second = results("ex5", {LILA: 10}, "1G2"), results("ex6", {LILA: 20}, "1G2")
    found = term({"2025-2026/ex5": first, "2026-27/ex6": second})
    assert found == {"1G2 (2025-2026)": {LILA: [10, 10]}, "1G2 (2026-2027)": {LILA: [20, 20]}}


def test_a_school_year_is_one_however_it_is_written(term):
    found = term(
        {
            "2026-2027/1G2/ex5": results("ex5", {LILA: 10}),
            "2026_27/1G2/ex6": results("ex6", {LILA: 20}),
        }
    )
    assert found == {"1G2": {LILA: [10, 20, 15]}}


def test_results_outside_the_folder_of_a_year_stay_apart_and_it_is_said(term):
    found = term(
        {"2026-2027/1G2/ex5": results("ex5", {LILA: 10}), "1G2/ex6": results("ex6", {LILA: 20})}
    )
    assert list(found) == ["1G2", "1G2 (2026-2027)"]
    assert "Rien ne dit l'année de 1G2/ex6" in term.said


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("1G2/DS1 NSI", "1G5/DS1 NSI"),
        ("1NSI lundi", "1NSI jeudi"),
        ("1NSI/lundi", "1NSI/jeudi"),
        ("1re-gr1", "1re-gr2"),
        ("1ère spé 1", "1ère spé 2"),
        ("Première/NSI", "Terminale/NSI"),
        ("1G2/groupe A", "1G5/groupe A"),
        ("Hugo/1G2", "Zola/1G2"),
    ],
)
def test_any_word_of_a_path_may_tell_two_classes_apart(one, other, term):
    found = term(
        {f"{one}/ex5": results("ex5", {LILA: 10}), f"{other}/ex6": results("ex6", {LILA: 20})}
    )
    assert sorted(marks[LILA] for marks in found.values()) == [[10, 10], [20, 20]]


def test_one_class_in_two_folders_is_joined_by_the_line_that_is_advised(term):
    marks = {LILA: 10, NINO: 10}
    assert len(term({"1G2/tris/ex5": results("ex5", marks), "1G2/ex6": results("ex6", marks)})) == 2
    assert "« *;;1G2;1G2 tris »" in term.said
    found = term({}, identites="Élève;Vrai nom;Classe;Résultats\n*;;1G2;1G2 tris")
    assert found == {"1G2": {name: [10, 10, 10] for name in marks}} and not term.said


def test_a_line_for_results_that_are_not_there_is_named(term):
    lines = "Élève;Vrai nom;Classe;Résultats\n*;;1G5;nulle part"
    assert list(term({"1G2/ex5": results("ex5", {LILA: 10})}, identites=lines)) == ["1G2"]
    assert "ligne 2" in term.said and "« nulle part ». Cette ligne est sans effet." in term.said


def test_moodles_teams_are_no_classes(term):
    marks = {name: (10, {"classe": f"Binôme {n // 2}"}) for n, name in enumerate([LILA, NINO, AVA])}
    assert list(term({"ex5": results("ex5", marks)})) == ["Classe"]


def test_a_copy_that_is_nobodys_is_named_and_does_not_count(term):
    marks = {LILA: (None, {"etat": "a_verifier"}), NINO: 10}
    marks["orme"] = (20, {"classe": None, "a_verifier": ["Nom ambigu"]})
    assert list(term({"ex5": results("ex5", marks, "1G2")})["1G2"]) == [LILA, NINO]
    assert "« orme » de ex5, notée 20," in term.said
    for line in (f"orme;{LILA};1G2;ex5", f"orme;{LILA}"):
        found = term({}, identites=f"Élève;Vrai nom;Classe;Résultats\n{line}")
        assert found == {"1G2": {LILA: [20, 20], NINO: [10, 10]}}


def test_a_name_before_an_archives_states_its_class(term):
    places = [f"{x} resultats-{y}.zip/{y}" for x in ("lundi", "1G5") for y in ("ex5", "ex6")]
    found = term({place: results(place[-3:], {"lila": 10}) for place in places})
    assert found == {name: {"lila": [10, 10, 10]} for name in ("1G5", "lundi")}
    assert not term.said


def test_late_copies_graded_apart_with_the_same_list_stay_in_its_class(term):
    first, late = results("ex5", {LILA: 10, NINO: None}), results("ex5", {LILA: None, NINO: 8})
    assert term({"ex5": first, "ex5 (1)": late}) == {"Classe": {LILA: [10, 10], NINO: [8, 8]}}


def test_a_newcomer_joins_the_class_whose_next_roster_has_them(term):
    marks = {NINO: 10, "lila_orme": (8, {"classe": None, "a_verifier": ["Pas dans la liste"]})}
    found = term({"ex5": results("ex5", marks, "1G2"), "ex6": results("ex6", {LILA: 12}, "1G2")})
    assert found["1G2"][LILA] == [8, 12, 10]
