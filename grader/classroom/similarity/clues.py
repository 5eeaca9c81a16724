"""The clues that two copies have in common, and that hardly any other copy has."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeVar

from grader.classroom.people.names import singular
from grader.classroom.similarity.fingerprints import Comment, Fingerprint, Routine, traits_of
from grader.classroom.similarity.usual import Usual

Clue = TypeVar("Clue", bound=Hashable)
Pair = tuple[Fingerprint, Fingerprint]

# What one copy in seven has is still rare, within these bounds.
_RARE_ONE_IN = 7
_MIN_RARE_HOLDERS, _MAX_RARE_HOLDERS = 4, 10
_MAX_COMMENT_HOLDERS = 3  # a comment that more copies have comes from a handout
# Two routines are alike if they share this much of the shorter one's statements, and this much of
# the plainer one's rare traits.
_SAME_STATEMENTS, _SAME_TRAITS = 0.7, 0.7
_USUAL_CLASS, _SMALL_CLASS = 35, 16  # copies
_ENOUGH_TRAITS = 5  # in a usual class: in a larger one, more are shared by chance
_ENOUGH_STATEMENTS = 4  # fewer weigh less
_ENOUGH_WORDS = 3
_ENOUGH_ROUTINES = 3  # for two whole copies to be compared
_IF_IDENTICAL, _IF_SAME_MISTAKE = 2, 1.5  # what a weight is multiplied by
_BY_CHANCE = 0.02  # the pairs of a class that may be expected to agree on every routine


@dataclass
class SharedClues:
    """What two copies share. A clue that is enough by itself has a weight of 1."""

    routines: dict[tuple[int, int], float] = field(default_factory=dict)  # by their two ranks
    comments: dict[frozenset[str], float] = field(default_factory=dict)  # by their rare words
    mistakes: dict[str, float] = field(default_factory=dict)  # by function
    is_whole: bool = False  # every routine is the same, which chance does not explain

    @property
    def weight(self) -> float:
        """Two pupils often make the same mistake, so most mistakes only back another clue."""
        others = sum(self.routines.values()) + sum(self.comments.values())
        backed = others * (_IF_SAME_MISTAKE if self.mistakes else 1)
        return backed + sum(self.mistakes.values()) + self.is_whole


class ClueFinder:
    """What is rare in one class, and which of its copies share it.

    Only what few copies have is compared, so the work grows no faster than the class.
    """

    def __init__(self, copies: list[Fingerprint], usual: Usual) -> None:
        size = max(len(copies), 2)
        self._copies, self._usual = copies, usual
        bounded = min(max(_MIN_RARE_HOLDERS, size // _RARE_ONE_IN), _MAX_RARE_HOLDERS)
        self._max_holders = min(bounded, max(2, size - 1))
        self._enough_traits = _ENOUGH_TRAITS + max(0, math.log2(size / _USUAL_CLASS))
        # How many copies have each of them.
        self._traits = Counter(x for copy in copies for x in traits_of(copy.routines))
        self._words = Counter(x for copy in copies for x in _words(copy))
        self._shapes = Counter(x for copy in copies for x in {each.shape for each in copy.routines})
        self._numbers = Counter(x for copy in copies for x in _numbers(copy))

    def close_pairs(self) -> dict[Pair, SharedClues]:
        """Return the pairs of copies whose clues weigh enough."""
        pairs: dict[Pair, SharedClues] = defaultdict(SharedClues)
        for pair, ranks in self._routines_to_compare():
            if weight := self._likeness(pair[0].routines[ranks[0]], pair[1].routines[ranks[1]]):
                pairs[pair].routines[ranks] = weight
        wholes = {copy: [_shapes(copy)] for copy in self._copies if self._is_unlikely(copy)}
        for pair, _ in _pairs_sharing(wholes, self._max_holders):
            pairs[pair].is_whole = True
        comments = {copy: set(map(self.rare_words, copy.comments)) for copy in self._copies}
        for pair, rare in _pairs_sharing(comments, min(self._max_holders, _MAX_COMMENT_HOLDERS)):
            if rare:
                pairs[pair].comments[rare] = len(rare) / _ENOUGH_WORDS
        mistakes = {copy: copy.mistakes for copy in self._copies}
        for pair, (name, _) in _pairs_sharing(mistakes, self._max_holders):
            pairs[pair].mistakes[name] = self._share_a_rare_number(pair)
        return {pair: shared for pair, shared in pairs.items() if round(shared.weight, 6) >= 1}

    def rare_traits(self, traits: Iterable[int]) -> set[int]:
        unusual = (trait for trait in traits if trait not in self._usual.traits)
        return {trait for trait in unusual if self._traits[trait] <= self._max_holders}

    def rare_words(self, comment: Comment) -> frozenset[str]:
        """Return the words that neither the teacher, nor the class, nor comments at large use."""
        if len(comment.words) < _ENOUGH_WORDS:
            return frozenset()
        own = {singular(word) for word in comment.words if word.isalpha() and len(word) > 2}
        return frozenset(x for x in own - self._usual.words if self._words[x] <= self._max_holders)

    def _routines_to_compare(self) -> set[tuple[Pair, tuple[int, int]]]:
        """Return the routines that share a rare trait, as two copies and a rank in each."""
        ranks = {
            copy: {
                trait: rank
                for rank, routine in enumerate(copy.routines)
                for trait in self.rare_traits(traits_of([routine]))
            }
            for copy in self._copies
        }
        return {
            ((one, other), (ranks[one][trait], ranks[other][trait]))
            for (one, other), trait in _pairs_sharing(ranks, self._max_holders)
        }

    def _likeness(self, one: Routine, other: Routine) -> float:
        """Return the weight of what two routines share, which is 0 unless they are much alike."""
        mine, theirs = (Counter(line.shape for line in x.statements) for x in (one, other))
        same = mine & theirs
        if same.total() < _SAME_STATEMENTS * min(mine.total(), theirs.total()):
            return 0
        rare = [self.rare_traits(traits_of([routine])) for routine in (one, other)]
        on_the_same_lines = {x for line in one.statements if same[line.shape] for x in line.traits}
        shared = rare[0] & rare[1] & on_the_same_lines
        if len(shared) < _SAME_TRAITS * min(map(len, rare)):
            return 0
        weight = sum(self._rarity(self._traits[trait]) for trait in shared) / self._enough_traits
        length_factor = min(1, same.total() / _ENOUGH_STATEMENTS)
        return weight * length_factor * (_IF_IDENTICAL if mine == theirs else 1)

    def _rarity(self, holders: int) -> float:
        """Return 1 for what two copies of a usual class have, and less if more have it.

        A small class tells less about what is rare, so it gives less too.
        """
        size = max(len(self._copies), _SMALL_CLASS)
        return math.log(size / holders) / math.log(max(size, _USUAL_CLASS) / 2)

    def _is_unlikely(self, copy: Fingerprint) -> bool:
        """Tell whether two pupils would hardly write all these routines, each by themselves."""
        size = len(self._copies)
        own = _shapes(copy) - self._usual.shapes
        chance = math.prod((self._shapes[shape] - 1) / (size - 1) for shape in own)
        return len(own) >= _ENOUGH_ROUTINES and chance * math.comb(size, 2) < _BY_CHANCE

    def _share_a_rare_number(self, pair: Pair) -> bool:
        shared = _numbers(pair[0]) & _numbers(pair[1]) - self._usual.numbers
        return any(self._numbers[each] <= self._max_holders for each in shared)


def _pairs_sharing(
    clues: Mapping[Fingerprint, Iterable[Clue]], max_holders: int
) -> Iterator[tuple[Pair, Clue]]:
    """Yield each pair of copies with each clue that both have, unless too many copies have it."""
    holders = defaultdict(list)
    for copy, own in clues.items():
        for clue in own:
            holders[clue].append(copy)
    for clue, copies in holders.items():
        if len(copies) <= max_holders:
            yield from ((pair, clue) for pair in combinations(copies, 2))


def _shapes(copy: Fingerprint) -> frozenset[tuple[int, ...]]:
    return frozenset(routine.shape for routine in copy.routines if routine.statements)


def _numbers(copy: Fingerprint) -> set[float]:
    return {number for routine in copy.routines for number in routine.numbers}


def _words(copy: Fingerprint) -> set[str]:
    return {singular(word) for comment in copy.comments for word in comment.words}
