"""Read the name on a copy as one pupil of the roster, as a team, or as several pupils."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from grader.classroom.people.directory import Directory
from grader.classroom.people.names import (
    MAX_TEAM,
    capitalised,
    looks_like_a_group,
    may_be_either_name,
    without_copy_number,
    words,
)
from grader.classroom.people.roster import Pupil
from grader.common.text import fold

_MAX_WORDS = 16
_CONNECTOR = r"(?i)(?<![^\W_])(?:et|and|avec)(?![^\W_])|[&+]"  # not a comma: `Martin, Léa`
_NOT_OF_A_NAME = r".*\d.*|tp|dm|nsi|devoir|rendu|copie|final|binome|trinome|groupe|equipe"


class MatchBasis(Enum):
    """The reason why a copy is, or is not, given to some pupils."""

    SURE = auto()  # the whole name, a login or a participant number
    PARTIAL = auto()  # a part of one pupil's name, and of no other's
    TOGETHER = auto()  # a team's name, or several pupils'
    AMBIGUOUS = auto()  # it may be one pupil's or another's, so neither gets it
    NONE = auto()


@dataclass(frozen=True)
class Owners:
    """The pupils whose copy it is or, if that is ambiguous, those whose it may be."""

    basis: MatchBasis
    pupils: tuple[Pupil, ...] = ()

    @property
    def are_known(self) -> bool:
        return self.basis not in (MatchBasis.AMBIGUOUS, MatchBasis.NONE)

    @property
    def are_sure(self) -> bool:
        return self.basis in (MatchBasis.SURE, MatchBasis.TOGETHER)


NOBODY = Owners(MatchBasis.NONE)


def one_of(pupils: list[Pupil], basis: MatchBasis = MatchBasis.SURE) -> Owners:
    """Return the owner of a copy that is one of these pupils'. Several make it ambiguous."""
    if not pupils:
        return NOBODY
    return Owners(basis if len(pupils) == 1 else MatchBasis.AMBIGUOUS, tuple(pupils))


def together(pupils: list[Pupil]) -> Owners:
    """Return the owners of a copy that all these pupils have handed in."""
    return Owners(MatchBasis.TOGETHER, tuple(pupils)) if len(pupils) > 1 else one_of(pupils)


class _Part(Enum):
    """The part of a pupil's name that some words make up."""

    WHOLE = auto()
    START = auto()
    END = auto()


