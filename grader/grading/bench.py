"""Run one function on one exercise's cases, with the reference standing in for some of its helpers."""

from __future__ import annotations

from typing import Any, Collection, Iterable, NamedTuple, Sequence

from grader.judge.points import Marking, mark
from grader.model import Exercise, Failure, Outcome
from grader.pack.opening import Pack
from grader.sandbox.session import Program, Sandbox
from grader.submission.linking import Plan, link
from grader.submission.module import Function, Module, resolve


class Trial(NamedTuple):
    exercise: Exercise
    plan: Plan
    program: Program
    outcomes: list[Outcome]
    load_failures: dict[int, Failure]
    marking: Marking

    @property
    def stopped(self) -> bool:
        return self.outcomes[-1].stopped


class Bench:
    """`names` gives the exercise behind each function name, as this submission knows them."""

    def __init__(self, pack: Pack, sandbox: Sandbox, names: dict[str, str]) -> None:
        self.pack = pack
        self.sandbox = sandbox
        self.names = names

    def plan(self, function: Function, exercise: Exercise, replaced: Collection[str] = ()) -> Plan:
        helpers = {name for name, id in self.names.items() if id in exercise.signature.uses} - {function.name}
        return link(function, helpers, replaced)

    def trial(self, function: Function, exercise: Exercise, replaced: Collection[str] = ()) -> Trial:
        plan = self.plan(function, exercise, replaced)
        supplies = [(file, name, self._reference(self.names[name])) for file, name in plan.supplied if self.pack.root]
        program = program_of(plan, supplies)
        self.sandbox.forget(exercise.signature.id)
        run = self.sandbox.run(program, (case.arguments for case in exercise.cases))
        return Trial(exercise, plan, program, run.outcomes, run.load_failures, mark(exercise, run.outcomes))

    def again(self, trial: Trial, inputs: Iterable[Sequence[Any]], shared: bool = False) -> list[Outcome]:
        """The same code, loaded anew, on other inputs."""
        self.sandbox.forget(trial.exercise.signature.id)
        return self.sandbox.run(trial.program, inputs, shared).outcomes

    def lacks(self, library: str) -> bool:
        """Whether a worker that no pupil has touched fails to import the library."""
        probe = resolve(Module.of_text("import", f"def probe():\n import {library}"), "probe")
        assert probe
        self.sandbox.close()
        return self.sandbox.run(program_of(link(probe)), [[]]).outcomes[0].failure is not None

    def _reference(self, id: str) -> Program:
        correction = self.pack.correction(id)
        function = correction and resolve(correction, self.pack.signatures[id].name)
        assert function, "compiling has checked every reference"
        return program_of(link(function))._replace(reference_of=id)


def program_of(plan: Plan, supplies: Sequence[tuple[str, str, Program]] = ()) -> Program:
    steps = [(step.module.file, step.code, step.spare) for step in plan.steps]
    return Program((plan.entry.module.file, plan.entry.name), steps, plan.modules, list(supplies))
