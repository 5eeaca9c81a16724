"""Write cells so that a text is never a formula, and tables as CSV for a French Excel."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence

from grader.common.text import number, printable

Cell = str | float | None

TEXT_FORMAT = "@"


def inert(text: str) -> str:
    """Put a quote before a text that a spreadsheet would take for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_typed(text: str) -> str:
    """Remove the quote that `inert` has added to a cell."""
    return re.sub(r"^'(?=[-+=@])", "", text)


def french_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=";").writerows(map(_written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell) -> str:
    if cell is None:
        return ""
    return inert(cell) if isinstance(cell, str) else number(cell)
