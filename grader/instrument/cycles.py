"""Rewrite code so that a `while` loop notices when it comes back to where it was.

Such a loop never ends, provided that all it depends on is in its own variables. That is a proof,
where a time limit is a guess: slow code is never mistaken for it.
"""

from __future__ import annotations

import ast
import builtins
from typing import Any, Collection, Iterator

from grader.instrument.turns import metered, with_definitions_rebuilt
from grader.model.trees import NOWHERE, call, called, name_of, variable
from grader.submission.linking import LinkedFunction
from grader.submission.names import IMPORTS, modules_of
from grader.submission.pieces import Piece
from grader.worker.meter import CHECK_CYCLE

_PURE_MODULES = {"math", "collections", "operator", "itertools", "statistics", "heapq", "bisect"}
_PURE_BUILTINS = """
    abs all any bool chr dict divmod enumerate filter float frozenset int isinstance len list map
    max min ord pow print range reversed round set sorted str sum tuple type zip
"""
_IMPURE = {x for x in vars(builtins) if x.islower()} - set(_PURE_BUILTINS.split())
# They keep something from one call to the next, or leave a loop by another way.
_HIDDEN_PATHS = ("Global", "Nonlocal", "ClassDef", "Yield", "YieldFrom", "Try", "TryStar", "With")


def noticing_cycles(linked: LinkedFunction) -> LinkedFunction:
    """Return the linked function, metered, with loops that raise `Cycle` when they come back."""
    return with_definitions_rebuilt(linked, _checking_cycles)


def keeps_nothing(linked: LinkedFunction, unknown: Collection[str]) -> bool:
    """Tell whether its functions depend on their arguments alone. `unknown` names may not."""
    modules = {*_PURE_MODULES, *linked.modules}
    for piece in linked.pieces:
        imported = {name for node in piece.imports for name in modules_of(node)}
        if imported - modules or piece.reads & {*_IMPURE, *unknown} or not _is_stateless(piece):
            return False
    return True


def _is_stateless(piece: Piece) -> bool:
    if isinstance(piece.node, ast.Assign):
        return isinstance(piece.node.value, ast.Constant)
    return isinstance(piece.node, (ast.FunctionDef, *IMPORTS)) and not any(
        map(_hides_a_state, piece.walk())
    )


def _hides_a_state(node: ast.AST) -> bool:
    """Tell whether a node may keep a state that a loop's variables do not show."""
    if isinstance(node, ast.FunctionDef):
        return bool(node.decorator_list)
    if isinstance(node, ast.arguments):
        defaults = filter(None, [*node.defaults, *node.kw_defaults])
        return not all(isinstance(each, ast.Constant) for each in defaults)
    if isinstance(node, ast.Attribute):
        return node.attr.startswith("_") or not isinstance(node.ctx, ast.Load)
    return type(node).__name__ in _HIDDEN_PATHS


def _checking_cycles(new: Any, old: ast.AST) -> Any:
    new = metered(new, old)
    if not isinstance(old, ast.While):
        return new
    seen = f"__seen_{old.lineno}__"
    names = ast.Constant(tuple(sorted(_deciding_names(old))), **NOWHERE)  # type: ignore[arg-type]
    check = ast.Expr(call(CHECK_CYCLE, variable(seen), names), **NOWHERE)
    new.body.insert(0, ast.increment_lineno(check, old.lineno - 1))
    reset = ast.Assign(
        [ast.Name(seen, ast.Store(), **NOWHERE)], ast.Dict([], [], **NOWHERE), **NOWHERE
    )
    return [reset, new]


def _deciding_names(loop: ast.While) -> set[str]:
    """Return the names that a loop reads, but for a total or a list that it only adds to."""
    nodes = list(ast.walk(loop))
    idle = {id(name) for node in nodes for name in _idle_reads(node)}
    names = (node for node in nodes if isinstance(node, ast.Name) and id(node) not in idle)
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def _idle_reads(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes that are read, but have no bearing on what the loop does next."""
    if isinstance(node, ast.Return):
        yield from ast.walk(node)  # if it gets there, the loop is over
    elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
        yield _container(node)
    elif isinstance(node, ast.Assign) and isinstance(node.value, ast.BinOp):
        targets = [name_of(each) for each in node.targets]
        yield from (x for x in (node.value.left, node.value.right) if [name_of(x)] == targets)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        if name_of(node.value.func) == "print":
            yield from node.value.args
        elif isinstance(node.value.func, ast.Attribute) and called(node.value) == "append":
            yield _container(node.value.func.value)


def _container(node: ast.expr) -> ast.expr:
    while isinstance(node, ast.Subscript):
        node = node.value
    return node
