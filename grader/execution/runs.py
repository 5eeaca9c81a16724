"""Run one function on one exercise's cases, with references for some of its helpers."""

from __future__ import annotations

import ast
import re
from typing import Callable, Collection, Iterable, Mapping, Sequence

from grader.common.record import NamedTuple
from grader.execution.cost import growth_of
from grader.execution.endless import first_endless, with_due_patience
from grader.execution.tasks import means_another_exercise, versions_in
from grader.instrument.cycles import keeps_nothing, noticing_cycles
from grader.instrument.steps import counting_steps
from grader.judge.constraints import Breach, breach, omission
from grader.marking.criteria import Checklist, check
from grader.model.case import Case, Given
from grader.model.exercise import Exercise, Item, Limits
from grader.model.outcome import Example, Failure, Growth, Outcome, Stop
from grader.model.values import encode
from grader.pack.compiled import Pack
from grader.pack.layout import digest
from grader.runner.channel import BatchResult
from grader.runner.protocol import Code, Program, Setting, StandIn
from grader.runner.workers import Workers
from grader.submission.folder import Submission
from grader.submission.linking import Helpers, LinkedFunction, MissingHelper, link
from grader.submission.module import Function, Module, resolve
from grader.submission.pieces import Kind, Piece
from grader.submission.supplied import supplied


class FunctionRun(NamedTuple):
    """A function that has been run on every case, and can be run again."""

    exercise: Exercise
    linked: LinkedFunction
    replaced: Collection[str]  # the pupil's helpers that a reference stood in for
    outcomes: list[Outcome]
    load_failures: Mapping[int, Failure]
    checklist: Checklist
    program: Program
    workers: Workers
    growth: Growth | None = None  # if its cost is marked, and it is right on every case

    @property
    def limits(self) -> Limits:
        return self.workers.limits

    @property
    def passed(self) -> bool:
        return self.checklist.passed

    @property
    def stopped(self) -> bool:
        return self.outcomes[-1].stopped

    @property
    def stop(self) -> Stop | None:
        return self.outcomes[-1].stop

    @property
    def failures(self) -> list[Failure]:
        """Return the failures of the file's loading, then those of its calls, each once."""
        failures = [*self.load_failures.values(), *(each.failure for each in self.outcomes)]
        return list(dict.fromkeys(filter(None, failures)))

    @property
    def is_only_slow(self) -> bool:
        """Tell whether it has used up its turns, and was right until then."""
        faults = {*self.checklist.wrong, *self.checklist.altering} - {len(self.outcomes) - 1}
        is_right = not (faults or self.checklist.broken_pair)
        return is_right and self.stop is Stop.SLOW

    @property
    def is_beside_references(self) -> bool:
        return bool(self.program.references)

    @property
    def behaviour(self) -> str:
        """Return a text shared by the functions that are wrong in the same way on every case."""
        faults = [f"{rank} {_value_or_error(self.outcomes[rank])}" for rank in self.checklist.wrong]
        return digest(_with_fewer_digits(fault).encode() for fault in faults) if faults else ""

    def again(self, inputs: Iterable[Given], shared: bool = False) -> list[Outcome]:
        """Load the same code anew, and call it on other inputs.

        `shared` makes equal strings one object.
        """
        return self.workers.run(self.program, inputs, shared).outcomes

    def quotable(self, case: Case, outcome: Outcome) -> Example:
        """Return what may be shown of an outcome.

        One that came from beside a reference is shown only if it comes again without one.
        """
        if not self.is_beside_references:
            return Example(case, outcome, self.load_failures)
        if outcome.stopped:
            return Example(case, Outcome(failure=outcome.failure), {})
        replayed = self.workers.replay(self.program, case.given)
        if replayed and _value_or_error(replayed.outcomes[0]) == _value_or_error(outcome):
            return Example(case, replayed.outcomes[0], replayed.load_failures)
        failure = Failure("") if outcome.failure else None
        return Example(case, Outcome(failure=failure, withheld=True), {})


def _value_or_error(outcome: Outcome) -> str:
    if outcome.failure and outcome.value is None:
        return outcome.failure.kind
    return encode(outcome.value)


def _with_fewer_digits(text: str) -> str:
    """Round the decimals in a text: two ways to add them differ in their last digits."""
    return re.sub(r"\d+\.\d+(?:e[-+]\d+)?", lambda found: f"{float(found[0]):.7g}", text)


