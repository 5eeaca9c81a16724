"""Cut a page or a notebook into parts, at its headings, exercises and questions.

A correction is no part of its own: it stays with the text before it, which hides it from pupils.
"""

from __future__ import annotations

import itertools
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from grader.common.text import fold
from grader.importing.read.documents import Document
from grader.importing.read.prose import (
    BELOW_ANY_HEADING,
    TO_WRITE,
    as_a_heading,
    for_pupils,
    may_be_a_solution,
    without_site_markup,
)

_EXERCISE, _QUESTION, PARAGRAPH = range(BELOW_ANY_HEADING, BELOW_ANY_HEADING + 3)  # levels
FENCED = re.compile(r"(?ms)^([ \t]*)```#(\d+)\n.*?(?:^[ \t]*```$|\Z)")
_BOX = re.compile(r"""( *)(?:!!!|\?\?\?\+?) *([\w-]*) *(?:["'](.*)["'])?\s*""")
# These patterns read folded text.
_NUMBERED = re.compile(
    r"(?:<\w+>|\W)*(?:\d\W+)*(exercice|exo|ex|question|q) ?(?:n ?[°o] ?)?([\d.]*\d)?"
)
_GOES_WITH_THE_LAST = (
    r"[\W\d]*(?:(?:les |des |un |quelques |jeux? de )?(?:tests?|exemples?|indications?|indices?)"
    r"|aide|verifi\w+|testons|reponses?|remarques?|(?:votre|ton) code)\b(?: \w+)?\W*$"
)
_ITS_NUMBER = (
    r"^\W*(?:\d+[.)] *)*(?:(?:exercice|exo|ex|question|q)\b\.? ?(?:n ?° ?)?[\d.]*|q\d+)?"
    r"[\s:.)–—-]*"
)
_SAYS_NOTHING = r"^(?:[àa] (?:vous|toi)(?: de jouer)?|[àa] faire|application)\W*$"
_ITS_POINTS = r"[(\[]?\b[\d,.]+ *(?:points?|pts?)\b[)\]]?"
_SAID_TO_BE_SOLVED = (
    r"(?i)(?:\s*[-–—(\[:,]|\s+(?:et|avec))*\s*\b(?:corrigée?s?|corrections?)\W*$"
    r"|^\W*(?:corrigé|correction) (?:du |de l'|de la |des |[-–—:] *)"
)


@dataclass(eq=False)
class Part:
    """Some lines of a document, from the one of rank `start`."""

    start: int
    level: int
    heading: str = ""
    lines: list[str] = field(default_factory=list)
    is_an_exercise: bool = False  # its heading says so

    @property
    def title(self) -> str:
        """Return what its heading says beyond its number."""
        title = re.sub(rf"(?i){_SAYS_NOTHING}|{_ITS_NUMBER}|{_ITS_POINTS}", "", self.heading).strip(
            " :"
        )
        return title[:1].upper() + title[1:]

    @cached_property
    def _read(self) -> tuple[str, list[str]]:
        omissions: list[str] = []
        return for_pupils(textwrap.dedent("\n".join(self.lines)), omissions.append), omissions

    @property
    def shown(self) -> str:
        """Return its text, without the solutions and the notes that it sets apart."""
        return self._read[0]

    @property
    def omissions(self) -> list[str]:
        return self._read[1]

    @cached_property
    def prose(self) -> str:
        """Return its heading and the words that it shows, without any block of code."""
        return f"{self.heading}\n\n{FENCED.sub('', self.shown)}"

    @property
    def blocks(self) -> list[int]:
        """Return the ranks of its blocks of code."""
        return [int(found[2]) for found in FENCED.finditer("\n".join(self.lines))]

    def words_before(self, block: int) -> str | None:
        """Return the paragraph that leads to a block, or None if the block is hidden."""
        before, fence, _ = self.shown.partition(f"```#{block}\n")
        return (
            re.split(r"\n\s*\n|```", f"{self.heading}\n\n{before}".rstrip())[-1] if fence else None
        )


