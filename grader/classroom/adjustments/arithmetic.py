"""What the teacher's lines do to a pupil's mark. These rules are pure, and refuse nothing."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from grader.classroom.adjustments.lines import Adjustment, Amount
from grader.classroom.attempts import Attempt
from grader.classroom.gradebook import Gradebook
from grader.classroom.rows import Row
from grader.marking.points import mark_of
from grader.marking.score import status_of
from grader.model.result import Ground, Justification, Result, Status, Verdict

_LARGEST_BONUS = 1 / 3  # of the scale
_SLIGHT_CHANGE = 1 / 4  # of the computed mark
_BY_THE_TEACHER = Justification(Ground.TEACHER, "Ces points ont été fixés par ton professeur.")


def with_adjustment(row: Row, line: Adjustment, chosen: Attempt | None, book: Gradebook) -> Row:
    """Return the row under a line on the book's scale. `chosen` is the attempt that it names."""
    row = replace(row, adjustment=line)
    if chosen:
        row = replace(row, attempts=replace(row.attempts, counted=chosen, doubts=()))
    if line.points:
        row = replace(row, revised=_revised(row.computed or _ungraded(book), line.points, book))
    before = row.mark_before_bonus
    if before is None:
        return row
    most_lost, most_gained = before, book.scale - before
    return replace(row, granted=min(max(-most_lost, row.bonus), most_gained))


def merged(own: list[Adjustment], shared: list[Adjustment]) -> Adjustment:
    """Return one line for a pupil's own lines and their group's, neither of which disagree inside.

    Their own prevail, but the two bonuses add up, and every comment is kept. The result has the
    place of the line that does most to the mark, since a reminder sends the teacher there.
    """
    lines = [*own, *shared]
    by_effect = [
        *(line for line in lines if line.sets_the_mark),
        *(line for line in lines if line.attempt),
        *(line for line in lines if line.points),
        *(line for line in lines if line.bonus),
        *lines,
    ]
    bonuses = [next((x.bonus for x in group if x.bonus), None) for group in (own, shared)]
    values = [bonus.value for bonus in bonuses if bonus]
    return replace(
        by_effect[0],
        comment=" ".join(dict.fromkeys(line.comment for line in lines if line.comment)),
        bonus=Amount(sum(values), is_signed=True) if values else None,
        points={id: amount for line in reversed(lines) for id, amount in line.points.items()},
        attempt=next((line.attempt for line in lines if line.attempt), ""),
    )


def on_scale(line: Adjustment, book: Gradebook) -> Adjustment:
    """Return the line with its mark, its bonus and its points converted to the book's scale."""
    if line.mark is not None:
        mark = _converted(Amount(line.mark, line.out_of), book.scale)
        line = replace(line, mark=mark.value, out_of=mark.out_of)
    points = {id: _converted(amount, book.tops[id]) for id, amount in line.points.items()}
    return replace(line, bonus=line.bonus and _converted(line.bonus, book.scale), points=points)


def rescaled(value: float, out_of: float, top: float) -> float:
    """Return what a value out of `out_of` makes out of `top`, to the hundredth if they differ."""
    return value if out_of == top else round(value * top / out_of, 2)


def looks_like_a_bonus(typed: float, computed: float | None, top: float) -> bool:
    """Tell whether a typed mark is small enough to be a bonus, and far below the computed one."""
    lowers_much = computed is not None and typed < (1 - _SLIGHT_CHANGE) * computed
    return lowers_much and 0 < typed <= _LARGEST_BONUS * top


def _converted(amount: Amount, top: float) -> Amount:
    if amount.out_of is None:
        return amount
    return amount._replace(value=rescaled(amount.value, amount.out_of, top), out_of=top)


def _revised(result: Result, points: Mapping[str, Amount], book: Gradebook) -> Result:
    """Return the result with the teacher's points, and the mark that they add up to."""
    verdicts = [
        _with_points(verdict, points[verdict.id].value) if verdict.id in points else verdict
        for verdict in result.verdicts
    ]
    return result._replace(verdicts=verdicts, mark=mark_of(verdicts, book.scale, book.rounding))


def _with_points(verdict: Verdict, points: float) -> Verdict:
    status = status_of(points, verdict.out_of)
    verdict = verdict._replace(questions=(), to_review=())
    if verdict.by_hand:
        verdict = verdict._replace(problem=None, criteria=[])
    return verdict._replace(status=status, points=points, justification=_BY_THE_TEACHER)


def _ungraded(book: Gradebook) -> Result:
    """Return a result in which nothing is graded yet, for work that is marked on paper."""
    verdicts = [
        Verdict(
            item.exercise,
            item.name,
            Status.UNGRADED,
            points=0,
            out_of=book.tops[item.exercise],
            criteria=[],
            problem=None,
            remarks=[],
            definition=None,
            attempted=False,
        )
        for item in book.assignment.items
    ]
    return Result("", book.assignment.title, verdicts, None, book.scale, [])
