"""Find the methods of a wrong class that are right, whatever the others do."""

from __future__ import annotations

import ast
import itertools
from collections import defaultdict
from typing import Sequence

from grader.judge.sessions import first_wrong, steps_of
from grader.model.exercise import Exercise
from grader.model.outcome import Outcome
from grader.model.trees import name_of
from grader.submission.linking import LinkedFunction
from grader.submission.names import parameters_of

_CONSTRUCTOR = 0.5  # what it counts for, beside a method
_MAX_LEFT_OUT = 4096  # sets of methods that are tried


def sound_methods(
    exercise: Exercise, linked: LinkedFunction, outcomes: Sequence[Outcome]
) -> list[str]:
    """Return the most methods that are seen to work, and that no session fails with alone."""
    names = [name for name in exercise.method_names if name not in _ignoring_a_parameter(linked)]
    failing = set()  # the methods that each session has used, when it first goes wrong
    answers = defaultdict(set)  # the right ones of a method, by the methods that were used so far
    for case, outcome in zip(exercise.cases, outcomes):
        rank, steps = first_wrong(exercise, case, outcome), steps_of(case, outcome.value)
        used: frozenset[str] = frozenset()
        for position, (command, step) in enumerate(zip(case.script, steps)):
            used |= {command.method} if command.method else set()
            if position == rank:
                failing.add(used)
                break
            if command.method and (command.shows or command.prints):
                answers[used].add((command.method, repr(step)))
    every = (x for size in range(len(names), 0, -1) for x in itertools.combinations(names, size))
    for chosen in map(frozenset, itertools.islice(every, _MAX_LEFT_OUT)):
        if any(used <= chosen for used in failing):
            continue
        seen = {used: found for used, found in answers.items() if used <= chosen}
        given = [method for method, _ in set().union(*seen.values())]
        do_answers_vary = len(given) > len(set(given))
        if do_answers_vary and chosen <= frozenset().union(*seen):
            return [name for name in names if name in chosen]
    return []


def _ignoring_a_parameter(linked: LinkedFunction) -> set[str]:
    """Return the methods that never read what they are given, such as a push that only counts."""
    methods = [x for x in linked.entry.piece.walk() if isinstance(x, ast.FunctionDef)]
    return {
        method.name
        for method in methods
        if not set(parameters_of(method)[1:]) <= set(map(name_of, ast.walk(method)))
    }


def share_of_methods(exercise: Exercise, sound: Sequence[str]) -> float:
    """Return the share of the points that these methods earn, with their constructor."""
    count = min(len(sound), len(exercise.methods) - 1)  # one of them is wrong
    return (count + _CONSTRUCTOR) / (len(exercise.methods) + 1) if sound else 0
