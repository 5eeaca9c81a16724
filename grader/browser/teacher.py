"""The orders of the teacher's page. Its types are those of `glue/teacher/types.ts`.

The screen writes what is dropped under `/depot`, and this runs the steps of `classroom.pipeline`.
"""

from __future__ import annotations

import json
import os
import shutil
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from grader.api import Grader
from grader.browser.earlier import dropped_memory, memory_in
from grader.browser.marksheet import Marksheet, View
from grader.classroom import pipeline
from grader.classroom.contents import Sniffer
from grader.classroom.grading import Graded, grade_one
from grader.classroom.hand_ins import HandIn
from grader.classroom.history import Provenance
from grader.errors import GraderError
from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.pack.compiled import Fails
from grader.pack.full import open_pack
from grader.runner.interface import Backend
from grader.runner.wasm.page import can_wait, patiently

_PACK, _DROPPED = Path("/pack"), Path("/depot")
_EARLIER, _KEPT = _DROPPED / ".avant", _DROPPED / ".gardes"


class _Tools:
    """A page cannot rebuild a bank."""

    def cache_folder(self, root: Path) -> Path:
        return root

    def compile(self, root: Path) -> NoReturn:
        raise GraderError("Cette page est abîmée. Écrivez-la de nouveau, avec grader site.")

    def shrink(self, root: Path, exercise: Exercise, failed: Case, fails: Fails) -> None:
        """Too slow where each of its requests starts the work again."""
        if can_wait():
            from grader.authoring.shrinking import shrink

            shrink(root, exercise, failed, fails)


_pack = open_pack(_PACK, _Tools())
_origin = Provenance(*json.loads((_PACK / "origine.json").read_bytes()))
_sheets: list[Marksheet] = []  # the class that is on the screen, if any


async def forget(frame: Any) -> None:
    os.chdir("/")
    shutil.rmtree(_DROPPED, ignore_errors=True)
    _sheets.clear()


async def grade(
    frame: Any, name: str, source: str, roster: str | None, kept: int
) -> dict[str, object]:
    """The browser has `kept` results of this assignment. `same` are those about this class."""
    os.chdir(_DROPPED)  # so that messages name the files as the teacher does
    assignment = _pack.assignment_named(name)
    given = dropped_memory(_EARLIER, assignment.name) if _EARLIER.exists() else None
    folder = Path("resultats", assignment.name)
    job = pipeline.Job(assignment, Path(source), folder, Path(roster) if roster else None, _origin)
    sorting = pipeline.sort_out(_pack, job)
    sniffer = Sniffer(_pack, assignment)

    def work(hand_in: HandIn, backend: Backend) -> Graded:
        return grade_one(Grader(_pack, backend), assignment, sniffer, hand_in)

    copies: list[Graded] = []
    for hand_in in sorting.hand_ins:
        frame.progress(len(copies), len(sorting.hand_ins))
        copies.append(await patiently(frame, partial(work, hand_in)))
    sheet = Marksheet(pipeline.gradebook(_pack, job, sorting, copies), job, sorting.roster)
    same = [rank for rank in range(kept) if sheet.follows(_KEPT / str(rank))]
    view = sheet.open(given or (memory_in(_KEPT / str(same[0])) if same else {}))
    _sheets.append(sheet)
    return {"view": view, "same": same}


async def adjust(frame: Any, edits: dict[str, dict[str, str]]) -> View:
    return _sheets[0].adjust(edits)


async def archive(frame: Any) -> str:
    """The path of a ZIP of all the results."""
    return shutil.make_archive("/tmp/resultats", "zip", "resultats", _sheets[0].folder.name)