class FunctionRunner:
    """Runs the functions of one copy. `names` gives the exercise behind each function's name."""

    def __init__(
        self, pack: Pack, workers: Workers, submission: Submission, names: dict[str, str]
    ) -> None:
        self.pack = pack
        self.workers = workers
        self.names = names
        self.submission = submission
        self._alone: dict[tuple[str, str], FunctionRun] = {}

    def of(self, submission: Submission) -> FunctionRunner:
        """Return the same runner, for a copy that has been edited."""
        return FunctionRunner(self.pack, self.workers, submission, self.names)

    def on(self, workers: Workers) -> FunctionRunner:
        """Return the same runner, with other workers."""
        return FunctionRunner(self.pack, workers, self.submission, self.names)

    def can_supply(self, helper: str) -> bool:
        """Tell whether the pack has a reference to stand in for this helper. A kit has none."""
        return self.pack.reference(self.names[helper]) is not None

    def linked_reference(self, exercise: Exercise) -> LinkedFunction | None:
        """Link the teacher's solution, with the classes that a subject's sessions need."""
        reference = self.pack.reference(exercise.signature.id)
        also = exercise.shared if exercise.signature.subject else ()
        return reference and link(reference, Helpers(also=also))

    def others(self, exercise: Exercise) -> set[str]:
        """Return the names of the subject's other questions."""
        signature = exercise.signature
        return {name for name, id in self.names.items() if signature.subject and id != signature.id}

    def work_in(self, linked: LinkedFunction, exercise: Exercise) -> list[Piece]:
        """Return the definitions that answer an exercise, without those that it only uses."""
        entry, others = linked.entry, self.others(exercise)
        own = [step.piece for step in linked.own_steps if step.module is entry.module]
        return [x for x in own if x.kind is Kind.DEFINITION and not x.binds & others]

    def link(
        self,
        function: Function,
        exercise: Exercise,
        replaced: Collection[str] = (),
        whole_file: bool = False,
    ) -> LinkedFunction:
        """Gather the code that a function needs, leaving out the `replaced` helpers."""
        usable = {name for name, id in self.names.items() if id in exercise.signature.uses}
        usable -= {function.name}
        is_supplied = supplied(exercise.signature.supplied).holds
        helpers = Helpers(usable, replaced, self.elsewhere, exercise.shared, is_supplied)
        return link(function, helpers, whole_file)

    def run(
        self,
        function: Function,
        exercise: Exercise,
        replaced: Collection[str] = (),
        whole_file: bool = False,
    ) -> FunctionRun:
        """Run a function on every case, and measure its cost if it is right on them all."""
        linked = self.link(function, exercise, replaced, whole_file)
        program = self.program(linked, exercise)
        outcomes, failures, _ = self._run(linked, program, exercise)
        checklist = check(exercise, outcomes)
        growth = self.growth(linked, exercise) if checklist.is_flawless else None
        if growth:
            checklist = check(exercise, outcomes, growth.is_fast and growth.is_right)
        return FunctionRun(
            exercise, linked, replaced, outcomes, failures, checklist, program, self.workers, growth
        )

    def _run(self, linked: LinkedFunction, program: Program, exercise: Exercise) -> BatchResult:
        rank, stop = self._first_endless(linked, exercise) or (None, None)
        batch = self.workers.run_cases(program, exercise, rank)
        if stop and not any(outcome.stopped for outcome in batch.outcomes):
            batch.outcomes.append(stop)
        elif batch.outcomes[-1].stop is Stop.STUCK and not stop:
            return with_due_patience(self.workers, program, exercise, batch)
        return batch

    def _first_endless(
        self, linked: LinkedFunction, exercise: Exercise
    ) -> tuple[int, Outcome] | None:
        """Find the first case on which a loop is proved endless, with the outcome to give it."""
        pieces = [piece for piece in linked.pieces if "while" in piece.source]
        if not any(isinstance(node, ast.While) for piece in pieces for node in piece.walk()):
            return None
        ids = [self.names[helper.name] for helper in linked.missing_helpers]
        references = map(link, filter(None, map(self.pack.reference, ids)))
        supplied_names = supplied(exercise.signature.supplied).names
        if not all(keeps_nothing(each, supplied_names) for each in (linked, *references)):
            return None
        noticing = self.program(noticing_cycles(linked), exercise)
        return first_endless(self.workers, noticing, exercise)

    def growth(self, linked: LinkedFunction, exercise: Exercise) -> Growth | None:
        """Measure how the function's steps grow, if the exercise sets a cost."""
        if exercise.cost is None:
            return None
        return growth_of(self.workers, self.counting(linked, exercise), exercise, exercise.cost)

    def counting(self, linked: LinkedFunction, exercise: Exercise) -> Program:
        """Return a program that counts its steps."""
        return self.program(counting_steps(linked), exercise, counting_steps)

    def alone(self, name: str, helper: Function) -> FunctionRun:
        """Run a helper on the cases of its own exercise, once."""
        key = (name, helper.module.file)
        if key not in self._alone:
            self._alone[key] = self.run(helper, self.pack.exercise(self.names[name]))
        return self._alone[key]

    def is_right(self, name: str, helper: Function) -> bool:
        return helper.piece.error is None and self.alone(name, helper).checklist.is_flawless

    def sound_helpers(self, run: FunctionRun) -> dict[str, Function]:
        """Return the pupil's helpers that are right by themselves."""
        if run.stopped:  # running an endless helper alone would pay the limit twice
            return {}
        helpers = run.linked.helpers
        return {name: helper for name, helper in helpers.items() if self.is_right(name, helper)}

    def program(
        self,
        linked: LinkedFunction,
        exercise: Exercise,
        prepared: Callable[[LinkedFunction], LinkedFunction] = lambda linked: linked,
    ) -> Program:
        """Return what a worker loads. `prepared` rewrites each reference that stands in."""
        stand_ins = [self._stand_in(helper, prepared) for helper in linked.missing_helpers]
        return program_of(linked, exercise, list(filter(None, stand_ins)))

    def breach(self, function: Function, exercise: Exercise) -> Breach | None:
        """Find what the function uses that is forbidden, or lacks that is required."""
        if not (exercise.forbidden or exercise.required):
            return None
        own = self.own_code(function, exercise)
        lent = {*supplied(exercise.signature.supplied).names, *self.names} - {function.name}
        return breach(own, exercise.forbidden) or omission(own, exercise.required, lent)

    def own_code(self, function: Function, exercise: Exercise) -> LinkedFunction:
        """Link a function without the supplied code. Its helpers answer to their own rules."""
        linked = self.link(function, exercise, replaced=self.names)
        given = supplied(exercise.signature.supplied)
        own = [x for x in linked.own_steps if not given.holds(x.piece)]
        return linked._replace(steps=own)

    def lacks(self, library: str) -> bool:
        """Tell whether a worker that no pupil has touched fails to import the library."""
        probe = resolve(Module.of_text("import", f"def probe():\n import {library}"), "probe")
        assert probe
        self.workers.close()
        [outcome] = self.workers.run(program_of(link(probe)), [[]]).outcomes
        return outcome.failure is not None

    def _stand_in(
        self, missing: MissingHelper, prepared: Callable[[LinkedFunction], LinkedFunction]
    ) -> StandIn | None:
        id = self.names[missing.name]
        reference = self.pack.reference(id)
        if reference is None:
            return None
        asked = self.pack.signatures[id].parameters
        spellings = [each for each in (missing.parameters, asked) if len(each) == len(asked)]
        program = program_of(prepared(link(reference)), self.pack.exercise(id))
        return StandIn(missing.file, missing.name, spellings, program)

    def elsewhere(self, name: str) -> Function | None:
        """Find the pupil's own helper in another file, if there is no reference to supply."""
        if self.can_supply(name) or self.submission.homes:
            return None
        item = Item(self.names[name], name)
        for module in sorted(self.submission.programs(), key=self._rank_in_the_course):
            for task in versions_in(self.pack, module, item):
                if task.function is None or task.untouched or task.doubtful:
                    continue
                if not means_another_exercise(self.pack, task.function.module, name, item.exercise):
                    return task.function
        return None

    def _rank_in_the_course(self, module: Module) -> int:
        assignment = self.pack.assignment_of(module.file)
        names = list(self.pack.assignments)
        return names.index(assignment.name) if assignment else len(names)


def program_of(
    linked: LinkedFunction, exercise: Exercise | None = None, stand_ins: Sequence[StandIn] = ()
) -> Program:
    """Return what a worker loads to call this function, with the exercise's code and data."""
    steps = [
        Code(rank, step.module.file, step.code, step.spare)
        for rank, step in enumerate(linked.steps)
    ]
    entry = linked.entry
    program = Program("", entry.module.file, entry.name, steps, linked.modules, list(stand_ins))
    if exercise is None:
        return program
    signature = exercise.signature
    code = supplied(signature.supplied).code
    shared, files = list(exercise.shared), dict(exercise.files)
    renews, is_a_subject = exercise.renews_its_tables, bool(signature.subject)
    setting = Setting(signature.name, code, shared, files, renews, is_a_subject)
    return program._replace(exercise=signature.id, setting=setting)
