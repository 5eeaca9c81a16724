"""`grader nouveau ID --depuis FICHIER.py`, or a whole folder."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path

from grader.authoring.compiling import compile_pack
from grader.authoring.parallel import each
from grader.cli.packs import named_root
from grader.cli.teacher.progress import shown
from grader.cli.tools import LazyTools
from grader.crashes import how_to_report, traceback_of
from grader.errors import GraderError
from grader.files import read_bytes
from grader.importing.folders import exercise_files
from grader.importing.formats import main_file
from grader.importing.importer import Imported, Importer, Summary
from grader.importing.installing import Assignment, Target
from grader.pack.layout import EXERCISES
from grader.report.console import say
from grader.runner.interface import Backend
from grader.text import counted, printable


def import_files(name: str, source: Path, root: Path, backend: Backend) -> int:
    target = Target(root.resolve())
    target.refuse_taken_names("import" if source.is_dir() else name, {})
    importer = Importer(target, backend, LazyTools())
    if source.is_dir():
        return _of_a_folder(importer, name, source)
    read_bytes(source)
    if source.suffix.lower() != ".py":
        raise GraderError(f"{source} : il faut un fichier .py, ou un dossier qui en contient.")
    if sys.stderr.isatty():
        print(f"Import de {printable(source.name)}…", file=sys.stderr)
    imported = importer.imported(name, main_file(source))
    _install(target, [imported])
    _tell([*_account(imported), "", *_next_steps(imported, root)])
    return 0


def _of_a_folder(importer: Importer, name: str, folder: Path) -> int:
    jobs = list(exercise_files(name, folder).items())
    outcomes = shown(each(partial(_attempt, importer), jobs), len(jobs), "Import")
    done: list[Imported] = []
    refusals = []
    for outcome in outcomes:
        outcome = _reserved(importer.target, outcome) if isinstance(outcome, Imported) else outcome
        if isinstance(outcome, Imported):
            done.append(outcome)
        else:
            refusals.append(f"✗ {outcome}")
    if done:
        _install(importer.target, done)
    reviews = [summary.review for imported in done for summary in imported.summaries]
    count = f"{counted(len(done), 'devoir importé')}, {counted(len(refusals), 'fichier refusé')}."
    lines = [*(line for imported in done for line in _account(imported)), "", *refusals, count]
    if done:
        caught, unseen = sum(x.caught for x in reviews), sum(x.unseen for x in reviews)
        lines += [_of_the_mutants(caught, unseen), *_next_steps(done[0], importer.target.root)]
    _tell(lines)
    return 2 if not done else 1 if refusals else 0


def _attempt(importer: Importer, job: tuple[str, Path]) -> Imported | str:
    """One file's fault, or ours, does not stop the others."""
    name, path = job
    try:
        return importer.imported(name, path)
    except GraderError as error:
        return str(error) if path.stem in str(error) else f"{path} : {error}"
    except Exception as error:
        return f"{path} : le correcteur a eu une panne. {how_to_report([traceback_of(error)])}"


def _reserved(target: Target, imported: Imported) -> Imported | str:
    try:
        target.refuse_taken_names(imported.name, imported.functions)
    except GraderError as error:
        return str(error)
    target.reserve(_assignment(imported))
    return imported


def _assignment(imported: Imported) -> Assignment:
    return Assignment(imported.name, imported.title, list(imported.functions), imported.files)


def _install(target: Target, imported: list[Imported]) -> None:
    target.install(list(map(_assignment, imported)))
    compile_pack(named_root(str(target.root)))


def _account(imported: Imported) -> list[str]:
    lines = [f"✓ Devoir {imported.name}"]
    lines += [f"    {_of_an_exercise(summary)}" for summary in imported.summaries]
    return lines + [f"    À savoir : {note}" for note in imported.notes]


def _of_an_exercise(summary: Summary) -> str:
    line = f"{summary.header} : {counted(summary.tests, 'test')} à vous"
    if not summary.guessed:
        return f"{line}."
    line += f", {summary.guessed} cas {'devinés' if summary.guessed > 1 else 'deviné'}."
    review = summary.review
    return f"{line} {_of_the_mutants(review.caught, review.unseen)}" if review.caught else line


def _of_the_mutants(caught: int, unseen: int) -> str:
    return (
        f"Variantes de la solution qui passent vos tests : {unseen}, dont {caught} prises en faute."
    )


def _next_steps(imported: Imported, root: Path) -> list[str]:
    pack = "" if root.resolve() == Path.cwd().resolve() else f' --pack "{root}"'
    steps = [f"Pour le donner aux élèves : grader kit DOSSIER --devoir {imported.name}{pack}"]
    if any(summary.guessed for summary in imported.summaries):
        first = Path(EXERCISES, f"{next(iter(imported.functions))}.yml")
        steps.insert(0, f"Relisez les entrées devinées, dans {first}, puis retirez-y a_confirmer.")
    return steps


def _tell(lines: list[str]) -> None:
    say("".join(printable(line).replace("\n", " ") + "\n" for line in lines))
