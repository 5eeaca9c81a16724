"""The marks as CSV for a French Excel, and as XLSX. A pupil's text is never a formula."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from grader.classroom.gradebook import Gradebook
from grader.result import Status
from grader.text import number, printable

Cell = str | float | None


def marks(book: Gradebook) -> list[list[Cell]]:
    items = book.assignment.items
    total = sum(item.weight for item in items)
    exercises = [f"{item.name} (sur {number(round(book.scale * item.weight / total, 2))})" for item in items]
    rows: list[list[Cell]] = [["Élève", "Classe", "Note", "Sur", *exercises, "Commentaire"]]
    for row in book.rows:
        verdicts = row.result.verdicts if row.result else []
        points = [None if verdict.status is Status.UNGRADED else verdict.points for verdict in verdicts]
        rows.append([row.name, row.group, row.mark, book.scale, *(points or [None] * len(items)), row.comment])
    has_groups = any(row.group for row in book.rows)
    return rows if has_groups else [[row[0], *row[2:]] for row in rows]


def inert(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text.lstrip()[:1] in tuple("=+-@") else text


def french_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(
        ["" if cell is None else inert(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(rows: list[list[Cell]], path: Path) -> None:
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Notes"
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(line, column, printable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"
            if line == 1:
                cell.font = Font(bold=True)
    for column, values in enumerate(zip(*rows), 1):
        width = max(len(str(value or "")) for value in values)
        sheet.column_dimensions[get_column_letter(column)].width = min(60, max(8, width + 2))
    sheet.freeze_panes = "B2"
    book.save(path)
