"""What goes back to Moodle: the path of a feedback file in its ZIP, and the grading worksheet filled in."""

from __future__ import annotations

import csv
import html
import io
import re

from grader.classroom.gradebook import Gradebook, Row
from grader.classroom.roster import maximum
from grader.classroom.spreadsheets import inert
from grader.classroom.tables import Table
from grader.judge.points import rounded
from grader.report import text

_START, _END = "Correction automatique.", "Fin de la correction automatique."


def feedback_path(row: Row) -> str | None:
    hand_in = row.graded.hand_in if row.graded else None
    if hand_in is None or not hand_in.moodle_id:
        return None
    return f"{hand_in.label.partition('_')[0].lstrip('.~')}_{hand_in.moodle_id}_assignsubmission_file/retour.html"


def filled(sheet: Table, book: Gradebook) -> bytes:
    """Only marks and comments change. Without a mark the cell is left alone: Moodle reads any text as 0."""
    header = sheet.rows[sheet.header or 0]
    by_line = {row.pupil.line: row for row in book.rows if row.pupil}
    output = io.StringIO()
    writer = csv.writer(output)
    writer.writerow(header)
    for line, record in sheet.records():
        cells = [*sheet.rows[line - 1], *[""] * len(header)][: len(header)]
        row = by_line.get(line)
        if row is None:
            continue
        if "full" in sheet.columns:  # ignored by the import, but read by Excel
            cells[sheet.columns["full"]] = inert(cells[sheet.columns["full"]])
        if row.mark is not None:
            top = maximum(record)
            cells[sheet.columns["grade"]] = f"{rounded(row.mark / book.scale * top, top, 0.01):.2f}"
        if "feedback" in sheet.columns and (row.result or row.adjustment):
            # The teacher's own words stay, before or after ours. A download may have lost the tags.
            ours = f"(?s)(<p>)?{re.escape(_START)}.*?{re.escape(_END)}(</p>)?"
            cells[sheet.columns["feedback"]] = re.sub(ours, "", cells[sheet.columns["feedback"]]) + _comment(row)
        writer.writerow(cells)
    return output.getvalue().encode("utf-8-sig")


def _comment(row: Row) -> str:
    lines = []
    for verdict in row.result.verdicts if row.result else []:
        lines += [f"{verdict.name} : {text.score(verdict)}", *(f"    {line}" for line in text.feedback(verdict))]
    details = html.escape("\n".join(lines)).replace("\n", "<br>")
    return f"<p>{_START} {html.escape(row.comment)}</p><pre>{details}</pre><p>{_END}</p>"
