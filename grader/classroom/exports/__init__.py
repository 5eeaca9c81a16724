"""Write every output of a class's run. They replace the earlier ones together, or not at all.

`publish`, below, writes the tables of marks and the pages. It rests on:

overview   what the class's results say as a whole
wording    the French that all outputs share
saving     the contents of `resultats.json`
moodle     what goes back to Moodle
"""

from __future__ import annotations

import io
import re
from dataclasses import dataclass, replace
from pathlib import Path

from grader.classroom.adjustments import reading
from grader.classroom.exports import moodle, saving, wording
from grader.classroom.exports.overview import Overview, overview_of
from grader.classroom.gradebook import Gradebook
from grader.classroom.history import ClassRun, changes
from grader.classroom.intake.files import RESULTS_MANIFEST
from grader.classroom.results import RESULTS
from grader.classroom.rows import Row, State
from grader.classroom.snapshots import SNAPSHOT
from grader.common.files import write_whole
from grader.common.text import number
from grader.html import template
from grader.html.sheets import write_sheets
from grader.model.result import Status
from grader.pack.layout import digest
from grader.storage.archives import unzipped, zipped
from grader.storage.cells import Cell, french_csv
from grader.storage.outputs import Delivery, Outputs
from grader.storage.workbooks import Sheet, write_xlsx


@dataclass(frozen=True)
class Publication:
    """What a run has written, for the summary that the teacher reads."""

    book: Gradebook
    overview: Overview
    changes: list[str] | None  # None on a first run
    delivery: Delivery
    adjustments: Path  # the file in which to change a mark
    pages: dict[Row, str]  # the path of each pupil's


def load_templates() -> None:
    for name in ("base", "parts", "sheet", "sheets", "index"):
        template(name)


def publish(run: ClassRun, folder: Path, adjustments_file: Path | None) -> Publication:
    """Write every output into the folder, with blank adjustments if it has no such file yet."""
    for_moodle = moodle.prepared(run)
    book = replace(run.book, warnings=[*run.book.warnings, *for_moodle.warnings])
    overview = overview_of(book)
    changed = changes(run.history, book) if run.history.assignment else None
    blank = {} if adjustments_file else _blank_adjustments(book)
    fingerprint = digest(blank.values()) if blank else reading.fingerprint(folder)
    with Outputs(folder, RESULTS_MANIFEST) as outputs:
        table = _table_of_marks(book)
        outputs.draft("notes.csv").write_bytes(french_csv(table))
        write_xlsx([Sheet("Notes", table)], outputs.draft("notes.xlsx"))
        recorded = saving.dumped(replace(run, book=book), for_moodle.marks, fingerprint)
        outputs.draft(RESULTS).write_bytes(recorded)
        outputs.draft(SNAPSHOT).write_bytes(run.snapshot)
        pages = _write_pages(book, outputs)
        moodle.write(for_moodle, pages, outputs)
        index = template("index").stream(
            book=book, overview=overview, pages=pages, changes=changed, wording=wording
        )
        index.dump(str(outputs.draft("index.html")), "utf-8")
        delivery = outputs.deliver(set_aside=True)
    for name, data in blank.items():
        write_whole(folder / name, data)
    to_edit = adjustments_file or folder / reading.WORKBOOK
    return Publication(book, overview, changed, delivery, to_edit, pages)


def _table_of_marks(book: Gradebook) -> list[list[Cell]]:
    items = book.assignment.items
    exercises = [f"{item.name} (sur {number(book.tops[item.exercise])})" for item in items]
    table: list[list[Cell]] = [["Élève", "Classe", "Note", "Sur", *exercises, "Commentaire"]]
    for row in book.rows:
        points = _points(row) or [None for _ in items]
        mark = row.code or row.mark
        table.append([row.name, row.group, mark, book.scale, *points, wording.comment(row)])
    if book.to_review:
        reasons = ["À relire", *(" ".join(row.to_review) for row in book.rows)]
        table = [[*line, reason] for line, reason in zip(table, reasons)]
    if not any(row.group for row in book.rows):
        return [[name, *rest] for name, _, *rest in table]
    return table


def _points(row: Row) -> list[Cell]:
    verdicts = row.result.verdicts if row.result else []
    return [None if verdict.status is Status.UNGRADED else verdict.points for verdict in verdicts]


def _write_pages(book: Gradebook, outputs: Outputs) -> dict[Row, str]:
    """Write the page of each pupil who has something to read, and return their paths."""

    def rendered(row: Row) -> str:
        return template("sheet").render(book=book, row=row, wording=wording)

    rows = [x for x in book.rows if x.state is not State.MISSING or x.match or x.adjustment]
    names = {row: row.name for row in rows}
    return write_sheets(outputs, "retours", book.assignment.title, names, rendered)


def _blank_adjustments(book: Gradebook) -> dict[str, bytes]:
    """Return the blank files by name. Only a workbook makes a spreadsheet keep the sign of `+2`."""
    titles = reading.header(book.assignment, book.tops)
    text = french_csv([titles, *([row.name, "", ""] for row in book.rows)])
    lines: list[list[Cell]] = [[row.name, *(None for _ in titles[1:])] for row in book.rows]
    workbook = io.BytesIO()
    write_xlsx([Sheet("Ajustements", [titles, *lines], is_a_form=True)], workbook)
    return {reading.FILE: text, reading.WORKBOOK: _undated(workbook.getvalue())}


def _undated(workbook: bytes) -> bytes:
    """Remove a workbook's dates: the results hold its fingerprint, and must not vary with time."""
    parts = unzipped(workbook)
    properties = parts["docProps/core.xml"]
    parts["docProps/core.xml"] = re.sub(rb"<dcterms:.*</dcterms:\w+>", b"", properties)
    return zipped(parts, deflates=True)
