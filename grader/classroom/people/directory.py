"""The record of a person, and the one lookup that says whom a name or a login means.

Copies, adjustments, earlier results and a term all ask here. Each may add evidence of its own,
such as identical work, but none compares names or logins in another way.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Generic, TypeVar

from grader.classroom.people.names import name_key, spellings, words
from grader.common.text import fold, nearest

Item = TypeVar("Item")  # what a directory gives back for a person: a pupil, a row, a line…

_MAX_COMPARED = 2000  # spellings that a misspelt word is compared with
_MIN_SIMILARITY = 0.8  # between a misspelt word and the right one


@dataclass(frozen=True, eq=False)
class Person:
    """What one source says of somebody. Two equal records may still be two namesakes."""

    name: str
    group: str = ""  # the class
    login: str = ""
    moodle_id: str = ""  # the participant number, which changes with the assignment
    other_names: tuple[str, ...] = ()


class Certainty(Enum):
    """The answer to "is this that person?"."""

    SURE = auto()
    DOUBTFUL = auto()
    NO = auto()


class Directory(Generic[Item]):
    """Some people, each with the item that stands for them."""

    def __init__(self, people: Iterable[tuple[Person, Item]]) -> None:
        entries = list(people)
        self.by_login = {person.login.lower(): item for person, item in entries if person.login}
        self.by_moodle_id = {person.moodle_id: item for person, item in entries if person.moodle_id}
        self._names = _NameIndex(
            (name, entry)
            for entry in entries
            for name in (entry[0].name, *entry[0].other_names)
            if name
        )

    def find(self, name: str, group: str = "", login: str = "") -> NameMatches[Item]:
        """Return whom a name may mean. A known login prevails, and a class sorts out namesakes."""
        return NameMatches(self._names, name, group, self.by_login.get(login.lower()))


@dataclass(frozen=True)
class NameMatches(Generic[Item]):
    """Those whom a name may mean, by degree of likeness. Each list is made only if it is read."""

    _names: _NameIndex[tuple[Person, Item]]
    _name: str
    _group: str
    _with_the_login: Item | None

    @cached_property
    def same(self) -> list[Item]:
        """Return the one who has the login, or else all who have the whole name."""
        if self._with_the_login is not None:
            return [self._with_the_login]
        return self._in_the_class(self._names.exactly(self._name))

    @cached_property
    def partial(self) -> list[Item]:
        """Return those whose name holds this one or is in it: `dupont` or `tp_lea_dupont`."""
        return self._in_the_class(self._names.partly(self._name))

    @cached_property
    def misspelt(self) -> list[Item]:
        """Return those whose whole name it is, but for a typing mistake."""
        return self._in_the_class(self._names.misspelt(self._name))

    @property
    def near(self) -> list[Item]:
        """Return those to suggest to the teacher when nobody has the name."""
        return self.partial or self.misspelt

    @cached_property
    def sharing_a_word(self) -> list[Item]:
        """Return those who have one of its words, even with a typing mistake."""
        return self._in_the_class(self._names.loosely(self._name))

    def _in_the_class(self, found: list[tuple[Person, Item]]) -> list[Item]:
        """Keep those of the class that was asked for, or all of them if it has none."""
        group = fold(self._group)
        classmates = [item for person, item in found if group and fold(person.group) == group]
        return classmates or [item for _, item in found]


def compare_identifiers(one: str, other: str) -> Certainty:
    """Tell whether two identifiers, each a login or a participant number, are one person's.

    A login and a number say nothing of each other, and a missing identifier says nothing at all.
    """
    if not (one and other) or one.isdigit() != other.isdigit():
        return Certainty.DOUBTFUL
    return Certainty.SURE if one == other else Certainty.NO


class _NameIndex(Generic[Item]):
    """An index of names by spelling and by word. What it finds keeps the order of entry."""

    def __init__(self, named: Iterable[tuple[str, Item]]) -> None:
        self._people: list[Item] = []
        self._words: list[set[str]] = []
        self._by_spelling: dict[str, set[int]] = {}
        self._by_word: dict[str, set[int]] = {}
        for rank, (name, person) in enumerate(named):
            self._people.append(person)
            self._words.append(set(words(name)))
            for spelling in spellings(name):
                self._by_spelling.setdefault(spelling, set()).add(rank)
            for word in words(name):
                self._by_word.setdefault(word, set()).add(rank)

    def exactly(self, name: str) -> list[Item]:
        return self._at(_ranks(self._by_spelling, spellings(name)))

    def partly(self, name: str) -> list[Item]:
        parts = set(words(name))
        near = _ranks(self._by_word, parts)
        return self._at(n for n in near if parts <= self._words[n] or self._words[n] <= parts)

    def loosely(self, name: str) -> list[Item]:
        telling = {word for word in words(name) if len(word) > 2 and word.isalpha()}
        if len(self._by_word) <= _MAX_COMPARED:
            unknown = telling - self._by_word.keys()
            corrected = (nearest(word, self._by_word, _MIN_SIMILARITY) for word in unknown)
            telling.update(filter(None, corrected))
        return self._at(_ranks(self._by_word, telling))

    def misspelt(self, name: str) -> list[Item]:
        if len(self._people) > _MAX_COMPARED:
            return []
        near = nearest(name_key(name), self._by_spelling, _MIN_SIMILARITY)
        return self._at(self._by_spelling[near]) if near else []

    def _at(self, ranks: Iterable[int]) -> list[Item]:
        people = (self._people[rank] for rank in sorted(ranks))
        return list({id(person): person for person in people}.values())


def _ranks(index: dict[str, set[int]], keys: Iterable[str]) -> set[int]:
    return {rank for key in keys for rank in index.get(key, ())}
