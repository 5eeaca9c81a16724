"""Give each hand-in to its pupils. What is not sure goes to the teacher, and to no pupil."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from grader.classroom.intake.chronology import undated
from grader.classroom.intake.files import Entry, Reason
from grader.classroom.intake.hand_ins import Claims, Course, Download, HandIn, Layout
from grader.classroom.intake.versions import versions_by_copy
from grader.classroom.people.lookup import (
    NOBODY,
    MatchBasis,
    Owners,
    RosterLookup,
    one_of,
    together,
)
from grader.classroom.people.names import is_hidden, looks_like_a_group, words
from grader.classroom.people.roster import Pupil, Push, Roster
from grader.common.text import listed

_MAX_SHARING = 3  # pupils, beyond which a group is half a class


@dataclass(frozen=True, eq=False)
class Attribution:
    """One copy, and the pupils whose it is."""

    hand_in: HandIn
    pupils: tuple[Pupil, ...] = ()  # those who get its mark
    basis: MatchBasis = MatchBasis.NONE
    doubt: str = ""  # why it needs a row of its own, beside the roster's
    versions: tuple[HandIn, ...] = ()  # what is graded: the hand-in, or each of its versions
    lateness: str = ""  # what a list says of the latest
    pushes: tuple[Push, ...] = ()

    @property
    def is_excused(self) -> bool:
        return bool(self.pupils) and all(pupil.is_excused for pupil in self.pupils)

    @property
    def name(self) -> str:
        """Return the name on the copy, without what only tells its versions apart."""
        is_one_of_several = any(each.label != self.hand_in.label for each in self.versions)
        return undated(self.hand_in.name) if is_one_of_several else self.hand_in.name


@dataclass(frozen=True)
class Matching:
    """A whole download, given out. A pupil has doubts if some other work may be theirs."""

    matches: list[Attribution]
    strays: list[Entry]
    warnings: list[str]
    doubts: dict[Pupil, list[str]] = field(default_factory=dict)
    roster: Roster | None = None

    @property
    def hand_ins(self) -> list[HandIn]:
        """Return every version of every copy."""
        return [version for each in self.matches for version in each.versions]


def match(download: Download, course: Course, logins: RosterLookup) -> Matching:
    """Give each hand-in to its pupils. `logins` knows who is behind each repository."""
    roster = course.roster
    claims = {each: _owners_of(each, roster, logins) for each in download.hand_ins}
    claims, strays = _without_loose_files(claims)
    claims = _without_misfiled(_with_partners(claims, course), course)
    claims, duplicates = _without_duplicates(claims)
    strays = [*download.strays, *strays, *duplicates]
    versions = versions_by_copy(claims, course)
    claims = {hand_in: claims[hand_in] for hand_in in versions}
    if not roster.pupils:
        matches = [Attribution(each, versions=versions[each]) for each in claims]
        return Matching(matches, strays, list(download.warnings))
    claimed = _by_pupil(claims)
    matches = [_attribution(hand_in, owners, claimed, roster) for hand_in, owners in claims.items()]
    matches = [_with_lateness(replace(x, versions=versions[x.hand_in]), logins) for x in matches]
    served = {pupil for each in matches for pupil in each.pupils}
    doubts = _doubts_about(claims, strays, served, course, download.lost)
    return Matching(matches, strays, [*download.warnings, *_warnings(matches)], doubts)


def _owners_of(hand_in: HandIn, roster: RosterLookup, logins: RosterLookup) -> Owners:
    """Return whose a hand-in says that it is: by a number, a login, a group or a name."""
    if hand_in.layout in (Layout.MOODLE, Layout.SCORM):
        return _of_moodle(hand_in, roster)
    owners = _of_a_repository(hand_in, roster, logins)
    if owners.pupils:
        return owners
    if hand_in.layout is Layout.REPOSITORY and roster.by_login:  # a login is not part of a name
        return one_of(roster.same(hand_in.name))
    named = roster.named(hand_in.name, hand_in.group)
    bare = roster.named(undated(hand_in.name), hand_in.group)
    return bare if bare.pupils and not named.are_sure else named


def _of_moodle(hand_in: HandIn, roster: RosterLookup) -> Owners:
    """Return the owners of a Moodle hand-in.

    Its number counts only if the name agrees, since it may be a group's number, and the worksheet
    may be another assignment's.
    """
    team = roster.team(hand_in.name) if roster.by_moodle_id else []
    if team:
        return Owners(MatchBasis.TOGETHER, tuple(team))
    pupil = roster.by_moodle_id.get(hand_in.moodle_id)
    if pupil and _may_be(pupil, hand_in.name, roster):
        return one_of([pupil])
    named = roster.named(hand_in.name, hand_in.group)
    is_a_person = len(words(hand_in.name)) == 2 and not looks_like_a_group(hand_in.name)
    if named.basis is MatchBasis.TOGETHER and is_a_person and not roster.team(hand_in.name):
        return NOBODY  # `Léa Martin` is not Léa and Martin
    return named


def _may_be(pupil: Pupil, name: str, roster: RosterLookup) -> bool:
    is_anonymous = is_hidden(name) or (pupil.is_anonymous and not pupil.team)
    return is_anonymous or pupil in roster.partial(name)


def _of_a_repository(hand_in: HandIn, roster: RosterLookup, logins: RosterLookup) -> Owners:
    for known in (roster, logins):
        members = dict.fromkeys([*_by_login(hand_in, known), *known.repository(hand_in.label)])
        found = [member if known is roster else _same_in(roster, member) for member in members]
        if any(found):
            return together(list(filter(None, found)))
    return NOBODY


def _by_login(hand_in: HandIn, roster: RosterLookup) -> list[Pupil]:
    """Return the pupil of the longest login that ends the name, if it is the whole login."""
    parts = hand_in.label.lower().split("-")
    endings = ["-".join(parts[cut:]) for cut in range(len(parts))]
    for login in (*endings, hand_in.name.lower()):
        if login in roster.by_login and len(login) >= len(hand_in.name):
            return [roster.by_login[login]]
    return []


def _same_in(roster: RosterLookup, member: Pupil) -> Pupil | None:
    """Return the roster's pupil who is surely this person of Classroom 50's list."""
    if member.login.lower() in roster.by_login:
        return roster.by_login[member.login.lower()]
    owners = roster.named(member.name, member.group)
    return owners.pupils[0] if owners.basis is MatchBasis.SURE else None


def _by_pupil(claims: Claims) -> dict[Pupil, list[HandIn]]:
    claimed = defaultdict(list)
    for hand_in, owners in claims.items():
        for pupil in owners.pupils if owners.are_known else ():
            claimed[pupil].append(hand_in)
    return claimed


def _without_loose_files(claims: Claims) -> tuple[Claims, list[Entry]]:
    """Add a document that has a pupil's name to their copy, or let it stand for one.

    Return the other documents too, as strays.
    """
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
        joined = loose
        if home:
            joined = replace(home, files=home.files + loose.files).with_distinct_paths()
        kept[joined] = kept.pop(home) if home else owners
        homes[owners.pupils] = joined
    return kept, strays


def _with_partners(claims: Claims, course: Course) -> Claims:
    """Share a copy that holds `ex5_ORME_SAULE.py` with the partner, if they have no copy."""
    claimed = _by_pupil(claims)
    found = dict(claims)
    for hand_in, owners in claims.items():
        is_alone = owners.are_known and owners.basis is not MatchBasis.TOGETHER
        if not is_alone or hand_in.layout is Layout.SCORM:
            continue
        # If the author is sure, `lea_martin.py` cannot be the file of an unlisted pupil.
        is_sure = owners.basis is MatchBasis.SURE
        read = course.roster.may_be_several if is_sure else course.roster.several
        for entry in hand_in.files:
            named = read(course.name_in(entry.name)) if entry.is_code else []
            partners = [pupil for pupil in named if pupil not in claimed]
            if partners and owners.pupils[0] in named:
                found[hand_in] = together([*owners.pupils, *partners])
    return found


def _without_misfiled(claims: Claims, course: Course) -> Claims:
    """Set aside, in one pupil's folder, the work that is named after another who has no copy."""
    claimed = _by_pupil(claims)

    def checked(entry: Entry) -> Entry:
        named = course.roster.named(course.name_in(entry.name))
        is_anothers = named.are_known and claimed.keys().isdisjoint(named.pupils)
        is_misfiled = is_anothers and course.sniffer.functions_in(entry)
        return entry.aside(Reason.MISFILED) if is_misfiled else entry

    return {
        replace(each, files=tuple(map(checked, each.files))) if owners.are_known else each: owners
        for each, owners in claims.items()
    }


