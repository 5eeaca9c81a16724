"""Find an exercise's statement, and keep of a teacher's words those that are meant for pupils.

The statement comes from a Markdown page, a docstring or a comment. Solutions, private notes and
file headers are taken out of it, and the teacher is told of each.
"""

from __future__ import annotations

import ast
import builtins
import inspect
import itertools
import re
import textwrap
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from grader.common.files import MEGABYTE, read_text
from grader.common.text import fold
from grader.importing.read.figures import CODE, Figure, links_in, not_copied, with_inline_links
from grader.importing.read.sections import EDITOR_CALL, Material, calling_page, text_or_nothing
from grader.kit.passages import SAID_TO_NEED_WORK, SolutionCode, without_markup
from grader.model.trees import called
from grader.submission.blanks import is_unwritten
from grader.submission.lexing import STRING_OR_COMMENT
from grader.submission.module import Module
from grader.submission.names import methods_of
from grader.submission.splitting import parse

# These patterns read a Markdown page.
_BANS = re.compile(r"""SANS\s*=\s*(["'])(.*?)\1""", re.S)
_BOX = re.compile(r"""(\s*)(?:!!!|\?\?\?\+?|===)\s*([\w-]*)\s*(?:["'](.*)["'])?.*""")
SECRET_TESTS = r"\btests? (?:cach|secret|priv)"
_GIVES_IT_AWAY = re.compile(
    r"""(?i)\bsolution\b|corrig|correction|["'](la )?r[ée]ponse|\?\s*success|success\s*$"""
    rf"|{SECRET_TESTS}"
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
    rf"|{SECRET_TESTS}"
)
_TABLE = re.compile(r"(?m)^.*\|.*\n[ :|-]*-[ :|-]*(?:\n.*\|.*)+")
_CELL_WALL = r"(?<!\\)\|(?=(?:[^`]*`[^`]*`)*[^`]*$)"
_FENCE = re.compile(r"\s*(```|~~~)")
_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_LABEL = re.compile(r"(?:> *)?(?:\*\*.*|__.*|\[!.*|<(?:b|strong)>.*|\w[\w\s]{0,30}:\s*)")
BELOW_ANY_HEADING = 7
_HIDDEN = r"(?s)<!--.*?(?:-->|\Z)|\{#\s.*?#\}|\{%\s*comment\s*%\}.*?\{%\s*endcomment\s*%\}"
_ELEMENT = re.compile(r"(?i)<(details|div|section|span|p)\b([^>]*)>\s*(?:<summary.*?</summary>)?")
_CONTAINER = re.compile(r"(?ms)^[ \t]*(:{3,}|/{3,})([^\n]*\w[^\n]*)\n.*?(?:^[ \t]*\1[ \t]*$|\Z)")
_NEUTRAL_BOXES = ("note", "info", "abstract", "warning", "example")
_SOLUTION_MACRO = r'''(?is)\{\{(\s*(?:corr|solution)\w*\([^"{}]*)"""(.*?)"""(\s*\)\s*)\}\}'''
_USUAL_NAMES = ("sujet", "enonce", "énoncé", "consigne")
ReportOmission = Callable[[str], None]  # is told how each passage that is left out starts
# These patterns read folded text: lower case, and no accent.
ANSWER = r"(?:corrige|correction|solution|reponse)s?"
_TEACHERS = r"(?:le |les |l.)?(?:prof|enseign|colleg)"
_AN_ANSWER = re.compile(
    rf"^\W*(?:(?:la |le |ma |une )?{ANSWER}(?: \w+)?\W*:|{ANSWER}\W*$)"
    rf"|(?:^|[.:(])\W*la {ANSWER} (?:attendue )?est"
)
_PLAINLY_A_CORRECTION = re.compile(
    r"\bcorriges?\b|(?<!et )\bcorrection|\b(?:prof|enseign|propos|detaill|comment|element|voir|ma )"
    r"|(?:solution|reponse)s? (?:q?\d|complet|en python|.*(?:exercice|question|tp|sujet))"
    rf"|[(!]solution|{SECRET_TESTS}"
)
_PRIVATE = re.compile(
    rf"^\W*(?:todo\b|prof\w* *:)|(?:^|[.:(])\W*(?:\w+ )?pour (?:moi|{_TEACHERS})"
    rf"|\b(?:note|remarque|memo)s? (?:perso|prive|interne|a moi|(?:du |de )?{_TEACHERS})"
    rf"|\breserve\w* (?:au|a|aux) {_TEACHERS}|\bpense-bete|^\W*(?:confidentiel|prive)\b"
    r"|\bne pas (?:\w+ )?(?:diffuser|distribuer|publier|divulguer|leur )"
    r"|\bpas (?:\w+ )?(?:pour|donner|dire|montrer)[^.]{0,30} (?:aux|les) eleves"
)
_HEADER_LINE = re.compile(
    r"^\W*(?:aut(?:eur|rice|hor)\w*|version|date|licen[cs]e|copyright|created|cree\w*|modifie\w*"
    r"|fichier|source|contact|lycee|etablissement|annee|niveau|nom|classe)\b"
    r" *(?::|\d|(?:le|du|on|par) )"
    r"|^\W*(?:lycee|copyright|©|(?:mme|m\.|mr) \w+)|@author|coding[:=]|^/usr/bin|\bcc[ -]by\b"
    r"|^\W*(?:corrige|correction) d|\brelue? (?:par|pour|le)\b"
)
_SETS_WORK = re.compile(
    r"\b(?:ecri(?:re|s|vez)|complete[rz]?|programme[rz]|implemente[rz]?|realise[rz]?|cree[rz]"
    r"|(?:renvoi|retourn|affich|demand|calcul|determin|represent|compt|cherch|trouv)e(?:r|z|e|s|es|nt)?"
    r"|renvoyer|lit|lire|saisi\w*|prend|recoit|doit|on \w+|est une?|sont|contient)\b"
)
_DESCRIBES = r"(?!.*(?:\b(?:tp|td|nsi|chapitre|seance|fichier)\b|\d{4})).*\b(?:d.une?|des) .*"
TO_WRITE = r"(?:ecri(?:re|s|vez)|complete[rz]?|programme[rz]|implemente[rz]?|ajoute[rz]|code[rz])"
_PARAGRAPH_AND_ITS_CODE = r"\s*(?:.+\n?)*(?:\s*```(?s:.*?)```|\s*\n(?:    |def ).*)*"
_ANOTHER_WAY = r"#+ \W*(?:une )?(?:(?:autre|deuxieme|seconde) (?:methode|version|facon)|variante)"
_COMPUTES = (ast.BinOp, ast.BoolOp, ast.IfExp, ast.Slice, ast.comprehension, ast.For, ast.While)


