"""Step 2: look for a wrong function's repair, and gather all else that its credit may rest on."""

from __future__ import annotations

from functools import partial
from typing import Callable, Sequence

from grader.common.record import NamedTuple
from grader.execution.observing import computation_of
from grader.execution.runs import FunctionRun, FunctionRunner, program_of
from grader.execution.techniques import missed_technique
from grader.grading.running import Work
from grader.instrument.variables import giving_its_variables
from grader.marking.credit import RepairReport, WrongRun, may_have_done_a_step, needs_an_estimate
from grader.marking.guesses import finds_the_items, share_beyond_chance
from grader.marking.progress import Computation, Progress, progress_of, shapes_of
from grader.marking.size import is_made_from, size_of
from grader.model.exercise import Exercise, once_per_bank
from grader.model.mistakes import Rates
from grader.model.result import Slip
from grader.pack.subjects import put_back
from grader.repair.patches import PatchedCopy
from grader.repair.search import find_repair
from grader.repair.target import FunctionToMend
from grader.submission.blanks import is_unwritten
from grader.submission.module import Function, resolve
from grader.submission.pieces import Piece
from grader.submission.programs import PROGRAM

# What each solution computes, once it has been run for a first copy.
_known_computations: Callable[[Exercise], list[Computation]] = once_per_bank(lambda exercise: [])


def find_repairs(runner: FunctionRunner, work: Work, rates: Rates) -> RepairReport:
    """Report on a wrong function, and on its starter: only the pupil's own progress counts."""
    function, run, starter = work.function, work.run, work.task.starter
    assert function
    repairing = _Repairing(runner, work.findings.exercise, rates, work.wrong_helpers)
    if starter is None:
        return repairing.report_on(function, run)
    is_made_from_it = is_made_from(starter, function, run.linked if run else None)
    handed_out = [starter.piece] if starter.module.of_a_subject else starter.module.pieces
    if any(map(is_unwritten, handed_out)):
        return repairing.report_on(function, run, handed_out if is_made_from_it else ())
    return repairing.report_on(function, run)._replace(
        starter=repairing.report_on_the_starter(starter, function),
        is_made_from_the_starter=is_made_from_it,
    )


class _Repairing(NamedTuple):
    """The searches for one exercise of one copy."""

    runner: FunctionRunner
    exercise: Exercise
    rates: Rates
    replaced: Sequence[str]  # the wrong helpers that a reference stands in for

    def report_on(
        self, function: Function, run: FunctionRun | None, handed_out: Sequence[Piece] = ()
    ) -> RepairReport:
        """Search for the repair of a function, which has no run if it does not parse."""
        target = FunctionToMend(
            self.runner, function, self.exercise, self.replaced, run, size_of(handed_out)
        )
        repair, in_form, gave_up = find_repair(target)
        if in_form.slips and target.breaks_a_ban(in_form):
            return RepairReport()
        behaviour = run.behaviour if run else ""
        runs = [self._wrong_run(run)] if run else []
        if gave_up or (repair and len(repair.slips) < 2 and not repair.borrowed):
            return RepairReport(repair, runs, behaviour)
        mended = target.run(in_form) if in_form.slips and target.is_the_pupils(in_form) else None
        best = mended or run
        if best:
            wrong = self._with_its_variables(best, in_form.slips if mended else ())
            if needs_an_estimate(wrong, repair):
                wrong = wrong._replace(progress=self._progress_of(target, best, handed_out))
            runs = [*runs, wrong] if mended else [wrong]
        return RepairReport(repair, runs, behaviour)

    def _progress_of(
        self, target: FunctionToMend, run: FunctionRun, handed_out: Sequence[Piece]
    ) -> Progress | None:
        """Compare what it computes with what the solution does, unless the pack has none."""
        solution = self._computation_of_the_solution()
        if solution is None:
            return None
        pieces, try_out = target.editable(run.linked), self.runner.workers.try_out
        own = computation_of(run.linked, pieces, self.exercise, target.program, try_out)
        has_them_all = finds_the_items(self.exercise, run.outcomes)
        answers = 1 if has_them_all else share_beyond_chance(self.exercise, run.checklist.right)
        given = shapes_of([piece.node for piece in handed_out if piece.node])
        return progress_of(own, solution, answers, given)

    def _computation_of_the_solution(self) -> Computation | None:
        known = _known_computations(self.exercise)
        linked = None if known else self.runner.linked_reference(self.exercise)
        if linked:
            try_out = self.runner.workers.try_a_reference
            program = partial(program_of, exercise=self.exercise)
            pieces = self.runner.work_in(linked, self.exercise)
            known.append(computation_of(linked, pieces, self.exercise, program, try_out))
        return known[0] if known else None

    def report_on_the_starter(self, starter: Function, function: Function) -> RepairReport:
        """Try the starter in the pupil's file, since a kit has no other helpers."""
        block = function.module.blocks[-1]
        if starter.module.of_a_subject:
            lines = put_back(function.module, starter.module, but=self.runner.others(self.exercise))
            submission = self.runner.submission.rewritten(block, lines)
        else:
            kept = [] if starter.name == PROGRAM else block.lines
            submission = self.runner.submission.rewritten(block, kept + starter.piece.block.lines)
            submission.starters = set()
        in_place = resolve(submission.module(block.file), starter.name)
        if in_place is None:
            return RepairReport()
        runner = self.runner.of(submission)
        target = FunctionToMend(runner, in_place, self.exercise, self.replaced)
        return self._replace(runner=runner).report_on(in_place, target.run(PatchedCopy(submission)))

    def _wrong_run(self, run: FunctionRun, mended: Sequence[Slip] = ()) -> WrongRun:
        mistakes = self.runner.pack.mistakes(self.exercise.signature.id)
        wrong = WrongRun(self.exercise, mistakes, run.linked, run.outcomes, run.checklist, mended)
        return wrong._replace(missed=missed_technique(self.runner, run))

    def _with_its_variables(self, run: FunctionRun, mended: Sequence[Slip] = ()) -> WrongRun:
        """Run it once more, to see what its variables end up with, if that could earn points."""
        wrong = self._wrong_run(run, mended)
        linked = may_have_done_a_step(wrong, self.rates) and giving_its_variables(run.linked)
        if not linked:
            return wrong
        program = self.runner.program(linked, self.exercise)
        variables = self.runner.workers.run_cases(program, self.exercise).outcomes
        return wrong._replace(variables=variables)
