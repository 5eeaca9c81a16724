"""A folder's last results: whether they are about the same work, and what has changed since.

Results of other work must not be replaced, and their adjustments are for other pupils.
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom.adjustments.lines import Adjustment
from grader.classroom.gradebook import Gradebook
from grader.classroom.people.directory import Certainty, Directory, compare_identifiers
from grader.classroom.people.names import is_a_full_name, looks_like_a_group, words
from grader.classroom.people.roster import Roster
from grader.classroom.results import (
    MAX_RESULTS,
    RESULTS,
    Provenance,
    SavedAdjustment,
    SavedResults,
    SavedRow,
    Version,
    load_results,
)
from grader.classroom.rows import Row
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.common.text import fold, listed, number

_MAY_LEAVE = 1 / 5  # of a class, between two runs
_TOO_FEW_TO_TELL = 2  # copies: all of them may well have been handed in again


@dataclass(frozen=True)
class History:
    """What a run needs of the folder's last results. It is empty before the first run."""

    rows: dict[str, SavedRow] = field(default_factory=dict)  # by name
    assignment: str = ""
    scale: float | None = None
    exercises: frozenset[str] = frozenset()
    pack: Provenance = field(default_factory=Provenance)
    source: Provenance = field(default_factory=Provenance)
    moodle_marks: Mapping[str, Sequence[float]] | None = None
    editions: tuple[str, ...] = ()

    @classmethod
    def of(cls, results: SavedResults) -> History:
        return cls(
            {row.name: row for row in results.rows},
            results.assignment,
            results.scale,
            results.exercises,
            results.pack,
            results.source,
            results.moodle_marks,
            results.editions,
        )


@dataclass(frozen=True)
class ClassRun:
    """One run of `classe`: its gradebook, where it comes from, and the results before it."""

    book: Gradebook
    roster: Roster | None
    history: History
    pack: Provenance
    source: Provenance
    snapshot: bytes = b""  # the class before any adjustment, for the teacher's page


def read_history(folder: Path, has_adjustments: bool) -> History:
    """Read the folder's last results. Damaged ones are an error only if it has adjustments."""
    path = folder / RESULTS
    if not os.path.lexists(path):
        return History()
    try:
        saved = read_bytes(path, MAX_RESULTS)
        return History.of(load_results(str(path), saved, counts_marks=False))
    except GraderError:
        if not has_adjustments:
            return History()  # the file will be set aside, as one that is not ours
    raise GraderError(
        f"{path} : ce fichier est abîmé, et lui seul dit pour quelle classe sont vos ajustements. "
        "Rien n'a été modifié. S'ils sont bien pour ces copies, supprimez-le ; "
        "sinon, choisissez une autre --sortie."
    )


def version_of(row: Row) -> Version:
    """Return the row's copy as it is now, to compare with a saved one."""
    return Version(row.attempts.digest, row.computed_mark)


def said_by(line: Adjustment) -> SavedAdjustment:
    """Return a line of adjustments as the results record it."""
    return SavedAdjustment(
        name=line.name,
        mark=line.worth,
        code=line.code,
        comment=line.comment,
        bonus=line.bonus.value if line.bonus else None,
        points={id: str(amount) for id, amount in line.points.items()},
        attempt=line.attempt,
    )


def adjusted_version(row: Row, history: History) -> Version:
    """Return the copy as it was when the teacher wrote the row's adjustment."""
    earlier = history.rows.get(row.name)
    if earlier is None or row.adjustment is None:
        return version_of(row)
    if earlier.adjusted_version and earlier.adjustment == said_by(row.adjustment):
        return earlier.adjusted_version
    return earlier.version


def changes(history: History, book: Gradebook) -> list[str]:
    """Return a sentence for each mark that has changed, and one for the scale if it has."""
    now = {row.name: row.mark for row in book.rows}
    # A roster renames the rows, and not the copies.
    newcomers = [row for row in book.rows if row.name not in history.rows]
    renamed = {row.hand_in.label: row.name for row in newcomers if row.hand_in}
    before = {
        name if name in now else renamed.pop(earlier.copy_label, name): earlier.mark
        for name, earlier in history.rows.items()
    }
    changed = [name for name in now | before if before.get(name) != now.get(name)]
    lines = [_change(name, before.get(name), now.get(name)) for name in changed]
    if history.scale and history.scale != book.scale:
        lines.insert(0, f"Le barème est passé de {number(history.scale)} à {number(book.scale)}.")
    return lines


def _change(name: str, before: float | None, now: float | None) -> str:
    shown = "pas de note" if now is None else number(now)
    if before is None:
        return f"{name} : nouvelle note, {shown}"
    return f"{name} : {number(before)} → {shown}"


def difference(
    history: History, book: Gradebook, pack: Provenance, source: Provenance
) -> str | None:
    """Return what the last results are about if it may be other work than this, or else None."""
    if not history.assignment:
        return None
    if history.assignment != book.assignment.name:
        return f"du devoir {history.assignment}"
    asked = {item.exercise for item in book.assignment.items}
    if history.exercises and not history.exercises & asked:
        return f"d'un autre devoir {history.assignment}, sur {listed(sorted(history.exercises))}"
    is_that_pack = history.pack.place in ("", pack.place) or history.pack.contents == pack.contents
    if not is_that_pack:
        return f"d'un autre pack ({history.pack.name})"
    if not _ClassComparison(history, book.rows, source).is_the_same_class():
        known_as = f" ({history.source.name})" if history.source.name else ""
        return f"d'autres copies{known_as}, peut-être celles d'une autre classe"
    return None


