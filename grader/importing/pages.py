"""Find the Markdown page that states an exercise, and what its `IDE` call forbids."""

from __future__ import annotations

import contextlib
import itertools
import re
import textwrap
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.files import MEGABYTE, read_text
from grader.importing.formats import Material, text_or_nothing

_CALL = re.compile(r"""\{\{\s*IDEv?\(\s*(?:py_name\s*=\s*)?["']([^"']+)["'](.*?)\)\s*\}\}""", re.S)
_BANS = re.compile(r"""SANS\s*=\s*(["'])(.*?)\1""", re.S)
_BOX = re.compile(r"""(\s*)(?:!!!|\?\?\?\+?|===)\s*([\w-]*)\s*(?:["'](.*)["'])?.*""")
_GIVES_IT_AWAY = re.compile(
    r"""(?i)\bsolution\b|corrig|correction|["'](la )?r[ée]ponse|\?\s*success|success\s*$"""
)
_USUAL_NAMES = ("sujet", "enonce", "énoncé", "consigne")
_FOLDERS_ABOVE = 3
_MAX_PAGES = 500  # in one folder


class Page(NamedTuple):
    title: str = ""
    prose: str = ""
    bans: tuple[str, ...] = ()
    path: Path | None = None
    line: int = 1  # of the call


def page_of(material: Material) -> Page:
    path = material.path.absolute()
    for page in _pages_around(path):
        text = text_or_nothing(page)
        calls = list(_CALL.finditer(text))
        for rank, call in enumerate(calls):
            if _leads_to(page, call[1], path):
                start = calls[rank - 1].end() if rank else 0
                return _read(material, page, text, start, call)
    for name in (path.stem, *_USUAL_NAMES):
        page = path.with_name(f"{name}.md")
        if page.is_file() and not _CALL.search(text := read_text(page, MEGABYTE)):
            return _read(material, page, text, 0, None)
    return Page()


def _pages_around(path: Path) -> Iterator[Path]:
    for folder in itertools.islice(path.parents, _FOLDERS_ABOVE):
        with contextlib.suppress(OSError):
            yield from sorted(folder.glob("*.md"))[:_MAX_PAGES]


def _leads_to(page: Path, name: str, path: Path) -> bool:
    file = f"{name.removesuffix('.py')}.py"
    places = (page.parent / file, page.parent / "scripts" / page.stem / file)
    return any(place.resolve() == path.resolve() for place in places)


def _read(
    material: Material, page: Path, text: str, start: int, call: re.Match[str] | None
) -> Page:
    end = call.start() if call else len(text)
    line = text.count("\n", 0, end) + 1
    front = re.match(r"\s*---[^\S\n]*\n(.*?)\n---[^\S\n]*\n", text, re.S)
    named = re.search(r"(?m)^title\s*:\s*(.+)$", front[1]) if front else None
    prose = text[max(start, front.end() if front else 0) : end]
    heading = re.match(r"\s*#+[^\S\n]+(.+)\n", prose)
    title = heading[1] if heading else named[1] if named else ""
    prose = "\n".join(_without_boxes(material, page, prose[heading.end() if heading else 0 :]))
    if call and not _CALL.search(text, call.end()) and re.search(r"\w{3}", text[call.end() :]):
        material.note(page, line, "ce qui suit l'éditeur n'est pas repris dans l'énoncé")
    if re.search(r"!\[.*\]\(|<img|<svg|```mermaid", prose):
        material.note(page, line, "les figures de l'énoncé ne sont pas reprises")
    bans = _BANS.search(call[2]) if call else None
    words = re.split(r"[\s,;]+", bans[2].replace("AST:", " ").strip()) if bans else []
    return Page(title.strip("\"' `"), _as_text(prose), tuple(filter(None, words)), page, line)


def _without_boxes(material: Material, page: Path, prose: str) -> Iterator[str]:
    """A box becomes its title and its lines, unless it holds the solution."""
    lines = prose.split("\n")
    while lines:
        line = lines.pop(0)
        box = _BOX.fullmatch(line) if line.strip()[:3] in ("!!!", "???", "===") else None
        if box is None or not re.search(r"\w", line):
            yield line
            continue
        inside = list(itertools.takewhile(partial(_is_under, box[1]), lines))
        del lines[: len(inside)]
        if _GIVES_IT_AWAY.search(line):
            material.notes.append(
                f"{page.name} : « {line.strip()} » n'est pas repris dans l'énoncé."
            )
            continue
        if box[3]:
            yield f"{box[3]} :"
        yield from _without_boxes(material, page, textwrap.dedent("\n".join(inside)))


def _is_under(margin: str, line: str) -> bool:
    return not line.strip() or line.startswith((f"{margin}  ", f"{margin}\t"))


def _as_text(prose: str) -> str:
    """Markdown is left as it is, but for what only a site can show."""
    prose = re.sub(r"(?s)<!--.*?-->|<(svg|script|style)\b.*?</\1>|```mermaid.*?```", "", prose)
    prose = re.sub(r"\{\{\s*\w+\(.*?\)\s*\}\}|!\[.*?\]\(.*?\)(\{.*?\})?|#!\w+ ", "", prose)
    prose = re.sub(r"(?m)^([ \t]*)```.*$", r"\1```", prose)
    return re.sub(r"\n\s*\n(\s*\n)+", "\n\n", textwrap.dedent(prose)).strip()
