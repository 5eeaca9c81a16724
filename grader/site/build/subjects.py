"""Lay an exam subject out for the pupil's page: what is edited, what is looked at, and its PDF."""

from __future__ import annotations

import ast
import io
from typing import NamedTuple

import pypdfium2
from markupsafe import Markup
from PIL import Image, ImageOps

from grader.common.errors import GraderError
from grader.common.files import text_of
from grader.common.text import printable
from grader.html.statements import image_address
from grader.kit.statements import statement_of
from grader.model.exercise import Assignment
from grader.pack.compiled import Pack
from grader.pack.subjects import Subject
from grader.site.build import document

_MAX_PAGES = 30
_PAGE_SIZE = 2000  # pixels, on its longer side: 170 to the inch for A4
_MARGIN = 24  # pixels
_COLOURS = 64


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
    image = page.render(scale=_PAGE_SIZE / max(page.get_size())).to_pil().convert("RGB")
    data = io.BytesIO()
    _without_margins(image).quantize(_COLOURS).save(data, "PNG")
    text = page.get_textpage().get_text_bounded().replace("\r\n", "\n").replace("\x02", "-")
    return PdfPage(image_address("page.png", data.getvalue()), printable(text))


def _without_margins(image: Image.Image) -> Image.Image:
    """Cut the white around a page, so that its text is larger in a narrow column.

    Both sides lose as much, so that a page of short lines is not blown up.
    """
    left, top, right, bottom = ImageOps.invert(image).getbbox() or (0, 0, image.width, 1)
    side = min(left, image.width - right, image.width // 8)
    return ImageOps.expand(image.crop((side, top, image.width - side, bottom)), _MARGIN, "white")
