"""`corriger()`, in a notebook's cell. It grades the cells that have been run so far."""

from __future__ import annotations

import contextlib
import json
import re
import sys
from typing import Any, ContextManager, Sequence

from grader.api import Grader, Request
from grader.errors import GraderError
from grader.model.exercise import Assignment, Form
from grader.model.result import Result
from grader.pack import naming
from grader.pack.compiled import Pack, open_kit
from grader.report import feedback
from grader.runner.interface import Backend
from grader.submission.folder import Submission
from grader.submission.pieces import Kind
from grader.text import printable

_OURS = r"(?m)^(corriger\(.*|from correcteur import.*|DEVOIR *=.*)$"
_NO_CELLS = "corriger() ne marche que dans un notebook : Capytale, Basthon ou Jupyter."


def corriger(nom: object = None) -> None:
    """Note tes fonctions, telles que tu les as exécutées. corriger("vote") n'en note qu'une."""
    try:
        result = _graded(sys._getframe(1).f_globals, getattr(nom, "__name__", nom))
    except GraderError as error:
        print(printable(str(error)))
    else:
        print(feedback.render(result, traces=True), end="")


def _graded(scope: dict[str, Any], name: object) -> Result:
    if not isinstance(scope.get("In"), list):
        raise GraderError(_NO_CELLS)
    pack = open_kit()
    is_an_assignment = name is not None and naming.named(str(name), pack.assignments)
    assignment = _assignment(pack, name if is_an_assignment else scope.get("DEVOIR"))
    file = f"{assignment.name if assignment else 'notebook'}.ipynb"
    cells = [re.sub(_OURS, "", str(cell)) for cell in scope["In"][1:]]
    items = assignment.items if assignment else []
    if any(pack.signatures[item.exercise].form is Form.PROGRAM for item in items):
        cells = _the_last_alone(cells)
    if name is None or is_an_assignment:
        request = Request([file], assignment.name if assignment else None, traces=True)
    else:
        request = Request([file], exercises=[str(name)], traces=True)
    with _backend() as backend:
        return Grader(pack, backend).grade({file: _notebook(_up_to_date(file, cells))}, request)


def _assignment(pack: Pack, name: object) -> Assignment | None:
    if name is not None:
        return pack.assignment_named(str(name))
    return next(iter(pack.assignments.values())) if len(pack.assignments) == 1 else None


def _backend() -> ContextManager[Backend]:
    if sys.platform == "emscripten":
        from grader.runner.wasm.notebook import NotebookBackend

        return contextlib.nullcontext(NotebookBackend())
    from grader.runner.process.backend import ProcessBackend

    return ProcessBackend()


def _notebook(cells: Sequence[str]) -> bytes:
    """Each keeps its rank, so that « cellule 7 » is the one that the screen calls `In [7]`."""
    rows = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": rows}).encode()


def _the_last_alone(cells: list[str]) -> list[str]:
    """A program is one cell: its earlier runs are not part of it."""
    last = max((rank for rank, cell in enumerate(cells) if cell.strip()), default=0)
    return [cell if rank == last else "" for rank, cell in enumerate(cells)]


def _up_to_date(file: str, cells: list[str]) -> list[str]:
    """Without the drafts: what a later run has defined again, and lines that never parsed."""
    lines = [cell.split("\n") for cell in cells]
    latest: dict[str, int] = {}
    for piece in reversed(Submission({file: _notebook(cells)}).module(file).pieces):
        cell = piece.block.cell or 0
        if piece.kind not in (Kind.DEFINITION, Kind.BROKEN):
            continue
        if all(latest.setdefault(name, cell) > cell for name in sorted(piece.binds)):
            lines[cell - 1][piece.first - 1 : piece.last] = [""] * (piece.last - piece.first + 1)
    return ["\n".join(cell) for cell in lines]
