"""Give each hand-in to its pupils. What is not sure goes to the teacher, and to no pupil."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace

from grader.classroom.entries import Entry, Reason
from grader.classroom.hand_ins import Download, HandIn, Layout
from grader.classroom.names import words
from grader.classroom.register import NOBODY, Basis, Owners, Register, one_of, together
from grader.classroom.roster import Pupil
from grader.classroom.sources import with_distinct_paths
from grader.classroom.sources.common import Course
from grader.text import listed

_ANONYMOUS = ["participant"]
_SIGNS_OF_A_GROUP = {"groupe", "group", "gr", "grp", "binome", "trinome", "equipe", "team", "et"}


@dataclass(frozen=True, eq=False)
class Attribution:
    hand_in: HandIn
    pupils: tuple[Pupil, ...] = ()  # those who get its mark
    basis: Basis = Basis.NONE
    doubt: str = ""  # why it needs a row of its own, beside the roster's


@dataclass(frozen=True)
class Matching:
    matches: list[Attribution]
    strays: list[Entry]
    doubts: dict[Pupil, list[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def match(download: Download, course: Course, logins: Register) -> Matching:
    """`logins` knows who is behind each repository."""
    register = course.register
    claims = {each: _owners(each, register, logins) for each in download.hand_ins}
    claims, strays = _without_loose_files(claims)
    claims = _with_partners(claims, course)
    claims, duplicates = _without_duplicates(claims)
    strays = [*download.strays, *strays, *duplicates]
    if not register.pupils:
        return Matching([Attribution(hand_in) for hand_in in claims], strays)
    claimed = _by_pupil(claims)
    matches = [_match(hand_in, owners, claimed) for hand_in, owners in claims.items()]
    doubts = _doubts(claims, matches, register, download.lost)
    return Matching(matches, strays, doubts, _warnings(matches))


Claims = dict[HandIn, Owners]


def _owners(hand_in: HandIn, register: Register, logins: Register) -> Owners:
    if hand_in.layout is Layout.MOODLE:
        owners = _of_moodle(hand_in, register)
    else:
        owners = _of_a_repository(hand_in, register, logins)
    if owners.pupils:
        return owners
    if hand_in.layout is Layout.REPOSITORY and register.by_login:  # a login is not part of a name
        return one_of(register.directory.exactly(hand_in.name))
    return register.named(hand_in.name, hand_in.group)


def _of_moodle(hand_in: HandIn, register: Register) -> Owners:
    """A group's number is not a participant's, nor is that of another assignment's worksheet."""
    team = register.team(hand_in.name) if register.by_moodle_id else []
    if team:
        return Owners(Basis.TOGETHER, tuple(team))
    pupil = register.by_moodle_id.get(hand_in.moodle_id)
    if pupil is None:
        return NOBODY
    is_anonymous = words(hand_in.name) == _ANONYMOUS or (pupil.is_anonymous and not pupil.team)
    has_the_name = pupil in register.directory.partly(hand_in.name)
    return one_of([pupil]) if is_anonymous or has_the_name else NOBODY


def _of_a_repository(hand_in: HandIn, register: Register, logins: Register) -> Owners:
    for known in (register, logins):
        members = list(
            dict.fromkeys([*_by_login(hand_in, known), *known.repository(hand_in.label)])
        )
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


def _by_pupil(claims: Claims) -> dict[Pupil, list[HandIn]]:
    claimed = defaultdict(list)
    for hand_in, owners in claims.items():
        for pupil in owners.pupils if owners.are_known else ():
            claimed[pupil].append(hand_in)
    return claimed


def _without_loose_files(claims: Claims) -> tuple[Claims, list[Entry]]:
    """A document with a pupil's name joins their copy, or stands for it. Others are strays."""
    kept = {hand_in: owners for hand_in, owners in claims.items() if not hand_in.is_loose}
    homes = {owners.pupils: hand_in for hand_in, owners in kept.items() if owners.are_known}
    strays: list[Entry] = []
    for loose, owners in claims.items():
        if not loose.is_loose:
            continue
        if not owners.are_known or all(entry.is_harmless for entry in loose.files):
            strays += [entry.aside(Reason.NAMELESS) for entry in loose.files]
            continue
        home = homes.get(owners.pupils)
        joined = (
            with_distinct_paths(replace(home, files=home.files + loose.files)) if home else loose
        )
        kept[joined] = kept.pop(home) if home else owners
        homes[owners.pupils] = joined
    return kept, strays


def _with_partners(claims: Claims, course: Course) -> Claims:
    """One pupil hands in `ex5_ORME_SAULE.py`: it is the other's too, if they have no copy."""
    claimed = _by_pupil(claims)
    found = dict(claims)
    for hand_in, owners in claims.items():
        if not owners.are_known or owners.basis is Basis.TOGETHER:
            continue
        for entry in hand_in.files:
            named = course.register.several(course.name_in(entry.name)) if entry.is_code else []
            partners = [pupil for pupil in named if pupil not in claimed]
            if partners and owners.pupils[0] in named:
                found[hand_in] = together([*owners.pupils, *partners])
    return found


