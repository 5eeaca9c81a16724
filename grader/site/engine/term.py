"""Show a term in the teacher's page.

The text of each of its two tables is kept as a fact, which is about no assignment and no pupil.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable
from functools import partial
from pathlib import Path

from grader.classroom.adjustments.facts import Fact, Who, current, key_of
from grader.classroom.adjustments.saved import FACTS, Saved, dumped, loaded
from grader.classroom.term import wording
from grader.classroom.term.columns import CurrentPack
from grader.classroom.term.exports import PAGE, SHEETS, WORKBOOK, assignments_of, publish
from grader.classroom.term.report import report_on
from grader.classroom.term.settings import (
    COEFFICIENTS,
    HEADERS,
    IDENTITIES,
    SUFFIXES,
    cells_of,
    versions_of,
)
from grader.common.errors import GraderError
from grader.common.text import fold, printable
from grader.site.engine.drops import drops_in, gather, read_as
from grader.site.engine.entries import View, about, entry, question
from grader.storage.archives import files_in, zipped
from grader.storage.cells import french_csv

NO_ASSIGNMENT = ""

_SUBJECTS = {COEFFICIENTS: (0, 2), IDENTITIES: (0, 3)}  # the cells that say what a line is about
_TABLES = rf"(coefficients|identites)( ?\(\d+\))?{SUFFIXES}"


def take(zone: Path, folder: Path) -> tuple[Path, set[Fact]]:
    """Gather what was dropped. Return the folder of it all, and the facts that its tables hold."""
    facts: set[Fact] = set()
    for drop in drops_in(zone):
        for place in [drop, *filter(Path.is_dir, drop.iterdir())]:
            files = list(filter(Path.is_file, place.iterdir()))
            facts |= _facts_in({Path(x.name): x.read_bytes() for x in files if _is_read(x)})
            for archive in (each for each in files if each.suffix.lower() == ".zip"):
                facts |= _facts_in_archive(archive)
    folder.mkdir(parents=True)
    items = gather(zone, folder)
    return items[0] if len(items) == 1 and items[0].is_dir() else folder, facts


def _facts_in_archive(archive: Path) -> set[Fact]:
    try:
        files = files_in(archive, archive.name, lambda x: len(x.parts) <= 2 and _is_read(x))
    except GraderError:
        return set()  # the report names it, among the results that it could not read
    return _facts_in({archive.name / path: data for path, data in files.items()})


def _is_read(path: Path) -> bool:
    """Tell whether a file is one of the two tables, or the facts that the page has saved."""
    return bool(re.fullmatch(rf"{_TABLES}|{Path(FACTS).stem}.*\.json", fold(path.name)))


def _facts_in(files: dict[Path, bytes]) -> set[Fact]:
    """Return the facts that were saved there, and one for each table that was edited elsewhere."""
    saved = [loaded(path, data) for path, data in files.items() if path.suffix == ".json"]
    facts = {x for each in saved for x in each.facts if x.assignment == NO_ASSIGNMENT}
    for path, data in files.items():
        for name in (each for each in HEADERS if fold(path.name).startswith(Path(each).stem)):
            text = read_as(name, path, data, partial(_text, name=name))
            if text and not any(x.cells.get("", {}).get(name) == text for x in saved):
                facts.add(Fact(key_of(name, text), NO_ASSIGNMENT, Who(), name, text))
    return facts


def view_of(folder: Path | None, pack: CurrentPack, facts: Collection[Fact]) -> View:
    """Write the report that these facts give, and return what the screen shows.

    A refusal is part of the view, since it may be about a table that the teacher must see to mend.
    """
    latest = {name: [fact for fact in current(facts) if fact.field == name] for name in HEADERS}
    versions = {name: _versions(name, [x.value for x in latest[name]]) for name in HEADERS}
    texts = {name: versions[name][0] for name in HEADERS}
    summary: list[str] = []
    error = ""
    if folder:
        try:
            summary, assignments = _write(folder, pack, texts)
            blanks = french_csv([name, ""] for name in assignments).decode("utf-8-sig")
            texts[COEFFICIENTS] = _completed(COEFFICIENTS, texts[COEFFICIENTS], [blanks])
            cells = {"": {name: _text(folder, name) for name in HEADERS}}
            (folder / FACTS).write_bytes(dumped(Saved(facts, cells)))
        except GraderError as refusal:
            error = str(refusal)
    term = about(NO_ASSIGNMENT, Who())
    conflicts = [
        question(
            f"{name} : laquelle de ces versions garder ?",
            {_in_one_line(x): [term | entry(name, x, latest[name])] for x in versions[name]},
        )
        for name in HEADERS
        if versions[name][1:]
    ]
    shown = {name: latest[name][: 1 if versions[name][1:] else None] for name in HEADERS}
    return {
        "summary": summary,
        "error": error,
        "about": term,
        "entries": {name: entry(name, texts[name], shown[name]) for name in HEADERS},
        "conflicts": conflicts,
        "folder": str(folder or ""),
    }


def _versions(name: str, texts: list[str]) -> list[str]:
    """Complete each text with the others' lines. Several are left if two lines disagree."""
    completed = [_completed(name, text, texts) for text in texts or [""]]
    versions: dict[object, str] = {}
    for text in completed:
        versions.setdefault(frozenset(map(_cells, filter(str.strip, text.splitlines()))), text)
    return list(versions.values())


