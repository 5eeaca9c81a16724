"""Read a CSV or XLSX table as teachers save it, and find its header."""

from __future__ import annotations

import csv
import io
import itertools
import re
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn

from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, text_of, too_big
from grader.common.text import fold
from grader.storage.cells import TEXT_FORMAT
from grader.submission.reading import other_format

_MAX_TABLE = 10 * MEGABYTE
_MAX_UNZIPPED = 5 * _MAX_TABLE
_MAX_ROWS, _MAX_COLUMNS = 20_000, 2000
# What a spreadsheet saves. Those that cannot be read are refused by name, and never passed over.
TABLE_SUFFIXES = (".csv", ".xlsx", ".txt", ".tsv", ".ods", ".xls", ".xlsm", ".numbers")
A_TABLE_SUFFIX = f"(?:{'|'.join(map(re.escape, TABLE_SUFFIXES))})"
SEPARATORS = ";,\t|"
_MAX_TITLE_ROWS, _MAX_TITLE = 50, 200
_SIGNED = r"= ?[-+][-+*/(). \d]+"  # a formula that starts with a sign, and reads no cell
_UNCOMPUTED = "#"  # put before a formula whose result the workbook does not hold
_AN_ERROR = r"#(?:=.*|N/A|(?:REF|DIV/0|NOM|NAME|VALEUR|VALUE|NOMBRE|NUM|NULL?) ?[!?])|Err ?: ?5\d\d"
_LAST_LINE = "\x03"  # added to a CSV: it is missing from the rows if a quote swallowed it


@dataclass(frozen=True)
class Line:
    """One row of a table."""

    number: int  # in the file, where the row starts
    cells: list[str]  # as the file holds them
    verbatim: frozenset[int] = frozenset()  # the cells that a workbook keeps as they are typed

    def text(self, rank: int) -> str:
        """Return a tidied cell, which is empty if the line is too short to have it."""
        return tidy(self.cells[rank]) if rank < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    """One sheet of a workbook, or a CSV split on one separator."""

    name: str  # that of its file, for errors
    lines: list[Line]
    separator: str = ""
    open_quote: int | None = None  # the line of a quote that is never closed
    header: Line | None = None
    columns: Mapping[str, int] = field(default_factory=dict)  # by their meaning

    @property
    def titles(self) -> list[str]:
        return list(map(tidy, self.header.cells)) if self.header else []

    def has(self, meaning: str) -> bool:
        return meaning in self.columns

    def body(self) -> list[Line]:
        """Return the lines under the header, without empty ones or repeats of the header."""
        header = self.header or Line(0, [])
        below = [line for line in self.lines if line.number > header.number]
        return [line for line in below if any(map(tidy, line.cells)) and line.cells != header.cells]

    def cell(self, line: Line, meaning: str) -> str:
        """Return a line's tidied cell, which is empty if the table has no such column."""
        return line.text(self.columns[meaning]) if self.has(meaning) else ""

    def place(self, line: Line) -> str:
        return f"{self.name}, ligne {line.number}"

    def refuse(self, line: Line, cause: str) -> NoReturn:
        raise GraderError(f"{self.place(line)} : {cause} Rien n'a été modifié.")


def tidy(cell: str) -> str:
    """Return a cell's text with single spaces, and without invisible characters."""
    return " ".join(cell.replace("\u200b", "").replace("\ufeff", "").split())


def heading(cell: str) -> str:
    """Return the plain letters of a column's title: `Note (sur 20)` gives `notesur`."""
    return "".join(re.findall("[a-z]+", fold(cell)))


def read_tables(
    name: str, data: bytes, headings: Mapping[str, str], required: set[str]
) -> list[Table]:
    """Return the best reading of a file, followed by its other sheets if it is a workbook.

    `headings` gives the meaning of a column's title. A header has one of the `required` meanings.
    """
    readings = _readings(name, data)
    headed = list(filter(None, (_with_header(table, headings, required) for table in readings)))
    headed.sort(key=lambda table: -len(table.columns))
    best = headed[0] if headed else max(readings, key=_filled_cells)
    if best.open_quote:
        raise unclosed_quote(name, best.open_quote)
    others = [_with_header(x, headings, required) or x for x in readings if x.lines != best.lines]
    refuse_errors(best)
    return [best] if best.separator else [best, *others]


def read_export(name: str, data: bytes, headings: Mapping[str, str]) -> Table | None:
    """Return a file as it reads under the first line that has every meaning, if one has.

    Its cells are pupils' own text, in which a later line could pass for a better header.
    """
    meanings = set(headings.values())
    readings = (each for table in _readings(name, data) for each in _headed(table, headings))
    whole = (table for table in readings if table.columns.keys() == meanings)
    first = min(whole, key=lambda table: table.header.number if table.header else 0, default=None)
    if first and first.open_quote:
        raise unclosed_quote(name, first.open_quote)
    return first


def _readings(name: str, data: bytes) -> list[Table]:
    if len(data) > _MAX_TABLE:
        raise too_big(name, _MAX_TABLE)
    readings = _sheets(name, data) if data.startswith(b"PK") else _splittings(name, data)
    if any(len(table.lines) > _MAX_ROWS for table in readings):
        raise GraderError(f"{name} : plus de {_MAX_ROWS} lignes.")
    return readings