def parts_of(document: Document) -> list[Part]:
    """Return a document's parts, in order. The first has what comes before any heading."""
    lines = list(document.lines)
    parts = [Part(0, 0)]
    corrections = _Corrections()
    box_end = len(lines)  # of the exercise that is being read
    for rank in outside_code(lines):
        line = re.sub("[\u00a0\u202f]", " ", lines[rank])
        if rank >= box_end and _leaves_the_exercise(line):
            parts.append(Part(rank, _EXERCISE))
            box_end = len(lines)
        if corrections.level and _asks_for_more(document, rank):
            parts.append(Part(rank, PARAGRAPH))
            corrections.level = 0
        level, heading = _start(line, lines[rank + 1])
        if not level or _is_folded(lines[parts[-1].start : rank], line):
            continue
        is_the_title = level == 1 and not any(map(str.strip, document.lines[:rank]))
        if corrections.hold(level, heading, is_the_title):
            if level >= _EXERCISE and not may_be_a_solution(heading):
                lines[rank] = line.replace("**", "")  # or it would end a correction's label
            continue
        if re.match(_GOES_WITH_THE_LAST, fold(heading)) and not is_the_title:
            continue
        lines[rank] = line
        if _BOX.fullmatch(line):
            box_end = _unfold(lines, rank)
        elif level <= _EXERCISE:
            box_end = len(lines)
        words = _take_heading(lines, rank, level, heading)
        parts.append(Part(rank, level, words, is_an_exercise=bool(_number_of(heading))))
    for part, end in zip(parts, [*(each.start for each in parts[1:]), len(lines)]):
        part.lines = lines[part.start : end]
    return parts


class _Corrections:
    """A reader of the headings in order. Under « Corrigés », « Exercice 1 » starts no exercise."""

    def __init__(self) -> None:
        self._numbers: set[str] = set()  # of the exercises so far, and of the last one's questions
        self.level = 0  # of the correction that is being read

    def hold(self, level: int, heading: str, is_the_title: bool) -> bool:
        """Tell whether this heading starts a correction, or is inside one."""
        number = _number_of(heading)
        is_new = is_the_title or (bool(number) and number not in self._numbers)
        is_below = 0 < self.level < level or self.level == level == _EXERCISE
        if is_below and not is_new:
            return True
        if not is_new and may_be_a_solution(heading):
            self.level = level
            return True
        self.level = 0
        if number.startswith("e"):
            self._numbers = {each for each in self._numbers if each.startswith("e")}
        if number[1:]:
            self._numbers.add(number)
        return False


def outside_code(lines: list[str]) -> Iterator[int]:
    """Yield the rank of each line of words, and of each fence that opens a block."""
    is_code = False
    for rank, line in enumerate(lines):
        if line.strip() and not is_code:
            yield rank
        is_code ^= line.lstrip().startswith("```")


def _start(line: str, following: str) -> tuple[int, str]:
    """Return the level and the heading of the part that a line may start, or 0."""
    if box := _BOX.fullmatch(line):
        heading = box[3] or box[2]
        is_work = _number_of(heading) or box[2] in ("exercice", "exo", "question")
        return (_level_of(heading), heading) if is_work and not _is_solved(line) else (0, "")
    level, heading = as_a_heading(re.sub(r"^(#+)(?=[A-ZÉ])", r"\1 ", line), following)
    if 0 < level < BELOW_ANY_HEADING:
        return level, heading
    if level and may_be_a_solution(heading):
        return _EXERCISE, heading
    label = re.match(r" *(?:\*\*|__|<b>)(.*?)(?:\*\*|__|</b>)| *(\w+ ?\d+) ?[.:)]", line)
    heading = label[1] or label[2] or "" if label else ""
    return (
        (_level_of(heading), heading)
        if _number_of(heading) and not _is_solved(heading)
        else (0, "")
    )


def _is_solved(label: str) -> bool:
    return bool(re.search(r"(?i)corrig[ée]s?\b|correction|solution|success|r[ée]ponse", label))


def _number_of(heading: str) -> str:
    """Return `e2` for « Exercice 2 », `q1` for « Q1 », `e` for « Exercice », or else nothing."""
    text = fold(heading)
    found = _NUMBERED.match(text)
    is_a_word = found and (
        found[2] or (len(found[1]) > 2 and not text[found.end(1) :][:1].isalpha())
    )
    return found[1][0] + (found[2] or "") if found and is_a_word else ""


def _level_of(heading: str) -> int:
    return _QUESTION if _number_of(heading).startswith("q") else _EXERCISE


def _is_folded(before: list[str], line: str) -> bool:
    """Tell whether a line is inside a box or an element that the lines before it may hide."""
    text = "\n".join(before)
    opened = len(
        re.findall(r"(?i)<details|<div[^>]*(?:corr|solu|hidden|none)|<!--|\{% *comment", text)
    )
    closed = len(re.findall(r"(?i)</details|</div|-->|\{% *endcomment", text))
    fences = re.findall(r"(?m)^ *(?::{3,}|/{3,})(.*)", text)
    if opened > closed or (fences and _is_solved(fences[-1])):
        return True
    margin = len(line) - len(line.lstrip())
    for above in reversed(before):
        if above[:margin].strip():
            margin = len(above) - len(above.lstrip())
            if _is_solved(above):
                return True
    return False


