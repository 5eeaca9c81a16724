"""The code that comes with an exercise. A copy may repeat it, and it stays the teacher's."""

from __future__ import annotations

from functools import lru_cache
from typing import Sequence

from grader.common.record import NamedTuple
from grader.model.runnable import Runnable
from grader.submission.blanks import shape
from grader.submission.module import Module
from grader.submission.pieces import Piece
from grader.submission.splitting import parse

_FILE = "<fourni>"


class Supplied(NamedTuple):
    """The teacher's code, compiled, with the names that it defines and its pieces' shapes."""

    code: Runnable | None
    names: list[str]
    shapes: set[str]
    variables: Sequence[str] = ()  # those of its names that hold data

    def holds(self, piece: Piece) -> bool:
        """Tell whether a piece of the copy repeats a part of this code."""
        return bool(self.shapes) and shape(piece) in self.shapes


@lru_cache(maxsize=None)
def supplied(text: str) -> Supplied:
    """Read the teacher's code, once for each text."""
    if not text:
        return Supplied(None, [], set())
    module = Module.of_text(_FILE, text)
    code = Runnable(parse(text, _FILE), _FILE)
    variables = [name for name in module.names if not module.definitions(name)]
    return Supplied(code, module.names, set(map(shape, module.pieces)), variables)
