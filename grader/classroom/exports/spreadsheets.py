"""The marks as CSV for a French Excel, and as XLSX. A pupil's text is never a formula."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from grader.classroom.exports import wording
from grader.classroom.gradebook import Gradebook, Row
from grader.judge.points import shared_out
from grader.model.result import Status
from grader.outputs import Outputs
from grader.text import number, printable

Cell = str | float | None


def write(book: Gradebook, outputs: Outputs) -> None:
    table = _marks(book)
    outputs.draft("notes.csv").write_bytes(french_csv(table))
    _write_xlsx(table, outputs.draft("notes.xlsx"))


def _marks(book: Gradebook) -> list[list[Cell]]:
    items = book.assignment.items
    tops = shared_out(book.scale, [item.weight for item in items])
    exercises = [f"{item.name} (sur {number(top)})" for item, top in zip(items, tops)]
    table: list[list[Cell]] = [["Élève", "Classe", "Note", "Sur", *exercises, "Commentaire"]]
    for row in book.rows:
        points = _points(row) or [None for _ in items]
        table.append([row.name, row.group, row.mark, book.scale, *points, wording.comment(row)])
    if not any(row.group for row in book.rows):
        return [[name, *rest] for name, _, *rest in table]
    return table


def _points(row: Row) -> list[Cell]:
    verdicts = row.result.verdicts if row.result else []
    return [None if verdict.status is Status.UNGRADED else verdict.points for verdict in verdicts]


def inert(text: str) -> str:
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def french_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(_written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell) -> str:
    if cell is None:
        return ""
    return inert(cell) if isinstance(cell, str) else number(cell)


def _write_xlsx(rows: list[list[Cell]], path: Path) -> None:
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
