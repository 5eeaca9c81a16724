"""`grader classe`."""

from __future__ import annotations

import contextlib
from argparse import Namespace
from functools import partial
from pathlib import Path

from grader.api import Grader
from grader.classroom.exports import Publication, wording
from grader.classroom.gradebook import State
from grader.classroom.history import Provenance
from grader.classroom.pipeline import Job, grade_class
from grader.cli.packs import full_pack, is_the_installed_one
from grader.cli.teacher.progress import shown
from grader.cli.tools import LazyTools
from grader.errors import GraderError
from grader.pack.full import FullPack, open_pack
from grader.pack.layout import installed_root, is_pack
from grader.report.console import say, warn, warn_of_crashes
from grader.runner.interface import Backend
from grader.text import counted, number, printable


def run(options: Namespace, backend: Backend) -> int:
    source = Path(options.source)
    pack = _pack(options.pack, source)
    assignment = pack.assignment_named(options.devoir)
    folder = Path(options.sortie or Path("resultats", assignment.name))
    roster = Path(options.eleves) if options.eleves else None
    grader = Grader(pack, backend, [source, folder])
    _warn_of_missing_guards(grader)
    job = Job(assignment, source, folder, roster, _origin(pack))
    publication = grade_class(grader, job, partial(shown, description="Correction"))
    lines = _summary(publication, folder)
    say("".join(printable(line).replace("\n", " ") + "\n" for line in lines))
    copies = [row.graded for row in publication.book.rows if row.graded]
    warn_of_crashes([crash for graded in copies for crash in graded.crashes])
    return 2 if publication.delivery.failed else 0


def _pack(option: str | None, source: Path) -> FullPack:
    """Even a folder that was once trusted is not, when it lies among the copies."""
    here = Path.cwd().resolve()
    if option is not None or not (is_pack(here) and here.is_relative_to(source.resolve())):
        return full_pack(option, strict=True)
    if not is_the_installed_one(here):
        warn(
            "Le pack de ce dossier est parmi les copies : il n'est pas chargé. "
            "S'il est à vous, ajoutez --pack ."
        )
    return open_pack(installed_root(), LazyTools())


def _origin(pack: FullPack) -> Provenance:
    """The installed pack is the same one from one version, and one machine, to the next."""
    if pack.root == installed_root():
        return Provenance("celui d'origine", "origine", pack.index.fingerprint)
    return Provenance.of(pack.root, pack.index.fingerprint)


def _warn_of_missing_guards(grader: Grader) -> None:
    try:
        worker = grader.backend.start(grader.policy)
    except OSError:
        raise GraderError(
            "Le processus isolé qui exécute les copies n'a pas pu démarrer."
        ) from None
    with contextlib.closing(worker):
        for guard in worker.missing_guards:
            say(
                f"Attention : ce système n'offre pas {guard}, et les copies sont moins confinées.\n"
            )


def _summary(publication: Publication, folder: Path) -> list[str]:
    book, overview, delivery = publication.book, publication.overview, publication.delivery
    states = [row.state for row in book.rows if not row.is_adjusted]
    lines = [
        f"{book.assignment.title} : {counted(len(overview.marks), 'note')}, "
        f"{states.count(State.TO_CHECK)} à vérifier, "
        f"{counted(states.count(State.MISSING), 'non rendu')}."
    ]
    if overview.marks:
        lines.append(f"Moyenne : {number(overview.mean)}/{number(book.scale)}.")
    lines += _section("À regarder :", wording.to_look_at(book))
    if publication.changes is not None:
        changes = publication.changes or ["aucune note n'a changé"]
        lines += _section("Depuis la correction précédente :", changes)
    moved = [f"{name} → {place}" for name, place in delivery.set_aside.items()]
    lines += _section("Mis de côté, car vous l'avez écrit ou modifié :", moved)
    failed = [f"{name} : {why}" for name, why in delivery.failed.items()]
    lines += _section("Non écrit. Fermez le fichier, puis relancez la commande :", failed)
    return [
        *lines,
        "",
        f"Le bilan : {folder / 'index.html'}",
        f"Pour changer une note : {publication.adjustments}",
    ]


def _section(title: str, items: list[str]) -> list[str]:
    return ["", title, *(f"  {item}" for item in items)] if items else []
