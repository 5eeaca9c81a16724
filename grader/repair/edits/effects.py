"""The right result, given the wrong way: returned, when it must be printed, stored or raised."""

from __future__ import annotations

import ast
from typing import Any, Iterator

from grader.model.mistakes import Nature
from grader.model.trees import called, name_of
from grader.repair.code import Change, Edit, Where, line_of
from grader.repair.scope import Scope
from grader.submission.names import parameters_of


def prints_what_it_returns(scope: Scope, node: ast.Return) -> Iterator[Edit]:
    code = scope.code
    if not (scope.context.asked.prints and node.value and code.is_alone(node)):
        return
    values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
    call = f"print({', '.join(map(code.text, values))})"
    yield code.edit(Nature.PRINT, 0, node, f"{call}\nreturn", weight=0)
    yield code.edit(Nature.PRINT, 1, node, call, weight=0)


def _parameters_around(scope: Scope, node: ast.AST) -> list[str]:
    """Those of its function, if the exercise asks for a change in place."""
    if not scope.context.asked.in_place:
        return []
    function = scope.code.innermost(node, ast.FunctionDef)
    return parameters_of(function) if function else []


def stores_what_it_returns(scope: Scope, node: ast.Return) -> Iterator[Edit]:
    code = scope.code
    if not (node.value and code.is_alone(node)):
        return
    for name in _parameters_around(scope, node):
        yield code.edit(Nature.COPY, 2, node, f"{name}[:] = {code.text(node.value)}\nreturn")


def refills_its_parameter(scope: Scope, node: ast.Assign) -> Iterator[Edit]:
    """`t = sorted(t)` only gives the name another meaning."""
    name = name_of(node.targets[0])
    if name in _parameters_around(scope, node) and len(node.targets) == 1:
        yield scope.code.edit(Nature.COPY, 1, node, f"{name}[:] = {scope.code.text(node.value)}")


def raises_in_its_place(scope: Scope, node: ast.Return | ast.Expr) -> Iterator[Edit]:
    """`return ValueError(…)`, or an exception that is made and dropped."""
    if node.value and (called(node.value) or name_of(node.value)) in scope.context.asked.raises:
        yield scope.code.edit(Nature.FLOW, 1, node, f"raise {scope.code.text(node.value)}")


def another_exception(scope: Scope, node: ast.Raise) -> Iterator[Edit]:
    for kind in scope.context.asked.raises:
        yield scope.code.edit(Nature.FUNCTION, 2, node, f"raise {kind}")


def converts_what_is_typed(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    """What is typed is a text, until it is converted."""
    code = scope.code
    if name_of(call.func) == "input" and called(code.parent(call)) not in ("int", "float"):
        for kind in ("int", "float"):
            yield code.edit(Nature.FUNCTION, 1, call, f"{kind}({code.text(call)})")
    if name_of(call.func) == "int" and call.args and called(call.args[0]) == "input":
        yield code.edit(Nature.FUNCTION, 1, call.func, "float")


def another_ending(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    """A line that is broken, or never ended."""
    code, statement = scope.code, scope.code.statement(call)
    if not (scope.context.asked.prints and name_of(call.func) == "print"):
        return
    values = [code.text(argument) for argument in call.args]
    for option in ("", "end=''", "end=' '", "sep=''"):
        text = f"print({', '.join(filter(None, [*values, option]))})"
        yield code.edit(Nature.CONSTANT, 2, call, text)
    loop = code.innermost(call, ast.For)
    if call.keywords and loop and code.is_alone(loop):
        change = Change(loop, "print()", Where.AFTER)
        yield Edit(code, Nature.MISSING_STEP, line_of(statement), 2, [change])


def skips_the_header(scope: Scope, loop: ast.For) -> Iterator[Edit]:
    """The first line of a table names its columns."""
    if scope.context.asked.reads_files and called(loop.iter) != "range":
        text = f"list({scope.code.text(loop.iter)})[1:]"
        yield scope.code.edit(Nature.MISSING_STEP, 2, loop.iter, text)


def calls_what_it_defines(scope: Scope, function: ast.FunctionDef) -> Iterator[Edit]:
    """A program that is written as a function, and never started."""
    code = scope.code
    is_inside = bool(code.around(function, ast.FunctionDef))
    is_called = any(name_of(node) == function.name for node in code.nodes)
    if scope.context.asked.prints and is_inside and not (is_called or function.args.args):
        change = Change(function, f"{function.name}()", Where.AFTER)
        yield Edit(code, Nature.MISSING_STEP, line_of(function), 1, [change])


KINDS: Any = {
    ast.For: [skips_the_header],
    ast.FunctionDef: [calls_what_it_defines],
    ast.Return: [prints_what_it_returns, stores_what_it_returns, raises_in_its_place],
    ast.Expr: [raises_in_its_place],
    ast.Assign: [refills_its_parameter],
    ast.Raise: [another_exception],
    ast.Call: [converts_what_is_typed, another_ending],
}
