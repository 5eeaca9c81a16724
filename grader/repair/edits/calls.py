"""The wrong function, a call too many, or things in the wrong order."""

from __future__ import annotations

import ast
import itertools
from typing import Any, Iterator, Sequence

from grader.model.mistakes import Nature
from grader.model.trees import called, name_of
from grader.repair.code import Change, Edit, EditableCode, Where, first_statement, is_read
from grader.repair.scope import Role, Scope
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


def another_function(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    code, function = scope.code, call.func
    if isinstance(function, ast.Attribute):
        owner = code.operand(function.value)
        for other in _METHODS.get(function.attr, []):
            yield code.edit(Nature.FUNCTION, 2, function, f"{owner}.{other}")
    for rank, other in enumerate(_FUNCTIONS.get(name_of(function), [])):
        yield code.edit(Nature.FUNCTION, 3 if rank else 2, function, other)
    is_a_table = scope.is_variable(name_of(function)) or isinstance(function, ast.Subscript)
    if is_a_table and len(call.args) == 1:
        text = f"{code.text(function)}[{code.text(call.args[0])}]"
        yield code.edit(Nature.INDEX, 1, call, text)


def no_call(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    if call.args and called(call) not in _NEVER_DROPPED:
        yield scope.code.edit(Nature.EXTRA_STEP, 2, call, scope.code.text(call.args[0]))


def a_conversion(scope: Scope, node: ast.expr) -> Iterator[Edit]:
    """Of what is added, or returned."""
    code, parent = scope.code, scope.code.parent(node)
    is_added = isinstance(getattr(parent, "op", None), (ast.Add, ast.Mult))
    if scope.is_a_value(node) and (is_added or isinstance(parent, ast.Return)):
        functions = ("str", "int") if is_added else ("str", "int", "''.join")
        for function in functions:
            yield code.edit(Nature.FUNCTION, 4, node, f"{function}({code.text(node)})")


def a_variable_for_a_length(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    if called(call) == "len":
        for name in scope.others_than(Role.COLLECTION, call):
            yield scope.code.edit(Nature.VARIABLE, 3, call, name)


def returns_what_it_prints(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    """Only one value is returned: the others are words for the reader."""
    code = scope.code
    statement = code.statement(call)
    if name_of(call.func) != "print" or getattr(statement, "value", None) is not call:
        return
    if scope.context.asked.prints and not scope.context.asked.methods:
        return
    if not (isinstance(statement, (ast.Expr, ast.Return)) and code.around(call, ast.FunctionDef)):
        return
    values = [each for each in call.args if not isinstance(each, (ast.Constant, ast.Starred))]
    for value in values or call.args[:1]:
        yield code.edit(Nature.PRINT, 0, statement, f"return {code.text(value)}", weight=0)
    if len(values) > 1:
        together = ", ".join(map(code.text, values))
        yield code.edit(Nature.PRINT, 0, statement, f"return {together}", weight=0)


def parentheses_forgotten(scope: Scope, node: ast.Attribute) -> Iterator[Edit]:
    """`t.sort`, or `t.append[x]`."""
    code = scope.code
    if is_read(node) and not scope.is_called(node) and scope.is_a_value(node.value):
        yield code.edit(Nature.FUNCTION, 1, node, f"{code.text(node)}()")


def other_arguments(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    code, name = scope.code, called(call)
    function = code.text(call.func)
    given = [code.text(each) for each in call.args]
    named = [(f"{x.arg}=" if x.arg else "**") + code.text(x.value) for x in call.keywords]

    def taking(nature: Nature, unlikeliness: int, arguments: list[str], weight: int = 1) -> Edit:
        return code.edit(nature, unlikeliness, call, f"{function}({', '.join(arguments)})", weight)

    for rank in range(len(named)):
        yield taking(Nature.SORT, 2, [*given, *named[:rank], *named[rank + 1 :]])
    if name in ("sort", "sorted") and not any(each.startswith("reverse") for each in named):
        yield taking(Nature.SORT, 2, [*given, *named, "reverse=True"])
    if name in ("sort", "sorted", "min", "max") and not named:
        for key in _keys(scope, call):
            yield taking(Nature.SORT, 3, [*given, f"key={key}"], weight=2)
    if name == "append" and len(given) > 1:
        yield taking(Nature.PARENTHESES, 1, [f"({', '.join(given)})"])
    if name in ("pop", "get"):
        yield taking(Nature.INDEX, 2, [*given, "0"])
    if name in ("pop", "split", "strip"):
        yield taking(Nature.INDEX, 2, [])
    if name_of(call.func) and name not in PYTHONS_NAMES:
        for rank, variable in itertools.product(range(len(given) + 1), scope.variables_at(call)):
            if scope.is_never_read(variable):
                yield taking(Nature.VARIABLE, 2, [*given[:rank], variable, *given[rank:], *named])


def _keys(scope: Scope, call: ast.Call) -> list[str]:
    """What to compare by, of what the pupil has built."""
    keys = ["lambda e: e[0]", "lambda e: e[1]"]
    keys += [f"lambda e: e[{name}]" for name in scope.others_than(Role.COLLECTION, call)]
    return keys + [f"{name}.get" for name in scope.having(Role.COLLECTION, call)]


def swapped_items(scope: Scope, node: ast.Call | ast.Tuple | ast.List) -> Iterator[Edit]:
    items = node.args if isinstance(node, ast.Call) else node.elts
    if called(node) == "print" or any(isinstance(item, ast.Starred) for item in items):
        return
    code = scope.code
    for one, other in _pairs(items):
        yield code.edit(Nature.ORDER, 2, node, _with_swapped(code, node, one, other))
    if not isinstance(node, ast.Call) and is_read(node) and len(items) < 3:
        yield from (code.edit(Nature.EXTRA_STEP, 3, node, code.text(item)) for item in items)


def _pairs(items: Sequence[Any]) -> list[tuple[Any, Any]]:
    return list(itertools.combinations(items, 2)) if len(items) <= _MAX_SWAPPED else []


def _with_swapped(code: EditableCode, node: ast.AST, one: ast.AST, other: ast.AST) -> str:
    splices = (code.span(one), code.text(other)), (code.span(other), code.text(one))
    return code.spliced(node, *splices)


def swapped_parameters(scope: Scope, function: ast.FunctionDef) -> Iterator[Edit]:
    code = scope.code
    for one, other in _pairs(function.args.args):
        changes = [Change(one, code.text(other)), Change(other, code.text(one))]
        exchange = f"{one.arg}, {other.arg} = {other.arg}, {one.arg}"
        as_run = [Change(first_statement(function), exchange, Where.BEFORE)]
        yield Edit(code, Nature.ORDER, function.lineno, 3, changes, as_run=as_run)


def another_exception(scope: Scope, handler: ast.ExceptHandler) -> Iterator[Edit]:
    if handler.type:
        yield scope.code.edit(Nature.CONDITION, 2, handler.type, "Exception")


def swapped_branches(scope: Scope, node: ast.IfExp) -> Iterator[Edit]:
    text = _with_swapped(scope.code, node, node.body, node.orelse)
    yield scope.code.edit(Nature.ORDER, 3, node, text)


KINDS: Any = {
    ast.Call: [
        another_function,
        no_call,
        a_conversion,
        a_variable_for_a_length,
        returns_what_it_prints,
        other_arguments,
        swapped_items,
    ],
    ast.Name: [a_conversion],
    ast.BinOp: [a_conversion],
    ast.Subscript: [a_conversion],
    ast.Attribute: [parentheses_forgotten],
    ast.Tuple: [swapped_items],
    ast.List: [swapped_items],
    ast.ExceptHandler: [another_exception],
    ast.IfExp: [swapped_branches],
    ast.FunctionDef: [swapped_parameters],
}
