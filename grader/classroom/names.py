"""Compare people's names, whatever their case, accents, punctuation and order."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from grader.text import fold, nearest

Person = TypeVar("Person")

_MAX_COMPARED = 2000  # spellings that a misspelt word is compared with
_SIGNS_OF_A_GROUP = {"groupe", "group", "gr", "grp", "binome", "trinome", "equipe", "team", "et"}


def words(name: str) -> list[str]:
    plain = fold(name).replace("œ", "oe").replace("æ", "ae")
    return re.findall(r"[^\W_]+", re.sub("['’`]", "", plain))


def without_copy_number(name: str) -> str:
    """`dupont (1)` is what a second download of `dupont` is called."""
    return re.sub(r" ?\(\d\)", "", name)


def looks_like_a_group(name: str) -> bool:
    found = [word.rstrip("0123456789") for word in words(name.replace("&", " et "))]
    return bool(_SIGNS_OF_A_GROUP.intersection(found)) or found[:1] in (["les"], ["the"])


def _spellings(name: str) -> set[str]:
    """`LE GALL Anne` is `anne le-gall`, and also `AnneLegall`."""
    parts = words(name)
    glued = ("".join(parts[cut:] + parts[:cut]) for cut in range(len(parts)))
    return {" ".join(sorted(parts)), *glued} - {""}


class Directory(Generic[Person]):
    """Finds every person whom a name may mean."""

    def __init__(self, named: Iterable[tuple[str, Person]]) -> None:
        self._people: list[Person] = []
        self._words: list[set[str]] = []
        self._by_spelling: dict[str, set[int]] = {}
        self._by_word: dict[str, set[int]] = {}
        for rank, (name, person) in enumerate(named):
            self._people.append(person)
            self._words.append(set(words(name)))
            for spelling in _spellings(name):
                self._by_spelling.setdefault(spelling, set()).add(rank)
            for word in words(name):
                self._by_word.setdefault(word, set()).add(rank)

    def exactly(self, name: str) -> list[Person]:
        return self._of(_ranks(self._by_spelling, _spellings(name)))

    def partly(self, name: str) -> list[Person]:
        """`dupont` and `tp_lea_dupont` may both be Léa Dupont."""
        parts = set(words(name))
        near = _ranks(self._by_word, parts)
        return self._of(n for n in near if parts <= self._words[n] or self._words[n] <= parts)

    def loosely(self, name: str) -> list[Person]:
        """Those who share a word with it, but for a slip of the keyboard."""
        telling = {word for word in words(name) if len(word) > 2 and word.isalpha()}
        unknown = telling - self._by_word.keys()
        if len(self._by_word) <= _MAX_COMPARED:
            telling.update(filter(None, (nearest(word, self._by_word, 0.8) for word in unknown)))
        return self._of(_ranks(self._by_word, telling))

    def misspelt(self, name: str) -> list[Person]:
        """Those whose whole name it is, but for a slip of the keyboard."""
        if len(self._people) > _MAX_COMPARED:
            return []
        near = nearest(" ".join(sorted(words(name))), self._by_spelling, 0.8)
        return self._of(self._by_spelling[near]) if near else []

    def _of(self, ranks: Iterable[int]) -> list[Person]:
        people = (self._people[rank] for rank in sorted(ranks))
        return list({id(person): person for person in people}.values())


def _ranks(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return {rank for key in keys for rank in index.get(key, ())}
