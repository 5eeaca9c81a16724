"""Apply what the teacher has said of who is who, and what logins say."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from grader.classroom.people.names import NameIndex, name_key, words
from grader.classroom.term.classes import are_one_class, label_of
from grader.classroom.term.records import Line
from grader.classroom.term.settings import EVERYBODY, Identity
from grader.common.errors import GraderError
from grader.common.text import fold


def identified(lines: list[Line], identities: list[Identity]) -> tuple[list[Line], list[str]]:
    """With a warning for each of the teacher's lines that is about nobody."""
    for move in (each for each in identities if each.name == EVERYBODY):
        if move.true_name or not (move.group and move.results):
            raise GraderError(f"{move.place} : il faut « {EVERYBODY};;la classe;les résultats ».")
        lines = [replace(x, group=move.group) if _is_in(x, move.results) else x for x in lines]
    identities = [each for each in identities if each.name != EVERYBODY]
    directory = NameIndex((line.written, line) for line in lines)
    said: dict[Line, Identity] = {}
    warnings = []
    for identity in sorted(identities, key=lambda each: not each.results):
        meant = [
            line for line in _named(identity.name, directory) if _is_in(line, identity.results)
        ]
        if not meant:
            warnings.append(
                f"{identity.place} : « {identity.name} » n'est dans aucun de ces résultats. "
                "Cette ligne est sans effet."
            )
        for line in meant:
            _refuse_a_contradiction(said.setdefault(line, identity), identity)
    named = _by_login(lines)
    return [_renamed(x, said[x], lines) if x in said else named[x] for x in lines], warnings


def _named(name: str, directory: NameIndex[Line]) -> list[Line]:
    """`MARTIN Thomas` is not `THOMAS Martin`, where they are side by side."""
    found = directory.exactly(name)
    as_typed = {line.results for line in found if line.written == name}
    return [line for line in found if line.written == name or line.results not in as_typed]


def _is_in(line: Line, typed: str) -> bool:
    """A folder of results, an assignment or a class."""
    wanted = fold(typed).replace("\\", "/").removesuffix("/.").strip("/")
    place = fold(line.results.place)
    is_that_folder = f"/{wanted}/" in f"/{place}/"
    is_that_assignment = wanted == fold(line.results.assignment)
    return (
        not wanted or is_that_folder or is_that_assignment or are_one_class(wanted, label_of(line))
    )


def _refuse_a_contradiction(first: Identity, other: Identity) -> None:
    """A line for some results only prevails over one for all."""
    says_the_same = (first.true_name, first.group) == (other.true_name, other.group)
    if not says_the_same and bool(first.results) == bool(other.results):
        raise GraderError(
            f"{other.place} : pour {other.name}, cette ligne contredit {first.place}. "
            "Rien n'a été modifié."
        )


def _renamed(line: Line, identity: Identity, lines: list[Line]) -> Line:
    name, group = identity.true_name or line.written, identity.group or line.group
    if not (group or line.is_listed):
        group = _class_in_the_roster(name, [x for x in lines if x.results is line.results])
    return replace(line, name=name, group=group, is_listed=True, is_confirmed=True)


def _class_in_the_roster(name: str, roster: list[Line]) -> str:
    """Return the class that a roster gives to this name, or else its only class, or ""."""
    listed = [line for line in roster if line.group]
    namesakes = [line for line in listed if name_key(line.name) == name_key(name)]
    groups = {line.group for line in namesakes or listed}
    return groups.pop() if len(groups) == 1 else ""


def _by_login(lines: list[Line]) -> dict[Line, Line]:
    """One login is one pupil, under the fullest name that it comes with."""
    names = defaultdict(list)
    for line in lines:
        names[line.login].append(line.name)

    def fullest(login: str) -> str:
        return max(names[login], key=lambda name: (name.lower() != login, len(words(name))))

    return {line: replace(line, name=fullest(line.login)) if line.login else line for line in lines}
