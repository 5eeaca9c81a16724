"""One exercise across a class, as the teacher reviews it: the doubtful first, look-alikes together.

The order follows the computed results alone, so that nothing moves as the teacher decides.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from grader.classroom.adjustments.facts import key_of
from grader.classroom.exports import wording
from grader.classroom.exports.overview import likeness_of
from grader.classroom.gradebook import Gradebook
from grader.classroom.rows import Row
from grader.common.text import number, printable
from grader.html import template
from grader.model.result import Listing, Place, Status, Verdict
from grader.site.engine.entries import View


class _Urgency(IntEnum):
    DOUBTFUL, WRONG, UNTRIED, RIGHT, MISSING = range(5)


class _Kind(NamedTuple):
    """What the copies of a group have in common."""

    urgency: _Urgency
    title: str
    likeness: object = None  # None if they are only listed together
    points: float = 0


def verdict_of(row: Row, id: str) -> Verdict | None:
    """Return the grader's own verdict on an exercise."""
    return next((verdict for verdict in row.computed_verdicts if verdict.id == id), None)


def is_doubtful(verdict: Verdict | None) -> bool:
    """Tell whether it needs a look of its own. One that waits on a question does not."""
    if verdict is None or verdict.questions:
        return False
    return bool(verdict.to_review) or verdict.status is Status.UNGRADED


def numbers_of(rows: Sequence[Row]) -> list[int]:
    """Return a number to show for each hidden name. It says nothing of their order."""
    shuffled = {row: rank for rank, row in enumerate(sorted(rows, key=lambda x: key_of(x.name)), 1)}
    return [shuffled[row] for row in rows]


def exercises_of(book: Gradebook) -> list[View]:
    return [
        {
            "id": item.exercise,
            "name": item.name,
            "top": book.tops[item.exercise],
            "groups": _groups(book.rows, item.exercise),
        }
        for item in book.assignment.items
    ]


def _groups(rows: Sequence[Row], id: str) -> list[View]:
    groups: dict[_Kind, list[int]] = defaultdict(list)
    for _, rank in sorted(zip(numbers_of(rows), range(len(rows)))):
        kind = _kind_of(verdict_of(rows[rank], id))
        groups[kind._replace(likeness=None, points=0) if rows[rank].doubts else kind].append(rank)
    for kind in [x for x, ranks in groups.items() if x.likeness and len(ranks) == 1]:
        groups[kind._replace(likeness=None, points=0)] += groups.pop(kind)
    ordered = sorted(groups, key=lambda x: (x.urgency, not x.likeness, -len(groups[x]), x.title))
    return [
        {"title": printable(x.title), "ranks": groups[x], "areAlike": x.likeness is not None}
        for x in ordered
    ]


def _kind_of(verdict: Verdict | None) -> _Kind:
    if verdict is None:
        return _Kind(_Urgency.MISSING, "Sans copie notée")
    if verdict.by_hand:
        title = "À noter à la main" if verdict.answer else "Sans réponse"
        return _Kind(_Urgency.DOUBTFUL, title, (" ".join(verdict.answer.split()),))
    if verdict.status is Status.UNGRADED:
        return _Kind(
            _Urgency.DOUBTFUL, "Attend votre réponse" if verdict.questions else "Non évalué"
        )
    if verdict.status is Status.PASSED:
        title = "Juste, sur peu de tests" if verdict.to_review else "Juste"
        return _Kind(_Urgency.DOUBTFUL if verdict.to_review else _Urgency.RIGHT, title, True)
    if not (verdict.attempted and verdict.problem):
        return _Kind(_Urgency.UNTRIED, "Pas commencé", True)
    likeness, title = likeness_of(verdict, verdict.problem)
    title = title or wording.ground(verdict) or "faux"
    urgency = _Urgency.DOUBTFUL if verdict.to_review else _Urgency.WRONG
    return _Kind(
        urgency, title[:1].upper() + title[1:], likeness, verdict.points if likeness else 0
    )


def proposed(verdict: Verdict | None) -> str:
    return number(verdict.points) if verdict and verdict.status is not Status.UNGRADED else ""


def copy_of(book: Gradebook, row: Row, id: str, statement: str) -> str:
    """Return the HTML of a copy's code, and of what was found in one exercise."""
    verdict = verdict_of(row, id)
    problem = verdict.problem if verdict else None
    found = [problem and problem.place, *(x.place for x in verdict.slips)] if verdict else []
    faulty = list(filter(None, found))
    first = next(filter(None, [*faulty, verdict and verdict.definition]), None)
    listings = sorted(row.graded.listings if row.graded else (), key=lambda x: not _holds(x, first))
    return template("copy").render(
        names=book.names,
        authors=[row.name, *row.copy_names],
        line=first.line if first else 1,
        listings=[(*x, [place.line for place in faulty if _holds(x, place)]) for x in listings],
        doubts=[*row.doubts, *row.reminders],
        verdict=verdict,
        statement=statement,
        effort=verdict and row.efforts.get(verdict.name),
        problem=problem and problem._replace(place=None),
    )


def _holds(listing: Listing, place: Place | None) -> bool:
    return place is not None and str(place).startswith(f"{listing.title}, ligne ")
