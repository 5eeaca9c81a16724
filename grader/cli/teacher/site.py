"""`grader site` writes the pupil's page or the teacher's."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

from grader.cli.packs import full_pack
from grader.cli.teacher.handouts import (
    chosen_assignments,
    say_what_a_test_checks,
    say_what_was_left,
)
from grader.common.errors import GraderError
from grader.common.text import listed, number
from grader.kit.graded_test import GradedTest
from grader.report.terminal import say
from grader.runner.interface import Backend
from grader.site.build import pupils_page, writing
from grader.site.build.document import PAGE


def run(options: Namespace, backend: Backend) -> int:
    if options.controle and options.professeur:
        raise GraderError(
            "--controle et --professeur ne vont pas ensemble : un contrôle est une page pour les "
            "élèves, et la vôtre contient les corrections."
        )
    maximum = _maximum(options)
    folder = Path(options.dossier)
    if options.vide:
        return _write_an_empty_page(options, folder)
    pack = full_pack(options.pack, strict=True)
    if options.controle:
        pack = GradedTest(pack)
    if options.professeur:
        assignments = chosen_assignments(pack, options.devoir or list(pack.assignments))
        delivery = writing.page_for_teachers(pack, [each.name for each in assignments], folder)
        advice = "Elle contient les corrections : ne la publiez pas, et ne la donnez à aucun élève."
    else:
        assignments = chosen_assignments(pack, options.devoir or pack.index.handed_out)
        delivery = writing.page_for_pupils(pack, assignments, folder, maximum)
        advice = "Ce fichier suffit : donnez-le aux élèves, ou mettez-le en ligne."
    say(f"Page écrite dans {folder / PAGE}, pour {listed(each.name for each in assignments)}.\n")
    say_what_was_left(delivery)
    say_what_a_test_checks(pack, assignments)
    say(f"{advice}\n")
    if maximum and pupils_page.SCORM not in (*delivery.failed, *delivery.kept):
        say(_scorm_advice(folder / pupils_page.SCORM, maximum, options.controle))
    return 2 if delivery.failed or delivery.kept else 0


def _write_an_empty_page(options: Namespace, folder: Path) -> int:
    if not options.professeur or options.devoir or options.pack:
        raise GraderError("--vide va avec --professeur, et sans --devoir ni --pack.")
    delivery = writing.page_for_teachers(None, [], folder)
    say(f"Page écrite dans {folder / PAGE}, sans aucun exercice : elle peut être publiée.\n")
    say_what_was_left(delivery)
    return 2 if delivery.failed or delivery.kept else 0


def _maximum(options: Namespace) -> int | None:
    """Return the maximum grade of the SCORM activity, or None if no package is asked for."""
    most = pupils_page.USUAL_MAXIMUM
    asked: int | None = options.note_max
    if options.controle:
        if asked is not None:
            raise GraderError("--note-max ne va pas avec --controle, qui n'envoie aucune note.")
        return most if options.scorm else None
    if asked is None:
        return _ask_for_maximum() if options.scorm else None
    if not options.scorm:
        raise GraderError("--note-max règle la note envoyée à Moodle ou Éléa : ajoutez --scorm.")
    if not 1 <= asked <= most:
        raise GraderError(f"--note-max attend un nombre de 1 à {most}, et non {asked}.")
    return asked


def _ask_for_maximum() -> int:
    """Ask for the activity's maximum grade. Without a terminal, return that of a new activity."""
    most = pupils_page.USUAL_MAXIMUM
    while sys.stdin.isatty() and sys.stdout.isatty():
        say(f"Quelle sera la « Note maximale » de l'activité, de 1 à {most} ? ")
        sys.stdout.flush()
        answer = sys.stdin.readline()
        if not answer:
            raise GraderError("Il faut la note maximale de l'activité : ajoutez --note-max 20.")
        if answer.strip().isdecimal() and 1 <= int(answer) <= most:
            return int(answer)
    return most


def _scorm_advice(path: Path, maximum: int, is_a_test: bool) -> str:
    megabytes = number(round(path.stat().st_size / 2**20, 1))
    other = 20 if maximum == pupils_page.USUAL_MAXIMUM else pupils_page.USUAL_MAXIMUM
    marks = (
        f"Il note sur {maximum} : la « Note maximale » de l'activité doit être {maximum}, "
        "car Moodle ne convertit pas les notes.\n"
        f"Pour une activité sur {other}, relancez la commande avec --note-max {other}.\n"
    )
    if is_a_test:
        marks = "Il n'envoie aucune note.\n"
    return (
        f"\nPour Moodle ou Éléa, déposez {path} dans une activité « Paquetage SCORM ».\n{marks}"
        "Le code des élèves sera dans son « Rapport d'interactions », que classe corrige.\n"
        f"Il pèse {megabytes} Mo. Si le site le refuse, son administrateur doit relever "
        "la limite des dépôts : celle de PHP est de 2 Mo par défaut.\n"
    )
