"""A file's bytes into blocks of lines: one for a script, one for each cell of a notebook."""

from __future__ import annotations

import re

from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, text_of
from grader.submission import notebooks
from grader.submission.blocks import Block
from grader.submission.formats import WEB_PAGE, other_format

MAX_CODE = MEGABYTE
_BLOCK_OVERHEAD = 100  # so that empty cells count too
_END_OF_FILE = "\x1a"  # what old Windows editors put there


def read_blocks(name: str, data: bytes) -> list[Block]:
    text = readable_text(name, data)
    if text is None:
        kind = other_format(data) or "un fichier binaire"
        raise GraderError(
            f"{name} : ce fichier est {kind}, et non un programme Python. "
            "Il faut le fichier .py ou .ipynb enregistré par l'éditeur Python."
        )
    if notebooks.is_notebook(name, text):
        blocks = notebooks.cells(name, text)
    else:
        blocks = [Block(name, None, text.rstrip(_END_OF_FILE).split("\n"))]
    size = sum(len(block.text) + _BLOCK_OVERHEAD for block in blocks if block.is_code)
    if size > MAX_CODE:
        raise GraderError(
            f"{name} : programme trop long (la limite est de {MAX_CODE // MEGABYTE} Mo de code)."
        )
    return blocks


def readable_text(name: str, data: bytes) -> str | None:
    """None for a picture, a document, or a web page that shows no function."""
    kind = other_format(data)
    text = text_of(data) if kind in (None, WEB_PAGE) else None
    if text is None:
        return None
    if kind == WEB_PAGE or name.lower().endswith((".html", ".htm")):
        from grader.submission.webpages import shown_text

        shown = shown_text(text[: 4 * MAX_CODE])
        return shown if re.search(r"\bdef\s", shown) else None
    return text.lstrip("\ufeff")
