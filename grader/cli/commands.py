"""The commands that a pupil runs. They need nothing but the pupil's half."""

from __future__ import annotations

import contextlib
import importlib
import re
import sys
from argparse import Namespace
from pathlib import Path
from typing import Iterator

from grader.api import Grader
from grader.cli.arguments import parse
from grader.cli.confinement import confined
from grader.cli.copies import grade_file
from grader.cli.packs import chosen_pack, full_pack, installed_pack
from grader.cli.tools import MissingHalfError, teachers_half
from grader.common.errors import GraderError
from grader.common.installation import COMMAND
from grader.common.text import printable
from grader.model.result import Result, Status
from grader.pack import naming
from grader.pack.full import FullPack
from grader.report import feedback, hints, statements, terminal
from grader.runner.interface import Backend

_RENDERERS = {"json": "data", "markdown": "markdown", "junit": "junit"}


def run(arguments: list[str], backend: Backend) -> int:
    """Run a command. One of the teacher's is the module of that name in `teacher/`."""
    options = parse(arguments)
    command = _PUPILS_COMMANDS.get(options.command)
    if command is None:
        with teachers_half(f"La commande {options.command}"):
            command = importlib.import_module(f"grader.cli.teacher.{options.command}").run
    return command(options, backend)


def _one_file(options: Namespace, backend: Backend) -> int:
    if options.graine is None:
        pack = chosen_pack(options.pack)
    else:
        with teachers_half("L'option --graine"):
            from grader.authoring.compiling import RedrawnPack
        pack = RedrawnPack(full_pack(options.pack), options.graine)
    if options.indice is not None and options.indice < 1:
        raise GraderError("Commande incorrecte : --indice attend un nombre, à partir de 1.")
    traces = options.trace or options.format == "markdown"
    with confined(Grader(pack, backend), options.confinement, is_own_code=True) as grader:
        result = _graded(grader, options, traces)
    if options.format == "texte":
        report = feedback.render(result, terminal.shows_colour(sys.stdout), traces)
        terminal.say(report + _next_steps(result, options))
    else:
        renderer = importlib.import_module(f"grader.report.{_RENDERERS[options.format]}")
        terminal.emit(renderer.render(result))
    if isinstance(pack, FullPack) and any(verdict.questions for verdict in result.verdicts):
        _remember_the_questions(pack.root, result)
    return _exit_status(result)


def _graded(grader: Grader, options: Namespace, traces: bool) -> Result:
    """Grade the file. A pupil gets the hints that they ask for, and a teacher every question."""
    file, assignment, exercises = options.fichier, options.devoir, options.exercice or ()
    is_for_a_pupil = grader.pack.is_indicative and options.format == "texte"
    wants_hints = is_for_a_pupil or bool(options.indice)
    result = grade_file(grader, file, assignment, exercises, traces, wants_hints)
    if not options.indice:
        return hints.held_back(result)
    namesake = grader.pack.assignment_of(Path(file).name)
    if namesake and not (assignment or exercises or result.title or hints.stuck_on(result)):
        result = grade_file(grader, file, namesake.name, (), traces, True)  # for what is missing
    return hints.held_back(result)._replace(
        remarks=[*result.remarks, *hints.told(result, options.indice)]
    )


def _remember_the_questions(root: Path, result: Result) -> None:
    with contextlib.suppress(MissingHalfError), teachers_half(""):
        from grader.storage.raised_questions import RaisedQuestion, remember

        remember(root, [RaisedQuestion(x.id, [y]) for x in result.verdicts for y in x.questions])


def _exit_status(result: Result) -> int:
    if result.passed:
        return 0
    statuses = {verdict.status for verdict in result.marked}
    return 2 if statuses - {Status.PASSED} == {Status.UNGRADED} else 1


def _next_steps(result: Result, options: Namespace) -> str:
    """Return the lines that suggest a next command, ready to be pasted."""
    if result.is_a_test:
        return ""
    pack = ["--pack", options.pack] if options.pack else []
    steps = ""
    asked = ["--exercice", *options.exercice] if options.exercice else []
    asked += ["--devoir", options.devoir] if options.devoir else []
    stuck, given = hints.stuck_on(result), options.indice or 0
    if stuck and given < len(stuck.hints):
        rank = [str(given + 1)] if given else []
        command = pasteable(options.fichier, *pack, *asked, "--indice", *rank)
        steps += f"Pour un {'autre ' if given else ''}indice : {command}\n"
    if result.passed and result.next_up:
        command = pasteable("exercices", result.next_up.name, *pack)
        steps += f"La suite, c'est « {printable(result.next_up.title)} » : {command}\n"
    problems = [verdict.problem for verdict in result.verdicts if verdict.problem]
    if not options.trace and any(problem.counterexample for problem in problems):
        command = pasteable(options.fichier, *pack, *asked, "--trace")
        steps += f"Pour dérouler l'appel pas à pas : {command}\n"
    is_a_file = not Path(options.fichier).is_dir()
    if is_a_file and len(result.verdicts) > 1 and not (result.passed and result.title):
        command = pasteable(options.fichier, *pack, "--exercice", _next_exercise(result))
        steps += f"Pour noter une seule fonction : {command}\n"
    return steps + "".join(f"{line}\n" for line in _for_the_teacher(result, pack))


def _for_the_teacher(result: Result, pack: list[str]) -> Iterator[str]:
    """Yield what is left to the teacher. With a kit, the reader is a pupil."""
    for verdict in () if result.indicative else result.verdicts:
        for reason in verdict.to_review:
            yield from feedback.wrap(f"Pour le professeur, {verdict.name} est à relire. {reason}")
        for question in verdict.questions:
            yield from feedback.wrap(f"Pour le professeur, sur {verdict.name} : {question.text}")
        if verdict.questions:
            yield f"Pour répondre : {pasteable('trancher', verdict.id, *pack)}"


def pasteable(*words: str) -> str:
    """Write one of our commands, as a shell will read it."""
    quoted = [word if re.fullmatch(r"[\w./\\-]+", word) else f'"{word}"' for word in words]
    return printable(" ".join([COMMAND, *quoted])).replace("\n", " ")


def _next_exercise(result: Result) -> str:
    """Return the id of the exercise to work on next."""
    failed = [verdict for verdict in result.marked if verdict.status is not Status.PASSED]
    attempted = [verdict for verdict in failed if verdict.attempted]
    return (attempted or failed or result.verdicts)[0].id


def _exercises(options: Namespace, backend: Backend) -> int:
    pack = chosen_pack(options.pack)
    name = options.id
    if name is None:
        terminal.say(statements.catalogue(pack))
    elif name not in pack.signatures and naming.named(naming.stem(name), pack.assignment_names):
        items = pack.assignment_named(naming.stem(name)).items
        pages = [statements.page(pack.exercise(x.exercise).asked_as(x), x.name) for x in items]
        terminal.say("\n\n".join(pages))
    else:
        signature = pack.signature_named(name)
        terminal.say(statements.page(pack.exercise(signature.id), signature.name))
    return 0


def _ci(options: Namespace, backend: Backend) -> int:
    from grader.forge import run_ci

    # The working folder is the pupil's: a pack found there is never used.
    pack = full_pack(options.pack) if options.pack else installed_pack()
    grader = Grader(pack, backend, [Path.cwd()])
    with confined(grader, options.confinement, is_own_code=True) as grader:
        return run_ci(grader, Path.cwd(), options.devoir)


_PUPILS_COMMANDS = {"": _one_file, "exercices": _exercises, "ci": _ci}
