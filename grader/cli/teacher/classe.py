"""`grader classe`: grade a class, and say what was written."""

from __future__ import annotations

from argparse import Namespace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from grader.api import Grader
from grader.classroom import desks
from grader.classroom.adjustments.facts import stored_facts
from grader.classroom.gradebook import Gradebook
from grader.classroom.pipeline import ClassJob, grade_class
from grader.classroom.results import USUAL_FOLDER
from grader.cli.commands import pasteable
from grader.cli.confinement import confined
from grader.cli.packs import full_pack, is_the_installed_one
from grader.cli.teacher.printing import of_a_delivery, say_lines, section, with_progress
from grader.cli.tools import LazyTools
from grader.pack.full import FullPack, open_pack
from grader.pack.layout import installed_root, is_pack
from grader.report.terminal import warn, warn_of_crashes
from grader.runner.interface import Backend
from grader.storage.raised_questions import RaisedQuestion, remember

if TYPE_CHECKING:  # it is loaded while the copies are graded
    from grader.classroom.exports import Publication


def run(options: Namespace, backend: Backend) -> int:
    source = Path(options.source)
    pack = _pack(options.pack, source)
    assignment = pack.assignment_named(options.devoir)
    folder = Path(options.sortie or Path(USUAL_FOLDER, assignment.name))
    roster = Path(options.eleves) if options.eleves else None
    grader = Grader(pack, backend, [source, folder])
    desk = desks.notes_of(pack)
    facts = stored_facts(desk.facts, assignment.name)
    job = ClassJob(assignment, source, folder, roster, desk.origin, options.forcer, facts)
    with confined(grader, options.confinement, is_own_code=False) as grader:
        publication = grade_class(grader, job, partial(with_progress, description="Correction"))
    say_lines(_summary(publication, folder))
    _ask(publication.book, pack, options.pack)
    copies = [graded for row in publication.book.rows for graded in row.attempts.copies]
    warn_of_crashes([crash for graded in copies for crash in graded.crashes])
    return 2 if publication.delivery.failed else 0


def _pack(option: str | None, source: Path) -> FullPack:
    """Open the pack. One that lies among the copies is not trusted, even if it once was."""
    here = Path.cwd().resolve()
    if option is not None or not (is_pack(here) and here.is_relative_to(source.resolve())):
        return full_pack(option, strict=True)
    if not is_the_installed_one(here):
        warn(
            "Le pack de ce dossier est parmi les copies : il n'est pas chargé. "
            "S'il est à vous, ajoutez --pack ."
        )
    return open_pack(installed_root(), LazyTools())


def _summary(publication: Publication, folder: Path) -> list[str]:
    from grader.classroom.exports import wording

    book, overview, delivery = publication.book, publication.overview, publication.delivery
    lines = wording.summary(book, overview)
    lines += section("À regarder :", wording.to_look_at(book))
    lines += section("À noter à la main, d'après index.html :", wording.left_to_mark(book))
    lines += section("À relire avant de signer :", wording.to_review(book))
    lines += section("Essais et retards :", wording.timing(book))
    if publication.changes is not None:
        changes = publication.changes or ["aucune note n'a changé"]
        lines += section("Depuis la correction précédente :", changes)
    return [
        *lines,
        *of_a_delivery(delivery),
        "",
        f"Le bilan : {folder / 'index.html'}",
        f"Pour changer une note : {publication.adjustments}",
    ]


def _ask(book: Gradebook, pack: FullPack, option: str | None) -> None:
    """End with the open questions, and remember them for `trancher`."""
    from grader.classroom.exports import wording

    if not book.questions:
        return
    questions = section("À trancher :", wording.questions(book))
    if option and Path(option).is_file():
        say_lines([*questions, "Répondez dans votre page, puis téléchargez de nouveau ce fichier."])
        return
    raised = [RaisedQuestion(x.exercise, x.calls, wording.stakes(x)) for x in book.questions]
    remember(pack.root, raised)
    command = pasteable("trancher", *(["--pack", option] if option else []))
    say_lines([*questions, f"Pour répondre : {command}"])
