"""Ways to mend lines that do not parse, by one small edit to each faulty line.

Python's own message is not read, as each version blames another place.
"""

from __future__ import annotations

import itertools
import keyword
import re
from typing import Iterator

from grader.common.record import NamedTuple
from grader.common.text import nearest
from grader.submission.lexing import STRING_OR_COMMENT, indentation, margin
from grader.submission.splitting import parse, parses

_MAX_LINES = 120
_MAX_FAULTY = 4
_MAX_JOINED = 30  # lines of one statement
_MAX_TOKENS = 80
_MAX_COMBINATIONS = 100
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
# What a line needs above it, by its first word, and what a header may need below it.
_BEFORE = {
    "elif": "if 0: pass\n",
    "else": "if 0: pass\n",
    "except": "try: pass\n",
    "finally": "try: pass\n",
}
_AFTER_A_HEADER = ("", "\n pass", "\n pass\nfinally: pass", "\ndef f(): pass")
_FILE = "mending#0"  # named as a block is, so that Python's warnings about it are ignored


class Mending(NamedTuple):
    """Lines that compile, in place of some that did not."""

    lines: list[str]
    faulty: list[int]  # the ranks of the lines that held a slip


class _Statement(NamedTuple):
    """A logical line: the lines from `start` to `end`, and whether they parse."""

    start: int
    end: int
    is_sound: bool


class _Shift(NamedTuple):
    """Statements that move sideways together."""

    rank: int  # of the first statement
    length: int  # in statements
    columns: int  # to the right


def mendings(lines: list[str]) -> Iterator[Mending]:
    """Yield the ways to make these lines compile, the likeliest first."""
    if len(lines) > _MAX_LINES:
        return
    statements = list(_statements(lines))
    faulty = [each for each in statements if not each.is_sound]
    if len(faulty) > _MAX_FAULTY:
        return
    choices = [_rewritings(lines[statement.start]) for statement in faulty]
    may_indent = True  # the indentation of only one combination is looked into
    for chosen in itertools.islice(itertools.product(*choices), _MAX_COMBINATIONS):
        mending = Mending(list(lines), [statement.start for statement in faulty])
        for statement, text in zip(faulty, chosen):
            mending.lines[statement.start] = text
        if _compiles(mending.lines):
            yield mending
        elif may_indent:
            may_indent = False
            yield from _indentations(mending, statements)


def _compiles(lines: list[str]) -> bool:
    around = ["class _:"] if lines and re.match(r"\s+def\b", lines[0]) else []  # a method
    try:
        tree = parse("\n".join([*around, *lines]) + "\n", _FILE)
        compile(tree, _FILE, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _parses_alone(text: str) -> bool:
    """Tell whether a statement would parse, with the right lines around it."""
    text = text.strip()
    first_word = re.match(r"\w*", text)
    before = _BEFORE.get(first_word.group() if first_word else "", "")
    is_a_header = re.search(r"^@|:\s*(#.*)?$", text)
    endings = _AFTER_A_HEADER if is_a_header else ("",)
    return any(parses(before + text + after) for after in endings)


def _statements(lines: list[str]) -> Iterator[_Statement]:
    start = 0
    while start < len(lines):
        ends = range(start + 1, min(start + _MAX_JOINED, len(lines)) + 1)
        end = next((end for end in ends if _parses_alone("\n".join(lines[start:end]))), None)
        if lines[start].strip() and not lines[start].lstrip().startswith("#"):
            yield _Statement(start, end or start + 1, end is not None)
        start = end or start + 1


def _rewritings(line: str) -> list[str]:
    """Return the variants of a faulty line that parse. A missing colon may be a second fault."""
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
    """Yield the line with one small change: a usual mistake, a keyword, a sign more or less."""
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
    """Yield the mendings where tabs become spaces, or a line moves, alone or with the next ones."""
    lines = mending.lines
    tabbed = [each.start for each in statements if "\t" in indentation(lines[each.start])]
    spaced = [each.start for each in statements if lines[each.start].startswith(" ")]
    for width in (4, 8) if tabbed else ():
        expanded = [line.expandtabs(width) for line in lines]
        if _compiles(expanded):
            fewer = min(filter(None, (tabbed, spaced)), key=len)  # the lines that are unlike most
            yield Mending(expanded, [*mending.faulty, fewer[0]])
    margins = [margin(lines[each.start]) for each in statements]
    for shift in _shifts(margins, is_a_program=not re.match(r"\s*(def\b|class\b|@)", lines[0])):
        first, last = statements[shift.rank], statements[shift.rank + shift.length - 1]
        moved = [_shifted(line, shift.columns) for line in lines[first.start : last.end]]
        shifted = [*lines[: first.start], *moved, *lines[last.end :]]
        if _compiles(shifted):
            yield Mending(shifted, [*mending.faulty, first.start])


def _shifts(margins: list[int], is_a_program: bool) -> list[_Shift]:
    """List the sideways moves, the likeliest first.

    A `def` does not move, and no line leaves it.
    """
    shifts = []
    for rank in range(0 if is_a_program else 1, len(margins)):
        own, rest = margins[rank], margins[rank:]
        meant = {*margins[1:], margins[rank - 1] + 4, 0} - ({own} if is_a_program else {own, 0})
        as_deep = len(list(itertools.takewhile(own.__eq__, rest)))
        as_deep_or_deeper = len(list(itertools.takewhile(own.__le__, rest)))
        for length, other in itertools.product({1, as_deep, as_deep_or_deeper}, meant):
            shifts.append(_Shift(rank, length, other - own))

    def unlikeliness(shift: _Shift) -> tuple[bool, int, int, int]:
        """Put an unusual margin first, then the fewest statements, then the last ones."""
        own = margins[shift.rank]
        is_usual = margins.count(own) > 1 and own % 4 == 0
        return is_usual, shift.length, -shift.rank, shift.columns

    return sorted(shifts, key=unlikeliness)[:_MAX_SHIFTS]


def _shifted(line: str, columns: int) -> str:
    return " " * max(0, margin(line) + columns) + line.lstrip() if line.strip() else line
