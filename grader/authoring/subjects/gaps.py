"""Find what a question's cases leave untried in the correction: a threshold, or a branch."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.authoring.subjects.bench import Bench
from grader.authoring.subjects.variations import thresholds_in
from grader.execution.variants import replaced
from grader.instrument.mutations import off_bounds
from grader.model.case import Case
from grader.submission.linking import LinkedFunction

Reserve = Callable[[], Sequence[Case]]  # more cases, from the plainest, made when they are needed

_MAX_CHANGES = 16
_A_CRASH = ast.parse("[][0]").body[0]


class Reserves(NamedTuple):
    usual: Reserve
    rounded: Reserve
    wide: Reserve


def fill_gaps(bench: Bench, cases: list[Case], reserves: Reserves) -> tuple[list[Case], list[int]]:
    """Return the cases with those that fill a gap, and the lines that none of them reaches."""
    linked = bench.linked(bench.reference)
    cases, unreached = list(cases), []

    def is_seen(changed: LinkedFunction, *others: Reserve) -> bool:
        """Tell whether a case shows a change, after adding the first that does."""
        if bench.failed_by(changed, cases):
            return True
        shown = next(filter(None, (bench.failed_by(changed, more()) for more in others)), [])
        cases.extend(shown[:1])
        return bool(shown)

    for statement in list(_branches(bench.node))[:_MAX_CHANGES]:
        if not is_seen(replaced(linked, statement, _A_CRASH), reserves.usual, reserves.wide):
            unreached.append(statement.lineno)
    tests = [x for piece in linked.pieces for x in piece.walk() if isinstance(x, ast.Compare)]
    for test, change in [(x, y) for x in tests for y in off_bounds(x)][:_MAX_CHANGES]:
        thresholds = thresholds_in([test])
        is_far_from_zero = any(abs(each) > 2 or each % 1 for each in thresholds)
        more = [reserves.rounded if is_far_from_zero else reserves.wide] if thresholds else []
        is_seen(replaced(linked, test, change), reserves.usual, *more)
    return cases, unreached


def _branches(function: ast.FunctionDef) -> Iterator[ast.stmt]:
    """Yield the first statement of each branch, and the `return` that ends the function."""
    for node in ast.walk(function):
        if isinstance(node, (ast.If, ast.ExceptHandler)):
            yield node.body[0]
            yield from getattr(node, "orelse", [])[:1]
    yield from (each for each in function.body[-1:] if isinstance(each, ast.Return))
