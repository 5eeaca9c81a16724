"""Find the versions of one pupil's copy: inside a hand-in, and among those that bear their name."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace
from itertools import combinations, groupby

from grader.classroom.intake.chronology import compare, undated, when
from grader.classroom.intake.files import Entry
from grader.classroom.intake.hand_ins import Claims, Course, HandIn, Layout
from grader.classroom.people.lookup import MatchBasis
from grader.classroom.people.names import is_a_full_name, without_copy_number, words
from grader.common.text import fold
from grader.model.exercise import Form
from grader.pack import naming
from grader.pack.naming import Fit

_MAX_VERSIONS = 50

_NAMED_BY_A_PLATFORM = (Layout.MOODLE, Layout.SCORM, Layout.CAPYTALE, Layout.REPOSITORY)
_MAY_BE_LATER = re.compile(r"[ _-]+(?:finale?|corrigee?|bis|new|nouveau|bon|ok|dernier)\d?$")
_DUPLICATE = re.compile(r"doublon \d+")


def versions_by_copy(claims: Claims, course: Course) -> dict[HandIn, tuple[HandIn, ...]]:
    """Return the versions of each copy, under the first of its hand-ins."""
    alike: dict[object, list[HandIn]] = defaultdict(list)
    for hand_in, owners in claims.items():
        alike[frozenset(owners.pupils) if owners.are_known else _bare_name(hand_in)].append(hand_in)
    found = {}
    for hand_ins in alike.values():
        pairs = combinations(hand_ins, 2)
        is_one_copy = len(hand_ins) <= _MAX_VERSIONS and all(
            _are_one_pupils(*pair, claims, course) for pair in pairs
        )
        for copy in [hand_ins] if is_one_copy else [[each] for each in hand_ins]:
            found[copy[0]] = tuple(version for each in copy for version in _split(each, course))
    return {hand_in: found[hand_in] for hand_in in claims if hand_in in found}


def _bare_name(hand_in: HandIn) -> tuple[str, ...]:
    return (hand_in.group, hand_in.moodle_id, *sorted(words(undated(hand_in.name))))


def _are_one_pupils(one: HandIn, other: HandIn, claims: Claims, course: Course) -> bool:
    """Tell whether two hand-ins of one name are one pupil's, and not two namesakes'."""
    if one.group and other.group and one.group != other.group:
        return False
    is_listed = one.layout in _NAMED_BY_A_PLATFORM and one.layout is other.layout
    if is_listed and _platforms_folder(one) == _platforms_folder(other):
        return False
    if claims[one].basis is MatchBasis.AMBIGUOUS:
        return False
    if claims[one].are_known:
        are_sure = claims[one].are_sure and claims[other].are_sure
        return are_sure or _own_words(one, course) == _own_words(other, course)
    if Layout.SCORM in (one.layout, other.layout):  # a report gives a full name, once
        return True
    has_an_identifier = one.moodle_id or one.layout is Layout.REPOSITORY
    return bool(has_an_identifier) or _are_said_to_be_versions(one, other)


def _own_words(hand_in: HandIn, course: Course) -> set[str]:
    return {word for word in course.own_words(undated(hand_in.name)) if not word.isdigit()}


def _platforms_folder(hand_in: HandIn) -> str:
    """Return the folder in which a platform has put a hand-in."""
    return hand_in.place.partition(hand_in.label)[0]


def _are_said_to_be_versions(one: HandIn, other: HandIn) -> bool:
    """Tell whether the paths alone make two hand-ins versions, where no roster knows the name.

    The folders of two days, or a folder of late copies, may each have their own Martin.
    """
    name = undated(one.name)
    first, second = when(one.place), when(other.place)
    are_numbered = first.numbers != second.numbers
    is_in_their_names = any(each.name != undated(each.name) for each in (one, other))
    are_dated = is_a_full_name(name) and compare(first, second) != 0
    return bool(name) and (are_numbered or is_in_their_names or are_dated)


def _split(hand_in: HandIn, course: Course) -> list[HandIn]:
    """Return the versions inside a hand-in.

    A family is the files that are versions of one another. Each version of the hand-in has one
    file of each family, and all the files that are in none.
    """
    if hand_in.layout is Layout.SCORM:
        folders = groupby(hand_in.files, lambda entry: entry.parts[0])
        inside = [tuple(x.at(*x.parts[1:] or x.parts) for x in files) for _, files in folders]
        return [replace(hand_in, files=files) for files in inside[-_MAX_VERSIONS:]]
    programs = _programs(hand_in, course)
    families = _named_alike(programs) or _equally_fit(programs, course)
    longest = max(families, key=len, default=[])
    if not 1 < len(longest) <= _MAX_VERSIONS:
        return [hand_in]
    in_a_family = {entry for family in families for entry in family}
    versions = []
    for leader in longest:
        own = {_contemporary(family, leader) for family in families}
        files = tuple(entry for entry in hand_in.files if entry in own or entry not in in_a_family)
        versions.append(replace(hand_in, files=files, leader=leader))
    return versions


def _programs(hand_in: HandIn, course: Course) -> dict[Entry, set[str]]:
    """Return the files that may answer the assignment, with the functions that each holds."""
    files = [x for x in hand_in.files if x.is_code and _fit(x, course) is not Fit.ANOTHER]
    if len(files) < 2:
        return {}
    item = course.sniffer.assignment.items[0]
    if course.pack.signatures[item.exercise].form is Form.PROGRAM:
        return {each: {item.name} for each in files if not course.sniffer.sorted_out(each).reason}
    return {each: found for each in files if (found := course.sniffer.functions_in(each))}


def _fit(entry: Entry, course: Course) -> Fit:
    return naming.fit(entry.path, course.sniffer.assignment.name, course.pack.assignment_names)


def _named_alike(programs: dict[Entry, set[str]]) -> list[list[Entry]]:
    """Return the families whose names differ by a version's sign, and that share a function."""
    families: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in programs:
        parts = [x for x in entry.parts[:-1] if not _DUPLICATE.fullmatch(x)]
        stem = _MAY_BE_LATER.sub("", fold(naming.stem(entry.name)))
        bare = (undated(without_copy_number(x)) for x in [*parts, stem])
        families[tuple(filter(None, bare))].append(entry)
    return [
        family
        for family in families.values()
        if len(family) > 1 and set.intersection(*(programs[entry] for entry in family))
    ]


def _equally_fit(programs: dict[Entry, set[str]], course: Course) -> list[list[Entry]]:
    """Return the family of the best files, if only the alphabet would choose between them."""
    ranks = {x: (_fit(x, course), -len(found), len(x.parts)) for x, found in programs.items()}
    best = min(ranks, key=ranks.__getitem__, default=None)
    if best is None:
        return []
    return [[x for x in programs if ranks[x] == ranks[best] and programs[x] == programs[best]]]


def _contemporary(family: list[Entry], leader: Entry) -> Entry:
    """Return the family's file as it stood in the leader's version."""
    if leader in family:
        return leader
    time = when(leader.path)
    same = [x for x in family if when(x.path) == time and _copy_number(x) == _copy_number(leader)]
    earlier = [entry for entry in family if compare(when(entry.path), time) < 0]
    latest = [
        x for x in earlier if not any(compare(when(x.path), when(y.path)) < 0 for y in earlier)
    ]
    return (same or latest or sorted(family, key=_copy_number))[0]


def _copy_number(entry: Entry) -> list[str]:
    return re.findall(r"\(\d\)", entry.path)
