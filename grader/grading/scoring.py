"""Decide one exercise, so that one mistake costs once and only the pupil's own work earns."""

from __future__ import annotations

import ast
import itertools
from typing import Iterator, NamedTuple, Sequence

from grader.diagnosis import clues, remarks
from grader.diagnosis.missing import explain_absence
from grader.diagnosis.syntax import explain_syntax
from grader.grading.attempts import Attempt, Tester
from grader.grading.blame import problem_of
from grader.grading.obstacles import obstacle
from grader.grading.versions import Task
from grader.judge.criteria import share, uniform, unpaid
from grader.judge.forbidden import Breach, breach
from grader.model.exercise import Exercise
from grader.model.result import Criterion, Problem, Status
from grader.submission.functions import Function
from grader.submission.linking import Plan
from grader.submission.module import Module
from grader.submission.pieces import Kind, Piece

_MAX_ATTEMPTS = 16
_RESPECTS_THE_BANS = Criterion("Sans ce que l'énoncé interdit", False, 0, 0)


class Score(NamedTuple):
    """A verdict before it is weighed: its criteria are in the exercise's own points."""

    criteria: list[Criterion]
    problem: Problem | None = None
    remarks: Sequence[str] = ()
    status: Status | None = None  # unless the points decide
    attempted: bool = True
    pieces: Sequence[Piece] = ()  # the code that it rests on
    is_endless: bool = False


