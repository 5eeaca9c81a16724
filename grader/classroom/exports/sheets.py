"""Each pupil's page."""

from __future__ import annotations

from grader.classroom.exports import wording
from grader.classroom.gradebook import Gradebook
from grader.classroom.rows import Row, State
from grader.html import template
from grader.html.sheets import write_sheets
from grader.storage.outputs import Outputs


def write(book: Gradebook, outputs: Outputs) -> dict[Row, str]:
    """Gives each page's path."""

    def rendered(row: Row) -> str:
        return template("sheet").render(book=book, row=row, wording=wording)

    rows = [x for x in book.rows if x.state is not State.MISSING or x.match or x.adjustment]
    names = {row: row.name for row in rows}
    return write_sheets(outputs, "retours", book.assignment.title, names, rendered)
