"""Apply the teacher's lines to a gradebook, and remind the teacher of those that may be stale.

A line that may not mean what it says is refused, rather than publish a wrong mark.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

from grader.classroom.adjustments import arithmetic
from grader.classroom.adjustments.lines import THE_MARK, Adjustment, Amount
from grader.classroom.adjustments.reading import Adjustments
from grader.classroom.adjustments.targets import RowFinder, chosen_attempt
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import History, adjusted_version, version_of
from grader.classroom.results import Version
from grader.classroom.rows import Row
from grader.common.text import listed, number
from grader.model.result import Status

_SMALLEST_SCALE = 5  # Under it, `1/2` or `3/4` is rather a part of a point.
# What two lines for one pupil must not give differently, under the words of the refusal.
_MUST_AGREE: dict[str, Callable[[Adjustment], object]] = {
    "une autre note": lambda line: line.sets_the_mark and (line.mark, line.code),
    "un autre essai": lambda line: line.attempt,
    "d'autres points": lambda line: line.points,
    "un autre bonus": lambda line: line.bonus and [line.bonus.value],
}


def adjusted(book: Gradebook, adjustments: Adjustments, history: History) -> Gradebook:
    """Return the gradebook with every line applied, or raise RefusedLineError for one of them."""
    finder = RowFinder(book.rows, history)
    own: dict[Row, list[Adjustment]] = defaultdict(list)
    shared: dict[Row, list[Adjustment]] = defaultdict(list)  # those of the pupil's group
    warnings = [*book.warnings, *adjustments.warnings]
    doubtful: dict[str, tuple[Adjustment, str]] = {}  # by their place
    named = {line.name for line in adjustments.lines}
    without_a_line = tuple(row.name for row in book.rows if row.name not in named)
    for line in adjustments.lines:
        if line.is_blank and not finder.is_all_in_one_cell(line):
            continue
        _refuse_two_lines_in_one(line, without_a_line)
        rows = finder.rows_of(line)
        if not rows:
            stranger = f"« {line.name} » n'est pas dans la classe."
            warnings.append(f"{line.place} : {stranger} Cette ligne est sans effet.")
        for row in rows:
            _refuse_a_fraction(line, row, book, history)
            _refuse_off_the_scale(line, book, history)
            converted = arithmetic.on_scale(line, book)
            for doubt in _lost_signs(converted, row, book, history):
                doubtful.setdefault(line.place, (line, doubt))
            (own if len(rows) == 1 else shared)[row].append(converted)
    _refuse_together(list(doubtful.values()))
    rows = [_with_lines(row, own[row], shared[row], book, history) for row in book.rows]
    return replace(book, rows=rows, warnings=warnings)


def _with_lines(
    row: Row, own: list[Adjustment], shared: list[Adjustment], book: Gradebook, history: History
) -> Row:
    if not (own or shared):
        return row
    _refuse_disagreement(own, shared, row)
    line = arithmetic.merged(own, shared)
    chosen = chosen_attempt(line, row) if line.attempt else None
    row = arithmetic.with_adjustment(row, line, chosen, book)
    return replace(row, reminders=tuple(_reminders(row, line, history)))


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


def _refuse_two_lines_in_one(line: Adjustment, names: tuple[str, ...]) -> None:
    """Refuse a comment that ends with another pupil's name, whose mark would pass for a bonus."""
    if line.bonus and line.comment.endswith(names):
        line.refuse("ce commentaire finit par le nom d'un élève. Deux lignes sont-elles collées ?")


def _refuse_a_fraction(line: Adjustment, row: Row, book: Gradebook, history: History) -> None:
    """Refuse a bonus such as `1/2`, unless it is out of a scale that this assignment has had."""
    bonus, earlier = line.bonus, history.rows.get(row.name)
    if bonus is None or bonus.out_of is None or bonus.out_of in (book.scale, history.scale):
        return
    was_applied = (
        bonus.out_of >= _SMALLEST_SCALE
        and earlier is not None
        and earlier.bonus == arithmetic.rescaled(bonus.value, bonus.out_of, book.scale)
    )
    if not was_applied:
        line.refuse(
            f"un bonus de « {bonus} » se lit de plusieurs façons. Écrivez un nombre de points, "
            "comme 1 ou -0,5, sous l'en-tête « Bonus » seul."
        )


