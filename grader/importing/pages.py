"""Find the Markdown page that states an exercise, and what its `IDE` call forbids."""

from __future__ import annotations

import itertools
import re
import textwrap
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.common.files import MEGABYTE, read_text
from grader.common.text import fold
from grader.importing.formats import Material
from grader.importing.prose import Teller, is_a_correction, without_private_notes
from grader.importing.theme import CALL, calling_page, text_or_nothing

_BANS = re.compile(r"""SANS\s*=\s*(["'])(.*?)\1""", re.S)
_BOX = re.compile(r"""(\s*)(?:!!!|\?\?\?\+?|===)\s*([\w-]*)\s*(?:["'](.*)["'])?.*""")
_GIVES_IT_AWAY = re.compile(
    r"""(?i)\bsolution\b|corrig|correction|["'](la )?r[ée]ponse|\?\s*success|success\s*$"""
)
_A_SOLUTION = re.compile(  # a title, once folded
    r"\W*(?:\d\W+)*(?:(?:l[ea]|les|une?|voir l[ea]|(?:elements?|proposition|exemple)s? de) )?"
    r"(?:(?:corrige|correction|solution|reponse)s?|(?:notes? )?pour (?:le |l.)(?:prof|enseign)\w*)"
    r"(?:\W*$| *[:(]| (?:\W|\d|q\d|propos|possib|detaill|comment|attend|complet|type|en python"
    r"|(?:(?:de|a) l.|(?:de|a) la |du |des )?(?:exercice|question|fonction|tp|sujet|prof)))"
)
_WITH_ITS_SOLUTION = re.compile(  # any other heading that may be one
    r"(?:[-–—(\[,:/&+\d]|\bet|\bavec) *(?:l[ea] |sa |son )?(?:corrige|correction|solution)s?\W*$"
    r"|^\W*(?:une )?(?:autre|deuxieme|seconde) (?:solution|reponse)"
)
_TABLE = re.compile(r"(?m)^.*\|.*\n[ :|-]*-[ :|-]*(?:\n.*\|.*)+")
_CELL_WALL = r"(?<!\\)\|(?=(?:[^`]*`[^`]*`)*[^`]*$)"
_FENCE = re.compile(r"\s*(```|~~~)")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_LABEL = re.compile(r"(?:> *)?(?:\*\*.*|__.*|\[!.*|<(?:b|strong)>.*|\w[\w ]{0,30}:\s*)")
_BELOW_ANY_HEADING = 7
_HIDDEN = r"(?s)<!--.*?(?:-->|\Z)|\{#\s.*?#\}|\{%\s*comment\s*%\}.*?\{%\s*endcomment\s*%\}"
_ELEMENT = re.compile(r"(?i)<(details|div|section|span|p)\b([^>]*)>\s*(?:<summary.*?</summary>)?")
_CONTAINER = re.compile(r"(?ms)^[ \t]*(:{3,}|/{3,})([^\n]*\w[^\n]*)\n.*?(?:^[ \t]*\1[ \t]*$|\Z)")
_NEUTRAL_BOXES = ("note", "info", "abstract", "warning", "example")
_USUAL_NAMES = ("sujet", "enonce", "énoncé", "consigne")


class Page(NamedTuple):
    title: str = ""
    prose: str = ""
    bans: tuple[str, ...] = ()
    path: Path | None = None
    line: int = 1  # of the call


def page_of(material: Material) -> Page:
    path = material.path.absolute()
    if called_by := calling_page(path):
        page, rank = called_by
        text = text_or_nothing(page)
        calls = list(CALL.finditer(text))
        return _read(material, page, text, calls[rank - 1].end() if rank else 0, calls[rank])
    for name in (path.stem, *_USUAL_NAMES):
        page = path.with_name(f"{name}.md")
        if page.is_file() and not CALL.search(text := read_text(page, MEGABYTE)):
            return _read(material, page, text, 0, None)
    return Page()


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
    is_a_title = heading and not _A_SOLUTION.match(fold(title))
    title = title if is_a_title or not heading else named[1] if named else ""
    prose = _for_pupils(material, page, prose[heading.end() if heading and is_a_title else 0 :])
    if call and not CALL.search(text, call.end()) and re.search(r"\w{3}", text[call.end() :]):
        material.note(page, line, "ce qui suit l'éditeur n'est pas repris dans l'énoncé")
    if re.search(r"!\[.*\]\(|<img|<svg|```mermaid", prose):
        material.note(page, line, "les figures de l'énoncé ne sont pas reprises")
    bans = _BANS.search(call[2]) if call else None
    words = re.split(r"[\s,;]+", bans[2].replace("AST:", " ").strip()) if bans else []
    return Page(title.strip("\"' `"), _as_text(prose), tuple(filter(None, words)), page, line)


def _for_pupils(material: Material, page: Path, prose: str) -> str:
    """Take out the solutions, however they are set apart, and the teacher's own notes."""
    leave_out = partial(material.left_out, page)
    for hidden in re.findall(_HIDDEN, prose):
        leave_out(" ".join(hidden.split()))
    prose = _without_elements(re.sub(_HIDDEN, "", prose), leave_out)
    prose = _TABLE.sub(lambda table: _without_columns(table[0], leave_out), prose)
    prose = "\n".join(_without_sections(_without_boxes(prose, leave_out), leave_out))
    sections = list(map(without_private_notes, re.split(r"\n(?=#{2,} )", prose)))
    for start in (start for _, notes in sections for start in notes):
        leave_out(start)
    return "\n\n".join(text for text, _ in sections)


