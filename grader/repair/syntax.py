"""Ways to mend lines that do not parse, by one small edit to each faulty line.

Python's own message is not read, as each version blames another place.
"""

from __future__ import annotations

import itertools
import keyword
import re
from typing import Iterator, NamedTuple

from grader.submission.lexing import STRING_OR_COMMENT, indentation, margin
from grader.submission.splitting import parse
from grader.text import nearest

_MAX_LINES = 120
_MAX_FAULTY = 4
_MAX_JOINED = 30  # lines of one statement
_MAX_TOKENS = 80
_MAX_COMBINATIONS = 100
_MAX_INDENTED = 1  # of them, whose indentation is looked into too
_MAX_SHIFTS = 400
_TOKEN = rf"{STRING_OR_COMMENT}|\w+(?:\.\d+)?|[-+*/<>=!&|]+|\S"
_KEYWORDS = [word for word in keyword.kwlist if len(word) > 1 and word.islower()]
_INSERTED = (":", ")", "]", ",", "*", "}", "(", "[", '"', "'", " in ", "def ", "=")
_REWRITTEN = {
    r"(?<![=!<>:+\-*/])=(?!=)": "==",
    r"=([<>!])": r"\1=",
    r"===": "==",
    r"<>|≠": "!=",
    r"([-+*/<>=!]) +=": r"\1=",
    r"\belse\s+if\b|\belseif\b|\belsif\b": "elif",
    r"\belse(?=\s+[^:\s])": "elif",
    r"\belse\b.*:": "else:",
    r"\belif\s*:": "else:",
    r"\breturn\s*[=:]": "return ",
    r"\bdef(?=\w)": "def ",
    r"\bprint\s+(.*)": r"print(\1)",
    r"\+\+\s*$": " += 1",
    r"--\s*$": " -= 1",
    r"&&": " and ",
    r"\|\|": " or ",
    r"!(?!=)": "not ",
    r"\bis (not )?in\b": r"\1in",
    r"²": " ** 2",
    r"³": " ** 3",
    r"×": "*",
    r"÷": "/",
    r"≤": "<=",
    r"≥": ">=",
    r"<-|←": "=",
    r"(?<=\d)(?=[a-zA-Z(])": " * ",
    r"\s*(;|\{|\bthen|\bdo)\s*$": ":",
    r"\)": "]",
    r"\]": ")",
}
_BEFORE = {"elif": "if 0: pass\n", "else": "if 0: pass\n", "except": "try: pass\n"}
_BEFORE["finally"] = _BEFORE["except"]
_AFTER = ("", "\n pass", "\n pass\nfinally: pass", "\ndef f(): pass")


class Mending(NamedTuple):
    lines: list[str]
    faulty: list[int]  # the ranks of the lines that held a slip


class _Statement(NamedTuple):
    """A logical line."""

    start: int
    end: int
    is_sound: bool


def mendings(lines: list[str]) -> Iterator[Mending]:
    """From the likeliest. Each is a text that Python compiles."""
    if len(lines) > _MAX_LINES:
        return
    statements = list(_statements(lines))
    faulty = [each for each in statements if not each.is_sound]
    if len(faulty) > _MAX_FAULTY:
        return
    choices = [_rewritings(lines, statement) for statement in faulty]
    indentations_left = _MAX_INDENTED
    for chosen in itertools.islice(itertools.product(*choices), _MAX_COMBINATIONS):
        mending = Mending(list(lines), [statement.start for statement in faulty])
        for statement, text in zip(faulty, chosen):
            mending.lines[statement.start] = text
        if _compiles(mending.lines):
            yield mending
        elif indentations_left:
            indentations_left -= 1
            yield from _indentations(mending, statements)


