"""`resultats.json` is read whole, whichever release wrote it, and its damage is named."""

import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from classes import ready_book, ready_result, ready_row

from grader.classroom.exports.saving import dumped
from grader.classroom.history import ClassRun, History, read_history
from grader.classroom.results import Provenance, dump_results, load_results
from grader.classroom.term.records import read_results
from grader.common.errors import GraderError
from grader.report.data import as_data

# Each was written by its release, for one same class.
FIRST, LATER = (
    Path(__file__).with_name("releases").joinpath(f"resultats-{release}.json").read_text("utf-8")
    for release in ("1.0.0", "1.5.0")
)


@pytest.mark.parametrize("written", [FIRST, LATER], ids=["1.0.0", "1.5.0"])
def test_a_releases_results_open_for_the_next_run_and_for_the_term(written):
    history = History.of(load_results("r.json", written))
    assert (history.assignment, history.scale) == ("ex5", 20)
    lila = history.rows["ORME Lila"]
    assert (lila.mark, lila.computed_mark, lila.points) == (14, 11, {"distance2": 10, "vote": 1})
    lines = read_results("ex5", "r.json", written.encode()).lines
    assert [(x.name, x.group, x.is_listed, x.mark, x.code) for x in lines] == [
        ("ORME Lila", "1G2", True, 14, ""),
        ("SAULE Nino", "1G2", True, None, "Abs"),
        ("inconnu", "", False, 10, ""),
    ]
    assert lines[0].is_adjusted and not lines[2].is_adjusted
    assert lines[0].exercises[1].example == "vote(['A', 'A', 'B'])\nattendu : 'A'\nobtenu  : 'B'"


def test_what_a_release_wrote_is_written_again_key_for_key():
    again = dump_results(load_results("r.json", LATER)).decode()
    again = re.sub(r' *("(a_relire|questions)": \[\]|"definitive": true),\n', "", again)
    assert again == LATER.replace("\n}", ',\n "precedents": []\n}')


def test_an_edition_keeps_the_digest_that_other_results_know_it_by():
    assert load_results("r.json", LATER).edition == "44be060c23f422fa"


def written(mark, history):
    run = ClassRun(ready_book(ready_row("Léa", mark)), None, history, Provenance(), Provenance())
    return dumped(run, {}, "")


def test_a_row_has_every_key_of_its_copys_report():
    [row] = json.loads(written(11, History()))["copies"]
    report = as_data(ready_result(11))
    assert {key: row[key] for key in report} == report


def test_only_a_change_of_marks_makes_a_new_edition():
    first = History.of(load_results("", written(11, History())))
    same, changed = (load_results("", written(mark, first)) for mark in (11, 12))
    assert same.editions == first.editions
    assert changed.earlier_editions == list(first.editions)


def test_two_adjustments_are_equal_whatever_name_and_copy_they_were_written_for():
    line = load_results("r.json", LATER).rows[0].adjustment
    assert line == replace(line, name="Lila", version=None) != replace(line, mark=15)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"titre": ', "", "r.json, ligne 4 : ce fichier est abîmé."),
        ('"version": 1', '"version": 2', "il vient d'une version plus récente"),
        ('"etat"', '"autre"', "il y manque la clé 'etat'."),
        ('"sur": 20', '"sur": 0', "son barème est de 0."),
        ('"coefficient": 1', '"coefficient": true', "le coefficient n'est pas un nombre"),
        *(
            ('"note": 14', f'"note": {mark}', "la note de ORME Lila n'est pas un nombre possible.")
            for mark in ("25", "-1", '"dix"', "NaN", 10**400)
        ),
        ('"points": 10', '"points": 11', "la note de ORME Lila à distance2 n'est pas"),
        ('"sur": 10', '"sur": null', "le barème de distance2 n'est pas"),
        *(
            (old, new, "ou ne vient pas de « classe ».")
            for old, new in [
                ('"ORME Lila"', "null"),
                ('"reussi"', '"bravo"'),
                ('"note_calculee": 11', '"note_calculee": 1e9'),
                ('"copies": [', '"copies": [], "autres": ['),
                ('"avertissements": []', '"avertissements": "aucun"'),
            ]
        ),
    ],
    ids=lambda value: value[:30],
)
def test_damage_is_named_in_french(old, new, message):
    with pytest.raises(GraderError) as error:
        load_results("r.json", LATER.replace(old, new, 1))
    assert message in str(error.value)


def test_a_mark_edited_above_the_scale_still_says_whose_results_they_are(tmp_path):
    edited = LATER.replace('"note": 14', '"note": 21', 1).replace('"points": 10', '"points": 11', 1)
    (tmp_path / "resultats.json").write_text(edited, "utf-8")
    assert read_history(tmp_path, has_adjustments=False).rows["ORME Lila"].mark == 21
