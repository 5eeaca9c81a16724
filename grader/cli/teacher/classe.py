"""`python -m grader classe`."""

from __future__ import annotations

import contextlib
from argparse import Namespace
from pathlib import Path

from grader.classroom import adjustments
from grader.classroom.gradebook import Gradebook, State, adjust, join
from grader.classroom.grading import grade_all
from grader.classroom.inventory import RESULTS_MANIFEST, Entry, list_source
from grader.classroom.layouts import Download, recognise
from grader.classroom.overview import overview
from grader.classroom.publishing import changes, is_another_class, previous_results, publish
from grader.classroom.roster import Roster, read_roster
from grader.cli.teacher.progress import shown
from grader.cli.wiring import chosen_pack, engine_for
from grader.errors import GraderError
from grader.files import read_bytes
from grader.outputs import Delivery, Outputs
from grader.pack.opening import Pack, installed_root, is_pack
from grader.report.console import say
from grader.sandbox.session import Sandbox
from grader.text import counted, number, printable


def run(options: Namespace) -> int:
    source = Path(options.source)
    pack = _pack(options.pack, source)
    assignment = pack.assignment_named(options.devoir)
    folder = Path(options.sortie or Path("resultats", assignment.name))
    outputs = Outputs(folder, RESULTS_MANIFEST, assignment.name)
    if outputs.previous_label not in (None, assignment.name):
        raise GraderError(
            f"{folder} contient les résultats du devoir {outputs.previous_label}. Choisissez une autre --sortie."
        )
    entries = list_source(source)
    _keep_out_of_copies(folder, source, entries)
    download = recognise(entries, source.resolve().name, pack)
    roster = _roster(options.eleves, download)
    adjusted = adjustments.read_adjustments(folder / adjustments.FILE, pack.index.scale)
    engine = engine_for(pack, source, folder)
    with Sandbox(engine.policy) as sandbox:
        for guard in sandbox.missing_guards():
            say(f"Attention : ce Linux n'offre pas {guard}, et les copies sont moins bien confinées.\n")
    with contextlib.closing(grade_all(engine, assignment, download)) as grading:
        copies = list(shown(grading, len(download.hand_ins), "Correction"))
    book = Gradebook(assignment, pack.index.scale, [], download.strays)
    join(book, copies, roster)
    if not any(row.graded for row in book.rows):
        refused = "".join(f"\n  {entry.path} : {entry.refusal}" for entry in book.strays[:10])
        raise GraderError(f"{source} : aucune copie (fichier .py ou .ipynb) ne s'y trouve.{refused}")
    before, had_a_copy = previous_results(folder)
    if is_another_class(book, had_a_copy):
        if adjusted:
            raise GraderError(
                f"{folder} contient les résultats d'autres copies, avec vos ajustements. Rien n'a été modifié. "
                "Pour une autre classe, changez --sortie ; une copie en retard se range avec les autres."
            )
        book.warnings.append(
            f"Les résultats d'autres copies étaient ici. Ils sont dans {outputs.retire(adjustments.FILE)}."
        )
        before = None
    adjust(book, adjusted)
    changed = [] if before is None else changes(book, before)
    delivery = publish(book, roster, outputs, changed)
    lines = _summary(book, delivery, changed if before is not None else None, folder)
    say("".join(printable(line).replace("\n", " ") + "\n" for line in lines))
    return 2 if delivery.failed else 0


def _pack(option: str | None, source: Path) -> Pack:
    here = Path.cwd()
    if option is None and is_pack(here) and source.resolve() in (here, *here.parents):
        say("Le pack de ce dossier est parmi les copies : il n'est pas chargé. S'il est à vous, ajoutez --pack .\n")
        option = str(installed_root())
    return chosen_pack(option)


def _keep_out_of_copies(folder: Path, source: Path, entries: list[Entry]) -> None:
    folder, source = folder.resolve(), source.resolve()
    inside = folder.relative_to(source).parts[:1] if folder.is_relative_to(source) else None
    if inside is not None and any(entry.parts[: len(inside)] == inside and not entry.harmless for entry in entries):
        raise GraderError(f"{folder} : les résultats ne peuvent pas être écrits parmi les copies. Changez --sortie.")


def _roster(option: str | None, download: Download) -> Roster | None:
    if option is not None:
        return read_roster(option, read_bytes(Path(option)))
    return read_roster(download.roster.path, download.roster.read()) if download.roster else None


def _summary(book: Gradebook, delivery: Delivery, changed: list[str] | None, folder: Path) -> list[str]:
    figures = overview(book)
    states = [row.state for row in book.rows]
    lines = [
        f"{book.assignment.title} : {counted(len(figures.marks), 'note')}, {states.count(State.TO_CHECK)} à vérifier, "
        f"{states.count(State.MISSING)} non rendu{'s' * (states.count(State.MISSING) > 1)}."
    ]
    lines += [f"Moyenne : {number(figures.mean)}/{number(book.scale)}."] if figures.marks else []
    doubts = [*book.warnings, *(f"{row.name} : {' '.join(row.doubts)}" for row in book.doubtful)]
    doubts += [f"{entry.path} n'est pas noté : {entry.refusal}." for entry in book.strays if not entry.harmless]
    sections = {
        "À regarder :": doubts,
        "Depuis la correction précédente :": [] if changed is None else changed or ["aucune note n'a changé"],
        "Mis de côté, car vous l'avez écrit ou modifié :": [f"{name} → {place}" for name, place in delivery.set_aside],
        "Non écrit. Fermez le fichier, puis relancez la commande :": [
            f"{name} : {why}" for name, why in delivery.failed
        ],
    }
    for title, items in sections.items():
        lines += ["", title, *(f"  {item}" for item in items)] if items else []
    return [*lines, "", f"Le bilan : {folder / 'index.html'}", f"Pour changer une note : {folder / adjustments.FILE}"]
