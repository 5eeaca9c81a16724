"""Edits for a wrong function, a call too many, or things in the wrong order."""

from __future__ import annotations

import ast
import itertools
from typing import Any, Iterator, Sequence

from grader.model.mistakes import Nature
from grader.model.trees import called, name_of
from grader.repair.code import (
    LIKELY,
    OBVIOUS,
    PLAUSIBLE,
    RARE,
    UNUSUAL,
    Change,
    Edit,
    Where,
    first_statement,
    is_read,
)
from grader.repair.scope import Role, ScopedCode
from grader.submission.known_names import PYTHONS_NAMES

_FUNCTIONS = {
    "min": ["max"],
    "max": ["min", "len", "sum"],
    "any": ["all"],
    "all": ["any"],
    "sum": ["len", "max"],
    "len": ["sum"],
    "int": ["float", "round"],
    "round": ["int"],
    "set": ["list"],
    "tuple": ["list"],
    "sorted": ["list"],
}
_METHODS = {
    "append": ["extend", "add"],
    "extend": ["append"],
    "add": ["append"],
    "push": ["append"],
    "pop": ["remove"],
    "remove": ["pop"],
    "index": ["count"],
    "count": ["index"],
    "keys": ["values", "items"],
    "values": ["keys", "items"],
    "items": ["keys", "values"],
    "sort": ["reverse"],
    "reverse": ["sort"],
    "lower": ["upper"],
    "upper": ["lower"],
}
_NEVER_DROPPED = ("print", "range", "append", "extend", "remove", "pop", "index", "count")
_MAX_SWAPPED = 4