def _without_elements(prose: str, leave_out: Teller) -> str:
    """Take out the HTML elements and the `:::` blocks that are hidden, or called a solution."""
    for block in _CONTAINER.finditer(prose):
        if _GIVES_IT_AWAY.search(block[2]):
            leave_out(block[1] + block[2])
            prose = prose.replace(block[0], "")
    for opening in reversed(list(_ELEMENT.finditer(prose))):
        is_hidden = re.search(r"\bhidden\b|display\s*:\s*none", opening[2])
        if is_hidden or _GIVES_IT_AWAY.search(opening[0]) or "réponse" in opening[0].lower():
            leave_out(re.sub(r"<.*?>", "", opening[0]).strip() or opening[0])
            prose = prose[: opening.start()] + _after(opening[1], prose[opening.start() :])
    return re.sub(r"(?i)</?(?:details|summary)\b[^>]*>", "", prose)


def _after(tag: str, prose: str) -> str:
    """Return what follows the element that this text starts with."""
    depth = 0
    for found in re.finditer(rf"(?i)<(/?){tag}\b[^>]*>", prose):
        depth += -1 if found[1] else 1
        if not depth:
            return prose[found.end() :]
    return ""


def _is_a_solution(title: str, text: str) -> bool:
    may_be_one = _A_SOLUTION.match(fold(title)) or _WITH_ITS_SOLUTION.search(fold(title))
    return bool(may_be_one) and is_a_correction(title, text)


def _without_columns(table: str, leave_out: Teller) -> str:
    rows = [re.split(_CELL_WALL, row.strip().strip("|")) for row in table.split("\n")]
    columns = list(itertools.zip_longest(*rows, fillvalue=""))
    solved = [x for x in columns if _is_a_solution(x[0].strip(), "\n".join(x[2:]))]
    for column in solved:
        leave_out(f"| {column[0].strip()} |")
    kept = zip(*(each for each in columns if each not in solved))
    return "\n".join(f"|{'|'.join(row)}|" for row in kept) if solved else table


def _without_sections(lines: Iterable[str], leave_out: Teller) -> Iterator[str]:
    """Skip from a heading such as « Corrigé » to the next heading that is not under it."""
    is_code, marked = False, []
    for line, following in itertools.pairwise([*lines, ""]):
        is_code ^= bool(_FENCE.match(line))
        marked.append((line, *((0, "") if is_code else _as_a_heading(line, following))))
    while marked:
        line, level, title = marked.pop(0)
        under = list(itertools.takewhile(partial(_is_below, level), marked)) if level else []
        if level and _is_a_solution(title, "\n".join(each[0] for each in under)):
            leave_out(line)
            del marked[: len(under)]
        else:
            yield line


def _is_below(level: int, marked: tuple[str, int, str]) -> bool:
    line, own_level, _ = marked
    return not 0 < own_level <= level or (own_level == _BELOW_ANY_HEADING and ":" in line)


def _as_a_heading(line: str, following: str) -> tuple[int, str]:
    """Return its level and its title. A line in bold, or that announces something, is one too."""
    if heading := _HEADING.fullmatch(line):
        return len(heading[1]), heading[2]
    if heading := re.match(r"\s*<h([1-6])[^>]*>(.*?)</h", line):
        return int(heading[1]), heading[2]
    if line.strip() and re.fullmatch(r"(={3,}|-{3,})\s*", following):
        return 1 if "=" in following else 2, line
    return (_BELOW_ANY_HEADING, re.sub(r"<.*?>", "", line)) if _LABEL.fullmatch(line) else (0, "")


def _without_boxes(prose: str, leave_out: Teller) -> Iterator[str]:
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
        is_in_plain_view = line.strip().startswith("!!!") and box[2] in _NEUTRAL_BOXES
        is_honest = is_in_plain_view and not is_a_correction(box[3] or "", "\n".join(inside))
        if _GIVES_IT_AWAY.search(line) and not is_honest:
            leave_out(line)
            continue
        if box[3]:
            yield f"{box[3]} :"
        yield from _without_boxes(textwrap.dedent("\n".join(inside)), leave_out)


def _is_under(margin: str, line: str) -> bool:
    return not line.strip() or line.startswith((f"{margin}  ", f"{margin}\t"))


def _as_text(prose: str) -> str:
    """Markdown is left as it is, but for what only a site can show."""
    prose = re.sub(r"(?s)<(svg|script|style)\b.*?</\1>|```mermaid.*?```", "", prose)
    prose = re.sub(r"\{\{\s*\w+\(.*?\)\s*\}\}|!\[.*?\]\(.*?\)(\{.*?\})?|#!\w+ ", "", prose)
    prose = re.sub(r"(?m)^([ \t]*)```.*$", r"\1```", prose)
    return re.sub(r"\n\s*\n(\s*\n)+", "\n\n", textwrap.dedent(prose)).strip()
