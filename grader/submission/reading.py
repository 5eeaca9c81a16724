"""A file's bytes into blocks of Python lines: one for a script, one per code cell for a notebook."""

from __future__ import annotations

import json
import re
from typing import NamedTuple

from grader.errors import GraderError
from grader.files import MEGABYTE, text_of
from grader.result import Place
from grader.text import fold

MAX_CODE = MEGABYTE
CODE_SUFFIXES = (".py", ".pyw", ".ipynb")

_OTHER_FORMATS = {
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
    b"(?i)\\s*<(!doctype html|html)": "une page web",
}
_IS_CODE = {"code": True, "markdown": False, "raw": False, "heading": False}
_MAGIC = r"(?m)^([ \t]*)(?:%%?[A-Za-z]|![^=]|\w+\s*=\s*[!%]|\?|[\w.]+\?+$|pip +install).*"
_FOREIGN_CELL = r"\s*%%(bash|sh|script|html|HTML|javascript|js|latex|markdown|sql|svg)\b"


class Block(NamedTuple):
    file: str
    cell: int | None
    lines: list[str]

    @property
    def key(self) -> str:
        """The file name that its code is compiled under, and that comes back in a failure's frames."""
        return f"{self.file}#{self.cell or 0}"

    def place(self, line: int) -> Place:
        line = max(1, min(line, len(self.lines)))
        return Place(self.file, self.cell, line, self.lines[line - 1])


def other_format(data: bytes) -> str | None:
    """What the file is, if its first bytes show that it is no program."""
    head = data[:4096]
    if head[:1] in b"#\n\rdfi\"'" or head[:2] in (b"{\n", b'{"'):
        return None
    return next((kind for start, kind in _OTHER_FORMATS.items() if re.match(start, head, re.DOTALL)), None)


def read_blocks(name: str, data: bytes) -> list[Block]:
    kind = other_format(data)
    text = None if kind else text_of(data)
    if text is None:
        raise GraderError(
            f"{name} : ce fichier est {kind or 'un fichier binaire'}, et non un programme Python. "
            "Il faut le fichier .py ou .ipynb enregistré par l'éditeur Python."
        )
    text = text.lstrip("\ufeff")
    is_notebook = re.match(r'\s*\{\s*"(cells|metadata|nbformat)', text) or (
        name.lower().endswith(".ipynb") and (text.lstrip().startswith(("{", "[")) or '"cells"' in text)
    )
    cells = _cells(name, text) if is_notebook else {0: text}
    if sum(len(code) + 100 for code in cells.values()) > MAX_CODE:
        raise GraderError(f"{name} : programme trop long (la limite est de {MAX_CODE // MEGABYTE} Mo de code).")
    if is_notebook:
        return [Block(name, number, _python(code).split("\n")) for number, code in cells.items()]
    return [Block(name, None, text.rstrip("\x1a").split("\n"))]  # old Windows editors end a file with Ctrl-Z


def _cells(name: str, text: str) -> dict[int, str]:
    """The code cells by their rank among all cells, as the pupil counts them on the screen."""
    try:
        notebook = json.loads(text)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language") or "python"
        cells = {
            number: "".join(cell.get("source") or "")
            for number, cell in enumerate(notebook["cells"], 1)
            if _IS_CODE[fold(cell["cell_type"]).strip(" .")]
        }
    except json.JSONDecodeError as error:
        raise GraderError(
            f"{name}, ligne {error.lineno} : ce notebook est abîmé ou incomplet (JSON illisible). "
            "Il faut l'enregistrer ou le télécharger de nouveau."
        ) from None
    except RecursionError:
        raise GraderError(f"{name} : ce notebook a trop de niveaux d'imbrication.") from None
    except (KeyError, TypeError, AttributeError, ValueError):
        raise GraderError(
            f"{name} : ce n'est pas un notebook Jupyter (cellules introuvables, ou d'un type inconnu)."
        ) from None
    if not str(language).lower().startswith("python"):
        raise GraderError(f"{name} : ce notebook est écrit en {language}, et non en Python.")
    return cells


def _python(source: str) -> str:
    """A cell's code, line for line, without what only IPython understands."""
    code = re.sub("\r\n?", "\n", source.replace("\0", ""))
    code = code.encode("utf-8", "replace").decode("utf-8")
    if re.match(_FOREIGN_CELL, code):
        return ""
    margin = re.match(r"(?:[ \t]*\n)*([ \t]*)", code)
    if margin and margin.group(1):  # IPython forgives a cell that is indented as a whole
        code = re.sub(f"(?m)^{margin.group(1)}", "", code)
    pieces = re.split(r"""("{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3})""", code)
    pieces[::2] = [_without_magics(piece) for piece in pieces[::2]]
    return "".join(pieces)


def _without_magics(code: str) -> str:
    lines, depth = [], 0
    for line in code.split("\n"):
        # Inside brackets, a line that starts with `%` continues an expression.
        lines.append(line if depth > 0 else re.sub(_MAGIC, r"\1pass", line))
        bare = re.sub(r"""#.*|"[^"]*"|'[^']*'""", "", lines[-1])
        depth = max(0, depth + sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}")))
    return "\n".join(lines)
