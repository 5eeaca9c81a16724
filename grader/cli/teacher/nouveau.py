"""Run `grader nouveau`: start an exercise from a model, or import a teacher's own files."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from grader.authoring.boundary import Boundary, map_in_boundaries
from grader.authoring.compiling import compile_pack
from grader.authoring.scaffold import copy_pack, new_exercise_files
from grader.authoring.sources import yaml_files
from grader.cli.packs import authors_root, named_root
from grader.cli.teacher.printing import say_lines, with_progress
from grader.cli.tools import LazyTools
from grader.common.errors import GraderError, how_to_report, traceback_of
from grader.common.files import read_bytes, write_whole
from grader.common.text import counted, printable
from grader.importing.importer import (
    ExerciseSummary,
    ImportedAssignment,
    exercise_files,
    import_file,
)
from grader.importing.read.sections import main_file
from grader.importing.subject.importer import import_subject
from grader.importing.write.installing import NewAssignment, TargetPack
from grader.judge.techniques import phrase_of_all
from grader.pack.full import open_pack
from grader.pack.layout import CONFIG, is_pack
from grader.pack.naming import named
from grader.report.feedback import points_of
from grader.report.terminal import say
from grader.runner.interface import Backend


def run(options: Namespace, backend: Backend) -> int:
    if options.depart:
        return _import_a_subject(options, backend)
    if options.depuis and _is_a_path(options.depuis, options.pack):
        return _import_files(options.id, Path(options.depuis), Path(options.pack or "."))
    pack = open_pack(authors_root(options.pack), LazyTools())
    files = new_exercise_files(pack, options.id, options.depuis)
    target = Path(options.pack or ".")
    if not is_pack(target):
        copy_pack(pack.root, target)
        named_root(str(target))
        say("Le pack d'origine a été copié dans ce dossier : vous pouvez l'adapter.\n")
    for path, text in files.items():
        write_whole(target / path, text.encode())
        say(f"Écrit : {target / path}\n")
    say(
        f"Modifiez ces deux fichiers, puis lancez : grader verifier {options.id}\n"
        f"Pour le donner à une classe, ajoutez-le à un devoir dans {CONFIG}.\n"
    )
    return 0


def _is_a_path(model: str, pack: str | None) -> bool:
    """Tell whether `--depuis` names a path. A bare word is an exercise, or else a folder."""
    if not model.isidentifier():
        return True
    if not Path(model).is_dir():
        return False
    root = Path(pack) if pack else authors_root(None)
    return not named(model, [path.stem for path in yaml_files(root)])


def _import_a_subject(options: Namespace, backend: Backend) -> int:
    if not options.depuis:
        raise GraderError("--depart donne le sujet des élèves. Ajoutez --depuis, pour son corrigé.")
    root = Path(options.pack or ".")
    target = TargetPack(root.resolve(), options.id)
    target.refuse_taken_names(options.id, {})
    sides = Path(options.depuis), Path(options.depart)
    imported = import_subject(target, backend, options.id, *sides)
    points = imported.points(target.scale)
    lines = [f"✓ Devoir {imported.name}"]
    lines += [
        f"    {what} ({points_of(points[id])}) : {how}"
        for id, (what, how) in imported.summary.items()
    ]
    lines += [f"    À savoir : {note}" for note in imported.notes]
    _install(target, [imported], [*lines, "", *_next_steps(imported, root)])
    return 0


def _import_files(name: str, source: Path, root: Path) -> int:
    """Import a file or a folder into the pack at `root`, and return the exit status."""
    target = TargetPack(root.resolve(), name)
    target.refuse_taken_names("import" if source.is_dir() else name, {})
    if source.is_dir():
        return _import_folder(target, name, source)
    read_bytes(source)
    if source.suffix.lower() not in (".py", ".ipynb", ".md"):
        raise GraderError(
            f"{source} : il faut un fichier .py, .ipynb ou .md, ou un dossier qui en contient."
        )
    if sys.stderr.isatty():
        print(f"Import de {printable(source.name)}…", file=sys.stderr)
    with closing(Boundary()) as boundary:
        imported = import_file(target, boundary, name, main_file(source))
    _install(target, [imported], [*_summary_of(imported), "", *_next_steps(imported, root)])
    return 0


def _import_folder(target: TargetPack, name: str, folder: Path) -> int:
    jobs = list(exercise_files(name, folder).items())
    importing = map_in_boundaries(partial(_try_to_import, target), jobs, Boundary)
    outcomes = list(with_progress(importing, len(jobs), "Import"))  # before `target` changes
    done: list[ImportedAssignment] = []
    refusals = []
    for outcome in outcomes:
        if isinstance(outcome, str):
            refusals.append(f"✗ {outcome}")
            continue
        try:
            target.reserve(outcome)
            done.append(outcome)
        except GraderError as error:
            refusals.append(f"✗ {error}")
    reviews = [summary.review for imported in done for summary in imported.summaries]
    count = f"{counted(len(done), 'devoir importé')}, {counted(len(refusals), 'fichier refusé')}."
    lines = [*(line for imported in done for line in _summary_of(imported)), "", *refusals, count]
    if done:
        caught, unseen = sum(x.caught for x in reviews), sum(x.unseen for x in reviews)
        lines += [_of_the_mutants(caught, unseen), *_next_steps(done[0], target.root)]
        _install(target, done, lines)
    else:
        say_lines(lines)
    return 2 if not done else 1 if refusals else 0


def _try_to_import(
    target: TargetPack, boundary: Boundary, job: tuple[str, Path]
) -> ImportedAssignment | str:
    """Import one file, or return why not: its fault, or ours, does not stop the others."""
    name, path = job
    try:
        return import_file(target, boundary, name, path)
    except GraderError as error:
        return str(error) if path.stem in str(error) else f"{path} : {error}"
    except Exception as error:
        return f"{path} : le correcteur a eu une panne. {how_to_report([traceback_of(error)])}"


def _install(target: TargetPack, imported: Sequence[NewAssignment], summary: list[str]) -> None:
    """Write the assignments. Until the summary is shown, the same command can be run again."""
    with target.installing(imported):
        compile_pack(named_root(str(target.root)))
        say_lines(summary)


def _summary_of(imported: ImportedAssignment) -> list[str]:
    lines = [f"✓ Devoir {imported.name}"]
    for summary in imported.summaries:
        lines.append(f"    {_of_an_exercise(summary)}")
        if summary.techniques:
            asked = phrase_of_all(summary.techniques)
            lines.append(f"    L'énoncé demande {asked} : ce sera vérifié.")
        if summary.weakness:
            lines.append(f"    {summary.weakness} Qui a tous les points sera « à relire ».")
    return lines + [f"    À savoir : {note}" for note in imported.notes]


def _of_an_exercise(summary: ExerciseSummary) -> str:
    line = f"{summary.header} : {counted(summary.tests, 'test')} à vous"
    if not summary.drawn:
        return f"{line}."
    line += f", {summary.drawn} cas {'tirés' if summary.drawn > 1 else 'tiré'}."
    review = summary.review
    return f"{line} {_of_the_mutants(review.caught, review.unseen)}" if review.caught else line


def _of_the_mutants(caught: int, unseen: int) -> str:
    taken = f"{caught} {'prises' if caught > 1 else 'prise'} en faute"
    return f"Variantes de la solution qui passent vos tests : {unseen}, dont {taken}."


def _next_steps(imported: NewAssignment, root: Path) -> list[str]:
    pack = "" if root.resolve() == Path.cwd().resolve() else f' --pack "{root}"'
    return [f"Pour le donner aux élèves : grader kit DOSSIER --devoir {imported.name}{pack}"]
