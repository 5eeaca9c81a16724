"""A value that is overwritten, thrown away or shared."""

from __future__ import annotations

import ast
from typing import Any, Iterator

from grader.model.mistakes import Nature
from grader.model.trees import called, name_of
from grader.repair.code import (
    Change,
    Edit,
    Where,
    first_statement,
    index_of,
    line_of,
    names_in,
)
from grader.repair.edits.operators import OPERATORS
from grader.repair.scope import Role, Scope
from grader.submission.names import IN_PLACE, LOOPS, changed_by, parameters_of


def accumulates(scope: Scope, node: ast.Assign) -> Iterator[Edit]:
    code, target = scope.code, node.targets[0]
    if isinstance(target, (ast.Tuple, ast.List)) or not code.around(node, *LOOPS):
        return
    left, right = code.text(target), code.text(node.value)
    is_signed = isinstance(node.value, ast.UnaryOp) or right.startswith("+")
    yield code.edit(Nature.ASSIGNMENT, 1, node, f"{left} += {right.lstrip('+ ')}")
    yield code.edit(Nature.ASSIGNMENT, 3, node, f"{left} *= {right}")
    if is_signed:
        yield code.edit(Nature.ASSIGNMENT, 1, node, f"{left} -= {right.lstrip('- ')}")
    table = target.value if isinstance(target, ast.Subscript) else target
    yield code.edit(Nature.ASSIGNMENT, 2, node, f"{code.text(table)}.append({right})")
    if isinstance(node.value, ast.BinOp) and code.text(node.value.left) == left:
        yield from _as_an_item(scope, node.value.right)


def _as_an_item(scope: Scope, added: ast.expr) -> Iterator[Edit]:
    """`t + x`, for `t + [x]`."""
    text = scope.code.text(added)
    yield scope.code.edit(Nature.ASSIGNMENT, 3, added, f"[{text}]")
    yield scope.code.edit(Nature.ASSIGNMENT, 3, added, f"({text},)")


def starts_from_nothing(scope: Scope, node: ast.Assign) -> Iterator[Edit]:
    """`total = t[0]`, before a loop that takes `t[0]` again."""
    code, name = scope.code, name_of(node.targets[0])
    loops = [each for each in code.following(node) if isinstance(each, LOOPS)]
    if name and names_in(node.value) and any(scope.uses_in(name, loop) for loop in loops):
        for value in ("0", "[]", "1"):
            yield code.edit(Nature.START, 3, node.value, value)


def other_way_round(scope: Scope, node: ast.Assign) -> Iterator[Edit]:
    code, value = scope.code, node.value
    is_local = name_of(value) in scope.locals_at(node)
    if is_local or isinstance(value, ast.Subscript):
        text = f"{code.text(value)} = {code.text(node.targets[0])}"
        yield code.edit(Nature.ASSIGNMENT, 1, node, text)


def exchanges(scope: Scope, node: ast.Assign) -> Iterator[Edit]:
    """`a = b`, then `b = a`."""
    code = scope.code
    second = code.next_statement(node)
    left, right = code.text(node.targets[0]), code.text(node.value)
    if isinstance(second, ast.Assign) and code.text(second.value) == left:
        other = code.text(second.targets[0])
        changes = [Change(node, f"{left}, {other} = {right}, {left}"), Change(second, "")]
        yield Edit(code, Nature.ASSIGNMENT, node.lineno, 1, changes)


def another_update(scope: Scope, node: ast.AugAssign) -> Iterator[Edit]:
    code = scope.code
    sign = code.between(node.target, node.value)
    for rank, meant in enumerate(OPERATORS.get(type(node.op), [])):
        text = code.spliced(node, (sign, f"{meant}="))
        yield code.edit(Nature.OPERATOR, 3 if rank else 1, node, text)
    yield code.edit(Nature.ASSIGNMENT, 2, node, code.spliced(node, (sign, "=")))
    if isinstance(node.op, ast.Add):
        target = code.text(node.target)
        yield code.edit(Nature.ORDER, 4, node, f"{target} = {code.operand(node.value)} + {target}")
    if isinstance(node.target, ast.Subscript) and not isinstance(index_of(node.target), ast.Slice):
        table, key = code.text(node.target.value), code.text(index_of(node.target))
        update = f"{code.source[sign.start : sign.end - 1]} {code.operand(node.value)}"
        text = f"{table}[{key}] = {table}.get({key}, 0) {update}"
        yield code.edit(Nature.INITIALISATION, 2, node, text)
    if isinstance(node.op, ast.Add) and scope.role(name_of(node.target)) is not Role.COUNTER:
        yield from _as_an_item(scope, node.value)