class PagePart(NamedTuple):
    """The part of a page that states one of its exercises."""

    title: str
    prose: str
    docstring: str  # of the cell that pupils would fill in


class StatementPage(NamedTuple):
    """The Markdown page that states an exercise, and what its `IDE` call forbids."""

    title: str = ""
    prose: str = ""
    bans: tuple[str, ...] = ()
    path: Path | None = None
    line: int = 1  # of the call
    parts: Mapping[str, PagePart] = {}  # by function or class, in a page that holds its solutions
    attached: Mapping[str, Figure] = {}  # the figures inside a notebook, by link

    @property
    def whole_prose(self) -> str:
        """Return all that it says to pupils, in any of its parts."""
        return "\n\n".join([self.prose, *(each.prose for each in self.parts.values())]).strip()


def page_of(material: Material) -> StatementPage:
    """Return the page that shows this file or lies beside it, or else an empty one."""
    path = material.path.absolute()
    if called_by := calling_page(path):
        page, rank = called_by
        text = text_or_nothing(page)
        calls = list(EDITOR_CALL.finditer(text))
        return _read_page(material, page, text, calls[rank - 1].end() if rank else 0, calls[rank])
    for page in pages_beside(path):
        if page.is_file() and not EDITOR_CALL.search(text := read_text(page, MEGABYTE)):
            return _read_page(material, page, text, 0, None)
    return StatementPage()


def pages_beside(path: Path) -> list[Path]:
    """Return the pages that would be this file's statement, if they exist."""
    return [path.with_name(f"{name}.md") for name in (path.stem, *_USUAL_NAMES)]


