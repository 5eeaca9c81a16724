"""What can be seen in a function's code, without running it.

The linked function is searched whole: the function itself, and the pieces that it uses.
"""

from __future__ import annotations

import ast
import re
from typing import Callable, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.model.result import Place
from grader.model.trees import called, name_of
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function
from grader.submission.names import LOOPS, changed_by, methods_of, own_scope, parameters_of
from grader.submission.pieces import Kind, Piece

_ROUNDING = r"\b(round|around|rint|int|floor|ceil|trunc|format|astype)\b|//|\.\d+f"
_LEAVING = (ast.Return, ast.Break)


class FoundNode(NamedTuple):
    """A node of the pupil's code, and the piece that it is in."""

    node: ast.AST
    piece: Piece

    @property
    def place(self) -> Place:
        return self.piece.block.place(getattr(self.node, "lineno", self.piece.first))


def nodes(linked: LinkedFunction) -> Iterator[FoundNode]:
    """Yield every node of the function, and of what it uses."""
    return (FoundNode(node, piece) for piece in linked.pieces for node in piece.walk())


def first_place(linked: LinkedFunction, is_sought: Callable[[ast.AST], bool]) -> Place | None:
    """Return the line of the first node that passes the test, if there is one."""
    return next((found.place for found in nodes(linked) if is_sought(found.node)), None)


def caret(linked: LinkedFunction) -> Place | None:
    """Find a `^`."""
    return first_place(linked, lambda node: isinstance(getattr(node, "op", None), ast.BitXor))


def identity_test(linked: LinkedFunction) -> Place | None:
    """Find an `is`, other than `is None`."""

    def is_sought(node: ast.AST) -> bool:
        if not isinstance(node, ast.Compare) or not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
            return False
        other = node.comparators[0]
        return not (isinstance(other, ast.Constant) and other.value is None)

    return first_place(linked, is_sought)


def constant(linked: LinkedFunction, value: object) -> FoundNode | None:
    """Find where this value is written in the code."""
    for found in nodes(linked):
        if isinstance(found.node, ast.Constant) and found.node.value == value:
            return found
    return None


def may_round(linked: LinkedFunction) -> bool:
    """Tell whether the code holds anything that can round or truncate a number."""
    return any(re.search(_ROUNDING, piece.source) for piece in linked.pieces)


def prints_its_result(piece: Piece) -> bool:
    """Tell whether it returns a call to `print`, or returns nothing and prints a value."""
    calls = [node for node in piece.walk() if isinstance(node, ast.Call)]
    prints = [call for call in calls if name_of(call.func) == "print"]
    returned = [node.value for node in piece.walk() if isinstance(node, ast.Return) and node.value]
    if returned:
        return any(value in prints for value in returned)
    return any(not isinstance(shown, ast.Constant) for call in prints for shown in call.args)


def variables(linked: LinkedFunction) -> set[str]:
    """Return the names of the pupil's own variables and parameters."""
    names = set()
    for node, _ in nodes(linked):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names


def global_variables(function: Function) -> list[str]:
    """Return the top-level variables that the function's own code uses."""
    module = function.module
    return [
        name
        for name in sorted({*function.piece.reads, *function.piece.changes})
        if not module.definitions(name)
        if any(piece.kind is Kind.STATEMENT for piece in module.binding(name))
    ]


def loop_of_one_turn(linked: LinkedFunction) -> Place | None:
    """Find a loop that every path leaves at once, and return the line of its last way out."""
    for node, piece in nodes(linked):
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


def removal_while_looping(linked: LinkedFunction) -> Place | None:
    """Find a removal from the list that a `for` goes through, after which the loop goes on."""
    for node, piece in nodes(linked):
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
    """Find the first line that changes an argument, other than by reordering it."""
    changes = [
        node
        for node in function.piece.walk()
        if changed_by(node) in function.parameters
        if getattr(node, "attr", "") not in ("sort", "reverse")
    ]
    lines = [vars(node)["lineno"] for node in changes]
    return function.piece.block.place(min(lines)) if lines else None


def method_without_self(function: Function) -> Place | None:
    """Find a method that has no parameter, or that reads a `self` which is not among them."""
    for method in methods_of(function.piece.node):
        if not method.decorator_list:
            parameters = parameters_of(method)
            reads_self = "self" in map(name_of, ast.walk(method))
            if not parameters or (reads_self and "self" not in parameters):
                return function.piece.block.place(method.lineno)
    return None


def call_to(linked: LinkedFunction, *names: str) -> Place | None:
    """Find a call to a function or a method that has one of these names."""
    return first_place(linked, lambda node: called(node) in names)
