"""Find the rows, and the attempt, that a line of adjustments means. A doubtful name is refused."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence

from grader.classroom.adjustments.lines import Adjustment, is_a_mark
from grader.classroom.attempts import Attempt
from grader.classroom.history import History, version_of
from grader.classroom.people.directory import Certainty, Directory, compare_identifiers
from grader.classroom.people.names import words
from grader.classroom.results import SavedRow
from grader.classroom.rows import Row
from grader.common.text import fold, listed

_MAX_CHOICES = 5
_ONE_ATTEMPT = "Effacez cette case. Pour qu'un autre fichier soit un essai, ajoutez v2 à son nom."


class RowFinder:
    """The rows of a class, by every name that a line may give them."""

    def __init__(self, rows: Sequence[Row], history: History) -> None:
        # A name that several rows were adjusted under is a group's, and stands for none of them.
        uses = Counter(earlier.adjusted_as for earlier in history.rows.values())
        adjusted = {x.adjusted_as: x for x in history.rows.values() if uses[x.adjusted_as] == 1}
        self._earlier = adjusted | history.rows
        self._by_name = {" ".join(row.name.split()): row for row in rows}
        self._newcomers = [row for row in rows if row.name not in history.rows]
        self._by_login = {x.pupil.login.lower(): x for x in rows if x.pupil and x.pupil.login}
        self._by_pupil = Directory({row: _pupils_names(row) for row in rows})
        self._by_copy = Directory({row: row.copy_names for row in rows})

    def is_all_in_one_cell(self, line: Adjustment) -> bool:
        """Tell whether a line with a name alone is rather `dupont 12`, typed in one cell."""
        if line.name in self._earlier or self._candidates(line.name):
            return False
        return any(map(is_a_mark, re.split(r"[\s:=]+", line.name)[1:])) or any(
            len(line.name.split()) > len(row.name.split())
            for row in self._by_pupil.partial(line.name)
        )

    def rows_of(self, line: Adjustment) -> list[Row]:
        """Return one pupil's row, or those of a group's members, or none if no name comes near."""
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
        elif (
            earlier and compare_identifiers(earlier.identifier, rows[0].identifier) is Certainty.NO
        ):
            line.refuse(
                f"« {line.name} » désignait un autre élève ({earlier.identifier}). Si cette ligne "
                f"est pour celui-ci, écrivez « {rows[0].plain_name} ({rows[0].identifier}) »."
            )
        elif earlier:
            self._refuse_if_renamed(line, earlier, rows[0])
        return rows

    def _refuse_if_renamed(self, line: Adjustment, earlier: SavedRow, row: Row) -> None:
        """Refuse a line that was typed for a copy which has since left its name to another."""
        digest = earlier.version.digest
        renamed = [each for each in self._newcomers if version_of(each).digest == digest]
        if digest and renamed and row.hand_in and version_of(row).digest != digest:
            line.refuse(
                f"« {line.name} » désignait la copie qui s'appelle maintenant {_choices(renamed)}. "
                f"Écrivez ce nom, ou bien « {row.plain_name} ({row.hand_in.label}) » pour l'autre."
            )

    def _candidates(self, name: str) -> list[Row]:
        """Return the rows that have this name or login, or else those whose copy has it."""
        if name in self._by_name:
            return [self._by_name[name]]
        if name.lower() in self._by_login:
            return [self._by_login[name.lower()]]
        rows = self._by_pupil.same(name)
        return [row for row in rows if row.pupil] or rows or self._by_copy.same(name)

    def _refuse_if_near(self, line: Adjustment) -> None:
        """Refuse a name that is almost a pupil's, rather than publish a mark meant to change."""
        near = self._by_pupil.near(line.name)
        if near:
            line.refuse(
                f"« {line.name} » n'est pas dans la classe. Est-ce {_choices(near)} ? "
                "Écrivez son nom ainsi, ou effacez cette ligne."
            )


def chosen_attempt(line: Adjustment, row: Row) -> Attempt:
    """Return the attempt that a line names: by its path, its path's end, its rank, or words."""
    every, typed = row.attempts.every, fold(line.attempt).replace("\\", "/").strip("«» ")
    tests: list[Callable[[Attempt], bool]] = [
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


def _pupils_names(row: Row) -> list[str]:
    """Return a pupil's names, with those that they had or would have beside a namesake."""
    label = row.hand_in.label if row.hand_in else ""
    suffixes = filter(None, [row.identifier, row.group, label])
    return [*row.own_names, *(f"{row.plain_name} ({suffix})" for suffix in suffixes)]


def _choices(rows: list[Row]) -> str:
    return listed((f"« {row.name} »" for row in rows[:_MAX_CHOICES]), "ou")


def _are_one_group(rows: list[Row], line: Adjustment, by_copy: Directory[Row]) -> bool:
    share_a_copy = len(rows) > 1 and len({row.match for row in rows}) == 1
    is_a_members_name = any(set(words(line.name)) <= set(words(row.name)) for row in rows)
    return share_a_copy and not is_a_members_name and by_copy.same(line.name) == rows


def _is_still(earlier: SavedRow, row: Row) -> bool:
    """Tell whether this row, among its namesakes, is the one of the last results."""
    if earlier.identifier:
        return row.identifier == earlier.identifier
    is_that_file = row.hand_in is not None and row.hand_in.label == earlier.copy_label
    return is_that_file and row.group == earlier.group and version_of(row) == earlier.version