def _read_page(
    material: Material, page: Path, text: str, start: int, call: re.Match[str] | None
) -> StatementPage:
    """Read the part of a page between `start` and the call of the file's editor."""
    end = call.start() if call else len(text)
    line = text.count("\n", 0, end) + 1
    title, front = front_matter(text)
    prose = in_plain_markdown(text[max(start, front) : end])
    heading = re.match(r"\s*#+[^\S\n]+(.+)\n", prose)
    if heading and not _A_SOLUTION.match(fold(heading[1])):
        title, prose = heading[1], prose[heading.end() :]
    kept = for_pupils(prose, partial(material.left_out, page))
    note_lost_figures(material, page, prose, kept)
    after = text[call.end() :] if call else ""
    if re.search(r"\w{3}", after) and not EDITOR_CALL.search(after):
        material.note(page, line, "ce qui suit l'éditeur n'est pas repris dans l'énoncé")
    bans = _BANS.search(call[2]) if call else None
    words = re.split(r"[\s,;]+", bans[2].replace("AST:", " ").strip()) if bans else []
    return StatementPage(
        title.strip("\"' `"), without_site_markup(kept), tuple(filter(None, words)), page, line
    )


def front_matter(text: str) -> tuple[str, int]:
    """Return the title that a page's YAML header gives, and where that header ends."""
    front = re.match(r"\s*---[^\S\n]*\n(.*?)\n---[^\S\n]*\n", text, re.S)
    named = re.search(r"(?m)^title\s*:\s*(.+)$", front[1]) if front else None
    return named[1].strip("\"' ") if named else "", front.end() if front else 0


def in_plain_markdown(text: str) -> str:
    """Spell in one way, line for line, what sites spell in several."""

    def unwrapped(macro: re.Match[str]) -> str:
        before, after = ("\n" * part.count("\n") for part in (macro[1], macro[3]))
        inside = re.sub(r"""\\(["'\\])""", r"\1", macro[2])
        return f'<div class="correction">{before}{inside}{after}</div>'

    text = re.sub(_SOLUTION_MACRO, unwrapped, text)
    return with_inline_links(re.sub(r"```([^`\n]+)```", r"`\1`", text))


def note_lost_figures(material: Material, page: Path, prose: str, kept: str) -> None:
    """Tell the teacher of the figures of a text that are not in what is `kept` of it."""
    for link in (each for each in links_in(prose) if each not in links_in(kept)):
        material.tell(not_copied(page, link, "elle est dans un passage retiré"))
    for drawing in re.findall(r"<svg|```mermaid", kept):
        material.left_out(page, drawing, " : enregistrez ce dessin comme une image")


def for_pupils(prose: str, leave_out: ReportOmission) -> str:
    """Take out the solutions, however they are set apart, and the teacher's own notes."""
    for hidden in re.findall(_HIDDEN, prose):
        leave_out(" ".join(hidden.split()))
    prose = _without_elements(re.sub(_HIDDEN, "", prose), leave_out)
    prose = _TABLE.sub(lambda table: _without_columns(table[0], leave_out), prose)
    prose = "\n".join(_without_sections(_without_boxes(prose, leave_out), leave_out))
    sections = list(map(without_private_notes, re.split(r"\n(?=#{2,} )", prose)))
    for start in (start for _, notes in sections for start in notes):
        leave_out(start)
    return "\n\n".join(text for text, _ in sections)


def _without_elements(prose: str, leave_out: ReportOmission) -> str:
    """Take out the HTML elements and the `:::` blocks that are hidden, or called a solution."""
    for block in _CONTAINER.finditer(prose):
        if _GIVES_IT_AWAY.search(block[2]):
            leave_out(block[1] + block[2])
            prose = prose.replace(block[0], "")
    for opening in reversed(list(_ELEMENT.finditer(prose))):
        is_hidden = re.search(r"\bhidden\b|display\s*:\s*none", opening[2])
        if is_hidden or _GIVES_IT_AWAY.search(opening[0]) or "réponse" in opening[0].lower():
            leave_out(re.sub(r"<.*?>", "", opening[0]).strip() or opening[0])
            prose = prose[: opening.start()] + _after_element(opening[1], prose[opening.start() :])
    return re.sub(r"(?i)</?(?:details|summary)\b[^>]*>", "", prose)


