"""Code that needs a newer Python than the one that runs it is not marked: it may well be right."""

from __future__ import annotations

import re

from grader.diagnosis.syntax import too_recent
from grader.diagnosis.undefined import missing_name
from grader.execution.running import Attempt
from grader.submission.functions import Function
from grader.submission.novelties import newer_library, newer_name, newer_syntax
from grader.submission.pieces import Kind, Piece
from grader.submission.programs import PROGRAM

_WAY_OUT = "Écris-le autrement, ou fais noter ta copie avec un Python plus récent."


def needs_a_newer_python(function: Function, attempt: Attempt | None, is_here: bool) -> str:
    """Say why a failing function is not marked, or nothing.

    `attempt` is None if it does not parse. `is_here` says that this very Python runs it.
    """
    for piece in _unread_pieces(function, attempt):
        novelty = newer_syntax(piece.source)
        if novelty:
            place = piece.block.place(piece.first + novelty.line - 1)
            return f"{place} : {too_recent(novelty)} {_WAY_OUT}"
    source = "\n".join(x.source for x in (attempt.plan.pieces if attempt else [function.piece]))
    found = [newer_library(failure, source) for failure in attempt.failures] if attempt else []
    if is_here:
        imports = "\n".join(piece.source for piece in function.module.of_kind(Kind.IMPORT))
        found.append(newer_name(source, f"{imports}\n{source}"))
    return next((f"{too_recent(novelty)} {_WAY_OUT}" for novelty in found if novelty), "")


def _unread_pieces(function: Function, attempt: Attempt | None) -> list[Piece]:
    """Give the pieces that do not parse, and that the function may need."""
    broken = function.module.of_kind(Kind.BROKEN)
    if attempt is None:
        return broken if function.name == PROGRAM else [function.piece]
    names = set(map(missing_name, attempt.failures))
    giving = [x for x in broken if not x.binds and names & set(re.findall(r"\w+", x.source))]
    return [*(helper.piece for helper in attempt.plan.broken), *giving]
