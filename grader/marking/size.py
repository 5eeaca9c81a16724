"""How much code a function's result rests on. Padding that leads nowhere does not count."""

from __future__ import annotations

import ast
from typing import Iterable, Iterator

from grader.common.record import NamedTuple
from grader.model.trees import blocks_of, is_idle, name_of, root_of
from grader.submission.pieces import Piece

_WORDS = (ast.Name, ast.Constant, ast.Attribute, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)
_HEADERS = ("test", "target", "iter", "subject")


class _Step(NamedTuple):
    """A simple statement, with the tests and loops that it is under."""

    gives: set[str]  # the variables that it may change, or the function that it ends
    parts: list[ast.AST]


def size_of(pieces: Iterable[Piece]) -> int:
    """How many names, constants and operators there are, less the blanks and the docstrings."""
    nodes = [node for piece in pieces for node in piece.walk()]
    idle = {node.value for node in nodes if isinstance(node, ast.Expr) and is_idle(node)}
    words = [node for node in nodes if isinstance(node, _WORDS) and node not in idle]
    return sum(getattr(word, "value", None) is not ... for word in words)


def useful_size(pieces: Iterable[Piece], function: str) -> int:
    """How many names, constants and operators lead to what `function` returns."""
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
