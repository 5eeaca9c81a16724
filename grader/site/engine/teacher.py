"""The orders about a class and a term. Their types are in `typescript/teacher/types.ts`.

The screen writes what is dropped under `/depot`, and this runs the steps of `classroom.pipeline`.
The screen keeps the facts, and gives them all with each order that needs them.
"""

from __future__ import annotations

import asyncio
import os
import shutil
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from grader.api import Grader
from grader.classroom import pipeline, snapshots
from grader.classroom.adjustments.facts import stored_facts
from grader.classroom.exports import wording
from grader.classroom.grading import ClassGrading, Graded, graded_in
from grader.classroom.history import read_history
from grader.classroom.intake.files import entry_at, list_source
from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.intake.scorm import report_in
from grader.classroom.people.roster import read_roster
from grader.classroom.plausibility import UnlikelyJobError
from grader.classroom.results import Provenance
from grader.classroom.snapshots import Snapshot
from grader.classroom.term.columns import CurrentPack
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.common.text import number
from grader.model.exercise import Assignment
from grader.runner.interface import Backend
from grader.runner.wasm.page import PageBackend
from grader.site.engine import asking, reviewing, term
from grader.site.engine.drops import DROPPED, as_on_the_screen, drops_in, gather, without_repeats
from grader.site.engine.earlier import (
    DroppedResults,
    dropped_results,
    facts_of_release_1_5,
    files_of_results,
)
from grader.site.engine.entries import View
from grader.site.engine.hosting import hosted
from grader.site.engine.marksheet import Marksheet
from grader.site.engine.open_desk import CURRENT
from grader.submission.reading import CODE_SUFFIXES

__all__ = ["as_on_the_screen"]  # for `serving`

_CLASS, _TERM = Path("/classe"), Path("/trimestre")
_MAX_AT_ONCE = 6  # copies: the engine works on one while workers run the others

_sheets: list[Marksheet] = []  # the class that was last graded, if any
_terms: list[Path] = []  # the folder of the term's results, if any


async def forget(frame: Any, zones: list[str]) -> None:
    """Delete what was dropped on these zones of the screen."""
    for zone in zones:
        shutil.rmtree(DROPPED / zone, ignore_errors=True)


async def check(frame: Any, zone: str, folder: str) -> None:
    """Raise now the error that grading would, if this drop is not what its zone takes."""
    [drop] = drops_in(DROPPED / folder)
    try:
        for item in drop.iterdir():
            if zone == "roster":
                read_roster(item.name, read_bytes(item))
            elif zone == "earlier":
                files_of_results(item)
            else:
                list_source(item)
    finally:
        shutil.rmtree(drop.parent)


async def reports_among(frame: Any, folder: str) -> list[bool]:
    """Tell, for each of these drops of one table, whether it is Moodle's report of the copies."""
    try:
        files = [file for drop in drops_in(DROPPED / folder) for file in drop.iterdir()]
        return [bool(report_in(entry_at((x.name,), partial(read_bytes, x)))) for x in files]
    finally:
        shutil.rmtree(DROPPED / folder)


async def migrate(frame: Any, kept: dict[str, Any]) -> list[View]:
    """Return as facts what release 1.5.0 kept in this browser."""
    return list(map(asdict, facts_of_release_1_5(kept, CURRENT.pack)))


async def grade(frame: Any, name: str, is_forced: bool) -> View:
    """Grade what is dropped, and return the facts of the earlier results, or else a doubt."""
    pack = CURRENT.pack
    assignment = pack.assignment_named(name)
    dropped = dropped_results(DROPPED / "earlier", pack, assignment)
    histories = [read_history(sheet.folder, False) for sheet in _sheets]
    _sheets.clear()
    job = replace(_job(assignment), is_forced=is_forced)
    try:
        matching = without_repeats(pipeline.sort_out(pack, job))
    except UnlikelyJobError as error:
        return {"doubt": error.doubt, "likely": error.assignment}
    copies = await _grade_all(frame, assignment, matching.hand_ins)
    graded = Snapshot(pipeline.gradebook(pack, job, matching, copies), matching.roster)
    sheet = Marksheet(graded, job.folder, job.pack, Provenance.of(job.source))
    sheet.follow(histories)
    return _opened(sheet, dropped)


async def review(frame: Any) -> View:
    """Open the results that were dropped with no copy, as they were graded."""
    dropped = dropped_results(DROPPED / "earlier", CURRENT.opened, None)
    whole = [(each.snapshot, each.history) for each in dropped if each.snapshot]
    if len(whole) != 1:
        raise GraderError("Déposez les résultats d'une seule classe, pour un seul devoir.")
    [(stored, history)] = whole
    graded = snapshots.loaded(*stored)
    _sheets.clear()
    _start_afresh()
    folder = _CLASS / "resultats" / Path(graded.book.assignment.name).name
    sheet = Marksheet(graded, folder, history.pack, history.source)
    return _opened(sheet, dropped)


