"""Which edits to try together, out of far too many pairs: those that each seem to help."""

from __future__ import annotations

from typing import Iterator, Sequence

from grader.repair.bench import Candidates, Headway
from grader.repair.filtering import UNCHANGED, Candidate, JudgedCall

_MAX_EDITS = 600


class Leads:
    """What each edit does alone, on the probes."""

    def __init__(self, bench: Candidates) -> None:
        self._board = bench.board
        self._base, *self._trials = bench.sieve.run(
            [UNCHANGED, *bench.singles[:_MAX_EDITS]], bench.sieve.probes
        )
        self._before = Headway.of(self._base)
        self._progress = list(map(Headway.of, self._trials))
        self._doubt = [self._doubt_of(rank) for rank in range(len(self._trials))]
        self._order = sorted(range(len(self._trials)), key=self._doubt.__getitem__)

    def _doubt_of(self, rank: int) -> float:
        """Its oddity, less what it gains."""
        before, after, count = self._before, self._progress[rank], len(self._base) or 1
        gain = 3 * (after.answered - before.answered) / count
        if after.right > before.right:
            gain += 2 + 2 * (after.right - before.right) / count
        elif _mends_a_case(self._base, self._trials[rank]):
            gain += 0.5
        elif not after.answered and self._changes_something(rank):
            gain += 1  # it may have got past one error, and met the next
        return self._board.edits[rank].oddity - gain

    def _changes_something(self, rank: int) -> bool:
        return self._trials[rank] != self._base

    @property
    def best(self) -> int | None:
        """The likeliest edit that does better than the code as it is."""
        return next((rank for rank in self._order if self._progress[rank] > self._before), None)

    def pairs(self, count: int, max_oddity: int) -> list[Candidate]:
        pairs = [pair for pair in self._pairs(count) if self._board.oddity(pair) <= max_oddity]
        pairs.sort(key=lambda pair: self._doubt[pair[0]] + self._doubt[pair[1]])
        return pairs[:count]

    def _pairs(self, count: int) -> Iterator[Candidate]:
        """The likelier an edit is, the more partners it gets."""
        changing = set(filter(self._changes_something, self._order))
        for position, first in enumerate(self._order):
            partners = count // (2 * position + 4)
            for second in self._order[position + 1 : position + 1 + partners]:
                is_telling = first in changing or second in changing
                if is_telling and self._board.go_together(first, second):
                    yield first, second


def _mends_a_case(before: Sequence[JudgedCall], after: Sequence[JudgedCall]) -> bool:
    return any(new.is_right and not old.is_right for old, new in zip(before, after))
