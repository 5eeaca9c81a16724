"""A term on the screen. What is typed there goes through its two tables, as with the command."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from grader.archives import files_in, zipped
from grader.term import wording
from grader.term.columns import Course
from grader.term.exports import PAGE, SHEETS, WORKBOOK, publish
from grader.term.report import report_on
from grader.term.settings import HEADERS, cells_of, versions_of
from grader.workbooks import french_csv


def view_of(folder: Path, course: Course, typed: Mapping[str, str]) -> dict[str, object]:
    """`typed` has the text of the tables that the teacher has changed on the screen."""
    _take_the_tables_of_an_earlier_download(folder)
    for name, text in typed.items():
        for earlier in versions_of(folder, name):
            earlier.unlink()
        (folder / name).write_bytes(french_csv([HEADERS[name]]) + text.encode())
    before = Path.cwd()
    os.chdir(folder)  # so that messages name files as the teacher knows them
    try:
        report = report_on(Path(), course)
        publish(report, Path())
    finally:
        os.chdir(before)
    return {
        "summary": [wording.summary(each.table) for each in report.classes],
        "tables": {name: _text(folder, name) for name in HEADERS},
    }


def _take_the_tables_of_an_earlier_download(folder: Path) -> None:
    for archive in sorted(folder.glob("bilan*.zip")):
        for path, data in files_in(archive, archive.name, lambda x: x.name in HEADERS).items():
            if not versions_of(folder, path.name):
                (folder / path.name).write_bytes(data)


def _text(folder: Path, name: str) -> str:
    return french_csv(cells_of(folder, name)).decode("utf-8-sig")


def archive_of(folder: Path) -> bytes:
    files = [folder / PAGE, folder / WORKBOOK, *sorted((folder / SHEETS).iterdir())]
    contents = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    tables = {name: french_csv([HEADERS[name], *cells_of(folder, name)]) for name in HEADERS}
    return zipped(contents | tables, deflates=True)
