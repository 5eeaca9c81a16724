"""What a teacher has typed, as a set of facts, and which pupil of a class each one is about.

A fact never changes, and two sets of them merge by their union. A fact names those that it was
typed over, so no clock decides between two values: where neither replaces the other, the teacher
is asked.
"""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from grader.classroom.people.names import NameIndex, is_a_full_name, looks_like_a_group, words

# Two fields are not typed. One says that some other `Who` is not this pupil, and the other lists
# the editions of their results that were downloaded, so that a term can tell which came last.
NOT_THEM, EDITIONS = "not them", "editions"

_MOST = 4 / 5  # of a class: first names come back from one class to the next
_TAG = 3  # characters of a digest
_MAX_NUMBER = 2**53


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
        return {_spelling(name) for name in (self.name, *self.other_names)} - {""}

    @property
    def has_rare_work(self) -> bool:
        """Whether no classmate has the same, as they may if it is the starter, or very short."""
        works = [tag[2 * _TAG :] for tag in self.classmates.split()]
        return bool(self.copies) and self.copies[0][:_TAG] not in works

    @property
    def tag(self) -> str:
        """Short digests of their name, of their copy's name and of their work."""
        name, *copy_names = self.other_names or (self.name,)
        spellings = (_spelling(name), _spelling("".join(copy_names[:1])))
        work = self.copies[0][:_TAG] if self.copies else ""
        return "".join(key_of(each)[:_TAG] for each in spellings) + work


@dataclass(frozen=True)
class Fact:
    """The value of one field. An empty value says that the field was cleared."""

    id: str
    assignment: str
    who: Who
    field: str
    value: str
    turn: int = 0  # each key makes a new fact, with the same id and the next turn
    replaces: tuple[tuple[str, int], ...] = ()  # the id and the turn of all that came before it
    scale: float | None = None  # the assignment's, at that time
    is_confirmed: bool = True  # rather than read from a table that a spreadsheet may have changed
    when: float = 0  # in milliseconds, by some computer's clock

    @property
    def is_typed(self) -> bool:
        return self.field not in (NOT_THEM, EDITIONS)


@dataclass
class Standing:
    """What the facts say of one pupil."""

    fields: dict[str, list[Fact]] = field(default_factory=dict)  # several may be a conflict
    offers: dict[Who, list[Fact]] = field(default_factory=dict)  # perhaps for another pupil
    own: list[Fact] = field(default_factory=list)  # with those that were replaced


def key_of(*values: object) -> str:
    """Give a digest that is the same on every computer."""
    return hashlib.sha256(json.dumps(values, default=asdict).encode()).hexdigest()[:16]


def current(facts: Collection[Fact]) -> list[Fact]:
    """Give the facts that none of the others replaces, from the one that seems the latest."""
    replaced: dict[str, int] = {}
    for fact in facts:
        for id, turn in (*fact.replaces, (fact.id, fact.turn - 1)):
            replaced[id] = max(turn, replaced.get(id, -1))
    kept = {fact for fact in facts if fact.turn > replaced[fact.id]}
    return sorted(kept, key=lambda fact: (-fact.when, fact.id, fact.value))


def typed_over(facts: Iterable[Fact]) -> tuple[tuple[str, int], ...]:
    """Give the `replaces` of a fact that is typed over these."""
    turns = [turn for fact in facts for turn in (*fact.replaces, (fact.id, fact.turn))]
    return tuple(dict(sorted(turns)).items())


def together(pupils: Sequence[Who]) -> list[Who]:
    """Give each pupil with their classmates."""
    tags = [pupil.tag for pupil in pupils]
    return [
        replace(pupil, classmates=" ".join(tags[:rank] + tags[rank + 1 :]))
        for rank, pupil in enumerate(pupils)
    ]


def standings(facts: Iterable[Fact], pupils: Sequence[Who]) -> dict[Who, Standing]:
    """Share one assignment's facts among a class. Those about other pupils are left out."""
    by_who: dict[Who, list[Fact]] = defaultdict(list)
    for fact in set(facts):
        by_who[fact.who].append(fact)
    directory = NameIndex((name, pupil) for pupil in pupils for name in pupil.names)
    sure: dict[Who, list[Fact]] = defaultdict(list)
    possible: dict[Who, list[Fact]] = defaultdict(list)
    for then, typed in by_who.items():
        near = _near(then, pupils, directory)
        owners = _owners(then, near)
        for pupil in owners or near:
            (sure if owners else possible)[pupil] += typed
    return {pupil: _standing(sure[pupil], possible[pupil]) for pupil in pupils}


def _standing(sure: list[Fact], possible: list[Fact]) -> Standing:
    standing = Standing(own=sure)
    for fact in current(sure):
        standing.fields.setdefault(fact.field, []).append(fact)
    others = {fact.value for fact in standing.fields.pop(NOT_THEM, [])}
    open_ones = {x for x in possible if x.is_typed and key_of(x.who) not in others}
    latest = current([*sure, *open_ones])
    for fact in filter(open_ones.__contains__, latest):
        own = standing.fields.get(fact.field, [])
        says_something = fact.value or any(each not in latest for each in own)
        if says_something and fact.value not in [each.value for each in own]:
            standing.offers.setdefault(fact.who, []).append(fact)
    return standing