def result_thrown_away(scope: Scope, node: ast.Expr) -> Iterator[Edit]:
    code, value = scope.code, node.value
    text = code.text(value)
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        sign = code.between(value.left, value.comparators[0])
        yield code.edit(Nature.ASSIGNMENT, 1, node, code.spliced(node, (sign, "=")))
    elif called(value) not in (*IN_PLACE, "print"):
        yield code.edit(Nature.RETURN, 1, node, f"return {text}")
        if isinstance(value, ast.BinOp):
            yield code.edit(Nature.LOST_RESULT, 1, node, f"{code.text(value.left)} = {text}")
        mentioned = [name.id for name in names_in(value)]
        for name in scope.locals_at(node):
            unlikeliness = 1 if name in mentioned else 3
            yield code.edit(Nature.LOST_RESULT, unlikeliness, node, f"{name} = {text}")


def none_kept(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    """`t = t.sort()`."""
    code = scope.code
    statement = code.statement(call)
    if called(call) not in IN_PLACE or isinstance(code.parent(call), ast.Expr):
        return
    is_a_method = isinstance(call.func, ast.Attribute) and called(call) != "shuffle"
    changed = vars(call.func)["value"] if is_a_method else next(iter(call.args), None)
    if changed is None or not code.is_alone(statement):
        return
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", call)]
    if code.text(targets[0]) == code.text(changed):
        yield code.edit(Nature.LOST_RESULT, 1, statement, code.text(call))
    else:
        changes = [
            Change(statement, code.text(call), Where.BEFORE),
            Change(call, code.text(changed)),
        ]
        yield Edit(code, Nature.LOST_RESULT, call.lineno, 1, changes)


def a_copy(scope: Scope, node: ast.Assign) -> Iterator[Edit]:
    code, value = scope.code, node.value
    for copied in _copied_by(value):
        for copy in _copies_of(code.operand(copied)):
            yield code.edit(Nature.COPY, 2, value, copy)


def _copies_of(text: str) -> list[str]:
    """As a list, then as a table."""
    return [f"list({text})", f"[list(ligne) for ligne in {text}]"]


def _copied_by(value: ast.expr) -> list[ast.expr]:
    """The variable that it names, or copies only on the surface."""
    if isinstance(value, ast.Call) and called(value) in ("copy", "list"):
        return value.args[:1] or [getattr(value.func, "value", value)]
    if isinstance(value, ast.Subscript) and isinstance(value.slice, ast.Slice):
        return [value.value]
    return [value] if isinstance(value, (ast.Name, ast.Subscript)) else []


def own_rows(scope: Scope, node: ast.BinOp) -> Iterator[Edit]:
    """`[row] * n`."""
    code = scope.code
    for rows, count in ((node.left, node.right), (node.right, node.left)):
        if isinstance(node.op, ast.Mult) and isinstance(rows, ast.List) and len(rows.elts) == 1:
            text = f"[list({code.text(rows.elts[0])}) for _ in range({code.text(count)})]"
            yield code.edit(Nature.COPY, 1, node, text)


def a_copy_kept(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    """`table.append(row)`, where the same row is filled again."""
    if called(call) == "append" and call.args and name_of(call.args[0]):
        yield scope.code.edit(Nature.COPY, 4, call.args[0], f"list({name_of(call.args[0])})")


def a_copy_first(scope: Scope, function: ast.FunctionDef) -> Iterator[Edit]:
    code, first = scope.code, first_statement(function)
    if not code.is_alone(first):
        return
    for name in parameters_of(function):
        changes = [node for node in code.nodes if changed_by(node) == name]
        if not changes:
            continue
        for copy in _copies_of(name):
            change = Change(first, f"{name} = {copy}", Where.BEFORE)
            yield Edit(code, Nature.COPY, line_of(changes[0]), 3, [change])


def a_default_of_its_own(scope: Scope, function: ast.FunctionDef) -> Iterator[Edit]:
    """`def f(t, vus=[])` shares one list among all its calls."""
    code, first, header = scope.code, first_statement(function), function.args
    for parameter, default in zip(reversed(header.args), reversed(header.defaults)):
        if isinstance(default, (ast.List, ast.Dict)) and code.is_alone(first):
            change = Change(first, f"{parameter.arg} = {parameter.arg}.copy()", Where.BEFORE)
            yield Edit(code, Nature.COPY, function.lineno, 1, [change])


KINDS: Any = {
    ast.Assign: [accumulates, starts_from_nothing, other_way_round, exchanges, a_copy],
    ast.AugAssign: [another_update],
    ast.Expr: [result_thrown_away],
    ast.Call: [none_kept, a_copy_kept],
    ast.BinOp: [own_rows],
    ast.FunctionDef: [a_copy_first, a_default_of_its_own],
}