class RosterLookup(Directory[Pupil]):
    """The directory of a roster, which also knows its identifiers, teams and repositories."""

    def __init__(self, pupils: list[Pupil]) -> None:
        super().__init__({pupil: [pupil.name] for pupil in pupils})
        self.pupils = pupils
        self.by_login = {pupil.login.lower(): pupil for pupil in pupils if pupil.login}
        self.by_moodle_id = {pupil.moodle_id: pupil for pupil in pupils if pupil.moodle_id}
        self._teams: dict[str, list[Pupil]] = {}
        self._repositories: dict[str, list[Pupil]] = {}
        for pupil in pupils:
            if _team_key(pupil.team):
                self._teams.setdefault(_team_key(pupil.team), []).append(pupil)
            if pupil.repository:
                self._repositories.setdefault(pupil.repository.lower(), []).append(pupil)

    def team(self, name: str) -> list[Pupil]:
        """Return the members of the team of that name."""
        return self._teams.get(_team_key(name), [])

    def repository(self, name: str) -> list[Pupil]:
        """Return the pupils who hand in through the repository of that name."""
        return self._repositories.get(name.lower(), [])

    def named(self, name: str, group: str = "") -> Owners:
        """Return the owners of a copy of that name. The class `group` tells namesakes apart."""
        name = without_copy_number(name)
        if same := _in_the_class(self.same(name), group):
            return one_of(same)
        team = _in_the_class(self.team(name), group)
        if 0 < len(team) <= MAX_TEAM and len({pupil.group for pupil in team}) == 1:
            return together(team)
        partial = _in_the_class(self.partial(name), group)
        if any(set(words(name)) <= set(words(pupil.name)) for pupil in partial):
            return one_of(partial, MatchBasis.PARTIAL)
        several = self.several(name, group)
        return together(several) if several else one_of(partial, MatchBasis.PARTIAL)

    def several(self, name: str, group: str = "") -> list[Pupil]:
        """Return the pupils that a name surely lists, as `ORME_SAULE` and `Lila et Nino` do.

        `lea_martin` lists nobody, since it may be one pupil whom the roster lacks.
        """
        pupils = self.may_be_several(name, group)
        parts = self._parts(name)
        may_be_one_person = len(parts) == len(pupils) and not _is_joined(name)
        return [] if may_be_one_person and not _are_last_names(name, parts, pupils) else pupils

    def may_be_several(self, name: str, group: str = "") -> list[Pupil]:
        """Return the pupils that a name lists, if it can be read as a list in one way only.

        Unless a word such as `et` joins them, all must go by the same part of their names.
        """
        parts = self._parts(name)
        if len(parts) > _MAX_WORDS:
            return []
        is_joined = _is_joined(name) or ("," in name and len(parts) > 2)
        by_whole_names: set[tuple[Pupil, ...]] = set()
        by_parts: set[tuple[Pupil, ...]] = set()
        for reading in self._readings(parts, group, MAX_TEAM):
            pupils = tuple(pupil for pupil, _ in reading)
            kinds = {part for _, part in reading}
            if 1 < len(set(pupils)) == len(pupils) and (is_joined or len(kinds) == 1):
                (by_whole_names if kinds == {_Part.WHOLE} else by_parts).add(pupils)
        best = by_whole_names or by_parts
        return list(best.pop()) if len(best) == 1 else []

    def _parts(self, name: str) -> list[str]:
        return [word for word in words(re.sub(_CONNECTOR, " ", name)) if self._may_name(word)]

    def _may_name(self, word: str) -> bool:
        return not re.fullmatch(_NOT_OF_A_NAME, word) or bool(self.partial(word))

    def _readings(
        self, parts: list[str], group: str, room: int
    ) -> Iterator[list[tuple[Pupil, _Part]]]:
        """Yield each way to cut the words into the names of at most `room` pupils."""
        if not parts:
            yield []
        for size in range(1, len(parts) + 1 if room else 0):
            found = self._one_pupil(parts[:size], group)
            if found:
                for rest in self._readings(parts[size:], group, room - 1):
                    yield [found, *rest]

    def _one_pupil(self, parts: list[str], group: str) -> tuple[Pupil, _Part] | None:
        """Return the only pupil whose name is these words, or starts or ends with them."""
        name = " ".join(parts)
        found = [(pupil, _Part.WHOLE) for pupil in _in_the_class(self.same(name), group)]
        for pupil in [] if found else _in_the_class(self.partial(name), group):
            own = words(pupil.name)
            if own[: len(parts)] == parts:
                found.append((pupil, _Part.START))
            elif own[-len(parts) :] == parts:
                found.append((pupil, _Part.END))
        return found[0] if len(found) == 1 else None


def _in_the_class(pupils: list[Pupil], group: str) -> list[Pupil]:
    """Keep those of that class, or all of them if it has none."""
    return [pupil for pupil in pupils if group and fold(pupil.group) == fold(group)] or pupils


def _is_joined(name: str) -> bool:
    return re.search(_CONNECTOR, name) is not None or looks_like_a_group(name)


def _are_last_names(name: str, parts: list[str], pupils: list[Pupil]) -> bool:
    """Tell whether these words, one for each pupil, cannot be the name of an unlisted pupil.

    No sign is enough alone.
    """
    signs = [
        all(part in _last_name(pupil) for part, pupil in zip(parts, pupils)),
        set(parts) <= set(capitalised(name)),
        not any(map(may_be_either_name, parts)),
        len(parts) > 2,
    ]
    return sum(signs) > 1


def _last_name(pupil: Pupil) -> list[str]:
    """Return the words of the last name: its column's, those in capitals, or all but the first."""
    in_capitals = [] if pupil.name.isupper() else capitalised(pupil.name)
    return words(pupil.last_name) or in_capitals or words(pupil.name)[1:]


def _team_key(name: str) -> str:
    """Drop punctuation, as Moodle does in a file's name, but keep `C` apart from `C++`."""
    return "".join([*words(name), *re.findall("[+#]", name)])
