"""Find where a session goes wrong, and keep the commands that lead there."""

from __future__ import annotations

from typing import Any

from grader.judge.comparison import alike
from grader.model.case import Case, Script
from grader.model.exercise import Exercise
from grader.model.outcome import Outcome
from grader.model.values import Raised, Transcript


def steps_of(case: Case, value: Any) -> list[Any]:
    """Return what each command gave, or nothing if the session did not reach its end."""
    is_whole = isinstance(value, Transcript) and len(value.steps) == len(case.script)
    return value.steps if is_whole else []


def first_wrong(exercise: Exercise, case: Case, outcome: Outcome) -> int | None:
    """Return the rank of the first command that gives a wrong answer."""
    pairs = zip(steps_of(case, outcome.value), case.answers[0].steps) if case.answers else ()
    return next((rank for rank, pair in enumerate(pairs) if not alike(exercise, *pair)), None)


def cut_short(exercise: Exercise, case: Case, outcome: Outcome) -> tuple[Case, Outcome]:
    """Cut a session after its first wrong command. Only that command's failure is kept."""
    rank = first_wrong(exercise, case, outcome) if case.script else None
    if rank is None:
        return _up_to_its_stop(case, outcome), outcome
    *earlier, last = got = outcome.value.steps[: rank + 1]
    is_its_own = isinstance(last, Raised) and not any(isinstance(x, Raised) for x in earlier)
    return (
        _up_to(case, rank),
        outcome._replace(value=Transcript(got), failure=outcome.failure if is_its_own else None),
    )


def _up_to_its_stop(case: Case, outcome: Outcome) -> Case:
    rank = outcome.failure.command if outcome.failure else None
    if rank is None or not (case.answers and 0 <= rank < len(case.script)):
        return case
    return _up_to(case, rank)


def _up_to(case: Case, rank: int) -> Case:
    answer = Transcript(case.answers[0].steps[: rank + 1])
    return case._replace(script=Script(case.script[: rank + 1]), answers=[answer])


def observed_methods(exercise: Exercise) -> list[str]:
    """Name the methods that give something to see, in the order of the statement."""
    if not exercise.methods:
        return []
    commands = (command for case in exercise.cases for command in case.script)
    seen = {command.method for command in commands if command.shows or command.prints}
    return [name for name in exercise.method_names if name in seen]


def judge_methods(exercise: Exercise, outcomes: list[Outcome]) -> dict[str, bool]:
    """Tell which methods are right: no session first goes wrong there, and its answers vary."""
    answers: dict[str, set[str]] = {name: set() for name in observed_methods(exercise)}
    wrong = set()
    for case, outcome in zip(exercise.cases, outcomes) if answers else ():
        steps = steps_of(case, outcome.value)
        rank = first_wrong(exercise, case, outcome)
        if rank is not None:
            wrong.add(case.script[rank].method)
        for command, step in zip(case.script, steps[:rank]):
            answers.get(command.method, set()).add(repr(step))
    return {name: name not in wrong and len(seen) > 1 for name, seen in answers.items()}
