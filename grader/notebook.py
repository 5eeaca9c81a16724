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
from grader.submission.notebooks import OUR_LINES
from grader.submission.pieces import Kind, Piece
from grader.text import printable

_DEFINING = (Kind.DEFINITION, Kind.BROKEN)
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
    cells = [re.sub(OUR_LINES, "", str(cell)) for cell in scope["In"][1:]]
    items = assignment.items if assignment else []
    is_a_program = any(pack.signatures[item.exercise].form is Form.PROGRAM for item in items)
    cells = _up_to_date(file, cells, is_a_program)
    if name is None or is_an_assignment:
        request = Request([file], assignment.name if assignment else None, traces=True)
    else:
        request = Request([file], exercises=[str(name)], traces=True)
    with _backend() as backend:
        return Grader(pack, backend).grade({file: _notebook(cells)}, request)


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


def _up_to_date(file: str, cells: list[str], is_a_program: bool) -> list[str]:
    """Without the drafts. A program is the last cell, with what earlier ones have defined."""
    lines = [cell.split("\n") for cell in cells]
    last = max((rank for rank, cell in enumerate(cells, 1) if cell.strip()), default=0)
    pieces = Submission({file: _notebook(cells)}).module(file).pieces
    defined_in = {name: x.block.cell for x in pieces if x.kind in _DEFINING for name in x.binds}
    drafts = {x.block.cell for x in pieces if x.kind is Kind.STATEMENT and _acts(x)}
    for piece in pieces:
        cell = piece.block.cell or 0
        is_rewritten = piece.kind in _DEFINING and cell not in map(defined_in.get, piece.binds)
        is_a_draft = is_a_program and piece.kind is Kind.STATEMENT and cell in drafts
        if cell < last and (is_rewritten or is_a_draft):
            lines[cell - 1][piece.first - 1 : piece.last] = [""] * (piece.last - piece.first + 1)
    return ["\n".join(cell) for cell in lines]


def _acts(statement: Piece) -> bool:
    return not statement.binds or bool(statement.calls & {"input", "print"})
