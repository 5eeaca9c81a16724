"""Turn a file's bytes into blocks of lines: one for a script, one for each cell of a notebook."""

from __future__ import annotations

import json
import re
from typing import Any, Iterable

from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, text_of
from grader.common.text import fold, printable, shorten
from grader.model.efforts import without_efforts
from grader.submission.blocks import Block
from grader.submission.lexing import bare

_MAX_CODE = MEGABYTE
_BLOCK_OVERHEAD = 100  # so that empty cells count too
_END_OF_FILE = "\x1a"  # what old Windows editors put there
CODE_SUFFIXES = (".py", ".pyw", ".ipynb")
_LAUNCHERS = ("corriger.py", "correcteur.py")
WEB_PAGE = "une page web"
_FIRST_BYTES = {
    b"%PDF": "un document PDF",
    b"\x89PNG": "une image PNG",
    b"\xff\xd8\xff": "une image JPEG",
    b"GIF8": "une image GIF",
    b"RIFF....WEBP": "une image WebP",
    b"....ftyp": "une photo ou une vidéo",
    b"BM....\0\0\0\0": "une image BMP",
    b"II\\*\0|MM\0\\*": "une image TIFF",
    b"\\{\\\\rtf": "un document de traitement de texte (RTF)",
    b"\xd0\xcf\x11\xe0": "un document de traitement de texte ou de tableur (Word, Excel)",
    b"PK\x03\x04.{26}mimetype": "un document de traitement de texte ou de tableur (LibreOffice)",
    b"PK\x03\x04.{0,4000}word/": "un document de traitement de texte (Word)",
    b"PK\x03\x04.{26}(\\[Content_Types|_rels/|docProps/|xl/)": "un document Office (Word, Excel)",
    b"PK\x03\x04": "une archive ZIP",
    b"Rar!|7z\xbc\xaf|\x1f\x8b": "une archive",
    b"(?i)(\xef\xbb\xbf)?\\s*<(!doctype html|html|p|pre|div)\\b": WEB_PAGE,
}
_STARTS_OF_CODE = (b"#", b"\n", b"\r", b"def", b"from", b"import", b'"', b"'", b"{\n", b'{"')
_OUR_IMPORT = "from correcteur import"
_OUR_LINES = rf"(?m)^({_OUR_IMPORT} [\w*]|DEVOIR *= *\S+$|corriger\(.*\)).*"
_TEXT_CELLS = ("markdown", "raw", "heading", "html", "plaintext")
# In a function, `x =! 3` and `???` are typing slips and blanks.
_MAGIC = r"^(?:([ \t]*)(?:%%?[A-Za-z]|![^=]|pip +install)|\w+\s*=\s*[!%]|\?|[\w.]+\?+$).*"
_FOREIGN_CELL = r"\s*%%(bash|sh|script|html|HTML|javascript|js|latex|markdown|sql|svg)\b"
_TRIPLE_QUOTED = r"""("{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3})"""


def programs_among(names: Iterable[str]) -> list[str]:
    """Return the programs of a pupil's folder, without the launchers that a kit puts there."""
    return [x for x in names if x.lower().endswith(CODE_SUFFIXES) and x not in _LAUNCHERS]


def read_blocks(name: str, data: bytes) -> list[Block]:
    """Read a script or a notebook. Raise `GraderError` if it is neither, or is too long."""
    text = readable_text(name, data)
    if text is None:
        kind = other_format(data) or "un fichier binaire"
        raise GraderError(
            f"{name} : ce fichier est {kind}, et non un programme Python. "
            "Il faut le fichier .py ou .ipynb enregistré par l'éditeur Python."
        )
    if _is_notebook(name, text):
        blocks = _notebook_blocks(name, text)
    else:
        blocks = [Block(name, None, without_efforts(text).rstrip(_END_OF_FILE).split("\n"))]
    size = sum(len(block.text) + _BLOCK_OVERHEAD for block in blocks if block.is_code)
    if size > _MAX_CODE:
        raise GraderError(
            f"{name} : programme trop long (la limite est de {_MAX_CODE // MEGABYTE} Mo de code)."
        )
    return blocks


