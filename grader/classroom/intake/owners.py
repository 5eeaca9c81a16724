"""Whose a hand-in says it is: by a participant's number, a login, a group or a name."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from grader.classroom.intake.chronology import undated
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Course, HandIn, Layout
from grader.classroom.people.lookup import NOBODY, Basis, Owners, RosterLookup, one_of, together
from grader.classroom.people.names import looks_like_a_group, words
from grader.classroom.people.roster import Pupil

Claims = dict[HandIn, Owners]
_ANONYMOUS = ["participant"]
_MAX_SHARING = 3  # pupils: a larger group is half a class


def owners_of(hand_in: HandIn, register: RosterLookup, logins: RosterLookup) -> Owners:
    """`logins` knows who is behind each repository."""
    if hand_in.layout is Layout.MOODLE:
        return _of_moodle(hand_in, register)
    owners = _of_a_repository(hand_in, register, logins)
    if owners.pupils:
        return owners
    if hand_in.layout is Layout.REPOSITORY and register.by_login:  # a login is not part of a name
        return one_of(register.find(hand_in.name).same)
    named = register.named(hand_in.name, hand_in.group)
    bare = register.named(undated(hand_in.name), hand_in.group)
    return bare if bare.pupils and named.basis not in (Basis.SURE, Basis.TOGETHER) else named


def _of_moodle(hand_in: HandIn, register: RosterLookup) -> Owners:
    """A group's number is not a participant's, nor is that of another assignment's worksheet."""
    team = register.team(hand_in.name) if register.by_moodle_id else []
    if team:
        return Owners(Basis.TOGETHER, tuple(team))
    pupil = register.by_moodle_id.get(hand_in.moodle_id)
    if pupil and _may_be(pupil, hand_in.name, register):
        return one_of([pupil])
    named = register.named(hand_in.name, hand_in.group)
    is_a_person = len(words(hand_in.name)) == 2 and not looks_like_a_group(hand_in.name)
    if named.basis is Basis.TOGETHER and is_a_person and not register.team(hand_in.name):
        return NOBODY  # `Léa Martin` is not Léa and Martin
    return named


def _may_be(pupil: Pupil, name: str, register: RosterLookup) -> bool:
    is_anonymous = words(name) == _ANONYMOUS or (pupil.is_anonymous and not pupil.team)
    return is_anonymous or pupil in register.find(name).partial


def _of_a_repository(hand_in: HandIn, register: RosterLookup, logins: RosterLookup) -> Owners:
    for known in (register, logins):
        members = dict.fromkeys([*_by_login(hand_in, known), *known.repository(hand_in.label)])
        found = [member if known is register else _same_in(register, member) for member in members]
        if any(found):
            return together(list(filter(None, found)))
    return NOBODY


def _by_login(hand_in: HandIn, register: RosterLookup) -> list[Pupil]:
    """The longest login that ends the name, if it is not just the end of somebody else's."""
    parts = hand_in.label.lower().split("-")
    endings = ["-".join(parts[cut:]) for cut in range(len(parts))]
    for login in (*endings, hand_in.name.lower()):
        if login in register.by_login and len(login) >= len(hand_in.name):
            return [register.by_login[login]]
    return []


def _same_in(register: RosterLookup, member: Pupil) -> Pupil | None:
    if member.login.lower() in register.by_login:
        return register.by_login[member.login.lower()]
    owners = register.named(member.name, member.group)
    return owners.pupils[0] if owners.basis is Basis.SURE else None


def doubts_about(
    claims: Claims, strays: list[Entry], served: set[Pupil], course: Course, lost: int
) -> dict[Pupil, list[str]]:
    """`served` have a copy. `lost` counts the copies that the source failed to export."""
    register = course.register
    doubts = defaultdict(list)
    for hand_in, owners in claims.items():
        named = [*_also_named(hand_in, owners, register), *_in_its_files(hand_in, owners, course)]
        for pupil in dict.fromkeys([*owners.pupils, *named]):
            is_ambiguous = owners.basis is Basis.AMBIGUOUS and pupil in owners.pupils
            if is_ambiguous or pupil not in served:
                doubts[pupil].append(f"La copie « {hand_in.label} » est peut-être la sienne.")
    for entry in _unplaced(claims, strays):
        for pupil in register.find(course.name_in(entry.name)).sharing_a_word:
            if pupil not in served and pupil not in doubts:
                doubts[pupil].append(f"Le fichier « {entry.origin} » est peut-être le sien.")
    if lost or _has_nameless_work(claims, strays, course):
        for pupil in set(register.pupils) - served - doubts.keys():
            doubts[pupil].append("Une copie sans nom d'élève est peut-être la sienne.")
    return {pupil: list(dict.fromkeys(found)) for pupil, found in doubts.items()}


def _also_named(hand_in: HandIn, owners: Owners, register: RosterLookup) -> list[Pupil]:
    """Those whom the rest of the hand-in's name could mean, or the folder that it is in."""
    team = register.team(hand_in.group) if hand_in.layout is Layout.FILES else []
    partners = team if len(team) <= _MAX_SHARING else []
    is_a_login = hand_in.layout is Layout.REPOSITORY and bool(register.by_login)
    if is_a_login or owners.basis in (Basis.SURE, Basis.AMBIGUOUS):
        return partners
    explained = {word for pupil in owners.pupils for word in words(pupil.name)}
    rest = [word for word in words(hand_in.name) if word not in explained]
    return [*partners, *register.find(" ".join(rest)).sharing_a_word]


def _in_its_files(hand_in: HandIn, owners: Owners, course: Course) -> list[Pupil]:
    """Those whom its files may name as partners, where the hand-in's own name is not sure."""
    files = hand_in.files if owners.basis is Basis.PARTIAL else ()
    names = [course.name_in(entry.name) for entry in files if entry.is_code]
    return [pupil for name in names for pupil in course.register.may_be_several(name)]


def _unplaced(claims: Claims, strays: list[Entry]) -> Iterator[Entry]:
    """The files that go to no pupil of the roster."""
    yield from (entry for entry in strays if not entry.is_harmless)
    for hand_in, owners in claims.items():
        for entry in hand_in.files:
            if entry.reason is Reason.MISFILED or not (owners.pupils or entry.is_harmless):
                yield entry


def _has_nameless_work(claims: Claims, strays: list[Entry], course: Course) -> bool:
    """A group's copy whose members nothing gives, or a bare `ex5.py`."""
    unknown = [hand_in for hand_in, owners in claims.items() if owners.basis is Basis.NONE]
    nameless = [replace(entry, reason=None) for entry in strays if entry.reason is Reason.NAMELESS]
    has_a_group = any(looks_like_a_group(hand_in.name) for hand_in in unknown)
    return has_a_group or any(map(course.sniffer.functions_in, nameless))
