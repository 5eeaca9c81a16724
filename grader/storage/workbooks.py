"""Write tables as XLSX. A text is never a formula."""

from __future__ import annotations

import io
import re
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from grader.common.text import printable
from grader.storage.cells import TEXT_FORMAT, Cell

_MAX_TITLE = 28  # Excel allows 31 characters, and a title that is taken gets a number
_MIN_WIDTH, _MAX_WIDTH, _MARGIN = 8, 70, 5  # characters
_LINE_HEIGHT, _MAX_HEIGHT = 15, 400  # points
_BOLD = Font("Calibri", 11, bold=True)


class Sheet(NamedTuple):
    """One table of a workbook."""

    title: str
    rows: Sequence[Sequence[Cell]]  # the header first
    footer: int = 0  # how many of the last rows are about all the others
    is_a_form: bool = False  # its cells keep what is typed: `+2` is not 2, nor `8/10` a date


def write_xlsx(sheets: Sequence[Sheet], path: Path | io.BytesIO) -> None:
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for sheet in sheets:
        title = re.sub(r"[\\/*?:\[\]\s]+", " ", printable(sheet.title))[:_MAX_TITLE].strip("' ")
        worksheet = book.create_sheet(title or "Feuille")
        _fill(worksheet, sheet)
        _lay_out(worksheet, sheet)
    book.save(path)


def _fill(worksheet: Worksheet, sheet: Sheet) -> None:
    """Write the cells. A title or a code lines up with the numbers of its column."""
    for column, values in enumerate(zip(*sheet.rows), 1):
        has_numbers = any(isinstance(value, (int, float)) for value in values)
        alignment = Alignment("right" if has_numbers else "left", "top", wrap_text=True, indent=1)
        for line, value in enumerate(values, 1):
            cell = worksheet.cell(line, column)
            cell.value = printable(value) if isinstance(value, str) else value
            cell.alignment = alignment
            if isinstance(value, str):
                cell.data_type = "s"
            if sheet.is_a_form:
                cell.number_format = TEXT_FORMAT
            if line == 1 or line > len(values) - sheet.footer:
                cell.font = _BOLD


def _lay_out(worksheet: Worksheet, sheet: Sheet) -> None:
    """Size columns and rows, keep the names in view, and fit all columns on a printed page."""
    for column, values in enumerate(zip(*sheet.rows), 1):
        width = max(len(str(value or "")) for value in values)
        letter = get_column_letter(column)
        worksheet.column_dimensions[letter].width = min(
            _MAX_WIDTH, max(_MIN_WIDTH, width + _MARGIN)
        )
        if sheet.is_a_form:  # for the lines that are added
            worksheet.column_dimensions[letter].number_format = TEXT_FORMAT
    for line, row in enumerate(sheet.rows, 1):  # not every spreadsheet fits a row to its text
        height = max(len(_wrapped(str(value or ""))) for value in row)
        if height > 1:
            worksheet.row_dimensions[line].height = min(_MAX_HEIGHT, _LINE_HEIGHT * height)
    worksheet.freeze_panes = "B2"
    worksheet.print_title_rows = "1:1"
    worksheet.page_setup.orientation = "landscape"
    worksheet.page_setup.paperSize = int(worksheet.PAPERSIZE_A4)
    assert worksheet.oddHeader is not None
    worksheet.oddHeader.center.text = "&A"  # the sheet's name
    worksheet.page_setup.fitToHeight = 0
    worksheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _wrapped(text: str) -> list[str]:
    width = _MAX_WIDTH - _MARGIN
    return [part for line in text.split("\n") for part in textwrap.wrap(line, width)]
