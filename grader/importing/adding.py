"""Import a file, a folder or a subject, and sum it up for the teacher. Nothing is written yet."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.authoring.boundary import Boundary, map_in_boundaries
from grader.common.errors import GraderError, how_to_report, traceback_of
from grader.common.files import read_bytes
from grader.common.text import counted
from grader.importing.importer import (
    ExerciseSummary,
    ImportedAssignment,
    exercise_files,
    import_file,
)
from grader.importing.read.sections import main_file, text_or_nothing
from grader.importing.subject.importer import import_subject
from grader.importing.write.installing import NewAssignment, TargetPack
from grader.judge.techniques import phrase_of_all
from grader.report.feedback import points_of
from grader.runner.interface import Backend

_Outcome = ImportedAssignment | str  # or why its file is refused
Progress = Callable[[Iterable[_Outcome], int], Iterable[_Outcome]]


class Addition(NamedTuple):
    """What is ready to be installed in a pack."""

    assignments: Sequence[NewAssignment]
    summary: list[str]
    has_refusals: bool = False


def subject(
    target: TargetPack, backend: Backend, name: str, corrected: Path, pupils: Path
) -> Addition:
    target.refuse_taken_names(name, {})
    imported = import_subject(target, backend, name, corrected, pupils)
    points = imported.points(target.scale)
    lines = [f"✓ Devoir {imported.name}"]
    lines += [
        f"    {what} ({points_of(points[id])}) : {how}"
        for id, (what, how) in imported.summary.items()
    ]
    lines += [f"    À savoir : {note}" for note in imported.notes]
    return Addition([imported], lines)


def file(target: TargetPack, name: str, source: Path) -> Addition:
    target.refuse_taken_names(name, {})
    text_or_nothing.cache_clear()  # the teacher's page lives on, and its files change
    read_bytes(source)
    if source.suffix.lower() not in (".py", ".ipynb", ".md"):
        raise GraderError(
            f"{source} : il faut un fichier .py, .ipynb ou .md, ou un dossier qui en contient."
        )
    with closing(Boundary()) as boundary:
        imported = import_file(target, boundary, name, main_file(source))
    return Addition([imported], _summary_of(imported))


def folder(target: TargetPack, name: str, source: Path, progress: Progress) -> Addition:
    """Import each file as an assignment, whose name starts with `name`."""
    text_or_nothing.cache_clear()
    jobs = list(exercise_files(name, source).items())
    importing = map_in_boundaries(partial(_try_to_import, target), jobs, Boundary)
    outcomes = list(progress(importing, len(jobs)))  # before `target` changes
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
        lines.append(
            _of_the_mutants(sum(x.caught for x in reviews), sum(x.unseen for x in reviews))
        )
    return Addition(done, lines, bool(refusals))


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