def _near(then: Who, pupils: Sequence[Who], directory: NameIndex[Who]) -> list[Who]:
    """Give the pupils whom it may be: by their name, or by work that nobody else has."""
    found = [x for name in then.names for x in (*directory.exactly(name), *directory.partly(name))]
    if not (found or then.copies or then.is_listed):
        found = directory.misspelt(then.name)
    authors = [pupil for pupil in pupils if _have_the_same_work(then, pupil)]
    if len(authors) == 1 and then.has_rare_work:
        found += authors
    found += [pupil for pupil in pupils if then.identifier and pupil.identifier == then.identifier]
    return [pupil for pupil in pupils if pupil in found]


def _owners(then: Who, near: list[Who]) -> list[Who]:
    """Give the pupil whom it surely is, or all those who share the copy. Otherwise, nobody."""
    found = [now for now in near if now == then or _is_surely(then, now)]
    tests: list[Callable[[Who], bool]] = [
        lambda now: now == then,
        lambda now: _have_the_same_work(then, now),
        lambda now: now.name == then.name and (now.is_listed or now.place == then.place),
        lambda now: then.is_listed and _spelling(now.name) == _spelling(then.name),
    ]
    for test in tests:
        found = list(filter(test, found)) or found
    share_a_copy = len({now.place for now in found}) == 1 and found[0].place and not then.is_listed
    return found if len(found) == 1 or share_a_copy else []


def _is_surely(then: Who, now: Who) -> bool:
    if set(then.exercises).isdisjoint(now.exercises):
        return False
    has_that_name = not then.names.isdisjoint(now.names)
    has_that_work = _have_the_same_work(then, now)
    are_identified = then.identifier and now.identifier
    if are_identified and then.identifier.isdigit() == now.identifier.isdigit():
        return then.identifier == now.identifier and (has_that_name or has_that_work)
    groups = {_spelling(then.group), _spelling(now.group)}
    are_in_two_classes = then.is_listed == now.is_listed and len(groups - {""}) == 2
    if are_in_two_classes or not has_that_name:
        return False
    named, copied, count = _classmates_in_common(then, now)
    is_that_class = named >= _MOST * count  # as it is for a copy that is graded alone
    is_rare = then.has_rare_work and now.has_rare_work
    is_telling = is_rare and (is_a_full_name(then.name) or 2 * copied >= count)
    if has_that_work and (is_that_class or is_telling):
        return True
    if then.is_listed and now.is_listed:
        is_named_alike = groups == {_spelling(now.group)} != {""}
        is_named_alike &= not looks_like_a_group(now.group)  # every class has its « groupe 1 »
        is_that_name = _spelling(then.other_names[0]) == _spelling(now.other_names[0])
        return is_that_name and (is_named_alike or (count > 0 and is_that_class))
    return count > 0 and copied >= _MOST * count


def _classmates_in_common(then: Who, now: Who) -> tuple[int, int, int]:
    """Of the smaller class: how many are in the other, how many with the same copy, and in all."""
    fewer, more = sorted((then.classmates.split(), now.classmates.split()), key=len)
    names = {tag[:_TAG] for tag in more}
    copies = {tag[_TAG:] for tag in more if tag[2 * _TAG :]}
    named = sum(tag[:_TAG] in names or tag[_TAG:] in copies for tag in fewer)
    return named, sum(tag[_TAG:] in copies for tag in fewer), len(fewer)


def _have_the_same_work(then: Who, now: Who) -> bool:
    return not set(then.copies).isdisjoint(now.copies)


def _spelling(name: str) -> str:
    return " ".join(sorted(words(name)))


def fact_from(data: Any) -> Fact:
    """Read what `asdict` gave, once it has been through JSON. Raise ValueError if it is no fact."""
    try:
        who = data["who"]
        texts = {key: _text(who[key]) for key in ("name", "place", "group", "identifier")}
        names, copies, exercises = (
            tuple(map(_text, who[key])) for key in ("other_names", "copies", "exercises")
        )
        return Fact(
            _text(data["id"]),
            _text(data["assignment"]),
            Who(
                other_names=names,
                copies=copies,
                is_listed=bool(who["is_listed"] and names),
                classmates=_text(who["classmates"]),
                exercises=exercises,
                **texts,
            ),
            _text(data["field"]),
            _text(data["value"]),
            int(_number(data["turn"])),
            tuple((_text(id), int(_number(turn))) for id, turn in data["replaces"]),
            None if data["scale"] is None else _number(data["scale"]),
            bool(data["is_confirmed"]),
            _number(data["when"]),
        )
    except (LookupError, TypeError) as error:
        raise ValueError(error) from None


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


def _number(value: object) -> float:
    if not isinstance(value, (int, float)) or not 0 <= value < _MAX_NUMBER:
        raise TypeError(value)
    return value
