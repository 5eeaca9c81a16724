"""Apply the teacher's lines to the rows."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from grader.classroom.adjustments.lines import Adjustment, Amount, is_a_mark
from grader.classroom.adjustments.reading import Adjustments
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import Earlier, History, Version, said_by, version_of
from grader.classroom.people.names import NameIndex, words
from grader.classroom.rows import Row, SubmittedVersion
from grader.common.text import fold, listed, number
from grader.marking.points import mark_of
from grader.model.result import Basis, Ground, Result, Status, Verdict

_ONE_ATTEMPT = "Effacez cette case. Pour qu'un autre fichier soit un essai, ajoutez v2 à son nom."
_LARGEST_BONUS = 1 / 3  # of the scale
_SLIGHT_CHANGE = 1 / 4  # of the computed mark
_SMALLEST_SCALE = 5  # under it, `1/2` or `3/4` is rather a part of a point
_BY_THE_TEACHER = Basis(Ground.TEACHER, "Ces points ont été fixés par ton professeur.")


def adjusted(book: Gradebook, adjustments: Adjustments, history: History) -> Gradebook:
    finder = Finder(book.rows, history)
    own: dict[Row, list[Adjustment]] = defaultdict(list)
    shared: dict[Row, list[Adjustment]] = defaultdict(list)
    unused = []
    doubtful: dict[str, tuple[Adjustment, str]] = {}  # by their place
    named = {line.name for line in adjustments.lines}
    without_a_line = tuple(row.name for row in book.rows if row.name not in named)
    for line in adjustments.lines:
        if line.is_blank and not finder.hides_something(line):
            continue
        _refuse_two_lines_in_one(line, without_a_line)
        rows = finder.rows_of(line)
        if not rows:
            unused.append(line)
        for row in rows:
            _refuse_a_fraction(line, row, book, history)
            converted = _on_scale(line, book, history)
            for doubt in _lost_signs(converted, row, book, history):
                doubtful.setdefault(line.place, (line, doubt))
            (own if len(rows) == 1 else shared)[row].append(converted)
    _refuse_together(list(doubtful.values()))
    rows = [_with_lines(row, own[row], shared[row], book, history) for row in book.rows]
    warnings = [*book.warnings, *adjustments.warnings, *map(_without_effect, unused)]
    return replace(book, rows=rows, warnings=warnings, unused=unused)


def _refuse_two_lines_in_one(line: Adjustment, names: tuple[str, ...]) -> None:
    """The next pupil's name ends the comment, and their mark passes for a bonus."""
    if line.bonus and line.comment.endswith(names):
        line.refuse("ce commentaire finit par le nom d'un élève. Deux lignes sont-elles collées ?")


def _refuse_a_fraction(line: Adjustment, row: Row, book: Gradebook, history: History) -> None:
    """A bonus is converted only from a scale that this assignment has had."""
    bonus, earlier = line.bonus, history.rows.get(row.name)
    if bonus is None or bonus.out_of is None or bonus.out_of in (book.scale, history.scale):
        return
    is_a_scale = bonus.out_of >= _SMALLEST_SCALE
    if not (
        is_a_scale
        and earlier
        and earlier.bonus == round(bonus.value * book.scale / bonus.out_of, 2)
    ):
        line.refuse(
            f"un bonus de « {bonus} » se lit de plusieurs façons. Écrivez un nombre de points, "
            "comme 1 ou -0,5, sous l'en-tête « Bonus » seul."
        )


def _lost_signs(line: Adjustment, row: Row, book: Gradebook, history: History) -> Iterator[str]:
    """Yield a doubt for each number that may be a bonus: a spreadsheet saves `+2` as `2`."""
    earlier = history.rows.get(row.name)
    if line.mark and "" in line.unconfirmed:
        was_a_bonus = earlier and earlier.bonus == line.mark and not line.bonus
        was_applied = earlier and line.mark in (earlier.mark, earlier.adjustment.get("note"))
        looks_like_one = _looks_like_a_bonus(line.mark, row.computed_mark, book.scale)
        if was_a_bonus or (looks_like_one and not was_applied):
            yield _mark_or_bonus(f"la note de {row.name}", line.mark, book.scale)
    for verdict in row.computed.verdicts if row.computed else ():
        typed = line.points[verdict.id].value if verdict.id in line.unconfirmed else 0
        was_applied = earlier and earlier.points.get(verdict.id) == typed
        if _looks_like_a_bonus(typed, verdict.points, verdict.out_of) and not was_applied:
            yield _mark_or_bonus(f"la note de {row.name} à {verdict.name}", typed, verdict.out_of)


