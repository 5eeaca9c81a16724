"""Edits for one wrong value: another variable, constant or thing to loop over was meant."""

from __future__ import annotations

import ast
from typing import Any, Iterator

from grader.common.text import nearest
from grader.model.mistakes import Nature
from grader.model.trees import called, name_of
from grader.repair.code import (
    FAR_FETCHED,
    LIKELY,
    PLAUSIBLE,
    RARE,
    UNUSUAL,
    VERY_RARE,
    Change,
    Edit,
    is_read,
    line_of,
    names_in,
    number_of,
)
from grader.repair.scope import Role, ScopedCode
from grader.submission.names import LOOPS

_INFINITIES = ("float('inf')", "-float('inf')")
_EMPTY_VALUES = ("0", "[]", "{}", "''", "()")


def _change_variable(code: ScopedCode, name: ast.Name) -> Iterator[Edit]:
    if not code.is_variable(name.id) or code.is_called(name):
        return
    others = code.variables_at(name) if is_read(name) else code.locals_at(name)
    for other in others:
        if other != name.id:
            nature = Nature.NAME if _is_misspelt(code, name, other) else Nature.VARIABLE
            yield code.edit(nature, _unlikeliness(code, name, other), name, other)


def _is_misspelt(code: ScopedCode, name: ast.Name, other: str) -> bool:
    """Tell whether it is like `meilleur = c`, which nothing reads, where `meilleure` was meant."""
    return code.is_never_read(name.id) and nearest(name.id, [other], 0.8) is not None


def _unlikeliness(code: ScopedCode, name: ast.Name, other: str) -> int:
    """Rate the slip of writing this name where `other` was meant."""
    if code.is_never_read(other if is_read(name) else name.id) or code.is_after_its_loop(name):
        return LIKELY
    parent = code.parent(name)
    if isinstance(parent, (ast.BinOp, ast.Compare)):
        operands = map(name_of, ast.iter_child_nodes(parent))
        if other in operands:  # `g * g` is a square, but `g + g` and `g < g` are seldom meant
            return UNUSUAL if isinstance(getattr(parent, "op", None), ast.Mult) else FAR_FETCHED
    roles = {code.role(name.id), code.role(other)}
    if roles == {Role.COLLECTION, Role.COUNTER}:
        return VERY_RARE
    unlikeliness = PLAUSIBLE if len(roles) == 1 else UNUSUAL
    return unlikeliness if is_read(name) else unlikeliness + 1


def _replace_variable_by_a_number(code: ScopedCode, name: ast.Name) -> Iterator[Edit]:
    """Put a number, an inverse or a length for a variable, in a calculation or an index."""
    is_computed = isinstance(code.parent(name), (ast.BinOp, ast.AugAssign, ast.Slice))
    if not (code.is_a_value(name) and code.role(name.id) is not Role.COLLECTION):
        return
    if is_computed or code.is_an_index(name):
        yield from (code.edit(Nature.VARIABLE, RARE, name, number) for number in "012")
    if is_computed or called(code.parent(name)) == "range":
        yield code.edit(Nature.MISSING_STEP, RARE, name, f"1 / {name.id}")
        for table in code.with_role(Role.COLLECTION, name):
            yield code.edit(Nature.VARIABLE, UNUSUAL, name, f"len({table})")


def _change_variable_throughout(code: ScopedCode, statement: ast.stmt) -> Iterator[Edit]:
    """Change a variable everywhere in one statement."""
    read = [name for name in names_in(statement) if code.is_a_value(name)]
    for variable in dict.fromkeys(name.id for name in read):
        uses = [name for name in read if name.id == variable]
        if len(uses) < 2 or code.is_changed_in(variable, statement):
            continue
        for other in code.with_role(code.role(variable), uses[0]):
            if other != variable:
                changes = [Change(name, other) for name in uses]
                yield Edit(code, Nature.VARIABLE, line_of(uses[0]), UNUSUAL, changes)


def _change_constant(code: ScopedCode, constant: ast.expr) -> Iterator[Edit]:
    parent = code.parent(constant)
    if parent and number_of(parent) is not None:
        return  # `-1` is edited whole
    nature = nature_of(code, constant)
    for unlikeliness, text in _constants_for(code, constant, nature):
        if text != code.text(constant):
            yield code.edit(nature, unlikeliness, constant, text)


def nature_of(code: ScopedCode, value: ast.AST) -> Nature:
    """Return the nature of a slip in this value, from where the value stands."""
    parent = code.parent(value)
    if isinstance(parent, ast.Assign) and parent.value is value and name_of(parent.targets[0]):
        return Nature.START
    if isinstance(parent, ast.Slice) or called(parent) == "range":
        return Nature.BOUND
    return Nature.INDEX if code.is_an_index(value) else Nature.CONSTANT


