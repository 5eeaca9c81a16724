"""Read an `assert`: which value it is about, and what it says when it fails."""

from __future__ import annotations

import ast
import contextlib
from collections.abc import Callable, Collection
from typing import Any

from grader.authoring.objects import is_plain_data
from grader.common.text import shorten
from grader.importing.folding import Folding
from grader.importing.threads import Threads
from grader.model.trees import called

_MAX_MESSAGE = 300
_UNKNOWN = "…"


def observed_in(
    test: ast.expr, folding: Folding, threads: Threads, answering: Collection[str]
) -> tuple[ast.expr, ast.expr]:
    """What to ask of a copy, and the part of the test whose value says most.

    Of `f(3) == 9` it is `f(3)`, so that the answer stays out of the pupil's process. Where the
    test admits several answers, as `f(3) in (8, 9)` does, it is the test itself. So it is for a
    `None`, unless it comes from one of the `answering` functions, whose result always counts.
    """
    inner = test.operand if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not) else test
    side = _compared_side(test, folding, threads)
    if side and (folding.values.get(side) is not None or called(side) in answering):
        return side, side
    if isinstance(folding.values.get(inner, False), bool):
        return inner, inner
    return ast.Call(ast.Name("bool", ast.Load()), [inner], []), inner


def _compared_side(test: ast.expr, folding: Folding, threads: Threads) -> ast.expr | None:
    if not isinstance(test, ast.Compare) or len(test.ops) > 1:
        return None
    sides = [test.left, test.comparators[0]]
    own = [side for side in sides if threads.is_the_pupils(side)]
    is_a_constant = any(isinstance(side, ast.Constant) for side in sides)
    is_equal = isinstance(test.ops[0], ast.Eq) or (
        isinstance(test.ops[0], ast.Is) and is_a_constant
    )
    if not is_equal or len(own) != 1:
        return None
    is_plain = all(is_plain_data(folding.values.get(side)) for side in sides)
    return own[0] if is_plain else None


def message_of(node: ast.stmt, threads: Threads, value_of: Callable[[ast.expr], Any]) -> str:
    """What it quotes of the result is left out: that would be the solution's, not the pupil's."""
    message = node.msg if isinstance(node, ast.Assert) else None
    if message is None:
        return ""

    def text_of(part: ast.expr) -> str:
        if not threads.is_the_pupils(part):
            with contextlib.suppress(Exception):
                is_a_field = isinstance(part, ast.FormattedValue)
                return str(
                    value_of(ast.copy_location(ast.JoinedStr([part]), node) if is_a_field else part)
                )
        if isinstance(part, ast.JoinedStr):
            return "".join(map(text_of, part.values))
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Add):
            return text_of(part.left) + text_of(part.right)
        template = getattr(getattr(part, "func", None), "value", getattr(part, "left", None))
        return text_of(template) if isinstance(template, ast.Constant) else _UNKNOWN

    text = " ".join(text_of(message).split())
    return "" if text == _UNKNOWN else shorten(text, _MAX_MESSAGE)
