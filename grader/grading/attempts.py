"""Run one function on one exercise's cases, with stand-ins for some of its helpers."""

from __future__ import annotations

from typing import Any, Collection, Iterable, Sequence

from grader.diagnosis.evidence import Example
from grader.grading.versions import means_another_exercise
from grader.judge.criteria import assess
from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.model.outcome import Failure, Outcome
from grader.model.values import encode
from grader.pack import naming
from grader.pack.compiled import Pack
from grader.runner.protocol import Program, StandIn, Step
from grader.runner.session import Runner
from grader.submission.files import Submission
from grader.submission.functions import Function, resolve
from grader.submission.linking import Gap, Helpers, Plan, link
from grader.submission.module import Module


class Attempt:
    """Making one runs it. `replaced` are the helpers that a reference stands in for."""

    def __init__(
        self,
        runner: Runner,
        exercise: Exercise,
        plan: Plan,
        stand_ins: list[StandIn],
        replaced: Collection[str],
    ) -> None:
        self._runner = runner
        self._program = program_of(plan, exercise.signature.id, stand_ins)
        self.exercise = exercise
        self.plan = plan
        self.replaced = replaced
        self.limits = runner.limits
        run = runner.run(self._program, [case.arguments for case in exercise.cases])
        self.outcomes = run.outcomes
        self.load_failures = run.load_failures
        self.assessment = assess(exercise, run.outcomes)

    @property
    def passed(self) -> bool:
        return self.assessment.passed

    @property
    def stopped(self) -> bool:
        return self.outcomes[-1].stopped

    @property
    def is_beside_references(self) -> bool:
        return bool(self._program.references)

    def again(self, inputs: Iterable[Sequence[Any]], shared: bool = False) -> list[Outcome]:
        return self._runner.run(self._program, inputs, shared).outcomes

    def quotable(self, case: Case, outcome: Outcome) -> Example:
        """What came from beside a reference is shown only if it comes again without one."""
        if not self.is_beside_references:
            return Example(case, outcome, self.load_failures)
        if outcome.stopped:
            return Example(case, Outcome(failure=outcome.failure), {})
        run = self._runner.replay(self._program, case.arguments)
        if run and _gist(run.outcomes[0]) == _gist(outcome):
            return Example(case, run.outcomes[0], run.load_failures)
        failure = Failure("") if outcome.failure else None
        return Example(case, Outcome(failure=failure, withheld=True), {})


def _gist(outcome: Outcome) -> str:
    return outcome.failure.kind if outcome.failure else encode([outcome.value])


class Tester:
    """Makes one copy's attempts. `names` gives the exercise behind each function's name."""

    def __init__(
        self, pack: Pack, runner: Runner, submission: Submission, names: dict[str, str]
    ) -> None:
        self.pack = pack
        self.runner = runner
        self.names = names
        self._submission = submission

    def plan(
        self,
        function: Function,
        exercise: Exercise,
        replaced: Collection[str] = (),
        whole_file: bool = False,
    ) -> Plan:
        usable = {name for name, id in self.names.items() if id in exercise.signature.uses}
        helpers = Helpers(usable - {function.name}, replaced, self._elsewhere)
        return link(function, helpers, whole_file)

    def attempt(
        self,
        function: Function,
        exercise: Exercise,
        replaced: Collection[str] = (),
        whole_file: bool = False,
    ) -> Attempt:
        plan = self.plan(function, exercise, replaced, whole_file)
        stand_ins = list(filter(None, map(self._stand_in, plan.gaps)))
        return Attempt(self.runner, exercise, plan, stand_ins, replaced)

    def lacks(self, library: str) -> bool:
        """Whether a worker that no pupil has touched fails to import the library."""
        probe = resolve(Module.of_text("import", f"def probe():\n import {library}"), "probe")
        assert probe
        self.runner.close()
        [outcome] = self.runner.run(program_of(link(probe)), [[]]).outcomes
        return outcome.failure is not None

    def _stand_in(self, gap: Gap) -> StandIn | None:
        id = self.names[gap.name]
        reference = self.pack.reference(id)
        if reference is None:
            return None
        asked = self.pack.signatures[id].parameters
        spellings = [each for each in (gap.parameters, asked) if len(each) == len(asked)]
        return StandIn(gap.file, gap.name, spellings, program_of(link(reference), id))

    def _elsewhere(self, name: str) -> Function | None:
        """With no reference to supply, the pupil's own version in another file will do."""
        if self.pack.has_references:
            return None
        found = []
        for module in self._submission.programs():
            function = resolve(module, name)
            if function is None or function.is_stub:
                continue
            if not means_another_exercise(self.pack, function.module, name, self.names[name]):
                found.append(function)
        return min(found, key=self._is_outside_the_assignments, default=None)

    def _is_outside_the_assignments(self, function: Function) -> bool:
        return naming.mentioned(function.module.file, self.pack.assignments) is None


def program_of(plan: Plan, exercise: str = "", stand_ins: Sequence[StandIn] = ()) -> Program:
    steps = [
        Step(rank, step.module.file, step.code, step.spare) for rank, step in enumerate(plan.steps)
    ]
    entry = plan.entry
    return Program(exercise, entry.module.file, entry.name, steps, plan.modules, list(stand_ins))