def _constants_for(code: ScopedCode, node: ast.expr, nature: Nature) -> Iterator[tuple[int, str]]:
    """Yield what may have been meant for a constant, each after its unlikeliness."""
    number, value = number_of(node), getattr(node, "value", node)
    is_returned = isinstance(code.parent(node), ast.Return)
    if number is not None:
        yield from _numbers_for(code, node, number, nature)
    elif isinstance(value, bool):
        yield LIKELY, str(not value)
    elif not (value is None or isinstance(value, str) or _is_a_plain_collection(node)):
        return
    if is_returned:
        yield from ((PLAUSIBLE, text) for text in code.context.bare_answers)
    if nature is Nature.START or is_returned:
        yield from ((UNUSUAL, text) for text in _EMPTY_VALUES)
    if nature is Nature.START:
        yield from ((PLAUSIBLE, text) for text in _INFINITIES)
        yield from ((UNUSUAL, f"{name}[0]") for name in code.with_role(Role.COLLECTION, node))
    if is_returned:
        yield from ((UNUSUAL, f"len({name})") for name in code.with_role(Role.COLLECTION, node))
    for name in code.variables_at(node):
        if is_returned or code.role(name) is not Role.COLLECTION:
            yield (LIKELY if code.is_never_read(name) else RARE), name


def _is_a_plain_collection(node: ast.expr) -> bool:
    return isinstance(node, (ast.List, ast.Tuple, ast.Dict)) and not names_in(node)


def _numbers_for(
    code: ScopedCode, node: ast.expr, number: float, nature: Nature
) -> Iterator[tuple[int, str]]:
    """Yield what may have been meant for a number, each after its unlikeliness."""
    if isinstance(number, int):
        yield from (
            (PLAUSIBLE if near >= 0 else UNUSUAL, str(near)) for near in (number - 1, number + 1)
        )
    yield from ((UNUSUAL, text) for text in ("0", "1", "-1"))
    parent = code.parent(node)
    if isinstance(parent, ast.BinOp) and parent.right is node and nature is Nature.CONSTANT:
        yield from ((UNUSUAL, text) for text in ("2", "0.5"))
        is_an_exponent = isinstance(parent.op, ast.Pow)
        for name in code.variables_at(node):
            if code.role(name) is Role.COLLECTION:
                yield UNUSUAL, f"len({name})"
            elif is_an_exponent:
                yield RARE, f"1 / {name}"
    elif isinstance(parent, (ast.Assign, ast.AugAssign)) and code.around(node, *LOOPS):
        yield from ((UNUSUAL, text) for text in _increments(code))
    elif nature is Nature.BOUND and number > 1:
        yield from ((UNUSUAL, f"len({name})") for name in code.with_role(Role.COLLECTION, node))


def _increments(code: ScopedCode) -> list[str]:
    """Return what the code adds elsewhere."""
    sums = [node for node in code.nodes if isinstance(getattr(node, "op", None), ast.Add)]
    added = [vars(node).get("right") or vars(node)["value"] for node in sums]
    return [code.text(node) for node in added if number_of(node) is None]


def _change_what_is_looped_over(
    code: ScopedCode, loop: ast.For | ast.comprehension
) -> Iterator[Edit]:
    """Loop over indices in place of items, or the reverse, or over a copy, a part or a view."""
    over = loop.iter
    text = code.operand(over)
    if isinstance(over, ast.Call) and called(over) == "range":
        stop = over.args[-1] if over.args else None
        if isinstance(stop, ast.Call) and called(stop) == "len" and stop.args:
            yield code.edit(Nature.INDEX, PLAUSIBLE, over, code.text(stop.args[0]))
        return
    yield code.edit(Nature.INDEX, PLAUSIBLE, over, f"range(len({text}))")
    yield code.edit(Nature.BOUND, PLAUSIBLE, over, f"range({text})")
    yield code.edit(Nature.BOUND, RARE, over, f"{text}[1:]")
    yield code.edit(Nature.COPY, UNUSUAL, over, f"list({text})")
    yield code.edit(Nature.SORT, RARE, over, f"{text}[::-1]")
    for method in ("items", "values", "split"):
        yield code.edit(Nature.FUNCTION, UNUSUAL, over, f"{text}.{method}()")
    if isinstance(loop.target, ast.Tuple):
        yield code.edit(Nature.FUNCTION, UNUSUAL, over, f"enumerate({text})")
    if isinstance(over, ast.Tuple):
        yield code.edit(
            Nature.FUNCTION, PLAUSIBLE, over, f"zip({', '.join(map(code.text, over.elts))})"
        )


KINDS: Any = {
    ast.Name: [_change_variable, _replace_variable_by_a_number],
    ast.Constant: [_change_constant],
    ast.UnaryOp: [_change_constant],
    ast.List: [_change_constant],
    ast.Tuple: [_change_constant],
    ast.Dict: [_change_constant],
    ast.comprehension: [_change_what_is_looped_over],
    ast.For: [_change_what_is_looped_over, _change_variable_throughout],
    ast.If: [_change_variable_throughout],
    ast.Assign: [_change_variable_throughout],
    ast.Return: [_change_variable_throughout],
}
