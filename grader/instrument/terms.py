"""Rewrite code so that it notes the values of its variables and of its expressions, its *terms*."""

from __future__ import annotations

import ast
from typing import Any, Collection

from grader.instrument.turns import metered
from grader.model.trees import NOWHERE, call, name_of, rebuilt, root_of, variable
from grader.submission.linking import LinkedFunction
from grader.submission.names import IMPORTS, changed_by
from grader.submission.pieces import Piece, compiled
from grader.worker.meter import NOTE_A_TERM

_TERMS = (
    *(ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.UnaryOp, ast.Compare),
    *(ast.BoolOp, ast.IfExp, ast.List, ast.ListComp, ast.DictComp, ast.JoinedStr),
)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr)


def noting_its_terms(
    linked: LinkedFunction, pieces: Collection[Piece]
) -> tuple[LinkedFunction, list[ast.expr]]:
    """Return the function, metered, and the terms of these pieces, by the rank that it notes.

    A variable is noted where it is read, and after each statement that may change it.
    """
    terms: list[ast.expr] = []

    def noted(value: ast.expr, term: ast.expr) -> ast.expr:
        terms.append(term)
        return call(NOTE_A_TERM, ast.Constant(len(terms) - 1, **NOWHERE), value)

    def finish(new: Any, old: ast.AST) -> Any:
        new = metered(new, old)
        if isinstance(old, _TERMS) and isinstance(getattr(old, "ctx", ast.Load()), ast.Load):
            return noted(new, old)
        changed = _changed_variables(old) if isinstance(old, _SIMPLE) else []
        after = [ast.Expr(noted(variable(each.id), each), **NOWHERE) for each in changed]
        return [new, *after] if after else new

    steps = []
    for step in linked.steps:
        node = step.piece.node
        if node and not isinstance(node, IMPORTS):
            is_observed = any(step.piece is piece for piece in pieces)
            tree = rebuilt(node, finish if is_observed else metered)
            step = step._replace(
                code=compiled(step.piece.block, tree if isinstance(tree, list) else [tree])
            )
        steps.append(step)
    return linked._replace(steps=steps), terms


def _changed_variables(statement: ast.stmt) -> list[ast.Name]:
    """Return the variables that a statement gives a value to, or whose contents it changes."""
    if isinstance(statement, ast.Expr):
        names = set(map(changed_by, ast.walk(statement)))
    else:
        targets = getattr(statement, "targets", None) or [vars(statement)["target"]]
        names = {root_of(each) for target in targets for each in getattr(target, "elts", [target])}
    uses = {name_of(node): node for node in ast.walk(statement) if isinstance(node, ast.Name)}
    return [uses[name] for name in sorted(names & uses.keys())]
