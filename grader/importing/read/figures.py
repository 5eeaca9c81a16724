"""Find the figures that a statement shows, read their files, and link to their copies."""

from __future__ import annotations

import base64
import html
import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from grader.authoring.sources import MAX_FILES_SIZE
from grader.common.errors import GraderError
from grader.common.files import MEGABYTE, read_bytes
from grader.common.text import fold, listed, shorten
from grader.importing.read.sections import site_settings

FIGURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
CODE = r"(?s:^[ \t]*```.*?^[ \t]*```)|`[^`\n]+`"  # where Markdown means nothing
_FIGURE = re.compile(
    rf"(?m){CODE}"
    r"|!\[(?P<alt>[^\]\n]*)\]\(\s*(?:<(?P<quoted>[^>\n]*)>|(?P<link>(?:[^()\n]|\([^()\n]*\))*?))"
    r"""(?: +"[^"\n]*"| +'[^'\n]*')?\s*\)(?:\{[^}\n]*\})?"""
    r"|(?P<tag><(?i:img)\b[^>]*>)"
)
_REFERENCE = r"(?m)^[ \t]*\[([^\]\n]+)\]:[ \t]*(\S+).*"
_REMOTE = r"(?i)(?:https?:)?//"
_EMBEDDED = r"(?s)data:image/(\w+)[^,]*;base64,(.*)"
_LONGEST_STEM = 60


class Figure(NamedTuple):
    """The contents of a figure and the name of its copy, or why it has none."""

    name: str = ""
    data: bytes = b""
    flaw: str = ""


def with_figures(text: str, written: Callable[[str, str], str]) -> str:
    """Replace each figure, however it is typed, with what `written` makes of its text and link."""

    def replaced(found: re.Match[str]) -> str:
        if found["tag"]:
            alt = re.sub(r"[\[\]\s]+", " ", _attribute("alt", found["tag"])).strip()
            return written(alt, _attribute("src", found["tag"]))
        if found["alt"] is not None:
            return written(found["alt"], found["quoted"] or found["link"] or "")
        return found[0]

    return _FIGURE.sub(replaced, text)


def _attribute(name: str, tag: str) -> str:
    found = re.search(rf"""(?i)\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", tag)
    return html.unescape("".join(found.groups(""))) if found else ""


def with_inline_links(text: str) -> str:
    """Write each `![a][b]` as `![a](link)`, so that any part of the text stands alone."""
    for name, link in re.findall(_REFERENCE, text):
        used = rf"(?i)(!\[[^\]\n]*\])\[{re.escape(name)}\]"
        text, count = re.subn(used, r"\1(" + link.replace("\\", "/") + ")", text)
        if count:
            text = re.sub(rf"(?im)^[ \t]*\[{re.escape(name)}\]:.*", "", text)
    return text


def links_in(text: str) -> list[str]:
    """Return the link of each figure of a text."""
    links: list[str] = []

    def noted(alt: str, link: str) -> str:
        links.append(link)
        return ""

    with_figures(text, noted)
    return list(dict.fromkeys(links))


def not_copied(page: Path, link: str, why: str) -> str:
    """Return the note that tells the teacher of a figure that pupils will not get."""
    return f"{page.name} : la figure « {shorten(link, 60)} » n'est pas copiée, car {why}."


def read_figures(
    page: Path, links: Iterable[str], attached: Mapping[str, Figure]
) -> dict[str, Figure]:
    """Return a page's figures, by link. `attached` has those that a notebook holds itself."""
    figures: dict[str, Figure] = {}
    for link in links:
        figure = attached.get(unquote(link)) or _read(page, link)
        if sum(len(each.data) for each in (figure, *figures.values())) > MAX_FILES_SIZE:
            figure = Figure(flaw=f"les figures dépassent {MAX_FILES_SIZE // MEGABYTE} Mo")
        figures[link] = figure if figure.flaw else _named_apart(figure, figures.values())
    return figures


def decoded(stem: str, kind: str, text: str) -> Figure:
    """Return a figure that is written in base 64. `kind` is the `png` of `image/png`."""
    if f".{kind}" not in FIGURE_SUFFIXES:
        return _of_another_format()
    try:
        return Figure(f"{stem}.{kind}", base64.b64decode(text))
    except ValueError:
        return Figure(flaw="elle est abîmée")


def _read(page: Path, link: str) -> Figure:
    if embedded := re.match(_EMBEDDED, link):
        return decoded("figure", embedded[1], embedded[2])
    if re.match(_REMOTE, link):
        return Figure(flaw="elle est sur un site : l'énoncé en donne le lien")
    name = unquote(re.sub(r"[?#].*", "", link)).replace("\\", "/")
    if not name.lower().endswith(FIGURE_SUFFIXES):
        return _of_another_format()
    try:
        path = (page.parent / name).resolve()
        if not path.is_relative_to((site_settings(page) or page).parent.resolve()):
            return Figure(flaw=f"elle est hors du dossier de {page.name}")
        return Figure(PurePosixPath(name).name, read_bytes(path, MAX_FILES_SIZE))
    except GraderError as error:
        return Figure(flaw=f"elle ne peut pas être lue : {error.reason}")
    except (OSError, ValueError, RuntimeError):  # a null character, or links that loop
        return Figure(flaw="elle ne peut pas être lue")


def _of_another_format() -> Figure:
    return Figure(flaw=f"ce n'est pas un fichier {listed(FIGURE_SUFFIXES, 'ou')}")


def _named_apart(figure: Figure, others: Iterable[Figure]) -> Figure:
    """Give a figure a name that needs no escape in a link, and that no different figure has."""
    taken = {each.name for each in others if each.data != figure.data}
    stem, _, suffix = fold(figure.name).rpartition(".")
    stem = re.sub(r"[^a-z0-9-]+", "_", stem).strip("_")[:_LONGEST_STEM] or "figure"
    name, rank = f"{stem}.{suffix}", 1
    while name in taken:
        rank += 1
        name = f"{stem}_{rank}.{suffix}"
    return figure._replace(name=name)


class FigureCopies:
    """The figures that an assignment's statements show, each to be copied into its `folder`."""

    def __init__(self, folder: str, page: Path, figures: Mapping[str, Figure]) -> None:
        self.files: dict[str, bytes] = {}  # by their new link
        self.notes: list[str] = []
        self._folder = folder
        self._page = page
        self._figures = figures

    def linked_in(self, statement: str) -> str:
        """Return the statement with links to the copies."""
        return re.sub(r"\n{3,}", "\n\n", with_figures(statement, self._written)).strip("\n")

    def _written(self, alt: str, link: str) -> str:
        figure = self._figures.get(link, Figure(flaw="elle ne peut pas être lue"))
        if figure.flaw:
            self.notes.append(not_copied(self._page, link, figure.flaw))
            return f"[{alt or 'Figure'}]({link})" if re.match(_REMOTE, link) else ""
        self.files[f"{self._folder}/{figure.name}"] = figure.data
        return f"![{alt}]({self._folder}/{figure.name})"
