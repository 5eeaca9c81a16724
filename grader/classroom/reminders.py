"""What the teacher should know of an adjustment: the copy has changed, or it has no effect."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.adjustment import Adjustment
from grader.classroom.history import History, Version, said_by, version_of
from grader.classroom.row import Row
from grader.common.text import listed, number
from grader.model.result import Status


def adjusted_version(row: Row, history: History) -> Version:
    """The copy that the teacher had before their eyes when they wrote the row's adjustment."""
    earlier = history.rows.get(row.name)
    if earlier is None or row.adjustment is None:
        return version_of(row)
    if earlier.adjusted_version and earlier.adjustment == said_by(row.adjustment):
        return earlier.adjusted_version
    return earlier.version


def reminders(row: Row, history: History) -> Iterator[str]:
    adjustment = row.adjustment
    assert adjustment
    if adjustment.code and (row.computed or row.attempts.digest):
        yield f"A rendu une copie, mais {adjustment.place} dit toujours « {adjustment.code} »."
    elif row.match:
        adjusted = adjusted_version(row, history)
        if _has_changed(adjusted, version_of(row)):
            yield from _of_a_new_copy(row, adjustment, adjusted)
    if row.revised and row.revised.mark is None and not row.is_adjusted:
        waiting = [each.name for each in row.revised.verdicts if each.status is Status.UNGRADED]
        yield f"Il manque encore les points de {listed(waiting)} ({adjustment.place})."
    elif row.bonus and row.mark is None:
        yield f"Votre bonus est sans effet tant qu'il n'y a pas de note ({adjustment.place})."


def _has_changed(then: Version, now: Version) -> bool:
    return then.mark != now.mark if then.digest is None else then.digest != now.digest


def _of_a_new_copy(row: Row, adjustment: Adjustment, then: Version) -> Iterator[str]:
    what = "Sa note calculée" if then.digest is None else "Sa copie"
    news = f"{what} a changé depuis votre ajustement"
    advice = f"modifiez ou effacez {adjustment.place}."
    if adjustment.mark is not None:
        mark = row.computed_mark
        worth = "" if mark is None else f", et vaudrait {number(mark)}"
        yield f"{news}{worth}. Votre note, {number(adjustment.mark)}, est gardée : {advice}"
    elif adjustment.points or adjustment.attempt or adjustment.bonus:
        yield f"{news}, qui est gardé : {advice}"
