"""The names that a piece of a teacher's code reads and binds, from its syntax tree alone."""

from __future__ import annotations

import ast

from grader.model.trees import name_of
from grader.submission.names import FUNCTIONS, own_scope


def names_read(node: ast.AST) -> set[str]:
    """But for those that a function, a lambda or a comprehension of its own gives a meaning."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    found = set().union(*map(names_read, ast.iter_child_nodes(node)))
    if isinstance(node, ast.AugAssign):
        found.add(name_of(node.target))
    if isinstance(node, (*FUNCTIONS, ast.Lambda)):
        inside = list(ast.walk(node))
        found -= {each.arg for each in inside if isinstance(each, ast.arg)}
        shared = {name for x in inside if isinstance(x, ast.Global) for name in x.names}
        found -= {x.id for x in inside if isinstance(x, ast.Name) and _is_stored(x)} - shared
    for clause in getattr(node, "generators", ()):
        found -= set(map(name_of, ast.walk(clause.target))) - names_read(clause.iter)
    if isinstance(node, ast.For):
        found -= set(map(name_of, ast.walk(node.target))) - names_read(node.iter)
    return found - {""}


def _is_stored(node: ast.Name) -> bool:
    return isinstance(node.ctx, ast.Store)


def names_bound(node: ast.AST) -> set[str]:
    nodes = list(own_scope(node))
    inner = {x for each in nodes if isinstance(each, ast.comprehension) for x in ast.walk(each)}
    names = {x.id for x in nodes if isinstance(x, ast.Name) and _is_stored(x) and x not in inner}
    names |= {x.name for x in nodes if isinstance(x, (*FUNCTIONS, ast.ClassDef))}
    aliases = [each for each in nodes if isinstance(each, ast.alias)]
    return names | {each.asname or each.name.partition(".")[0] for each in aliases}
