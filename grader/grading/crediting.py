"""Mark a wrong function as a teacher would: by how far it is from right."""

from __future__ import annotations

import ast
import re
from typing import Collection

from grader.common.record import NamedTuple
from grader.execution.running import FunctionRun, FunctionRunner
from grader.grading.repairing import FunctionToMend
from grader.instrument.variables import giving_its_variables
from grader.marking import credit
from grader.marking.credit import Credit
from grader.marking.guesses import recites_the_examples, varies
from grader.marking.size import size_of
from grader.model.exercise import Exercise
from grader.model.mistakes import Mistake, Nature, Rates
from grader.repair.patches import PatchedCopy
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function

_MORE_THAN_A_CALL = 8  # words


class Appraisal(NamedTuple):
    credit: Credit
    repair: PatchedCopy | None = None
    behaviour: str = ""  # that of its attempt


class Appraiser(NamedTuple):
    runner: FunctionRunner
    exercise: Exercise
    rates: Rates
    replaced: Collection[str]  # the wrong helpers that a reference stands in for

    def appraise(
        self, function: Function, run: FunctionRun | None, handed_out: int = 0
    ) -> Appraisal:
        """`run` is None for a function that does not parse."""
        target = FunctionToMend(self.runner, function, self.exercise, self.replaced, handed_out)
        repair, in_form, gave_up = target.search(run)
        if in_form.slips and target.breaks_a_ban(in_form):
            return Appraisal(credit.NOTHING)
        credits = [credit.of_a_repair(repair.slips, self.rates, target.worth)] if repair else []
        credits += self._of_the_behaviour(run)
        if not gave_up and (repair is None or len(repair.slips) > 1):
            credits += self._once_in_form(target, in_form, run)
        return Appraisal(credit.best(credits), repair, run.behaviour if run else "")

    def _once_in_form(
        self, target: FunctionToMend, in_form: PatchedCopy, run: FunctionRun | None
    ) -> list[Credit]:
        credits = []
        if in_form.slips:
            run = target.run(in_form) if target.is_the_pupils(in_form) else None
            credits += [x.less(in_form.slips, self.rates) for x in self._of_the_behaviour(run)]
        if run:
            slips = [slip for slip in in_form.slips if slip.nature is not Nature.PRINT]
            credits += [each.less(slips, self.rates) for each in self._of_a_step(run)]
        return credits

    @property
    def _mistakes(self) -> list[Mistake]:
        return self.runner.pack.mistakes(self.exercise.signature.id)

    def _of_the_behaviour(self, run: FunctionRun | None) -> list[Credit]:
        if run is None or run.passed:
            return []
        exercise, mistakes = self.exercise, self._mistakes
        is_a_guess = _ignores_a_parameter(run) or _is_a_table(run)
        credits = [credit.of_the_criteria(exercise, mistakes, run.checklist, is_a_guess)]
        if self._pays_known_mistakes(run):
            credits.append(credit.of_a_known_mistake(exercise, mistakes, run.outcomes))
        return credits

    def _pays_known_mistakes(self, run: FunctionRun) -> bool:
        """Not of a function that only calls a helper which the pupil has not written."""
        linked = run.linked
        is_helped = any(not missing.parameters for missing in linked.missing_helpers)
        if is_helped and size_of(linked.pieces) < _MORE_THAN_A_CALL and not _has_logic(linked):
            return False
        return self.rates.pays_known_mistakes

    def _of_a_step(self, run: FunctionRun) -> list[Credit]:
        paid = [each for each in self._mistakes if (each.worth or 0) > self.rates.form]
        if run.stopped or not (paid and self._pays_known_mistakes(run)):
            return []
        linked = giving_its_variables(run.linked)
        if linked is None:
            return []
        done = self.runner.workers.run_cases(
            self.runner.program(linked, self.exercise), self.exercise
        )
        return [credit.of_a_step(self.exercise, paid, done.outcomes, self.rates)]


def _has_logic(linked: LinkedFunction) -> bool:
    """A sorting key or a comprehension is the pupil's work, however short."""
    nodes = [node for piece in linked.pieces for node in piece.walk()]
    return any(isinstance(node, (ast.Lambda, ast.comprehension)) for node in nodes)


def _is_a_table(run: FunctionRun) -> bool:
    if run.exercise.is_drawn:
        return False  # its drawn cases tell
    nodes = [node for piece in run.linked.pieces for node in piece.walk()]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [x.value for x in nodes if isinstance(x, ast.Constant) and x not in docstrings]
    usual = [x for x in constants if not isinstance(x, int) or x.bit_length() < 1000]
    words = set(re.findall(r"\w+", repr(usual)))
    return recites_the_examples(run.exercise, run.checklist.right, words)


def _ignores_a_parameter(run: FunctionRun) -> bool:
    function, exercise = run.linked.entry, run.exercise
    asked = function.parameters[: len(exercise.signature.parameters)]
    unread = [rank for rank, name in enumerate(asked) if name in function.unused_parameters]
    return any(varies(exercise, rank) for rank in unread)
