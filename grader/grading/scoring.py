"""Decide what one exercise earns: one mistake costs once, and only the pupil's own work counts."""

from __future__ import annotations

import ast
import itertools
from typing import TYPE_CHECKING, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.execution.running import FunctionRun, FunctionRunner
from grader.execution.tasks import Task
from grader.grading.obstacles import UNCONFIRMED, fails_on_guesses_alone, obstacle
from grader.judge.constraints import Breach
from grader.marking.criteria import all_failed, all_unchecked, share, unpaid
from grader.model.exercise import Exercise
from grader.model.mistakes import Rates
from grader.model.result import Criterion, Slip, Status
from grader.submission.blanks import first_blank, is_unwritten
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function, resolve
from grader.submission.pieces import Kind, Piece

if TYPE_CHECKING:
    from grader.marking.credit import Credit

_MAX_ATTEMPTS = 16
_FLAWED = (
    "Cet exercice a un défaut, et ne note personne : ce n'est pas ta faute. "
    "Ton professeur en lira la cause avec « grader verifier {} »."
)
_BROKEN_BAN = Criterion("Sans ce que l'énoncé interdit", False, 0, 0)
_OMISSION = Criterion("Avec ce que l'énoncé exige", False, 0, 0)


class Score(NamedTuple):
    """What an exercise earns, in its own points, and the facts that decided it."""

    criteria: list[Criterion]
    function: Function | None = None  # None if it is absent
    run: FunctionRun | None = None  # None if it could not be run
    attempted: bool = True  # False for a missing function or an untouched starter
    breach: Breach | None = None
    obstacle: str = ""  # why it cannot be marked here
    credit: Credit | None = None  # for a wrong function that is the pupil's own, and is finished
    slips: Sequence[Slip] = ()  # those of its repair
    patch: Sequence[str] = ()

    @property
    def meets_every_criterion(self) -> bool:
        return all(criterion.passed for criterion in self.criteria)

    @property
    def status(self) -> Status:
        if self.obstacle and self.attempted:
            return Status.UNGRADED
        if self.function is None:
            return Status.ABSENT
        if share(self.criteria) == 1:
            return Status.PASSED
        return Status.PARTIAL if share(self.criteria) else Status.FAILED

    @property
    def pieces(self) -> list[Piece]:
        """The code that it rests on."""
        if self.run:
            linked = self.run.linked
            return [*linked.pieces, *(helper.piece for helper in linked.broken)]
        return [self.function.piece] if self.function and self.attempted else []


