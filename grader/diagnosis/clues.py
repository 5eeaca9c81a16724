"""What can be seen in a function's code, without running it."""

from __future__ import annotations

import ast
import re
from typing import Callable, Iterator

from grader.common.record import NamedTuple
from grader.model.exercise import Exercise
from grader.model.result import Place
from grader.model.trees import name_of
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function
from grader.submission.pieces import Kind, Piece

_ROUNDING = r"\b(round|around|rint|int|floor|ceil|trunc|format|astype)\b|//|\.\d+f"


class Found(NamedTuple):
    node: ast.AST
    piece: Piece

    @property
    def place(self) -> Place:
        return self.piece.block.place(getattr(self.node, "lineno", self.piece.first))


def nodes(linked: LinkedFunction) -> Iterator[Found]:
    """Every node of the function, and of what it uses."""
    return (Found(node, piece) for piece in linked.pieces for node in piece.walk())


def first_place(linked: LinkedFunction, is_sought: Callable[[ast.AST], bool]) -> Place | None:
    return next((found.place for found in nodes(linked) if is_sought(found.node)), None)


def caret(linked: LinkedFunction) -> Place | None:
    return first_place(linked, lambda node: isinstance(getattr(node, "op", None), ast.BitXor))


def identity_test(linked: LinkedFunction) -> Place | None:
    """An `is`, other than `is None`."""

    def is_sought(node: ast.AST) -> bool:
        if not isinstance(node, ast.Compare) or not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            return False
        other = node.comparators[0]
        return not (isinstance(other, ast.Constant) and other.value is None)

    return first_place(linked, is_sought)


def constant(linked: LinkedFunction, value: object) -> Found | None:
    for found in nodes(linked):
        if isinstance(found.node, ast.Constant) and found.node.value == value:
            return found
    return None


def may_round(linked: LinkedFunction) -> bool:
    return any(re.search(_ROUNDING, piece.source) for piece in linked.pieces)


def prints_its_result(piece: Piece) -> bool:
    nodes = list(piece.walk())
    prints = [
        each for each in nodes if isinstance(each, ast.Call) and name_of(each.func) == "print"
    ]
    returned = [each.value for each in nodes if isinstance(each, ast.Return) and each.value]
    if returned:
        return any(value in prints for value in returned)
    return any(map(_shows_a_value, prints))


def _shows_a_value(call: ast.Call) -> bool:
    return not all(isinstance(argument, ast.Constant) for argument in call.args)


def variables(linked: LinkedFunction) -> set[str]:
    """The pupil's own variables and parameters."""
    names = set()
    for node, _ in nodes(linked):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names


def unused_parameters(function: Function, exercise: Exercise) -> list[str]:
    asked = function.parameters[: len(exercise.signature.parameters)]
    return [parameter for parameter in asked if parameter in function.unused_parameters]


def global_variables(function: Function) -> list[str]:
    """The top-level variables that the function's own code uses."""
    module = function.module
    return [
        name
        for name in sorted({*function.piece.reads, *function.piece.changes})
        if not module.definitions(name)
        if any(piece.kind is Kind.STATEMENT for piece in module.binding(name))
    ]
