"""The Python of the teacher's page, with no browser."""

import json
import shutil
from dataclasses import replace

import pytest
from classes import ASSIGNMENT, ready_book, ready_copy, ready_row
from support import EX5, default_pack, write

from grader.classroom import pipeline
from grader.classroom.adjustments.facts import stored_facts
from grader.classroom.results import Provenance
from grader.classroom.snapshots import Snapshot
from grader.common.errors import GraderError
from grader.model.result import Ground, Justification, Problem
from grader.site.engine.earlier import dropped_results
from grader.site.engine.marksheet import Marksheet

NAMES = ("Ana", "Eli", "Ugo")
ESTIMATE = Justification(Ground.PROGRESS, "Une partie est faite.")


class Page:
    def __init__(self, home):
        copies = [ready_copy(f"{name}.py", 20, digest=name) for name in NAMES]
        self.book = ready_book(*map(ready_row, NAMES, copies))
        self.job = pipeline.ClassJob(ASSIGNMENT, home / "1g1", home / "ex5", None, Provenance())
        self.zone = home / "zone"
        self.sheet, self.facts = self.new_sheet(), set()

    def new_sheet(self):
        return Marksheet(Snapshot(self.book, None), self.job.folder, Provenance(), Provenance())

    def view(self):
        return self.sheet.view(self.facts)

    def column(self, key):
        return [row[key] for row in self.view()["rows"]]

    def type(self, name, field, value, **changes):
        row = self.view()["rows"][NAMES.index(name)]
        own = {"id": str(len(self.facts)), "turn": 0, "is_confirmed": True, "when": 1}
        fact = row["about"] | row["entries"][field] | own | {"value": value, **changes}
        self.facts |= stored_facts([json.loads(json.dumps(fact))], "ex5")

    def download(self):
        self.view()
        self.sheet.write()
        return shutil.copytree(self.job.folder, self.zone / "0/ex5")

    def drop(self, files=()):
        write(self.zone / "1", dict(files))
        for results in dropped_results(self.zone, default_pack(), self.job.assignment):
            self.facts |= results.facts(self.sheet.pupils)

    def choices(self, kind):
        return [[x["label"] for x in each["choices"]] for each in self.view()[kind]]


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


def test_what_is_changed_by_hand_in_a_download_is_a_conflict_and_the_rest_is_not(page):
    for name, mark in zip(NAMES, ("12", "13", "+2")):
        page.type(name, "mark", mark)
    table = page.download() / "ajustements.csv"
    text = table.read_text("utf-8").replace("12 sur 20;", "15;Bien").replace("13 sur 20", "")
    table.write_text(text, "utf-8")
    page.drop()
    assert page.choices("conflicts") == [["« 12 »", "« 15 »"], ["« 13 »", "(case vide)"]]
    assert page.column("entries")[0]["comment"]["value"] == "Bien"


@pytest.mark.parametrize("comment", ["###", "12", "Abs", '=1; "vu"', "Vu avec Eli"])
def test_any_comment_is_taken_and_comes_back(comment, page):
    page.type("Ana", "comment", comment)
    page.download()
    typed, page.facts = page.facts, set()
    page.drop()
    assert page.facts == typed and not any(page.column("refusal"))


@pytest.mark.parametrize("left_out", [(), ("ajustements.csv",), ("resultats.json",)])
def test_the_commands_results_become_facts_once(left_out, page):
    write(page.job.folder, {"ajustements.csv": "Élève;Note;Bonus\nAna;12;-1\nEli;Abs*\nUgo;"})
    pipeline.write(page.book, page.job, None)
    shutil.move(page.job.folder, page.zone / "0/ex5")
    for name in left_out:
        (page.zone / "0/ex5" / name).unlink()
    page.drop()
    assert page.column("final") == ["11", "Abs*", "20"]
    page.type("Eli", "mark", "14")
    page.drop()
    assert page.column("final") == ["11", "14", "20"] and not page.choices("conflicts")
    page.sheet.write()
    assert "Abs" not in (page.job.folder / "notes.csv").read_text("utf-8")


