"""Show the beginning of a data file as HTML: a table, a database, an image or a text."""

from __future__ import annotations

import contextlib
import csv
import io
import sqlite3
import tempfile
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from grader.common.files import MEGABYTE, text_of
from grader.common.text import counted, printable, shorten
from grader.html.statements import image_address
from grader.site.build import document

_MAX_ROWS, _MAX_ROWS_IN_A_DATABASE, _MAX_COLUMNS, _MAX_TABLES = 200, 20, 30, 20
_MAX_CELL, _MAX_TEXT = 100, 20_000  # characters
_MAX_IMAGE = 2 * MEGABYTE
_SQLITE = b"SQLite format 3\0"
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"


class Table(NamedTuple):
    """The first rows of a table, under a first row that names its columns."""

    caption: str
    rows: list[list[str]]


def preview(name: str, data: bytes) -> Markup:
    """Return the HTML that shows a file, or that says that it cannot be shown."""
    image = image_address(name, data) if len(data) <= _MAX_IMAGE else ""
    is_a_database = data.startswith(_SQLITE)
    text = "" if image or is_a_database else text_of(data) or ""
    tables = _database(data) if is_a_database else _csv(name, text)
    fields = {"text": printable(text[:_MAX_TEXT]), "is_cut": len(text) > _MAX_TEXT}
    template = document.template("preview.html")
    return Markup(template.render(fields, name=name, image=image, tables=tables, is_empty=not data))


def _csv(name: str, text: str) -> list[Table]:
    if not text.strip() or not name.lower().endswith((".csv", ".tsv")):
        return []
    delimiter = max(";\t,", key=text.partition("\n")[0].count)
    try:
        rows = [row for row in csv.reader(io.StringIO(text), delimiter=delimiter) if row]
    except csv.Error:
        return []
    separator = "tabulation" if delimiter == "\t" else f"« {delimiter} »"
    return [_table(f"Séparateur : {separator}", rows[: _MAX_ROWS + 1], len(rows) - 1)]


def _database(data: bytes) -> list[Table]:
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        path = Path(folder, "base")
        path.write_bytes(data)
        try:
            with contextlib.closing(sqlite3.connect(path)) as base:
                names = base.execute(_TABLES).fetchmany(_MAX_TABLES)
                return [_database_table(base, name) for [name] in names]
        except sqlite3.Error:
            return []


def _database_table(base: sqlite3.Connection, name: str) -> Table:
    quoted = name.replace('"', '""')
    [count] = base.execute(f'SELECT count(*) FROM "{quoted}"').fetchone()
    cursor = base.execute(f'SELECT * FROM "{quoted}" LIMIT {_MAX_ROWS_IN_A_DATABASE}')
    columns = [column[0] for column in cursor.description]
    rows = [["NULL" if value is None else str(value) for value in row] for row in cursor]
    return _table(f"Table {name}", [columns, *rows], count)


def _table(title: str, rows: list[list[str]], count: int) -> Table:
    """Return the table of these first rows, and say how many of them it has in all."""
    caption = f"{title} · {counted(count, 'ligne')}"
    if count >= len(rows):
        caption += f", dont voici les {len(rows) - 1} premières"
    return Table(caption, list(map(_cells, rows)))


def _cells(row: list[str]) -> list[str]:
    shown = [printable(shorten(cell, _MAX_CELL)) for cell in row[:_MAX_COLUMNS]]
    return [*shown, "…"] if len(row) > _MAX_COLUMNS else shown
