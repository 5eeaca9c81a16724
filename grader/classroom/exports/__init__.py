"""Write every output of a class's run. They replace the earlier ones together, or not at all."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom import adjustments
from grader.classroom.adjustment_tables import header
from grader.classroom.exports import moodle, results, sheets, spreadsheets, wording
from grader.classroom.exports.overview import Overview, overview_of
from grader.classroom.exports.run import ClassRun
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import RESULTS, changes
from grader.classroom.inventory import RESULTS_MANIFEST
from grader.files import write_whole
from grader.outputs import Delivery, Outputs
from grader.pack.layout import digest
from grader.pages import template
from grader.workbooks import french_csv


@dataclass(frozen=True)
class Publication:
    book: Gradebook
    overview: Overview
    changes: list[str] | None  # None on a first run
    delivery: Delivery
    adjustments: Path


def publish(run: ClassRun, folder: Path, adjustments_file: Path | None) -> Publication:
    for_moodle = moodle.prepared(run)
    book = replace(run.book, warnings=[*run.book.warnings, *for_moodle.warnings])
    overview = overview_of(book)
    changed = changes(run.history, book) if run.history.assignment else None
    blank = b"" if adjustments_file else _blank_adjustments(book)
    edition = digest([blank]) if blank else adjustments.fingerprint(folder)
    with Outputs(folder, RESULTS_MANIFEST) as outputs:
        spreadsheets.write(book, outputs)
        recorded = results.dumped(replace(run, book=book), for_moodle.marks, edition)
        outputs.draft(RESULTS).write_bytes(recorded)
        pages = sheets.write(book, outputs)
        moodle.write(for_moodle, pages, outputs)
        index = template("index").stream(
            book=book, overview=overview, pages=pages, changes=changed, wording=wording
        )
        index.dump(str(outputs.draft("index.html")), "utf-8")
        delivery = outputs.deliver(set_aside=True)
    if adjustments_file is None:
        adjustments_file = folder / adjustments.FILE
        write_whole(adjustments_file, blank)
    return Publication(book, overview, changed, delivery, adjustments_file)


def _blank_adjustments(book: Gradebook) -> bytes:
    titles = header(book.assignment, book.tops)
    return french_csv([titles, *([row.name, "", ""] for row in book.rows)])
