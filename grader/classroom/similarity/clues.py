"""What two copies have in common, and hardly any other has."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import TypeVar

from grader.classroom.similarity.fingerprints import Comment, Routine, traits_of
from grader.classroom.similarity.usual import Usual, singular

Clue = TypeVar("Clue", bound=Hashable)

_FEW, _MOST = 4, 10  # copies: what one in seven has is rare, within these bounds
_SAME_LINES = 0.7  # of the shorter routine
_SAME_TRAITS = 0.7  # of the rare traits of the plainer one
_ENOUGH_TRAITS, _USUAL_SIZE = 5, 35  # in a class of that size. In a larger, more meet by chance.
_SMALL_SIZE = 16
_SHORT = 4  # statements: fewer must be all the stranger
_ENOUGH_WORDS = 3
_A_HANDOUT = 4  # copies that have one comment
_BY_CHANCE = 0.02  # the pairs of a class that may be expected to agree on every routine


@dataclass(frozen=True, eq=False)
class Prints:
    """One copy's."""

    texts: Sequence[str]
    routines: list[Routine]
    comments: list[Comment]
    mistakes: set[tuple[str, str]]  # a function and how it behaves, where the pack has no name


@dataclass
class Shared:
    """By two copies. A weight is 1 where that clue is enough by itself."""

    routines: dict[tuple[int, int], float] = field(default_factory=dict)  # by their two ranks
    comments: dict[frozenset[str], float] = field(default_factory=dict)
    mistakes: dict[str, float] = field(default_factory=dict)  # by function
    is_whole: bool = False  # every routine is the same, which chance does not explain

    @property
    def weight(self) -> float:
        """Two pupils often make the same mistake: most only back another clue."""
        others = sum(self.routines.values()) + sum(self.comments.values())
        return others * (1.5 if self.mistakes else 1) + sum(self.mistakes.values()) + self.is_whole


Pair = tuple[Prints, Prints]


class Rarity:
    """Only what few copies have is compared, so the work grows no faster than the class."""

    def __init__(self, copies: list[Prints], usual: Usual) -> None:
        size = max(len(copies), 2)
        self._copies, self._usual = copies, usual
        self._few = min(max(_FEW, size // 7), _MOST, max(2, size - 1))
        self._enough_traits = _ENOUGH_TRAITS + max(0, math.log2(size / _USUAL_SIZE))
        self._traits = Counter(x for copy in copies for x in traits_of(copy.routines))
        self._words = Counter(x for copy in copies for x in _stems(copy.comments))
        self._shapes = Counter(x for copy in copies for x in {each.shape for each in copy.routines})
        self._numbers = Counter(x for copy in copies for x in _numbers(copy))

    def rare(self, traits: Iterable[int]) -> set[int]:
        return {x for x in traits if self._traits[x] <= self._few and x not in self._usual.traits}

    def close_pairs(self) -> dict[Pair, Shared]:
        pairs: dict[Pair, Shared] = defaultdict(Shared)
        for pair, ranks in self._routines_to_compare():
            if weight := self._likeness(pair[0].routines[ranks[0]], pair[1].routines[ranks[1]]):
                pairs[pair].routines[ranks] = weight
        wholes = {copy: [_whole(copy)] for copy in self._copies if self._is_unlikely(copy)}
        for pair, _ in self._meetings(wholes, self._few):
            pairs[pair].is_whole = True
        comments = {copy: set(map(self.odd_words, copy.comments)) for copy in self._copies}
        for pair, odd in self._meetings(comments, min(self._few, _A_HANDOUT - 1)):
            if odd:
                pairs[pair].comments[odd] = len(odd) / _ENOUGH_WORDS
        mistakes = {copy: copy.mistakes for copy in self._copies}
        for pair, (name, _) in self._meetings(mistakes, self._few):
            pairs[pair].mistakes[name] = self._share_an_odd_number(pair)
        return {pair: shared for pair, shared in pairs.items() if round(shared.weight, 6) >= 1}

    def _meetings(
        self, clues: Mapping[Prints, Iterable[Clue]], most: int
    ) -> Iterator[tuple[Pair, Clue]]:
        holders = defaultdict(list)
        for copy, own in clues.items():
            for clue in own:
                holders[clue].append(copy)
        for clue, copies in holders.items():
            if len(copies) <= most:
                yield from ((pair, clue) for pair in combinations(copies, 2))

    def _routines_to_compare(self) -> set[tuple[Pair, tuple[int, int]]]:
        """Those that share a rare trait."""
        homes = {
            copy: {
                trait: rank
                for rank, routine in enumerate(copy.routines)
                for trait in self.rare(traits_of([routine]))
            }
            for copy in self._copies
        }
        return {
            ((one, other), (homes[one][trait], homes[other][trait]))
            for (one, other), trait in self._meetings(homes, self._few)
        }

    def _likeness(self, one: Routine, other: Routine) -> float:
        """Nothing, unless they are nearly the same. It doubles if they are the very same."""
        mine, theirs = (Counter(line.shape for line in x.statements) for x in (one, other))
        same = mine & theirs
        if same.total() < _SAME_LINES * min(mine.total(), theirs.total()):
            return 0
        rare = self.rare(traits_of([one])), self.rare(traits_of([other]))
        on_the_same_lines = {x for line in one.statements if same[line.shape] for x in line.traits}
        shared = rare[0] & rare[1] & on_the_same_lines
        if len(shared) < _SAME_TRAITS * min(map(len, rare)):
            return 0
        weight = sum(self._surprise(self._traits[trait]) for trait in shared) / self._enough_traits
        return weight * min(1, same.total() / _SHORT) * (2 if mine == theirs else 1)

    def _surprise(self, holders: int) -> float:
        """1 for what two of a usual class have. Less as more do, or in a class that tells less."""
        size = max(len(self._copies), _SMALL_SIZE)
        return math.log(size / holders) / math.log(max(size, _USUAL_SIZE) / 2)

    def _is_unlikely(self, copy: Prints) -> bool:
        """Whether two pupils would hardly write all these routines, each by themselves."""
        size = len(self._copies)
        own = _whole(copy) - self._usual.shapes
        chance = math.prod((self._shapes[shape] - 1) / (size - 1) for shape in own)
        return len(own) > 2 and chance * math.comb(size, 2) < _BY_CHANCE

    def _share_an_odd_number(self, pair: Pair) -> bool:
        shared = _numbers(pair[0]) & _numbers(pair[1]) - self._usual.numbers
        return any(self._numbers[each] <= self._few for each in shared)

    def odd_words(self, comment: Comment) -> frozenset[str]:
        """Those that neither the teacher, nor the class, nor comments at large use."""
        if len(comment.words) < _ENOUGH_WORDS:
            return frozenset()
        stems = {singular(word) for word in comment.words if word.isalpha() and len(word) > 2}
        return frozenset(x for x in stems - self._usual.words if self._words[x] <= self._few)


def _whole(copy: Prints) -> frozenset[tuple[int, ...]]:
    return frozenset(routine.shape for routine in copy.routines if routine.statements)


def _numbers(copy: Prints) -> set[float]:
    return {number for routine in copy.routines for number in routine.numbers}


def _stems(comments: Iterable[Comment]) -> set[str]:
    return {singular(word) for comment in comments for word in comment.words}
