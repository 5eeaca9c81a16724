"""Whom a name or a login means."""

import pytest

from grader.classroom.people.directory import Certainty, Directory, Person, compare_identifiers
from grader.classroom.people.names import by_last_name, class_name, first_spellings, is_a_team

SURE, DOUBTFUL, NO = Certainty
PEOPLE = {
    "anne": Person("LE GALL Anne", login="ALG", other_names=("Participant 7",)),
    "léa 2": Person("MARTIN Léa", "1G2"),
    "léa 5": Person("MARTIN Léa", "1G5"),
    "zoé": Person("D'ARC Zoé"),
}
DIRECTORY = Directory((person, key) for key, person in PEOPLE.items())


@pytest.mark.parametrize(
    ("name", "same", "near"),
    [
        ("anne le-gall", ["anne"], []),
        ("AnneLegall", ["anne"], []),
        ("participant_7", ["anne"], []),
        ("zoe_darc", ["zoé"], []),
        ("lea_martin", ["léa 2", "léa 5"], []),
        ("zoe", [], ["zoé"]),
        ("tp_zoe_darc", [], ["zoé"]),
        ("Anne Le Gal", [], ["anne"]),
        ("Anne Dupont", [], []),
        ("", [], []),
    ],
)
def test_only_a_whole_name_is_the_same_and_the_others_are_near(name, same, near):
    found = DIRECTORY.find(name)
    assert (found.same, [] if found.same else found.near) == (same, near)


def test_a_class_tells_namesakes_apart_but_excludes_nobody():
    assert DIRECTORY.find("Léa Martin", "1g5").same == ["léa 5"]
    assert DIRECTORY.find("Léa Martin", "1G9").same == ["léa 2", "léa 5"]


def test_a_known_login_prevails_over_the_name():
    assert DIRECTORY.find("Zoé D'Arc", login="alg").same == ["anne"]
    assert DIRECTORY.find("Zoé D'Arc", login="other").same == ["zoé"]


def test_one_misspelt_word_is_enough_to_raise_a_doubt():
    assert DIRECTORY.find("copie de martim").sharing_a_word == ["léa 2", "léa 5"]


@pytest.mark.parametrize(
    ("one", "other", "certainty"),
    [
        ("lo", "lo", SURE),
        ("7", "7", SURE),
        ("lo", "lila", NO),
        ("7", "8", NO),
        ("7", "lo", DOUBTFUL),
        ("lo", "", DOUBTFUL),
        ("", "", DOUBTFUL),
    ],
)
def test_only_identifiers_of_one_kind_say_anything(one, other, certainty):
    assert compare_identifiers(one, other) is certainty


def test_the_spellings_of_a_name_are_gathered_under_the_first():
    first = first_spellings(["ORME Lila", "Lilas Orme", "lila_orme", "LilaOrme"])
    assert list(first.values()) == ["ORME Lila", "Lilas Orme", "ORME Lila", "ORME Lila"]


def test_capitals_show_the_last_name():
    assert sorted(["Ava ZORN", "Zoé ARC"], key=by_last_name) == ["Zoé ARC", "Ava ZORN"]


def test_classes_are_told_from_teams_and_from_pupils():
    names = ["1G2", "Première NSI", "groupe A", "Léa", "2027", "A"]
    assert list(filter(class_name, names)) == names[:3]
    assert is_a_team("Binôme 1", [None, None]) and is_a_team("1G2", ["copy", "copy"])
    assert not is_a_team("Groupe A", [None] * 15) and not is_a_team("1G2", ["one", "other"])
