"""Run one copy's programs, and keep the teacher's references away from what may be quoted.

Pupils' code can read whatever shares its interpreter. So a copy has up to three workers: one
that never holds a reference, one where references stand in for helpers, and one where references
run alone. What the second gives is good for marking, and `replay` makes it fit to be shown.
"""

from __future__ import annotations

from typing import Callable, Iterable

from grader.instrument.limits import limited
from grader.model.case import Given
from grader.model.exercise import Exercise, once_per_bank
from grader.model.outcome import BY_A_COUNT, Failure, Stop
from grader.model.runnable import Runnable
from grader.model.values import Opaque, Record, pack
from grader.runner.channel import BatchResult, Channel, TrialsResult
from grader.runner.interface import Backend, Policy
from grader.runner.protocol import MALFORMED, Allowance, Answer, Program, Question, Trials, packed

_MAX_QUESTIONS = 400  # distinct calls to supplied helpers, in one replay


class Workers:
    """The workers of one copy, which start when first needed. Use it as a context manager."""

    def __init__(self, backend: Backend, policy: Policy, stops: set[Stop] | None = None) -> None:
        self._backend, self._policy = backend, policy
        self.limits = policy.limits
        self.is_webassembly = backend.is_webassembly
        self._limited: dict[tuple[str, Runnable], Runnable] = {}
        hung: dict[Runnable, Failure] = {}
        self._stops = set() if stops is None else stops
        self._pupils = Channel(backend, policy, hung, self._stops)
        self._mixed = Channel(backend, policy, hung, self._stops)
        self._references = Channel(backend, policy, {}, self._stops)

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for channel in (self._pupils, self._mixed, self._references):
            channel.close()

    def meanwhile(self, chore: Callable[[], object]) -> None:
        """Have something brief done while a worker computes, which is otherwise a wait."""
        self._pupils.chores.append(chore)

    def apart(self) -> Workers:
        """Return other workers, for code that holds a part of the solution. Nothing quotes them."""
        return Workers(self._backend, self._policy, self._stops)

    @property
    def were_cut_short(self) -> bool:
        """Tell whether one has met a limit that it might not meet another time, such as a clock."""
        return not self._stops.issubset(BY_A_COUNT)

    def run(self, program: Program, inputs: Iterable[Given], shared: bool = False) -> BatchResult:
        """Load the program anew, and call it on each input.

        Equal strings are distinct objects, as if read from a file, unless `shared`.
        """
        calls = [packed(given, shared) for given in inputs]
        return self._run(self._channel_for(program), program, calls)

    def run_cases(
        self, program: Program, exercise: Exercise, count: int | None = None, patience: int = 0
    ) -> BatchResult:
        """Run a program on a bank's first cases or on all, with at least that much patience."""
        calls = _packed_cases(exercise)[:count]
        return self._run(self._channel_for(program), program, calls, patience)

    def _run(
        self, channel: Channel, program: Program, calls: list[bytes], patience: int = 0
    ) -> BatchResult:
        steps = [
            step._replace(code=self._limit(step.code), spare=step.spare and self._limit(step.spare))
            for step in program.steps
        ]
        supplied = program.setting.supplied
        setting = program.setting._replace(supplied=supplied and self._limit(supplied))
        patience = max(self.limits.patience, patience)
        allowance = Allowance(self.limits.turns, self.limits.calls, patience)
        return channel.run(program._replace(steps=steps, setting=setting), calls, allowance)

    def _limit(self, code: Runnable) -> Runnable:
        key = (code.file, code)
        if key not in self._limited:
            self._limited[key] = limited(code)
        return self._limited[key]

    def try_out(self, trials: Trials) -> TrialsResult:
        """Run the candidates of a repair, or the calls that measure a cost."""
        return self._channel_for(trials.program).try_out(trials)

    def try_a_reference(self, trials: Trials) -> TrialsResult:
        """Run the teacher's own code, where no pupil's has run."""
        return self._references.try_out(trials)

    def _channel_for(self, program: Program) -> Channel:
        if not program.references:
            return self._pupils
        if program.exercise in self._mixed.references:
            self._mixed.close()  # the pupil could call the very reference that is asked for
        return self._mixed

    def replay(self, program: Program, given: Given) -> BatchResult | None:
        """Make one call, where supplied helpers are known by their answers alone.

        Each round stops at a call that has no answer yet, which the reference then gives. Return
        None if the call cannot be made in this way.
        """
        references = {each.name: each.reference for each in program.stand_ins if each.reference}
        answers: dict[str, dict[str, Answer]] = {name: {} for name in references}
        stand_ins = [
            each._replace(reference=None, answers=answers[each.name]) for each in program.stand_ins
        ]
        for _ in range(_MAX_QUESTIONS):
            run = self.run(program._replace(stand_ins=stand_ins), [given])
            if not run.questions:
                return run
            question = run.questions[0]
            try:
                answer = self._ask(references[question.helper], question)
            except MALFORMED:
                return None
            answers[question.helper][question.key] = answer
        return None

    def _ask(self, reference: Program, question: Question) -> Answer:
        arguments = [None if isinstance(each, Opaque) else each for each in question.arguments]
        [outcome] = self._run(self._references, reference, [packed(arguments)]).outcomes
        if outcome.stopped or isinstance(outcome.value, Record):
            raise ValueError("the reference had to be stopped, or its answer is no plain data")
        error = outcome.failure.kind if outcome.failure else ""
        return Answer(pack((outcome.value, outcome.after or [])), error)


@once_per_bank
def _packed_cases(exercise: Exercise) -> list[bytes]:
    return [packed(case.given) for case in exercise.cases]
