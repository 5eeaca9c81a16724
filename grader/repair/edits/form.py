"""Slips of form in code that parses: a misspelt name, a missing import, `print` for `return`."""

from __future__ import annotations

import ast
import builtins
import math
from typing import Collection, Iterator

from grader.model.slip import Nature
from grader.repair.code import Change, Edit, Where, called, is_read
from grader.repair.scope import Scope
from grader.submission.libraries import LIBRARY_OF, PYTHONS_NAMES, import_for, library_of
from grader.submission.names import name_of
from grader.text import nearest

_OWNERS = (list, dict, str, set, math)
_METHODS = {name for owner in _OWNERS for name in dir(owner) if not name.startswith("_")}
_TYPES = ("list", "dict", "set", "tuple", "str", "sum", "max", "min", "input", "id", "len")
_STARTING_VALUES = ("[]", "0", "{}", "''", "float('inf')")


def first_statement(function: ast.FunctionDef) -> ast.stmt:
    """The first that does something."""
    for statement in function.body:
        is_a_docstring = isinstance(getattr(statement, "value", None), ast.Constant)
        is_a_docstring = is_a_docstring and isinstance(statement, ast.Expr)
        if not (is_a_docstring or isinstance(statement, (ast.Global, ast.Nonlocal))):
            return statement
    return function.body[-1]


def edits_of_form(scope: Scope, defined: Collection[str]) -> Iterator[Edit]:
    """`defined` are the global names that have a meaning when the code runs."""
    names = [node for node in scope.code.nodes if isinstance(node, ast.Name) and is_read(node)]
    for name in dict.fromkeys(node.id for node in names):
        uses = [node for node in names if node.id == name]
        if name in scope.code.piece.reads and name not in defined and not scope.is_variable(name):
            yield from _of_an_unknown_name(scope, uses, defined)
        elif scope.is_variable(name) and hasattr(builtins, name):
            yield from _of_a_hidden_function(scope, name)
    for node in scope.code.nodes:
        if isinstance(node, ast.Attribute):
            yield from _of_a_method(scope, node)
        elif called(node) == "print" and isinstance(node, ast.Call):
            yield from _of_a_print(scope, node)


def _of_an_unknown_name(
    scope: Scope, uses: list[ast.Name], defined: Collection[str]
) -> Iterator[Edit]:
    code, first = scope.code, uses[0]
    is_called = scope.is_called(first)
    if hasattr(builtins, first.id) and (is_called or first.id not in _TYPES):
        return
    yield from _imports(scope, uses)
    variables = scope.variables_at(uses[-1])
    near = [nearest(first.id, known, 0.6) for known in (variables, defined, PYTHONS_NAMES)]
    others = [name for name in defined if name not in code.piece.binds] if is_called else variables
    for other in dict.fromkeys(filter(None, [*near, *others])):
        changes = [Change(use, other) for use in uses]
        if other in near:
            yield Edit(code, Nature.NAME, first.lineno, 1, changes, weight=0)
        else:
            yield Edit(code, Nature.VARIABLE, first.lineno, 2, changes)
    for function in [] if is_called else code.around(first, ast.FunctionDef)[:1]:
        start = first_statement(function)
        for value in _STARTING_VALUES if code.is_alone(start) else ():
            change = Change(start, f"{first.id} = {value}", Where.BEFORE)
            yield Edit(code, Nature.INITIALISATION, first.lineno, 3, [change])


def _imports(scope: Scope, uses: list[ast.Name]) -> Iterator[Edit]:
    code, first = scope.code, uses[0]
    library = library_of(first.id)
    if library and code.is_alone(code.root):
        changes = [Change(code.root, import_for(first.id) or "", Where.BEFORE)]
        member = f".{first.id}" if first.id in LIBRARY_OF else ""
        as_run = [Change(use, f"__import__('{library}'){member}") for use in uses]
        yield Edit(code, Nature.IMPORT, first.lineno, 1, changes, 0, as_run)


def _of_a_hidden_function(scope: Scope, name: str) -> Iterator[Edit]:
    """`max = max(t)`: the variable takes another name."""
    uses = scope.uses(name)
    calls = [use for use in uses if scope.is_called(use)]
    if calls and len(calls) < len(uses):
        changes = [Change(use, f"{name}_") for use in uses if use not in calls]
        as_run = [Change(use, f"__import__('builtins').{name}") for use in calls]
        yield Edit(scope.code, Nature.NAME, calls[0].lineno, 1, changes, 0, as_run)


def _of_a_method(scope: Scope, node: ast.Attribute) -> Iterator[Edit]:
    code = scope.code
    if node.attr in _METHODS or not is_read(node):
        return
    owner = code.operand(node.value)
    meant = nearest(node.attr, _METHODS, 0.7)
    if meant:
        yield code.edit(Nature.NAME, 1, node, f"{owner}.{meant}", weight=0)
    if node.attr in ("len", "length", "size"):
        whole = code.parent(node) if scope.is_called(node) else node
        yield code.edit(Nature.NAME, 1, whole or node, f"len({owner})", weight=0)


def _of_a_print(scope: Scope, call: ast.Call) -> Iterator[Edit]:
    """Only its last value is returned: the others are words for the reader."""
    code = scope.code
    statement = code.statement(call)
    if not name_of(call.func) or getattr(statement, "value", None) is not call:
        return
    if not (isinstance(statement, (ast.Expr, ast.Return)) and code.around(call, ast.FunctionDef)):
        return
    for value in _printed(call):
        yield code.edit(Nature.PRINT, 1, statement, f"return {code.text(value)}", weight=0)
    if len(call.args) > 1:
        values = ", ".join(map(code.text, call.args))
        yield code.edit(Nature.PRINT, 2, statement, f"return {values}", weight=0)


def _printed(call: ast.Call) -> list[ast.expr]:
    values = [each for each in call.args if not isinstance(each, (ast.Constant, ast.Starred))]
    return values or call.args[:1]