def _without_duplicates(claims: Claims) -> tuple[Claims, list[Entry]]:
    """Each member of a group may hand in the group's work."""
    kept: Claims = {}
    duplicates: list[Entry] = []
    groups: dict[Pupil, list[HandIn]] = defaultdict(list)
    for hand_in, owners in sorted(claims.items(), key=lambda claim: -len(claim[1].pupils)):
        earlier = groups[owners.pupils[0]] if owners.are_known else []
        covering = [each for each in earlier if set(owners.pupils) <= set(claims[each].pupils)]
        if any(_contents(each) == _contents(hand_in) for each in covering):
            duplicates += [entry.aside(Reason.DUPLICATE) for entry in hand_in.files]
            continue
        kept[hand_in] = owners
        for pupil in owners.pupils if owners.basis is Basis.TOGETHER else ():
            groups[pupil].append(hand_in)
    return kept, duplicates


def _contents(hand_in: HandIn) -> set[str]:
    return {entry.digest() or entry.origin for entry in hand_in.files if not entry.is_harmless}


def _match(hand_in: HandIn, owners: Owners, claimed: dict[Pupil, list[HandIn]]) -> Attribution:
    if owners.basis is Basis.NONE:
        return Attribution(hand_in, doubt=_unknown(hand_in))
    if owners.basis is Basis.AMBIGUOUS:
        return Attribution(hand_in, doubt=f"Nom ambigu : est-ce {_names(owners.pupils, 'ou')} ?")
    served = tuple(pupil for pupil in owners.pupils if len(claimed[pupil]) == 1)
    contested = tuple(pupil for pupil in owners.pupils if pupil not in served)
    if served:
        return Attribution(hand_in, served, owners.basis)
    doubt = f"Plusieurs copies peuvent être celle de {_names(contested)} : n'en gardez qu'une."
    return Attribution(hand_in, doubt=doubt)


def _unknown(hand_in: HandIn) -> str:
    if hand_in.layout is Layout.MOODLE:
        return (
            "Ce nom n'est pas dans la liste. Si c'est un groupe, "
            "donnez à --eleves la feuille d'évaluation de Moodle."
        )
    return "Ce nom n'est pas dans la liste."


def _doubts(
    claims: Claims, matches: list[Attribution], register: Register, lost: int
) -> dict[Pupil, list[str]]:
    """A pupil is said to have handed in nothing only if no copy could be theirs."""
    served = {pupil for each in matches for pupil in each.pupils}
    doubts = defaultdict(list)
    for hand_in, owners in claims.items():
        for pupil in dict.fromkeys([*owners.pupils, *_also_named(hand_in, owners, register)]):
            is_ambiguous = owners.basis is Basis.AMBIGUOUS and pupil in owners.pupils
            if is_ambiguous or pupil not in served:
                doubts[pupil].append(f"La copie « {hand_in.label} » est peut-être la sienne.")
    unplaced = lost + sum(map(_may_be_anybodys, matches))
    for pupil in register.pupils if unplaced else []:
        if pupil not in served and pupil not in doubts:
            doubts[pupil].append("Une copie sans nom d'élève est peut-être la sienne.")
    return doubts


def _may_be_anybodys(found: Attribution) -> bool:
    """A group's copy whose members nothing gives."""
    return (
        bool(found.doubt) and found.basis is Basis.NONE and looks_like_a_group(found.hand_in.name)
    )


def looks_like_a_group(name: str) -> bool:
    found = [word.rstrip("0123456789") for word in words(name.replace("&", " et "))]
    return bool(_SIGNS_OF_A_GROUP.intersection(found)) or found[:1] in (["les"], ["the"])


def _also_named(hand_in: HandIn, owners: Owners, register: Register) -> list[Pupil]:
    """Those whom the rest of the hand-in's name could mean."""
    is_a_login = hand_in.layout is Layout.REPOSITORY and bool(register.by_login)
    if is_a_login or owners.basis in (Basis.SURE, Basis.AMBIGUOUS):
        return []
    explained = {word for pupil in owners.pupils for word in words(pupil.name)}
    rest = [word for word in words(hand_in.name) if word not in explained]
    return register.directory.loosely(" ".join(rest))


def _warnings(matches: list[Attribution]) -> list[str]:
    leads = {
        Basis.PARTIAL: "Ces noms ne correspondent qu'en partie, mais à un seul élève",
        Basis.TOGETHER: "Ces copies de groupe valent pour chacun de leurs membres",
    }
    warnings = []
    for basis, lead in leads.items():
        found = [
            f"{_title(each.hand_in)} → {_names(each.pupils)}"
            for each in matches
            if each.basis is basis
        ]
        if found:
            warnings.append(f"{lead} : {' ; '.join(found)}.")
    return warnings


def _title(hand_in: HandIn) -> str:
    return hand_in.name if hand_in.layout is Layout.MOODLE else hand_in.label


def _names(pupils: tuple[Pupil, ...], link: str = "et") -> str:
    return listed((pupil.name for pupil in pupils), link)
