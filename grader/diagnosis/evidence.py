"""What a rule may look at: the code, what it did on each case, and a way to try it again.

Quote only an `Example`. A bare `Outcome` may come from a run beside a reference, and hold its code.
"""

from __future__ import annotations

import re
from functools import cached_property
from typing import Any, Callable, Sequence

from grader.common.text import shorten
from grader.diagnosis.exceptions import place_of
from grader.execution.runs import FunctionRun
from grader.judge import display
from grader.judge.comparison import succeeds
from grader.judge.display import literal
from grader.judge.sessions import cut_short
from grader.model.case import Case, Command, Origin
from grader.model.exercise import Exercise
from grader.model.mistakes import Nature
from grader.model.outcome import Example, Outcome
from grader.model.result import Counterexample, Place, Problem, Slip
from grader.model.values import Printed, Raised, Transcript
from grader.pack.compiled import Pack
from grader.submission.pieces import Piece

_CANDIDATES = 60  # after the examples, cases are in order of size: the first few are enough
_SHOWN_ANSWERS = 3
_MAX_LINES = 14  # of an output
_MAX_SESSION_LINES = 56  # of a longer session, only the first and the last are shown
_FIRST_LINES, _LAST_LINES = 14, 28
_WITHOUT_RESULT = ("InputCalled", "SandboxRefusal")


class Evidence:
    """What is known of a function that fails.

    `name` is the function's name as the pupil wrote it. `slips` are those of its repair, if one was
    found. `wrong` holds the ranks of the cases with a wrong result. `faults` holds the same or, if
    there is none, those of the cases whose arguments it changes.
    """

    def __init__(
        self,
        pack: Pack,
        run: FunctionRun,
        name: str,
        slips: Sequence[Slip] = (),
        right_helpers: Sequence[Piece] = (),
    ) -> None:
        self.slips = slips
        self.right_helpers = right_helpers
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
        """Return the plainest call that fails."""
        return self.smallest(self.faults)

    def smallest(self, ranks: list[int]) -> Example:
        """Return the plainest of these cases, preferring one that has a message or one answer."""
        cases = self.exercise.cases
        with_a_message = [rank for rank in ranks if cases[rank].has_a_message]
        with_one_answer = [rank for rank in ranks if len(cases[rank].answers) < 2]
        candidates = (with_a_message or with_one_answer or ranks)[:_CANDIDATES]
        shortened = [cut_short(self.exercise, cases[n], self.outcomes[n])[0] for n in candidates]
        rank = candidates[display.plainest(shortened)]
        if rank not in self._examples:
            self._examples[rank] = self.quoted(cases[rank], self.outcomes[rank])
        return self._examples[rank]

    def may_blame(self, place: Place, nature: Nature) -> bool:
        """Tell whether the repair mends such a slip on that line, or there is no repair."""
        return not self.slips or Slip(nature, place) in self.slips

    def quoted(self, case: Case, outcome: Outcome) -> Example:
        """Return what may be shown of a call. A session is cut after the command that fails."""
        case, outcome, load_failures = self.run.quotable(case, outcome)
        return Example(*cut_short(self.exercise, case, outcome), load_failures)

    def with_counterexample(self, problem: Problem, example: Example | None = None) -> Problem:
        """Return the problem with the call that shows it, which is by default the plainest."""
        example = example or self.example
        call = self.counterexample(example)
        return problem._replace(counterexample=call, printed=example.outcome.printed)

    def counterexample(self, example: Example) -> Counterexample:
        """Write a call, what was expected and what it gave, as the pupil will read them."""
        case, failure = example.case, example.outcome.failure
        expected = _expected(case)
        got = _got(example.outcome, room=max(300, 2 * len(expected)))
        raised_at = None
        if failure and not failure.stops:
            raised_at = place_of(self.linked, failure, self.right_helpers)
        message = case.script[-1].message if case.script else case.message
        call = _call_text(self.exercise, self.name, case)
        return Counterexample(call, expected, got, case.given, raised_at, message)

    def passes(
        self,
        cases: list[Case],
        change: Callable[[list[Any]], list[Any]] = list,
        shared: bool = False,
    ) -> bool | None:
        """Load the code anew, and tell whether these cases pass. Return None if it is stopped.

        `change` rewrites each call's arguments, and `shared` makes equal strings one object.
        """
        inputs = [case.script or change(case.arguments) for case in cases]
        outcomes = self.run.again(inputs, shared)
        if outcomes[-1].stopped:
            return None
        return all(succeeds(self.exercise, *call) for call in zip(cases, outcomes))


