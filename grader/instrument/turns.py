"""Rewrite code so that it counts its turns, for the `TurnMeter` of the worker that runs it."""

from __future__ import annotations

import ast
from typing import Any

from grader.model.trees import NOWHERE, Finish, call, called, rebuilt
from grader.submission.linking import LinkedFunction
from grader.submission.pieces import Kind, compiled
from grader.worker import meter

# Python goes through their first argument, with no turn counted.
GO_THROUGH = ("extend", "list", "tuple", "set", "sorted", "sum", "min", "max", "any", "all")
_GUARDS: dict[type, str] = {ast.Add: meter.PLUS, ast.Mult: meter.TIMES, ast.Pow: meter.POWER}


def with_definitions_rebuilt(linked: LinkedFunction, finish: Finish) -> LinkedFunction:
    steps = []
    for step in linked.steps:
        piece = step.piece
        if piece.node and piece.kind is Kind.DEFINITION:
            step = step._replace(code=compiled(piece.block, [rebuilt(piece.node, finish)]))
        steps.append(step)
    return linked._replace(steps=steps)


def note(event: str, node: ast.stmt) -> ast.stmt:
    """A statement that has the meter note the variables, for a trace."""
    arguments = [ast.Constant(each, **NOWHERE) for each in (event, node.lineno)]
    return ast.Expr(call(meter.ROW, *arguments, call("locals")), **NOWHERE)


def metered(new: Any, old: ast.AST) -> Any:
    """A `Finish` that counts each turn and call, and guards what can make a value explode."""
    return guarded(counted(new), old)


def counted(new: Any) -> Any:
    if isinstance(new, (ast.For, ast.While, ast.FunctionDef)):
        new.body.insert(0, ast.Expr(call(meter.TURN), **NOWHERE))
    elif isinstance(new, ast.comprehension):
        new.ifs.insert(0, call(meter.TURN))
    elif isinstance(new, ast.Lambda):
        new.body = ast.BoolOp(ast.And(), [call(meter.TURN), new.body], **NOWHERE)
    return new


def guarded(new: Any, old: ast.AST) -> Any:
    if isinstance(new, ast.BinOp) and type(new.op) in _GUARDS:
        return call(_GUARDS[type(new.op)], new.left, new.right)
    if isinstance(new, ast.AugAssign) and type(new.op) in _GUARDS:
        return _guarded_update(new)
    if isinstance(new, ast.Call) and isinstance(old, ast.Call):
        new.args = _guarded_arguments(called(old), new.args)
    return new


def _guarded_update(update: ast.AugAssign) -> ast.stmt:
    """It stays an update, which changes a list in place."""
    if isinstance(update.op, ast.Add):
        update.value = call(meter.SMALL, update.value)
        return update
    current = rebuilt(update.target, lambda new, old: new)
    current.ctx = ast.Load()
    guard = meter.FACTOR if isinstance(update.op, ast.Mult) else meter.EXPONENT
    update.value = call(guard, current, update.value)
    return update


def _guarded_arguments(function: str, arguments: list[ast.expr]) -> list[ast.expr]:
    if not arguments or any(isinstance(each, ast.Starred) for each in arguments):
        return arguments
    if function == "pow" and len(arguments) == 2:
        return [ast.Starred(call(meter.TAME, *arguments), ast.Load(), **NOWHERE)]
    if function in GO_THROUGH:
        return [call(meter.SMALL, arguments[0]), *arguments[1:]]
    return arguments