def _without_duplicates(claims: Claims) -> tuple[Claims, list[Entry]]:
    """Keep once the work that several members of a group have handed in, and return the rest."""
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
        for pupil in owners.pupils if owners.basis is MatchBasis.TOGETHER else ():
            groups[pupil].append(hand_in)
    return kept, duplicates


def _contents(hand_in: HandIn) -> set[str]:
    return {entry.digest() or entry.origin for entry in hand_in.files if not entry.is_harmless}


def _attribution(
    hand_in: HandIn, owners: Owners, claimed: dict[Pupil, list[HandIn]], roster: RosterLookup
) -> Attribution:
    """Give a hand-in to those of its owners whom no other hand-in claims."""
    if owners.basis is MatchBasis.NONE:
        return Attribution(hand_in, doubt=_not_in_the_roster(hand_in, roster))
    if owners.basis is MatchBasis.AMBIGUOUS:
        doubt = f"Nom ambigu : est-ce {_names(owners.pupils, 'ou')} ?"
        return Attribution(hand_in, basis=MatchBasis.AMBIGUOUS, doubt=doubt)
    served = tuple(pupil for pupil in owners.pupils if len(claimed[pupil]) == 1)
    contested = tuple(pupil for pupil in owners.pupils if pupil not in served)
    if served:
        return Attribution(hand_in, served, owners.basis)
    doubt = (
        f"Plusieurs copies peuvent être celle de {_names(contested)} : n'en gardez qu'une, "
        "ou réunissez-les dans un dossier à son nom."
    )
    return Attribution(hand_in, basis=MatchBasis.AMBIGUOUS, doubt=doubt)


