"""A folder of results belongs to one class, one pack and one assignment."""

import json
from dataclasses import replace

import pytest
from classes import ASSIGNMENT, ready_book, ready_copy, ready_row
from support import write

from grader.classroom.exports.saving import dumped
from grader.classroom.history import ClassRun, History, changes, difference, read_history
from grader.classroom.people.roster import Pupil
from grader.classroom.results import Provenance, load_results
from grader.common.errors import GraderError
from grader.model.exercise import Item

PACK = Provenance("pack", "its place", "its contents")
HERE, ELSEWHERE = Provenance("copies", "here"), Provenance("1G2", "elsewhere")
FIVE = "lea hugo emma lucas jade"
ANOTHER_CLASS = "d'autres copies (copies), peut-être celles d'une autre classe"


def rows(names, work="first", mark=20):
    """Return a row for each name. The same name and `work` always stand for the same copy."""
    copies = {name: ready_copy(f"{name}.py", mark, digest=name + work) for name in names.split()}
    return [ready_row(name, copy) for name, copy in copies.items()]


def history_of(*rows, as_the_first_release=False):
    written = dumped(ClassRun(ready_book(*rows), None, History(), PACK, HERE), {}, "")
    if as_the_first_release:
        kept = ("eleve", "classe", "etat", "note", "sur", "exercices", "note_calculee")
        kept += ("commentaire", "a_verifier")
        copies = [{key: row[key] for key in kept} for row in json.loads(written)["copies"]]
        written = json.dumps({"version": 1, "devoir": "ex5", "copies": copies})
    return History.of(load_results("", written))


def other_work(history, rows, source=HERE):
    return difference(history, ready_book(*rows), PACK, source)


@pytest.mark.parametrize("source", [HERE, ELSEWHERE], ids=["here", "elsewhere"])
@pytest.mark.parametrize(
    "others",
    ["lea zoe theo emma lucas", "lea_durand emma_roux lucas_petit", FIVE, f"{FIVE} zoe", "lea"],
)
def test_first_names_in_common_do_not_make_one_class(others, source):
    assert other_work(history_of(*rows(FIVE)), rows(others, "other"), source) == ANOTHER_CLASS


@pytest.mark.parametrize(
    "later",
    [
        rows(f"{FIVE} zoe"),
        rows("lea hugo emma lucas"),
        rows("lea hugo emma lucas") + rows("jade", "second"),
        rows("lea hugo emma lucas zoe"),
    ],
    ids=["late copy", "withdrawn copy", "new version", "one for another"],
)
def test_a_class_that_is_downloaded_again_is_the_same(later):
    assert other_work(history_of(*rows(FIVE)), later, ELSEWHERE) is None


@pytest.mark.parametrize(
    ("names", "expected"), [("lea_orme tom_saule", None), ("poste_1 binome_deux", ANOTHER_CLASS)]
)
def test_full_names_prove_a_class_unless_any_class_may_have_them(names, expected):
    assert other_work(history_of(*rows(names)), rows(names, "second"), ELSEWHERE) == expected


def test_two_pupils_may_both_hand_in_again_but_only_in_the_same_place():
    history, later = history_of(*rows("lea hugo")), rows("lea hugo", "second")
    assert other_work(history, later) is None
    assert other_work(history, later, ELSEWHERE) == ANOTHER_CLASS


def test_a_renamed_file_is_the_same_pupils():
    renamed = ready_row("pixel", ready_copy("pixel.py", 20, digest="hugofirst"))
    assert other_work(history_of(*rows("lea hugo")), [*rows("lea"), renamed]) is None


def listed(*absent, group=""):
    """Return Léa's row, which has a copy, and those of her absent classmates."""
    lea = ready_row("Léa", 20, pupil=Pupil("Léa", group))
    return [lea, *(ready_row(name, pupil=Pupil(name, group)) for name in absent)]


def test_two_rosters_are_two_classes_even_with_the_same_work():
    history = history_of(*listed("Hugo", "Jade"))
    assert other_work(history, listed("Hugo", "Jade", "Zoé")) is None
    assert other_work(history, listed("Zoé", "Théo")) == ANOTHER_CLASS


def test_two_named_classes_are_two_unless_their_copies_are_in_one_place():
    history, renamed = history_of(*listed(group="1G2")), listed(group="1G3")
    assert other_work(history, renamed) is None
    assert other_work(history, renamed, ELSEWHERE) == ANOTHER_CLASS


def test_a_new_roster_renames_the_rows_and_changes_no_mark():
    history = history_of(*rows("lea"))
    named = ready_row("Léa Octet", rows("lea")[0].graded, pupil=Pupil("Léa Octet"))
    assert other_work(history, [named]) is None
    assert changes(history, ready_book(named)) == []


def test_the_first_releases_class_is_known_by_its_marks():
    history = history_of(*rows("lea hugo emma"), as_the_first_release=True)
    assert other_work(history, rows("lea hugo emma zoe", "unknown")) is None
    assert "d'autres copies," in other_work(history, rows("lea hugo emma", mark=11))


@pytest.mark.parametrize(
    ("pack", "expected"),
    [
        (replace(PACK, contents="edited"), None),
        (replace(PACK, place="moved"), None),
        (Provenance("b", "moved", "edited"), "d'un autre pack (pack)"),
    ],
)
def test_a_pack_may_be_edited_or_moved_but_not_both(pack, expected):
    assert difference(history_of(*rows("lea")), ready_book(*rows("lea")), pack, HERE) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"name": "ex6"}, "du devoir ex5"),
        ({"items": [Item("tri", "tri")]}, "d'un autre devoir ex5, sur distance2 et vote"),
        ({"items": [Item("tri", "tri"), Item("vote", "vote")]}, None),
    ],
)
def test_an_assignment_is_known_by_its_name_and_one_of_its_exercises(fields, expected):
    book = replace(ready_book(*rows("lea")), assignment=ASSIGNMENT._replace(**fields))
    assert difference(history_of(*rows("lea")), book, PACK, HERE) == expected


def test_each_changed_mark_is_told_after_a_new_scale():
    history = history_of(*rows("lea hugo emma", mark=10))
    book = ready_book(*rows("lea", mark=10), *rows("hugo zoe", mark=12.5), scale=40)
    assert changes(history, book) == [
        "Le barème est passé de 20 à 40.",
        "hugo : 10 → 12,5",
        "zoe : nouvelle note, 12,5",
        "emma : 10 → pas de note",
    ]


@pytest.mark.parametrize("damaged", ['{"copies": [3]}', '{"copies": []}', b"\xff"])
def test_damaged_results_stop_a_run_only_if_there_are_adjustments(damaged, tmp_path):
    write(tmp_path, {"resultats.json": damaged})
    assert read_history(tmp_path, has_adjustments=False) == History()
    with pytest.raises(GraderError, match="abîmé, et lui seul dit pour quelle classe"):
        read_history(tmp_path, has_adjustments=True)