def _opened(sheet: Marksheet, dropped: list[DroppedResults]) -> View:
    sheet.follow([results.history for results in dropped])
    _sheets.append(sheet)
    facts = [asdict(fact) for results in dropped for fact in results.facts(sheet.pupils)]
    return {"name": sheet.assignment, "version": sheet.book.version, "facts": facts}


def _start_afresh() -> None:
    os.chdir("/")
    shutil.rmtree(_CLASS, ignore_errors=True)


def _job(assignment: Assignment) -> pipeline.ClassJob:
    """Gather what is dropped into a job.

    Its paths are relative, so that messages name files as the teacher knows them.
    """
    _start_afresh()
    # A page cannot tell where a file was: two that have one name must not pass for the same.
    home = _CLASS / os.urandom(8).hex()
    items = gather(DROPPED / "copies", home / "copies")
    is_whole = len(items) == 1 and items[0].suffix.lower() not in CODE_SUFFIXES
    os.chdir(home / "copies" if is_whole else home)
    rosters = gather(DROPPED / "roster", Path())
    source = Path(items[0].name if is_whole else "copies")
    roster = rosters[0] if rosters else None
    return pipeline.ClassJob(
        assignment, source, _CLASS / "resultats" / assignment.name, roster, CURRENT.origin
    )


async def _grade_all(frame: Any, assignment: Assignment, hand_ins: list[HandIn]) -> list[Graded]:
    grading = ClassGrading(CURRENT.pack, assignment, PageBackend.guards)
    waiting = list(enumerate(hand_ins))
    copies: dict[int, Graded] = {}

    def work(hand_in: HandIn, backend: Backend) -> Graded:
        return graded_in(grading.grade(Grader(CURRENT.pack, backend), hand_in), hand_in)

    async def grade_waiting() -> None:
        while waiting:
            rank, hand_in = waiting.pop(0)
            copies[rank] = grading.recall(hand_in) or await hosted(frame, partial(work, hand_in))
            frame.progress(len(copies), len(hand_ins), hand_in.name, _first_mark(copies[rank]))

    frame.progress(0, len(hand_ins))
    tasks = [grade_waiting() for _ in range(min(frame.cores + 1, _MAX_AT_ONCE))]
    for error in filter(None, await asyncio.gather(*tasks, return_exceptions=True)):
        raise error
    return [copies[rank] for rank in range(len(hand_ins))]


def _first_mark(graded: Graded) -> str:
    so_far = graded.result.so_far if graded.result else None
    return "/".join(map(number, so_far)) if so_far else "sans note"


async def adjust(frame: Any, facts: list[object]) -> View:
    """Return the class as it is with these facts."""
    [sheet] = _sheets
    view = sheet.view(stored_facts(facts, sheet.assignment))
    questions = [
        asking.view_of(x.exercise, x.function, x.calls, wording.stakes(x))
        for x in sheet.book.questions
    ]
    return view | {"questions": questions}


async def show_copy(frame: Any, rank: int, exercise: str) -> str:
    book, stored = _sheets[0].book, CURRENT.exercise(exercise)
    return reviewing.copy_of(book, book.rows[rank], exercise, stored.statement if stored else "")


async def write(frame: Any) -> View:
    """Write the results of the last view, and return where they are, with each pupil's page."""
    [sheet] = _sheets
    publication = sheet.write()
    return {
        "folder": str(sheet.folder),
        "files": os.listdir(sheet.folder),
        "pages": [publication.pages.get(row, "") for row in publication.book.rows],
    }


async def archive(frame: Any) -> View:
    """Return the path of a ZIP of all the results, and the facts that remember it."""
    [sheet] = _sheets
    sheet.write()
    path = shutil.make_archive("/tmp/resultats", "zip", sheet.folder.parent, sheet.folder.name)
    return {"path": path, "facts": sheet.downloaded()}


async def open_term(frame: Any) -> list[View]:
    """Take the term's files, and return the facts that they hold."""
    _terms.clear()
    shutil.rmtree(_TERM, ignore_errors=True)
    if not (DROPPED / "term").exists():
        return []
    folder, facts = term.take(DROPPED / "term", _TERM)
    _terms.append(folder)
    return list(map(asdict, facts))


async def report(frame: Any, facts: list[object]) -> View:
    """Return the term's report as it is with these facts."""
    folder = _terms[0] if _terms else None
    return term.view_of(
        folder, CurrentPack(CURRENT.opened, CURRENT.origin), stored_facts(facts, term.NO_ASSIGNMENT)
    )


async def archive_report(frame: Any) -> str:
    """Return the path of a ZIP of the term's report."""
    path = Path("/tmp/bilan.zip")
    path.write_bytes(term.archive_of(_terms[0]))
    return str(path)
