"""Find the assignment or the exercise that a file's name mentions."""

from __future__ import annotations

import re
from enum import IntEnum
from functools import lru_cache
from typing import Iterable

from grader.common.text import fold


class Fit(IntEnum):
    """How well a file's name suits an assignment, from the best."""

    NAMED_AFTER = 0
    MENTIONS = 1
    NEUTRAL = 2
    ANOTHER = 3


def stem(path: str) -> str:
    """Return a file's name without its suffixes: `stem("tp/ex5.py.txt") == "ex5"`."""
    name = path.rpartition("/")[2]
    return re.sub(r"(?i)(\.(py|pyw|ipynb))*(\.\w+)?$", "", name, count=1)


def spellings(topic: str) -> str:
    """Return a pattern for how pupils write a name such as `ex5`: `EX5`, `exo 5`, `Exercice_05`."""
    pattern = re.escape(topic).replace("_", "[ _-]")
    pattern = re.sub(r"^ex(?=\d)", "ex(?:o|ercice)?", pattern)
    pattern = re.sub(r"(?<=[^\W\d_]|\?)(?=\d)", "[ _.°-]*0*", pattern)
    return rf"(?i)(?<![^\W_]){pattern}(?![^\W_])"


def mentioned(path: str, topics: Iterable[str]) -> str | None:
    """Return the last of these names that the file's name mentions; of two there, the longer."""
    return _mentioned(path, tuple(topics))


@lru_cache(maxsize=256)
def _mentioned(path: str, topics: tuple[str, ...]) -> str | None:
    name = fold(stem(path))
    letters = re.sub(r"[\W_]", "", name)
    found = []
    for topic in topics:
        if fold(topic)[:2].strip("_-0123456789") in letters:  # spares most patterns their compiling
            match = re.search(spellings(fold(topic)), name)
            if match:
                found.append((match.end(), len(topic), topic))
    return max(found)[2] if found else None


def fit(path: str, assignment: str, assignments: Iterable[str]) -> Fit:
    """Tell how well a file's name suits one of these assignments."""
    topic = mentioned(path, assignments)
    if topic != assignment:
        return Fit.ANOTHER if topic else Fit.NEUTRAL
    return Fit.NAMED_AFTER if fold(stem(path)) == fold(topic) else Fit.MENTIONS


def named(name: str, known: Iterable[str]) -> str | None:
    """Return the known name that this one is, whatever its case and accents."""
    wanted = fold(name.strip())
    return next((candidate for candidate in known if fold(candidate) == wanted), None)
