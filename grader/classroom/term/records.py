"""One `resultats.json` as a term sees it: each pupil's share of the marks, and who they are."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.classroom.adjustments.lines import code_before
from grader.classroom.people.names import is_a_team
from grader.classroom.results import BEST_ATTEMPT, Provenance, SavedExercise, SavedRow, load_results
from grader.classroom.rows import State
from grader.common.files import text_of
from grader.model.result import Status

# What tells namesakes apart: « Léa (1G2) bis ».
_NAMESAKE_SUFFIX = r"(?: \((?:[^()]|\([^()]*\))*\))?(?: bis)*$"


@dataclass(frozen=True)
class ExerciseResult:
    """One exercise of a pupil's copy."""

    id: str
    name: str
    status: Status
    share: float  # of its points
    explanation: str
    example: str  # the call that goes wrong


@dataclass(frozen=True, eq=False)
class Results:
    """The results of one assignment, for the pupils who were graded together."""

    place: str  # its folder, from the term's
    assignment: str
    title: str
    scale: float
    exercises: frozenset[str]
    coefficient: float
    keeps_the_best: bool
    skills: Mapping[str, Sequence[str]]  # by exercise
    pack: Provenance
    adjustments: str  # their fingerprint
    source: str  # the digest of the place of its copies
    editions: tuple[str, ...]  # of its folder, from the first to this one
    lines: list[ResultsLine] = field(default_factory=list, repr=False)

    def follows(self, other: Results) -> bool:
        """Tell whether these results were written over those, in one folder."""
        count = len(other.editions)
        return len(self.editions) > count and self.editions[:count] == other.editions


@dataclass(frozen=True, eq=False)
class ResultsLine:
    """One pupil's line in the results of an assignment."""

    results: Results
    written: str  # the name, with what tells it from a namesake's
    name: str
    group: str
    identifier: str
    is_listed: bool  # False for a copy that is nobody's of the roster
    state: State
    mark: float | None
    code: str
    is_late: bool
    attempts: int
    exercises: list[ExerciseResult]
    digest: str  # of the copy, which the first release did not record
    is_adjusted: bool
    to_review: Sequence[str] = ()
    is_confirmed: bool = False  # the teacher has said whose it is

    @property
    def share(self) -> float | None:
        return None if self.mark is None else self.mark / self.results.scale

    def has_the_work_of(self, other: ResultsLine) -> bool:
        if self.digest and other.digest:
            return self.digest == other.digest
        return bool(self.exercises) and self.exercises == other.exercises

    @property
    def own_name(self) -> str:
        """Return the name that the results give, even if the teacher has changed it since."""
        return _without_suffix(self.written) if self.is_confirmed else self.name

    @property
    def login(self) -> str:
        """Return the identifier, unless it is a participant number: each assignment has its own."""
        return "" if self.identifier.isdigit() else self.identifier.lower()


def read_results(place: str, file: str, data: bytes) -> Results:
    """Read the results that lie at `place` under the term's folder. Errors name `file`."""
    saved = load_results(file, text_of(data) or "")
    results = Results(
        place,
        assignment=saved.assignment,
        title=saved.title,
        scale=saved.scale,
        exercises=saved.exercises.union(saved.skills),
        coefficient=saved.coefficient,
        keeps_the_best=saved.counted_attempt == BEST_ATTEMPT,
        skills=saved.skills,
        pack=saved.pack,
        adjustments=saved.adjustments,
        source=saved.source.place,
        editions=saved.editions,
    )
    teams = _teams(saved.rows)
    for row, is_listed in zip(saved.rows, _who_is_listed(saved.rows)):
        group = "" if row.group in teams else row.group
        results.lines.append(_line(results, row, group, is_listed))
    return results


def _line(results: Results, row: SavedRow, group: str, is_listed: bool) -> ResultsLine:
    return ResultsLine(
        results,
        written=row.name,
        name=_without_suffix(row.name),
        group=group,
        identifier=row.identifier,
        is_listed=is_listed,
        state=row.state,
        mark=row.mark,
        code=code_before(row.comment, row.mark),
        is_late=bool(row.lateness),
        attempts=len(row.attempts),
        exercises=[_exercise_result(exercise) for exercise in row.exercises],
        digest=row.version.digest or "",
        is_adjusted=row.is_adjusted,
        to_review=row.to_review,
    )


def _without_suffix(name: str) -> str:
    return re.sub(_NAMESAKE_SUFFIX, "", name, count=1) or name


def _exercise_result(exercise: SavedExercise) -> ExerciseResult:
    if exercise.out_of:
        share = (exercise.points or 0) / exercise.out_of
    else:
        share = float(exercise.status is Status.PASSED)
    example = ""
    if shown := exercise.counterexample:
        example = f"{shown.call}\nattendu : {shown.expected}\nobtenu  : {shown.got}"
    return ExerciseResult(
        exercise.id, exercise.function, exercise.status, share, exercise.explanation, example
    )


def _teams(rows: Sequence[SavedRow]) -> set[str]:
    """Return the groups that are teams, and not classes."""
    handed_in = defaultdict(list)
    for row in rows:
        handed_in[row.group].append(row.copy_label if row.copy and row.copy.is_group_work else None)
    return {group for group, own in handed_in.items() if group and is_a_team(group, own)}


def _who_is_listed(rows: Sequence[SavedRow]) -> list[bool]:
    """Tell for each row whether it is in the roster. Without a roster, all of them are.

    The first release does not say so, but it gives the others a doubt and no class.
    """
    if any(row.is_listed for row in rows):
        return [row.is_listed for row in rows]
    if rows[0].is_of_the_first_release and any(row.group for row in rows):
        return [bool(row.group) or not row.doubts for row in rows]
    return [True for _ in rows]
