"""Apply the teacher's lines to a gradebook, and remind the teacher of those that may be stale."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from grader.classroom.adjustments import arithmetic, checks
from grader.classroom.adjustments.lines import Adjustment
from grader.classroom.adjustments.reading import Adjustments
from grader.classroom.adjustments.targets import RowFinder, chosen_attempt
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import History, said_by, version_of
from grader.classroom.results import Version
from grader.classroom.rows import Row
from grader.common.text import listed, number
from grader.model.result import Status


def adjusted(book: Gradebook, adjustments: Adjustments, history: History) -> Gradebook:
    """Return the gradebook with every line applied, or raise RefusedLineError for one of them."""
    finder = RowFinder(book.rows, history)
    own: dict[Row, list[Adjustment]] = defaultdict(list)
    shared: dict[Row, list[Adjustment]] = defaultdict(list)  # those of the pupil's group
    unused = []
    doubtful: dict[str, tuple[Adjustment, str]] = {}  # by their place
    named = {line.name for line in adjustments.lines}
    without_a_line = tuple(row.name for row in book.rows if row.name not in named)
    for line in adjustments.lines:
        if line.is_blank and not finder.is_all_in_one_cell(line):
            continue
        checks.refuse_two_lines_in_one(line, without_a_line)
        rows = finder.rows_of(line)
        if not rows:
            unused.append(line)
        for row in rows:
            checks.refuse_a_fraction(line, row, book, history)
            checks.refuse_off_the_scale(line, book, history)
            converted = arithmetic.on_scale(line, book)
            for doubt in checks.lost_signs(converted, row, book, history):
                doubtful.setdefault(line.place, (line, doubt))
            (own if len(rows) == 1 else shared)[row].append(converted)
    checks.refuse_together(list(doubtful.values()))
    rows = [_with_lines(row, own[row], shared[row], book, history) for row in book.rows]
    warnings = [*book.warnings, *adjustments.warnings, *map(_without_effect, unused)]
    return replace(book, rows=rows, warnings=warnings, unused=unused)


def _with_lines(
    row: Row, own: list[Adjustment], shared: list[Adjustment], book: Gradebook, history: History
) -> Row:
    if not (own or shared):
        return row
    checks.refuse_disagreement(own, shared, row)
    line = arithmetic.merged(own, shared)
    chosen = chosen_attempt(line, row) if line.attempt else None
    row = arithmetic.with_adjustment(row, line, chosen, book)
    return replace(row, reminders=tuple(_reminders(row, line, history)))


def _without_effect(line: Adjustment) -> str:
    return f"{line.place} : « {line.name} » n'est pas dans la classe. Cette ligne est sans effet."


def adjusted_version(row: Row, history: History) -> Version:
    """Return the copy as it was when the teacher wrote the row's adjustment."""
    earlier = history.rows.get(row.name)
    if earlier is None or row.adjustment is None:
        return version_of(row)
    if earlier.adjusted_version and earlier.adjustment == said_by(row.adjustment):
        return earlier.adjusted_version
    return earlier.version


def _reminders(row: Row, adjustment: Adjustment, history: History) -> Iterator[str]:
    """Yield what the teacher should know of a line that is out of date, or has no effect yet."""
    if adjustment.code and (row.computed or row.attempts.digest):
        yield f"A rendu une copie, mais {adjustment.place} dit toujours « {adjustment.code} »."
    elif row.match:
        then = adjusted_version(row, history)
        if _has_changed(then, version_of(row)):
            yield from _about_a_new_copy(row, adjustment, then)
    if row.revised and row.revised.mark is None and not row.is_adjusted:
        waiting = [each.name for each in row.revised.verdicts if each.status is Status.UNGRADED]
        yield f"Il manque encore les points de {listed(waiting)} ({adjustment.place})."
    elif row.bonus and row.mark is None:
        yield f"Votre bonus est sans effet tant qu'il n'y a pas de note ({adjustment.place})."


def _has_changed(then: Version, now: Version) -> bool:
    """Tell whether a copy has changed. The first release recorded only its mark."""
    return then.mark != now.mark if then.digest is None else then.digest != now.digest


def _about_a_new_copy(row: Row, adjustment: Adjustment, then: Version) -> Iterator[str]:
    what = "Sa note calculée" if then.digest is None else "Sa copie"
    news = f"{what} a changé depuis votre ajustement"
    advice = f"modifiez ou effacez {adjustment.place}."
    if adjustment.mark is not None:
        mark = row.computed_mark
        worth = "" if mark is None else f", et vaudrait {number(mark)}"
        yield f"{news}{worth}. Votre note, {number(adjustment.mark)}, est gardée : {advice}"
    elif adjustment.points or adjustment.attempt or adjustment.bonus:
        yield f"{news}, qui est gardé : {advice}"
