"""Make small wrong versions of a reference: one operator, bound, constant or statement at a time."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from grader.authoring.running import parse
from grader.authoring.solutions import Function, Solutions
from grader.model import Case
from grader.text import shorten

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


@dataclass(frozen=True)
class Mutant:
    line: int
    change: str
    function: Function


def survivors(solutions: Solutions, cases: list[Case]) -> list[Mutant]:
    """The mutants that are right on every one of these cases."""
    return [mutant for mutant in mutants(solutions) if not any(solutions.is_wrong(mutant.function, c) for c in cases)]


def mutants(solutions: Solutions) -> Iterator[Mutant]:
    tree = _reference(solutions)
    for rank, original in enumerate(ast.walk(tree)):
        for changed in _changes(original):
            mutated, new = copy.deepcopy(tree), copy.deepcopy(changed)  # running a tree alters it
            node = list(ast.walk(mutated))[rank]
            change = f"« {_text(node)} » devient « {_text(new)} »"
            _replace(mutated, node, ast.copy_location(new, node))
            namespace = dict(solutions.namespace)
            try:
                solutions.folder.execute(ast.fix_missing_locations(mutated), solutions.path, namespace)
            except Exception:
                continue
            yield Mutant(getattr(original, "lineno", 1), change, namespace[solutions.name])


def _reference(solutions: Solutions) -> ast.Module:
    """The reference, and the functions of its own file that it calls."""
    functions = {node.name: node for node in parse(solutions.path).body if isinstance(node, ast.FunctionDef)}
    reached = [solutions.name] if solutions.name in functions else []
    for name in reached:
        used = {node.id for node in ast.walk(functions[name]) if isinstance(node, ast.Name)}
        reached += sorted(used & functions.keys() - set(reached))
    return ast.Module([functions[name] for name in reached], [])


def _text(node: ast.AST) -> str:
    return shorten(ast.unparse(node).split("\n")[0], 60)


def _replace(tree: ast.AST, old: ast.AST, new: ast.AST) -> None:
    for parent in list(ast.walk(tree)):
        for field, held in ast.iter_fields(parent):
            if isinstance(held, list):
                held[:] = [new if item is old else item for item in held]
            elif held is old:
                setattr(parent, field, new)


def _with(node: Any, **fields: Any) -> ast.AST:
    changed: ast.AST = copy.copy(node)
    for field, value in fields.items():
        setattr(changed, field, value)
    return changed


def _off_by_one(bound: ast.expr) -> list[ast.expr]:
    return [ast.BinOp(bound, operator(), ast.Constant(1)) for operator in (ast.Add, ast.Sub)]


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, (ast.BinOp, ast.AugAssign, ast.BoolOp)):
        yield from (_with(node, op=swap()) for swap in _SWAPS.get(type(node.op), []))
    if isinstance(node, ast.Compare):
        for rank, operator in enumerate(node.ops):
            for swap in _SWAPS.get(type(operator), []):
                yield _with(node, ops=[*node.ops[:rank], swap(), *node.ops[rank + 1 :]])
    if isinstance(node, ast.UnaryOp):
        yield node.operand
    if isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, (int, float)):
        yield from (ast.Constant(node.value + step) for step in (1, -1))
    if isinstance(node, ast.Name) and node.id in _OPPOSITES:
        yield _with(node, id=_OPPOSITES[node.id])
    if isinstance(node, ast.Slice):
        for side in ("lower", "upper"):
            bound = getattr(node, side)
            yield from (_with(node, **{side: moved}) for moved in (_off_by_one(bound) if bound else []))
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
        "abs",
        "sorted",
        "reversed",
        "list",
        "set",
    ):
        yield from node.args[:1]
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range" and node.args:
        yield from (_with(node, args=[*node.args[:-1], moved]) for moved in _off_by_one(node.args[-1]))
        yield from [_with(node, args=[ast.Constant(1), *node.args])] * (len(node.args) == 1)
    if isinstance(node, (ast.For, ast.comprehension)):
        whole = ast.Call(ast.Name("list", ast.Load()), [node.iter], [])
        for part in (ast.Slice(lower=ast.Constant(1)), ast.Slice(upper=ast.Constant(-1))):
            yield _with(node, iter=ast.Subscript(whole, part, ast.Load()))
    if isinstance(node, (ast.If, ast.IfExp)):
        yield from (_with(node, test=ast.Constant(value)) for value in (True, False))
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    if is_call or isinstance(node, (ast.Assign, ast.AugAssign, ast.Return, ast.Break, ast.Continue)):
        yield ast.Pass()