def _change_function(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Turn `min` into `max`, `.append` into `.extend`, or `t(i)` into `t[i]`."""
    function = call.func
    if isinstance(function, ast.Attribute):
        owner = code.operand(function.value)
        for other in _METHODS.get(function.attr, []):
            yield code.edit(Nature.FUNCTION, PLAUSIBLE, function, f"{owner}.{other}")
    for rank, other in enumerate(_FUNCTIONS.get(name_of(function), [])):
        yield code.edit(Nature.FUNCTION, UNUSUAL if rank else PLAUSIBLE, function, other)
    is_a_table = code.is_variable(name_of(function)) or isinstance(function, ast.Subscript)
    if is_a_table and len(call.args) == 1:
        text = f"{code.text(function)}[{code.text(call.args[0])}]"
        yield code.edit(Nature.INDEX, LIKELY, call, text)


def _drop_call(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Turn `f(x)` into `x`."""
    if call.args and called(call) not in _NEVER_DROPPED:
        yield code.edit(Nature.EXTRA_STEP, PLAUSIBLE, call, code.text(call.args[0]))


def _convert(code: ScopedCode, node: ast.expr) -> Iterator[Edit]:
    """Put a conversion, such as `str`, around what is added, multiplied or returned."""
    parent = code.parent(node)
    is_added = isinstance(getattr(parent, "op", None), (ast.Add, ast.Mult))
    if code.is_a_value(node) and (is_added or isinstance(parent, ast.Return)):
        functions = ("str", "int") if is_added else ("str", "int", "list", "''.join")
        for function in functions:
            yield code.edit(Nature.FUNCTION, RARE, node, f"{function}({code.text(node)})")


def _replace_length(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Turn `len(t)` into a variable."""
    if called(call) == "len":
        for name in code.without_role(Role.COLLECTION, call):
            yield code.edit(Nature.VARIABLE, UNUSUAL, call, name)


def _return_what_is_printed(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Turn `print(x)` into `return x`. The texts beside `x` are for the reader, and are dropped."""
    statement = code.statement(call)
    if name_of(call.func) != "print" or getattr(statement, "value", None) is not call:
        return
    if code.context.asked.prints and not code.context.asked.methods:
        return
    if not (isinstance(statement, (ast.Expr, ast.Return)) and code.around(call, ast.FunctionDef)):
        return
    values = [each for each in call.args if not isinstance(each, (ast.Constant, ast.Starred))]
    for value in values or call.args[:1]:
        yield code.edit(Nature.PRINT, OBVIOUS, statement, f"return {code.text(value)}", weight=0)
    if len(values) > 1:
        together = ", ".join(map(code.text, values))
        yield code.edit(Nature.PRINT, OBVIOUS, statement, f"return {together}", weight=0)


def _call_method(code: ScopedCode, node: ast.Attribute) -> Iterator[Edit]:
    """Turn `t.sort` into `t.sort()`."""
    if is_read(node) and not code.is_called(node) and code.is_a_value(node.value):
        yield code.edit(Nature.FUNCTION, LIKELY, node, f"{code.text(node)}()")


def _change_arguments(code: ScopedCode, call: ast.Call) -> Iterator[Edit]:
    """Add or remove an argument: `reverse=True`, a `key`, or a variable that nothing reads."""
    name = called(call)
    function = code.text(call.func)
    given = [code.text(each) for each in call.args]
    named = [(f"{x.arg}=" if x.arg else "**") + code.text(x.value) for x in call.keywords]

    def taking(nature: Nature, unlikeliness: int, arguments: list[str], weight: int = 1) -> Edit:
        return code.edit(nature, unlikeliness, call, f"{function}({', '.join(arguments)})", weight)

    for rank in range(len(named)):
        yield taking(Nature.SORT, PLAUSIBLE, [*given, *named[:rank], *named[rank + 1 :]])
    if name in ("sort", "sorted") and not any(each.startswith("reverse") for each in named):
        yield taking(Nature.SORT, PLAUSIBLE, [*given, *named, "reverse=True"])
    if name in ("sort", "sorted", "min", "max") and not named:
        for key in _sort_keys(code, call):
            yield taking(Nature.SORT, UNUSUAL, [*given, f"key={key}"], weight=2)
    if name == "append" and len(given) > 1:
        yield taking(Nature.PARENTHESES, LIKELY, [f"({', '.join(given)})"])
    if name in ("pop", "get"):
        yield taking(Nature.INDEX, PLAUSIBLE, [*given, "0"])
    if name in ("pop", "split", "strip"):
        yield taking(Nature.INDEX, PLAUSIBLE, [])
    if name_of(call.func) and name not in PYTHONS_NAMES:
        for rank, variable in itertools.product(range(len(given) + 1), code.variables_at(call)):
            if code.is_never_read(variable):
                yield taking(
                    Nature.VARIABLE, PLAUSIBLE, [*given[:rank], variable, *given[rank:], *named]
                )


def _sort_keys(code: ScopedCode, call: ast.Call) -> list[str]:
    """List the keys to compare by, made from the pupil's own variables."""
    keys = ["lambda e: e[0]", "lambda e: e[1]"]
    keys += [f"lambda e: e[{name}]" for name in code.without_role(Role.COLLECTION, call)]
    return keys + [f"{name}.get" for name in code.with_role(Role.COLLECTION, call)]


def _swap_items(code: ScopedCode, node: ast.Call | ast.Tuple | ast.List) -> Iterator[Edit]:
    """Swap two arguments or two items, or keep one item of a pair."""
    items = node.args if isinstance(node, ast.Call) else node.elts
    if called(node) == "print" or any(isinstance(item, ast.Starred) for item in items):
        return
    for one, other in _pairs(items):
        yield code.edit(Nature.ORDER, PLAUSIBLE, node, _with_swapped(code, node, one, other))
    if not isinstance(node, ast.Call) and is_read(node) and len(items) < 3:
        yield from (code.edit(Nature.EXTRA_STEP, UNUSUAL, node, code.text(item)) for item in items)


def _pairs(items: Sequence[Any]) -> list[tuple[Any, Any]]:
    return list(itertools.combinations(items, 2)) if len(items) <= _MAX_SWAPPED else []


def _with_swapped(code: ScopedCode, node: ast.AST, one: ast.AST, other: ast.AST) -> str:
    splices = (code.span(one), code.text(other)), (code.span(other), code.text(one))
    return code.spliced(node, *splices)


def _swap_parameters(code: ScopedCode, function: ast.FunctionDef) -> Iterator[Edit]:
    for one, other in _pairs(function.args.args):
        changes = [Change(one, code.text(other)), Change(other, code.text(one))]
        exchange = f"{one.arg}, {other.arg} = {other.arg}, {one.arg}"
        as_run = [Change(first_statement(function), exchange, Where.BEFORE)]
        yield Edit(code, Nature.ORDER, function.lineno, UNUSUAL, changes, as_run=as_run)


def _catch_everything(code: ScopedCode, handler: ast.ExceptHandler) -> Iterator[Edit]:
    if handler.type:
        yield code.edit(Nature.CONDITION, PLAUSIBLE, handler.type, "Exception")


def _swap_branches(code: ScopedCode, node: ast.IfExp) -> Iterator[Edit]:
    text = _with_swapped(code, node, node.body, node.orelse)
    yield code.edit(Nature.ORDER, UNUSUAL, node, text)


KINDS: Any = {
    ast.Call: [
        _change_function,
        _drop_call,
        _convert,
        _replace_length,
        _return_what_is_printed,
        _change_arguments,
        _swap_items,
    ],
    ast.Name: [_convert],
    ast.BinOp: [_convert],
    ast.Subscript: [_convert],
    ast.Attribute: [_call_method],
    ast.Tuple: [_swap_items],
    ast.List: [_swap_items],
    ast.ExceptHandler: [_catch_everything],
    ast.IfExp: [_swap_branches],
    ast.FunctionDef: [_swap_parameters],
}