def _with_lateness(match: Attribution, logins: RosterLookup) -> Attribution:
    """Add what the roster, or the list that came with the repositories, says of lateness."""
    if match.is_excused:
        return match
    in_the_scores = _owners_of(match.hand_in, logins, logins)
    for pupil in (*(in_the_scores.pupils if in_the_scores.are_known else ()), *match.pupils):
        if (pupil.lateness or pupil.pushes) and any(_is_about(pupil, x) for x in match.versions):
            return replace(match, lateness=pupil.lateness, pushes=pupil.pushes)
    return match


def _is_about(pupil: Pupil, hand_in: HandIn) -> bool:
    """Tell whether a pupil's line is about this hand-in: the roster may be another assignment's."""
    if pupil.moodle_id:
        return pupil.moodle_id == hand_in.moodle_id or words(pupil.team) == words(hand_in.name)
    return pupil.repository.lower() in ("", hand_in.label.lower())


def _not_in_the_roster(hand_in: HandIn, roster: RosterLookup) -> str:
    if hand_in.layout is Layout.MOODLE:
        return (
            "Ce nom n'est pas dans la liste. Si c'est un groupe, "
            "prenez pour liste la feuille d'évaluation de Moodle."
        )
    pair = tuple(roster.may_be_several(hand_in.name))
    advice = (
        f" Si c'est la copie de {_names(pair)}, écrivez « et » entre leurs noms." if pair else ""
    )
    return f"Ce nom n'est pas dans la liste.{advice}"