class Scorer:
    """Scores a copy's tasks. Give it helpers first: it remembers which were wrong."""

    def __init__(self, runner: FunctionRunner, rates: Rates) -> None:
        self._runner = runner
        self._rates = rates
        self._wrong: set[str] = set()
        self._endless: set[str] = set()

    def score(self, task: Task) -> Score:
        id = task.signature.id
        exercise = self._runner.pack.exercise(id).asked_as(task.item)
        if exercise.flaws:
            self._wrong.add(id)  # so that a reference stands in for it
            return Score(all_unchecked(exercise), task.function, obstacle=_FLAWED.format(id))
        score = self._score(task, exercise)
        if share(score.criteria) < 1:
            score = self._as_python_reads_it(task, exercise) or score
        is_only_slow = score.run and score.run.growth and not score.breach
        if score.function and not (score.meets_every_criterion or is_only_slow):
            score = self._with_credit(task, score, score.function)
            self._wrong.add(id)
        if score.run and score.run.stopped:
            self._endless.add(id)
        return score

    def _with_credit(self, task: Task, score: Score, function: Function) -> Score:
        if not score.attempted or score.breach or score.obstacle or _has_a_blank(score, function):
            return score
        # A copy that is right never needs these.
        from grader.grading.crediting import Appraiser
        from grader.grading.progress import appraised
        from grader.marking.credit import paid

        runner = self._runner
        wrong = [name for name, id in runner.names.items() if id in self._wrong]
        exercise = runner.pack.exercise(task.signature.id).asked_as(task.item)
        appraiser = Appraiser(runner, exercise, self._rates, list(filter(runner.can_supply, wrong)))
        credit, repair, _ = appraised(appraiser, function, score.run, task.starter)
        score = score._replace(criteria=paid(score.criteria, credit.share), credit=credit)
        return score._replace(slips=repair.in_order, patch=repair.diff) if repair else score

    def _as_python_reads_it(self, task: Task, exercise: Exercise) -> Score | None:
        """A last version that looks like a handout is the pupil's after all, if it is right."""
        function = task.function
        last = function and resolve(function.module.with_its_handouts(), function.name)
        if function is None or last is None or last.piece is function.piece:
            return None
        score = self._score(task._replace(function=last), exercise)
        return score if score.meets_every_criterion else None

    def _score(self, task: Task, exercise: Exercise) -> Score:
        function = task.function
        absent = Score(all_failed(exercise), attempted=False)
        if function is None:
            return absent
        if function.is_stub or function.piece.kind is Kind.BROKEN:
            reason = "" if function.is_stub else self._too_recent(function, None)
            criteria = all_unchecked(exercise) if reason else all_failed(exercise)
            return Score(criteria, function, attempted=not task.untouched, obstacle=reason)
        run = self._best_run(function, exercise)
        if task.doubtful and not any(run.checklist.right):
            return absent  # it is some other function, with a name that is only close
        score = Score(run.checklist.criteria, function, run)
        forbidden = self._runner.breach(function, exercise)
        if forbidden and not (forbidden.is_missing and _is_unfinished(run)):
            criteria = [*unpaid(score.criteria), _OMISSION if forbidden.is_missing else _BROKEN_BAN]
            return score._replace(criteria=criteria, breach=forbidden, attempted=not task.untouched)
        return score if run.passed else self._of_a_failure(task, score, run)

    def _of_a_failure(self, task: Task, score: Score, run: FunctionRun) -> Score:
        reason = self._too_recent(run.linked.entry, run)
        reason = reason or obstacle(self._runner, run, self._wrong) or ""
        if not reason and fails_on_guesses_alone(run):
            reason = UNCONFIRMED
        if reason:
            score = score._replace(criteria=all_unchecked(run.exercise), obstacle=reason)
        if task.untouched:
            return score._replace(criteria=unpaid(score.criteria), attempted=False)
        if share(score.criteria) and first_blank(run.linked.pieces):
            return score._replace(criteria=self._beyond_the_starter(task, run))
        return score

    def _too_recent(self, function: Function, run: FunctionRun | None) -> str:
        from grader.grading.obstacles import needs_a_newer_python  # a right copy never needs it

        return needs_a_newer_python(function, run, not self._runner.workers.is_webassembly)

    def _beyond_the_starter(self, task: Task, run: FunctionRun) -> list[Criterion]:
        """With a blank left, only the criteria that the starter fails earn points.

        With no starter to compare it with, none does: it may all be a handout.
        """
        criteria = run.checklist.criteria
        if task.starter is None:
            return unpaid(criteria)
        given = self._runner.run(task.starter, run.exercise).checklist.criteria
        return [own._replace(points=0) if its.passed else own for own, its in zip(criteria, given)]

    def _best_run(self, function: Function, exercise: Exercise) -> FunctionRun:
        runs = []
        for run in itertools.islice(self._runs(function, exercise), _MAX_ATTEMPTS):
            runs.append(run)
            if run.passed or runs[0].stopped:
                break
        best = max(runs, key=lambda each: (each.passed, each.checklist.share))
        return self._with_the_whole_file(best) or best

    def _runs(self, function: Function, exercise: Exercise) -> Iterator[FunctionRun]:
        """First with a reference for each wrong helper, then with fewer.

        A function may be written for its own wrong helper, and pass with that one only.
        """
        names = self._runner.names
        wrong = self._wrong_helpers(function, exercise)
        endless = {name for name in wrong if names[name] in self._endless}
        for size in range(len(wrong), -1, -1):
            for replaced in itertools.combinations(wrong, size):
                if endless.issubset(replaced):
                    yield self._runner.run(function, exercise, replaced)

    def _wrong_helpers(self, function: Function, exercise: Exercise) -> list[str]:
        """Those that a reference can replace."""
        if not self._wrong:
            return []
        reached = self._runner.linked(function, exercise).helpers
        wrong = [name for name in reached if self._runner.names[name] in self._wrong]
        return sorted(filter(self._runner.can_supply, wrong))

    def _with_the_whole_file(self, run: FunctionRun) -> FunctionRun | None:
        """An attempt that passes, if this one failed for want of code that was left out.

        Not under a ban, which is looked for only in what the function is known to use.
        """
        linked, exercise = run.linked, run.exercise
        if run.passed or run.stopped or exercise.forbidden or not _may_lack_set_up(linked):
            return None
        again = self._runner.run(linked.entry, exercise, run.replaced, whole_file=True)
        return again if again.passed else None


def _is_unfinished(run: FunctionRun) -> bool:
    """What is required may be in the part that is missing."""
    return not run.passed and bool(run.linked.broken or first_blank(run.linked.pieces))


def _has_a_blank(score: Score, function: Function) -> bool:
    if score.run:
        return first_blank(score.run.linked.pieces) is not None
    return is_unwritten(function.piece)


def _may_lack_set_up(linked: LinkedFunction) -> bool:
    """Whether code that was left out touches a global variable that the function reads."""
    module = linked.entry.module
    touching = set(linked.variables)  # the variables, and the other functions that use them
    for piece in module.of_kind(Kind.DEFINITION):
        if piece is not linked.entry.piece and piece.reads & set(linked.variables):
            touching |= piece.binds
    loaded = set(map(id, linked.pieces))
    left_out = [piece for piece in module.pieces if id(piece) not in loaded]
    return any(piece.reads & touching for piece in left_out if _runs_when_loaded(piece))


def _runs_when_loaded(piece: Piece) -> bool:
    if piece.kind is Kind.STATEMENT:
        return not isinstance(piece.node, ast.Assert)
    return bool(getattr(piece.node, "decorator_list", None))