def _refuse_off_the_scale(line: Adjustment, book: Gradebook, history: History) -> None:
    """Refuse a number that is beyond its scale, or that may be on the scale of the last results."""
    amounts = [
        (None if line.mark is None else Amount(line.mark, line.out_of), book.scale),
        *((amount, book.tops[id]) for id, amount in line.points.items()),
        (line.bonus, book.scale),
    ]
    for amount, top in amounts:
        if amount is None:
            continue
        if amount.out_of is None and amount.value and history.scale and history.scale != book.scale:
            _refuse_another_scale(line, amount, top * history.scale / book.scale, top)
        out_of = top if amount.out_of is None else amount.out_of
        if abs(amount.value) > out_of or not out_of:
            lowest = number(-out_of) if amount.is_signed else "0"
            line.refuse(
                f"« {number(amount.value)} » n'est pas une note entre {lowest} et {number(out_of)}."
            )


def _refuse_another_scale(line: Adjustment, amount: Amount, old: float, new: float) -> None:
    before, now = number(old), number(new)
    line.refuse(
        f"le barème est passé de {before} à {now}, et cette note est peut-être sur {before}. "
        f"Écrivez {amount}/{before} pour qu'elle soit convertie, ou {amount}/{now} pour la "
        f"garder ; ou bien, pour toute la colonne, ajoutez « sur {before} » à son en-tête."
    )


def _lost_signs(line: Adjustment, row: Row, book: Gradebook, history: History) -> Iterator[str]:
    """Yield a doubt for each number that may be a bonus: a spreadsheet saves `+2` as `2`."""
    earlier = history.rows.get(row.name)
    if line.mark and THE_MARK in line.unconfirmed:
        was_a_bonus = earlier and earlier.bonus == line.mark and not line.bonus
        was_applied = earlier and line.mark in (earlier.mark, earlier.adjusted_mark)
        looks_like_one = arithmetic.looks_like_a_bonus(line.mark, row.computed_mark, book.scale)
        if was_a_bonus or (looks_like_one and not was_applied):
            yield _mark_or_bonus(f"la note de {row.name}", line.mark, book.scale)
    for verdict in row.computed_verdicts:
        typed = line.points[verdict.id].value if verdict.id in line.unconfirmed else 0
        was_applied = earlier and earlier.points.get(verdict.id) == typed
        if arithmetic.looks_like_a_bonus(typed, verdict.points, verdict.out_of) and not was_applied:
            yield _mark_or_bonus(f"la note de {row.name} à {verdict.name}", typed, verdict.out_of)


def _mark_or_bonus(what: str, value: float, top: float) -> str:
    typed = number(value)
    return (
        f"{what} est-elle {typed}, ou est-ce un bonus dont un tableur a effacé le signe + ? Pour "
        f"une note, écrivez « {typed} sur {number(top)} » ; pour un bonus, écrivez {typed} dans "
        "une colonne « Bonus »."
    )


def _refuse_together(doubtful: list[tuple[Adjustment, str]]) -> None:
    """Refuse the first doubtful line and name the others, for the teacher to settle all at once."""
    if doubtful:
        (line, doubt), *others = doubtful
        names = [other.name for other, _ in others]
        line.refuse(f"{doubt} De même pour {listed(names)}." if names else doubt)


def _refuse_disagreement(own: list[Adjustment], shared: list[Adjustment], row: Row) -> None:
    """Refuse two of a pupil's own lines, or two of their group's, that fill a field differently."""
    for conflict, value_of in _MUST_AGREE.items():
        for lines in (own, shared):
            filled = list(filter(value_of, lines))
            for line in filled[1:]:
                if value_of(line) != value_of(filled[0]):
                    line.refuse(
                        f"{row.name} a déjà {conflict} ({filled[0].place}). Ne gardez qu'une ligne."
                    )
