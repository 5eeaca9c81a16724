"""What a rule may look at: the code, what it did on each case, and a way to try it again."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Iterable, Protocol, Sequence

from grader.diagnosis.exceptions import place_of
from grader.judge import display
from grader.judge.criteria import Checklist
from grader.model.case import Case
from grader.model.exercise import Exercise, Limits
from grader.model.outcome import Example, Outcome
from grader.model.result import Counterexample, Problem, Slip
from grader.pack.compiled import Pack
from grader.submission.linking import Plan
from grader.submission.pieces import Piece
from grader.text import shorten

_CANDIDATES = 60  # past the examples, cases are in order of size: the first few are enough
_SHOWN_ANSWERS = 3
_WITHOUT_RESULT = ("InputCalled", "SandboxRefusal")


class Rerunnable(Protocol):
    """A function that has been run on an exercise's cases."""

    @property
    def exercise(self) -> Exercise: ...

    @property
    def plan(self) -> Plan: ...

    @property
    def outcomes(self) -> list[Outcome]: ...

    @property
    def checklist(self) -> Checklist: ...

    @property
    def limits(self) -> Limits: ...

    @property
    def is_beside_references(self) -> bool: ...

    def again(self, inputs: Iterable[Sequence[Any]], shared: bool = False) -> list[Outcome]:
        """The same code, loaded anew, on other inputs. `shared` makes equal strings one object."""

    def quotable(self, case: Case, outcome: Outcome) -> Example:
        """That outcome, as far as it can be shown."""


class Evidence:
    """`name` is the function's, as the pupil wrote it. `slips` are those of its repair, if one was
    found, and `sound` the helpers that are known to be right."""

    def __init__(
        self,
        pack: Pack,
        attempt: Rerunnable,
        name: str,
        slips: Sequence[Slip] = (),
        sound: Sequence[Piece] = (),
    ) -> None:
        self.slips = slips
        self.sound = sound
        self.pack = pack
        self.attempt = attempt
        self.name = name
        self.exercise = attempt.exercise
        self.plan = attempt.plan
        self.outcomes = attempt.outcomes
        self.wrong = attempt.checklist.wrong
        # A wrong value matters more than a changed argument.
        self.faults = self.wrong or attempt.checklist.altering
        self._examples: dict[int, Example] = {}

    @cached_property
    def example(self) -> Example:
        """The plainest call that fails."""
        return self.smallest(self.faults)

    def smallest(self, ranks: list[int]) -> Example:
        cases = self.exercise.cases
        with_one_answer = [rank for rank in ranks if len(cases[rank].answers) < 2]
        candidates = (with_one_answer or ranks)[:_CANDIDATES]
        rank = candidates[display.plainest([cases[rank] for rank in candidates])]
        if rank not in self._examples:
            self._examples[rank] = self.attempt.quotable(cases[rank], self.outcomes[rank])
        return self._examples[rank]

    def shown(self, problem: Problem, example: Example | None = None) -> Problem:
        """The problem, with the call that shows it."""
        example = example or self.example
        call = self.counterexample(example)
        return problem._replace(counterexample=call, printed=example.outcome.printed)

    def counterexample(self, example: Example) -> Counterexample:
        expected = _expected(example.case)
        got = _got(example.outcome, room=max(300, 2 * len(expected)))
        arguments, failure = example.case.arguments, example.outcome.failure
        raised_at = (
            place_of(self.plan, failure, self.sound) if failure and not failure.stops else None
        )
        call = display.call(self.name, arguments)
        return Counterexample(call, expected, got, arguments, raised_at)


def _expected(case: Case) -> str:
    answers = [display.literal(answer) for answer in case.answers[:_SHOWN_ANSWERS]]
    if len(case.answers) > _SHOWN_ANSWERS:
        answers.append("…")
    return " ou ".join(answers) or "un résultat conforme à l'énoncé"


def _got(outcome: Outcome, room: int) -> str:
    failure = outcome.failure
    if outcome.withheld:
        return "une erreur" if failure else "un résultat qui ne peut pas être affiché"
    if failure is None:
        return shorten(display.literal(outcome.value), room)
    if failure.stops or failure.kind in _WITHOUT_RESULT:
        return "aucun résultat"
    return f"une erreur ({failure.kind})"
