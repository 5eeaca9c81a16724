"""Which pupil of a class each fact is about.

A fact applies by itself only to a pupil who is surely the one that it was typed for. If they only
may be, it is offered, and the teacher decides.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from grader.classroom.adjustments.facts import NOT_THEM, Fact, Who, current, key_of
from grader.classroom.people.directory import Certainty, Directory, compare_identifiers
from grader.classroom.people.names import is_a_full_name, looks_like_a_group, name_key

_MOST = 4 / 5  # of a class: first names come back from one class to the next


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