def readable_text(name: str, data: bytes) -> str | None:
    """Decode a file. Return None for a picture, a document, or a web page with no function."""
    kind = other_format(data)
    text = text_of(data) if kind in (None, WEB_PAGE) else None
    if text is None:
        return None
    if kind == WEB_PAGE or name.lower().endswith((".html", ".htm")):
        from grader.submission.web_pages import shown_text  # its parser is slow to load

        shown = shown_text(text[: 4 * _MAX_CODE])
        return shown if re.search(r"\bdef\s", shown) else None
    return text.lstrip("\ufeff")


def other_format(data: bytes) -> str | None:
    """Say in French what the file is, if its first bytes show that it is no program."""
    if data.startswith(_STARTS_OF_CODE):  # spares most runs the compiling of every pattern
        return None
    for pattern, kind in _FIRST_BYTES.items():
        if re.match(pattern, data[:4096], re.DOTALL):
            return kind
    return None


def _is_notebook(name: str, text: str) -> bool:
    if re.match(r'\s*\{\s*"(cells|metadata|nbformat|worksheets)', text):
        return True
    looks_like_json = text.lstrip().startswith(("{", "[")) or '"cells"' in text
    return name.lower().endswith(".ipynb") and looks_like_json


def _notebook_blocks(name: str, text: str) -> list[Block]:
    """Read a notebook's cells, numbered among all of them, as the pupil counts on the screen."""
    try:
        notebook = json.loads(text)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language") or "python"
        blocks = [_block(name, number, cell) for number, cell in enumerate(_cells_of(notebook), 1)]
    except json.JSONDecodeError as error:
        raise GraderError(
            f"{name}, ligne {error.lineno} : ce notebook est abîmé ou incomplet (JSON illisible). "
            "Il faut l'enregistrer ou le télécharger de nouveau."
        ) from None
    except RecursionError:
        raise GraderError(f"{name} : ce notebook a trop de niveaux d'imbrication.") from None
    except (KeyError, TypeError, AttributeError, ValueError):
        raise GraderError(
            f"{name} : ce notebook est abîmé (ses cellules sont introuvables ou illisibles)."
        ) from None
    if not str(language).lower().startswith("python"):
        language = printable(shorten(str(language), 40))
        raise GraderError(f"{name} : ce notebook est écrit en {language}, et non en Python.")
    if any(line.startswith(_OUR_IMPORT) for block in blocks for line in block.lines):
        return [each._replace(lines=without_our_lines(each.text).split("\n")) for each in blocks]
    return blocks


def without_our_lines(code: str) -> str:
    """Blank the lines that `kit --notebook` writes to call the grader."""
    return re.sub(_OUR_LINES, "", code)


def _cells_of(notebook: Any) -> Any:
    if "worksheets" in notebook:  # format 3
        return [cell for sheet in notebook["worksheets"] for cell in sheet["cells"]]
    return notebook["cells"]


def _block(name: str, number: int, cell: Any) -> Block:
    """Read one cell. A cell of an unknown type is read as code: at worst, it defines nothing."""
    source = "".join(cell.get("source") or cell.get("input") or "")
    source = re.sub("\r\n?", "\n", source.replace("\0", ""))
    source = source.encode("utf-8", "replace").decode("utf-8")
    kind = fold(str(cell.get("cell_type"))).strip(" .")
    if kind in _TEXT_CELLS or re.match(_FOREIGN_CELL, source):
        return Block(name, number, source.split("\n"), is_code=False)
    return Block(name, number, _as_plain_python(source).split("\n"))


def _as_plain_python(code: str) -> str:
    """Return a cell's code, line for line, without what only IPython accepts."""
    margin = re.match(r"(?:[ \t]*(?:#.*)?\n)*([ \t]*)", code)
    if margin and margin[1]:  # IPython forgives a cell that is indented as a whole
        code = re.sub(f"(?m)^{margin[1]}", "", code)
    parts = re.split(_TRIPLE_QUOTED, code)
    parts[::2] = map(_without_magics, parts[::2])
    return "".join(parts)


def _without_magics(code: str) -> str:
    lines = []
    depth = 0
    for line in code.split("\n"):
        if depth == 0:  # inside brackets, a line that starts with `%` continues an expression
            line = re.sub(_MAGIC, r"\1pass", line)
        lines.append(line)
        symbols = bare(line)
        opened = sum(map(symbols.count, "([{"))
        closed = sum(map(symbols.count, ")]}"))
        depth = max(0, depth + opened - closed)
    return "\n".join(lines)
