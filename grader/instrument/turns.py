"""Rewrite code so that it counts its turns, for the `TurnMeter` of the worker that runs it."""

from __future__ import annotations

import ast
from typing import Any, Callable

from grader.model.trees import NOWHERE, Finish, all_rebuilt, call, called, rebuilt
from grader.submission.linking import LinkedFunction
from grader.submission.names import IMPORTS
from grader.submission.pieces import Kind, Piece, compiled
from grader.worker import meter

# Python goes through the first argument of these functions, with no turn counted.
GO_THROUGH = ("extend", "list", "tuple", "set", "sorted", "sum", "min", "max", "any", "all")
_GUARDS: dict[type, str] = {ast.Add: meter.PLUS, ast.Mult: meter.TIMES, ast.Pow: meter.POWER}


def counted(node: Any, for_turns: str = meter.TURN, for_calls: str = meter.TURN) -> Any:
    """Make a loop count each of its turns, or a function each of its calls, and return it.

    The node is changed in place. `for_turns` and `for_calls` name the built-ins that count.
    """
    if isinstance(node, (ast.For, ast.While)):
        node.body.insert(0, ast.Expr(_count(for_turns, node), **first_line_of(node)))
    elif isinstance(node, ast.FunctionDef):
        start = 0 if ast.get_docstring(node, clean=False) is None else 1
        node.body.insert(start, ast.Expr(_count(for_calls, node), **first_line_of(node)))
    elif isinstance(node, ast.comprehension):
        node.ifs.insert(0, _count(for_turns, node.iter))
    elif isinstance(node, ast.Lambda):
        node.body = ast.BoolOp(
            ast.And(), [_count(for_calls, node), node.body], **first_line_of(node)
        )
    return node


def _count(counter: str, node: ast.AST) -> ast.Call:
    place = first_line_of(node)
    return ast.Call(ast.Name(counter, ast.Load(), **place), [], [], **place)


def first_line_of(node: Any) -> dict[str, Any]:
    """Return the position to give to what is added to a node, so that an error names its line."""
    return {"lineno": node.lineno, "end_lineno": node.lineno, "col_offset": 0, "end_col_offset": 0}


def metered(new: Any, old: ast.AST) -> Any:
    """Count each turn and call, and guard what can make a huge value. This is a `Finish`."""
    return guarded(counted(new), old)


def guarded(new: Any, old: ast.AST) -> Any:
    """Have the meter check the size of sums, products and powers. This is a `Finish`."""
    if isinstance(new, ast.BinOp) and type(new.op) in _GUARDS:
        return call(_GUARDS[type(new.op)], new.left, new.right)
    if isinstance(new, ast.AugAssign) and type(new.op) in _GUARDS:
        return _guarded_update(new)
    if isinstance(new, ast.Call) and isinstance(old, ast.Call):
        new.args = _guarded_arguments(called(old), new.args)
    return new


def _guarded_update(update: ast.AugAssign) -> ast.stmt:
    """Guard `+=`, `*=` or `**=`. It stays an update, which changes a list in place."""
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
        return [ast.Starred(call(meter.POW_ARGUMENTS, *arguments), ast.Load(), **NOWHERE)]
    if function in GO_THROUGH:
        return [call(meter.SMALL, arguments[0]), *arguments[1:]]
    return arguments


def only_metered(linked: LinkedFunction) -> LinkedFunction:
    """Make a function count its turns, as trials need."""
    return with_steps_rebuilt(linked, metered)


def with_steps_rebuilt(linked: LinkedFunction, finish: Finish) -> LinkedFunction:
    """Return the same linked function, with all but its imports rewritten by `finish`."""
    return _rewritten(linked, finish, lambda piece: not isinstance(piece.node, IMPORTS))


def with_definitions_rebuilt(linked: LinkedFunction, finish: Finish) -> LinkedFunction:
    """Return the same linked function, with each of its definitions rewritten by `finish`."""
    return _rewritten(linked, finish, lambda piece: piece.kind is Kind.DEFINITION)


def _rewritten(
    linked: LinkedFunction, finish: Finish, is_wanted: Callable[[Piece], bool]
) -> LinkedFunction:
    steps = []
    for step in linked.steps:
        piece = step.piece
        if piece.node and is_wanted(piece):
            step = step._replace(code=compiled(piece.block, all_rebuilt([piece.node], finish)))
        steps.append(step)
    return linked._replace(steps=steps)


def note(event: str, node: ast.stmt) -> ast.stmt:
    """Return a statement that has the meter note the variables, for a trace."""
    arguments = [ast.Constant(each, **NOWHERE) for each in (event, node.lineno)]
    return ast.Expr(call(meter.ROW, *arguments, call("locals")), **NOWHERE)