def _after_element(tag: str, prose: str) -> str:
    """Return what follows the element that this text starts with."""
    depth = 0
    for found in re.finditer(rf"(?i)<(/?){tag}\b[^>]*>", prose):
        depth += -1 if found[1] else 1
        if not depth:
            return prose[found.end() :]
    return ""


def may_be_a_solution(title: str) -> bool:
    """Tell whether a title is one that a solution would have."""
    return bool(_A_SOLUTION.match(fold(title)) or _WITH_ITS_SOLUTION.search(fold(title)))


def _is_a_solution(title: str, text: str) -> bool:
    """Tell whether a title, and the text under it, are those of a solution."""
    return may_be_a_solution(title) and _is_a_correction(title, text)


def _without_columns(table: str, leave_out: ReportOmission) -> str:
    rows = [re.split(_CELL_WALL, row.strip().strip("|")) for row in table.split("\n")]
    columns = list(itertools.zip_longest(*rows, fillvalue=""))
    solved = [x for x in columns if _is_a_solution(x[0].strip(), "\n".join(x[2:]))]
    for column in solved:
        leave_out(f"| {column[0].strip()} |")
    kept = zip(*(each for each in columns if each not in solved))
    return "\n".join(f"|{'|'.join(row)}|" for row in kept) if solved else table


def _without_sections(lines: Iterable[str], leave_out: ReportOmission) -> Iterator[str]:
    """Skip from a heading such as « Corrigé » to the next heading that is not under it."""
    is_code, marked = False, []
    for line, following in itertools.pairwise([*lines, ""]):
        is_code ^= bool(_FENCE.match(line))
        marked.append((line, *((0, "") if is_code else as_a_heading(line, following))))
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
    return not 0 < own_level <= level or (own_level == BELOW_ANY_HEADING and ":" in line)


def as_a_heading(line: str, following: str) -> tuple[int, str]:
    """Return a line's level and title as a heading. A line in bold, or a label, is one too."""
    if heading := _HEADING.fullmatch(line):
        return len(heading[1]), heading[2]
    if heading := re.match(r"\s*<h([1-6])[^>]*>(.*?)</h", line):
        return int(heading[1]), heading[2]
    if line.strip() and re.fullmatch(r"(={3,}|-{3,})\s*", following):
        return 1 if "=" in following else 2, line
    return (BELOW_ANY_HEADING, re.sub(r"<.*?>", "", line)) if _LABEL.fullmatch(line) else (0, "")


def _without_boxes(prose: str, leave_out: ReportOmission) -> Iterator[str]:
    """Yield the lines, with each box as its title and its lines, unless it holds the solution."""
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
        is_honest = is_in_plain_view and not _is_a_correction(box[3] or "", "\n".join(inside))
        if _GIVES_IT_AWAY.search(line) and not is_honest:
            leave_out(line)
            continue
        if box[3]:
            yield f"{box[3]} :"
        yield from _without_boxes(textwrap.dedent("\n".join(inside)), leave_out)


def _is_under(margin: str, line: str) -> bool:
    return not line.strip() or line.startswith((f"{margin}  ", f"{margin}\t"))


def without_site_markup(prose: str) -> str:
    """Take out of Markdown what only a site can show."""
    prose = re.sub(r"(?s)<(svg|script|style)\b.*?</\1>|```mermaid.*?```", "", prose)
    prose = re.sub(r"\{\{\s*\w+\(.*?\)\s*\}\}|(?<=\))\{[:.][^}\n]*\}|#!\w+ ", "", prose)
    prose = re.sub(rf"(?m){CODE}|\\\((.+?)\\\)|(?<!\\)\\\[([\s\S]+?)\\\]", _between_dollars, prose)
    prose = re.sub(r"(?m)^([ \t]*)```.*$", r"\1```", prose)
    return re.sub(r"\n\s*\n(\s*\n)+", "\n\n", textwrap.dedent(prose)).strip()


