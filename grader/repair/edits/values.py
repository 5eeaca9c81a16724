"""The wrong value in one place: another variable, constant or thing to loop over was meant."""

from __future__ import annotations

import ast
from typing import Any, Iterator

from grader.common.text import nearest
from grader.model.mistakes import Nature
from grader.model.trees import called, name_of
from grader.repair.code import (
    Change,
    Edit,
    is_read,
    line_of,
    names_in,
    number_of,
)
from grader.repair.scope import Role, Scope
from grader.submission.names import LOOPS

_INFINITIES = ("float('inf')", "-float('inf')")
_EMPTY_VALUES = ("0", "[]", "{}", "''", "()")


def another_variable(scope: Scope, name: ast.Name) -> Iterator[Edit]:
    if not scope.is_variable(name.id) or scope.is_called(name):
        return
    others = scope.variables_at(name) if is_read(name) else scope.locals_at(name)
    for other in others:
        if other != name.id:
            nature = Nature.NAME if _is_misspelt(scope, name, other) else Nature.VARIABLE
            yield scope.code.edit(nature, _unlikeliness(scope, name, other), name, other)


def _is_misspelt(scope: Scope, name: ast.Name, other: str) -> bool:
    """`meilleur = c`, where nothing reads `meilleur` and `meilleure` was meant."""
    return scope.is_never_read(name.id) and nearest(name.id, [other], 0.8) is not None


def _unlikeliness(scope: Scope, name: ast.Name, other: str) -> int:
    if scope.is_never_read(other if is_read(name) else name.id) or scope.is_stale(name):
        return 1
    parent = scope.code.parent(name)
    if isinstance(parent, (ast.BinOp, ast.Compare)):
        operands = map(name_of, ast.iter_child_nodes(parent))
        if other in operands:  # `g * g` is a square, but `g + g` and `g < g` are seldom meant
            return 3 if isinstance(getattr(parent, "op", None), ast.Mult) else 6
    roles = {scope.role(name.id), scope.role(other)}
    if roles == {Role.COLLECTION, Role.COUNTER}:
        return 5
    unlikeliness = 2 if len(roles) == 1 else 3
    return unlikeliness if is_read(name) else unlikeliness + 1


def not_that_variable(scope: Scope, name: ast.Name) -> Iterator[Edit]:
    """In a calculation or as an index, a number was meant, or a length."""
    code = scope.code
    is_computed = isinstance(code.parent(name), (ast.BinOp, ast.AugAssign, ast.Slice))
    if not (scope.is_a_value(name) and scope.role(name.id) is not Role.COLLECTION):
        return
    if is_computed or scope.is_an_index(name):
        yield from (code.edit(Nature.VARIABLE, 4, name, number) for number in "012")
    if is_computed or called(code.parent(name)) == "range":
        yield code.edit(Nature.MISSING_STEP, 4, name, f"1 / {name.id}")
        for table in scope.having(Role.COLLECTION, name):
            yield code.edit(Nature.VARIABLE, 3, name, f"len({table})")


