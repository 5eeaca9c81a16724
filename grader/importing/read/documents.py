"""Read a Markdown page or a notebook as one text, and its blocks of code with where each is.

A notebook's cell is named like a file, `tp.ipynb, cellule 3`, so that any message can place a line.
"""

from __future__ import annotations

import json
import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_bytes, read_text
from grader.common.text import fold
from grader.importing.read.figures import Figure, decoded
from grader.importing.read.prose import ANSWER, SECRET_TESTS, front_matter, in_plain_markdown
from grader.submission.blocks import Block
from grader.submission.reading import read_blocks, readable_text

DOCUMENT_SUFFIXES = (".md", ".ipynb")
_CODE = re.compile(
    r"(?ms)^(?P<margin>[ \t>]*?)(?P<fence>```+|~~~+)[ {.]*(?P<language>[\w-]*)[^\n`]*\n"
    r"(?P<code>.*?)(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)"
    r"|(?<=\n\n)(?P<indented>(?P<depth> {4,})"  # a console or a definition, with no fence
    r"(?:>>> [^\n]*(?:\n(?P=depth)[^\n]+)*|(?:def|class) \w+[(:][^\n]*(?:\n+(?P=depth) [^\n]*)*))"
)
_PYTHON = r"(?i)|i?py(?:thon|con|odide)?\d?|code-cell|python-repl"
_A_SOLUTION = rf"(?m)^\s*#[\W\d]*(?:(?:begin|debut|une|la|ma) )?{ANSWER}\b|^\s*#.*{SECRET_TESTS}"
_BETWEEN_MARKS = r"(?ims)^([ \t]*)[#=]* *BEGIN SOLUTION.*?(?:END SOLUTION[^\n]*|\Z)"  # nbgrader's
_HIDDEN_TESTS = r"(?i)\s*#+ *BEGIN HIDDEN TESTS.*"


class CodeBlock(NamedTuple):
    """A fenced block, or a notebook's cell of code."""

    path: Path
    first: int  # its first line there
    text: str
    language: str = ""
    is_a_cell: bool = False
    is_a_solution: bool = False  # it says so itself, wherever it is
    is_shown: bool = False  # a cell that says that it is for pupils

    @property
    def may_be_python(self) -> bool:
        return bool(re.fullmatch(_PYTHON, self.language))


@dataclass
class Document:
    """Markdown in which each block of code is fenced, with its rank: "```#3".

    `places` gives the file, or the cell, and the number of each of `lines`.
    """

    path: Path
    title: str = ""
    lines: list[str] = field(default_factory=list)
    places: list[tuple[Path, int]] = field(default_factory=list)
    blocks: list[CodeBlock] = field(default_factory=list)
    attached: dict[str, Figure] = field(default_factory=dict)  # by their link

    def add_markdown(self, path: Path, text: str) -> None:
        text, start = in_plain_markdown(text), 0
        for found in _CODE.finditer(text):
            self._add_lines(path, text.count("\n", 0, start) + 1, text[start : found.start()])
            self.add_code(*_block_of(path, found))
            start = found.end() + 1
        self._add_lines(path, text.count("\n", 0, start) + 1, f"{text[start:]}\n\n")

    def add_code(self, block: CodeBlock, margin: str = "") -> None:
        """Add a block. The text has none of its comments, which could be taken for headings."""
        if block.may_be_python and re.search(_A_SOLUTION, fold(block.text)):
            block = block._replace(is_a_solution=True)
        code = re.sub(r"#.*|```|~~~|<(?=[!/\w])", "", block.text)
        fenced = f"```#{len(self.blocks)}\n{code}\n```\n"
        self._add_lines(block.path, block.first, textwrap.indent(fenced, margin))
        self.blocks.append(block)

    def _add_lines(self, path: Path, first: int, text: str) -> None:
        lines = text.split("\n")[:-1]
        self.lines += lines
        self.places += [(path, first + rank) for rank in range(len(lines))]


