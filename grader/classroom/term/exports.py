"""Write a term's files. They replace the earlier ones together, or not at all."""

from __future__ import annotations

from pathlib import Path

from grader.classroom.term import wording
from grader.classroom.term.report import Report
from grader.classroom.term.settings import COEFFICIENTS, HEADERS, IDENTITIES
from grader.classroom.term.table import Row
from grader.classroom.term.workbook import sheets_of
from grader.common.files import write_whole
from grader.html import template
from grader.html.sheets import write_sheets
from grader.storage.outputs import Delivery, Outputs
from grader.storage.workbooks import french_csv, write_xlsx

PAGE, WORKBOOK, SHEETS = "bilan.html", "bilan.xlsx", "fiches"
_MANIFEST = ".bilan.json"


def publish(report: Report, folder: Path) -> Delivery:
    homes = {row: each for each in report.classes for row in each.table.rows}

    def rendered(row: Row) -> str:
        home = homes[row]
        fields = {"row": row, "group": home.table.name, "profile": home.profiles[row]}
        return template("term_sheet").render(fields, wording=wording)

    with Outputs(folder, _MANIFEST) as outputs:
        write_xlsx(list(sheets_of(report)), outputs.draft(WORKBOOK))
        pages = write_sheets(outputs, SHEETS, "Fiches", {row: row.name for row in homes}, rendered)
        page = template("term").stream(report=report, pages=pages, wording=wording)
        page.dump(str(outputs.draft(PAGE)), "utf-8")
        delivery = outputs.deliver(set_aside=True)
    blank = {COEFFICIENTS: [[name, ""] for name in assignments_of(report)], IDENTITIES: []}
    for name in blank.keys() - report.settings.files.keys():
        write_whole(folder / name, french_csv([HEADERS[name], *blank[name]]))
    return delivery


def assignments_of(report: Report) -> list[str]:
    """In an order that suits every class."""
    names: list[str] = []
    for each in report.classes:
        position = len(names)
        for column in reversed(each.table.columns):
            if column.name not in names:
                names.insert(position, column.name)
            position = names.index(column.name)
    return names
