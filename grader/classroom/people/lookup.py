"""Say which pupils of the roster a name means, and never guess."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from grader.classroom.people.names import (
    MAX_TEAM,
    NameIndex,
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


class Basis(Enum):
    """What a match rests on."""

    SURE = auto()  # the whole name, a login or a participant number
    PARTIAL = auto()
    TOGETHER = auto()  # a team's name, or several pupils'
    AMBIGUOUS = auto()
    NONE = auto()


@dataclass(frozen=True)
class Owners:
    basis: Basis
    pupils: tuple[Pupil, ...] = ()

    @property
    def are_known(self) -> bool:
        return self.basis not in (Basis.AMBIGUOUS, Basis.NONE)


NOBODY = Owners(Basis.NONE)


def one_of(pupils: list[Pupil], basis: Basis = Basis.SURE) -> Owners:
    if not pupils:
        return NOBODY
    return Owners(basis if len(pupils) == 1 else Basis.AMBIGUOUS, tuple(pupils))


def together(pupils: list[Pupil]) -> Owners:
    return Owners(Basis.TOGETHER, tuple(pupils)) if len(pupils) > 1 else one_of(pupils)


class _Part(Enum):
    """Which part of a pupil's name some words are."""

    WHOLE = auto()
    START = auto()
    END = auto()


class RosterLookup:
    def __init__(self, pupils: list[Pupil]) -> None:
        self.pupils = pupils
        self.directory = NameIndex((pupil.name, pupil) for pupil in pupils)
        self.by_moodle_id = {pupil.moodle_id: pupil for pupil in pupils if pupil.moodle_id}
        self.by_login = {pupil.login.lower(): pupil for pupil in pupils if pupil.login}
        self._teams: dict[str, list[Pupil]] = {}
        self._repositories: dict[str, list[Pupil]] = {}
        for pupil in pupils:
            if _team_key(pupil.team):
                self._teams.setdefault(_team_key(pupil.team), []).append(pupil)
            if pupil.repository:
                self._repositories.setdefault(pupil.repository.lower(), []).append(pupil)

    def team(self, name: str) -> list[Pupil]:
        return self._teams.get(_team_key(name), [])

    def repository(self, name: str) -> list[Pupil]:
        return self._repositories.get(name.lower(), [])

    def named(self, name: str, group: str = "") -> Owners:
        """`group` is the class that the name was found in, which tells namesakes apart."""
        name = without_copy_number(name)
        exact = _in_group(self.directory.exactly(name), group)
        if exact:
            return one_of(exact)
        team = _in_group(self.team(name), group)
        if 0 < len(team) <= MAX_TEAM and len({pupil.group for pupil in team}) == 1:
            return together(team)
        partial = _in_group(self.directory.partly(name), group)
        if any(set(words(name)) <= set(words(pupil.name)) for pupil in partial):
            return one_of(partial, Basis.PARTIAL)
        several = self.several(name, group)
        return together(several) if several else one_of(partial, Basis.PARTIAL)

    def several(self, name: str, group: str = "") -> list[Pupil]:
        """The pupils of `ORME_SAULE` or `Lila Orme et Nino`, but not of `lea_martin`."""
        pupils = self.may_be_several(name, group)
        parts = self._parts(name)
        may_be_one_person = len(parts) == len(pupils) and not _is_joined(name)
        return [] if may_be_one_person and not _are_last_names(name, parts, pupils) else pupils

    def may_be_several(self, name: str, group: str = "") -> list[Pupil]:
        """The pupils that the name lists, if it can be read as a list in one way only.

        Unless a word joins them, they must be named alike.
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
        return not re.fullmatch(_NOT_OF_A_NAME, word) or bool(self.directory.partly(word))

    def _readings(
        self, parts: list[str], group: str, room: int
    ) -> Iterator[list[tuple[Pupil, _Part]]]:
        """Each way to cut the words into at most `room` runs that each name one pupil."""
        if not parts:
            yield []
        for size in range(1, len(parts) + 1 if room else 0):
            found = self._one_pupil(parts[:size], group)
            if found:
                for rest in self._readings(parts[size:], group, room - 1):
                    yield [found, *rest]

    def _one_pupil(self, run: list[str], group: str) -> tuple[Pupil, _Part] | None:
        name = " ".join(run)
        whole = _in_group(self.directory.exactly(name), group)
        found = [(pupil, _Part.WHOLE) for pupil in whole]
        for pupil in [] if whole else _in_group(self.directory.partly(name), group):
            own = words(pupil.name)
            if own[: len(run)] == run:
                found.append((pupil, _Part.START))
            elif own[-len(run) :] == run:
                found.append((pupil, _Part.END))
        return found[0] if len(found) == 1 else None


def _is_joined(name: str) -> bool:
    return re.search(_CONNECTOR, name) is not None or looks_like_a_group(name)


def _are_last_names(name: str, parts: list[str], pupils: list[Pupil]) -> bool:
    """Whether these words, one for each pupil, cannot be the name of one whom the list lacks.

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
    """By its column, by its capitals, or else as in `Léa Martin`."""
    in_capitals = [] if pupil.name.isupper() else capitalised(pupil.name)
    return words(pupil.last_name) or in_capitals or words(pupil.name)[1:]


def _team_key(name: str) -> str:
    """Moodle leaves some punctuation out of a file's name, but `C` is not `C++`."""
    return "".join([*words(name), *re.findall("[+#]", name)])


def _in_group(pupils: list[Pupil], group: str) -> list[Pupil]:
    return [pupil for pupil in pupils if group and fold(pupil.group) == fold(group)] or pupils
