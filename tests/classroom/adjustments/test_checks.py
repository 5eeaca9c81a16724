"""A number that may not mean what it says is refused, and a plain one is applied at once."""

import json

import pytest
from classes import ready_copy, ready_row, workbook

from grader.classroom.adjustments.lines import confirmed
from grader.common.errors import GraderError


@pytest.fixture
def lila(adjust):
    """Return her row under a table, or under the cells that follow her name."""

    def apply(table, computed=17, scale=20):
        if isinstance(table, str) and not table.startswith("Élève"):
            table = f"Lila;{table}"
        row = ready_row("Lila", ready_copy("Lila.py", computed, scale, digest="hers"))
        return adjust(table, row, scale=scale).rows[0]

    return apply


@pytest.mark.parametrize(
    ("table", "computed", "mark"),
    [
        *(("12", 17, 12), ("8", 20, 8), ("0", 17, 0), ("5", 2, 5), ("4", 5, 4), ("2", 2, 2)),
        *(("5 sur 20", 17, 5), ("5/20", 17, 5), (confirmed(" 2,5", 20), 17, 2.5)),
        *(("+2", 17, 19), (confirmed("+2", 20), 17, 19), (";;-0,5", 17, 16.5), ("20", 17, 20)),
        *((";;;;5", 17, 13.5), (";;;;2 sur 10", 17, 10.5), (";;2 sur 20", 17, 19)),
    ],
)
def test_a_plain_change_is_applied_without_a_question(table, computed, mark, lila):
    row = lila(table, computed)
    assert (row.mark, row.to_look_at) == (mark, ())


@pytest.mark.parametrize(
    ("table", "words"),
    [
        *((typed, "effacé le signe") for typed in ("5", "2;Bel effort", "0,5", ";;;;2")),
        ("Élève;Note sur 20\nLila;2", "effacé le signe"),
        (workbook(["Élève", "Note"], ["Lila", 2]), "effacé le signe"),
        *((f";;{x}", "plusieurs façons") for x in ("1/2", "-1/2", "3/4", "1/10", "1 sur 2")),
        *((typed, "plusieurs façons") for typed in ("+1/2", "-1/4")),
        ("Élève;Bonus (sur 2)\nLila;1", "plusieurs façons"),
        *((typed, "entre 0 et 20") for typed in ("25", "46419")),
        ("3/0", "entre 0 et 0"),
        ("+25", "entre -20 et 20"),
        (";;;;12", "entre 0 et 10"),
    ],
    ids=lambda value: "workbook" if isinstance(value, bytes) else None,
)
def test_a_doubtful_number_is_refused_by_its_line(table, words, lila):
    with pytest.raises(GraderError, match=f"ajustements.csv, ligne 2 : .*{words}"):
        lila(table)


def test_a_bonus_that_has_lost_its_sign_since_the_last_run_is_noticed(lila):
    lila("+9", computed=8)
    with pytest.raises(GraderError, match="colonne « Bonus »"):
        lila("9", computed=8)
    assert lila("9 sur 20", computed=8).mark == 9


def test_every_sign_that_may_be_lost_is_asked_about_at_once(adjust):
    with pytest.raises(GraderError, match=r"ligne 2 : .*De même pour Tom Pixel\."):
        adjust("Léa Octet;2\nTom Pixel;1")


def test_a_mark_that_was_applied_stays_until_it_is_changed(lila):
    lila("5 sur 20;;1")
    assert [lila("5;;1").mark, lila("5").mark, lila("5;vu", computed=20).mark] == [6, 5, 5]
    with pytest.raises(GraderError, match="« 4 sur 20 »"):
        lila("4")


def test_what_an_earlier_release_has_applied_stays(lila, tmp_path):
    copy = {"eleve": "Lila", "classe": None, "note_calculee": 17, "sur": 20, "exercices": []}
    copy |= {"etat": "note", "commentaire": "", "a_verifier": []}
    bonus = {"ajustement": {"bonus": 2, "copie": {"empreinte": "", "note_calculee": 17}}}
    for table, fields in (("5", {"note": 5}), ("+1/10", {"note": 19, **bonus})):
        earlier = {"version": 1, "devoir": "ex5", "copies": [copy | fields]}
        (tmp_path / "resultats.json").write_text(json.dumps(earlier))
        assert [lila(table).mark, lila(table).mark] == [fields["note"]] * 2


@pytest.mark.parametrize(
    ("table", "mark"), [("8/20", 4), ("8/10", 8), ("Élève;Note sur 20\nLila;8", 4), ("0", 0)]
)
def test_a_new_scale_never_reinterprets_a_mark(table, mark, lila):
    lila("8", computed=11)
    with pytest.raises(GraderError, match="ligne 2 : le barème est passé de 20 à 10"):
        lila("8", computed=5.5, scale=10)
    assert [lila(table, computed=5.5, scale=10).mark for _ in range(2)] == [mark, mark]


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("12", "14", "une autre note"),
        ("12", "Abs", "une autre note"),
        ("+1", "+2", "un autre bonus"),
        (";;;;8", ";;;;9", "d'autres points"),
        (";;;;;v1", ";;;;;v2", "un autre essai"),
    ],
)
def test_two_lines_for_one_pupil_must_agree(first, second, words, adjust):
    with pytest.raises(GraderError, match=f"ligne 3 : Léa Octet a déjà {words}"):
        adjust(f"Léa Octet;{first}\nOCTET Léa;{second}")


def test_the_next_pupils_mark_does_not_pass_for_a_bonus(adjust):
    with pytest.raises(GraderError, match="collées"):
        adjust("Léa Octet;;Tom Pixel;8;")
