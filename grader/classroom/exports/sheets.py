"""Each pupil's page, and one page of them all to print."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from grader.classroom.exports import wording
from grader.classroom.gradebook import Gradebook, Row, State
from grader.outputs import Outputs
from grader.pages import template
from grader.text import fold

_ALL = "retours/_tout-imprimer.html"
_RESERVED_BY_WINDOWS = {"con", "prn", "aux", "nul"} | {
    f"{port}{digit}" for port in ("com", "lpt") for digit in range(10)
}


def write(book: Gradebook, outputs: Outputs) -> dict[Row, str]:
    """Gives each page's path."""
    pages = _paths(book.rows)

    def each_written() -> Iterator[Markup]:
        """Each is rendered once, and none stays in memory."""
        for row, path in pages.items():
            sheet = Markup(template("sheet").render(book=book, row=row, wording=wording))
            page = template("sheets").render(title=row.name, sheets=[sheet])
            outputs.draft(path).write_bytes(page.encode())
            yield sheet

    whole = template("sheets").stream(title=book.assignment.title, sheets=each_written())
    whole.dump(str(outputs.draft(_ALL)), "utf-8")
    return pages


def _paths(rows: Sequence[Row]) -> dict[Row, str]:
    """Names that every system accepts, and that differ even where case does not count."""
    paths = {}
    taken = set(_RESERVED_BY_WINDOWS)
    for row in rows:
        if row.state is State.MISSING and not (row.graded or row.adjustment):
            continue
        name = "-".join(re.findall("[a-z0-9]+", fold(row.name)))[:80] or "eleve"
        if name in taken:
            name += f"-{len(taken)}"
        while name in taken:
            name += "-bis"
        taken.add(name)
        paths[row] = f"retours/{name}.html"
    return paths
