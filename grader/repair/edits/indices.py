"""Edits for a wrong position: a bound that is off by one, an index, a slice."""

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
    index_of,
    is_read,
    number_of,
)
from grader.repair.edits.values import nature_of
from grader.repair.scope import Role, ScopedCode

# How unlikely it is that a value is off by one, from where it stands.
_OFF_BY_ONE = {Nature.BOUND: PLAUSIBLE, Nature.INDEX: UNUSUAL, Nature.START: UNUSUAL}


def _shift_by_one(code: ScopedCode, node: ast.expr) -> Iterator[Edit]:
    """Turn `n` into `n + 1` or `n - 1`."""
    is_a_collection = code.role(name_of(node)) is Role.COLLECTION
    if not code.is_a_value(node) or is_a_collection or number_of(node) is not None:
        return
    nature = nature_of(code, node)
    parent = code.parent(node)
    unlikeliness = _OFF_BY_ONE.get(nature, RARE)
    is_a_count = called(node) in ("len", "index", "min", "max", *code.piece.binds)
    is_counted = is_a_count or code.role(name_of(node)) is Role.COUNTER
    is_in_use = isinstance(parent, (ast.Compare, ast.Return, ast.Assign, ast.Call))
    is_recursive = called(parent) in code.piece.binds
    is_a_position = nature in (Nature.BOUND, Nature.INDEX) or is_recursive
    if is_a_position or (is_counted and is_in_use) or isinstance(parent, ast.Return):
        nature = Nature.INDEX if nature is Nature.INDEX else Nature.BOUND
        for sign in "+-":
            yield code.edit(nature, unlikeliness, node, f"{code.operand(node)} {sign} 1")


