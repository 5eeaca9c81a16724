"""What a teacher has typed on their page, as a set of facts, and whom each fact is about.

A fact never changes, and two sets of them merge by their union. A fact names those that it was
typed over, so no clock decides between two values: where neither replaces the other, the teacher
is asked. Browsers and downloads store `Fact` and `Who` under the names of their fields.

A fact applies by itself only to a pupil who is surely the one that it was typed for. If they only
may be, it is offered, and the teacher decides.
"""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple, get_args, get_origin, get_type_hints

from grader.classroom.people.directory import Certainty, Directory, compare_identifiers
from grader.classroom.people.names import is_a_full_name, looks_like_a_group, name_key

# Some fields are not typed. One says that some other `Who` is not this pupil. Another lists the
# editions of their results that were downloaded, so that a term can tell which came last.
NOT_THEM, EDITIONS = "not them", "editions"
ACCEPTED = "accepted"  # then an exercise's id: its value says which points, for which copy

_DIGEST = 3  # characters of each digest in a tag
_MAX_NUMBER = 2**53  # JavaScript counts exactly up to this.
_MOST = 4 / 5  # of a class: first names come back from one class to the next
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
    top: float | None = None  # what its exercise was worth, at that time

    @property
    def is_typed(self) -> bool:
        return self.field not in (NOT_THEM, EDITIONS) and not self.field.startswith(ACCEPTED)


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


def as_classmates(pupils: Sequence[Who]) -> list[Who]:
    """Return each pupil with the others as their classmates."""
    tags = ["".join(pupil.tag) for pupil in pupils]
    return [
        replace(pupil, classmates=" ".join(tags[:rank] + tags[rank + 1 :]))
        for rank, pupil in enumerate(pupils)
    ]


def fact_from(data: object) -> Fact:
    """Read a fact as JSON holds what `asdict` gave. Raise ValueError if it is not one."""
    fact: Fact = _read(Fact, {"top": None, **data} if isinstance(data, dict) else data)
    if fact.who.other_names:
        return fact
    return replace(fact, who=replace(fact.who, is_listed=False))  # a roster would have given one


def stored_facts(stored: Iterable[object], assignment: str) -> set[Fact]:
    """Read what a browser or a desk has kept. What this release does not understand is left out."""
    facts = set()
    for data in stored:
        with contextlib.suppress(ValueError):
            facts.add(fact_from(data))
    return {fact for fact in facts if fact.assignment == assignment}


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


@dataclass
class PupilFacts:
    """What the facts say of one pupil."""

    fields: dict[str, list[Fact]] = field(default_factory=dict)  # several may be a conflict
    offers: dict[Who, list[Fact]] = field(default_factory=dict)  # perhaps for another pupil
    own: list[Fact] = field(default_factory=list)  # with those that were replaced


def facts_by_pupil(facts: Iterable[Fact], pupils: Sequence[Who]) -> dict[Who, PupilFacts]:
    """Share one assignment's facts among a class. Those about other pupils are left out."""
    by_who: dict[Who, list[Fact]] = defaultdict(list)
    for fact in set(facts):
        by_who[fact.who].append(fact)
    directory = Directory({who: who.names for who in pupils})
    sure: dict[Who, list[Fact]] = defaultdict(list)
    possible: dict[Who, list[Fact]] = defaultdict(list)
    for then, typed in by_who.items():
        candidates = _candidates(then, pupils, directory)
        owners = _owners(then, candidates)
        for pupil in owners or candidates:
            (sure if owners else possible)[pupil] += typed
    return {pupil: _pupil_facts(sure[pupil], possible[pupil]) for pupil in pupils}


def _pupil_facts(sure: list[Fact], possible: list[Fact]) -> PupilFacts:
    """Offer a possible fact only if it would change a field, and has not been declined."""
    found = PupilFacts(own=sure)
    for fact in current(sure):
        found.fields.setdefault(fact.field, []).append(fact)
    declined = {fact.value for fact in found.fields.pop(NOT_THEM, [])}
    unanswered = {fact for fact in possible if fact.is_typed and key_of(fact.who) not in declined}
    latest = current([*sure, *unanswered])
    for fact in filter(unanswered.__contains__, latest):
        own = found.fields.get(fact.field, [])
        says_something = fact.value or any(each not in latest for each in own)
        if says_something and fact.value not in [each.value for each in own]:
            found.offers.setdefault(fact.who, []).append(fact)
    return found


