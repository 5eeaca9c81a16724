"""The marks, as CSV and as XLSX."""

from __future__ import annotations

from grader.classroom.exports import wording
from grader.classroom.gradebook import Gradebook
from grader.classroom.rows import Row
from grader.common.text import number
from grader.model.result import Status
from grader.storage.outputs import Outputs
from grader.storage.workbooks import Cell, Sheet, french_csv, write_xlsx


def write(book: Gradebook, outputs: Outputs) -> None:
    table = _marks(book)
    outputs.draft("notes.csv").write_bytes(french_csv(table))
    write_xlsx([Sheet("Notes", table)], outputs.draft("notes.xlsx"))


def _marks(book: Gradebook) -> list[list[Cell]]:
    items = book.assignment.items
    exercises = [f"{item.name} (sur {number(book.tops[item.exercise])})" for item in items]
    table: list[list[Cell]] = [["Élève", "Classe", "Note", "Sur", *exercises, "Commentaire"]]
    for row in book.rows:
        points = _points(row) or [None for _ in items]
        mark = row.code or row.mark
        table.append([row.name, row.group, mark, book.scale, *points, wording.comment(row)])
    if not any(row.group for row in book.rows):
        return [[name, *rest] for name, _, *rest in table]
    return table


def _points(row: Row) -> list[Cell]:
    verdicts = row.result.verdicts if row.result else []
    return [None if verdict.status is Status.UNGRADED else verdict.points for verdict in verdicts]
