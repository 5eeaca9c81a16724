"""The last results of a folder, read back, and what has changed since.

If they are not, they must not be replaced, and their adjustments are other pupils'.
"""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.classroom.adjustments.lines import Adjustment
from grader.classroom.gradebook import Gradebook
from grader.classroom.people.names import NameIndex, is_a_full_name, looks_like_a_group, words
from grader.classroom.rows import Row
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.common.text import fold, listed, number
from grader.pack.full import FullPack
from grader.pack.layout import digest, installed_root
from grader.report.data import tidy

RESULTS = "resultats.json"
MAX_RESULTS = 2**30
_LARGEST_MARK = 10**8
_FEW = 1 / 5  # of a class, who may leave it between two runs
_TOO_FEW_TO_TELL = 2  # copies: all of them may well have been handed in again


@dataclass(frozen=True)
class Provenance:
    """A pack, or a class's download. `place` is the digest of its path."""

    name: str = ""
    place: str = ""
    contents: str = ""

    @classmethod
    def of(cls, path: Path, contents: str = "") -> Provenance:
        return cls(path.resolve().name, digest([os.fsencode(path.resolve())]), contents)

    @classmethod
    def of_pack(cls, pack: FullPack) -> Provenance:
        """The installed pack is the same one from one version, and one machine, to the next."""
        if pack.root == installed_root():
            return cls("celui d'origine", "origine", pack.index.fingerprint)
        return cls.of(pack.root, pack.index.fingerprint)


@dataclass(frozen=True)
class Version:
    """A copy as it was at some time. The first release's results have no digest."""

    digest: str | None
    mark: float | None


@dataclass(frozen=True)
class Earlier:
    """One row of the last results."""

    name: str
    mark: float | None
    version: Version
    had_a_copy: bool
    group: str = ""
    is_listed: bool = False  # in a roster
    identifier: str = ""
    copy_name: str = ""
    copy_label: str = ""
    adjusted_as: str = ""  # the name on its line of adjustments
    adjustment: Mapping[str, object] = field(default_factory=dict)  # what that line said
    bonus: float | None = None
    points: Mapping[str, float | None] = field(default_factory=dict)  # by exercise
    adjusted_version: Version | None = None  # the copy that it was written for

    @property
    def adjusted_mark(self) -> object:
        """The mark that its line of adjustments gave, if any."""
        return self.adjustment.get("note")


@dataclass(frozen=True)
class History:
    """What the first release did not record is left empty."""

    rows: dict[str, Earlier] = field(default_factory=dict)
    assignment: str = ""
    scale: float | None = None
    exercises: frozenset[str] = frozenset()
    pack: Provenance = Provenance()
    source: Provenance = Provenance()
    moodle_marks: dict[str, list[float]] | None = None  # all that we wrote, by participant
    editions: tuple[str, ...] = ()  # of the folder's results, from the first to these


def read_history(folder: Path, has_adjustments: bool) -> History:
    path = folder / RESULTS
    if not os.path.lexists(path):
        return History()
    try:
        return _history(json.loads(read_bytes(path, MAX_RESULTS)))
    except (GraderError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        if not has_adjustments:
            return History()  # the file will be set aside, as one that is not ours
    raise GraderError(
        f"{path} : ce fichier est abîmé, et lui seul dit pour quelle classe sont vos ajustements. "
        "Rien n'a été modifié. S'ils sont bien pour ces copies, supprimez-le ; "
        "sinon, choisissez une autre --sortie."
    )


def _history(fields: dict[str, Any]) -> History:
    copies = fields["copies"]
    marks = fields.get("notes_moodle")
    return History(
        {row.name: row for row in map(_earlier, copies)},
        str(fields["devoir"]),
        next((_number(copy["sur"]) for copy in copies), None),
        frozenset(str(each["id"]) for copy in copies for each in copy["exercices"]),
        origin_in(fields.get("pack", {})),
        origin_in(fields.get("source", {})),
        None if marks is None else {id: list(map(_number, x)) for id, x in marks.items()},
        editions_in(fields),
    )


def editions_in(fields: dict[str, Any]) -> tuple[str, ...]:
    """Return a digest for each state of a folder's results, from the first to these."""
    keys = ("eleve", "note", "note_calculee", "commentaire")
    marks = json.dumps([[copy.get(key) for key in keys] for copy in fields["copies"]])
    return (*map(str, fields.get("precedents", ())), digest([marks.encode()]))


def origin_in(fields: dict[str, Any]) -> Provenance:
    return Provenance(*(str(fields.get(key, "")) for key in ("nom", "emplacement", "empreinte")))


def _earlier(copy: dict[str, Any]) -> Earlier:
    hand_in, adjustment = copy.get("copie") or {}, copy.get("ajustement") or {}
    is_recorded = "copie" in copy
    return Earlier(
        name=str(copy["eleve"]),
        mark=_mark(copy["note"]),
        version=Version(
            str(hand_in.get("empreinte", "")) if is_recorded else None, _mark(copy["note_calculee"])
        ),
        had_a_copy=bool(copy["exercices"] or hand_in),
        group=str(copy["classe"] or ""),
        is_listed=bool(copy.get("dans_la_liste")),
        identifier=str(copy.get("identifiant") or ""),
        copy_name=str(hand_in.get("nom", "")),
        copy_label=str(hand_in.get("chemin", "")),
        adjusted_as=str(adjustment.get("nom", "")),
        adjustment={key: adjustment.get(key) for key in said_by(Adjustment("", ""))},
        bonus=_mark(adjustment.get("bonus")),
        points={str(each["id"]): _mark(each.get("points")) for each in copy["exercices"]},
        adjusted_version=_version(adjustment["copie"]) if adjustment else None,
    )


def _version(fields: dict[str, Any]) -> Version:
    digest = fields["empreinte"]
    return Version(None if digest is None else str(digest), _mark(fields["note_calculee"]))


def _mark(value: Any) -> float | None:
    return None if value is None else _number(value)


def _number(value: Any) -> float:
    if not abs(value) < _LARGEST_MARK:
        raise ValueError(value)
    return float(value)


def version_of(row: Row) -> Version:
    return Version(row.attempts.digest, row.computed_mark)


def said_by(line: Adjustment) -> dict[str, object]:
    """As the results record it."""
    return {
        "note": tidy(line.worth),
        "code": line.code or None,
        "commentaire": line.comment or None,
        "bonus": tidy(line.bonus.value) if line.bonus else None,
        "points": {id: str(amount) for id, amount in line.points.items()} or None,
        "essai": line.attempt or None,
    }


def changes(history: History, book: Gradebook) -> list[str]:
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
    if history.scale not in (None, book.scale):
        return [
            f"Le barème est passé de {number(history.scale or 0)} à {number(book.scale)}.",
            *lines,
        ]
    return lines


def _change(name: str, before: float | None, now: float | None) -> str:
    shown = "pas de note" if now is None else number(now)
    return (
        f"{name} : nouvelle note, {shown}"
        if before is None
        else f"{name} : {number(before)} → {shown}"
    )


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
        directory = NameIndex((name, row) for row in rows for name in _names(row))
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
