"""List the small changes that make code wrong: an operator, bound, constant or statement each."""

from __future__ import annotations

import ast
import copy
from typing import Any, Iterator

from grader.model.trees import name_of

_SWAPS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_DROPPABLE_CALLS = ("abs", "sorted", "reversed", "list", "set")
_DROPPABLE_STATEMENTS = (ast.Assign, ast.AugAssign, ast.Return, ast.Break, ast.Continue)


def _with(node: Any, **fields: Any) -> ast.AST:
    changed: ast.AST = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _off_by_one(bound: ast.expr) -> list[ast.expr]:
    return [ast.BinOp(bound, operator(), ast.Constant(1)) for operator in (ast.Add, ast.Sub)]


def changes_of(node: ast.AST) -> Iterator[ast.AST]:
    """Yield what may take the place of a node."""
    for kind in (_operators, _values, _bounds, _calls, _control):
        yield from kind(node)


def off_bounds(node: ast.Compare) -> Iterator[ast.AST]:
    """Yield a comparison with one of its inequalities made strict, or made loose."""
    for rank, operator in enumerate(node.ops):
        if isinstance(operator, (ast.Lt, ast.LtE, ast.Gt, ast.GtE)):
            other = _SWAPS[type(operator)][0]()
            yield _with(node, ops=[*node.ops[:rank], other, *node.ops[rank + 1 :]])


def _operators(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, (ast.BinOp, ast.AugAssign, ast.BoolOp)):
        for swap in _SWAPS.get(type(node.op), []):
            yield _with(node, op=swap())
    elif isinstance(node, ast.Compare):
        for rank, operator in enumerate(node.ops):
            for swap in _SWAPS.get(type(operator), []):
                yield _with(node, ops=[*node.ops[:rank], swap(), *node.ops[rank + 1 :]])
    elif isinstance(node, ast.UnaryOp):
        yield node.operand


def _values(node: ast.AST) -> Iterator[ast.AST]:
    value = node.value if isinstance(node, ast.Constant) else None
    if isinstance(value, bool):
        yield ast.Constant(not value)
    elif isinstance(value, (int, float)):
        yield ast.Constant(value + 1)
        yield ast.Constant(value - 1)
    elif name_of(node) in _OPPOSITES:
        yield _with(node, id=_OPPOSITES[name_of(node)])


def _bounds(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Slice):
        if node.lower:
            yield from (_with(node, lower=moved) for moved in _off_by_one(node.lower))
        if node.upper:
            yield from (_with(node, upper=moved) for moved in _off_by_one(node.upper))


def _calls(node: ast.AST) -> Iterator[ast.AST]:
    if not (isinstance(node, ast.Call) and node.args):
        return
    if name_of(node.func) in _DROPPABLE_CALLS:
        yield node.args[0]
    elif name_of(node.func) == "range":
        for moved in _off_by_one(node.args[-1]):
            yield _with(node, args=[*node.args[:-1], moved])
        if len(node.args) == 1:
            yield _with(node, args=[ast.Constant(1), *node.args])


def _control(node: ast.AST) -> Iterator[ast.AST]:
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    if isinstance(node, (ast.For, ast.comprehension)):
        whole = ast.Call(ast.Name("list", ast.Load()), [node.iter], [])
        for part in (ast.Slice(lower=ast.Constant(1)), ast.Slice(upper=ast.Constant(-1))):
            yield _with(node, iter=ast.Subscript(whole, part, ast.Load()))
    elif isinstance(node, (ast.If, ast.IfExp)):
        yield _with(node, test=ast.Constant(True))
        yield _with(node, test=ast.Constant(False))
    elif is_call or isinstance(node, _DROPPABLE_STATEMENTS):
        yield ast.Pass()