def _looks_like_a_bonus(typed: float, computed: float | None, top: float) -> bool:
    lowers_much = typed < (1 - _SLIGHT_CHANGE) * (computed or 0)
    return lowers_much and 0 < typed <= _LARGEST_BONUS * top


def _mark_or_bonus(what: str, value: float, top: float) -> str:
    typed = number(value)
    return (
        f"{what} est-elle {typed}, ou est-ce un bonus dont un tableur a effacé le signe + ? Pour "
        f"une note, écrivez « {typed} sur {number(top)} » ; pour un bonus, écrivez {typed} dans "
        "une colonne « Bonus »."
    )


def _refuse_together(doubtful: list[tuple[Adjustment, str]]) -> None:
    """So that the teacher settles them all at once."""
    if doubtful:
        (line, doubt), *others = doubtful
        names = [other.name for other, _ in others]
        line.refuse(f"{doubt} De même pour {listed(names)}." if names else doubt)


def _without_effect(line: Adjustment) -> str:
    return f"{line.place} : « {line.name} » n'est pas dans la classe. Cette ligne est sans effet."


def _on_scale(line: Adjustment, book: Gradebook, history: History) -> Adjustment:
    def converted(amount: Amount, top: float) -> Amount:
        if amount.out_of is None and amount.value and history.scale not in (None, book.scale):
            _refuse_another_scale(line, amount, top * (history.scale or 0) / book.scale, top)
        out_of = top if amount.out_of is None else amount.out_of
        if abs(amount.value) > out_of or not out_of:
            lowest = number(-out_of) if amount.is_signed else "0"
            line.refuse(
                f"« {number(amount.value)} » n'est pas une note entre {lowest} et {number(out_of)}."
            )
        value = amount.value if out_of == top else round(amount.value * top / out_of, 2)
        return amount._replace(value=value, out_of=amount.out_of and top)

    if line.mark is not None:
        mark = converted(Amount(line.mark, line.out_of), book.scale)
        line = replace(line, mark=mark.value, out_of=mark.out_of)
    points = {id: converted(amount, book.tops[id]) for id, amount in line.points.items()}
    return replace(line, bonus=line.bonus and converted(line.bonus, book.scale), points=points)


def _refuse_another_scale(line: Adjustment, amount: Amount, old: float, new: float) -> None:
    before, now = number(old), number(new)
    line.refuse(
        f"le barème est passé de {before} à {now}, et cette note est peut-être sur {before}. "
        f"Écrivez {amount}/{before} pour qu'elle soit convertie, ou {amount}/{now} pour la "
        f"garder ; ou bien, pour toute la colonne, ajoutez « sur {before} » à son en-tête."
    )


def _with_lines(
    row: Row, own: list[Adjustment], shared: list[Adjustment], book: Gradebook, history: History
) -> Row:
    if not (own or shared):
        return row
    adjustment = _merged(own, shared, row)
    row = replace(row, adjustment=adjustment)
    if adjustment.attempt:
        chosen = _chosen(adjustment, row)
        row = replace(row, attempts=replace(row.attempts, counted=chosen, doubts=()))
    if adjustment.points:
        row = replace(row, revised=_revised(row, adjustment.points, book))
    before = row.mark_before_bonus
    if before is not None:
        row = replace(row, granted=min(max(-before, row.bonus), book.scale - before))
    return replace(row, reminders=tuple(reminders(row, history)))


