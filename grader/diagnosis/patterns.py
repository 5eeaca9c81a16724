"""Ways of writing that nearly always make a function wrong. Each gives the line that shows it."""

from __future__ import annotations

import ast
from typing import Iterator, Sequence

from grader.diagnosis import clues
from grader.model.result import Place
from grader.model.trees import called, name_of
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function
from grader.submission.names import LOOPS, changed_by, own_scope, parameters_of

_LEAVING = (ast.Return, ast.Break)


def loop_of_one_turn(linked: LinkedFunction) -> Place | None:
    """The last way out of a loop that every path leaves."""
    for node, piece in clues.nodes(linked):
        if isinstance(node, LOOPS) and _always_leaves(node.body):
            inside = list(own_scope(node))
            if not any(isinstance(each, ast.Continue) for each in inside):
                exits = [each for each in inside if isinstance(each, _LEAVING)]
                return piece.block.place(exits[-1].lineno)
    return None


def _always_leaves(block: Sequence[ast.stmt]) -> bool:
    return any(
        isinstance(each, _LEAVING)
        or (isinstance(each, ast.If) and _always_leaves(each.body) and _always_leaves(each.orelse))
        for each in block
    )


def removal_during_a_walk(linked: LinkedFunction) -> Place | None:
    """From the very list that a `for` is going through, when the loop then goes on."""
    for node, piece in clues.nodes(linked):
        if isinstance(node, ast.For) and name_of(node.iter):
            for line in _removals(node.body, name_of(node.iter)):
                return piece.block.place(line)
    return None


def _removals(block: Sequence[ast.stmt], name: str) -> Iterator[int]:
    if _always_leaves(block):
        return
    for statement in block:
        if isinstance(statement, (*LOOPS, ast.If)):
            yield from _removals(statement.body, name)
            yield from _removals(statement.orelse, name)
        elif any(_removes_from(node, name) for node in ast.walk(statement)):
            yield statement.lineno


def _removes_from(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Attribute):
        return node.attr in ("remove", "pop") and name_of(node.value) == name
    if isinstance(node, ast.Subscript):
        return isinstance(node.ctx, ast.Del) and name_of(node.value) == name
    return False


def change_to_an_argument(function: Function) -> Place | None:
    """The first, other than to its order."""
    changes = [
        node
        for node in function.piece.walk()
        if changed_by(node) in function.parameters
        if getattr(node, "attr", "") not in ("sort", "reverse")
    ]
    lines = [vars(node)["lineno"] for node in changes]
    return function.piece.block.place(min(lines)) if lines else None


def method_without_self(function: Function) -> Place | None:
    """One that has no parameter, or that reads a `self` which is not among them."""
    node = function.piece.node
    if not isinstance(node, ast.ClassDef):
        return None
    for method in node.body:
        if isinstance(method, ast.FunctionDef) and not method.decorator_list:
            parameters = parameters_of(method)
            reads_self = "self" in map(name_of, ast.walk(method))
            if not parameters or (reads_self and "self" not in parameters):
                return function.piece.block.place(method.lineno)
    return None


def call_to(linked: LinkedFunction, *names: str) -> Place | None:
    return clues.first_place(linked, lambda node: called(node) in names)
