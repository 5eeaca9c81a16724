"""Step 1: run the function that answers an exercise, in the way that is fairest to it.

One mistake costs once, so a reference stands in for a helper that has already lost points.
"""

from __future__ import annotations

import ast
import itertools
from typing import TYPE_CHECKING, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.execution.tasks import Task
from grader.marking.criteria import Checklist
from grader.marking.score import Findings
from grader.model.exercise import Exercise
from grader.submission.blanks import first_blank, is_unwritten
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function, resolve
from grader.submission.pieces import Kind, Piece

if TYPE_CHECKING:
    from grader.grading.questions import Doubt

_MAX_RUNS = 16
_WAITING = "Ton professeur doit trancher."
_FLAWED = (
    "Cet exercice a un défaut, et ne note personne : ce n'est pas ta faute. "
    "Ton professeur en lira la cause avec « grader verifier {} »."
)


class Work(NamedTuple):
    """A pupil's work on one exercise, once it has been run."""

    task: Task
    findings: Findings
    run: FunctionRun | None = None  # None if the function could not be run
    wrong_helpers: Sequence[str] = ()  # those that have lost points, and that have a reference
    doubts: Sequence[Doubt] = ()  # the teacher's open questions on the inputs, that it depends on

    @property
    def function(self) -> Function | None:
        if self.run:
            return self.run.linked.entry
        return None if self.findings.is_missing else self.task.function

    @property
    def is_worth_repairing(self) -> bool:
        """Tell whether it may earn credit, or waits on cases that a repair could explain."""
        return self.findings.may_earn_credit or any(each.run is self.run for each in self.doubts)

    @property
    def pieces(self) -> list[Piece]:
        """Return the code that the mark rests on."""
        if self.run:
            linked = self.run.linked
            return [*linked.pieces, *(helper.piece for helper in linked.broken)]
        return [self.function.piece] if self.function and self.findings.is_attempted else []


def run_task(runner: FunctionRunner, task: Task, earlier: Sequence[Work]) -> Work:
    """Run a task's function. The `earlier` exercises tell which of its helpers are wrong."""
    id = task.signature.id
    exercise = runner.pack.exercise(id).asked_as(task.item)
    if exercise.flaws:
        return Work(task, Findings(exercise, obstacle=_FLAWED.format(id)))
    if task.function is None:
        return Work(task, Findings(exercise, is_missing=True))
    running = _Running(runner, task, exercise, earlier)
    work = running.work_of(task.function)
    if work.findings.is_right:
        return work
    return running.as_python_reads_it(task.function) or work