def _merged(own: list[Adjustment], shared: list[Adjustment], row: Row) -> Adjustment:
    """A pupil's own lines prevail over their group's. Bonuses add up, and every comment is kept."""

    def saying(what: str, said: Callable[[Adjustment], object]) -> list[Adjustment]:
        found = (_agreed(lines, f"{row.name} a déjà {what}", said) for lines in (own, shared))
        return list(filter(None, found))

    lines = [*own, *shared]
    marked = saying("une autre note", lambda line: line.sets_the_mark and (line.mark, line.code))
    chosen = saying("un autre essai", lambda line: line.attempt)
    with_points = saying("d'autres points", lambda line: line.points)
    with_bonus = saying("un autre bonus", lambda line: line.bonus and [line.bonus.value])
    bonuses = [line.bonus.value for line in with_bonus if line.bonus]
    return replace(
        [*marked, *chosen, *with_points, *with_bonus, *lines][0],
        comment=" ".join(dict.fromkeys(line.comment for line in lines if line.comment)),
        bonus=Amount(sum(bonuses), is_signed=True) if bonuses else None,
        points={id: amount for line in with_points[::-1] for id, amount in line.points.items()},
        attempt=chosen[0].attempt if chosen else "",
    )


def _agreed(
    lines: list[Adjustment], conflict: str, said: Callable[[Adjustment], object]
) -> Adjustment | None:
    """The first line that says something of it. The others must say the same, or nothing."""
    filled = list(filter(said, lines))
    for line in filled[1:]:
        if said(line) != said(filled[0]):
            line.refuse(f"{conflict} ({filled[0].place}). Ne gardez qu'une ligne.")
    return filled[0] if filled else None


def _chosen(line: Adjustment, row: Row) -> SubmittedVersion:
    """By its path, by the end of its path, by its rank, or by words that it alone has."""
    every, typed = row.attempts.every, fold(line.attempt).replace("\\", "/").strip("«» ")
    tests: list[Callable[[SubmittedVersion], bool]] = [
        lambda each: fold(each.place) == typed,
        lambda each: fold(each.place).endswith(f"/{typed}"),
        lambda each: row.attempts.is_ordered and typed == str(every.index(each) + 1),
        lambda each: not typed.isdigit() and set() < set(words(typed)) <= set(words(each.place)),
    ]
    found = next(filter(None, (list(filter(test, every)) for test in tests)), [])
    if len(found) != 1:
        places = [f"« {each.place} »" for each in every]
        advice = f"Écrivez {listed(places, 'ou')}." if len(places) > 1 else _ONE_ATTEMPT
        line.refuse(f"« {line.attempt} » ne désigne pas un essai de {row.name}. {advice}")
    return found[0]


def _revised(row: Row, points: Mapping[str, Amount], book: Gradebook) -> Result:
    result = row.computed or _unmarked(book)
    verdicts = [_with_points(each, points.get(each.id)) for each in result.verdicts]
    return result._replace(verdicts=verdicts, mark=mark_of(verdicts, book.scale, book.rounding))


def _unmarked(book: Gradebook) -> Result:
    """For work that the teacher has marked on paper."""
    verdicts = [
        Verdict(
            x.exercise, x.name, Status.UNGRADED, 0, book.tops[x.exercise], [], None, [], None, False
        )
        for x in book.assignment.items
    ]
    return Result("", book.assignment.title, verdicts, None, book.scale, [])


def _with_points(verdict: Verdict, amount: Amount | None) -> Verdict:
    if amount is None:
        return verdict
    points = amount.value
    status = Status.PARTIAL if points else Status.FAILED
    status = Status.PASSED if points == verdict.out_of else status
    return verdict._replace(status=status, points=points, basis=_BY_THE_TEACHER)


