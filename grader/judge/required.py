"""Find the names and constructs that an exercise requires, and that a function lacks."""

from __future__ import annotations

import ast
from typing import Collection, Sequence

from grader.judge.forbidden import RECURSION, Breach, words_of
from grader.model.trees import called, name_of
from grader.submission.linking import Plan
from grader.submission.names import FUNCTIONS


def omission(plan: Plan, required: Sequence[str], lent: Collection[str]) -> Breach | None:
    """`lent` are the supplied names and the other exercises', which the file may define too."""
    found = {word for word, _ in words_of(plan)} - {RECURSION} if required else set()
    found.update(name for piece in plan.pieces for name in piece.reads if name in lent)
    if RECURSION in required and _is_recursive(plan):
        found.add(RECURSION)
    missing = [word for word in required if word not in found]
    return Breach(missing[0], plan.entry.place, is_missing=True) if missing else None


def _is_recursive(plan: Plan) -> bool:
    """Even through another function, an inner one or a method."""
    nodes = [node for piece in plan.pieces for node in piece.walk()]
    methods = [each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body]
    reached: dict[str, set[str]] = {}
    for function in (node for node in nodes if isinstance(node, FUNCTIONS)):
        name = f".{function.name}" if function in methods else function.name
        reached.setdefault(name, set()).update(_callees(function))
    for middle in reached:
        for callees in reached.values():
            if middle in callees:
                callees |= reached[middle]
    return any(name in callees for name, callees in reached.items())


def _spelt(callee: ast.expr) -> str:
    """A method has a dot: `t.count(x)` is no call to a function `count`."""
    return f".{callee.attr}" if isinstance(callee, ast.Attribute) else name_of(callee)


def _callees(function: ast.AST) -> set[str]:
    """What it calls, or hands to `map`. A branch that can never be taken calls nothing."""
    found: set[str] = set()
    pending = [function]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Call):
            mapped = node.args[:1] if called(node) == "map" else []
            found.update(map(_spelt, [node.func, *mapped]))
        test = getattr(node, "test", None)
        is_dead = isinstance(test, ast.Constant) and not test.value
        others = getattr(node, "orelse", [])
        taken = others if isinstance(others, list) else [others]
        pending += taken if is_dead else ast.iter_child_nodes(node)
    return found
