"""Edits for a value that is overwritten, thrown away or shared."""

from __future__ import annotations

import ast
from typing import Any, Iterator

from grader.model.mistakes import Nature
from grader.model.trees import called, name_of
from grader.repair.code import (
    LIKELY,
    PLAUSIBLE,
    RARE,
    UNUSUAL,
    Change,
    Edit,
    Where,
    first_statement,
    index_of,
    line_of,
    names_in,
)
from grader.repair.edits.operators import OPERATORS
from grader.repair.scope import Role, ScopedCode
from grader.submission.names import IN_PLACE, LOOPS, changed_by, parameters_of


def _accumulate(code: ScopedCode, node: ast.Assign) -> Iterator[Edit]:
    """Turn `s = x`, in a loop, into `s += x`, `s *= x` or `s.append(x)`."""
    target = node.targets[0]
    if isinstance(target, (ast.Tuple, ast.List)) or not code.around(node, *LOOPS):
        return
    left, right = code.text(target), code.text(node.value)
    is_signed = isinstance(node.value, ast.UnaryOp) or right.startswith("+")
    yield code.edit(Nature.ASSIGNMENT, LIKELY, node, f"{left} += {right.lstrip('+ ')}")
    yield code.edit(Nature.ASSIGNMENT, UNUSUAL, node, f"{left} *= {right}")
    if is_signed:
        yield code.edit(Nature.ASSIGNMENT, LIKELY, node, f"{left} -= {right.lstrip('- ')}")
    table = target.value if isinstance(target, ast.Subscript) else target
    yield code.edit(Nature.ASSIGNMENT, PLAUSIBLE, node, f"{code.text(table)}.append({right})")
    if isinstance(node.value, ast.BinOp) and code.text(node.value.left) == left:
        yield from _add_as_an_item(code, node.value.right)


def _add_as_an_item(code: ScopedCode, added: ast.expr) -> Iterator[Edit]:
    """Turn `t + x` into `t + [x]`."""
    text = code.text(added)
    yield code.edit(Nature.ASSIGNMENT, UNUSUAL, added, f"[{text}]")
    yield code.edit(Nature.ASSIGNMENT, UNUSUAL, added, f"({text},)")


def _start_from_nothing(code: ScopedCode, node: ast.Assign) -> Iterator[Edit]:
    """Turn `total = t[0]` into `total = 0`, before a loop that takes `t[0]` again."""
    name = name_of(node.targets[0])
    loops = [each for each in code.following(node) if isinstance(each, LOOPS)]
    if name and names_in(node.value) and any(code.uses_in(name, loop) for loop in loops):
        for value in ("0", "[]", "1"):
            yield code.edit(Nature.START, UNUSUAL, node.value, value)


def _swap_sides(code: ScopedCode, node: ast.Assign) -> Iterator[Edit]:
    """Turn `a = b` into `b = a`."""
    value = node.value
    is_local = name_of(value) in code.locals_at(node)
    if is_local or isinstance(value, ast.Subscript):
        text = f"{code.text(value)} = {code.text(node.targets[0])}"
        yield code.edit(Nature.ASSIGNMENT, LIKELY, node, text)


def _exchange_at_once(code: ScopedCode, node: ast.Assign) -> Iterator[Edit]:
    """Turn `a = b`, then `b = a`, into `a, b = b, a`."""
    second = code.next_statement(node)
    left, right = code.text(node.targets[0]), code.text(node.value)
    if isinstance(second, ast.Assign) and code.text(second.value) == left:
        other = code.text(second.targets[0])
        changes = [Change(node, f"{left}, {other} = {right}, {left}"), Change(second, "")]
        yield Edit(code, Nature.ASSIGNMENT, node.lineno, LIKELY, changes)


def _change_update(code: ScopedCode, node: ast.AugAssign) -> Iterator[Edit]:
    """Turn `s += x` into `s -= x`, `s = x` or `s = x + s`, and give a missing key a first value."""
    sign = code.between(node.target, node.value)
    for rank, meant in enumerate(OPERATORS.get(type(node.op), [])):
        text = code.spliced(node, (sign, f"{meant}="))
        yield code.edit(Nature.OPERATOR, UNUSUAL if rank else LIKELY, node, text)
    yield code.edit(Nature.ASSIGNMENT, PLAUSIBLE, node, code.spliced(node, (sign, "=")))
    if isinstance(node.op, ast.Add):
        target = code.text(node.target)
        yield code.edit(
            Nature.ORDER, RARE, node, f"{target} = {code.operand(node.value)} + {target}"
        )
    if isinstance(node.target, ast.Subscript) and not isinstance(index_of(node.target), ast.Slice):
        table, key = code.text(node.target.value), code.text(index_of(node.target))
        update = f"{code.source[sign.start : sign.end - 1]} {code.operand(node.value)}"
        text = f"{table}[{key}] = {table}.get({key}, 0) {update}"
        yield code.edit(Nature.INITIALISATION, PLAUSIBLE, node, text)
    if isinstance(node.op, ast.Add) and code.role(name_of(node.target)) is not Role.COUNTER:
        yield from _add_as_an_item(code, node.value)