class Scorer:
    """Scores a copy's tasks. Give it helpers first: it remembers which were wrong."""

    def __init__(self, tester: Tester, modules: Sequence[Module]) -> None:
        self._tester = tester
        self._modules = modules
        self._marked: dict[str, Score] = {}

    def score(self, task: Task) -> Score:
        exercise = self._tester.pack.exercise(task.signature.id)
        function = task.function
        score = function and (
            _without_running(function, exercise) or self._by_running(task, function, exercise)
        )
        if function is None or score is None:
            return self._absent(task, exercise)
        self._marked[task.signature.id] = score
        accepted = [task.item.name, *task.signature.aliases]
        naming = [*remarks.of_the_name(task.spelt, accepted), *remarks.of_other_versions(function)]
        return score._replace(remarks=[*naming, *score.remarks])

    @property
    def _wrong(self) -> set[str]:
        scores = self._marked.items()
        return {id for id, score in scores if not all(each.passed for each in score.criteria)}

    def _absent(self, task: Task, exercise: Exercise) -> Score:
        problem = explain_absence(task.signature, task.item.name, self._modules, self._tester.names)
        return Score(uniform(exercise, False), problem, status=Status.ABSENT, attempted=False)

    def _by_running(self, task: Task, function: Function, exercise: Exercise) -> Score | None:
        """None if it turns out to be another function, with a name that is only close."""
        attempt = self._best_attempt(function, exercise)
        if task.doubtful and not any(attempt.assessment.right):
            return None
        forbidden = self._breach(function, exercise)
        if forbidden:
            criteria = [*unpaid(attempt.assessment.criteria), _RESPECTS_THE_BANS]
            score = Score(criteria, remarks.explain_breach(forbidden))
        elif attempt.passed:
            score = Score(attempt.assessment.criteria, remarks=self._remarks(attempt))
        else:
            score = self._of_a_failure(task, attempt)
        pieces = [*attempt.plan.pieces, *(helper.piece for helper in attempt.plan.broken)]
        return score._replace(pieces=pieces, is_endless=attempt.stopped)

    def _breach(self, function: Function, exercise: Exercise) -> Breach | None:
        if not exercise.forbidden:
            return None
        # Each helper answers to its own exercise's rules, so none is looked into.
        plan = self._tester.plan(function, exercise, replaced=self._tester.names)
        return breach(plan, exercise.forbidden)

    def _best_attempt(self, function: Function, exercise: Exercise) -> Attempt:
        attempts = []
        for attempt in itertools.islice(self._attempts(function, exercise), _MAX_ATTEMPTS):
            attempts.append(attempt)
            if attempt.passed or attempts[0].stopped:
                break
        best = max(attempts, key=lambda each: (each.passed, each.assessment.share))
        if best.passed or best.stopped or exercise.forbidden or not _may_lack_set_up(best.plan):
            return best
        as_python_would = self._tester.attempt(function, exercise, best.replaced, whole_file=True)
        return as_python_would if as_python_would.passed else best

    def _attempts(self, function: Function, exercise: Exercise) -> Iterator[Attempt]:
        """First with a reference for each wrong helper, then with fewer.

        A function may be written for its own wrong helper, and pass with that one only.
        """
        wrong = self._wrong_helpers(function, exercise)
        endless = {name for name in wrong if self._marked[self._tester.names[name]].is_endless}
        for size in range(len(wrong), -1, -1):
            for replaced in itertools.combinations(wrong, size):
                if endless.issubset(replaced):
                    yield self._tester.attempt(function, exercise, replaced)

    def _wrong_helpers(self, function: Function, exercise: Exercise) -> list[str]:
        if not (self._wrong and self._tester.pack.has_references):
            return []
        reached = self._tester.plan(function, exercise).helpers
        return sorted(name for name in reached if self._tester.names[name] in self._wrong)

    def _of_a_failure(self, task: Task, attempt: Attempt) -> Score:
        reason = obstacle(self._tester, attempt, self._wrong)
        if reason:
            score = Score(uniform(attempt.exercise, None), Problem(reason), status=Status.UNGRADED)
        else:
            score = self._explained(task, attempt)
        if task.untouched:
            return Score(
                unpaid(score.criteria), score.problem, [remarks.UNTOUCHED], attempted=False
            )
        return score

    def _explained(self, task: Task, attempt: Attempt) -> Score:
        assessment = attempt.assessment
        problem = problem_of(self._tester, attempt, task.spelt, self._marked)
        raises = any(outcome.failure for outcome in attempt.outcomes)
        said = [*self._remarks(attempt), *remarks.of_a_void(assessment, raises)]
        criteria = assessment.criteria
        if assessment.share and clues.blank(attempt.plan):
            criteria = self._beyond_the_starter(task, attempt)
            if share(criteria) < assessment.share:
                said.append(remarks.UNFINISHED)
        return Score(criteria, problem, said)

    def _beyond_the_starter(self, task: Task, attempt: Attempt) -> list[Criterion]:
        """A function with a blank is a handout. Without the pack's, nothing shows whose it is."""
        criteria = attempt.assessment.criteria
        if task.starter is None:
            return unpaid(criteria)
        given = self._tester.attempt(task.starter, attempt.exercise).assessment.criteria
        return [own._replace(points=0) if its.passed else own for own, its in zip(criteria, given)]

    def _remarks(self, attempt: Attempt) -> list[str]:
        said = remarks.of_the_plan(attempt.plan) + remarks.of_the_arguments(attempt.assessment)
        if attempt.is_beside_references:
            return remarks.of_supplied_helpers(attempt.plan, attempt.replaced) + said
        return said


def _without_running(function: Function, exercise: Exercise) -> Score | None:
    nothing = uniform(exercise, False)
    if function.piece.kind is Kind.BROKEN:
        return Score(nothing, explain_syntax(function.piece), pieces=[function.piece])
    if function.is_stub:
        problem = Problem("Cette fonction reste à écrire.", "a_ecrire", place=function.place)
        return Score(nothing, problem, attempted=False)
    return None


def _may_lack_set_up(plan: Plan) -> bool:
    """Whether code that was left out could fill a global variable that the function reads."""
    loaded = set(map(id, plan.pieces))
    aside = [piece for piece in plan.entry.module.pieces if id(piece) not in loaded]
    leads = set(plan.variables)
    for piece in plan.entry.module.of_kind(Kind.DEFINITION):
        if piece.reads & set(plan.variables) and piece is not plan.entry.piece:
            leads |= piece.binds
    return any(piece.reads & leads for piece in aside if _runs_when_loaded(piece))


def _runs_when_loaded(piece: Piece) -> bool:
    if piece.kind is Kind.STATEMENT:
        return not isinstance(piece.node, ast.Assert)
    return bool(getattr(piece.node, "decorator_list", None))
