"""Read a CSV or XLSX table as teachers save it, and find its header."""

from __future__ import annotations

import csv
import io
import itertools
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass

import openpyxl

from grader.errors import GraderError
from grader.files import MEGABYTE, text_of, too_big
from grader.submission.reading import other_format
from grader.text import fold

MAX_TABLE = 10 * MEGABYTE
MAX_ROWS, MAX_COLUMNS = 20_000, 200

Rows = list[list[str]]


@dataclass(frozen=True)
class Table:
    rows: Rows  # all of them, as they were
    header: int | None  # its rank among the rows
    columns: dict[str, int]  # by their meaning

    def records(self) -> list[tuple[int, dict[str, str]]]:
        """Each row under the header that is not empty, with its line number."""
        start = 0 if self.header is None else self.header + 1
        return [
            (line, {meaning: _tidy(row[rank]) if rank < len(row) else "" for meaning, rank in self.columns.items()})
            for line, row in enumerate(self.rows[start:], start + 1)
            if any(map(str.strip, row)) and (self.header is None or row != self.rows[self.header])
        ]


def _tidy(cell: str) -> str:
    return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())


def heading(cell: str) -> str:
    return "".join(re.findall("[a-z]+", fold(cell)))


def read_table(name: str, data: bytes, headings: Mapping[str, str], required: set[str]) -> Table:
    """`headings` gives the meaning of a column's title. A header has one of the `required` meanings."""
    if len(data) > MAX_TABLE:
        raise too_big(name, MAX_TABLE)
    readings = _sheets(name, data) if data.startswith(b"PK") else _splittings(name, data)
    if any(len(rows) > MAX_ROWS for rows in readings):
        raise GraderError(f"{name} : plus de {MAX_ROWS} lignes.")
    tables = []
    for rows in readings:
        for rank, row in enumerate(rows[:50]):
            meanings = [(headings.get(heading(cell)), place) for place, cell in reversed(list(enumerate(row)))]
            columns = {meaning: place for meaning, place in meanings if meaning}
            if required & columns.keys():
                tables.append(Table(rows, rank, columns))
    if tables:
        return max(tables, key=lambda table: len(table.columns))
    return Table(max(readings, key=lambda rows: sum(bool(cell.strip()) for row in rows for cell in row)), None, {})


def _splittings(name: str, data: bytes) -> list[Rows]:
    kind = other_format(data)
    text = None if kind else text_of(data)
    if text is None:
        raise GraderError(f"{name} : ce fichier est {kind or 'illisible'}. Enregistrez-le au format CSV ou XLSX.")
    try:
        return [
            list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)) for separator in ";,\t|"
        ]
    except csv.Error:
        raise GraderError(f"{name} : ce CSV est illisible. Un guillemet est-il resté ouvert ?") from None


def _sheets(name: str, data: bytes) -> list[Rows]:
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > 5 * MAX_TABLE:
            raise too_big(name, MAX_TABLE)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = []
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
            sheet.reset_dimensions()  # some exports declare a wrong size
            rows = itertools.islice(sheet.iter_rows(values_only=True), MAX_ROWS + 1)
            sheets.append([["" if cell is None else str(cell) for cell in row[:MAX_COLUMNS]] for row in rows])
    except GraderError:
        raise
    except Exception:  # openpyxl raises whatever its parsers do
        raise GraderError(f"{name} : ce classeur est illisible. Enregistrez-le au format XLSX ou CSV.") from None
    return sheets or [[]]