class _Running:
    """The runs of one task."""

    def __init__(
        self, runner: FunctionRunner, task: Task, exercise: Exercise, earlier: Sequence[Work]
    ) -> None:
        self._runner = runner
        self._task = task
        self._exercise = exercise
        self._wrong = {work.task.signature.id for work in earlier if work.findings.is_wrong}
        self._endless = {
            work.task.signature.id for work in earlier if work.run and work.run.stopped
        }
        wrong_names = [name for name, id in runner.names.items() if id in self._wrong]
        self._wrong_helpers = list(filter(runner.can_supply, wrong_names))

    def work_of(self, function: Function) -> Work:
        if function.is_stub or function.piece.kind is Kind.BROKEN:
            return Work(self._task, self._without_a_run(function), None, self._wrong_helpers)
        run = self._best_run(function)
        if self._task.doubtful and not any(run.checklist.right):
            # It is some other function, with a name that is only close.
            return Work(self._task, Findings(self._exercise, is_missing=True))
        work = Work(self._task, self._findings_of(run), run, self._wrong_helpers)
        exercise, findings = self._exercise, work.findings
        has_questions = exercise.is_guessed or exercise.questions or exercise.techniques
        is_decided = findings.breach or findings.obstacle or findings.has_a_blank
        return self._with_its_questions(work, run) if has_questions and not is_decided else work

    def _with_its_questions(self, work: Work, run: FunctionRun) -> Work:
        """Leave unmarked a function whose points depend on what the teacher has yet to say."""
        from grader.execution.techniques import missed_technique  # most exercises do without
        from grader.grading import questions

        if run.checklist.is_flawless:
            doubts = list(questions.about_the_assumptions(self._runner, run))
            missed = missed_technique(self._runner, run)
        else:
            doubts, missed = questions.about_the_inputs(run), None
        is_open = doubts or (missed and missed.share is None)
        findings = work.findings._replace(missed=missed, obstacle=_WAITING if is_open else "")
        return work._replace(findings=findings, doubts=doubts)

    def as_python_reads_it(self, function: Function) -> Work | None:
        """Try a last version that was set aside as a handout: if it is right, it is the pupil's."""
        last = resolve(function.module.with_its_handouts(), function.name)
        if last is None or last.piece is function.piece:
            return None
        work = self.work_of(last)
        return work if work.findings.is_right else None

    def _without_a_run(self, function: Function) -> Findings:
        return Findings(
            self._exercise,
            is_untouched=self._task.untouched,
            has_a_blank=is_unwritten(function.piece),
            obstacle="" if function.is_stub else self._obstacle(function, None),
        )

    def _findings_of(self, run: FunctionRun) -> Findings:
        function = run.linked.entry
        findings = Findings(
            self._exercise,
            run.checklist,
            is_untouched=self._task.untouched,
            is_only_costly=run.growth is not None,
        )
        breach = self._runner.breach(function, self._exercise)
        if breach and not (breach.is_missing and _is_unfinished(run)):
            return findings._replace(breach=breach)
        if run.passed:
            return findings
        findings = findings._replace(obstacle=self._obstacle(function, run))
        if first_blank(run.linked.pieces):
            return findings._replace(has_a_blank=True, starter=self._starters_checklist(run))
        return findings

    def _obstacle(self, function: Function, run: FunctionRun | None) -> str:
        from grader.grading.obstacles import obstacle  # a right copy does without

        return obstacle(self._runner, function, run, self._wrong)

    def _starters_checklist(self, run: FunctionRun) -> Checklist | None:
        """Run the starter, if the function has points that may be the starter's."""
        starter = self._task.starter
        if starter is None or self._task.untouched or not run.checklist.share:
            return None
        return self._runner.run(starter, self._exercise).checklist

    def _best_run(self, function: Function) -> FunctionRun:
        runs = []
        for run in itertools.islice(self._runs(function), _MAX_RUNS):
            runs.append(run)
            if run.passed or runs[0].stopped:
                break
        best = max(runs, key=lambda each: (each.passed, each.checklist.share))
        return self._with_the_whole_file(best) or best

    def _runs(self, function: Function) -> Iterator[FunctionRun]:
        """Yield a run with a reference for each wrong helper, then runs with fewer references.

        A function may be written for its own wrong helper, and pass with that one only.
        """
        wrong = self._wrong_helpers_of(function)
        endless = {name for name in wrong if self._runner.names[name] in self._endless}
        for size in range(len(wrong), -1, -1):
            for replaced in itertools.combinations(wrong, size):
                if endless.issubset(replaced):
                    yield self._runner.run(function, self._exercise, replaced)

    def _wrong_helpers_of(self, function: Function) -> list[str]:
        if not self._wrong_helpers:
            return []
        reached = self._runner.link(function, self._exercise).helpers
        return sorted(name for name in reached if name in self._wrong_helpers)

    def _with_the_whole_file(self, run: FunctionRun) -> FunctionRun | None:
        """Return a run that passes, if this one failed for want of code that was left out.

        It is not tried under a ban, which is looked for only in what the function is known to use.
        """
        if run.passed or run.stopped or self._exercise.forbidden:
            return None
        if not _may_lack_set_up(run.linked):
            return None
        again = self._runner.run(run.linked.entry, self._exercise, run.replaced, whole_file=True)
        return again if again.passed else None


def _is_unfinished(run: FunctionRun) -> bool:
    """Tell whether a part is missing, which may be the one that holds what is required."""
    return not run.passed and bool(run.linked.broken or first_blank(run.linked.pieces))


def _may_lack_set_up(linked: LinkedFunction) -> bool:
    """Tell whether code that was left out touches a global variable that the function reads."""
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
