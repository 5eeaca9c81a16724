"""A folder with a page for each pupil, and one page of them all to print."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from markupsafe import Markup

from grader.common.text import fold
from grader.html import template
from grader.storage.outputs import Outputs

Reader = TypeVar("Reader")  # whatever stands for a pupil

_ALL = "_tout-imprimer.html"
_MAX_STEM = 80  # characters
_RESERVED_BY_WINDOWS = {"con", "prn", "aux", "nul"} | {
    f"{port}{digit}" for port in ("com", "lpt") for digit in range(10)
}


def write_sheets(
    outputs: Outputs,
    folder: str,
    title: str,
    names: Mapping[Reader, str],
    rendered: Callable[[Reader], str],
) -> dict[Reader, str]:
    """Write each pupil's page and the page of them all, and return each pupil's path."""
    paths = {pupil: f"{folder}/{stem}.html" for pupil, stem in zip(names, _stems(names))}

    def each_written() -> Iterator[Markup]:
        """Write and yield each page, so that it is rendered once and does not stay in memory."""
        for pupil, path in paths.items():
            sheet = Markup(rendered(pupil))
            page = template("sheets").render(title=names[pupil], sheets=[sheet])
            outputs.draft(path).write_bytes(page.encode())
            yield sheet

    whole = template("sheets").stream(title=title, sheets=each_written())
    whole.dump(str(outputs.draft(f"{folder}/{_ALL}")), "utf-8")
    return paths


def _stems(names: Mapping[Reader, str]) -> Iterator[str]:
    """Yield file names that every system accepts, and that differ by more than their case."""
    taken = set(_RESERVED_BY_WINDOWS)
    for name in names.values():
        stem = "-".join(re.findall("[a-z0-9]+", fold(name)))[:_MAX_STEM] or "eleve"
        if stem in taken:
            stem += f"-{len(taken)}"
        while stem in taken:
            stem += "-bis"
        taken.add(stem)
        yield stem
