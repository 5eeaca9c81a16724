"""Find which module of which assignment each file is, when a pupil opens their work."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from grader.common.errors import GraderError
from grader.model.exercise import Assignment
from grader.pack import naming
from grader.pack.compiled import Pack
from grader.storage.archives import files_in
from grader.submission.reading import CODE_SUFFIXES, read_blocks

Found = dict[str, dict[str, str]]  # by assignment, then by module: its code


class Place(NamedTuple):
    """One module of one assignment."""

    assignment: str
    module: str


def in_file(pack: Pack, name: str, data: bytes, shown: Place) -> Found:
    """Return a file's code. If its name matches no module, it is for the one that is shown."""
    place = _place_of(pack, name, [pack.assignments[shown.assignment]]) or shown
    return {place.assignment: {place.module: _code_in(name, data)}}


def in_archive(pack: Pack, name: str, path: Path, shown: Place) -> Found:
    """Return the code of the files of a ZIP whose names match a module."""
    found: Found = {}
    for file, data in _programs_in(name, path).items():
        hints = [*map(pack.assignment_of, [*reversed(file.parent.parts), name])]
        likely = [*filter(None, hints), pack.assignments[shown.assignment]]
        if place := _place_of(pack, file.name, likely):
            found.setdefault(place.assignment, {})[place.module] = _code_in(file.name, data)
    if not found:
        raise GraderError(f"{name} : aucun fichier de cette archive ne porte le nom d'un devoir.")
    return found


def _place_of(pack: Pack, file: str, likely: list[Assignment]) -> Place | None:
    """Return the module that a file is named after. Of several, that of a `likely` assignment."""
    places = {}
    for assignment in pack.assignments.values():
        if module := _module_of(pack, assignment, file):
            places[assignment.name] = Place(assignment.name, module)
    for assignment in likely:
        if assignment.name in places:
            return places[assignment.name]
    if len(places) > 1:
        raise GraderError(f"{file} : plusieurs devoirs ont ce fichier. Affiche d'abord le sien.")
    return next(iter(places.values()), None)


def _module_of(pack: Pack, assignment: Assignment, file: str) -> str | None:
    if not assignment.subject:
        return f"{assignment.name}.py" if pack.assignment_of(file) == assignment else None
    modules = {naming.stem(each): each for each in pack.subject(assignment.subject).modules}
    return modules.get(naming.mentioned(file, modules) or "")


def _programs_in(name: str, path: Path) -> Mapping[PurePath, bytes]:
    files = files_in(path, name, lambda file: file.name.lower().endswith(CODE_SUFFIXES))
    return {file: data for file, data in files.items() if not file.name.startswith(".")}


def _code_in(name: str, data: bytes) -> str:
    """Return the code of a program or of a notebook, in any usual encoding."""
    codes = [block.text for block in read_blocks(name, data) if block.is_code]
    return "\n\n\n".join(code.rstrip() for code in codes if code.strip()) + "\n"
