"""Mark a wrong function as a teacher would: by how far it is from right."""

from __future__ import annotations

import difflib
from typing import Collection, NamedTuple

from grader.grading.attempts import Attempt, Tester
from grader.grading.repairing import Workshop
from grader.grading.versions import Task
from grader.judge import credit
from grader.judge.credit import Credit
from grader.judge.guesses import varies
from grader.model.exercise import Exercise
from grader.model.mistake import Mistake
from grader.model.result import Ground
from grader.model.slip import Nature, Rates
from grader.repair.drafts import Draft
from grader.repair.substance import words_in
from grader.repair.variables import giving_its_variables
from grader.submission.blanks import is_unwritten
from grader.submission.functions import Function, resolve

_STILL_THE_STARTER = 0.7  # how alike the two must be


class Appraisal(NamedTuple):
    credit: Credit
    repair: Draft | None = None


class Appraiser(NamedTuple):
    tester: Tester
    exercise: Exercise
    rates: Rates
    replaced: Collection[str]  # the wrong helpers that a reference stands in for

    def appraise(self, task: Task, function: Function, attempt: Attempt | None) -> Appraisal:
        """`attempt` is None for a function that does not parse."""
        starter = task.starter
        if starter is None or not _is_made_from(function, starter):
            return self._on_three_grounds(function, attempt)
        if any(map(is_unwritten, starter.module.pieces)):
            return self._on_three_grounds(function, attempt, words_in(starter.module.pieces))
        own, given = self._on_three_grounds(function, attempt), self._of(starter, function)
        if _has_only_form_left(own.credit) and not _has_only_form_left(given):
            return own
        return own._replace(credit=credit.beyond(own.credit, given))

    def _of(self, starter: Function, function: Function) -> Credit:
        """What the starter would earn, were it the pupil's own work, in the pupil's own file."""
        block = function.module.blocks[-1]
        lines = [*block.lines, *starter.piece.block.lines]
        submission = self.tester.submission.rewritten(block, lines)
        submission.starters = set()
        in_place = resolve(submission.module(block.file), starter.name)
        if in_place is None:
            return credit.NOTHING
        tester = self.tester.of(submission)
        workshop = Workshop(tester, in_place, self.exercise, self.replaced)
        attempt = workshop.attempt(Draft(submission))
        return self._replace(tester=tester)._on_three_grounds(in_place, attempt).credit

    def _on_three_grounds(
        self, function: Function, attempt: Attempt | None, handed_out: int = 0
    ) -> Appraisal:
        workshop = Workshop(self.tester, function, self.exercise, self.replaced, handed_out)
        repair, in_form = workshop.search(attempt)
        if in_form.slips and workshop.breaks_a_ban(in_form):
            return Appraisal(credit.NOTHING)
        credits = [credit.of_a_repair(repair.slips, self.rates)] if repair else []
        credits += self._of_the_behaviour(attempt)
        if repair is None or len(repair.slips) > 1:
            credits += self._once_in_form(workshop, in_form, attempt)
        return Appraisal(credit.best(credits), repair)

    def _once_in_form(
        self, workshop: Workshop, in_form: Draft, attempt: Attempt | None
    ) -> list[Credit]:
        credits = []
        if in_form.slips:
            attempt = workshop.attempt(in_form) if workshop.is_the_pupils(in_form) else None
            credits += [x.less(in_form.slips, self.rates) for x in self._of_the_behaviour(attempt)]
        if attempt:
            slips = [slip for slip in in_form.slips if slip.nature is not Nature.PRINT]
            credits += [each.less(slips, self.rates) for each in self._of_a_step(attempt)]
        return credits

    @property
    def _mistakes(self) -> list[Mistake]:
        return self.tester.pack.mistakes(self.exercise.signature.id)

    def _of_the_behaviour(self, attempt: Attempt | None) -> list[Credit]:
        if attempt is None or attempt.passed:
            return []
        exercise, mistakes, ignores = self.exercise, self._mistakes, _ignores_a_parameter(attempt)
        credits = [credit.of_the_criteria(exercise, mistakes, attempt.checklist, ignores)]
        if self.rates.pays_known_mistakes:
            credits.append(credit.of_a_known_mistake(exercise, mistakes, attempt.outcomes))
        return credits

    def _of_a_step(self, attempt: Attempt) -> list[Credit]:
        paid = [each for each in self._mistakes if (each.worth or 0) > self.rates.form]
        if attempt.stopped or not (paid and self.rates.pays_known_mistakes):
            return []
        plan = giving_its_variables(attempt.plan)
        if plan is None:
            return []
        inputs = [case.arguments for case in self.exercise.cases]
        run = self.tester.runner.run(self.tester.program(plan, self.exercise), inputs)
        return [credit.of_a_step(self.exercise, paid, run.outcomes, self.rates)]


def _ignores_a_parameter(attempt: Attempt) -> bool:
    function, exercise = attempt.plan.entry, attempt.exercise
    asked = function.parameters[: len(exercise.signature.parameters)]
    unread = [rank for rank, name in enumerate(asked) if name in function.unused_parameters]
    return any(varies(exercise, rank) for rank in unread)


def _has_only_form_left(earned: Credit) -> bool:
    return earned.ground is Ground.REPAIR and all(each.nature.is_of_form for each in earned.slips)


def _is_made_from(function: Function, starter: Function) -> bool:
    """Or else the pupil has set the starter aside, and written their own."""
    own, given = function.piece.outline, starter.piece.outline
    blocks = difflib.SequenceMatcher(None, own, given, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks) >= _STILL_THE_STARTER * len(given)
