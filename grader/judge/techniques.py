"""The ways to work that a statement may name, and how a sort is known by what it compares."""

from __future__ import annotations

from typing import Any, Callable, Sequence

from grader.common.record import NamedTuple
from grader.judge.constraints import RECURSION, breach, omission
from grader.model.case import Command, Script
from grader.model.exercise import Technique
from grader.submission.linking import LinkedFunction

WITHOUT = "sans "  # before what a technique does without
DICHOTOMY, MEMOISATION = "dichotomie", "memoisation"
READY_MADE_SORTS = ["sort", "sorted"]

# The share that is proposed for a right result by another way.
_WITH_A_BUILT_IN, _BY_ANOTHER_ALGORITHM, _IN_ANOTHER_STYLE = 0.1, 0.3, 0.4

_SIZE = 47
_ITEMS = [(rank + 7) ** 3 % _SIZE for rank in range(_SIZE)]  # each once, and well mixed
_WATCHED = """\
class _Item(int):
    pairs = []
    def _compared(name):
        def compare(self, other):
            if type(other) is type(self):
                self.pairs.append([int(self), int(other)])
            return getattr(int, name)(self, other)
        return compare
    __lt__, __le__, __gt__, __ge__ = map(_compared, ("__lt__", "__le__", "__gt__", "__ge__"))
class _List(list):
    writes = []
    def __setitem__(self, place, item):
        self.writes.append(1)
        list.__setitem__(self, place, item)
"""


class Sorting(NamedTuple):
    """What a sort has compared, in order and each pair once, and how often it wrote in its list."""

    pairs: Sequence[frozenset[int]]
    writes: int

    @classmethod
    def of(cls, seen: Any) -> Sorting:
        """Read the last value of `watched_sort`, or raise one of `MALFORMED`."""
        pairs, writes = seen
        distinct = dict.fromkeys(frozenset(map(int, pair)) for pair in pairs)
        return cls([pair for pair in distinct if len(pair) == 2], int(writes))

    @property
    def keeps_a_sorted_part(self) -> bool:
        """Tell whether the items that it has met are in order, whenever it meets another."""
        met: set[int] = set()
        compared = set()
        for pair in self.pairs:
            in_order = sorted(met) if pair - met else []
            if any(frozenset(each) not in compared for each in zip(in_order, in_order[1:])):
                return False
            met |= pair
            compared.add(pair)
        return True

    @property
    def starts_with_a_whole_pass(self) -> bool:
        return len(frozenset().union(*self.pairs[:_SIZE])) == _SIZE

    @property
    def divides(self) -> bool:
        """Tell whether it compares far fewer pairs than the simple sorts do."""
        return len(self.pairs) < 8 * _SIZE and not self.keeps_a_sorted_part

    @property
    def goes_pass_by_pass(self) -> bool:
        return self.starts_with_a_whole_pass and not self.divides


SORTS: dict[str, Callable[[Sorting], bool]] = {
    "tri_insertion": lambda sort: sort.keeps_a_sorted_part,
    "tri_selection": lambda sort: sort.goes_pass_by_pass and sort.writes <= 3 * _SIZE,
    "tri_bulles": lambda sort: sort.goes_pass_by_pass and not 0 < sort.writes <= 3 * _SIZE,
    "tri_fusion": lambda sort: sort.divides and not sort.starts_with_a_whole_pass,
    "tri_rapide": lambda sort: sort.divides and sort.starts_with_a_whole_pass,
}
# What the statement asks for, in French.
_PHRASES = {
    RECURSION: "une fonction récursive",
    f"{WITHOUT}{RECURSION}": "une fonction non récursive",
    "comprehension": "une écriture en compréhension",
    DICHOTOMY: "une dichotomie",
    MEMOISATION: "de ne pas refaire les mêmes calculs",
    "tri_insertion": "un tri par insertion",
    "tri_selection": "un tri par sélection",
    "tri_bulles": "un tri à bulles",
    "tri_fusion": "un tri fusion",
    "tri_rapide": "un tri rapide",
}
BY_BEHAVIOUR = (DICHOTOMY, MEMOISATION, *SORTS)


def watched_sort(name: str) -> Script:
    """Return a session that sorts a list, and whose last value is what `Sorting` reads."""
    sorting = Command(f"{name}(_List(map(_Item, {_ITEMS})))")
    return Script([Command(_WATCHED), sorting, Command("_Item.pairs, len(_List.writes)", True)])


def is_written_with(linked: LinkedFunction, word: str) -> bool:
    """Tell whether some code follows a technique that can be read in it."""
    if word.startswith(WITHOUT):
        return breach(linked, [word[len(WITHOUT) :]]) is None
    return omission(linked, [word], ()) is None


def phrase_of(word: str) -> str:
    """Return what follows « L'énoncé demande »."""
    if word.startswith(WITHOUT):
        return _PHRASES.get(word, f"de se passer de {word[len(WITHOUT) :]}")
    return _PHRASES.get(word, f"d'employer {word}")


def phrase_of_all(words: Sequence[str]) -> str:
    """Do the same for several, with all that it does without in one phrase."""
    bans = [word for word in words if word.startswith(WITHOUT) and word not in _PHRASES]
    together = [WITHOUT + " et de ".join(word[len(WITHOUT) :] for word in bans)] if bans else []
    return ", et ".join(map(phrase_of, [*(x for x in words if x not in bans), *together]))


def question_on(technique: Technique) -> str:
    """Word the question that settles its share."""
    return (
        f"L'énoncé demande {phrase_of(technique.word)}. Quelle part des points vaut un résultat "
        f"juste obtenu autrement ? Nous proposons {share_of(technique):.0%}.".replace("%", " %")
    )


def share_of(technique: Technique) -> float:
    """Return what a right result by another way earns: the teacher's share, or the proposed one."""
    if technique.share is not None:
        return technique.share
    if technique.word in BY_BEHAVIOUR:
        return _BY_ANOTHER_ALGORITHM
    is_a_built_in = technique.word.startswith(WITHOUT) and technique.word not in _PHRASES
    return _WITH_A_BUILT_IN if is_a_built_in else _IN_ANOTHER_STYLE
