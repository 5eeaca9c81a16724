"""Find files as pyodide-mkdocs-theme does, and read its `## {{ … }}` inclusions."""

from __future__ import annotations

import ast
import contextlib
import itertools
import os
import re
import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_text

CALL = re.compile(r"""\{\{\s*IDEv?\(\s*(?:py_name\s*=\s*)?["']([^"']+)["'](.*?)\)\s*\}\}""", re.S)
INCLUSION = re.compile(r"(?m)^([ \t]*)##\s*\{\{([^}]*)\}\}")
SNIPPETS = "snippets.py"  # its sections have any name, and are only there to be included
_VALUE = r"""\w+|"{3}.*?"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_REPLACEMENT = re.compile(rf"\s*\|\s*({_VALUE})\s*->\s*({_VALUE})", re.S)
_TARGET = re.compile(r"\s*(?:\[(py|src|md|cwd)\])?([^:\s\0]*)(\s*:\s*\*|(?:\s*:\s*\w+)+)")
_SETTINGS = ("mkdocs.yml", "mkdocs.yaml")
_FOLDERS_ABOVE = 3
_MAX_PAGES = 500  # in one folder


@cache
def text_or_nothing(path: Path) -> str:
    """For a search among many files, which an unreadable one must not stop."""
    try:
        return read_text(path, MEGABYTE)
    except GraderError:
        return ""


def _seen_from(source: Path, name: str) -> Iterator[Path]:
    file = f"{name.removesuffix('.py')}.py"
    for folder in (source.parent, source.parent / "scripts" / source.stem):
        if os.path.isfile(folder / file):
            yield Path(os.path.normpath(folder / file))


def calling_page(path: Path) -> tuple[Path, int] | None:
    """Find the page whose editor shows this file, and the rank of that editor in it."""
    for folder in itertools.islice(path.absolute().parents, _FOLDERS_ABOVE):
        with contextlib.suppress(OSError):
            for page in sorted(folder.glob("*.md"))[:_MAX_PAGES]:
                for rank, call in enumerate(CALL.finditer(text_or_nothing(page))):
                    if any(map(path.samefile, _seen_from(page, call[1]))):
                        return page, rank
    return None


def _site_settings(path: Path) -> Path | None:
    files = (folder / name for folder in path.absolute().parents for name in _SETTINGS)
    return next(filter(os.path.isfile, files), None)


def declared_sections(path: Path) -> list[str]:
    """Return the sections that the site around this file adds to the theme's own."""
    settings = _site_settings(path)
    text = re.sub(r"#.*", "", text_or_nothing(settings)) if settings else ""
    names = re.search(
        r"extra_pyodide_sections\s*:\s*(\[.*?\]|(?:-[ \t]+\W?\w+\W?\s*)+)", text, re.S
    )
    return re.findall(r"\w+", names[1]) if names else []


class Inclusion(NamedTuple):
    """What `[origin]file:section:section | old -> new` asks for."""

    origin: str
    file: str
    sections: list[str]  # none for `*`, which means all
    replacements: list[tuple[str, str]]

    @classmethod
    def of(cls, order: str) -> Inclusion | None:
        target = _TARGET.match(order)
        if target is None:
            return None
        rest, replacements = order[target.end() :], []
        while replacement := _REPLACEMENT.match(rest):
            old, new = map(_value_of, replacement.groups())
            if not old or new is None:
                return None
            replacements.append((old, new))
            rest = rest[replacement.end() :]
        sections = re.findall(r"\w+", target[3])
        return None if rest.strip() else cls(target[1] or "", target[2], sections, replacements)

    def source(self, holder: Path, exercise: Path) -> Path | None:
        """Find its file. `holder` is where it is written, which may itself be included."""
        if not self.file:
            return {"": holder, "py": exercise, "src": exercise}.get(self.origin)
        starts = [exercise if self.origin else holder]
        if self.origin in ("md", "cwd"):
            page = calling_page(exercise)
            start = _site_settings(exercise) if self.origin == "cwd" else page and page[0]
            # An exercise that was copied out of its site is not far from what it includes.
            starts = [start] if start else [exercise.absolute(), *exercise.absolute().parents]
        return next((path for start in starts for path in _seen_from(start, self.file)), None)


def _value_of(written: str) -> str | None:
    if written[0] not in "\"'":
        return written
    with contextlib.suppress(SyntaxError, ValueError), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of an escape that Python does not know
        return str(ast.literal_eval(written))
    return None
