"""Read in a path when some work came: a version's number, a date, a folder of late copies.

A file's own dates say nothing: they are those of a download or of a copy.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cmp_to_key
from itertools import combinations
from typing import TypeVar

from grader.common.text import fold

_Work = TypeVar("_Work")
_Numbers = tuple[int, ...]

_START, _END = r"(?:(?<![^\W_])|(?<=[a-z])(?=[A-Z]))", r"(?![^\W_])"
_NUMBERED = re.compile(
    rf"{_START}(?i:(v|version|essai|tentative|rendu|envoi|jet)[ _-]?(?:n°? ?)?)"
    rf"(\d{{1,3}}(?:\.\d{{1,3}})*){_END}(?![-_]\d\d[-_]20\d\d)"
)
_DAY, _MONTH = r"(?P<day>0[1-9]|[12]\d|3[01])", r"(?P<month>0[1-9]|1[0-2])"
_YEAR = r"(?P<year>20\d\d)"
_TIME = (
    r"(?:[ _T-]+(?:à )?(?P<hour>[01]\d|2[0-3]|\d(?=h))[h:._-]?(?P<minute>[0-5]\d)"
    r"(?:[m:._-]?(?P<second>[0-5]\d))?)?"
)
_DATES = [
    re.compile(rf"(?<!\d){_YEAR}(?P<dash>[-_.]?){_MONTH}(?P=dash){_DAY}{_TIME}(?!\d)"),
    re.compile(rf"(?<!\d){_DAY}[-_.]{_MONTH}[-_.]{_YEAR}{_TIME}(?!\d)"),
]
_UNITS = ("year", "month", "day", "hour", "minute", "second")
_LATE = re.compile(r"(?:(?:copie|rendu|devoir)s?[ _-])?(?:en[ _-])?retard(?:ataire)?s?(?:\.zip)?")
_RESIT = re.compile(rf"(?i){_START}rattrapages?{_END}")


@dataclass(frozen=True)
class When:
    """All that a path says of time."""

    date: _Numbers  # from the year down, as far as it is written
    numbers: Mapping[str, _Numbers]  # by the initial of the word before each
    is_late: bool
    is_a_resit: bool


def when(path: str) -> When:
    """Return what a path says of time. Of several dates, the last one written counts."""
    dates = [found for pattern in _DATES for found in pattern.finditer(path)]
    last = max(dates, key=lambda found: found.start(), default=None)
    numbered = _NUMBERED.findall(_without_dates(path))
    return When(
        tuple(int(last[unit]) for unit in _UNITS if last[unit]) if last else (),
        {word[0].lower(): tuple(map(int, digits.split("."))) for word, digits in numbered},
        any(_LATE.fullmatch(fold(folder)) for folder in path.split("/")[:-1]),
        _RESIT.search(path) is not None,
    )


def undated(name: str) -> str:
    """Return a name without what it says of time: `dupont_v2` gives `dupont`."""
    bare = _RESIT.sub("", _NUMBERED.sub("", _without_dates(name)))
    if _LATE.fullmatch(fold(name)):
        return ""
    return name if bare == name else re.sub(r"\(\s*\)|\[\s*\]", "", bare).strip(" _-")


def _without_dates(text: str) -> str:
    for pattern in _DATES:
        text = pattern.sub("", text)
    return text


def in_order(works: Sequence[_Work], path_of: Callable[[_Work], str]) -> list[_Work] | None:
    """Sort works from the earliest, or return None unless their paths order every two of them."""
    times = [when(path_of(work)) for work in works]
    chronological = cmp_to_key(compare)
    ranks = sorted(range(len(works)), key=lambda rank: chronological(times[rank]))
    if all(compare(times[first], times[second]) < 0 for first, second in combinations(ranks, 2)):
        return [works[rank] for rank in ranks]
    return None


def compare(one: When, other: When) -> int:
    """Return -1 if `one` is surely the earlier, 1 if `other` is, and 0 if nothing is sure."""
    signs = {-1 if mine < theirs else 1 for mine, theirs in _clues(one, other) if mine != theirs}
    return signs.pop() if len(signs) == 1 else 0


def _clues(one: When, other: When) -> Iterator[tuple[_Numbers, _Numbers]]:
    """Yield the pairs of values to compare. A path with no number comes before a second version."""
    precision = min(len(one.date), len(other.date))
    yield one.date[:precision], other.date[:precision]
    yield (one.is_late,), (other.is_late,)
    yield (one.is_a_resit,), (other.is_a_resit,)
    for word in one.numbers.keys() | other.numbers.keys():
        mine, theirs = one.numbers.get(word), other.numbers.get(word)
        if (mine and theirs) or (mine or theirs or ()) >= (2,):
            yield mine or (1,), theirs or (1,)
