"""The entries of a kit that are scripts, not commands: an editor's Run button, Classroom 50."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Callable

from grader.api import Grader
from grader.cli import guarded
from grader.cli.copies import grade_file
from grader.cli.packs import installed_pack
from grader.common.errors import GraderError
from grader.common.text import printable
from grader.forge import run_classroom50
from grader.model.result import Result
from grader.report import feedback, hints
from grader.report.terminal import say
from grader.runner.interface import Backend
from grader.submission.reading import CODE_SUFFIXES, programs_among

_CHANGED = "Ton fichier a changé : exécute de nouveau corriger.py."


def launch(kit: str) -> Callable[..., None]:
    """Grade the file saved last, in the kit or, as it may be read-only, in the working folder.

    Return the function that gives the next hint, which the pupil calls in their editor's console.
    """
    graded: list[tuple[Path, float, Result]] = []
    journal = hints.Journal()

    def give_a_hint(*ignored: object) -> None:
        for path, saved, result in graded:
            is_stale = not path.exists() or path.stat().st_mtime != saved
            hint = _CHANGED if is_stale else journal.next_hint(result)
            say("".join(f"{line}\n" for line in feedback.wrap(hint)))

    def command(backend: Backend) -> int:
        try:
            path, result = _latest_work(Grader(installed_pack(), backend), Path(kit))
        except GraderError as error:
            say(printable(f"{error}\n"))
            return 2
        saved = time.strftime("le %d/%m/%Y à %H:%M:%S", time.localtime(path.stat().st_mtime))
        say(printable(f"Fichier corrigé : {path}, enregistré {saved}.\n\n"))
        say(feedback.render(hints.held_back(result), traces=True))  # a Run button takes no option
        say(hints.invitation(result, "tape indice() dans la console"))
        graded.append((path, path.stat().st_mtime, result))
        return 0

    guarded(command)
    return give_a_hint


def _latest_work(grader: Grader, kit: Path) -> tuple[Path, Result]:
    subjects = {
        kit / each.name if (kit / each.name).is_dir() else kit: each.name
        for each in grader.pack.assignments.values()
        if each.subject
    }
    folders = (kit, Path.cwd(), *subjects)
    paths = {path for folder in folders for path in folder.iterdir() if path.is_file()}
    programs = sorted(path for path in paths if path.suffix.lower() in CODE_SUFFIXES)
    for path in sorted(programs, key=lambda path: path.stat().st_mtime, reverse=True):
        if path.parent in subjects and programs_among([path.name]):
            return path, grade_file(
                grader, str(path.parent), subjects[path.parent], traces=True, hints=True
            )
        try:
            result = grade_file(grader, str(path), traces=True, hints=True)
        except GraderError:
            if grader.pack.assignment_of(path.name):
                raise
            continue
        if result.verdicts:
            return path, result
    raise GraderError(f"Aucun exercice à corriger dans {kit}. As-tu enregistré ton fichier ?")


def classroom50() -> int:
    """Grade the working folder for Classroom 50, and return the exit status."""

    def command(backend: Backend) -> int:
        return run_classroom50(Grader(installed_pack(), backend, [Path.cwd()]), Path.cwd())

    return guarded(command)
