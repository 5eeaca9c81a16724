"""Write every output of a class's run, and say what changed since the last one."""

from __future__ import annotations

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markupsafe import Markup

from grader.classroom import adjustments, moodle, spreadsheets
from grader.classroom.gradebook import Gradebook, Row, State
from grader.classroom.names import Directory
from grader.classroom.overview import overview
from grader.classroom.pages import template
from grader.classroom.roster import Roster
from grader.files import write_whole
from grader.outputs import Delivery, Outputs
from grader.report import data
from grader.result import Result
from grader.text import fold, number

RESULTS, ALL_SHEETS = "resultats.json", "retours/_tout-imprimer.html"


def previous_results(folder: Path) -> tuple[dict[str, float | None] | None, list[str]]:
    """The last run's marks, and the pupils whose copy it graded."""
    try:
        copies = json.loads((folder / RESULTS).read_bytes())["copies"]
        marks = {str(copy["eleve"]): copy["note"] and float(copy["note"]) for copy in copies}
        return marks, [str(copy["eleve"]) for copy in copies if copy["exercices"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None, []


def is_another_class(book: Gradebook, before: list[str]) -> bool:
    """Half of the pupils who had a copy have none here."""
    now = Directory((name, row) for row in book.rows if row.graded for name in (row.name, row.graded.hand_in.name))
    gone = [not (now.exactly(name) or now.partly(name)) for name in before]
    return any(gone) and 2 * sum(gone) >= len(gone)


def changes(book: Gradebook, before: dict[str, float | None]) -> list[str]:
    def shown(mark: float | None) -> str:
        return "pas de note" if mark is None else number(mark)

    now = {row.name: row.mark for row in book.rows}
    return [
        f"{name} : nouvelle note, {shown(now.get(name))}"
        if before.get(name) is None
        else f"{name} : {shown(before[name])} → {shown(now.get(name))}"
        for name in {**now, **before}
        if before.get(name) != now.get(name)
    ]


def publish(book: Gradebook, roster: Roster | None, outputs: Outputs, changed: list[str]) -> Delivery:
    pages = _page_names(book.rows)
    with outputs:
        marks = spreadsheets.marks(book)
        outputs.draft("notes.csv").write_bytes(spreadsheets.french_csv(marks))
        spreadsheets.write_xlsx(marks, outputs.draft("notes.xlsx"))
        results = {
            "version": data.VERSION,
            "devoir": book.assignment.name,
            "copies": [_copy(book, r) for r in book.rows],
        }
        outputs.draft(RESULTS).write_bytes(data.dumps(results).encode())
        _write_sheets(book, pages, outputs)
        index = template("index").stream(book=book, overview=overview(book), pages=pages, changes=changed)
        index.dump(str(outputs.draft("index.html")), "utf-8")
        if roster and roster.worksheet:
            outputs.draft("moodle-notes.csv").write_bytes(moodle.filled(roster.worksheet, book))
        delivery = outputs.deliver(set_aside=True)
    if not (outputs.folder / adjustments.FILE).exists():
        blank = [adjustments.HEADER, *([row.name, "", ""] for row in book.rows)]
        write_whole(outputs.folder / adjustments.FILE, spreadsheets.french_csv(blank))
    return delivery


def _copy(book: Gradebook, row: Row) -> dict[str, Any]:
    computed = data.as_data(row.result or Result("", "", [], None, book.scale, []))
    return {
        "eleve": row.name,
        "classe": row.group or None,
        "etat": row.state.value,
        **computed,
        "note": data.tidy(row.mark),
        "note_calculee": computed["note"],
        "commentaire": row.comment,
        "a_verifier": row.doubts,
    }


def _page_names(rows: list[Row]) -> dict[Row, str]:
    """Names that every system accepts, and that differ even where case does not count."""
    names: dict[Row, str] = {}
    taken = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
    for row in rows:
        if row.state is not State.MISSING or row.graded or row.adjustment:
            name = base = "-".join(re.findall("[a-z0-9]+", fold(row.name)))[:80] or "eleve"
            while name in taken:
                name = f"{base}-{len(taken)}" if name == base else f"{name}-bis"
            taken.add(name)
            names[row] = f"retours/{name}.html"
    return names


def _write_sheets(book: Gradebook, pages: dict[Row, str], outputs: Outputs) -> None:
    def sheets() -> Iterator[Markup]:
        """Each is rendered once, and none stays in memory."""
        for row, name in pages.items():
            sheet = Markup(template("sheet").render(book=book, row=row))
            outputs.draft(name).write_bytes(template("sheets").render(title=row.name, sheets=[sheet]).encode())
            yield sheet

    template("sheets").stream(title=book.assignment.title, sheets=sheets()).dump(
        str(outputs.draft(ALL_SHEETS)), "utf-8"
    )
    for_moodle = {path: name for row, name in pages.items() if (path := moodle.feedback_path(row))}
    if for_moodle:
        with zipfile.ZipFile(outputs.draft("moodle-retours.zip"), "w", zipfile.ZIP_DEFLATED) as archive:
            for path, name in for_moodle.items():
                archive.writestr(path, outputs.draft(name).read_bytes())