def _compiles(lines: list[str]) -> bool:
    try:
        compile(parse("\n".join(lines) + "\n", "mending#0"), "mending#0", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _parses_alone(text: str) -> bool:
    """Whether it would parse, with the right lines around it."""
    text = text.strip()
    first_word = re.match(r"\w*", text)
    before = _BEFORE.get(first_word.group() if first_word else "", "")
    for after in _AFTER if re.search(r"^@|:\s*(#.*)?$", text) else _AFTER[:1]:
        try:
            parse(before + text + after, "mending#0")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        return True
    return False


def _statements(lines: list[str]) -> Iterator[_Statement]:
    start = 0
    while start < len(lines):
        ends = range(start + 1, min(start + _MAX_JOINED, len(lines)) + 1)
        end = next((end for end in ends if _parses_alone("\n".join(lines[start:end]))), None)
        if lines[start].strip() and not lines[start].lstrip().startswith("#"):
            yield _Statement(start, end or start + 1, end is not None)
        start = end or start + 1


def _rewritings(lines: list[str], statement: _Statement) -> list[str]:
    """Of a faulty line. A missing colon may come with another fault."""
    line = lines[statement.start]
    code, comment = _without_comment(line)
    variants = list(dict.fromkeys(_variants(code)))
    sound = list(filter(_parses_alone, variants))
    sound = sound or list(filter(_parses_alone, (f"{variant}:" for variant in variants)))
    quoted = list(filter(_parses_alone, [line.replace("#", "'#'", 1)]))  # it was no comment
    return [*quoted, *(variant + comment for variant in sound)]


def _without_comment(line: str) -> tuple[str, str]:
    comments = [each for each in re.finditer(STRING_OR_COMMENT, line) if each.group()[0] == "#"]
    code = line[: comments[0].start() if comments else None].rstrip()
    return code, line[len(code) :]


def _variants(line: str) -> Iterator[str]:
    tokens = list(re.finditer(_TOKEN, line))
    if len(tokens) > _MAX_TOKENS:
        return
    yield f"{line}:"
    for pattern, meant in _REWRITTEN.items():
        yield re.sub(pattern, meant, line)
        for found in re.finditer(pattern, line):
            yield line[: found.start()] + found.expand(meant) + line[found.end() :]
    for token in tokens:
        word = nearest(token.group(), _KEYWORDS, 0.65) if token.group().isalpha() else None
        if word:
            yield line[: token.start()] + word + line[token.end() :]
    positions = [*(token.end() for token in reversed(tokens)), len(indentation(line))]
    for text, position in itertools.product(_INSERTED, positions):
        yield line[:position] + text + line[position:]
    for token in reversed(tokens):
        if not token.group().isalnum() or keyword.iskeyword(token.group()):
            yield line[: token.start()] + line[token.end() :]


def _indentations(mending: Mending, statements: list[_Statement]) -> Iterator[Mending]:
    """Tabs become spaces, or one line moves, alone or with those that follow it."""
    lines = mending.lines
    tabbed = [each.start for each in statements if "\t" in indentation(lines[each.start])]
    for width in (4, 8) if tabbed else ():
        spaced = [line.expandtabs(width) for line in lines]
        if _compiles(spaced):
            yield Mending(spaced, [*mending.faulty, _odd_one(lines, statements, tabbed)])
    margins = [margin(lines[each.start]) for each in statements]
    for rank, count, shift in _shifts(margins):
        first, last = statements[rank], statements[rank + count - 1]
        moved = [_shifted(line, shift) for line in lines[first.start : last.end]]
        shifted = [*lines[: first.start], *moved, *lines[last.end :]]
        if _compiles(shifted):
            yield Mending(shifted, [*mending.faulty, first.start])


def _odd_one(lines: list[str], statements: list[_Statement], tabbed: list[int]) -> int:
    """The first line that is indented unlike most."""
    spaced = [each.start for each in statements if lines[each.start].startswith(" ")]
    return min(filter(None, (tabbed, spaced)), key=len)[0]


def _shifts(margins: list[int]) -> list[tuple[int, int, int]]:
    """Which statement moves, with how many, and by how much. The `def` does not."""
    shifts = []
    for rank, own in list(enumerate(margins))[1:]:
        meant = {*margins[1:], margins[rank - 1] + 4} - {own, 0}
        run = len(list(itertools.takewhile(own.__le__, margins[rank:])))
        same = len(list(itertools.takewhile(own.__eq__, margins[rank:])))
        for count, other in itertools.product(sorted({1, same, run}), sorted(meant)):
            shifts.append((margins.count(own) > 1 and own % 4 == 0, count, -rank, other - own))
    return [(-rank, count, shift) for _, count, rank, shift in sorted(shifts)[:_MAX_SHIFTS]]


def _shifted(line: str, shift: int) -> str:
    return " " * max(0, margin(line) + shift) + line.lstrip() if line.strip() else line