def _warnings(matches: list[Attribution]) -> list[str]:
    leads = {
        MatchBasis.PARTIAL: "Ces noms ne correspondent qu'en partie, mais à un seul élève",
        MatchBasis.TOGETHER: "Ces copies de groupe valent pour chacun de leurs membres",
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


def _doubts_about(
    claims: Claims, strays: list[Entry], served: set[Pupil], course: Course, lost: int
) -> dict[Pupil, list[str]]:
    """Return, for each pupil, the work that may be theirs and that they were not given.

    `served` have a copy. `lost` counts the copies that the platform failed to export.
    """
    roster = course.roster
    doubts = defaultdict(list)
    for hand_in, owners in claims.items():
        named = [*_also_named(hand_in, owners, roster), *_in_its_files(hand_in, owners, course)]
        for pupil in dict.fromkeys([*owners.pupils, *named]):
            is_ambiguous = owners.basis is MatchBasis.AMBIGUOUS and pupil in owners.pupils
            if is_ambiguous or pupil not in served:
                doubts[pupil].append(f"La copie « {hand_in.label} » est peut-être la sienne.")
    for entry in _unplaced(claims, strays):
        for pupil in roster.sharing_a_word(course.name_in(entry.name)):
            if pupil not in served and pupil not in doubts:
                doubts[pupil].append(f"Le fichier « {entry.origin} » est peut-être le sien.")
    if lost or _has_nameless_work(claims, strays, course):
        for pupil in set(roster.pupils) - served - doubts.keys():
            doubts[pupil].append("Une copie sans nom d'élève est peut-être la sienne.")
    return {pupil: list(dict.fromkeys(found)) for pupil, found in doubts.items()}


def _also_named(hand_in: HandIn, owners: Owners, roster: RosterLookup) -> list[Pupil]:
    """Return those whom the rest of a hand-in's name, or the folder that it is in, could mean."""
    team = roster.team(hand_in.group) if hand_in.layout is Layout.FILES else []
    partners = team if len(team) <= _MAX_SHARING else []
    is_a_login = hand_in.layout is Layout.REPOSITORY and bool(roster.by_login)
    if is_a_login or owners.basis in (MatchBasis.SURE, MatchBasis.AMBIGUOUS):
        return partners
    explained = {word for pupil in owners.pupils for word in words(pupil.name)}
    rest = [word for word in words(hand_in.name) if word not in explained]
    return [*partners, *roster.sharing_a_word(" ".join(rest))]


def _in_its_files(hand_in: HandIn, owners: Owners, course: Course) -> list[Pupil]:
    """Return those whom a hand-in's files may name as partners, if its own name is not sure."""
    files = hand_in.files if owners.basis is MatchBasis.PARTIAL else ()
    names = [course.name_in(entry.name) for entry in files if entry.is_code]
    return [pupil for name in names for pupil in course.roster.may_be_several(name)]


def _unplaced(claims: Claims, strays: list[Entry]) -> Iterator[Entry]:
    """Yield the files that go to no pupil of the roster."""
    yield from (entry for entry in strays if not entry.is_harmless)
    for hand_in, owners in claims.items():
        for entry in hand_in.files:
            if entry.reason is Reason.MISFILED or not (owners.pupils or entry.is_harmless):
                yield entry


def _has_nameless_work(claims: Claims, strays: list[Entry], course: Course) -> bool:
    """Tell whether there is a bare `ex5.py`, or the copy of a group whose members are unknown."""
    unknown = [hand_in for hand_in, owners in claims.items() if owners.basis is MatchBasis.NONE]
    nameless = [replace(entry, reason=None) for entry in strays if entry.reason is Reason.NAMELESS]
    has_a_group = any(looks_like_a_group(hand_in.name) for hand_in in unknown)
    return has_a_group or any(map(course.sniffer.functions_in, nameless))
