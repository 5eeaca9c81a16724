"""Rewrite code so that its turns are a fair count of its work, Python's own loops included."""

from __future__ import annotations

import ast
from typing import Any

from grader.instrument.turns import counted
from grader.model.trees import NOWHERE, call, called, rebuilt
from grader.submission.linking import LinkedFunction
from grader.submission.names import IMPORTS
from grader.submission.pieces import compiled
from grader.worker.meter import SEARCHED, THROUGH

# Python loops inside these. Copying or slicing is left out: a dichotomy on slices is still one.
_ON_THEIR_ARGUMENTS = (
    *("sum", "min", "max", "any", "all", "sorted", "set", "frozenset", "dict", "map", "filter"),
    *("Counter", "nsmallest", "nlargest", "array", "asarray", "indexOf", "countOf", "contains"),
)
_ON_THEIR_OBJECT = ("index", "count", "remove", "sort", "find", "rfind", "__contains__")


def counting_steps(linked: LinkedFunction) -> LinkedFunction:
    """Return the linked function, counting its work fairly: Python's own loops count too."""
    steps = []
    for step in linked.steps:
        node = step.piece.node
        if node and not isinstance(node, IMPORTS):
            step = step._replace(
                code=compiled(step.piece.block, [rebuilt(node, _counting_pythons_loops)])
            )
        steps.append(step)
    return linked._replace(steps=steps)


def _counting_pythons_loops(new: Any, old: ast.AST) -> Any:
    if isinstance(new, ast.Assert):  # checking that a list is sorted is no part of the search
        return ast.Pass(**NOWHERE)
    if isinstance(new, ast.Compare) and isinstance(new.ops[-1], (ast.In, ast.NotIn)):
        new.comparators[-1] = call(SEARCHED, new.comparators[-1])
    elif called(new) in _ON_THEIR_OBJECT and isinstance(new.func, ast.Attribute):
        new.func.value = call(THROUGH, new.func.value)
    elif called(new) in _ON_THEIR_ARGUMENTS and not _compares_two(new):
        new.args = [x if isinstance(x, ast.Starred) else call(THROUGH, x) for x in new.args]
    return counted(new)


def _compares_two(node: ast.Call) -> bool:
    return called(node) in ("min", "max") and len(node.args) > 1