def _between_dollars(found: re.Match[str]) -> str:
    if found[1]:
        return f"${found[1].strip()}$"
    is_a_formula = found[2] and re.search(r"[\\=^_\n]", found[2])  # and not escaped brackets
    return f"$${found[2]}$$" if is_a_formula else found[0]


def with_drawings_fenced(docstring: str) -> str:
    """Put between fences the lines that draw with signs, which Markdown would take for its own."""

    def fenced(found: re.Match[str]) -> str:
        is_a_drawing = found[1] and not re.search(r"\|.*\w", docstring)
        return f"```\n{found[1].rstrip()}\n```\n" if is_a_drawing else found[0]

    return re.sub(
        rf"(?m){CODE}|((?:^ *[^\w\s`][^\w\n]*\n){{2,}})", fenced, f"{docstring}\n"
    ).rstrip()


def _is_a_correction(label: str, text: str) -> bool:
    """Tell a correction from an honest text: either may be under « Réponse » or « Solutions »."""
    if _PLAINLY_A_CORRECTION.search(fold(label)) or "il suffit d" in fold(text):
        return True
    text = without_markup(re.sub(r"</?code\b.*?>", "`", f"{label}\n{text}"))
    parts = [*text.split("\n"), *re.split(r"(?m)[`\n]| :|\*\* |^> ", text)]
    return bool(re.search(r"\bdef \w+\(.*\n?.*\breturn\b", text)) or any(map(_computes, parts))