def unclosed_quote(name: str, line: int) -> GraderError:
    return GraderError(
        f"{name}, ligne {line} : un guillemet (\") ouvert sur cette ligne n'y est pas refermé, "
        "et la suite du fichier serait prise pour son texte. Refermez-le, ou effacez-le."
    )


def refuse_errors(table: Table) -> None:
    """Refuse what a spreadsheet shows in place of a value: it is neither a name nor a comment."""
    for line in table.body():
        for cell in (table.cell(line, meaning) for meaning in table.columns):
            if re.fullmatch(_AN_ERROR, cell):
                shown = cell.removeprefix(_UNCOMPUTED) if cell.startswith("#=") else cell
                cause = f"le tableur n'a pas pu calculer « {shown} ». Écrivez la valeur elle-même."
                table.refuse(line, cause)


def _with_header(table: Table, headings: Mapping[str, str], required: set[str]) -> Table | None:
    """Return the table with its header: the first of the lines that name the most columns."""
    found = [each for each in _headed(table, headings) if required & each.columns.keys()]
    return max(found, key=lambda each: len(each.columns), default=None)


def _headed(table: Table, headings: Mapping[str, str]) -> Iterator[Table]:
    """Yield the table with each of its first lines for a header."""
    for line in table.lines[:_MAX_TITLE_ROWS]:
        columns: dict[str, int] = {}
        for rank, title in enumerate(heading(cell[:_MAX_TITLE]) for cell in line.cells):
            if title in headings:
                columns.setdefault(headings[title], rank)
        yield replace(table, header=line, columns=columns)


def _filled_cells(table: Table) -> int:
    return sum(bool(cell.strip()) for line in table.lines for cell in line.cells)


def _splittings(name: str, data: bytes) -> list[Table]:
    """Return a CSV file as each of the separators splits it."""
    kind = other_format(data)
    text = None if kind else text_of(data)
    if text is None:
        raise GraderError(
            f"{name} : ce fichier est {kind or 'illisible'}. Enregistrez-le au format CSV ou XLSX."
        )
    return [_split(name, text, separator) for separator in SEPARATORS]


def _split(name: str, text: str, separator: str) -> Table:
    csv.field_size_limit(_MAX_TABLE)
    file = io.StringIO(f"{text}\n{_LAST_LINE}")
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True)
    lines, start = [], 1
    try:
        for cells in itertools.islice(reader, _MAX_ROWS + 3):
            lines.append(Line(start, cells))
            start = reader.line_num + 1
    except csv.Error:  # a character that Python 3.10 refuses
        return Table(name, lines, separator, open_quote=start)
    is_closed = lines[-1].cells == [_LAST_LINE]
    return Table(name, lines[:-1], separator, open_quote=None if is_closed else lines[-1].number)


def _sheets(name: str, data: bytes) -> list[Table]:
    """Return a workbook's sheets, from the one that was on screen."""
    import openpyxl  # it is slow to load, and a class does so while its copies are graded

    try:
        members = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(member.file_size for member in members) > _MAX_UNZIPPED:
            raise too_big(name, _MAX_TABLE)
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        as_typed = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
        sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
        return [Table(name, _lines(x, as_typed[x.title])) for x in sheets] or [Table(name, [])]
    except GraderError:
        raise
    except Exception:  # openpyxl raises whatever its parsers do
        raise GraderError(
            f"{name} : ce classeur est illisible. Enregistrez-le au format XLSX ou CSV."
        ) from None


def _lines(sheet: Any, as_typed: Any) -> list[Line]:
    rows = enumerate(zip(_rows(sheet), _rows(as_typed)), 1)
    return [Line(n, list(map(_shown, *cells)), _verbatim(cells[0])) for n, cells in rows]


def _verbatim(cells: Any) -> frozenset[int]:
    are_text = (cell.data_type == "s" and cell.number_format == TEXT_FORMAT for cell in cells)
    return frozenset(rank for rank, is_text in enumerate(are_text) if is_text)


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some exports declare a wrong size
    return (row[:_MAX_COLUMNS] for row in itertools.islice(sheet.iter_rows(), _MAX_ROWS + 1))


def _shown(cell: Any, as_typed: Any) -> str:
    """Return a cell as it is shown: a percentage or `+2` is stored as what passes for a mark."""
    if as_typed.data_type == "f" and re.fullmatch(_SIGNED, str(as_typed.value)):
        return str(as_typed.value)
    if as_typed.data_type == "f" and cell.value is None and cell.data_type == "n":
        return f"{_UNCOMPUTED}{getattr(as_typed.value, 'text', as_typed.value)}"
    if isinstance(cell.value, (int, float)) and "%" in (cell.number_format or ""):
        return f"{100 * cell.value:g} %"
    if isinstance(cell.value, (int, float)) and re.match(r'[\\"]?\+', cell.number_format or ""):
        return f"{cell.value:+}"
    return "" if cell.value is None else str(cell.value)
