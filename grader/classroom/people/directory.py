"""The one lookup that says whom a name means, and the one comparison of identifiers.

Copies, adjustments, earlier results and a term all ask here. Each may add evidence of its own,
such as identical work, but none compares names in another way.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import Generic, TypeVar

from grader.classroom.people.names import name_key, spellings, words
from grader.common.text import nearest

Person = TypeVar("Person")  # whatever stands for somebody: a pupil, a row, a line…

_MAX_COMPARED = 2000  # spellings that a misspelt word is compared with
_MIN_SIMILARITY = 0.8  # between a misspelt word and the right one


class Directory(Generic[Person]):
    """Some people, by each of their names. What it finds keeps the order of entry."""

    def __init__(self, names: Mapping[Person, Iterable[str]]) -> None:
        named = [(person, name) for person, own in names.items() for name in own if name]
        self._people = [person for person, _ in named]
        self._words = [set(words(name)) for _, name in named]
        self._by_spelling: dict[str, set[int]] = {}
        self._by_word: dict[str, set[int]] = {}
        for rank, (_, name) in enumerate(named):
            for spelling in spellings(name):
                self._by_spelling.setdefault(spelling, set()).add(rank)
            for word in words(name):
                self._by_word.setdefault(word, set()).add(rank)

    def same(self, name: str) -> list[Person]:
        """Return all who have the whole name."""
        return self._at(_ranks(self._by_spelling, spellings(name)))

    def partial(self, name: str) -> list[Person]:
        """Return those whose name holds this one or is in it: `dupont` or `tp_lea_dupont`."""
        parts = set(words(name))
        near = _ranks(self._by_word, parts)
        return self._at(n for n in near if parts <= self._words[n] or self._words[n] <= parts)

    def misspelt(self, name: str) -> list[Person]:
        """Return those whose whole name it is, but for a typing mistake."""
        if len(self._people) > _MAX_COMPARED:
            return []
        near = nearest(name_key(name), self._by_spelling, _MIN_SIMILARITY)
        return self._at(self._by_spelling[near]) if near else []

    def near(self, name: str) -> list[Person]:
        """Return those to suggest to the teacher when nobody has the name."""
        return self.partial(name) or self.misspelt(name)

    def sharing_a_word(self, name: str) -> list[Person]:
        """Return those who have one of its words, even with a typing mistake."""
        telling = {word for word in words(name) if len(word) > 2 and word.isalpha()}
        if len(self._by_word) <= _MAX_COMPARED:
            unknown = telling - self._by_word.keys()
            corrected = (nearest(word, self._by_word, _MIN_SIMILARITY) for word in unknown)
            telling.update(filter(None, corrected))
        return self._at(_ranks(self._by_word, telling))

    def _at(self, ranks: Iterable[int]) -> list[Person]:
        return list(dict.fromkeys(self._people[rank] for rank in sorted(ranks)))


def _ranks(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return {rank for key in keys for rank in index.get(key, ())}


class Certainty(Enum):
    """The answer to "is this that person?"."""

    SURE = auto()
    DOUBTFUL = auto()
    NO = auto()


def compare_identifiers(one: str, other: str) -> Certainty:
    """Tell whether two identifiers, each a login or a participant number, are one person's.

    A login and a number say nothing of each other, and a missing identifier says nothing at all.
    """
    if not (one and other) or one.isdigit() != other.isdigit():
        return Certainty.DOUBTFUL
    return Certainty.SURE if one == other else Certainty.NO
