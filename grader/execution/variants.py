"""Make wrong variants of a right function, and run somebody's tests on each."""

from __future__ import annotations

import ast
import copy
from typing import Sequence

from grader.common.record import NamedTuple
from grader.execution.runs import FunctionRunner, program_of
from grader.instrument.mutations import changes_of
from grader.instrument.turns import only_metered
from grader.judge.comparison import succeeds
from grader.judge.display import size
from grader.model.case import Case
from grader.model.exercise import Exercise
from grader.model.outcome import Outcome
from grader.model.trees import rebuilt
from grader.model.values import MAX_ITEMS
from grader.runner.protocol import MeteredCall, Program, StandIn, Trials, packed
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function
from grader.submission.pieces import Piece, compiled

_MAX_MUTANTS, _MAX_WRITTEN, _MAX_OTHERS = 80, 20, 40
_TURNS_FOR_A_CASE = 20_000
TURNS_FOR_TESTS = 3_000_000


class Variant(NamedTuple):
    """A wrong function, with the cases that show it, from the smallest."""

    program: Program  # it counts its turns
    faults: Sequence[tuple[Case, Outcome]]
    frequency: float  # the share of the cases that show it
    is_the_bug: bool = False  # the subject's own


def variants_of(
    runner: FunctionRunner,
    exercise: Exercise,
    right: LinkedFunction,
    pieces: Sequence[Piece],
    bug: Program | None,
) -> list[Variant]:
    """Return the bug, and the mutants of these pieces that each go wrong on other cases.

    A mutant that crashes is left out: a call would catch it, with no test.
    """
    cases = _sample_of(exercise)
    mutants = _mutants(right, pieces)
    programs = [program_of(only_metered(each), exercise) for each in (right, *mutants)]
    too_long = _faults(runner, exercise, programs[0], cases)
    cases = [case for rank, case in enumerate(cases) if rank not in too_long]
    found: dict[object, Variant] = {}
    for program in filter(None, [bug, *programs[1:]]):
        faults = _faults(runner, exercise, program, cases)
        crashes = any(outcome.failure for outcome in faults.values())
        if faults and (program is bug or not crashes):
            shown = [(cases[rank], outcome) for rank, outcome in faults.items()]
            variant = Variant(program, shown, len(faults) / len(cases), program is bug)
            found.setdefault(tuple(faults), variant)
    return list(found.values())


def _sample_of(exercise: Exercise) -> list[Case]:
    written = [case for case in exercise.cases if case.origin.is_written][:_MAX_WRITTEN]
    others = [case for case in exercise.cases if not case.origin.is_written]
    return sorted([*written, *others[:: len(others) // _MAX_OTHERS + 1]], key=size)


def _faults(
    runner: FunctionRunner, exercise: Exercise, program: Program, cases: list[Case]
) -> dict[int, Outcome]:
    calls = [MeteredCall(packed(case.given), _TURNS_FOR_A_CASE, MAX_ITEMS) for case in cases]
    outcomes = runner.workers.try_a_reference(Trials.of(program, calls)).outcomes
    pairs = enumerate(zip(cases, outcomes))
    return {rank: each for rank, (case, each) in pairs if not succeeds(exercise, case, each)}


def _mutants(right: LinkedFunction, pieces: Sequence[Piece]) -> list[LinkedFunction]:
    nodes = [node for piece in pieces for node in piece.walk()]
    changes = [(node, change) for node in nodes for change in changes_of(node)]
    spread = changes[:: len(changes) // _MAX_MUTANTS + 1]
    return [replaced(right, node, change) for node, change in spread]


def replaced(linked: LinkedFunction, old: ast.AST, new: ast.AST) -> LinkedFunction:
    """Return the same code, with a node in the place of another."""
    new = ast.copy_location(copy.deepcopy(new), old)
    steps = []
    for step in linked.steps:
        piece = step.piece
        if piece.node and any(node is old for node in piece.walk()):
            node = rebuilt(piece.node, lambda made, original: new if original is old else made)
            code = compiled(piece.block, [ast.fix_missing_locations(node)])
            step = step._replace(piece=piece._replace(node=node), code=code)
        steps.append(step)
    return linked._replace(steps=steps)


class TestRun(NamedTuple):
    """Somebody's tests, linked without the function that they test."""

    runner: FunctionRunner
    exercise: Exercise  # the one that asks for tests
    linked: LinkedFunction

    @classmethod
    def of(cls, runner: FunctionRunner, exercise: Exercise, tests: Function) -> TestRun:
        """Link tests. Where the pack has a reference for a helper, it stands in."""
        ids = runner.names.items()
        replaced = [x for x, id in ids if id in exercise.signature.about or runner.can_supply(x)]
        return cls(runner, exercise, runner.link(tests, exercise, replaced))

    def program(self, function: Program, is_metered: bool) -> Program:
        """Return the tests, with this version of the function."""
        runner, missing = self.runner, self.linked.missing_helpers
        [tested] = self.exercise.signature.about
        own = [each for each in missing if runner.names[each.name] == tested]
        others = self.linked._replace(missing_helpers=[x for x in missing if x not in own])
        prepared = only_metered if is_metered else lambda linked: linked
        program = runner.program(prepared(others), self.exercise, prepared)
        spellings = [runner.pack.signatures[tested].parameters]
        stand_ins = [StandIn(each.file, each.name, spellings, function) for each in own]
        return program._replace(stand_ins=[*program.stand_ins, *stand_ins])

    def trial(self, function: Program, turns: int = TURNS_FOR_TESTS) -> Trials:
        return Trials.of(self.program(function, True), [MeteredCall(packed([]), turns, MAX_ITEMS)])

    def fail_on(self, function: Program) -> bool:
        """Run tests that no pupil has written."""
        outcomes = self.runner.workers.try_a_reference(self.trial(function)).outcomes
        return not outcomes or outcomes[0].failure is not None