class Finder:
    def __init__(self, rows: Sequence[Row], history: History) -> None:
        uses = Counter(each.adjusted_as for each in history.rows.values())  # a group's has several
        adjusted = {x.adjusted_as: x for x in history.rows.values() if uses[x.adjusted_as] == 1}
        self._earlier = adjusted | history.rows
        self._by_name = {" ".join(row.name.split()): row for row in rows}
        self._by_login = {x.pupil.login.lower(): x for x in rows if x.pupil and x.pupil.login}
        self._newcomers = [row for row in rows if row.name not in history.rows]
        self._directory = NameIndex((name, row) for row in rows for name in _names(row))
        self._by_copy = NameIndex((name, row) for row in rows for name in row.copy_names)

    def hides_something(self, line: Adjustment) -> bool:
        """Whether a line with a name alone is rather `dupont 12`, typed in one cell."""
        if line.name in self._earlier or self._candidates(line.name):
            return False
        return any(map(is_a_mark, re.split(r"[\s:=]+", line.name)[1:])) or any(
            len(line.name.split()) > len(row.name.split())
            for row in self._directory.partly(line.name)
        )

    def rows_of(self, line: Adjustment) -> list[Row]:
        """One pupil, or the members of a group. Nobody, if no name comes near."""
        if line.is_blank:
            line.refuse(
                f"« {line.name} » est tout entier dans la case du nom. "
                "Séparez le nom, la note et le commentaire par des points-virgules."
            )
        rows = self._candidates(line.name)
        earlier = self._earlier.get(line.name)
        if _are_one_group(rows, line, self._by_copy):
            return rows
        if earlier and len(rows) > 1:  # a namesake has come since
            rows = [row for row in rows if _is_still(earlier, row)] or rows
        if not rows:
            self._refuse_if_near(line)
        elif len(rows) > 1:
            line.refuse(f"« {line.name} » est un nom ambigu. Écrivez {_choices(rows)}.")
        elif earlier and _is_somebody_else(earlier, rows[0]):
            line.refuse(
                f"« {line.name} » désignait un autre élève ({earlier.identifier}). Si cette ligne "
                f"est pour celui-ci, écrivez « {rows[0].plain_name} ({rows[0].identifier}) »."
            )
        elif earlier:
            self._refuse_if_renamed(line, earlier, rows[0])
        return rows

    def _refuse_if_renamed(self, line: Adjustment, earlier: Earlier, row: Row) -> None:
        """The copy that the line was typed for has left its name to another."""
        digest = earlier.version.digest
        renamed = [each for each in self._newcomers if version_of(each).digest == digest]
        if digest and renamed and row.hand_in and version_of(row).digest != digest:
            line.refuse(
                f"« {line.name} » désignait la copie qui s'appelle maintenant {_choices(renamed)}. "
                f"Écrivez ce nom, ou bien « {row.plain_name} ({row.hand_in.label}) » pour l'autre."
            )

    def _candidates(self, name: str) -> list[Row]:
        known = self._by_name.get(name) or self._by_login.get(name.lower())
        if known:
            return [known]
        rows = self._directory.exactly(name)
        return [row for row in rows if row.pupil] or rows or self._by_copy.exactly(name)

    def _refuse_if_near(self, line: Adjustment) -> None:
        """Rather than publish a mark that the teacher has meant to change."""
        near = self._directory.partly(line.name) or self._directory.misspelt(line.name)
        if near:
            line.refuse(
                f"« {line.name} » n'est pas dans la classe. Est-ce {_choices(near)} ? "
                "Écrivez son nom ainsi, ou effacez cette ligne."
            )


def _names(row: Row) -> list[str]:
    """Its name, and those that it had or would have beside a namesake."""
    label = row.hand_in.label if row.hand_in else ""
    suffixes = filter(None, [row.identifier, row.group, label])
    return [*row.own_names, *(f"{row.plain_name} ({suffix})" for suffix in suffixes)]


def _choices(rows: list[Row]) -> str:
    return listed((f"« {row.name} »" for row in rows[:5]), "ou")


def _are_one_group(rows: list[Row], line: Adjustment, by_copy: NameIndex[Row]) -> bool:
    share_a_copy = len(rows) > 1 and len({row.match for row in rows}) == 1
    is_a_members_name = any(set(words(line.name)) <= set(words(row.name)) for row in rows)
    return share_a_copy and not is_a_members_name and by_copy.exactly(line.name) == rows


def _is_still(earlier: Earlier, row: Row) -> bool:
    if earlier.identifier:
        return row.identifier == earlier.identifier
    is_that_file = row.hand_in is not None and row.hand_in.label == earlier.copy_label
    return is_that_file and row.group == earlier.group and version_of(row) == earlier.version


def _is_somebody_else(earlier: Earlier, row: Row) -> bool:
    """A participant number and a login say nothing of each other."""
    before, now = earlier.identifier, row.identifier
    return bool(before and now) and before != now and before.isdigit() == now.isdigit()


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