def plainest_call(exercise: Exercise, cases: list[Case]) -> tuple[str, str]:
    """Write the plainest of these cases, and what it must give."""
    case, name = cases[display.plainest(cases)], exercise.signature.name
    return _call_text(exercise, name, case), _expected(case)


def _expected(case: Case) -> str:
    if case.script and case.answers:
        last = case.script[-1]
        step = case.answers[0].steps[-1]
        return _step_text(step) if last.shows or step is not None else "aucune erreur"
    answers = [_step_text(answer) for answer in case.answers[:_SHOWN_ANSWERS]]
    if len(case.answers) > _SHOWN_ANSWERS:
        answers.append("…")
    return " ou ".join(answers) or "un résultat conforme à l'énoncé"


def _got(outcome: Outcome, room: int) -> str:
    failure = outcome.failure
    if outcome.withheld:
        return "une erreur" if failure else "un résultat qui ne peut pas être affiché"
    if isinstance(outcome.value, Transcript) and outcome.value.steps:
        return shorten(_step_text(outcome.value.steps[-1]), room)
    if failure is None:
        return shorten(literal(outcome.value), room)
    if failure.stops or failure.kind in _WITHOUT_RESULT:
        return "aucun résultat"
    return f"une erreur ({failure.kind})"


def _call_text(exercise: Exercise, name: str, case: Case) -> str:
    """Write a call, or a session with its last command unanswered. A lone command is a call."""
    if not case.script:
        return display.abridged_call(name, case.arguments)
    steps = case.answers[0].steps[:-1] if case.answers else []
    script = list(case.script)
    if case.origin is not Origin.EXAMPLE:
        script = [_without_a_solution(command, case.script) for command in script]
    lines = display.dialogue(exercise.signature, name, script, steps)
    if len(lines) == 1 and lines[0].startswith(">>> "):
        return lines[0][len(">>> ") :]
    if len(lines) > _MAX_SESSION_LINES:
        lines = [*lines[:_FIRST_LINES], "…", *lines[-_LAST_LINES:]]
    return "\n".join(lines)


def _without_a_solution(command: Command, script: Sequence[Command]) -> Command:
    """Hide how a hidden test works its answer out: by a function, or by a comprehension."""
    computed = re.match(r"(\w+) = .*\bfor .+ in (?!range\([\d, ]+\))", command.code)
    if computed:
        others = [each.code for each in script if each is not command]
        is_an_input = any(re.search(rf"\w\([^=]*\b{computed[1]}\b", code) for code in others)
        return command if is_an_input else command._replace(code=f"{computed[1]} = …")
    if not command.is_a_definition:
        return command
    header = re.split(r":\n|:(?![^(]*\))", command.code, maxsplit=1)[0]
    return command._replace(code=f"{header}: …  # écrite pour ce test")


def _step_text(step: Any) -> str:
    """Write what a call or a command gave: a value, an output or an exception."""
    if isinstance(step, Raised):
        return f"une erreur ({step.kinds[0]})"
    if not isinstance(step, Printed):
        return literal(step)
    lines = [shorten(line, 200) for line in display.answered(step)] or ["(rien n'est affiché)"]
    return "\n".join(lines if len(lines) <= _MAX_LINES else [*lines[:_MAX_LINES], "…"])


def shrunk_example(evidence: Evidence) -> Example:
    """Return the plainest failing call that the pack can draw, or else the bank's plainest."""
    failed, exercise = evidence.example.case, evidence.exercise
    is_the_teachers = failed.has_a_message or (exercise.is_guessed and failed.origin.is_written)
    is_as_short = display.is_plain(failed) or (is_the_teachers and failed.is_a_call)
    if is_as_short or not evidence.wrong or evidence.example.outcome.stopped:
        return evidence.example
    found: list[tuple[Case, Outcome]] = []

    def fails(case: Case) -> bool | None:
        if display.has_an_empty_argument(case):
            return False
        [outcome] = evidence.run.again([case.given])
        if outcome.stopped:
            return None
        if succeeds(evidence.exercise, case, outcome):
            return False
        found.append((case, outcome))
        return True

    def difficulty(call: tuple[Case, Outcome]) -> tuple[bool, int]:
        return _difficulty(cut_short(exercise, *call)[0])

    evidence.pack.shrink(exercise, failed, fails)
    best = min(reversed(found), key=difficulty, default=None)
    if best is None or difficulty(best) > _difficulty(failed):
        return evidence.example
    return evidence.quoted(*best)


def _difficulty(case: Case) -> tuple[bool, int]:
    return len(case.answers) > 1, display.clutter(case)
