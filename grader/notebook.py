"""The function `corriger()` of a notebook, which grades the cells that have been run so far."""

from __future__ import annotations

import contextlib
import json
import sys
from typing import Any, Collection, ContextManager, Sequence

from grader.api import Grader, Request
from grader.common.errors import GraderError
from grader.common.text import printable
from grader.model.exercise import Assignment, Form
from grader.model.result import Result
from grader.pack import naming
from grader.pack.compiled import Pack, open_kit
from grader.report import feedback, hints
from grader.runner.interface import Backend
from grader.submission.folder import Submission
from grader.submission.pieces import Kind, Piece
from grader.submission.reading import without_our_lines

_DEFINING = (Kind.DEFINITION, Kind.BROKEN)
_NO_CELLS = "corriger() ne marche que dans un notebook : Capytale, Basthon ou Jupyter."
_journal = hints.Journal()


def corriger(nom: object = None, indice: bool = False) -> None:
    """Note tes fonctions, telles que tu les as exécutées.

    corriger("vote") n'en note qu'une. corriger(indice=True) donne l'indice suivant.
    """
    try:
        result = _graded(sys._getframe(1).f_globals, getattr(nom, "__name__", nom))
    except GraderError as error:
        print(printable(str(error)))
        return
    _journal.count_tries(result)
    print(feedback.render(hints.held_back(result), traces=True), end="")
    if indice:
        print("\n".join(feedback.wrap(_journal.next_hint(result))))
    else:
        named = "" if nom is None else f"{getattr(nom, '__name__', nom)!r}, "
        print(hints.invitation(result, f"exécute corriger({named}indice=True)"), end="")
    for effort in _journal.efforts:
        print(effort.line)  # it stays in the notebook that is handed in


def _graded(scope: dict[str, Any], name: object) -> Result:
    if not isinstance(scope.get("In"), list):
        raise GraderError(_NO_CELLS)
    pack = open_kit()
    is_an_assignment = name is not None and naming.named(str(name), pack.assignments)
    assignment = _assignment(pack, name if is_an_assignment else scope.get("DEVOIR"))
    file = f"{assignment.name if assignment else 'notebook'}.ipynb"
    cells = [without_our_lines(str(cell)) for cell in scope["In"][1:]]
    items = assignment.items if assignment else []
    is_a_program = any(pack.signatures[item.exercise].form is Form.PROGRAM for item in items)
    cells = _up_to_date(file, cells, scope if is_a_program else None)
    if name is None or is_an_assignment:
        request = Request([file], assignment.name if assignment else None)
    else:
        request = Request([file], exercises=[str(name)])
    request = request._replace(traces=True, hints=True)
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
    """Return a notebook of these cells. Each keeps its rank: « cellule 7 » is `In [7]`."""
    rows = [{"cell_type": "code", "source": cell} for cell in cells]
    return json.dumps({"cells": rows}).encode()


def _up_to_date(file: str, cells: list[str], known: Collection[str] | None) -> list[str]:
    """Return the cells without the code that later ones have replaced.

    For a whole program, `known` are the names that the notebook has.
    """
    lines = [cell.split("\n") for cell in cells]
    last = max((rank for rank, cell in enumerate(cells, 1) if cell.strip()), default=0)
    pieces = Submission({file: _notebook(cells)}).module(file).pieces
    outdated = _rewritten(pieces, _DEFINING)
    if known is not None:
        outdated += _not_the_programs(pieces, known)
    for piece in outdated:
        cell = piece.block.cell or 0
        if cell < last:
            lines[cell - 1][piece.first - 1 : piece.last] = [""] * (piece.last - piece.first + 1)
    return ["\n".join(cell) for cell in lines]


def _rewritten(pieces: list[Piece], kinds: Collection[Kind]) -> list[Piece]:
    """Return the pieces of these kinds whose every name a later cell has bound again."""
    own = [piece for piece in pieces if piece.kind in kinds]
    latest = {name: piece.block.cell for piece in own for name in piece.binds}
    return [piece for piece in own if piece.block.cell not in map(latest.get, piece.binds)]


def _not_the_programs(pieces: list[Piece], known: Collection[str]) -> list[Piece]:
    """Return the statements to leave out of a program, which is the last cell.

    Of the other cells' statements, only the constants that work are kept.
    """
    statements = [piece for piece in pieces if piece.kind is Kind.STATEMENT]
    runs = {piece.block.cell for piece in statements if _is_an_action(piece)}
    failed = [piece for piece in statements if any(name not in known for name in piece.binds)]
    in_a_run = [piece for piece in statements if piece.block.cell in runs]
    return [*failed, *in_a_run, *_rewritten(statements, [Kind.STATEMENT])]


def _is_an_action(statement: Piece) -> bool:
    """Tell whether it does more than give a name a value. Its cell is then a run of a program."""
    return not statement.binds or bool(statement.calls & {"input", "print"})
