"""Whose a hand-in says it is: by a participant's number, a login, a group or a name."""

from __future__ import annotations

from grader.classroom.hand_ins import HandIn, Layout
from grader.classroom.intake.chronology import undated
from grader.classroom.people.lookup import NOBODY, Basis, Owners, Register, one_of, together
from grader.classroom.people.names import looks_like_a_group, words
from grader.classroom.people.roster import Pupil

Claims = dict[HandIn, Owners]

_ANONYMOUS = ["participant"]


def owners_of(hand_in: HandIn, register: Register, logins: Register) -> Owners:
    """`logins` knows who is behind each repository."""
    if hand_in.layout is Layout.MOODLE:
        return _of_moodle(hand_in, register)
    owners = _of_a_repository(hand_in, register, logins)
    if owners.pupils:
        return owners
    if hand_in.layout is Layout.REPOSITORY and register.by_login:  # a login is not part of a name
        return one_of(register.directory.exactly(hand_in.name))
    named = register.named(hand_in.name, hand_in.group)
    bare = register.named(undated(hand_in.name), hand_in.group)
    return bare if bare.pupils and named.basis not in (Basis.SURE, Basis.TOGETHER) else named


def _of_moodle(hand_in: HandIn, register: Register) -> Owners:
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


def _may_be(pupil: Pupil, name: str, register: Register) -> bool:
    is_anonymous = words(name) == _ANONYMOUS or (pupil.is_anonymous and not pupil.team)
    return is_anonymous or pupil in register.directory.partly(name)


def _of_a_repository(hand_in: HandIn, register: Register, logins: Register) -> Owners:
    for known in (register, logins):
        members = dict.fromkeys([*_by_login(hand_in, known), *known.repository(hand_in.label)])
        found = [member if known is register else _same_in(register, member) for member in members]
        if any(found):
            return together(list(filter(None, found)))
    return NOBODY


def _by_login(hand_in: HandIn, register: Register) -> list[Pupil]:
    """The longest login that ends the name, if it is not just the end of somebody else's."""
    parts = hand_in.label.lower().split("-")
    endings = ["-".join(parts[cut:]) for cut in range(len(parts))]
    for login in (*endings, hand_in.name.lower()):
        if login in register.by_login and len(login) >= len(hand_in.name):
            return [register.by_login[login]]
    return []


def _same_in(register: Register, member: Pupil) -> Pupil | None:
    if member.login.lower() in register.by_login:
        return register.by_login[member.login.lower()]
    owners = register.named(member.name, member.group)
    return owners.pupils[0] if owners.basis is Basis.SURE else None
