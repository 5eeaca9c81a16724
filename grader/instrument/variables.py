"""A function that gives its variables as they end up, in place of its result."""

from __future__ import annotations

import ast
from typing import Any

from grader.model.trees import NOWHERE, call, rebuilt, variable
from grader.submission.linking import LinkedFunction
from grader.submission.names import body_nodes
from grader.submission.pieces import compiled


def giving_its_variables(linked: LinkedFunction) -> LinkedFunction | None:
    """Return a function that gives its variables, however it ends, in place of its result.

    Return None if it is not a plain `def`.
    """
    piece = linked.entry.piece
    function = piece.node
    if not isinstance(function, ast.FunctionDef):
        return None
    own = set(body_nodes(function))
    variables = ast.Return(call("locals"), **NOWHERE)

    def finish(new: Any, old: ast.AST) -> Any:
        if old is function:
            handler = ast.ExceptHandler(variable("Exception"), None, [variables], **NOWHERE)
            new.body = [ast.Try(new.body, [handler], [], [], **NOWHERE), variables]
        return variables if isinstance(old, ast.Return) and old in own else new

    try:
        code = compiled(piece.block, [rebuilt(function, finish)])
    except (SyntaxError, RecursionError):
        return None
    return linked._replace(
        steps=[step._replace(code=code) if step.piece is piece else step for step in linked.steps]
    )
