"""A block of lines: a whole script, or one cell of a notebook."""

from __future__ import annotations

from enum import Enum, auto

from grader.common.record import NamedTuple
from grader.model.result import Place


class Paste(Enum):
    """What copying and pasting leaves in code."""

    FENCES = auto()
    LINE_NUMBERS = auto()
    PROMPTS = auto()
    TRACEBACK = auto()
    SPACES = auto()
    QUOTES = auto()
    SIGNS = auto()
    MARGIN = auto()


class Block(NamedTuple):
    """The lines of a script or of a cell.

    `mended` lists the traces of pasting that were removed.
    """

    file: str
    cell: int | None
    lines: list[str]
    is_code: bool = True  # False for a notebook's text cell
    mended: tuple[Paste, ...] = ()

    @property
    def key(self) -> str:
        """Return the file name that its code is compiled under, which a failure's frames give."""
        return f"{self.file}#{self.cell or 0}"

    @property
    def may_hold_prose(self) -> bool:
        """Tell whether it was pasted from a page or a console, with lines that are not code."""
        return Paste.FENCES in self.mended or Paste.PROMPTS in self.mended

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def place(self, line: int) -> Place:
        """Return the place of a line, counted from 1 and kept within the block."""
        line = max(1, min(line, len(self.lines)))
        return Place(self.file, self.cell, line, self.lines[line - 1])