def _asks_for_more(document: Document, rank: int) -> bool:
    """Tell whether a cell starts at this line, by asking for something that is new."""
    request = re.match(rf"\W*{TO_WRITE}\b[^`]*`(\w+)", fold(document.lines[rank]))
    if request is None or document.places[rank][1] > 1:
        return False
    return f"`{request[1]}" not in fold("\n".join(document.lines[:rank]))


def _leaves_the_exercise(line: str) -> bool:
    """Tell whether a line after an exercise's box goes back to the lesson."""
    is_an_aside = re.match(r"\s|```|!!!|\?\?\?|===|<|\{\{", line) or _is_solved(line)
    return not (is_an_aside or re.match(_GOES_WITH_THE_LAST, fold(line)))


def _unfold(lines: list[str], rank: int) -> int:
    """Bring a box's lines back to its margin, and return the rank of the line after them."""
    margin = " " * (len(lines[rank]) - len(lines[rank].lstrip()))
    inside = list(
        itertools.takewhile(
            lambda x: not x.strip() or x.startswith(f"{margin}  "), lines[rank + 1 :]
        )
    )
    end = rank + 1 + len(inside)
    lines[rank + 1 : end] = textwrap.dedent("\n".join(inside)).split("\n") if inside else []
    return end


def _take_heading(lines: list[str], rank: int, level: int, heading: str) -> str:
    """Blank a part's heading in the lines, and return its words."""
    if level < _EXERCISE or _BOX.fullmatch(lines[rank]):
        lines[rank] = ""
        if re.fullmatch(r"(={3,}|-{3,})\s*", lines[rank + 1]):
            lines[rank + 1] = ""
    else:
        lines[rank] = re.sub(r"^[\s*_:.)]*(?:</b>[ :]*)?", "", lines[rank].partition(heading)[2])
    words = re.sub(r"<.*?>|\{[#:].*?\}|(?<!\S):\w+:|\*|`", "", without_site_markup(heading))
    return re.sub(_SAID_TO_BE_SOLVED, "", words).strip(" #.:")


def cut_before(part: Part, starts: Sequence[int]) -> list[Part]:
    """Cut a part before its lines of these ranks. It keeps its heading, and what is before them."""
    bounds = [0, *starts, len(part.lines)]
    first, *others = (part.lines[a:b] for a, b in itertools.pairwise(bounds))
    rest = [Part(part.start + a, PARAGRAPH, "", lines) for a, lines in zip(starts, others)]
    return [Part(part.start, part.level, part.heading, first, part.is_an_exercise), *rest]


def above(part: Part, parts: list[Part]) -> list[Part]:
    """Return the parts that this one is under, from the nearest."""
    found = [part]
    for each in reversed(parts[: parts.index(part)]):
        found += [each] if each.level < found[-1].level else []
    return found[1:]


def with_those_under(part: Part, parts: list[Part]) -> list[Part]:
    following = parts[parts.index(part) + 1 :]
    return [part, *itertools.takewhile(lambda each: each.level > part.level, following)]


def extent(part: Part, parts: list[Part], solved: Collection[Part]) -> list[Part]:
    """Return the parts of one exercise, from the one with its heading.

    It is the most that holds no other exercise, up to a heading that says « Exercice ».
    """

    def is_another(each: Part) -> bool:
        return each is not part and (each in solved or each.is_an_exercise)

    own = [
        part,
        *itertools.takewhile(lambda x: not is_another(x), with_those_under(part, parts)[1:]),
    ]
    for higher in above(part, parts):
        wider = with_those_under(higher, parts)
        if (own[0].is_an_exercise and own[0].level != _QUESTION) or any(map(is_another, wider[1:])):
            break
        if higher in solved:
            break
        own = wider
    return own


def introductions(part: Part, parts: list[Part], solved: Collection[Part]) -> list[Part]:
    """Return what each heading above a part says before its first exercise, in order."""
    found: set[Part] = set()
    for higher in above(part, parts):
        first, *under = with_those_under(higher, parts)
        found |= set() if first in solved else {first}
        for each in under:
            if any(x in solved or x.is_an_exercise for x in with_those_under(each, parts)):
                break
            found.add(each)
    return [each for each in parts[: parts.index(part)] if each in found]