def _keep_result(code: ScopedCode, node: ast.Expr) -> Iterator[Edit]:
    """Return or assign an expression that stands alone, or turn its `==` into `=`."""
    value = node.value
    text = code.text(value)
    if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
        sign = code.between(value.left, value.comparators[0])
        yield code.edit(Nature.ASSIGNMENT, LIKELY, node, code.spliced(node, (sign, "=")))
    elif called(value) not in (*IN_PLACE, "print"):
        yield code.edit(Nature.RETURN, LIKELY, node, f"return {text}")
        if isinstance(value, ast.BinOp):
            yield code.edit(Nature.LOST_RESULT, LIKELY, node, f"{code.text(value.left)} = {text}")
        mentioned = [name.id for name in names_in(value)]
        for name in code.locals_at(node):
            unlikeliness = LIKELY if name in mentioned else UNUSUAL
            yield code.edit(Nature.LOST_RESULT, unlikeliness, node, f"{name} = {text}")


def _discard_none(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Turn `t = t.sort()` into `t.sort()`."""
    statement = code.statement(call)
    if called(call) not in IN_PLACE or isinstance(code.parent(call), ast.Expr):
        return
    is_a_method = isinstance(call.func, ast.Attribute) and called(call) != "shuffle"
    changed = vars(call.func)["value"] if is_a_method else next(iter(call.args), None)
    if changed is None or not code.is_alone(statement):
        return
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", call)]
    if code.text(targets[0]) == code.text(changed):
        yield code.edit(Nature.LOST_RESULT, LIKELY, statement, code.text(call))
    else:
        changes = [
            Change(statement, code.text(call), Where.BEFORE),
            Change(call, code.text(changed)),
        ]
        yield Edit(code, Nature.LOST_RESULT, call.lineno, LIKELY, changes)


def _assign_a_copy(code: ScopedCode, node: ast.Assign) -> Iterator[Edit]:
    """Turn `u = t` into `u = list(t)`."""
    for copied in _copied_by(node.value):
        for copy in _copies_of(code.operand(copied)):
            yield code.edit(Nature.COPY, PLAUSIBLE, node.value, copy)


def _copies_of(text: str) -> list[str]:
    """Write a copy of a list, then a copy of a table."""
    return [f"list({text})", f"[list(ligne) for ligne in {text}]"]


def _copied_by(value: ast.expr) -> list[ast.expr]:
    """Return the variable that a value names, or of which it is a shallow copy."""
    if isinstance(value, ast.Call) and called(value) in ("copy", "list"):
        return value.args[:1] or [getattr(value.func, "value", value)]
    if isinstance(value, ast.Subscript) and isinstance(value.slice, ast.Slice):
        return [value.value]
    return [value] if isinstance(value, (ast.Name, ast.Subscript)) else []


def _separate_rows(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    """Turn `[row] * n` into rows that are not all one list."""
    for rows, count in ((node.left, node.right), (node.right, node.left)):
        if isinstance(node.op, ast.Mult) and isinstance(rows, ast.List) and len(rows.elts) == 1:
            text = f"[list({code.text(rows.elts[0])}) for _ in range({code.text(count)})]"
            yield code.edit(Nature.COPY, LIKELY, node, text)


def _append_a_copy(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Turn `table.append(row)` into `table.append(list(row))`, as the row may be filled again."""
    if called(call) == "append" and call.args and name_of(call.args[0]):
        yield code.edit(Nature.COPY, RARE, call.args[0], f"list({name_of(call.args[0])})")


def _copy_parameter(code: ScopedCode, function: ast.FunctionDef) -> Iterator[Edit]:
    """Start the function by copying a parameter that it changes."""
    for name in parameters_of(function):
        changes = [node for node in code.nodes if changed_by(node) == name]
        if not changes:
            continue
        for copy in _copies_of(name):
            change = Change(first_statement(function), f"{name} = {copy}", Where.BEFORE)
            yield from code.addition(Nature.COPY, UNUSUAL, line_of(changes[0]), change)


def _copy_default(code: ScopedCode, function: ast.FunctionDef) -> Iterator[Edit]:
    """Copy the default of `def f(t, vus=[])`, which all its calls would share."""
    first, header = first_statement(function), function.args
    for parameter, default in zip(reversed(header.args), reversed(header.defaults)):
        if isinstance(default, (ast.List, ast.Dict)):
            change = Change(first, f"{parameter.arg} = {parameter.arg}.copy()", Where.BEFORE)
            yield from code.addition(Nature.COPY, LIKELY, function.lineno, change)


KINDS: Any = {
    ast.Assign: [_accumulate, _start_from_nothing, _swap_sides, _exchange_at_once, _assign_a_copy],
    ast.AugAssign: [_change_update],
    ast.Expr: [_keep_result],
    ast.Call: [_discard_none, _append_a_copy],
    ast.BinOp: [_separate_rows],
    ast.FunctionDef: [_copy_parameter, _copy_default],
}
