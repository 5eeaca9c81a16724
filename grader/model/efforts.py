"""What an exercise has taken of a pupil, as a line that they hand in with their code.

Later releases must go on reading it. Anybody can write one, so it never bears on a mark.
"""

from __future__ import annotations

import re
from typing import Iterable

from grader.common.record import NamedTuple
from grader.common.text import counted

_LEAD = "Parcours (sans effet sur la note) : "
_LINE = rf"{re.escape(_LEAD)}([\w.]{{1,100}}), (\d{{1,4}}) essais?, (\d{{1,4}}) indices?\."


class Effort(NamedTuple):
    """How many versions of a function were graded, and how many hints were opened."""

    name: str
    tries: int
    hints: int

    @property
    def counts(self) -> str:
        return f"{counted(self.tries, 'essai')}, {counted(self.hints, 'indice')}"

    @property
    def line(self) -> str:
        return f"{_LEAD}{self.name}, {self.counts}."


def greatest(efforts: Iterable[Effort]) -> dict[str, Effort]:
    """Return the greatest effort of each name."""
    return {effort.name: effort for effort in sorted(efforts)}


def efforts_in(text: str) -> dict[str, Effort]:
    """Return a text's efforts, by name. A notebook prints them again at each grading."""
    found = [Effort(name, int(tries), int(hints)) for name, tries, hints in re.findall(_LINE, text)]
    return greatest(found)


def without_efforts(code: str) -> str:
    """Remove the comments that hold efforts. No line of code changes its number."""
    if _LEAD not in code:
        return code
    return re.sub(rf"(?m)^# {_LINE}[ \t]*$", "", code).rstrip("\n") + "\n"