def _completed(name: str, text: str, others: Iterable[str]) -> str:
    """Add the others' lines about what the text leaves out, or leaves blank."""

    def subject(line: str) -> list[str]:
        return [fold(cell) for rank, cell in enumerate(_cells(line)) if rank in _SUBJECTS[name]]

    def is_blank(line: str) -> bool:
        return not any(x for rank, x in enumerate(_cells(line)) if rank not in _SUBJECTS[name])

    lines = text.splitlines()
    for line in filter(str.strip, "\n".join(others).splitlines()):
        ranks = [rank for rank, own in enumerate(lines) if subject(own) == subject(line)]
        if not ranks:
            lines.append(line)
        elif all(is_blank(lines[rank]) for rank in ranks) and not is_blank(line):
            lines[ranks[0]] = line
    return text if lines == text.splitlines() else "\n".join([*lines, ""])


def _cells(line: str) -> tuple[str, ...]:
    return tuple(cell.strip() for cell in f"{line};;;".split(";")[:4])


def _in_one_line(text: str) -> str:
    return printable(" · ".join(filter(str.strip, text.splitlines())))


def _write(folder: Path, pack: CurrentPack, texts: dict[str, str]) -> tuple[list[str], list[str]]:
    """Write the tables and the report. Return the summary of each class, and the assignments."""
    for name, text in texts.items():
        for earlier in versions_of(folder, name):
            earlier.unlink()
        (folder / name).write_bytes(french_csv([HEADERS[name]]) + text.encode(errors="replace"))
    before = Path.cwd()
    os.chdir(folder)  # so that messages name files as the teacher knows them
    try:
        report = report_on(Path(), pack)
        publish(report, Path())
    except GraderError as error:
        raise GraderError(_as_on_the_screen(str(error))) from None
    finally:
        os.chdir(before)
    return [wording.summary(each.table) for each in report.classes], assignments_of(report)


def _as_on_the_screen(message: str) -> str:
    """Reword a message for the screen, which shows neither a table's header nor our folder."""
    message = re.sub(r"(?<=\.csv, ligne )\d+", lambda line: str(int(line[0]) - 1), message)
    return re.sub(r"^\. : ", "Dans ce que vous avez déposé : ", message)


def _text(folder: Path, name: str) -> str:
    return french_csv(cells_of(folder, name)).decode("utf-8-sig").replace("\r\n", "\n")


def archive_of(folder: Path) -> bytes:
    """Return the ZIP that the teacher downloads: the report, its two tables and their facts."""
    files = [folder / PAGE, folder / WORKBOOK, folder / FACTS, *sorted((folder / SHEETS).iterdir())]
    contents = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    tables = {name: french_csv([HEADERS[name], *cells_of(folder, name)]) for name in HEADERS}
    return zipped(contents | tables, deflates=True)
