"""Decide what a question's cases look at: a result, an object's attributes, or an argument."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from typing import Any

from grader.authoring.reference import returns_a_value
from grader.authoring.subjects.bench import Bench
from grader.authoring.subjects.cases import View
from grader.authoring.subjects.samples import Sample, Thing
from grader.model.trees import called, name_of
from grader.model.values import Instance, Transcript


def view_of(bench: Bench, samples: list[Sample]) -> View:
    """Look at its result, at what a method changes of its object, and at a procedure's work."""
    has_a_result, is_a_method = returns_a_value(bench.node), "." in bench.name
    attributes = _changed_attributes(bench, samples) if is_a_method else ()
    known = [name for name in dict.fromkeys(attributes) if name in bench.words]
    ranks = range(is_a_method, 0 if bench.name.endswith(".__init__") else len(samples[0]))
    watched = [n for n in ranks if not has_a_result or _is_of_its_own_class(bench, samples[0][n])]
    changed = [n for n in watched if any(x != y for x, y in _states(bench, samples, n))]
    view = View(has_a_result, known, changed)
    if not any(view):
        prints = any(called(node) == "print" for node in ast.walk(bench.node))
        raise bench.refusal("ne fait qu'afficher" if prints else "n'a pas de résultat à comparer")
    return view


def _is_of_its_own_class(bench: Bench, argument: Any) -> bool:
    """Tell whether it is like the other account of a transfer, whose change is asked for."""
    return isinstance(argument, Thing) and bench.name.startswith(f"{argument.kind}.")


def _changed_attributes(bench: Bench, samples: list[Sample]) -> Iterator[str]:
    """Yield what a method changes, or sets: the constructor may have called it already."""
    own = [each for each in ast.walk(bench.node) if isinstance(each, ast.Attribute)]
    own = [each for each in own if name_of(each.value) in bench.reference.parameters[:1]]
    yield from (each.attr for each in own if isinstance(each.ctx, ast.Store))
    for before, after in _states(bench, samples, 0):
        old = before.attributes if isinstance(before, Instance) else {}
        new = after.attributes if isinstance(after, Instance) else {}
        yield from (name for name, value in new.items() if old.get(name, ...) != value)


def _states(bench: Bench, samples: list[Sample], rank: int) -> Iterator[tuple[Any, Any]]:
    """Yield an argument as it is before each call, and after. A new object has no before."""
    for outcome in bench.try_out(samples, View(False, arguments=[rank], also_before=True)):
        if isinstance(outcome.value, Transcript) and not outcome.failure:
            shown = [None, None, *(step for step in outcome.value.steps if step is not None)]
            yield shown[-2], shown[-1]
