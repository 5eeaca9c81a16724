"""Read the names in a syntax tree, copy it with changes, and make the nodes that those need."""

from __future__ import annotations

import ast
from typing import Any, Callable

NOWHERE: Any = {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}

# It is given a node's copy and the node, and returns what takes its place: a node or statements.
Finish = Callable[[Any, ast.AST], Any]


def rebuilt(node: ast.AST, finish: Finish) -> Any:
    """Return a new tree, with `finish` applied from the leaves up. The old one is left as it is."""
    new = type(node).__new__(type(node))
    fields = vars(new)
    for name, held in vars(node).items():
        if isinstance(held, list):
            held = all_rebuilt(held, finish)
        elif isinstance(held, ast.AST) and held._fields and name != "pattern":
            held = rebuilt(held, finish)
        fields[name] = held
    return finish(new, node)


def all_rebuilt(items: list[Any], finish: Finish) -> list[Any]:
    new = []
    for item in items:
        if isinstance(item, ast.AST):
            item = rebuilt(item, finish)
        new += item if isinstance(item, list) else [item]
    return new


def variable(name: str) -> ast.Name:
    return ast.Name(name, ast.Load(), **NOWHERE)


def call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(variable(function), list(arguments), [], **NOWHERE)


def name_of(node: ast.AST | None) -> str:
    """Return the name of the variable that the node is, or nothing."""
    return node.id if isinstance(node, ast.Name) else ""


def called(node: ast.AST | None) -> str:
    """Return the name of the function or method that the node calls, or nothing."""
    if not isinstance(node, ast.Call):
        return ""
    return str(getattr(node.func, "id", "") or getattr(node.func, "attr", ""))


def root_of(node: ast.AST) -> str:
    """Return the variable that an expression starts from: `table`, for `table[0].size`."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return name_of(node)


def is_idle(statement: ast.stmt) -> bool:
    """Tell whether a statement does nothing, as `pass` or a docstring."""
    return is_a_docstring(statement) or isinstance(statement, ast.Pass)


def is_a_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def blocks_of(node: ast.AST | None) -> list[list[ast.stmt]]:
    """Return the lists of statements that a node holds directly."""
    blocks = [getattr(node, field, None) for field in ("body", "orelse", "finalbody")]
    return [block for block in blocks if block and isinstance(block, list)]
