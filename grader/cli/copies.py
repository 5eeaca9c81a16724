"""Grade the one file that a command names, with its folder for what it imports."""

from __future__ import annotations

from pathlib import Path
from typing import Mapping, Sequence

from grader.api import Grader, Request
from grader.cli import COMMANDS
from grader.common.errors import GraderError
from grader.common.files import FolderFiles
from grader.common.text import suggestion
from grader.model.result import Result
from grader.report.terminal import warn_of_crashes
from grader.submission.reading import CODE_SUFFIXES, programs_among


def grade_file(
    grader: Grader,
    file: str,
    assignment: str | None = None,
    exercises: Sequence[str] = (),
    traces: bool = False,
    hints: bool = False,
) -> Result:
    path = Path(file)
    namesake = grader.pack.assignments.get(path.resolve().name) if path.is_dir() else None
    assignment = assignment or (namesake.name if namesake and namesake.subject else None)
    if path.is_dir() and assignment:
        return _grade_folder(grader, path, Request([], assignment, traces=traces, hints=hints))
    request = Request([path.name], assignment, exercises, traces=traces, hints=hints)
    result = grader._replace(hidden=[path.parent]).grade(files_around(file), request)
    for use in (each for each in result.files if each.name == path.name and each.error):
        raise GraderError(use.error)
    warn_of_crashes(result.crashes)
    return result


def _grade_folder(grader: Grader, folder: Path, request: Request) -> Result:
    """Grade a folder as one pupil's copy."""
    files = FolderFiles(folder)
    programs = programs_among(files)
    if not programs:
        raise GraderError(
            f"{folder} : ce dossier ne contient aucun fichier .py ou .ipynb. "
            f'Pour corriger les copies d\'une classe : grader classe "{folder}" --devoir NOM'
        )
    result = grader._replace(hidden=[folder]).grade(files, request._replace(files=programs))
    warn_of_crashes(result.crashes)
    errors = [use.error for use in result.files if use.error]
    return result._replace(remarks=[*result.remarks, *errors])


def files_around(file: str) -> Mapping[str, bytes]:
    """Return the files of the copy's folder, or raise an error if `file` is not one of them."""
    path = Path(file)
    if path.suffix.lower() == ".zip" or path.is_dir():
        kind = "un dossier" if path.is_dir() else "une archive"
        one_copy = "Si c'est une seule copie, ajoutez --devoir NOM. " if path.is_dir() else ""
        raise GraderError(
            f"{file} est {kind}, et non un fichier Python. {one_copy}"
            f'Pour corriger les copies d\'une classe : grader classe "{file}" --devoir NOM'
        )
    files = FolderFiles(path.parent)
    if not path.exists():
        programs = [name for name in files if name.lower().endswith(CODE_SUFFIXES)]
        hint = suggestion(path.name, [*programs, *COMMANDS])
        raise GraderError(
            f"{file} : fichier introuvable.{hint or f' Le dossier courant est {Path.cwd()}.'}"
        )
    return files