def test_a_table_of_another_class_is_only_offered(page):
    page.drop({"ajustements.csv": "Élève;Note\nAna;12\nEli;13\nLéa;\nMax;"})
    assert page.column("final") == ["20", "20", "20"]
    assert page.choices("offers")[0] == ["Oui, tout reprendre", "Non, aucune"]


def test_a_small_mark_is_taken_from_the_screen_but_not_from_a_spreadsheet(page):
    page.drop({"ajustements.csv": "Élève;Note\nAna;2"})
    assert "bonus" in page.column("refusal")[0]
    page.type("Ana", "mark", "2")
    assert page.column("final")[0] == "2"


def test_one_value_written_in_two_ways_is_no_conflict(page):
    page.type("Ana", "mark", "12.5")
    page.type("Eli", "mark", "abs")
    page.type("Ugo", "bonus", "2")
    page.drop({"ajustements.csv": "Élève;Note\nAna;12,5/20\nEli;Abs\nUgo;+2"})
    assert page.choices("conflicts") == []


def test_what_was_typed_on_another_scale_is_converted(page):
    page.type("Ana", "mark", "8", scale=10)
    page.type("Eli", "bonus", "-1", scale=10)
    page.type("Ugo", "points vote", "2", scale=10, top=None)
    assert page.column("final") == ["16", "18", "14"]


@pytest.mark.parametrize(
    ("field", "value"),
    [("mark", "25"), ("mark", "1/2/3"), ("bonus", "x"), ("points vote", "+2"), ("attempt", "v9")],
)
def test_a_bad_value_is_refused_in_its_row_and_in_the_pages_words(field, value, page):
    page.type("Ana", field, value)
    page.type("Eli", "mark", "12")
    refusal = page.column("refusal")[0]
    assert f"« {value} »" in refusal and "tableur" not in refusal and "ligne" not in refusal
    assert page.column("final") == ["20", "12", "20"]


def test_a_new_copy_is_pointed_out_until_something_is_typed_for_it(page):
    who = page.view()["rows"][0]["about"]["who"] | {"copies": ["an earlier one"]}
    page.type("Ana", "mark", "12", who=who)
    assert "Sa copie a changé" in page.column("doubts")[0]
    page.type("Ana", "mark", "13")
    assert page.column("doubts")[0] == ""


@pytest.mark.parametrize("name", ["saisies.json", "resultats.json", "notes.zip", "photo.png"])
def test_a_file_that_cannot_be_read_is_named(name, page):
    with pytest.raises(GraderError, match=f"^{name} : "):
        page.drop({name: '{"facts": [1]}'})


def test_nothing_among_copies_is_read_as_results(page):
    with pytest.raises(GraderError, match="contient des copies"):
        page.drop({"1g1/Ana/ajustements.csv": "Élève;Note\nAna;20", "1g1/Eli/ex5.py": EX5})


def estimated(points, digest="Ana", **fields):
    """Return Ana's copy, whose `vote` is an estimate."""
    copy = ready_copy("Ana.py", (10, points), digest=digest, **fields)
    sure, vote = copy.result.verdicts
    vote = vote._replace(to_review=["Estimée."], justification=ESTIMATE)
    return replace(copy, result=copy.result._replace(verdicts=[sure, vote]))


def regrade(page, *copies):
    page.book = ready_book(*map(ready_row, NAMES, copies), *page.book.rows[len(copies) :])
    page.sheet = page.new_sheet()


def accept(page):
    page.type("Ana", "accepted vote", page.column("exercises")[0]["vote"]["proposal"])


def test_accepted_points_keep_their_reason_and_need_no_more_review(page):
    regrade(page, estimated(4))
    accept(page)
    assert page.column("final")[0] == "14"
    vote = page.sheet.book.rows[0].result.verdicts[1]
    assert (vote.to_review, vote.justification) == ((), ESTIMATE)
    assert not page.view()["others"]