def _candidates(then: Who, pupils: Sequence[Who], directory: Directory[Who]) -> list[Who]:
    """Return the pupils whom it may be: by name, by identifier, or by work that no other has."""
    found = [who for name in then.names for who in directory.same(name) + directory.partial(name)]
    if not (found or then.copies or then.is_listed):
        found += directory.misspelt(then.name)
    authors = [pupil for pupil in pupils if _have_the_same_work(then, pupil)]
    if len(authors) == 1 and then.has_rare_work:
        found += authors
    return [
        pupil
        for pupil in pupils
        if pupil in found
        or compare_identifiers(then.identifier, pupil.identifier) is Certainty.SURE
    ]


def _owners(then: Who, candidates: list[Who]) -> list[Who]:
    """Return the pupil whom it surely is, or all those who share the copy, or else nobody."""
    found = [now for now in candidates if now == then or _is_surely(then, now)]
    tie_breaks: list[Callable[[Who], bool]] = [
        lambda now: now == then,
        lambda now: _have_the_same_work(then, now),
        lambda now: now.name == then.name and (now.is_listed or now.place == then.place),
        lambda now: then.is_listed and name_key(now.name) == name_key(then.name),
    ]
    for tie_break in tie_breaks:
        found = list(filter(tie_break, found)) or found
    share_a_copy = len({now.place for now in found}) == 1 and found[0].place and not then.is_listed
    return found if len(found) == 1 or share_a_copy else []


def _is_surely(then: Who, now: Who) -> bool:
    """Tell whether two records are one pupil's. A name is never enough by itself."""
    if set(then.exercises).isdisjoint(now.exercises):
        return False
    has_that_name = not then.names.isdisjoint(now.names)
    has_that_work = _have_the_same_work(then, now)
    by_identifier = compare_identifiers(then.identifier, now.identifier)
    if by_identifier is not Certainty.DOUBTFUL:
        return by_identifier is Certainty.SURE and (has_that_name or has_that_work)
    groups = {name_key(then.group), name_key(now.group)}
    are_in_two_classes = then.is_listed == now.is_listed and len(groups - {""}) == 2
    if are_in_two_classes or not has_that_name:
        return False
    common = _classmates_in_common(then, now)
    is_that_class = common.pupils >= _MOST * common.out_of  # as for a copy that is graded alone
    is_rare = then.has_rare_work and now.has_rare_work
    is_telling = is_rare and (is_a_full_name(then.name) or 2 * common.copies >= common.out_of)
    if has_that_work and (is_that_class or is_telling):
        return True
    if then.is_listed and now.is_listed:
        is_that_name = name_key(then.other_names[0]) == name_key(now.other_names[0])
        has_those_classmates = common.out_of > 0 and is_that_class
        return is_that_name and (_name_the_same_class(then, now) or has_those_classmates)
    return common.out_of > 0 and common.copies >= _MOST * common.out_of


def _name_the_same_class(then: Who, now: Who) -> bool:
    """Tell whether both give one class's name. Every class has its « groupe 1 »."""
    return name_key(then.group) == name_key(now.group) != "" and not looks_like_a_group(now.group)


class _InCommon(NamedTuple):
    """How much of the smaller of two classes is found in the other."""

    pupils: int  # by their name or by their copy
    copies: int  # with the same name and the same work
    out_of: int


def _classmates_in_common(then: Who, now: Who) -> _InCommon:
    fewer, more = sorted((then.classmates_tags, now.classmates_tags), key=len)
    names = {tag.name for tag in more}
    copies = {(tag.copy_name, tag.work) for tag in more if tag.work}
    with_their_copy = [tag for tag in fewer if (tag.copy_name, tag.work) in copies]
    pupils = [tag for tag in fewer if tag.name in names or tag in with_their_copy]
    return _InCommon(len(pupils), len(with_their_copy), len(fewer))


def _have_the_same_work(then: Who, now: Who) -> bool:
    return not set(then.copies).isdisjoint(now.copies)
