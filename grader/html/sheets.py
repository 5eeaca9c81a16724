"""A folder with a page for each pupil, and one page of them all to print."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from markupsafe import Markup

from grader.common.text import fold
from grader.html import template
from grader.storage.outputs import Outputs

Pupil = TypeVar("Pupil")

_ALL = "_tout-imprimer.html"
_RESERVED_BY_WINDOWS = {"con", "prn", "aux", "nul"} | {
    f"{port}{digit}" for port in ("com", "lpt") for digit in range(10)
}


def write_sheets(
    outputs: Outputs,
    folder: str,
    title: str,
    names: Mapping[Pupil, str],
    rendered: Callable[[Pupil], str],
) -> dict[Pupil, str]:
    """Gives each page's path."""
    paths = {pupil: f"{folder}/{stem}.html" for pupil, stem in zip(names, _stems(names))}

    def each_written() -> Iterator[Markup]:
        """Each is rendered once, and none stays in memory."""
        for pupil, path in paths.items():
            sheet = Markup(rendered(pupil))
            page = template("sheets").render(title=names[pupil], sheets=[sheet])
            outputs.draft(path).write_bytes(page.encode())
            yield sheet

    whole = template("sheets").stream(title=title, sheets=each_written())
    whole.dump(str(outputs.draft(f"{folder}/{_ALL}")), "utf-8")
    return paths


def _stems(names: Mapping[Pupil, str]) -> Iterator[str]:
    """Names that every system accepts, and that differ even where case does not count."""
    taken = set(_RESERVED_BY_WINDOWS)
    for name in names.values():
        stem = "-".join(re.findall("[a-z0-9]+", fold(name)))[:80] or "eleve"
        if stem in taken:
            stem += f"-{len(taken)}"
        while stem in taken:
            stem += "-bis"
        taken.add(stem)
        yield stem
