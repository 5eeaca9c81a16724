"""What a rule may look at: the code, what it did on each case, and a way to try it again."""

from __future__ import annotations

from functools import cached_property
from typing import Iterable, Protocol, Sequence

from grader.common.text import shorten
from grader.diagnosis import sessions
from grader.diagnosis.exceptions import place_of
from grader.judge import display
from grader.judge.sessions import cut_short
from grader.marking.criteria import Checklist
from grader.model.case import Case, Given
from grader.model.exercise import Exercise, Limits
from grader.model.outcome import Example, Growth, Outcome
from grader.model.result import Counterexample, Problem, Slip
from grader.model.values import Transcript
from grader.pack.compiled import Pack
from grader.submission.linking import LinkedFunction
from grader.submission.pieces import Piece

_CANDIDATES = 60  # past the examples, cases are in order of size: the first few are enough
_SHOWN_ANSWERS = 3
_WITHOUT_RESULT = ("InputCalled", "SandboxRefusal")


class Rerunnable(Protocol):
    """A function that has been run on an exercise's cases."""

    @property
    def exercise(self) -> Exercise: ...

    @property
    def linked(self) -> LinkedFunction: ...

    @property
    def outcomes(self) -> list[Outcome]: ...

    @property
    def checklist(self) -> Checklist: ...

    @property
    def limits(self) -> Limits: ...

    @property
    def is_beside_references(self) -> bool: ...

    @property
    def growth(self) -> Growth | None: ...

    def again(self, inputs: Iterable[Given], shared: bool = False) -> list[Outcome]:
        """The same code, loaded anew, on other inputs. `shared` makes equal strings one object."""

    def quotable(self, case: Case, outcome: Outcome) -> Example:
        """That outcome, as far as it can be shown."""


class Evidence:
    """`name` is the function's, as the pupil wrote it. `slips` are those of its repair, if one was
    found, and `sound` the helpers that are known to be right."""

    def __init__(
        self,
        pack: Pack,
        run: Rerunnable,
        name: str,
        slips: Sequence[Slip] = (),
        sound: Sequence[Piece] = (),
    ) -> None:
        self.slips = slips
        self.sound = sound
        self.pack = pack
        self.run = run
        self.name = name
        self.exercise = run.exercise
        self.linked = run.linked
        self.outcomes = run.outcomes
        self.wrong, altering = run.checklist.wrong, run.checklist.altering
        written = {n for n in (*self.wrong, *altering) if self.exercise.cases[n].origin.is_written}
        if self.exercise.is_guessed and written:  # a guessed input may be outside the statement
            self.wrong = [rank for rank in self.wrong if rank in written]
            altering = [rank for rank in altering if rank in written]
        # A wrong value matters more than a changed argument.
        self.faults = self.wrong or altering
        self._examples: dict[int, Example] = {}

    @cached_property
    def example(self) -> Example:
        """The plainest call that fails."""
        return self.smallest(self.faults)

    def smallest(self, ranks: list[int]) -> Example:
        cases = self.exercise.cases
        with_a_message = [rank for rank in ranks if cases[rank].has_a_message]
        with_one_answer = [rank for rank in ranks if len(cases[rank].answers) < 2]
        candidates = (with_a_message or with_one_answer or ranks)[:_CANDIDATES]
        shortened = [cut_short(self.exercise, cases[n], self.outcomes[n])[0] for n in candidates]
        rank = candidates[display.plainest(shortened)]
        if rank not in self._examples:
            self._examples[rank] = self.quoted(cases[rank], self.outcomes[rank])
        return self._examples[rank]

    def quoted(self, case: Case, outcome: Outcome) -> Example:
        """As far as it can be shown, and for a session, as far as it needs to be."""
        case, outcome, load_failures = self.run.quotable(case, outcome)
        return Example(*cut_short(self.exercise, case, outcome), load_failures)

    def shown(self, problem: Problem, example: Example | None = None) -> Problem:
        """The problem, with the call that shows it."""
        example = example or self.example
        call = self.counterexample(example)
        return problem._replace(counterexample=call, printed=example.outcome.printed)

    def counterexample(self, example: Example) -> Counterexample:
        case, failure = example.case, example.outcome.failure
        expected = _expected(case)
        got = _got(example.outcome, room=max(300, 2 * len(expected)))
        raised_at = (
            place_of(self.linked, failure, self.sound) if failure and not failure.stops else None
        )
        if not case.script:
            call = display.abridged_call(self.name, case.arguments)
            return Counterexample(call, expected, got, case.given, raised_at, case.message)
        call = sessions.commands_of(self.exercise, self.name, example)
        return Counterexample(call, expected, got, case.given, raised_at, case.script[-1].message)


def _expected(case: Case) -> str:
    if case.script and case.answers:
        last = case.script[-1]
        step = case.answers[0].steps[-1]
        return sessions.as_text(step) if last.shows or step is not None else "aucune erreur"
    answers = [sessions.as_text(answer) for answer in case.answers[:_SHOWN_ANSWERS]]
    if len(case.answers) > _SHOWN_ANSWERS:
        answers.append("…")
    return " ou ".join(answers) or "un résultat conforme à l'énoncé"


def _got(outcome: Outcome, room: int) -> str:
    failure = outcome.failure
    if outcome.withheld:
        return "une erreur" if failure else "un résultat qui ne peut pas être affiché"
    if isinstance(outcome.value, Transcript) and outcome.value.steps:
        return shorten(sessions.as_text(outcome.value.steps[-1]), room)
    if failure is None:
        return shorten(display.literal(outcome.value), room)
    if failure.stops or failure.kind in _WITHOUT_RESULT:
        return "aucun résultat"
    return f"une erreur ({failure.kind})"
