"""Rewrite code so that it counts its work, for the `WorkLimit` of the worker that runs it.

Every turn of a loop and every call is counted. A loop that might never end also reports, now and
then, how far it is from its end. With `turns` and the rest under names that no pupil uses:

    turns = 0
    while i < n:
        count_turn()
        turns += 1
        if not turns % TURNS_BETWEEN_REPORTS:
            report(turns, extra_work, frozen=("i", "n"), differences=(lambda: i - n,), copied=())
        ...
"""

from __future__ import annotations

import ast
from typing import Any, Iterator

from grader.instrument.turns import counted, first_line_of
from grader.model.runnable import Runnable
from grader.model.trees import call, called, rebuilt, root_of, variable
from grader.worker.work import COUNT_CALL, COUNT_TURN, OWN_COUNTER, REPORT, TURNS_BETWEEN_REPORTS

_WORK_OF_A_PRINT = 20  # in turns of a loop
_ENDLESS_ITERATORS = ("count", "cycle", "repeat", "iter")
_LENGTHENING = ("append", "extend", "insert")
_PURE_FUNCTIONS = ("len", "abs", "int", "float", "round", "sqrt", "isqrt", "floor", "ceil", "pow")
_WAYS_OUT = (ast.Break, ast.Return, ast.Raise, ast.Assert, ast.Yield, ast.YieldFrom)
_WITH_EFFECTS = ("NamedExpr", "Await", "Yield", "YieldFrom", "Starred", "comprehension")


def limited(code: Runnable) -> Runnable:
    """Return the code with its counts and its reports."""
    try:
        return code.with_tree(rebuilt(code.tree, _counting))
    except RecursionError:  # an expression of a thousand terms: the clock will have to do
        return code


def _counting(new: Any, old: ast.AST) -> Any:
    counted(new, COUNT_TURN, COUNT_CALL)
    if isinstance(old, ast.While) or (isinstance(old, ast.For) and _may_go_on_for_ever(old)):
        start, *each_turn = _reporting(old)
        new.body[:0] = each_turn
        return [start, new]
    return new


def _may_go_on_for_ever(loop: ast.For) -> bool:
    """Tell whether a loop goes through an endless iterator, or a list that it lengthens."""
    source = list(ast.walk(loop.iter))
    if any(called(node) in _ENDLESS_ITERATORS for node in source):
        return True
    if called(loop.iter) == "range":
        return False
    lengthened = set()
    for node in ast.walk(loop):
        if isinstance(node, ast.AugAssign):
            lengthened.add(_last_name(node.target))
        elif isinstance(node, ast.Attribute) and node.attr in _LENGTHENING:
            lengthened.add(_last_name(node.value))
    return any(name and name in lengthened for name in map(_last_name, source))


def _reporting(loop: ast.For | ast.While) -> list[ast.stmt]:
    """Return the statement that goes before the loop, then those that open its body."""
    nodes = list(ast.walk(loop))
    turns = f"{OWN_COUNTER}{loop.lineno}_{loop.col_offset}__"
    calls = [called(node) for node in nodes if isinstance(node, ast.Call)]
    extra_work = len(calls) + _WORK_OF_A_PRINT * calls.count("print")
    just_run = list(ast.walk(loop.test)) if isinstance(loop, ast.While) else []
    readings = [
        ast.Tuple(
            [_as_a_lambda(each) for each in found if _is_harmless(each, just_run)], ast.Load()
        )
        for found in (_differences(nodes), _copied(nodes))
    ]
    frozen = ast.Tuple(list(map(ast.Constant, _frozen(loop))), ast.Load())
    report = call(REPORT, variable(turns), ast.Constant(extra_work), frozen, *readings)
    since_the_last = ast.BinOp(variable(turns), ast.Mod(), ast.Constant(TURNS_BETWEEN_REPORTS))
    statements: list[ast.stmt] = [
        ast.Assign([ast.Name(turns, ast.Store())], ast.Constant(0)),
        ast.AugAssign(ast.Name(turns, ast.Store()), ast.Add(), ast.Constant(1)),
        ast.If(ast.UnaryOp(ast.Not(), since_the_last), [ast.Expr(report)], []),
    ]
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, (ast.stmt, ast.expr)):
            vars(node).update(first_line_of(loop))
    return statements


def _frozen(loop: ast.For | ast.While) -> tuple[str, ...]:
    """Return the names in a loop's test, if it is the only way out and the body changes none."""
    if isinstance(loop, ast.For) or not _is_harmless(loop.test, list(ast.walk(loop.test))):
        return ()
    names = _names_in(loop.test) - set(_PURE_FUNCTIONS)
    for node in (node for statement in loop.body for node in ast.walk(statement)):
        is_a_way_out = isinstance(node, _WAYS_OUT) or called(node) in ("exit", "quit")
        if is_a_way_out or names & _may_change(node):
            return ()
    return tuple(sorted(names))


def _may_change(node: ast.AST) -> set[str]:
    """Return the names that a node assigns, whose parts it assigns, or that it hands over."""
    if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
        return {root_of(node)}
    if isinstance(node, ast.Call) and called(node) not in (*_PURE_FUNCTIONS, "print", "append"):
        return _names_in(node)
    return {root_of(node.func)} if isinstance(node, ast.Call) else set()


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _differences(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    """Yield what a loop's tests look at: `i - n` for `i < n`, and `n` for `while n`."""
    for node in nodes:
        if isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            for left, comparison, right in zip(sides, node.ops, sides[1:]):
                if not isinstance(comparison, (ast.In, ast.NotIn, ast.Is, ast.IsNot)):
                    yield ast.BinOp(left, ast.Sub(), right)
        elif isinstance(node, ast.While) and not isinstance(node.test, ast.Compare):
            yield node.test


def _copied(nodes: list[ast.AST]) -> Iterator[ast.expr]:
    """Yield the values that each turn goes through, as in `L = L + [x]`, `p *= 2` or `print(L)`."""
    for node in nodes:
        if isinstance(node, ast.Assign):
            pairs = zip(_parts(node.targets[0]), _parts(node.value))
            yield from (target for target, value in pairs if isinstance(value, ast.BinOp))
        elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Mult):
            yield node.target
        elif isinstance(node, ast.Call) and called(node) == "print":
            yield from node.args
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
            first = getattr(node.args[0], "value", None) if node.args else None
            if node.func.attr in ("pop", "insert") and first == 0:  # every other item is moved
                yield node.func.value


def _parts(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple) else [node]


def _is_harmless(expression: ast.expr, just_run: list[ast.AST]) -> bool:
    """Tell whether evaluating it again changes nothing. A new index may add to a `defaultdict`."""
    for node in ast.walk(expression):
        if isinstance(node, ast.Call) and called(node) not in _PURE_FUNCTIONS:
            return False
        if isinstance(node, ast.Subscript) and node not in just_run:
            return False
        if type(node).__name__ in _WITH_EFFECTS:
            return False
    return True


def _as_a_lambda(expression: ast.expr) -> ast.Lambda:
    no_parameters = ast.arguments([], [], None, [], [], None, [])
    return ast.Lambda(no_parameters, rebuilt(expression, _as_read))


def _as_read(new: Any, old: ast.AST) -> Any:
    if hasattr(new, "ctx"):
        new.ctx = ast.Load()
    return new


def _last_name(node: ast.AST) -> str:
    """Return `items`, for `items` as for `self.items`."""
    return getattr(node, "id", "") or getattr(node, "attr", "")
