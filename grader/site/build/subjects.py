"""Lay an exam subject out for the pupil's page: what is edited, what is looked at, and its PDF."""

from __future__ import annotations

import ast
import struct
import zlib
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup

from grader.common.errors import GraderError
from grader.common.files import text_of
from grader.common.text import printable
from grader.html.statements import image_address
from grader.kit.statements import statement_of
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.pack.subjects import Subject
from grader.site.build import document

if TYPE_CHECKING:
    import pypdfium2

_MAX_PAGES = 30
_PAGE_SIZE = 2000  # pixels, on its longer side: 170 to the inch for A4
_MARGIN = 24  # pixels
_RGB = 3  # bytes in a pixel
_WHITE = b"\xff"
# Sixteen levels of each colour compress well. Each is a doubled hexadecimal digit, such as 0xAA.
_NEAREST_LEVEL = bytes(0x11 * round(level / 0x11) for level in range(256))
_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_GREYS, _PNG_COLOURS = (4, 0), (8, 2)  # the bits in a level, and the type of colour


class PdfPage(NamedTuple):
    image: str  # its address
    text: str


def editable_modules(pack: Pack, assignment: Assignment) -> dict[str, str]:
    """Return the text of each module of a subject, but for those that only hold data."""
    subject = pack.subject(assignment.subject)
    homes = {pack.signatures[item.exercise].home for item in assignment.items}
    texts = {name: text_of(subject.files[name]) or "" for name in subject.modules}
    return {name: x for name, x in texts.items() if name in homes or not _is_data(x)} or texts


def _is_data(code: str) -> bool:
    """Tell whether a module does nothing but give names to literal values."""
    try:
        statements = ast.parse(code).body
        for statement in statements:
            if not isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Expr)):
                return False
            ast.literal_eval(statement.value or "")
    except (SyntaxError, TypeError, ValueError):
        return False
    return any(not isinstance(statement, ast.Expr) for statement in statements)


def files_to_look_at(pack: Pack, assignment: Assignment) -> dict[str, bytes]:
    """Return the files of a subject that neither the editor nor its statement shows."""
    subject = pack.subject(assignment.subject)
    _, figures = statement_of(subject)
    shown = {*editable_modules(pack, assignment), subject.statement, *figures.values()}
    return {name: data for name, data in subject.files.items() if name not in shown}


def pdf_sheet(assignment: Assignment, subject: Subject) -> Markup:
    """Return a statement in PDF as images, with their text.

    A browser's own viewer is missing on tablets, and the page's policy would block it.
    """
    import pypdfium2  # slow to load

    try:
        with pypdfium2.PdfDocument(subject.files[subject.statement]) as pdf:
            pages = [_page(pdf[rank]) for rank in range(min(len(pdf), _MAX_PAGES))]
            is_cut = len(pdf) > _MAX_PAGES
    except pypdfium2.PdfiumError:
        raise GraderError(
            f"L'énoncé {subject.statement} du devoir {assignment.name} est abîmé, ou protégé par "
            "un mot de passe. Enregistrez-le de nouveau en PDF."
        ) from None
    fields = {"assignment": assignment, "name": subject.statement, "is_cut": is_cut}
    return Markup(document.template("pdf.html").render(fields, pages=pages))


def _page(page: pypdfium2.PdfPage) -> PdfPage:
    image = _png(_without_margins(_rows_of(page)))
    text = page.get_textpage().get_text_bounded().replace("\r\n", "\n").replace("\x02", "-")
    return PdfPage(image_address("page.png", image), printable(text))


def _rows_of(page: pypdfium2.PdfPage) -> list[bytes]:
    """Draw a page, as rows of red, green and blue bytes."""
    bitmap = page.render(scale=_PAGE_SIZE / max(page.get_size()), rev_byteorder=True)
    data = bytes(bitmap.buffer).translate(_NEAREST_LEVEL)
    starts = range(0, len(data), bitmap.stride)
    return [data[start : start + _RGB * bitmap.width] for start in starts]


def _without_margins(rows: list[bytes]) -> list[bytes]:
    """Cut the white around a page, so that its text is larger in a narrow column.

    Both sides lose as much, so that a page of short lines is not blown up.
    """
    size = len(rows[0])
    blank = _WHITE * size
    inked = [rank for rank, row in enumerate(rows) if row != blank] or [0]
    rows = rows[inked[0] : inked[-1] + 1]
    longest = max(max(len(row.lstrip(_WHITE)), len(row.rstrip(_WHITE))) for row in rows) or size
    side = min(size - longest, size // 8) // _RGB * _RGB
    edge = _WHITE * _RGB * _MARGIN
    rows = [edge + row[side : size - side] + edge for row in rows]
    band = [_WHITE * len(rows[0])] * _MARGIN
    return [*band, *rows, *band]


def _png(rows: list[bytes]) -> bytes:
    """Return rows of pixels as a PNG file. If all are grey, each takes half a byte."""
    width = len(rows[0]) // _RGB
    is_grey = all(row[0::_RGB] == row[1::_RGB] == row[2::_RGB] for row in rows)
    if is_grey:
        digits = (row[::_RGB].hex()[::2] for row in rows)
        rows = [bytes.fromhex(each + "f" * (width % 2)) for each in digits]
    header = struct.pack(">IIBB3x", width, len(rows), *(_PNG_GREYS if is_grey else _PNG_COLOURS))
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))  # 0: the row has no filter
    return _PNG_SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", pixels) + _chunk(b"IEND", b"")


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
