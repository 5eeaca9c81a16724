"""Give each hand-in to its pupils. What is not sure goes to the teacher, and to no pupil."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field, replace

from grader.classroom.intake.chronology import undated
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Course, Download, HandIn, Layout
from grader.classroom.intake.owners import Claims, doubts_about, owners_of
from grader.classroom.intake.sources import with_distinct_paths
from grader.classroom.intake.versions import gathered
from grader.classroom.people.lookup import Basis, Owners, RosterLookup, together
from grader.classroom.people.names import words
from grader.classroom.people.roster import Pupil, Push
from grader.common.text import listed


@dataclass(frozen=True, eq=False)
class Attribution:
    hand_in: HandIn
    pupils: tuple[Pupil, ...] = ()  # those who get its mark
    basis: Basis = Basis.NONE
    doubt: str = ""  # why it needs a row of its own, beside the roster's
    versions: tuple[HandIn, ...] = ()  # what is graded: the hand-in, or each of its versions
    lateness: str = ""  # what a list says of the latest
    pushes: tuple[Push, ...] = ()

    @property
    def is_excused(self) -> bool:
        return bool(self.pupils) and all(pupil.is_excused for pupil in self.pupils)

    @property
    def name(self) -> str:
        is_one_of_several = any(each.label != self.hand_in.label for each in self.versions)
        return undated(self.hand_in.name) if is_one_of_several else self.hand_in.name


@dataclass(frozen=True)
class Matching:
    matches: list[Attribution]
    strays: list[Entry]
    doubts: dict[Pupil, list[str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


def match(download: Download, course: Course, logins: RosterLookup) -> Matching:
    """`logins` knows who is behind each repository."""
    register = course.register
    claims = {each: owners_of(each, register, logins) for each in download.hand_ins}
    claims, strays = _without_loose_files(claims)
    claims = _without_misfiled(_with_partners(claims, course), course)
    claims, duplicates = _without_duplicates(claims)
    strays = [*download.strays, *strays, *duplicates]
    versions = gathered(claims, course)
    claims = {hand_in: claims[hand_in] for hand_in in versions}
    if not register.pupils:
        return Matching([Attribution(each, versions=versions[each]) for each in claims], strays)
    claimed = _by_pupil(claims)
    matches = [_match(hand_in, owners, claimed, register) for hand_in, owners in claims.items()]
    matches = [_as_listed(replace(x, versions=versions[x.hand_in]), logins) for x in matches]
    served = {pupil for each in matches for pupil in each.pupils}
    doubts = doubts_about(claims, strays, served, course, download.lost)
    return Matching(matches, strays, doubts, _warnings(matches))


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
        register = course.register  # where the author is sure, the file is no stranger's
        read = register.may_be_several if owners.basis is Basis.SURE else register.several
        for entry in hand_in.files:
            named = read(course.name_in(entry.name)) if entry.is_code else []
            partners = [pupil for pupil in named if pupil not in claimed]
            if partners and owners.pupils[0] in named:
                found[hand_in] = together([*owners.pupils, *partners])
    return found


def _without_misfiled(claims: Claims, course: Course) -> Claims:
    """Work named after a pupil who has no copy is not marked for the one whose folder it is in."""
    claimed = _by_pupil(claims)

    def checked(entry: Entry) -> Entry:
        named = course.register.named(course.name_in(entry.name))
        is_anothers = named.are_known and claimed.keys().isdisjoint(named.pupils)
        is_misfiled = is_anothers and course.sniffer.functions_in(entry)
        return entry.aside(Reason.MISFILED) if is_misfiled else entry

    return {
        replace(each, files=tuple(map(checked, each.files))) if owners.are_known else each: owners
        for each, owners in claims.items()
    }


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


def _match(
    hand_in: HandIn, owners: Owners, claimed: dict[Pupil, list[HandIn]], register: RosterLookup
) -> Attribution:
    if owners.basis is Basis.NONE:
        return Attribution(hand_in, doubt=_unknown(hand_in, register))
    if owners.basis is Basis.AMBIGUOUS:
        doubt = f"Nom ambigu : est-ce {_names(owners.pupils, 'ou')} ?"
        return Attribution(hand_in, basis=Basis.AMBIGUOUS, doubt=doubt)
    served = tuple(pupil for pupil in owners.pupils if len(claimed[pupil]) == 1)
    contested = tuple(pupil for pupil in owners.pupils if pupil not in served)
    if served:
        return Attribution(hand_in, served, owners.basis)
    doubt = (
        f"Plusieurs copies peuvent être celle de {_names(contested)} : n'en gardez qu'une, "
        "ou réunissez-les dans un dossier à son nom."
    )
    return Attribution(hand_in, basis=Basis.AMBIGUOUS, doubt=doubt)


def _as_listed(match: Attribution, logins: RosterLookup) -> Attribution:
    """With what the roster, or the list that came with the repositories, says of its timing."""
    if match.is_excused:
        return match
    in_the_scores = owners_of(match.hand_in, logins, logins)
    for pupil in (*(in_the_scores.pupils if in_the_scores.are_known else ()), *match.pupils):
        if (pupil.lateness or pupil.pushes) and any(_is_about(pupil, x) for x in match.versions):
            return replace(match, lateness=pupil.lateness, pushes=pupil.pushes)
    return match


def _is_about(pupil: Pupil, hand_in: HandIn) -> bool:
    """Another assignment's list may serve as a roster."""
    if pupil.moodle_id:
        return pupil.moodle_id == hand_in.moodle_id or words(pupil.team) == words(hand_in.name)
    return pupil.repository.lower() in ("", hand_in.label.lower())


def _unknown(hand_in: HandIn, register: RosterLookup) -> str:
    if hand_in.layout is Layout.MOODLE:
        return (
            "Ce nom n'est pas dans la liste. Si c'est un groupe, "
            "prenez pour liste la feuille d'évaluation de Moodle."
        )
    pair = tuple(register.may_be_several(hand_in.name))
    advice = (
        f" Si c'est la copie de {_names(pair)}, écrivez « et » entre leurs noms." if pair else ""
    )
    return f"Ce nom n'est pas dans la liste.{advice}"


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
