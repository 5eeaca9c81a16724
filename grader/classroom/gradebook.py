"""One row for each pupil of the roster, then one for each copy that is nobody's for sure."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.classroom.adjustments.lines import Adjustment
from grader.classroom.grading import Graded, handouts
from grader.classroom.intake.files import Entry
from grader.classroom.intake.matching import Matching
from grader.classroom.people.names import by_last_name, is_a_team, words
from grader.classroom.people.roster import Pupil
from grader.classroom.rows import Row, attempts_of
from grader.classroom.similarity import CloseCopies
from grader.common.text import fold
from grader.marking.points import shared_out
from grader.model.exercise import Assignment, Terms

_MAX_ABSENTEES = 200  # that are looked for in the copies' comments


@dataclass(frozen=True)
class Gradebook:
    assignment: Assignment
    scale: float
    rounding: float
    rows: Sequence[Row]
    strays: Sequence[Entry]
    warnings: Sequence[str]
    skills: Mapping[str, Sequence[str]]  # by exercise
    close_copies: Sequence[CloseCopies] = ()
    unused: Sequence[Adjustment] = ()  # the teacher's lines that are about nobody of the class

    @cached_property
    def tops(self) -> dict[str, float]:
        """What each exercise is worth."""
        items = self.assignment.items
        tops = shared_out(self.scale, [item.weight for item in items])
        return {item.exercise: top for item, top in zip(items, tops)}

    @property
    def classes(self) -> dict[str, list[Row]]:
        """Moodle's groups are classes, or else teams."""
        groups = defaultdict(list)
        for row in self.rows:
            groups[row.group].append(row)
        return {
            name: rows
            for name, rows in groups.items()
            if name and not is_a_team(name, [row.match for row in rows])
        }


def rows_of(
    pupils: list[Pupil], matching: Matching, copies: list[Graded], terms: Terms
) -> list[Row]:
    by_hand_in = {graded.hand_in: graded for graded in copies}
    given = handouts([by_hand_in[match.versions[0]] for match in matching.matches])
    rows = {pupil: Row(pupil.name, pupil.group, pupil) for pupil in pupils}
    others = []
    for match in matching.matches:
        attempts = attempts_of(match, by_hand_in, given, terms)
        questions = (match.doubt,) if match.doubt else ()
        row = Row(match.name, match.hand_in.group, None, match, attempts, questions)
        for pupil in match.pupils:
            rows[pupil] = replace(row, name=pupil.name, group=pupil.group or row.group, pupil=pupil)
        if not match.pupils:
            others.append(row)
    listed = [_with_doubts(row, *matching.doubts.get(pupil, [])) for pupil, row in rows.items()]
    return _told_apart(_with_mentions([*listed, *sorted(others, key=_alphabetical)]))


def _with_doubts(row: Row, *doubts: str) -> Row:
    return replace(row, questions=row.questions + doubts)


def _alphabetical(row: Row) -> tuple[list[str], str]:
    return by_last_name(row.name), row.hand_in.label if row.hand_in else ""


def _with_mentions(rows: list[Row]) -> list[Row]:
    """A pair often hands in once, with both names in a comment."""
    absentees = [row for row in rows if row.match is None and len(words(row.name)) > 1]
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
