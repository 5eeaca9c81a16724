"""Read the teacher's two tables, beside the results. Each is created once, and never rewritten."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.adjustments.lines import NUMBER, decimal
from grader.classroom.tables import A_TABLE_SUFFIX, Table, heading, read_tables
from grader.common.errors import GraderError
from grader.common.files import read_bytes
from grader.common.text import fold
from grader.storage.cells import as_typed

COEFFICIENTS, IDENTITIES = "coefficients.csv", "identites.csv"
SUFFIXES = f"{A_TABLE_SUFFIX}+"  # of the files that hold them
EVERYBODY = "*"  # in place of a pupil's name
HEADERS = {
    COEFFICIENTS: ["Devoir", "Coefficient", "Classe"],
    IDENTITIES: ["Élève", "Vrai nom", "Classe", "Résultats"],
}
_SYNONYMS = {"coef": "coefficient", "coeff": "coefficient", "coefficients": "coefficient"}
_THE_TEACHERS_OWN = r"remarque|comment|note|titre|date"  # titles of columns that are ignored
_MAX_COEFFICIENT = 100  # a spreadsheet may save a date as 46419


@dataclass(frozen=True)
class CoefficientLine:
    """One line of `coefficients.csv`."""

    place: str  # the file and the line
    assignment: str
    value: float | None  # None leaves the assignment's own
    group: str  # if it is for one class only


@dataclass(frozen=True)
class IdentityLine:
    """One line of `identites.csv`."""

    place: str  # the file and the line
    name: str
    true_name: str
    group: str
    results: str  # if it is for some results only


@dataclass(frozen=True)
class TermSettings:
    """What the two tables say."""

    coefficients: list[CoefficientLine]  # in the order of the columns
    identities: list[IdentityLine]
    files: Mapping[str, Path]  # those that exist, by their usual name


def read_settings(folder: Path) -> TermSettings:
    files = {name: path for name in HEADERS if (path := _saved_as(folder, name))}
    coefficients = [_coefficient(*line) for line in _lines(files.get(COEFFICIENTS), COEFFICIENTS)]
    identities = [IdentityLine(*line) for line in _lines(files.get(IDENTITIES), IDENTITIES)]
    return TermSettings(coefficients, identities, files)


def how_to_say(name: str, true_name: str = "", group: str = "", results: str = "") -> str:
    """Return the French words that ask the teacher to add this line to the identities."""
    cells = ";".join([name, true_name, group, results]).rstrip(";")
    return f"ajoutez « {cells} » à {IDENTITIES}"


def versions_of(folder: Path, name: str) -> list[Path]:
    """Return the files that hold the table `name`, in any format that a spreadsheet saves."""
    pattern = re.compile(Path(name).stem + SUFFIXES)
    return [folder / each for each in sorted(os.listdir(folder)) if pattern.fullmatch(fold(each))]


def cells_of(folder: Path, name: str) -> list[list[str]]:
    """Return the lines of a table as our own file would hold them, without their empty ends."""
    path = _saved_as(folder, name)
    rows = [cells for _, *cells in _lines(path, name)]
    return [row[: max(2, *(rank + 1 for rank, cell in enumerate(row) if cell))] for row in rows]


def _saved_as(folder: Path, name: str) -> Path | None:
    """Return the one file of this table that is filled in.

    A spreadsheet offers to save a workbook beside the CSV, which then stays as it was.
    """
    paths = versions_of(folder, name)
    filled = [path for path in paths if any(any(x[2:]) for x in _lines(path, name))]
    if len(filled) > 1:
        raise GraderError(f"{filled[0]} : {filled[1].name} est rempli aussi. N'en gardez qu'un.")
    return next(iter(filled or paths[::-1]), None)


def _lines(path: Path | None, name: str) -> Iterator[list[str]]:
    """Yield each line's place, followed by its cells in the order of our header."""
    if path is None:
        return
    meanings = list(map(heading, HEADERS[name]))
    headings = {each: each for each in meanings} | _SYNONYMS
    table = read_tables(str(path), read_bytes(path), headings, {meanings[0]})[0]
    if table.body() and sum(map(table.has, meanings)) < 2:
        header = ";".join(HEADERS[name])
        raise GraderError(
            f"{path} : il faut une ligne d'en-tête « {header} ». Rien n'a été modifié."
        )
    _refuse_unread_cells(table, headings, HEADERS[name])
    for line in table.body():
        cells = [as_typed(table.cell(line, meaning)) for meaning in meanings]
        is_cut = table.separator == "," and any(line.cells[len(table.titles) :])
        if not cells[0]:
            table.refuse(line, f"la case « {HEADERS[name][0]} » est vide.")
        if is_cut or re.search("[;\t]", cells[0]):
            table.refuse(line, "son séparateur n'est pas celui de l'en-tête.")
        yield [table.place(line), *cells]


def _refuse_unread_cells(table: Table, headings: Mapping[str, str], ours: list[str]) -> None:
    """Refuse a title that has a unit, and a filled column with an unknown title where ours goes."""
    if table.header is None:
        return
    meanings = [headings.get(heading(title)) for title in table.titles]
    for title, meaning in zip(table.titles, meanings):
        if meaning and (re.search(r"[\d%]", title) or meanings.count(meaning) > 1):
            table.refuse(table.header, f"l'en-tête « {title} » n'est pas compris.")
    for rank, expected in enumerate(ours):
        title = heading(table.header.text(rank))
        if table.has(heading(expected)) or title in headings or re.match(_THE_TEACHERS_OWN, title):
            continue
        for line in table.body():
            if cell := line.text(rank):
                cause = f"« {cell} » ne serait pas lu : il manque l'en-tête « {expected} »."
                table.refuse(line, cause)


def _coefficient(place: str, assignment: str, text: str, group: str) -> CoefficientLine:
    found = re.fullmatch(rf"[x×]? ?({NUMBER})", text)
    if text and not (found and decimal(found[1]) <= _MAX_COEFFICIENT):
        raise GraderError(f"{place} : « {text} » n'est pas un coefficient. Rien n'a été modifié.")
    return CoefficientLine(place, assignment, decimal(found[1]) if found else None, group)
