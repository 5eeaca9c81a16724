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

FILE = "<fourni>"


class Supplied(NamedTuple):
    code: Runnable | None
    names: list[str]
    shapes: set[str]
    variables: Sequence[str] = ()  # those of its names that hold data

    def holds(self, piece: Piece) -> bool:
        return bool(self.shapes) and shape(piece) in self.shapes


@lru_cache(maxsize=None)
def supplied(text: str) -> Supplied:
    if not text:
        return Supplied(None, [], set())
    module = Module.of_text(FILE, text)
    code = Runnable(parse(text, FILE), FILE)
    variables = [name for name in module.names if not module.definitions(name)]
    return Supplied(code, module.names, set(map(shape, module.pieces)), variables)
