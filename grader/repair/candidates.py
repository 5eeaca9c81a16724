"""Set a patched copy up to be tried, with some edits behind their switches."""

from __future__ import annotations

import ast
import itertools
from typing import Iterator, Protocol, Sequence

from grader.common.record import NamedTuple
from grader.model.exercise import Exercise
from grader.model.outcome import Outcome
from grader.repair.code import Edit
from grader.repair.filtering import (
    UNCHANGED,
    Budget,
    Candidate,
    CandidateFilter,
    JudgedCall,
    MeteredCases,
)
from grader.repair.patches import PatchedCopy
from grader.repair.switches import SwitchedCode, with_switches
from grader.runner.protocol import Program, Trials
from grader.runner.workers import Workers
from grader.submission.blocks import Block
from grader.submission.linking import LinkedFunction
from grader.submission.pieces import Kind, Piece

# In turns of a loop, which is what a budget counts.
_COST_OF_AN_EDIT = 200
_COST_OF_A_LINE = 100
_MAX_EDITS, _MAX_TEXT = 2000, 150_000
_MAX_REFUSALS = 4
_UNKNOWN_NAME = ("NameError", "UnboundLocalError", "AttributeError")
_MAX_RANKED = 600


class FunctionToMend(Protocol):
    """What the search needs to know of the function that it mends."""

    @property
    def exercise(self) -> Exercise: ...

    @property
    def workers(self) -> Workers: ...

    def linked(self, patched: PatchedCopy) -> LinkedFunction | None:
        """How to load it, if it parses."""

    def unreadable(self, patched: PatchedCopy) -> tuple[Block, range] | None:
        """The ranks of the first lines that it needs, and that do not parse."""

    def program(self, linked: LinkedFunction) -> Program:
        """With its references metered."""

    def editable(self, linked: LinkedFunction) -> list[Piece]:
        """The pupil's own code, less the helpers that are known to be right."""

    def global_names(self, linked: LinkedFunction) -> list[str]:
        """Those that have a meaning, or would if they were used."""

    def allowance(self, patched: PatchedCopy) -> int:
        """The most that further edits could weigh, and be accepted."""

    def accepts(self, patched: PatchedCopy) -> bool:
        """Whether it earns everything when graded as any copy is, and is still the pupil's."""


class Progress(NamedTuple):
    """How many calls go how far. The fields compare in this order."""

    right: int
    answered: int
    named: int  # they meet no unknown name

    @classmethod
    def of(cls, trials: Sequence[JudgedCall]) -> Progress:
        outcomes = [trial.outcome for trial in trials]
        return cls(
            sum(trial.is_right for trial in trials),
            sum(map(_answers, outcomes)),
            len(outcomes) - sum(map(_lacks_a_name, outcomes)),
        )


def _answers(outcome: Outcome) -> bool:
    return outcome.value is not None and outcome.failure is None


def _lacks_a_name(outcome: Outcome) -> bool:
    return outcome.failure is not None and outcome.failure.kind in _UNKNOWN_NAME


class CandidateSet(NamedTuple):
    target: FunctionToMend
    patched: PatchedCopy
    switched: SwitchedCode
    filter: CandidateFilter

    @property
    def singles(self) -> list[Candidate]:
        return [(rank,) for rank in range(len(self.switched.edits))]

    @property
    def progress(self) -> Progress:
        """Of the patched copy as it is."""
        return Progress.of(self.filter.survey)

    def applied(self, candidate: Candidate) -> PatchedCopy:
        return self.patched.with_edits([self.switched.edits[rank] for rank in candidate])

    def repair_among(self, candidates: Sequence[Candidate]) -> PatchedCopy | None:
        """The least odd that is accepted."""
        candidates = sorted(candidates, key=self.switched.unlikeliness)
        passing = itertools.islice(self.filter.passing(candidates), _MAX_REFUSALS)
        return next(filter(self.target.accepts, map(self.applied, passing)), None)

    @property
    def is_a_repair(self) -> bool:
        is_promising = self.progress.right == len(self.filter.survey)
        return is_promising and self.repair_among([UNCHANGED]) is not None


