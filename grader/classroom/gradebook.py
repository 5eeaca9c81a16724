"""A class's gradebook: a row for each pupil, then one for each copy that is nobody's for sure."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from grader.classroom import doubts, review
from grader.classroom.attempts import attempts_among
from grader.classroom.grading import Graded
from grader.classroom.intake.files import Entry
from grader.classroom.intake.matching import Attribution, Matching
from grader.classroom.people.names import by_last_name, is_a_team, words
from grader.classroom.rows import Row
from grader.classroom.similarity import CloseCopies
from grader.common.text import fold
from grader.marking.points import shared_out
from grader.model.exercise import Assignment, Terms
from grader.model.result import Verdict

_MAX_ABSENTEES = 200  # Beyond this, their names are not looked for in the copies' comments.


@dataclass(frozen=True)
class Gradebook:
    """The results of one class, for one assignment."""

    assignment: Assignment
    scale: float
    rounding: float
    rows: Sequence[Row]
    strays: Sequence[Entry]  # the files that are in nobody's copy
    warnings: Sequence[str]
    skills: Mapping[str, Sequence[str]]  # by exercise
    close_copies: Sequence[CloseCopies] = ()
    version: str = ""  # of the assignment, in the pack that it was graded with

    @cached_property
    def tops(self) -> dict[str, float]:
        """Return what each exercise is worth."""
        items = self.assignment.items
        tops = shared_out(self.scale, [item.weight for item in items])
        return {item.exercise: top for item, top in zip(items, tops)}

    @cached_property
    def questions(self) -> list[review.ClassQuestion]:
        return review.open_questions(self.rows)

    @cached_property
    def left_to_mark(self) -> dict[str, list[tuple[Row, Verdict]]]:
        return review.left_to_mark(self.rows)

    @cached_property
    def to_review(self) -> list[review.ToReview]:
        return review.marks_to_review(self.rows)

    @cached_property
    def names(self) -> list[str]:
        """Return the names of the pupils and of their copies, which a page may have to hide."""
        return [name for row in self.rows for name in (row.name, *row.copy_names)]

    @property
    def classes(self) -> dict[str, list[Row]]:
        """Return the rows of each class. A Moodle group that is a team is not a class."""
        groups = defaultdict(list)
        for row in self.rows:
            groups[row.group].append(row)
        return {
            name: rows
            for name, rows in groups.items()
            if name and not is_a_team(name, [row.match for row in rows])
        }


def rows_of(matching: Matching, copies: list[Graded], terms: Terms) -> list[Row]:
    """Return the roster's rows in its order, then the others. No two have the same name."""
    pupils = matching.roster.pupils if matching.roster else []
    by_hand_in = {graded.hand_in: graded for graded in copies}
    handouts = doubts.handouts_among([by_hand_in[match.versions[0]] for match in matching.matches])
    rows = {pupil: Row(pupil.name, pupil.group, pupil) for pupil in pupils}
    others = []
    for match in matching.matches:
        row = row_of(match, [by_hand_in[each] for each in match.versions], handouts, terms)
        for pupil in match.pupils:
            rows[pupil] = replace(row, name=pupil.name, group=pupil.group or row.group, pupil=pupil)
        if not match.pupils:
            others.append(row)
    listed = [_with_questions(row, *matching.doubts.get(pupil, [])) for pupil, row in rows.items()]
    return _told_apart(_with_mentions([*listed, *sorted(others, key=_alphabetical)]))


def row_of(
    match: Attribution, copies: list[Graded], handouts: Collection[str], terms: Terms
) -> Row:
    """Return the row of one hand-in, under its own name. `copies` are its graded versions."""
    versions = [doubts.with_its_doubts(graded, handouts) for graded in copies]
    attempts = attempts_among(versions, match, terms)
    attempts = replace(attempts, doubts=tuple(doubts.about_attempts(attempts, terms)))
    questions = (match.doubt,) if match.doubt else ()
    return Row(match.name, match.hand_in.group, None, match, attempts, questions)


def _with_questions(row: Row, *questions: str) -> Row:
    return replace(row, questions=row.questions + questions)


def _alphabetical(row: Row) -> tuple[list[str], str]:
    return by_last_name(row.name), row.hand_in.label if row.hand_in else ""


def _with_mentions(rows: list[Row]) -> list[Row]:
    """Ask about each absent pupil whom a copy's comments name, as a pair often hands in once."""
    absentees = [row for row in rows if row.match is None and len(words(row.name)) > 1]
    if not 0 < len(absentees) <= _MAX_ABSENTEES:
        return rows
    comments = [(row, _commented_words(row.graded)) for row in rows if row.graded]
    found = {}
    for absentee in absentees:
        name = set(words(absentee.name))
        naming = [row for row, commented in comments if name <= commented]
        partners = [row for row in naming if not name <= set(words(row.name))]
        if partners:
            question = f"Son nom est écrit dans la copie de {partners[0].name} : est-ce un binôme ?"
            found[absentee] = _with_questions(absentee, question)
    return [found.get(row, row) for row in rows]


def _commented_words(graded: Graded) -> set[str]:
    code = "\n".join(listing.code for listing in graded.listings)
    return set(words(" ".join(re.findall(r'#.*|\A\s*"""[^"]*', code))))


def _told_apart(rows: list[Row]) -> list[Row]:
    """Give namesakes a suffix: if possible, one that a late copy will not change."""
    namesakes: dict[str, list[Row]] = {}
    for row in rows:
        namesakes.setdefault(fold(row.name), []).append(row)
    taken = set()
    distinct = []
    for row in rows:
        row = _with_a_suffix(row, namesakes[fold(row.name)])
        name = row.name
        while fold(name) in taken:
            name += " bis"
        taken.add(fold(name))
        distinct.append(replace(row, name=name))
    return distinct


def _with_a_suffix(row: Row, namesakes: list[Row]) -> Row:
    """Tell a row from its namesakes. The only one that is in the roster keeps its name."""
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
    question = "Une autre copie porte ce nom : un homonyme, ou une seconde version ?"
    return _with_questions(renamed, question)