def _computes(line: str) -> bool:
    """Tell whether a line is Python that works something out, unlike a value or an example."""
    line = line.strip().rstrip(".")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            nodes = list(ast.walk(parse(f"{line} pass" if line.endswith(":") else line)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    has_a_variable = sum(isinstance(x, ast.Name) - isinstance(x, ast.Call) for x in nodes) > 0
    return any(isinstance(x, ast.Return) for x in nodes) or (
        has_a_variable
        and any(isinstance(x, _COMPUTES) or called(x) in vars(builtins) for x in nodes)
    )


def _starts_a_note(lines: list[str]) -> bool:
    """Tell whether the first of these lines starts a private note, or a correction."""
    line = fold(lines[0])
    if _PRIVATE.search(line):
        return True
    label = _AN_ANSWER.search(line)
    if not label:
        return False
    under = re.match(_PARAGRAPH_AND_ITS_CODE, "\n".join([line[label.end() :], *lines[1:]]))
    return _is_a_correction(label[0], under[0] if under else "")


def without_private_notes(text: str) -> tuple[str, list[str]]:
    """Return the text, and the first line of each paragraph of the notes taken out of it.

    A note runs until the text asks again for something to be written.
    """
    kept: list[str] = []
    notes: list[str] = []
    is_private = is_fenced = False
    lines = text.split("\n")
    for rank, line in enumerate(lines):
        was_private = is_private
        is_fenced ^= line.lstrip().startswith("```")
        is_an_example = is_fenced or line.startswith("    ")
        if not is_an_example and _starts_a_note(lines[rank:]):
            is_private = True
        elif re.match(rf"\W*{TO_WRITE}\b", fold(line)) and kept[-1:] in ([], [""]):
            is_private = False
        if not is_private:
            kept.append(line)
        elif not line.strip() and kept[-1:] != [""]:
            kept.append("")
        if is_private and line.strip() and not is_an_example:
            notes += [] if was_private and lines[rank - 1].strip() else [line.strip()]
    return "\n".join(kept).strip(), notes


def without_private_remarks(code: str, leave_out: ReportOmission) -> str:
    """Return code without the notes that its comments and docstrings hold."""

    def kept(found: re.Match[str]) -> str:
        token, quotes = found[0], found[0][:3]
        is_a_comment = token.startswith("#")
        starts_its_line = not code[: found.start()].rpartition("\n")[2].strip()
        is_a_docstring = starts_its_line and quotes in ('"""', "'''")
        text, notes = without_private_notes(
            token if is_a_comment else inspect.cleandoc(token[3:-3])
        )
        if not (notes and (is_a_comment or is_a_docstring)):
            return token
        for start in notes:
            leave_out(start)
        return "" if is_a_comment else f"{quotes}{text} {quotes}"

    return re.sub(STRING_OR_COMMENT, kept, code)


def finished_definitions(text: str, asked: ast.stmt, starter: str) -> Iterator[range]:
    """Yield the lines, from 1, where a text writes out in full what is asked for.

    The starter may be shown, and so may code that the words around it give to mend or to improve.
    """
    lines = [without_markup(line) for line in text.split("\n")]
    found = list(_definitions(lines, vars(asked)["name"]))
    words = ["" if any(n in at for at, _ in found) else x for n, x in enumerate(lines, 1)]
    headings = [n for n, line in enumerate(words) if re.match(r"#{2,6} ", line)]
    for at, code in found:
        start = max((n for n in headings if n < at.start), default=0)
        end = min((n for n in headings if n >= at.start), default=len(lines))
        is_another_way = re.match(_ANOTHER_WAY, fold(words[start]))
        near = words[start:end] if is_another_way or len(found) > 1 else words
        around = "\n".join([*near, *re.findall("#.*", code)])
        if not re.search(SAID_TO_NEED_WORK, around) and _is_finished(code, asked, starter):
            yield range(start + 1, end + 1) if is_another_way else at


def _definitions(lines: list[str], name: str) -> Iterator[tuple[range, str]]:
    """Yield the lines and code of each definition of a name: quoted, at a prompt or in prose."""
    for first, line in enumerate(lines):
        if header := re.search(rf"\b(?:def|class) {name} *[(:][^`]*", line):
            margin, code = header.start(), [header[0]]
            is_quoted = ">" in line[:margin]
            for following in lines[first + 1 :]:
                if following[: margin + 1].strip(" \t)>." if is_quoted else " \t)"):
                    break
                code.append(following[margin:])
            source = textwrap.dedent("\n".join(code)).partition("```")[0].rstrip()
            yield range(first + 1, first + 2 + source.count("\n")), source


def _is_finished(code: str, asked: ast.stmt, starter: str) -> bool:
    pieces = Module.of_text("", code).pieces
    node = pieces[0].node if pieces else None
    has_a_gap = re.search(r"(?m)^\s*\.\.\.\s*(?:#.*)?$", code)
    is_marked = any(map(is_marked_as_to_write, re.findall("#.*", code)))
    if node is None or has_a_gap or is_marked or is_unwritten(pieces[0]):
        return False
    is_the_starter = SolutionCode([node]).copy_in(starter, may_be_renamed=False)
    return _methods(node) >= _methods(asked) and not is_the_starter


def _methods(node: ast.AST) -> set[str]:
    return {method.name for method in methods_of(node) if method.name[0] != "_"}


def without_header(text: str, names: Collection[str]) -> str:
    """Return what states an exercise, in the text at the top of a file.

    Its author, its date and its history do not, nor does a text that asks and describes nothing.
    """

    def states(part: str) -> bool:
        return bool(_SETS_WORK.search(fold(part)) or {*re.findall(r"\w+", part)} & {*names})

    lines = text.split("\n")
    rest = "\n".join("" if _HEADER_LINE.search(fold(line)) else line for line in lines)
    paragraphs = re.split(r"\n\s*\n", rest.strip())
    first = next((rank for rank, each in enumerate(paragraphs) if states(each)), None)
    if first is None:
        return text if re.fullmatch(_DESCRIBES, fold(text)) and rest == text else ""
    return text if rest == text else "\n\n".join(paragraphs[first:])


def asks_for(name: str, text: str) -> bool:
    """Tell whether the text asks for this function, class or method to be written."""
    what = r"(?:la|une|les?) (?:fonction|methode|classe|procedure)s?(?: \w+)?"
    return bool(re.search(rf"\b{TO_WRITE}(?: {what})? \W*{re.escape(fold(name))}\b", fold(text)))


def is_marked_as_to_write(remark: str) -> bool:
    """Tell whether a comment or a docstring leaves the code beside it to the pupil."""
    mark = rf"(?m)^\W*(?:{TO_WRITE} (?:la|cette|une) (?:fonction|methode|classe)|question \d)"
    return bool(re.search(rf"{mark}|\ba (?:completer|ecrire|faire)\W*$", fold(remark)))
