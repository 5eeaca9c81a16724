"""The orders of the teacher's page. Its types are those of `typescript/teacher/types.ts`.

The screen writes what is dropped under `/depot`, and this runs the steps of `classroom.pipeline`.
The screen keeps the facts, and gives them all with each order that needs them.
"""

from __future__ import annotations

import asyncio
import json
import os
import shutil
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from pyodide.ffi import run_sync

from grader.api import Grader
from grader.authoring.reference import uses_files
from grader.classroom import pipeline
from grader.classroom.adjustments.facts import stored_facts
from grader.classroom.grading import Graded, grade_one
from grader.classroom.history import read_history
from grader.classroom.intake.contents import Sniffer
from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.plausibility import UnlikelyJobError
from grader.classroom.results import Provenance
from grader.classroom.term.columns import CurrentPack
from grader.common.errors import GraderError
from grader.model.case import Case
from grader.model.exercise import Assignment, Exercise
from grader.pack.compiled import Fails
from grader.pack.full import open_pack
from grader.runner.interface import Backend
from grader.runner.wasm.page import can_wait, patiently
from grader.site.engine import term
from grader.site.engine.drops import gather, without_repeats
from grader.site.engine.earlier import dropped_results, facts_of_release_1_5
from grader.site.engine.entries import View
from grader.site.engine.marksheet import Marksheet
from grader.submission.reading import CODE_SUFFIXES

_PACK, _DROPPED = Path("/pack"), Path("/depot")
_CLASS, _TERM = Path("/classe"), Path("/trimestre")
_AT_ONCE = 3  # copies: the engine works on one while workers run the others
_shrinking = asyncio.Lock()


class _Tools:
    """The tools of a pack in a page, which can shrink a case but cannot rebuild a bank."""

    def cache_folder(self, root: Path) -> Path:
        return root

    def compile(self, root: Path) -> NoReturn:
        raise GraderError("Cette page est abîmée. Écrivez-la de nouveau, avec grader site.")

    def shrink(self, root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
        """Shrink a failing case, unless that would be too slow or disturb another copy.

        It is too slow where each request starts the work again, and files make it change folder.
        """
        if not can_wait() or uses_files(root, exercise):
            return
        from grader.authoring.shrinking import shrink

        run_sync(_shrinking.acquire())
        try:
            shrink(root, exercise, failed, fails)
        finally:
            _shrinking.release()


_pack = open_pack(_PACK, _Tools())
_origin = Provenance(*json.loads((_PACK / "origine.json").read_bytes()))
_sheets: list[Marksheet] = []  # the class that was last graded, if any
_terms: list[Path] = []  # the folder of the term's results, if any


async def forget(frame: Any, zones: list[str]) -> None:
    """Delete what was dropped on these zones of the screen."""
    for zone in zones:
        shutil.rmtree(_DROPPED / zone, ignore_errors=True)


async def migrate(frame: Any, kept: dict[str, Any]) -> list[View]:
    """Return as facts what release 1.5.0 kept in this browser."""
    return list(map(asdict, facts_of_release_1_5(kept, _pack)))


async def grade(frame: Any, name: str, is_forced: bool) -> View:
    """Grade what is dropped, and return the facts of the earlier results, or else a doubt."""
    assignment = _pack.assignment_named(name)
    dropped = dropped_results(_DROPPED / "earlier", _pack, assignment)
    histories = [read_history(sheet.folder, False) for sheet in _sheets]
    _sheets.clear()
    job = replace(_job(assignment), is_forced=is_forced)
    try:
        matching = without_repeats(pipeline.sort_out(_pack, job))
    except UnlikelyJobError as error:
        return {"doubt": error.doubt, "likely": error.assignment}
    copies = await _grade_all(frame, assignment, matching.hand_ins)
    sheet = Marksheet(pipeline.gradebook(_pack, job, matching, copies), job, matching.roster)
    sheet.follow([*histories, *(results.history for results in dropped)])
    _sheets.append(sheet)
    return {"facts": [asdict(fact) for results in dropped for fact in results.facts(sheet.pupils)]}


def _job(assignment: Assignment) -> pipeline.ClassJob:
    """Gather what is dropped into a job.

    Its paths are relative, so that messages name files as the teacher knows them.
    """
    os.chdir("/")
    shutil.rmtree(_CLASS, ignore_errors=True)
    # A page cannot tell where a file was: two that have one name must not pass for the same.
    home = _CLASS / os.urandom(8).hex()
    items = gather(_DROPPED / "copies", home / "copies")
    is_whole = len(items) == 1 and items[0].suffix.lower() not in CODE_SUFFIXES
    os.chdir(home / "copies" if is_whole else home)
    rosters = gather(_DROPPED / "roster", Path())
    source = Path(items[0].name if is_whole else "copies")
    roster = rosters[0] if rosters else None
    return pipeline.ClassJob(
        assignment, source, _CLASS / "resultats" / assignment.name, roster, _origin
    )


async def _grade_all(frame: Any, assignment: Assignment, hand_ins: list[HandIn]) -> list[Graded]:
    sniffer = Sniffer(_pack, assignment)
    waiting = list(enumerate(hand_ins))
    copies: dict[int, Graded] = {}

    def work(hand_in: HandIn, backend: Backend) -> Graded:
        return grade_one(Grader(_pack, backend), sniffer, hand_in)

    async def grade_waiting() -> None:
        while waiting:
            rank, hand_in = waiting.pop(0)
            frame.progress(len(copies), len(hand_ins))
            copies[rank] = await patiently(frame, partial(work, hand_in))

    tasks = [grade_waiting() for _ in range(_AT_ONCE)]
    for error in filter(None, await asyncio.gather(*tasks, return_exceptions=True)):
        raise error
    return [copies[rank] for rank in range(len(hand_ins))]


async def adjust(frame: Any, facts: list[object]) -> View:
    """Return the class as it is with these facts."""
    return _sheets[0].view(stored_facts(facts, _sheets[0].assignment))


async def archive(frame: Any) -> View:
    """Return the path of a ZIP of all the results, and the facts that remember it."""
    folder = _sheets[0].folder
    path = shutil.make_archive("/tmp/resultats", "zip", folder.parent, folder.name)
    return {"path": path, "facts": _sheets[0].downloaded()}


async def open_term(frame: Any) -> list[View]:
    """Take the term's files, and return the facts that they hold."""
    _terms.clear()
    shutil.rmtree(_TERM, ignore_errors=True)
    if not (_DROPPED / "term").exists():
        return []
    folder, facts = term.take(_DROPPED / "term", _TERM)
    _terms.append(folder)
    return list(map(asdict, facts))


async def report(frame: Any, facts: list[object]) -> View:
    """Return the term's report as it is with these facts."""
    folder = _terms[0] if _terms else None
    return term.view_of(
        folder, CurrentPack(_pack, _origin), stored_facts(facts, term.NO_ASSIGNMENT)
    )


async def archive_report(frame: Any) -> str:
    """Return the path of a ZIP of the term's report."""
    path = Path("/tmp/bilan.zip")
    path.write_bytes(term.archive_of(_terms[0]))
    return str(path)
