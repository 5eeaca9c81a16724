"""Measure the pupil's own work. Neither a starter nor padding that leads nowhere counts."""

from __future__ import annotations

import ast
from difflib import SequenceMatcher
from typing import Iterable, Iterator

from grader.common.record import NamedTuple
from grader.model.trees import blocks_of, is_idle, name_of, root_of
from grader.submission.lexing import outline
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function
from grader.submission.pieces import Piece

_WORDS = (ast.Name, ast.Constant, ast.Attribute, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)
_HEADERS = ("test", "target", "iter", "subject")
_SIZE_FOR_A_UNIT = 4  # what the pupil must have written, for each unit of weight in a repair
_STILL_THE_STARTER = 0.7  # the share of a starter that is found again
_MAX_COMPARED = 20  # times the starter's length


class _Step(NamedTuple):
    """A simple statement, with the tests and loops that it is under."""

    gives: set[str]  # the variables that it may change, or the function that it ends
    parts: list[ast.AST]


def weight_allowed_by(size: int) -> int:
    """Return how much of a solution a repair may supply, to a pupil who has written that much."""
    return max(0, size) // _SIZE_FOR_A_UNIT


def is_made_from(starter: Function, function: Function, linked: LinkedFunction | None) -> bool:
    """Tell whether the pupil has worked from the starter, and has not set it aside.

    The function is not linked if it does not parse.
    """
    pieces = [function.piece]
    if linked:
        helpers = [helper.piece for helper in linked.helpers.values()]
        pieces = [piece for piece in linked.pieces if piece not in helpers]
    given = outline(starter.piece.source)
    own = outline("\n".join(piece.source for piece in pieces))[: _MAX_COMPARED * len(given)]
    blocks = SequenceMatcher(None, own, given, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) >= _STILL_THE_STARTER * len(given)


def size_of(pieces: Iterable[Piece]) -> int:
    """Count the names, constants and operators, without the blanks and the docstrings."""
    nodes = [node for piece in pieces for node in piece.walk()]
    idle = {node.value for node in nodes if isinstance(node, ast.Expr) and is_idle(node)}
    words = [node for node in nodes if isinstance(node, _WORDS) and node not in idle]
    return sum(getattr(word, "value", None) is not ... for word in words)


def useful_size(pieces: Iterable[Piece], function: str) -> int:
    """Count the names, constants and operators that lead to what `function` returns."""
    steps = [step for piece in pieces if piece.node for step in _steps(piece.node, "", [])]
    needed = {function}
    words: set[tuple[ast.AST, int]] = set()
    while True:
        live = [step for step in steps if step.gives & needed]
        if not live:
            return len(words)
        steps = [step for step in steps if not step.gives & needed]
        for part in (part for step in live for part in step.parts):
            nodes = [node for node in ast.walk(part) if isinstance(node, _WORDS)]
            words.update((part, rank) for rank in range(len(nodes)))
            needed.update(filter(None, map(name_of, nodes)))


def _steps(statement: ast.stmt, function: str, under: list[ast.AST]) -> Iterator[_Step]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        function, under = function or statement.name, []
    branches = [*getattr(statement, "handlers", []), *getattr(statement, "cases", [])]
    blocks = [*blocks_of(statement), *(branch.body for branch in branches)]
    if not blocks:
        yield _Step(_given_by(statement, function, under), [*under, statement])
    header = [held for field, held in ast.iter_fields(statement) if field in _HEADERS]
    for inner in (inner for block in blocks for inner in block):
        yield from _steps(inner, function, [*under, *header])


def _given_by(statement: ast.stmt, function: str, under: list[ast.AST]) -> set[str]:
    if isinstance(statement, (ast.Return, ast.Break, ast.Continue)):
        return {function}
    if isinstance(statement, ast.Expr):
        return _changed_by_a_call(statement.value)
    written = [node for node in ast.walk(statement) if isinstance(node, ast.expr)]
    written = [node for node in written if isinstance(vars(node).get("ctx"), (ast.Store, ast.Del))]
    names = set(map(root_of, written))
    if not all(map(name_of, written)):  # `row[j] = …` changes the table that the row is from
        names.update(name_of(node) for header in under for node in ast.walk(header))
    return names - {""}


def _changed_by_a_call(call: ast.expr) -> set[str]:
    if not isinstance(call, ast.Call) or name_of(call.func) == "print":
        return set()
    if isinstance(call.func, ast.Attribute) and call.func.attr != "shuffle":
        return {root_of(call.func)}
    return set(map(root_of, call.args)) - {""}