def another_variable_throughout(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    """The same confusion, several times in one statement."""
    code = scope.code
    read = [name for name in names_in(statement) if scope.is_a_value(name)]
    for variable in dict.fromkeys(name.id for name in read):
        uses = [name for name in read if name.id == variable]
        if len(uses) < 2 or scope.is_changed_in(variable, statement):
            continue
        for other in scope.having(scope.role(variable), uses[0]):
            if other != variable:
                changes = [Change(name, other) for name in uses]
                yield Edit(code, Nature.VARIABLE, line_of(uses[0]), 3, changes)


def another_constant(scope: Scope, constant: ast.expr) -> Iterator[Edit]:
    code = scope.code
    parent = code.parent(constant)
    if parent and number_of(parent) is not None:
        return  # `-1` is edited whole
    nature = nature_of(scope, constant)
    for unlikeliness, text in _constants_for(scope, constant, nature):
        if text != code.text(constant):
            yield code.edit(nature, unlikeliness, constant, text)


def nature_of(scope: Scope, value: ast.AST) -> Nature:
    """That of a slip in this value, from where the value stands."""
    parent = scope.code.parent(value)
    if isinstance(parent, ast.Assign) and parent.value is value and name_of(parent.targets[0]):
        return Nature.START
    if isinstance(parent, ast.Slice) or called(parent) == "range":
        return Nature.BOUND
    return Nature.INDEX if scope.is_an_index(value) else Nature.CONSTANT


def _constants_for(scope: Scope, node: ast.expr, nature: Nature) -> Iterator[tuple[int, str]]:
    number, value = number_of(node), getattr(node, "value", node)
    is_returned = isinstance(scope.code.parent(node), ast.Return)
    if number is not None:
        yield from _numbers_for(scope, node, number, nature)
    elif isinstance(value, bool):
        yield 1, str(not value)
    elif not (value is None or isinstance(value, str) or _is_a_plain_collection(node)):
        return
    if is_returned:
        yield from ((2, text) for text in scope.context.bare_answers)
    if nature is Nature.START or is_returned:
        yield from ((3, text) for text in _EMPTY_VALUES)
    if nature is Nature.START:
        yield from ((2, text) for text in _INFINITIES)
        yield from ((3, f"{name}[0]") for name in scope.having(Role.COLLECTION, node))
    if is_returned:
        yield from ((3, f"len({name})") for name in scope.having(Role.COLLECTION, node))
    for name in scope.variables_at(node):
        if is_returned or scope.role(name) is not Role.COLLECTION:
            yield (1 if scope.is_never_read(name) else 4), name


def _is_a_plain_collection(node: ast.expr) -> bool:
    return isinstance(node, (ast.List, ast.Tuple, ast.Dict)) and not names_in(node)


def _numbers_for(
    scope: Scope, node: ast.expr, number: float, nature: Nature
) -> Iterator[tuple[int, str]]:
    if isinstance(number, int):
        yield from ((2 if near >= 0 else 3, str(near)) for near in (number - 1, number + 1))
    yield from ((3, text) for text in ("0", "1", "-1"))
    parent = scope.code.parent(node)
    if isinstance(parent, ast.BinOp) and parent.right is node and nature is Nature.CONSTANT:
        yield from ((3, text) for text in ("2", "0.5"))
        is_an_exponent = isinstance(parent.op, ast.Pow)
        for name in scope.variables_at(node):
            if scope.role(name) is Role.COLLECTION:
                yield 3, f"len({name})"
            elif is_an_exponent:
                yield 4, f"1 / {name}"
    elif isinstance(parent, (ast.Assign, ast.AugAssign)) and scope.code.around(node, *LOOPS):
        yield from ((3, text) for text in _increments(scope))
    elif nature is Nature.BOUND and number > 1:
        yield from ((3, f"len({name})") for name in scope.having(Role.COLLECTION, node))


def _increments(scope: Scope) -> list[str]:
    """What the code adds elsewhere."""
    sums = [node for node in scope.code.nodes if isinstance(getattr(node, "op", None), ast.Add)]
    added = [vars(node).get("right") or vars(node)["value"] for node in sums]
    return [scope.code.text(node) for node in added if number_of(node) is None]


def elements_or_indices(scope: Scope, loop: ast.For | ast.comprehension) -> Iterator[Edit]:
    code, over = scope.code, loop.iter
    text = code.operand(over)
    if isinstance(over, ast.Call) and called(over) == "range":
        stop = over.args[-1] if over.args else None
        if isinstance(stop, ast.Call) and called(stop) == "len" and stop.args:
            yield code.edit(Nature.INDEX, 2, over, code.text(stop.args[0]))
        return
    yield code.edit(Nature.INDEX, 2, over, f"range(len({text}))")
    yield code.edit(Nature.BOUND, 2, over, f"range({text})")
    yield code.edit(Nature.BOUND, 4, over, f"{text}[1:]")
    yield code.edit(Nature.COPY, 3, over, f"list({text})")
    yield code.edit(Nature.SORT, 4, over, f"{text}[::-1]")
    for method in ("items", "values", "split"):
        yield code.edit(Nature.FUNCTION, 3, over, f"{text}.{method}()")
    if isinstance(loop.target, ast.Tuple):
        yield code.edit(Nature.FUNCTION, 3, over, f"enumerate({text})")
    if isinstance(over, ast.Tuple):
        yield code.edit(Nature.FUNCTION, 2, over, f"zip({', '.join(map(code.text, over.elts))})")


KINDS: Any = {
    ast.Name: [another_variable, not_that_variable],
    ast.Constant: [another_constant],
    ast.UnaryOp: [another_constant],
    ast.List: [another_constant],
    ast.Tuple: [another_constant],
    ast.Dict: [another_constant],
    ast.comprehension: [elements_or_indices],
    ast.For: [elements_or_indices, another_variable_throughout],
    ast.If: [another_variable_throughout],
    ast.Assign: [another_variable_throughout],
    ast.Return: [another_variable_throughout],
}
