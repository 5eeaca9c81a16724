"""Refuse the lines that may not mean what they say, rather than publish a wrong mark."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from grader.classroom.adjustments.arithmetic import looks_like_a_bonus, rescaled
from grader.classroom.adjustments.lines import THE_MARK, Adjustment, Amount
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import History
from grader.classroom.rows import Row
from grader.common.text import listed, number

_SMALLEST_SCALE = 5  # Under it, `1/2` or `3/4` is rather a part of a point.
# What two lines for one pupil must not give differently, under the words of the refusal.
_MUST_AGREE: dict[str, Callable[[Adjustment], object]] = {
    "une autre note": lambda line: line.sets_the_mark and (line.mark, line.code),
    "un autre essai": lambda line: line.attempt,
    "d'autres points": lambda line: line.points,
    "un autre bonus": lambda line: line.bonus and [line.bonus.value],
}


def refuse_two_lines_in_one(line: Adjustment, names: tuple[str, ...]) -> None:
    """Refuse a comment that ends with another pupil's name, whose mark would pass for a bonus."""
    if line.bonus and line.comment.endswith(names):
        line.refuse("ce commentaire finit par le nom d'un élève. Deux lignes sont-elles collées ?")


def refuse_a_fraction(line: Adjustment, row: Row, book: Gradebook, history: History) -> None:
    """Refuse a bonus such as `1/2`, unless it is out of a scale that this assignment has had."""
    bonus, earlier = line.bonus, history.rows.get(row.name)
    if bonus is None or bonus.out_of is None or bonus.out_of in (book.scale, history.scale):
        return
    was_applied = (
        bonus.out_of >= _SMALLEST_SCALE
        and earlier is not None
        and earlier.bonus == rescaled(bonus.value, bonus.out_of, book.scale)
    )
    if not was_applied:
        line.refuse(
            f"un bonus de « {bonus} » se lit de plusieurs façons. Écrivez un nombre de points, "
            "comme 1 ou -0,5, sous l'en-tête « Bonus » seul."
        )


def refuse_off_the_scale(line: Adjustment, book: Gradebook, history: History) -> None:
    """Refuse a number that is beyond its scale, or that may be on the scale of the last results."""
    amounts = [
        (None if line.mark is None else Amount(line.mark, line.out_of), book.scale),
        *((amount, book.tops[id]) for id, amount in line.points.items()),
        (line.bonus, book.scale),
    ]
    for amount, top in amounts:
        if amount is None:
            continue
        if amount.out_of is None and amount.value and history.scale not in (None, book.scale):
            _refuse_another_scale(line, amount, top * (history.scale or 0) / book.scale, top)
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


def lost_signs(line: Adjustment, row: Row, book: Gradebook, history: History) -> Iterator[str]:
    """Yield a doubt for each number that may be a bonus: a spreadsheet saves `+2` as `2`."""
    earlier = history.rows.get(row.name)
    if line.mark and THE_MARK in line.unconfirmed:
        was_a_bonus = earlier and earlier.bonus == line.mark and not line.bonus
        was_applied = earlier and line.mark in (earlier.mark, earlier.adjusted_mark)
        looks_like_one = looks_like_a_bonus(line.mark, row.computed_mark, book.scale)
        if was_a_bonus or (looks_like_one and not was_applied):
            yield _mark_or_bonus(f"la note de {row.name}", line.mark, book.scale)
    for verdict in row.computed.verdicts if row.computed else ():
        typed = line.points[verdict.id].value if verdict.id in line.unconfirmed else 0
        was_applied = earlier and earlier.points.get(verdict.id) == typed
        if looks_like_a_bonus(typed, verdict.points, verdict.out_of) and not was_applied:
            yield _mark_or_bonus(f"la note de {row.name} à {verdict.name}", typed, verdict.out_of)


def _mark_or_bonus(what: str, value: float, top: float) -> str:
    typed = number(value)
    return (
        f"{what} est-elle {typed}, ou est-ce un bonus dont un tableur a effacé le signe + ? Pour "
        f"une note, écrivez « {typed} sur {number(top)} » ; pour un bonus, écrivez {typed} dans "
        "une colonne « Bonus »."
    )


def refuse_together(doubtful: list[tuple[Adjustment, str]]) -> None:
    """Refuse the first doubtful line and name the others, for the teacher to settle all at once."""
    if doubtful:
        (line, doubt), *others = doubtful
        names = [other.name for other, _ in others]
        line.refuse(f"{doubt} De même pour {listed(names)}." if names else doubt)


def refuse_disagreement(own: list[Adjustment], shared: list[Adjustment], row: Row) -> None:
    """Refuse two of a pupil's own lines, or two of their group's, that fill a field differently."""
    for conflict, value_of in _MUST_AGREE.items():
        for lines in (own, shared):
            filled = list(filter(value_of, lines))
            for line in filled[1:]:
                if value_of(line) != value_of(filled[0]):
                    line.refuse(
                        f"{row.name} a déjà {conflict} ({filled[0].place}). Ne gardez qu'une ligne."
                    )
