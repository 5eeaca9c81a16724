"""`grader bilan` writes the report of a term."""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path

from grader.classroom import desks
from grader.classroom.results import USUAL_FOLDER
from grader.classroom.term import wording
from grader.classroom.term.columns import CurrentPack
from grader.classroom.term.exports import PAGE, SHEETS, WORKBOOK, publish
from grader.classroom.term.report import report_on
from grader.classroom.term.settings import COEFFICIENTS
from grader.cli.packs import full_pack
from grader.cli.teacher.printing import of_a_delivery, say_lines, section
from grader.runner.interface import Backend
from grader.storage.outputs import alone_in


def run(options: Namespace, backend: Backend) -> int:
    folder = Path(options.dossier or (USUAL_FOLDER if Path(USUAL_FOLDER).is_dir() else "."))
    pack = full_pack(options.pack)
    report = report_on(folder, CurrentPack(pack, desks.notes_of(pack).origin))
    with alone_in(folder):
        delivery = publish(report, folder)
    coefficients = report.settings.files.get(COEFFICIENTS, folder / COEFFICIENTS)
    say_lines(
        [
            *(wording.summary(each.table) for each in report.classes),
            *section("Non lu :", report.unread),
            *section("À regarder :", report.warnings),
            *of_a_delivery(delivery),
            "",
            f"Le bilan : {folder / PAGE}, et {WORKBOOK}",
            f"Les fiches des élèves : {folder / SHEETS}",
            f"Pour changer un coefficient : {coefficients}",
        ]
    )
    return 2 if delivery.failed else 1 if report.unread else 0
