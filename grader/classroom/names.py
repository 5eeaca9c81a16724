"""Compare people's names, whatever their case, accents, punctuation and order."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from grader.text import fold

Person = TypeVar("Person")


def words(name: str) -> list[str]:
    plain = fold(name).replace("œ", "oe").replace("æ", "ae")
    return re.findall(r"[^\W_]+", re.sub(r"['’`]|\(\d\)", "", plain))


def _spellings(name: str) -> set[str]:
    """`LE GALL Anne` is `anne le-gall`, and also `AnneLegall`."""
    parts = words(name)
    return {" ".join(sorted(parts)), *("".join(parts[cut:] + parts[:cut]) for cut in range(len(parts)))} - {""}


class Directory(Generic[Person]):
    """Finds every person whom a name may mean, in time that does not grow with their number."""

    def __init__(self, named: Iterable[tuple[str, Person]]) -> None:
        self._people = [(set(words(name)), name, person) for name, person in named]
        self._by_spelling: dict[str, set[int]] = {}
        self._by_word: dict[str, set[int]] = {}
        for rank, (parts, name, _) in enumerate(self._people):
            for spelling in _spellings(name):
                self._by_spelling.setdefault(spelling, set()).add(rank)
            for word in parts:
                self._by_word.setdefault(word, set()).add(rank)

    def exactly(self, name: str) -> list[Person]:
        return self._of({rank for spelling in _spellings(name) for rank in self._by_spelling.get(spelling, ())})

    def partly(self, name: str) -> list[Person]:
        """`dupont` and `tp_lea_dupont` may both be Léa Dupont."""
        parts = set(words(name))
        near = {rank for word in parts for rank in self._by_word.get(word, ())}
        return self._of({rank for rank in near if parts <= self._people[rank][0] or self._people[rank][0] <= parts})

    def _of(self, ranks: set[int]) -> list[Person]:
        return list({id(self._people[rank][2]): self._people[rank][2] for rank in sorted(ranks)}.values())
