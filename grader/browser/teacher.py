"""The orders of the teacher's page. Its types are those of `glue/teacher/types.ts`.

The screen writes what is dropped under `/depot`, and this runs the steps of `classroom.pipeline`.
"""

from __future__ import annotations

import asyncio
import json
import os
import shutil
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from pyodide.ffi import run_sync

from grader.api import Grader
from grader.authoring.workshop import uses_files
from grader.browser import term
from grader.browser.earlier import dropped_memory, memory_in
from grader.browser.marksheet import Marksheet, View
from grader.classroom import pipeline
from grader.classroom.contents import Sniffer
from grader.classroom.grading import Graded, grade_one
from grader.classroom.hand_ins import HandIn
from grader.classroom.history import Provenance
from grader.errors import GraderError
from grader.model.case import Case
from grader.model.exercise import Assignment, Exercise
from grader.pack.compiled import Fails
from grader.pack.full import open_pack
from grader.runner.interface import Backend
from grader.runner.wasm.page import can_wait, patiently
from grader.term.columns import Course

_PACK, _DROPPED = Path("/pack"), Path("/depot")
_EARLIER, _KEPT = Path(".avant"), Path(".gardes")  # among what is dropped
_AT_ONCE = 3  # copies: the engine works on one while cells run the others
_shrinking = asyncio.Lock()


class _Tools:
    """A page cannot rebuild a bank."""

    def cache_folder(self, root: Path) -> Path:
        return root

    def compile(self, root: Path) -> NoReturn:
        raise GraderError("Cette page est abîmée. Écrivez-la de nouveau, avec grader site.")

    def shrink(self, root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
        """It is too slow where each request starts the work again, and it changes folder."""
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
_sheets: list[Marksheet] = []  # the class that is on the screen, if any


async def forget(frame: Any) -> None:
    os.chdir("/")
    for folder in Path("/").glob(f"{_DROPPED.name}*"):
        shutil.rmtree(folder)
    _sheets.clear()


async def grade(
    frame: Any, name: str, source: str, roster: str | None, kept: int
) -> dict[str, object]:
    """The browser has `kept` results of this assignment. `same` are those about this class."""
    # A page cannot tell where a file was: two that have one name must not pass for the same.
    os.chdir(_DROPPED.rename(f"{_DROPPED}-{os.urandom(8).hex()}"))
    assignment = _pack.assignment_named(name)
    given = dropped_memory(_EARLIER, assignment.name) if _EARLIER.exists() else None
    folder = Path("resultats", assignment.name)
    job = pipeline.Job(assignment, Path(source), folder, Path(roster) if roster else None, _origin)
    sorting = pipeline.sort_out(_pack, job)
    copies = await _grade_all(frame, assignment, sorting.hand_ins)
    sheet = Marksheet(pipeline.gradebook(_pack, job, sorting, copies), job, sorting.roster)
    same = [rank for rank in range(kept) if sheet.follows(_KEPT / str(rank))]
    view = sheet.open(given or (memory_in(_KEPT / str(same[0])) if same else {}))
    _sheets.append(sheet)
    return {"view": view, "same": same}


async def _grade_all(frame: Any, assignment: Assignment, hand_ins: list[HandIn]) -> list[Graded]:
    sniffer = Sniffer(_pack, assignment)
    waiting = list(enumerate(hand_ins))
    copies: dict[int, Graded] = {}

    def work(hand_in: HandIn, backend: Backend) -> Graded:
        return grade_one(Grader(_pack, backend), assignment, sniffer, hand_in)

    async def take_turns() -> None:
        while waiting:
            rank, hand_in = waiting.pop(0)
            frame.progress(len(copies), len(hand_ins))
            copies[rank] = await patiently(frame, partial(work, hand_in))

    turns = [take_turns() for _ in range(_AT_ONCE)]
    for error in filter(None, await asyncio.gather(*turns, return_exceptions=True)):
        raise error
    return [copies[rank] for rank in range(len(hand_ins))]


async def adjust(frame: Any, edits: dict[str, dict[str, str]]) -> View:
    return _sheets[0].adjust(edits)


async def archive(frame: Any) -> str:
    """The path of a ZIP of all the results."""
    return shutil.make_archive("/tmp/resultats", "zip", "resultats", _sheets[0].folder.name)


async def report(frame: Any, folder: str, typed: dict[str, str]) -> View:
    return term.view_of(Path(folder), Course(_pack, _origin), typed)


async def archive_report(frame: Any, folder: str) -> str:
    path = Path("/tmp/bilan.zip")
    path.write_bytes(term.archive_of(Path(folder)))
    return str(path)
