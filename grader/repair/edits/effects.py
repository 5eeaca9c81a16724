"""Edits for a result that is given the wrong way, when it must be printed, stored or raised."""

from __future__ import annotations

import ast
from typing import Any, Iterator

from grader.model.mistakes import Nature
from grader.model.trees import called, name_of
from grader.repair.code import LIKELY, OBVIOUS, PLAUSIBLE, Change, Edit, Where
from grader.repair.scope import ScopedCode
from grader.submission.names import parameters_of


def _print_what_is_returned(code: ScopedCode, node: ast.Return) -> Iterator[Edit]:
    if not (code.context.asked.prints and node.value and code.is_alone(node)):
        return
    values = node.value.elts if isinstance(node.value, ast.Tuple) else [node.value]
    call = f"print({', '.join(map(code.text, values))})"
    yield code.edit(Nature.PRINT, OBVIOUS, node, f"{call}\nreturn", weight=0)
    yield code.edit(Nature.PRINT, LIKELY, node, call, weight=0)


def _store_what_is_returned(code: ScopedCode, node: ast.Return) -> Iterator[Edit]:
    """Turn `return u` into `t[:] = u`."""
    if not (node.value and code.is_alone(node)):
        return
    for name in _parameters_to_change(code, node):
        yield code.edit(
            Nature.COPY, PLAUSIBLE, node, f"{name}[:] = {code.text(node.value)}\nreturn"
        )


def _refill_parameter(code: ScopedCode, node: ast.Assign) -> Iterator[Edit]:
    """Turn `t = sorted(t)`, which only gives the name another meaning, into `t[:] = sorted(t)`."""
    name = name_of(node.targets[0])
    if name in _parameters_to_change(code, node) and len(node.targets) == 1:
        yield code.edit(Nature.COPY, LIKELY, node, f"{name}[:] = {code.text(node.value)}")


def _parameters_to_change(code: ScopedCode, node: ast.AST) -> list[str]:
    """Return the parameters of the node's function, if the exercise asks for a change in place."""
    if not code.context.asked.in_place:
        return []
    function = code.innermost(node, ast.FunctionDef)
    return parameters_of(function) if function else []


def _raise_exception(code: ScopedCode, node: ast.Return | ast.Expr) -> Iterator[Edit]:
    """Raise an exception that is returned, or made and dropped."""
    if node.value and (called(node.value) or name_of(node.value)) in code.context.asked.raises:
        yield code.edit(Nature.FLOW, LIKELY, node, f"raise {code.text(node.value)}")


def _change_exception(code: ScopedCode, node: ast.Raise) -> Iterator[Edit]:
    for kind in code.context.asked.raises:
        yield code.edit(Nature.FUNCTION, PLAUSIBLE, node, f"raise {kind}")


def _convert_input(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Put `int` or `float` around `input`, which gives a text."""
    if name_of(call.func) == "input" and called(code.parent(call)) not in ("int", "float"):
        for kind in ("int", "float"):
            yield code.edit(Nature.FUNCTION, LIKELY, call, f"{kind}({code.text(call)})")
    if name_of(call.func) == "int" and call.args and called(call.args[0]) == "input":
        yield code.edit(Nature.FUNCTION, LIKELY, call.func, "float")


def _change_line_ending(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Change the `end` or `sep` of a `print`, or end the line after its loop."""
    statement = code.statement(call)
    if not (code.context.asked.prints and name_of(call.func) == "print"):
        return
    values = [code.text(argument) for argument in call.args]
    for option in ("", "end=''", "end=' '", "sep=''"):
        text = f"print({', '.join(filter(None, [*values, option]))})"
        yield code.edit(Nature.CONSTANT, PLAUSIBLE, call, text)
    loop = code.innermost(call, ast.For)
    if call.keywords and loop:
        change = Change(loop, "print()", Where.AFTER)
        yield from code.addition(Nature.MISSING_STEP, PLAUSIBLE, statement.lineno, change)


def _skip_header(code: ScopedCode, loop: ast.For) -> Iterator[Edit]:
    """Skip the first line of a table, which names its columns."""
    if code.context.asked.reads_files and called(loop.iter) != "range":
        text = f"list({code.text(loop.iter)})[1:]"
        yield code.edit(Nature.MISSING_STEP, PLAUSIBLE, loop.iter, text)


def _call_main_function(code: ScopedCode, function: ast.FunctionDef) -> Iterator[Edit]:
    """Call the function of a program that defines it and never starts it."""
    is_inside = bool(code.around(function, ast.FunctionDef))
    is_called = any(name_of(node) == function.name for node in code.nodes)
    if code.context.asked.prints and is_inside and not (is_called or function.args.args):
        change = Change(function, f"{function.name}()", Where.AFTER)
        yield Edit(code, Nature.MISSING_STEP, function.lineno, LIKELY, [change])


KINDS: Any = {
    ast.For: [_skip_header],
    ast.FunctionDef: [_call_main_function],
    ast.Return: [_print_what_is_returned, _store_what_is_returned, _raise_exception],
    ast.Expr: [_raise_exception],
    ast.Assign: [_refill_parameter],
    ast.Raise: [_change_exception],
    ast.Call: [_convert_input, _change_line_ending],
}
