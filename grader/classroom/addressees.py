"""Find the pupils that a line of adjustments was typed for, or refuse it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from grader.classroom.adjustment import Adjustment
from grader.classroom.amounts import is_a_mark
from grader.classroom.history import Earlier, History, version_of
from grader.classroom.people.names import Directory, words
from grader.classroom.row import Row
from grader.common.text import listed


class Finder:
    def __init__(self, rows: Sequence[Row], history: History) -> None:
        uses = Counter(each.adjusted_as for each in history.rows.values())  # a group's has several
        adjusted = {x.adjusted_as: x for x in history.rows.values() if uses[x.adjusted_as] == 1}
        self._earlier = adjusted | history.rows
        self._by_name = {" ".join(row.name.split()): row for row in rows}
        self._by_login = {x.pupil.login.lower(): x for x in rows if x.pupil and x.pupil.login}
        self._newcomers = [row for row in rows if row.name not in history.rows]
        self._directory = Directory((name, row) for row in rows for name in _names(row))
        self._by_copy = Directory((name, row) for row in rows for name in row.copy_names)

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


def _are_one_group(rows: list[Row], line: Adjustment, by_copy: Directory[Row]) -> bool:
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
