"""The commands that a pupil runs. They need nothing but the pupil's half."""

from __future__ import annotations

import importlib
import sys
from argparse import Namespace
from pathlib import Path

from grader.cli import COMMANDS
from grader.cli.arguments import parse
from grader.cli.wiring import chosen_pack, engine_for, load_teachers_command, teachers_half
from grader.errors import GraderError
from grader.pack.opening import KIT_BANKS, installed_root
from grader.report import console, text
from grader.result import Result, Status
from grader.sandbox.process import Process
from grader.submission.module import Submission, beside, open_module
from grader.text import nearest, printable

_FORMATS = {"json": "data", "markdown": "markdown", "junit": "junit"}


def run(arguments: list[str], started: Process | None) -> int:
    options = parse(arguments)
    if options.command == "":
        return grade(options, started)
    if options.command == "exercices":
        return exercises(options)
    if options.command == "ci":
        from grader.forge.ci import run_ci

        # The working folder is the pupil's: a pack found there is not to be trusted.
        pack = chosen_pack(options.pack or (None if KIT_BANKS.is_dir() else str(installed_root())))
        return run_ci(engine_for(pack, Path.cwd()), Path.cwd(), options.devoir)
    return load_teachers_command(options.command)(options)


def open_submission(file: str) -> Submission:
    path = Path(file)
    if path.suffix.lower() == ".zip" or path.is_dir():
        raise GraderError(
            f"{file} est {'un dossier' if path.is_dir() else 'une archive'}, et non un fichier Python. "
            f'Pour corriger les copies d\'une classe : python -m grader classe "{file}" --devoir NOM'
        )
    if not path.exists():
        files = [other.name for other in path.parent.glob("*") if other.suffix.lower() in (".py", ".ipynb")]
        close = nearest(path.name, [*files, *COMMANDS])
        hint = f" Le nom le plus proche est « {close} »." if close else f" Le dossier courant est {Path.cwd()}."
        raise GraderError(f"{file} : fichier introuvable.{hint}")
    return Submission(path.name, [open_module(path, beside(path.parent))])


def grade_file(
    file: str,
    pack_folder: str | None,
    assignment_name: str | None,
    exercise_names: list[str] | None,
    seed: int | None = None,
    started: Process | None = None,
) -> Result:
    submission = open_submission(file)
    pack = chosen_pack(pack_folder)
    assignment = None if assignment_name is None else pack.assignment_named(assignment_name)
    ids = [pack.signature_named(name, submission.name).id for name in exercise_names or []]
    if seed is not None:
        with teachers_half("L'option --graine"):
            from grader.authoring.compiling import RedrawnPack
        pack = RedrawnPack(pack, seed)
    return engine_for(pack, Path(file).parent).grade(submission, assignment, ids, started)


def grade(options: Namespace, started: Process | None) -> int:
    result = grade_file(options.fichier, options.pack, options.devoir, options.exercice, options.graine, started)
    if options.format == "texte":
        console.say(text.render(result, console.shows_colour(sys.stdout)) + _next_step(result, options.fichier))
    else:
        console.emit(importlib.import_module(f"grader.report.{_FORMATS[options.format]}").render(result))
    if result.passed:
        return 0
    return 2 if {verdict.status for verdict in result.verdicts} - {Status.PASSED} == {Status.UNGRADED} else 1


def _next_step(result: Result, file: str) -> str:
    """How to grade one function alone, where there are several."""
    if len(result.verdicts) < 2 or (result.passed and result.title):
        return ""
    first = min(result.verdicts, key=lambda verdict: (verdict.status is Status.PASSED, not verdict.attempted))
    quoted = file if all(letter.isalnum() or letter in "._-/\\" for letter in file) else f'"{file}"'
    command = f"python -m grader {printable(quoted)} --exercice {first.id}".replace("\n", " ")
    return f"Pour noter une seule fonction : {command}\n"


def exercises(options: Namespace) -> int:
    from grader.report import statements

    pack = chosen_pack(options.pack)
    assignment = options.id not in pack.signatures and pack.assignment_of(options.id or "")
    if options.id is None:
        console.say(statements.catalogue(pack))
    elif assignment:
        console.say("\n\n".join(statements.page(pack.exercise(item.exercise), item.name) for item in assignment.items))
    else:
        signature = pack.signature_named(options.id)
        console.say(statements.page(pack.exercise(signature.id), signature.name))
    return 0