class _ClassComparison:
    """The pupils of the last results, beside those of this run.

    First names come back from one class to the next, so a name alone proves little.
    """

    def __init__(self, history: History, rows: Sequence[Row], source: Provenance) -> None:
        self._earlier = list(history.rows.values())
        self._rows = rows
        self._is_same_place = history.source.place == source.place
        self._is_first_release = not history.source.place
        directory = Directory({row: _names(row) for row in rows})
        self._now = {  # by an earlier row's name, the rows that bear it in this run
            each.name: directory.same(each.name) or directory.same(each.copy_name)
            for each in self._earlier
        }
        known = {row for found in self._now.values() for row in found}
        self._newcomers = [row for row in rows if row.match and row not in known]

    def is_the_same_class(self) -> bool:
        renamed = self._renamed()
        before = [each for each in self._earlier if each.had_a_copy and each.name not in renamed]
        if not before:
            return True
        if self._rosters_differ() or self._groups_differ() or self._most_copies_are_gone(before):
            return False
        gone = sum(not self._now[each.name] for each in before)
        recognised = sum(map(self._is_recognised, before))
        if recognised < len(before) / 2:
            return not gone and self._is_likely_despite_new_work(before, renamed)
        has_no_newcomer = len(self._newcomers) <= len(renamed)
        return gone <= _MAY_LEAVE * len(before) or (self._is_same_place and has_no_newcomer)

    def _is_likely_despite_new_work(self, before: list[SavedRow], renamed: set[str]) -> bool:
        """Decide the case where every name has come back, but most of them with other work."""
        is_tiny = len(before) <= _TOO_FEW_TO_TELL and not (self._newcomers or renamed)
        if self._is_first_release:
            return is_tiny or sum(map(self._has_the_same_mark, before)) >= len(before) / 2
        are_people = not any(_is_generic(each.name) for each in before)
        has_a_known_one = are_people and any(map(self._is_recognised, before))
        return self._is_same_place and (is_tiny or has_a_known_one)

    def _has_the_same_mark(self, earlier: SavedRow) -> bool:
        return any(row.computed_mark == earlier.computed_mark for row in self._now[earlier.name])

    def _most_copies_are_gone(self, before: list[SavedRow]) -> bool:
        kept = [each for each in before if any(x.match or x.doubts for x in self._now[each.name])]
        return len(kept) < len(before) / 2

    def _rosters_differ(self) -> bool:
        before = [each for each in self._earlier if each.is_listed]
        now = [row for row in self._rows if row.pupil]
        common = [each for each in before if any(row.pupil for row in self._now[each.name])]
        return len(common) < (1 - _MAY_LEAVE) * min(len(before), len(now))

    def _groups_differ(self) -> bool:
        """Tell whether every pupil's class is named, and none of these names has come back."""
        before = {fold(each.group) for each in self._earlier}
        now = {fold(row.group) for row in self._rows}
        return "" not in before | now and not before & now and not self._is_same_place

    def _is_recognised(self, earlier: SavedRow) -> bool:
        """Tell whether a number, a login, a roster, a full name or their work shows who it is."""
        rows = self._now[earlier.name]
        if Certainty.SURE in (compare_identifiers(earlier.identifier, x.identifier) for x in rows):
            return True
        if is_a_full_name(earlier.name) and not _is_generic(earlier.name):
            return bool(rows)
        is_listed_again = earlier.is_listed and any(row.pupil for row in rows)
        return is_listed_again or earlier.version.digest in [version_of(x).digest for x in rows]

    def _renamed(self) -> set[str]:
        """Return the names whose work has come back under a near name, or is nobody else's."""
        if not self._is_same_place:
            return set()
        counts = Counter(version_of(row).digest for row in self._rows)
        counts.update(each.version.digest for each in self._earlier)
        newcomers = {version_of(row).digest: row for row in self._newcomers}
        renamed = set()
        for earlier in self._earlier:
            digest = earlier.version.digest
            if digest and digest in newcomers and not self._now[earlier.name]:
                shares_a_word = set(words(earlier.name)) & set(words(newcomers[digest].name))
                if shares_a_word or counts[digest] == 2:  # once before, and once now
                    renamed.add(earlier.name)
        return renamed


def _is_generic(name: str) -> bool:
    """Tell whether any class may have this name, like `poste2` or `Binôme un`."""
    return len(words(name)) < 3 and (name[-1:].isdigit() or looks_like_a_group(name))


def _names(row: Row) -> list[str]:
    """Return every name that an earlier run may have given to this row.

    A folder of several pupils may have been taken for one of them, under its own name.
    """
    hand_in = row.hand_in
    folders = hand_in.files[0].origin.split("/")[:-1] if hand_in and hand_in.files else []
    return [*row.own_names, *row.copy_names, *folders]