@pytest.mark.parametrize(("points", "digest"), [(6, "Ana"), (4, "her new copy")])
def test_accepting_holds_only_for_those_points_and_that_copy(points, digest, page):
    regrade(page, estimated(4))
    accept(page)
    regrade(page, estimated(points, digest))
    assert page.column("final")[0] == str(10 + points)
    assert page.sheet.book.rows[0].to_review == ["vote : Estimée."]


def test_points_typed_before_an_exercise_changed_its_weight_are_converted(page):
    page.type("Ana", "points vote", "4", top=5)
    assert page.column("final")[0] == "18"


def test_comments_on_exercises_follow_that_on_the_copy(page):
    page.type("Ana", "comment vote", "Relis max")
    page.type("Ana", "comment", "Bien.")
    page.view()
    assert page.sheet.book.rows[0].adjustment.comment == "Bien. · vote : Relis max"


def test_the_doubtful_come_first_and_look_alikes_together(page):
    def wrong(name, behaviour, **fields):
        copy = ready_copy(f"{name}.py", (10, 3), digest=name)
        sure, vote = copy.result.verdicts
        vote = vote._replace(problem=Problem("Faux."), behaviour=behaviour, **fields)
        return ready_row(name, replace(copy, result=copy.result._replace(verdicts=[sure, vote])))

    rows = [ready_row("Juste", 20), ready_row("Absent"), wrong("A", "x"), wrong("B", "y")]
    page.book = ready_book(*rows, wrong("C", "x"), wrong("D", "z", to_review=["Estimée."]))
    groups = page.new_sheet().view(())["exercises"][1]["groups"]
    found = [(sorted(each["ranks"]), each["areAlike"]) for each in groups]
    assert found == [([5], False), ([2, 4], True), ([3], False), ([0], False), ([1], False)]


def test_the_command_applies_a_desks_facts_but_chooses_between_none(page):
    page.type("Ana", "mark", "12")
    write(page.job.folder, {"ajustements.csv": "Élève;Note\nEli;13"})
    written = pipeline.write(page.book, replace(page.job, facts=page.facts), None)
    assert [row.mark for row in written.book.rows] == [12, 13, 20]
    write(page.job.folder, {"ajustements.csv": "Élève;Note\nAna;13"})
    with pytest.raises(GraderError, match=r"Ana a déjà une autre note \(votre bureau\)"):
        pipeline.write(page.book, replace(page.job, facts=page.facts), None)
    page.type("Ana", "mark", "15", replaces=[])
    with pytest.raises(GraderError, match="Ana a deux saisies"):
        pipeline.write(page.book, replace(page.job, facts=page.facts), None)


def test_what_is_accepted_in_results_reaches_the_command_and_lapses_there_too(page):
    regrade(page, estimated(4))
    accept(page)
    page.download()
    [ana, *_] = pipeline.write(page.book, page.job, None).book.rows
    assert (ana.mark, ana.to_review) == (14, [])
    regrade(page, estimated(6))
    [ana, *_] = pipeline.write(page.book, page.job, None).book.rows
    assert (ana.mark, ana.to_review) == (16, ["vote : Estimée."])


def test_accepting_points_settles_no_doubt_about_the_copy(page):
    regrade(page, estimated(4))
    page.book.rows[0] = replace(page.book.rows[0], questions=("Est-ce la sienne ?",))
    page.sheet = page.new_sheet()
    accept(page)
    assert page.column("doubts")[0] == "Est-ce la sienne ?"
    assert not page.sheet.book.rows[0].to_review


def test_results_that_a_desk_has_adjusted_bring_its_facts_along(page):
    page.type("Ana", "mark", "12")
    page.job.folder.mkdir()
    pipeline.write(page.book, replace(page.job, facts=page.facts), None)
    shutil.move(page.job.folder, page.zone / "0/ex5")
    page.facts = set()
    page.drop()
    assert page.column("final") == ["12", "20", "20"]
