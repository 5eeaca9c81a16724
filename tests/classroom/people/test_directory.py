"""Whom a name or an identifier means."""

import pytest

from grader.classroom.people.directory import Certainty, Directory, compare_identifiers
from grader.classroom.people.names import by_last_name, class_name, first_spellings, is_a_team

SURE, DOUBTFUL, NO = Certainty
NAMES = {
    "anne": ["LE GALL Anne", "Participant 7"],
    "léa 2": ["MARTIN Léa"],
    "léa 5": ["MARTIN Léa"],
    "zoé": ["D'ARC Zoé"],
}
DIRECTORY = Directory(NAMES)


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
    assert (DIRECTORY.same(name), [] if same else DIRECTORY.near(name)) == (same, near)


def test_one_misspelt_word_is_enough_to_raise_a_doubt():
    assert DIRECTORY.sharing_a_word("copie de martim") == ["léa 2", "léa 5"]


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
