"""Write every output of a class's run. They replace the earlier ones together, or not at all."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom.adjustments import reading
from grader.classroom.adjustments.reading import header
from grader.classroom.exports import moodle, results, sheets, spreadsheets, wording
from grader.classroom.exports.overview import Overview, overview_of
from grader.classroom.exports.run import ClassRun
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import RESULTS, changes
from grader.classroom.intake.files import RESULTS_MANIFEST
from grader.common.files import write_whole
from grader.html import template
from grader.pack.layout import digest
from grader.storage.archives import unzipped, zipped
from grader.storage.outputs import Delivery, Outputs
from grader.storage.workbooks import Cell, Sheet, french_csv, write_xlsx


@dataclass(frozen=True)
class Publication:
    book: Gradebook
    overview: Overview
    changes: list[str] | None  # None on a first run
    delivery: Delivery
    adjustments: Path


def publish(
    run: ClassRun, folder: Path, adjustments_file: Path | None, with_a_workbook: bool = False
) -> Publication:
    for_moodle = moodle.prepared(run)
    book = replace(run.book, warnings=[*run.book.warnings, *for_moodle.warnings])
    overview = overview_of(book)
    changed = changes(run.history, book) if run.history.assignment else None
    blank = {} if adjustments_file else _blank_adjustments(book, with_a_workbook)
    edition = digest(blank.values()) if blank else reading.fingerprint(folder)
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
    for name, data in blank.items():
        write_whole(folder / name, data)
    return Publication(book, overview, changed, delivery, adjustments_file or folder / max(blank))


def _blank_adjustments(book: Gradebook, with_a_workbook: bool) -> dict[str, bytes]:
    """Only a workbook can tell a spreadsheet to keep the sign of `+2`."""
    titles = header(book.assignment, book.tops)
    files = {reading.FILE: french_csv([titles, *([row.name, "", ""] for row in book.rows)])}
    if with_a_workbook:
        lines: list[list[Cell]] = [[row.name, *(None for _ in titles[1:])] for row in book.rows]
        workbook = io.BytesIO()
        write_xlsx([Sheet("Ajustements", [titles, *lines], is_a_form=True)], workbook)
        files[reading.WORKBOOK] = _undated(workbook.getvalue())
    return files


def _undated(workbook: bytes) -> bytes:
    """The results hold its fingerprint, and must be the same for the same copies."""
    parts = unzipped(workbook)
    properties = parts["docProps/core.xml"]
    parts["docProps/core.xml"] = re.sub(rb"<dcterms:.*</dcterms:\w+>", b"", properties)
    return zipped(parts, deflates=True)
