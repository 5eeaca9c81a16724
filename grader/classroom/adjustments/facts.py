"""What a teacher has typed on their page, as a set of facts.

A fact never changes, and two sets of them merge by their union. A fact names those that it was
typed over, so no clock decides between two values: where neither replaces the other, the teacher
is asked. Browsers and downloads store `Fact` and `Who` under the names of their fields.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from grader.classroom.people.names import name_key

# Two fields are not typed. One says that some other `Who` is not this pupil, and the other lists
# the editions of their results that were downloaded, so that a term can tell which came last.
NOT_THEM, EDITIONS = "not them", "editions"

_DIGEST = 3  # characters of each digest in a tag
_MAX_NUMBER = 2**53  # JavaScript counts exactly up to this.
_field_types = cache(get_type_hints)


class Tag(NamedTuple):
    """Short digests of a pupil's name, of their copy's name, and of their work if they have any."""

    name: str
    copy_name: str
    work: str


@dataclass(frozen=True)
class Who:
    """All that was known of a pupil when something was typed for them."""

    name: str = ""  # that of their row
    other_names: tuple[str, ...] = ()  # without what tells namesakes apart, then their copies'
    copies: tuple[str, ...] = ()  # the digest of all their work, then of each attempt
    place: str = ""  # where their copy is, among the others
    group: str = ""
    identifier: str = ""
    is_listed: bool = False  # in a roster
    classmates: str = ""  # the tag of each pupil who was graded with them
    exercises: tuple[str, ...] = ()  # two packs may each have an assignment of one name

    @property
    def names(self) -> set[str]:
        return {name_key(name) for name in (self.name, *self.other_names)} - {""}

    @property
    def has_rare_work(self) -> bool:
        """Tell whether no classmate has the same work. Some may, if it is short or the starter."""
        works = [tag.work for tag in self.classmates_tags]
        return bool(self.copies) and self.copies[0][:_DIGEST] not in works

    @property
    def tag(self) -> Tag:
        name, *copy_names = self.other_names or (self.name,)
        copy_name = copy_names[0] if copy_names else ""
        work = self.copies[0][:_DIGEST] if self.copies else ""
        return Tag(key_of(name_key(name))[:_DIGEST], key_of(name_key(copy_name))[:_DIGEST], work)

    @property
    def classmates_tags(self) -> list[Tag]:
        return [
            Tag(text[:_DIGEST], text[_DIGEST : 2 * _DIGEST], text[2 * _DIGEST :])
            for text in self.classmates.split()
        ]


@dataclass(frozen=True)
class Fact:
    """The value of one field. An empty value says that the field was cleared."""

    id: str
    assignment: str
    who: Who
    field: str
    value: str
    turn: int = 0  # each keystroke makes a new fact, with the same id and the next turn
    replaces: tuple[tuple[str, int], ...] = ()  # the id and the turn of all that came before it
    scale: float | None = None  # the assignment's, at that time
    is_confirmed: bool = True  # rather than read from a table that a spreadsheet may have changed
    when: float = 0  # in milliseconds, by some computer's clock

    @property
    def is_typed(self) -> bool:
        return self.field not in (NOT_THEM, EDITIONS)


def key_of(*values: object) -> str:
    """Return a digest that is the same on every computer."""
    return hashlib.sha256(json.dumps(values, default=asdict).encode()).hexdigest()[:16]


def current(facts: Collection[Fact]) -> list[Fact]:
    """Return the facts that none of the others replaces, from the one that seems the latest."""
    replaced: dict[str, int] = {}
    for fact in facts:
        for id, turn in (*fact.replaces, (fact.id, fact.turn - 1)):
            replaced[id] = max(turn, replaced.get(id, -1))
    kept = {fact for fact in facts if fact.turn > replaced[fact.id]}
    return sorted(kept, key=lambda fact: (-fact.when, fact.id, fact.value))


def typed_over(facts: Iterable[Fact]) -> tuple[tuple[str, int], ...]:
    """Return the `replaces` of a fact that is typed over these."""
    turns = [turn for fact in facts for turn in (*fact.replaces, (fact.id, fact.turn))]
    return tuple(dict(sorted(turns)).items())


def together(pupils: Sequence[Who]) -> list[Who]:
    """Return each pupil with the others as their classmates."""
    tags = ["".join(pupil.tag) for pupil in pupils]
    return [
        replace(pupil, classmates=" ".join(tags[:rank] + tags[rank + 1 :]))
        for rank, pupil in enumerate(pupils)
    ]


def fact_from(data: object) -> Fact:
    """Read a fact as JSON holds what `asdict` gave. Raise ValueError if it is not one."""
    fact: Fact = _read(Fact, data)
    if fact.who.other_names:
        return fact
    return replace(fact, who=replace(fact.who, is_listed=False))  # a roster would have given one


def _read(kind: Any, data: Any) -> Any:
    """Return a JSON value as the type that a field of `Fact` or of `Who` declares."""
    parts = get_args(kind)
    if kind in (Fact, Who) and isinstance(data, dict) and data.keys() >= _field_types(kind).keys():
        return kind(**{name: _read(own, data[name]) for name, own in _field_types(kind).items()})
    if get_origin(kind) is tuple and isinstance(data, (list, tuple)):
        kinds = parts[:1] * len(data) if parts[-1] is ... else parts
        return tuple(_read(*item) for item in zip(kinds, data, strict=True))
    if type(None) in parts:
        return None if data is None else _read(parts[0], data)
    if kind in (int, float) and isinstance(data, (int, float)) and 0 <= data < _MAX_NUMBER:
        return int(data) if kind is int else data
    if kind in (str, bool) and isinstance(data, kind):
        return data
    raise ValueError(kind)
