"""Compare people's names, whatever their case, accents, punctuation and order."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from grader.common.text import fold, nearest

Person = TypeVar("Person")

MAX_TEAM = 6
_CLASS_WORD = (
    r"[12](re|ere|nde)?(g|nsi|sti\w*)?\d?|nsi|premiere|terminale|classe|groupe|[a-z]\d?|\d"
)
_MAX_COMPARED = 2000  # spellings that a misspelt word is compared with
_SIGNS_OF_A_GROUP = {"groupe", "group", "gr", "grp", "binome", "trinome", "equipe", "team", "et"}
# Common first names that are also family names.
_EITHER_NAME = """
    adam adrien albert alexandre alexis ali andre antoine armand arnaud arthur aubin augustin
    baptiste barthelemy bastien benoit bernard bertrand blaise charles christophe claude clement
    colin daniel david denis edouard etienne fabien felix florent francois gabriel gaspard gauthier
    gautier georges gerard germain gilbert gilles gregoire guillaume henri henry hugo jacob jacques
    james jean jordan joseph julien lambert laurent leon leonard louis luc lucas marc marie marin
    martin mathias mathieu mathis matthieu maurice michel mohamed morgan nicolas noel olivier omar
    pascal paul philippe pierre quentin raphael raymond remi remy renaud rene richard robert robin
    roger roland romain rose said samuel simon thibault thibaut thierry thomas valentin victor
    vincent
"""


def words(name: str) -> list[str]:
    plain = fold(name).replace("œ", "oe").replace("æ", "ae")
    return re.findall(r"[^\W_]+", re.sub("['’`]", "", plain))


def without_copy_number(name: str) -> str:
    """`dupont (1)` is what a second download of `dupont` is called."""
    return re.sub(r" ?\(\d\)", "", name)


def looks_like_a_group(name: str) -> bool:
    found = [word.rstrip("0123456789") for word in words(name.replace("&", " et "))]
    return bool(_SIGNS_OF_A_GROUP.intersection(found)) or found[:1] in (["les"], ["the"])


def is_a_team(name: str, copies: Sequence[object]) -> bool:
    """Rather than a class. `copies` has what each member handed in, or None."""
    share_a_copy = len(copies) > 1 and copies[0] is not None and len(set(copies)) == 1
    return share_a_copy or (looks_like_a_group(name) and len(copies) <= MAX_TEAM)


def is_a_full_name(name: str) -> bool:
    """A first name alone comes back from one class to the next."""
    return sum(word.isalpha() and len(word) > 1 for word in words(name)) > 1


def may_be_either_name(word: str) -> bool:
    return word in _EITHER_NAME.split()


def capitalised(name: str) -> list[str]:
    """The words that are written in capitals, as a last name is."""
    return words(" ".join(word for word in re.split(r"[\W_]+", name) if word.isupper()))


def class_name(name: str) -> str:
    """The name, if each of its words is a class's: `1G2`, `Première NSI`, `groupe A`."""
    is_a_class = all(re.fullmatch(_CLASS_WORD, word) for word in words(name))
    return name if is_a_class and len(name) > 2 and not name.isdigit() else ""


def by_last_name(name: str) -> list[str]:
    """A key for sorting, where capitals show which is the last name."""
    parts = sorted(name.split(), key=lambda word: not (word.isupper() and len(word) > 1))
    return words(" ".join(parts))


def spellings(name: str) -> set[str]:
    """`LE GALL Anne` is `anne le-gall`, and also `AnneLegall`."""
    parts = words(name)
    glued = ("".join(parts[cut:] + parts[:cut]) for cut in range(len(parts)))
    return {" ".join(sorted(parts)), *glued} - {""}


class NameIndex(Generic[Person]):
    """Finds every person whom a name may mean."""

    def __init__(self, named: Iterable[tuple[str, Person]]) -> None:
        self._people: list[Person] = []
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

    def exactly(self, name: str) -> list[Person]:
        return self._of(_ranks(self._by_spelling, spellings(name)))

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
