"""Step 2: look for a wrong function's repair, and gather all else that its credit may rest on."""

from __future__ import annotations

from typing import Sequence

from grader.common.record import NamedTuple
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.grading.running import Work
from grader.instrument.variables import giving_its_variables
from grader.marking.credit import RepairReport, WrongRun, may_have_done_a_step
from grader.marking.size import is_made_from, size_of
from grader.model.exercise import Exercise
from grader.model.mistakes import Rates
from grader.model.result import Slip
from grader.repair.patches import PatchedCopy
from grader.repair.search import find_repair
from grader.repair.target import FunctionToMend
from grader.submission.blanks import is_unwritten
from grader.submission.module import Function, resolve
from grader.submission.programs import PROGRAM


def find_repairs(runner: FunctionRunner, work: Work, rates: Rates) -> RepairReport:
    """Report on a wrong function, and on its starter: only the pupil's own progress counts."""
    function, run, starter = work.function, work.run, work.task.starter
    assert function
    repairing = _Repairing(runner, work.findings.exercise, rates, work.wrong_helpers)
    if starter is None:
        return repairing.report_on(function, run)
    is_made_from_it = is_made_from(starter, function, run.linked if run else None)
    handed_out = starter.module.pieces
    if any(map(is_unwritten, handed_out)):
        return repairing.report_on(function, run, size_of(handed_out) if is_made_from_it else 0)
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
        self, function: Function, run: FunctionRun | None, handed_out: int = 0
    ) -> RepairReport:
        """Search for the repair of a function, which has no run if it does not parse."""
        target = FunctionToMend(
            self.runner, function, self.exercise, self.replaced, run, handed_out
        )
        repair, in_form, gave_up = find_repair(target)
        if in_form.slips and target.breaks_a_ban(in_form):
            return RepairReport()
        runs = [self._wrong_run(run)] if run else []
        is_settled = gave_up or (repair is not None and len(repair.slips) < 2)
        if not is_settled and in_form.slips:
            mended = target.run(in_form) if target.is_the_pupils(in_form) else None
            runs += [self._with_its_variables(mended, in_form.slips)] if mended else []
        elif not is_settled and run:
            runs = [self._with_its_variables(run)]
        return RepairReport(repair, runs, run.behaviour if run else "")

    def report_on_the_starter(self, starter: Function, function: Function) -> RepairReport:
        """Try the starter at the end of the pupil's file, since a kit has no other helpers."""
        block = function.module.blocks[-1]
        kept = [] if starter.name == PROGRAM else block.lines
        submission = self.runner.submission.rewritten(block, [*kept, *starter.piece.block.lines])
        submission.starters = set()
        in_place = resolve(submission.module(block.file), starter.name)
        if in_place is None:
            return RepairReport()
        runner = self.runner.of(submission)
        target = FunctionToMend(runner, in_place, self.exercise, self.replaced)
        return self._replace(runner=runner).report_on(in_place, target.run(PatchedCopy(submission)))

    def _wrong_run(self, run: FunctionRun, mended: Sequence[Slip] = ()) -> WrongRun:
        mistakes = self.runner.pack.mistakes(self.exercise.signature.id)
        return WrongRun(self.exercise, mistakes, run.linked, run.outcomes, run.checklist, mended)

    def _with_its_variables(self, run: FunctionRun, mended: Sequence[Slip] = ()) -> WrongRun:
        """Run it once more, to see what its variables end up with, if that could earn points."""
        wrong = self._wrong_run(run, mended)
        linked = may_have_done_a_step(wrong, self.rates) and giving_its_variables(run.linked)
        if not linked:
            return wrong
        program = self.runner.program(linked, self.exercise)
        variables = self.runner.workers.run_cases(program, self.exercise).outcomes
        return wrong._replace(variables=variables)