def _drop_shift(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    """Turn `n + 1` or `n - 1` into `n`."""
    if isinstance(node.op, (ast.Add, ast.Sub)) and number_of(node.right) == 1:
        nature = Nature.INDEX if code.is_an_index(node) else Nature.BOUND
        yield code.edit(nature, LIKELY, node, code.text(node.left))


def _change_range(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Give a `range` another start or step."""
    if name_of(call.func) != "range" or not call.args:
        return
    *rest, last = map(code.text, call.args)
    if not rest:
        yield code.edit(Nature.BOUND, UNUSUAL, call, f"range(1, {last})")
        yield code.edit(Nature.BOUND, RARE, call, f"range(1, {last} + 1)")
    if len(rest) < 2:
        for name in code.with_role(Role.COUNTER, call):
            yield code.edit(Nature.BOUND, RARE, call, f"range({name}, {last})")
            yield code.edit(Nature.BOUND, RARE, call, f"range({name} + 1, {last})")
    if len(rest) == 1:
        yield code.edit(Nature.BOUND, UNUSUAL, call, f"range({rest[0]}, {last}, -1)")
    if len(rest) == 2:
        yield code.edit(Nature.BOUND, UNUSUAL, call, f"range({rest[0]}, {rest[1]})")


def _add_index(code: ScopedCode, node: ast.expr) -> Iterator[Edit]:
    """Turn `x` into `x[0]`, `x[i]`, `len(x)` or `t[x]`."""
    parent, text = code.parent(node), code.text(node)
    is_used = code.is_a_value(node) and not isinstance(parent, ast.Expr)
    if not is_used or called(node) in ("len", "range", "print"):
        return
    role = code.role(name_of(node))
    is_indexed = isinstance(parent, (ast.Subscript, ast.Attribute)) and parent.value is node
    if role is not Role.COUNTER:
        for index in (0, 1):
            yield code.edit(
                Nature.INDEX, UNUSUAL if is_indexed else PLAUSIBLE, node, f"{text}[{index}]"
            )
        for counter in code.with_role(Role.COUNTER, node):
            yield code.edit(Nature.INDEX, RARE, node, f"{text}[{counter}]")
    if is_indexed:
        return
    if role is Role.COLLECTION or called(parent) == "range":
        yield code.edit(Nature.FUNCTION, UNUSUAL, node, f"len({text})")
    if role is not Role.COLLECTION and (name_of(node) or isinstance(parent, ast.Return)):
        yield from _use_as_an_index(code, node)


def _compare_one_field(code: ScopedCode, node: ast.Compare) -> Iterator[Edit]:
    """Turn `a < b` into `a[1] < b[1]`."""
    sides = [node.left, *node.comparators]
    if all(isinstance(side, (ast.Name, ast.Subscript)) for side in sides):
        for index in (0, 1):
            splices = [(code.span(side), f"{code.text(side)}[{index}]") for side in sides]
            yield code.edit(Nature.INDEX, UNUSUAL, node, code.spliced(node, *splices))


def _use_as_an_index(code: ScopedCode, node: ast.expr) -> Iterator[Edit]:
    text = code.text(node)
    is_returned = isinstance(code.parent(node), ast.Return)
    for table in code.variables_at(node):
        if code.role(table) is Role.COLLECTION or (is_returned and table != text):
            yield code.edit(Nature.INDEX, UNUSUAL, node, f"{table}[{text}]")
            if is_returned:
                yield code.edit(Nature.INDEX, RARE, node, f"{table}[{text}][1]")
                yield code.edit(Nature.INDEX, RARE, node, f"{table}.index({text})")


def _change_subscript(code: ScopedCode, node: ast.Subscript) -> Iterator[Edit]:
    """Turn `t[i]` into `t`, `i`, `t[:i]`, `t(i)` or `t.get(i, 0)`, and `t[i][j]` into `t[j][i]`."""
    index = index_of(node)
    if isinstance(index, ast.Slice):
        yield from _change_slice(code, node, index)
        return
    yield code.edit(Nature.INDEX, PLAUSIBLE, node, code.text(node.value))
    if is_read(node) and number_of(index) is None:
        yield code.edit(Nature.INDEX, UNUSUAL, node, code.text(index))
    if is_read(node):
        table, at = code.text(node.value), code.text(index)
        yield code.edit(Nature.BOUND, UNUSUAL, node, f"{table}[:{at}]")
        yield code.edit(Nature.FUNCTION, UNUSUAL, node, f"{table}({at})")
        yield code.edit(Nature.INITIALISATION, UNUSUAL, node, f"{table}.get({at}, 0)")
    if isinstance(node.value, ast.Subscript) and not isinstance(index_of(node.value), ast.Slice):
        first = index_of(node.value)
        changes = [Change(first, code.text(index)), Change(index, code.text(first))]
        yield Edit(code, Nature.ORDER, node.lineno, PLAUSIBLE, changes)


def _change_slice(code: ScopedCode, node: ast.Subscript, part: ast.Slice) -> Iterator[Edit]:
    table = code.operand(node.value)
    lower, upper = (code.text(bound) if bound else "" for bound in (part.lower, part.upper))
    if not is_read(node):
        return
    yield code.edit(Nature.BOUND, UNUSUAL, node, table)
    if not (lower and upper):
        yield code.edit(Nature.BOUND, PLAUSIBLE, node, f"{table}[{upper}:{lower}]")
        yield code.edit(Nature.BOUND, UNUSUAL, node, f"{table}[{lower or upper or 0}]")
        yield code.edit(Nature.BOUND, UNUSUAL, node, f"{table}[{lower or 1}:{upper or -1}]")
    else:
        yield code.edit(Nature.BOUND, UNUSUAL, node, f"{table}[:{upper}]")
        yield code.edit(Nature.BOUND, UNUSUAL, node, f"{table}[:{upper} - {lower}]")
        yield code.edit(Nature.BOUND, UNUSUAL, node, f"{table}[{lower}:]")
        yield code.edit(Nature.BOUND, UNUSUAL, node, f"{table}[{lower}:{lower} + {upper}]")


def _add_slice(code: ScopedCode, node: ast.expr) -> Iterator[Edit]:
    """Turn `t` into `k` or `t[:k]`, where nothing reads the variable `k`."""
    parent = code.parent(node)
    if not code.is_a_value(node) or isinstance(parent, (ast.Expr, ast.Attribute, ast.Subscript)):
        return
    for name in code.variables_at(node):
        if code.is_never_read(name):
            yield code.edit(Nature.BOUND, PLAUSIBLE, node, name)
            yield code.edit(Nature.BOUND, UNUSUAL, node, f"{code.operand(node)}[:{name}]")


KINDS: Any = {
    ast.Name: [_shift_by_one, _add_index, _add_slice],
    ast.UnaryOp: [_shift_by_one],
    ast.BinOp: [_drop_shift, _shift_by_one],
    ast.Call: [_change_range, _shift_by_one, _add_index, _add_slice],
    ast.Subscript: [_change_subscript, _add_index, _shift_by_one],
    ast.ListComp: [_add_slice],
    ast.Compare: [_compare_one_field],
}