def _keeps_state(piece: Piece) -> bool:
    """From one call to the next: a global variable, a cache, a default value."""
    node = piece.node
    if isinstance(node, ast.FunctionDef):
        return bool(node.decorator_list or node.args.defaults)
    return piece.kind is not Kind.IMPORT


def set_up(
    target: FunctionToMend,
    patched: PatchedCopy,
    edits: Sequence[Edit],
    cases: MeteredCases,
    budget: Budget,
) -> CandidateSet | None:
    """None if the patched copy does not compile, or the budget is spent."""
    edits = _affordable(edits)
    is_paid = budget.spend(_COST_OF_AN_EDIT * len(edits))
    if not (is_paid and budget.reserve.spend(_COST_OF_A_LINE * patched.length)):
        return None
    linked = target.linked(patched)
    wiring = linked and with_switches(linked, edits)
    if wiring is None:
        return None
    switched, wired = wiring
    reloads = any(map(_keeps_state, wired.pieces)) or bool(target.exercise.signature.supplied)
    trials = Trials(target.program(wired), tuple(switched.switches), reloads)
    return CandidateSet(
        target, patched, switched, CandidateFilter(target.workers, trials, cases, budget)
    )


def _affordable(edits: Sequence[Edit]) -> Sequence[Edit]:
    """The first ones, as many as can be compiled in a moment."""
    sizes = (sum(len(change.text) for change in edit.changes) for edit in edits[:_MAX_EDITS])
    return edits[: sum(total <= _MAX_TEXT for total in itertools.accumulate(sizes))]


class PairRanking:
    """What each edit does alone, on the probes."""

    def __init__(self, candidate_set: CandidateSet) -> None:
        self._switched = candidate_set.switched
        self._base, *self._trials = candidate_set.filter.run(
            [UNCHANGED, *candidate_set.singles[:_MAX_RANKED]], candidate_set.filter.probes
        )
        self._before = Progress.of(self._base)
        self._progress = list(map(Progress.of, self._trials))
        self._doubt = [self._doubt_of(rank) for rank in range(len(self._trials))]
        self._order = sorted(range(len(self._trials)), key=self._doubt.__getitem__)

    def _doubt_of(self, rank: int) -> float:
        """Its unlikeliness, less what it gains."""
        before, after, count = self._before, self._progress[rank], len(self._base) or 1
        gain = 3 * (after.answered - before.answered) / count
        if after.right > before.right:
            gain += 2 + 2 * (after.right - before.right) / count
        elif _mends_a_case(self._base, self._trials[rank]):
            gain += 0.5
        elif not after.answered and self._changes_something(rank):
            gain += 1  # it may have got past one error, and met the next
        return self._switched.edits[rank].unlikeliness - gain

    def _changes_something(self, rank: int) -> bool:
        return self._trials[rank] != self._base

    @property
    def best(self) -> int | None:
        """The likeliest edit that does better than the code as it is."""
        return next((rank for rank in self._order if self._progress[rank] > self._before), None)

    def pairs(self, count: int, max_unlikeliness: int) -> list[Candidate]:
        pairs = [
            pair
            for pair in self._pairs(count)
            if self._switched.unlikeliness(pair) <= max_unlikeliness
        ]
        pairs.sort(key=lambda pair: self._doubt[pair[0]] + self._doubt[pair[1]])
        return pairs[:count]

    def _pairs(self, count: int) -> Iterator[Candidate]:
        """The likelier an edit is, the more partners it gets."""
        changing = set(filter(self._changes_something, self._order))
        for position, first in enumerate(self._order):
            partners = count // (2 * position + 4)
            for second in self._order[position + 1 : position + 1 + partners]:
                is_telling = first in changing or second in changing
                if is_telling and self._switched.go_together(first, second):
                    yield first, second


def _mends_a_case(before: Sequence[JudgedCall], after: Sequence[JudgedCall]) -> bool:
    return any(new.is_right and not old.is_right for old, new in zip(before, after))
