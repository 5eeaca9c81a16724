"""Facts as the teacher's page shows them.

The page declares the same shapes in `typescript/teacher/types.ts`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from grader.classroom.adjustments.facts import Fact, Who, typed_over

View = dict[str, object]


def entry(field: str, value: str, over: Iterable[Fact]) -> View:
    """Return what a field shows. The page makes a fact of it, with what is typed there."""
    return {"field": field, "value": value, "replaces": typed_over(over)}


def about(assignment: str, who: Who, scale: float | None = None) -> View:
    """Return what all the facts of one row have in common."""
    return {"assignment": assignment, "who": asdict(who), "scale": scale}


def question(text: str, choices: Mapping[str, list[View]]) -> View:
    """Return a question, with the facts that each of its answers stands for."""
    return {"text": text, "choices": [{"label": x, "facts": choices[x]} for x in choices]}
