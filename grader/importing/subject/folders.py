"""Read a subject's two sides: each is a folder, or one file with what it needs beside it."""

from __future__ import annotations

import itertools
import re
from pathlib import Path
from typing import NamedTuple

from grader.authoring.sources import MAX_FILES_SIZE
from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, FolderFiles, read_bytes, text_of
from grader.common.text import listed
from grader.pack.layout import LITTER, is_pack
from grader.pack.subjects import Subject, statement_among
from grader.submission.folder import Submission
from grader.submission.reading import read_blocks

_MAX_FILES = 200


class Sides(NamedTuple):
    """The pupils' folder, and the programs of the corrected one."""

    subject: Subject
    programs: dict[str, bytes]
    correction: Submission
    pupils_path: Path
    corrected_path: Path

    def place_of(self, file: str) -> Path:
        """Return where the teacher has a file of the correction."""
        side = self.corrected_path if file in self.programs else self.pupils_path
        return place_in(side, file)


def place_in(side: Path, file: str) -> Path:
    """Return the path of one of a side's files."""
    return side / file if side.is_dir() else side.with_name(file)


def read_sides(corrected: Path, pupils: Path) -> Sides:
    """Read both sides, or raise `GraderError` if they are not those of one subject."""
    corrected, pupils = _unwrapped(corrected), _unwrapped(pupils)
    subject = Subject(_files_of(pupils, other=corrected))
    programs = _programs_of(corrected, other=pupils)
    for path, found in ((pupils, subject.modules), (corrected, programs)):
        if not found:
            raise GraderError(f"{path} : il n'y a là aucun fichier .py.")
    for name in subject.modules:
        _read_as_python(pupils, name, subject.files[name])
    correction = subject.copy_of(programs, programs)
    if programs.keys() <= set(correction.given):
        raise GraderError(f"{corrected} et {pupils} ne diffèrent pas : il n'y a rien à demander.")
    if set(correction.homes.values()) <= set(correction.given):
        raise GraderError(
            f"{corrected} ne semble pas corriger {pupils} : aucun de ses fichiers "
            f"({listed(programs)}) n'a le nom ni les fonctions de {listed(subject.modules, 'ou')}."
        )
    return Sides(subject, programs, correction, pupils, corrected)


def _unwrapped(path: Path) -> Path:
    """Go into the lone folder that an archive leaves."""
    if not path.is_dir():
        read_bytes(path)  # which says why, if it cannot be read
        return path
    held = [each for each in path.iterdir() if not re.search(LITTER, each.name)]
    return _unwrapped(held[0]) if len(held) == 1 and held[0].is_dir() else path


def _files_of(side: Path, other: Path) -> dict[str, bytes]:
    """Return a side's files, by their path in it. The other side may lie in the same folder."""
    folder = side if side.is_dir() else side.parent
    paths = _under(side) if side.is_dir() else _needed_by(side)
    if side.resolve() != other.resolve() and not side.resolve().is_relative_to(other.resolve()):
        paths = [path for path in paths if not path.resolve().is_relative_to(other.resolve())]
    if len(paths) > _MAX_FILES or sum(path.stat().st_size for path in paths) > MAX_FILES_SIZE:
        most = f"{_MAX_FILES} fichiers et {MAX_FILES_SIZE // MEGABYTE} Mo"
        raise GraderError(f"{side} : c'est trop pour un sujet (la limite est de {most}).")
    return {path.relative_to(folder).as_posix(): read_bytes(path) for path in paths}


def _under(folder: Path) -> list[Path]:
    found: list[Path] = []
    for path in sorted(itertools.islice(folder.iterdir(), _MAX_FILES + 1)):
        if not (re.search(LITTER, path.name) or path.is_symlink() or is_pack(path)):
            found += _under(path) if path.is_dir() else [path]
        if len(found) > _MAX_FILES:
            break
    return found


def _needed_by(file: Path) -> list[Path]:
    """Return a file, with the statement beside it, and all that they import or name."""
    beside = list(FolderFiles(file.parent))
    statement = statement_among([name for name in beside if re.search("(?i)sujet|[eé]nonc", name)])
    names = [file.name, *filter(None, [statement])]
    for name in names:
        text = text_of(read_bytes(file.parent / name)) or ""
        imported = re.findall(r"(?m)^\s*(?:from|import) +(\w+)", text)
        is_named = [
            x for x in beside if not x.endswith(".py") and re.search(rf"\b{re.escape(x)}\b", text)
        ]
        names += [x for x in beside if x not in names and (x in is_named or x[:-3] in imported)]
    return [file.parent / name for name in names]


def _programs_of(side: Path, other: Path) -> dict[str, bytes]:
    """Return the correction's programs. A notebook becomes the script of its cells."""
    programs = {}
    for name, data in _files_of(side, other).items():
        if name.lower().endswith((".py", ".ipynb")) and "/" not in name:
            code = _read_as_python(side, name, data)
            programs[f"{Path(name).stem}.py"] = data if name.endswith(".py") else code.encode()
    return programs


def _read_as_python(side: Path, name: str, data: bytes) -> str:
    place = place_in(side, name)
    return "\n\n\n".join(block.text for block in read_blocks(str(place), data) if block.is_code)
