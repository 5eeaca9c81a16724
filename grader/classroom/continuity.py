"""Whether a folder's last results are about the same work as the present run.

If they are not, they must not be replaced, and their adjustments are other pupils'.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from grader.classroom.gradebook import Gradebook
from grader.classroom.history import Earlier, History, Provenance, version_of
from grader.classroom.people.names import Directory, is_a_full_name, looks_like_a_group, words
from grader.classroom.row import Row
from grader.common.text import fold, listed

_FEW = 1 / 5  # of a class, who may leave it between two runs
_TOO_FEW_TO_TELL = 2  # copies: all of them may well have been handed in again


def difference(
    history: History, book: Gradebook, pack: Provenance, source: Provenance
) -> str | None:
    """What those results are about, if it may be other work than this."""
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
    if not _Classes(history, book.rows, source).are_the_same():
        known_as = f" ({history.source.name})" if history.source.name else ""
        return f"d'autres copies{known_as}, peut-être celles d'une autre classe"
    return None


class _Classes:
    """First names come back from one class to the next, so a name alone proves little."""

    def __init__(self, history: History, rows: Sequence[Row], source: Provenance) -> None:
        self._earlier = list(history.rows.values())
        self._rows = rows
        self._is_same_place = history.source.place == source.place
        self._is_first_release = not history.source.place
        directory = Directory((name, row) for row in rows for name in _names(row))
        self._now = {
            each.name: directory.exactly(each.name) or directory.exactly(each.copy_name)
            for each in self._earlier
        }
        known = {row for found in self._now.values() for row in found}
        self._newcomers = [row for row in rows if row.match and row not in known]

    def are_the_same(self) -> bool:
        renamed = self._renamed()
        before = [each for each in self._earlier if each.had_a_copy and each.name not in renamed]
        if not before:
            return True
        if self._rosters_differ() or self._labels_differ() or self._most_copies_are_gone(before):
            return False
        gone = sum(not self._now[each.name] for each in before)
        if 2 * sum(map(self._is_recognised, before)) < len(before):
            return not gone and self._is_likely_all_the_same(before, renamed)
        has_no_newcomer = len(self._newcomers) <= len(renamed)
        return gone <= _FEW * len(before) or (self._is_same_place and has_no_newcomer)

    def _is_likely_all_the_same(self, before: list[Earlier], renamed: set[str]) -> bool:
        """Every name has come back, but most of them with other work."""
        is_tiny = len(before) <= _TOO_FEW_TO_TELL and not (self._newcomers or renamed)
        if self._is_first_release:
            return is_tiny or 2 * sum(map(self._has_the_same_mark, before)) >= len(before)
        are_people = not any(_is_a_label(each.name) for each in before)
        has_a_known_one = are_people and any(map(self._is_recognised, before))
        return self._is_same_place and (is_tiny or has_a_known_one)

    def _has_the_same_mark(self, earlier: Earlier) -> bool:
        return any(row.computed_mark == earlier.version.mark for row in self._now[earlier.name])

    def _most_copies_are_gone(self, before: list[Earlier]) -> bool:
        kept = [each for each in before if any(x.match or x.doubts for x in self._now[each.name])]
        return 2 * len(kept) < len(before)

    def _rosters_differ(self) -> bool:
        before = [each for each in self._earlier if each.is_listed]
        now = [row for row in self._rows if row.pupil]
        common = [each for each in before if any(row.pupil for row in self._now[each.name])]
        return len(common) < (1 - _FEW) * min(len(before), len(now))

    def _labels_differ(self) -> bool:
        """Whether every pupil's class is named, and none of the names has come back."""
        before = {fold(each.group) for each in self._earlier}
        now = {fold(row.group) for row in self._rows}
        return "" not in before | now and not before & now and not self._is_same_place

    def _is_recognised(self, earlier: Earlier) -> bool:
        """By more than a first name: a number, a login, a roster, a full name, or the same work."""
        rows = self._now[earlier.name]
        identifiers = [row.identifier for row in rows if row.identifier]
        if earlier.identifier in identifiers:
            return True
        if is_a_full_name(earlier.name) and not _is_a_label(earlier.name):
            return bool(rows)
        is_listed_again = earlier.is_listed and any(row.pupil for row in rows)
        return is_listed_again or earlier.version.digest in [version_of(x).digest for x in rows]

    def _renamed(self) -> set[str]:
        """Those whose file was renamed: the same work, under a near name or nobody else's."""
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


def _is_a_label(name: str) -> bool:
    """Every class has a `poste2` or a `Binôme un`."""
    return len(words(name)) < 3 and (name[-1:].isdigit() or looks_like_a_group(name))


def _names(row: Row) -> list[str]:
    """A folder of several pupils may have been taken for one of them, under its own name."""
    hand_in = row.hand_in
    if hand_in is None:
        return row.own_names
    folders = hand_in.files[0].origin.split("/")[:-1] if hand_in.files else []
    return [*row.own_names, *row.copy_names, *folders]
