"""One row for each pupil of the roster, then one for each copy that is nobody's for sure."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum

from grader.classroom.adjustments import Adjustment
from grader.classroom.concerns import Concerns, concerns, handouts
from grader.classroom.entries import Entry
from grader.classroom.grading import Graded
from grader.classroom.hand_ins import HandIn, Layout
from grader.classroom.matching import Attribution, Matching
from grader.classroom.names import words
from grader.classroom.register import Basis
from grader.classroom.roster import Pupil
from grader.model.exercise import Assignment
from grader.model.result import Result
from grader.text import fold

_MAX_ABSENTEES = 200  # that are looked for in the copies' comments


class State(str, Enum):
    MARKED = "note"
    MISSING = "non_rendu"
    TO_CHECK = "a_verifier"


@dataclass(frozen=True, eq=False)
class Row:
    name: str  # no other row has it
    group: str = ""
    pupil: Pupil | None = None
    graded: Graded | None = None
    match: Attribution | None = None
    doubts: tuple[str, ...] = ()
    is_withheld: bool = False
    adjustment: Adjustment | None = None
    reminders: tuple[str, ...] = ()  # doubts that an adjustment does not settle

    @property
    def hand_in(self) -> HandIn | None:
        return self.graded.hand_in if self.graded else None

    @property
    def result(self) -> Result | None:
        return self.graded.result if self.graded else None

    @property
    def plain_name(self) -> str:
        """Without what tells namesakes apart."""
        return self.pupil.name if self.pupil else self.hand_in.name if self.hand_in else self.name

    @property
    def identifier(self) -> str:
        """A participant number or a login."""
        if self.pupil and (self.pupil.moodle_id or self.pupil.login):
            return self.pupil.moodle_id or self.pupil.login
        hand_in = self.hand_in
        if hand_in is None or self.is_group_work:
            return ""
        return hand_in.name if hand_in.layout is Layout.REPOSITORY else hand_in.moodle_id

    @property
    def own_names(self) -> list[str]:
        """With the one that it has while Moodle hides who it is."""
        anonymous = [f"Participant {self.identifier}"] if self.identifier.isdigit() else []
        return [self.name, self.plain_name, *anonymous]

    @property
    def is_group_work(self) -> bool:
        return self.match is not None and self.match.basis is Basis.TOGETHER

    @property
    def is_adjusted(self) -> bool:
        return self.adjustment is not None and self.adjustment.sets_the_mark

    @property
    def computed_mark(self) -> float | None:
        return self.result.mark if self.result else None

    @property
    def mark(self) -> float | None:
        if self.adjustment and self.is_adjusted:
            return self.adjustment.mark
        return None if self.is_withheld else self.computed_mark

    @property
    def state(self) -> State:
        if self.mark is not None:
            return State.MARKED
        return State.TO_CHECK if self.doubts and not self.is_adjusted else State.MISSING

    @property
    def to_look_at(self) -> tuple[str, ...]:
        return self.reminders if self.is_adjusted else self.doubts + self.reminders


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    scale: float
    rows: Sequence[Row]
    strays: Sequence[Entry]
    warnings: Sequence[str]


def rows_of(pupils: list[Pupil], matching: Matching, copies: list[Graded]) -> list[Row]:
    """`copies` follow the matches."""
    given = handouts(copies)
    rows = {pupil: Row(pupil.name, pupil.group, pupil) for pupil in pupils}
    others = []
    for match, graded in zip(matching.matches, copies):
        row = _row(match, graded, concerns(graded, given))
        for pupil in match.pupils:
            rows[pupil] = replace(row, name=pupil.name, group=pupil.group or row.group, pupil=pupil)
        if not match.pupils:
            others.append(row)
    listed = [_with_doubts(row, *matching.doubts.get(pupil, [])) for pupil, row in rows.items()]
    return _told_apart(_with_mentions([*listed, *sorted(others, key=_alphabetical)]))


def _row(match: Attribution, graded: Graded, found: Concerns) -> Row:
    hand_in = graded.hand_in
    doubts = (match.doubt, *found.doubts) if match.doubt else found.doubts
    return Row(hand_in.name, hand_in.group, None, graded, match, doubts, found.withhold)


def _with_doubts(row: Row, *doubts: str) -> Row:
    return replace(row, doubts=row.doubts + doubts)


def _alphabetical(row: Row) -> tuple[list[str], str]:
    """By last name, where capitals show which it is."""
    parts = sorted(row.name.split(), key=lambda word: not (word.isupper() and len(word) > 1))
    return words(" ".join(parts)), row.hand_in.label if row.hand_in else ""


def _with_mentions(rows: list[Row]) -> list[Row]:
    """A pair often hands in once, with both names in a comment."""
    absentees = [row for row in rows if row.graded is None and len(words(row.name)) > 1]
    if not 0 < len(absentees) <= _MAX_ABSENTEES:
        return rows
    comments = [(row, _commented_words(row.graded)) for row in rows if row.graded]
    found = {}
    for absentee in absentees:
        name = set(words(absentee.name))
        hosts = [row for row, said in comments if name <= said and not name <= set(words(row.name))]
        if hosts:
            doubt = f"Son nom est écrit dans la copie de {hosts[0].name} : est-ce un binôme ?"
            found[absentee] = _with_doubts(absentee, doubt)
    return [found.get(row, row) for row in rows]


def _commented_words(graded: Graded) -> set[str]:
    code = "\n".join(listing.code for listing in graded.listings)
    return set(words(" ".join(re.findall(r'#.*|\A\s*"""[^"]*', code))))


def _told_apart(rows: list[Row]) -> list[Row]:
    """Namesakes get a suffix: if possible, one that a late copy will not change."""
    namesakes: dict[str, list[Row]] = {}
    for row in rows:
        namesakes.setdefault(fold(row.name), []).append(row)
    taken: Counter[str] = Counter()
    distinct = []
    for row in rows:
        row = _among(row, namesakes[fold(row.name)])
        name = row.name
        while taken[fold(name)]:
            name += " bis"
        taken[fold(name)] += 1
        distinct.append(replace(row, name=name))
    return distinct


def _among(row: Row, namesakes: list[Row]) -> Row:
    pupils = [each for each in namesakes if each.pupil]
    if len(namesakes) == 1 or pupils == [row]:
        return row
    is_alone_in_its_group = [each.group for each in namesakes].count(row.group) == 1
    group = row.group if is_alone_in_its_group else ""
    if row.pupil:
        suffix = row.pupil.moodle_id or row.pupil.login or group or f"n° {pupils.index(row) + 1}"
        return replace(row, name=f"{row.name} ({suffix})")
    return _unlisted_namesake(row, group)


def _unlisted_namesake(row: Row, group: str) -> Row:
    assert row.hand_in
    suffix = group or row.hand_in.moodle_id
    renamed = replace(row, name=f"{row.name} ({suffix or row.hand_in.label})")
    if suffix or row.doubts:
        return renamed
    doubt = "Une autre copie porte ce nom : un homonyme, ou une seconde version ?"
    return _with_doubts(renamed, doubt)
