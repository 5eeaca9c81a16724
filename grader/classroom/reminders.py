"""What may have come between an adjustment and its meaning: a new copy, or a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterator

from grader.classroom.adjustment import Adjustment
from grader.classroom.history import History, Version, said_by, version_of
from grader.classroom.row import Row
from grader.model.result import Status
from grader.text import listed, number

_USUAL_BONUS = 3 / 20  # of the scale, at most


def refuse_a_lost_sign(line: Adjustment, row: Row, scale: float, history: History) -> None:
    """A spreadsheet that opens `+2` saves `2`."""
    earlier = history.rows.get(row.name)
    if earlier is None:
        return
    if earlier.bonus and not line.bonus and (line.mark, line.out_of) == (earlier.bonus, None):
        line.refuse(f"c'était un bonus, +{number(earlier.bonus)}. {_advice(earlier.bonus, scale)}")


def _advice(typed: float, scale: float) -> str:
    return (
        f"Un tableur efface le signe + : pour un bonus, écrivez {number(typed)} dans une colonne "
        f"« Bonus ». Pour une note, écrivez « {number(typed)} sur {number(scale)} »."
    )


def adjusted_version(row: Row, history: History) -> Version:
    """The copy that the teacher had before their eyes when they wrote the row's adjustment."""
    earlier = history.rows.get(row.name)
    if earlier is None or row.adjustment is None:
        return version_of(row)
    if earlier.adjusted_version and earlier.adjustment == said_by(row.adjustment):
        return earlier.adjusted_version
    return earlier.version


def reminders(row: Row, scale: float, history: History) -> Iterator[str]:
    adjustment = row.adjustment
    assert adjustment
    if adjustment.code and (row.computed or row.attempts.digest):
        yield f"A rendu une copie, mais {adjustment.place} dit toujours « {adjustment.code} »."
    elif row.match:
        adjusted = adjusted_version(row, history)
        if _has_changed(adjusted, version_of(row)):
            yield from _of_a_new_copy(row, adjustment, adjusted)
    if adjustment.mark and adjustment.out_of is None and _may_be_a_bonus(row, scale):
        computed = number(row.computed_mark or 0)
        yield f"Votre note remplace {computed}. {_advice(adjustment.mark, scale)}"
    if row.revised and row.revised.mark is None and not row.is_adjusted:
        waiting = [each.name for each in row.revised.verdicts if each.status is Status.UNGRADED]
        yield f"Il manque encore les points de {listed(waiting)} ({adjustment.place})."
    elif row.bonus and row.mark is None:
        yield f"Votre bonus est sans effet tant qu'il n'y a pas de note ({adjustment.place})."


def _has_changed(then: Version, now: Version) -> bool:
    return then.mark != now.mark if then.digest is None else then.digest != now.digest


def _may_be_a_bonus(row: Row, scale: float) -> bool:
    typed = row.mark_before_bonus or 0
    return typed <= _USUAL_BONUS * scale and (row.computed_mark or 0) > typed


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
