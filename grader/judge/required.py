"""Find the names and constructs that an exercise requires, and that a function lacks."""

from __future__ import annotations

import ast
from typing import Sequence

from grader.judge.forbidden import RECURSION, Breach, words_of
from grader.submission.linking import Plan
from grader.submission.names import FUNCTIONS, called, name_of


def omission(plan: Plan, required: Sequence[str]) -> Breach | None:
    found = {word for word, _ in words_of(plan)} - {RECURSION} if required else set()
    if RECURSION in required and _is_recursive(plan):
        found.add(RECURSION)
    missing = [word for word in required if word not in found]
    return Breach(missing[0], plan.entry.place, is_missing=True) if missing else None


def _is_recursive(plan: Plan) -> bool:
    """Even through another function, an inner one or a method."""
    nodes = [node for piece in plan.pieces for node in piece.walk()]
    reached = {node.name: _callees(node) for node in nodes if isinstance(node, FUNCTIONS)}
    for middle in reached:
        for callees in reached.values():
            if middle in callees:
                callees |= reached[middle]
    return any(name in callees for name, callees in reached.items())


def _callees(function: ast.AST) -> set[str]:
    """What it calls, or hands to `map`. A branch that can never be taken calls nothing."""
    found, pending = set(), [function]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Call):
            found.add(called(node))
            found.update(map(name_of, node.args[:1] if called(node) == "map" else []))
        test = getattr(node, "test", None)
        is_dead = isinstance(test, ast.Constant) and not test.value
        others = getattr(node, "orelse", [])
        taken = others if isinstance(others, list) else [others]
        pending += taken if is_dead else ast.iter_child_nodes(node)
    return found