def _block_of(path: Path, found: re.Match[str]) -> tuple[CodeBlock, str]:
    """Return a block of code that `_CODE` has found, and the margin of the text around it."""
    before = found.string[: found.start()]
    line = before.count("\n") + 1
    if found["indented"]:
        above = before.rstrip().rpartition("\n")[2]
        starts_a_box = above.lstrip().startswith(("!!!", "???", "==="))
        margin = found["depth"] if starts_a_box else above.removesuffix(above.lstrip())
        return CodeBlock(path, line, textwrap.dedent(found["indented"])), margin
    code = re.sub(r"(?m)^[ \t]*> ?", "", found["code"]) if ">" in found["margin"] else found["code"]
    block = CodeBlock(path, line + 1, textwrap.dedent(code).rstrip(), found["language"])
    return block, found["margin"].replace(">", "")


def read_document(path: Path) -> Document:
    """Read a page or a notebook. A file that cannot be read raises `GraderError`."""
    if path.suffix.lower() == ".ipynb":
        return _read_notebook(path)
    text = read_text(path, MEGABYTE).lstrip("\ufeff")
    text = re.sub(r"(?m)^[ \t\u00a0]+", lambda x: " " * len(x[0].expandtabs(4)), text)
    title, front = front_matter(text)
    document = Document(path, title)
    document.add_markdown(path, "\n" * text.count("\n", 0, front) + text[front:])
    return document


def _read_notebook(path: Path) -> Document:
    """Read a notebook's sources. Its outputs are not read: they may date from other code."""
    data = read_bytes(path)
    blocks = read_blocks(str(path), data)
    if blocks and blocks[0].cell is None:
        raise GraderError(f"{path} : ce fichier n'est pas un notebook (il n'est pas en JSON).")
    cells = json.loads(readable_text(path.name, data) or "{}").get("cells")
    document = Document(path)
    for rank, block in enumerate(blocks):
        try:
            _add_cell(document, block, cells[rank] if isinstance(cells, list) else {})
        except (AttributeError, TypeError, LookupError):
            raise GraderError(f"{path}, cellule {block.cell} : cette cellule est abîmée.") from None
    return document


def _add_cell(document: Document, block: Block, cell: dict[str, Any]) -> None:
    path = Path(f"{document.path}, cellule {block.cell}")
    tags = fold(" ".join((cell.get("metadata") or {}).get("tags") or []))
    is_a_solution = bool(re.search(rf"\b{ANSWER}\b|\b(?:hid[ed]|remove|prof|cache|secret)", tags))
    if block.is_code:
        for each in _parts_of_a_cell(CodeBlock(path, 1, block.text, "", True, is_a_solution)):
            document.add_code(each)
            document.add_markdown(path, "")
    elif not (is_a_solution or block.text.lstrip().startswith("%%")):
        text = re.sub(_BETWEEN_MARKS, lambda x: "\n" * x[0].count("\n"), block.text)
        for name, formats in (cell.get("attachments") or {}).items():
            document.attached[f"attachment:{block.cell}/{name}"] = _attachment(name, formats)
        document.add_markdown(path, text.replace("attachment:", f"attachment:{block.cell}/"))


def _parts_of_a_cell(cell: CodeBlock) -> list[CodeBlock]:
    """Return what nbgrader would hand out of a cell, if it has its marks, then the rest."""
    lines = cell.text.split("\n")
    starter = re.sub(_BETWEEN_MARKS, r"\1...", cell.text)
    if starter != cell.text:
        return [cell._replace(text=starter, is_a_solution=False), cell._replace(is_a_solution=True)]
    for rank in (n for n, line in enumerate(lines) if re.fullmatch(_HIDDEN_TESTS, line)):
        shown = cell._replace(text="\n".join(lines[:rank]), is_shown=True)
        return [shown, cell._replace(first=rank + 1, text="\n".join(lines[rank:]))]
    return [cell]


def _attachment(name: str, formats: dict[str, Any]) -> Figure:
    kind = next((each for each in formats if each.startswith("image/")), "")
    stem, text = PurePosixPath(name).stem, "".join(formats.get(kind, ""))
    if text.lstrip().startswith("<"):
        return Figure(f"{stem}.svg", text.encode(errors="replace"))
    return decoded(stem, kind.removeprefix("image/").removesuffix("+xml"), text)
