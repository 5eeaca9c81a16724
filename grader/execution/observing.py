"""Watch what a function computes on its way, on a few of its exercise's cases."""

from __future__ import annotations

import re
from typing import Callable, Collection

from grader.instrument.terms import noting_its_terms
from grader.judge.display import call
from grader.marking.progress import Computation, Values
from grader.model.case import Case, Command, Script
from grader.model.exercise import Exercise
from grader.model.outcome import Outcome
from grader.model.values import MAX_ITEMS
from grader.runner.channel import TrialsResult
from grader.runner.protocol import MALFORMED, MeteredCall, Program, Trials, packed
from grader.submission.linking import LinkedFunction
from grader.submission.pieces import Piece
from grader.worker.meter import NOTED_TERMS

_CASES = 10
_TURN_LIMIT = 5000  # for each
# What tells a set or a tuple from a list, and 3.0 from 3, in an encoded value.
_FORM = re.compile(r'\{"[a-z]":|\}|(?<=\d)\.0\b')


def computation_of(
    linked: LinkedFunction,
    pieces: Collection[Piece],
    exercise: Exercise,
    program_of: Callable[[LinkedFunction], Program],
    try_out: Callable[[Trials], TrialsResult],
) -> Computation:
    """Return the values that the terms of these pieces take. A call may fail, or never end."""
    try:
        noting, terms = noting_its_terms(linked, pieces)
    except (SyntaxError, ValueError, RecursionError):
        return Computation([], {})
    scripts = [_ending_with_its_notes(exercise, case) for case in _sample_of(exercise)]
    calls = [MeteredCall(packed(script), _TURN_LIMIT, MAX_ITEMS) for script in scripts]
    trials = Trials.of(program_of(noting), calls)
    values: dict[object, Values] = {term: set() for term in terms}
    for rank, outcome in enumerate(try_out(trials).outcomes):
        for term, texts in _notes_of(outcome, len(terms)):
            values[terms[term]].update((rank, _FORM.sub("", text)) for text in texts)
    return Computation([piece.node for piece in pieces if piece.node], values)


def _sample_of(exercise: Exercise) -> list[Case]:
    """Pick cases of middling size, and drawn ones if there are any: a table cannot know those."""
    cases = [case for case in exercise.cases if not case.origin.is_written] or exercise.cases
    middling = cases[len(cases) // 5 : len(cases) - len(cases) // 10]
    return middling[:: max(1, len(middling) // _CASES)][:_CASES]


def _ending_with_its_notes(exercise: Exercise, case: Case) -> Script:
    commands = case.script or [Command(call(exercise.signature.name, case.arguments))]
    silent = [command._replace(shows=False, prints=False) for command in commands]
    return Script([*silent, Command(f"{NOTED_TERMS}()", shows=True)])


def _notes_of(outcome: Outcome, count: int) -> list[tuple[int, list[str]]]:
    """Read a session's last value, which the code that was run could have forged."""
    try:
        notes = [(int(term), list(map(str, texts))) for term, texts in outcome.value.steps[-1]]
    except MALFORMED:
        return []
    return [(term, texts) for term, texts in notes if 0 <= term < count]
