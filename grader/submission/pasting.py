"""Undo what copying and pasting does to code. Every line keeps its number.

Only a block that does not parse is mended, and only a traceback is dropped. The prose around it
and a console's answers stay, and cost no more than any other line that does not parse.

Indentation inside a function, a class or a loop is left as it is: a slip there is for the repair.
"""

from __future__ import annotations

import re
import textwrap
from typing import Callable

from grader.submission.blocks import Block, Paste
from grader.submission.lexing import DEFINITION, STRING_OR_COMMENT, bare, indentation, margin

_FENCE = r"(```|~~~) ?\w*"
_TRACEBACK = (
    r'(?m)^(?:Traceback \(.*\n)?[ \t]*File "[^"\n]*", line \d+.*\n'
    r"(?:[ \t].*\n){0,100}[\w.]+(?:Error|Exception|Interrupt)\b.*"
)
_LINE_NUMBER = r"\s*(\d+)(?:[.:)]| ?\|)?(?:\s|$|(?=[^\W\d]))"
_PROMPT = r"(?:>>>(?!>)|(?:In|Entrée)?\s?\[[\d\s*]*\]\s?:)[ \u00a0]?"
_NEXT_PROMPT = r"(?:\.\.\.|…| *\.\.\.+:)(?:[ \u00a0]|$)"
_WIDE_SPACES = "[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
_INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufeff]"
_SIGNS = str.maketrans("−–—‐‑∗", "-----*")
_CURLY_STRING = "|".join(
    [
        r"""(?=[“”"]{0,2}[“”])[“”"]{3}(?P<long>[\s\S]{0,5000}?)[“”"]{3}""",
        r"""(?=[‘’']{0,2}[‘’])[‘’']{3}(?P<long_single>[\s\S]{0,5000}?)[‘’']{3}""",
        r"""(?:«\s?){3}(?P<long_french>[\s\S]{0,5000}?)(?:\s?»){3}""",
        r"""[“”](?P<double>[^“”"\n]{0,500})[“”"]""",
        r"""[‘’](?P<single>[^‘’'\n]{0,500})[‘’']""",
        r"""«[^\S\n]?(?P<french>[^«»\n]{0,500}?)[^\S\n]?»""",
    ]
)
_QUOTES = {"double": '"', "single": "'", "french": '"'}
_HEADER = r"(?i)(d[eé]f|class|if|elif|else|for|while|try|except|finally|with|async)\b"
_METHOD = r"def\s+\w+\s*\(\s*self\b"


def mended(block: Block) -> Block:
    """Return the block without the traces of pasting, which its `mended` field then lists."""
    text = block.text
    found = []
    for paste, mend in _MENDS:
        new = mend(text)
        if new != text:
            found.append(paste)
            text = new
    return block._replace(lines=text.split("\n"), mended=tuple(found))


def _without_fences(text: str) -> str:
    return "\n".join(map(_unfenced, text.split("\n"), bare(text).split("\n")))


def _unfenced(line: str, code: str) -> str:
    if re.fullmatch(_FENCE, code.strip()):
        return ""
    if code.rstrip().endswith("```"):
        line = line.rstrip().rstrip("`")
    return line.lstrip("`") if code.startswith("```") else line


def _without_tracebacks(text: str) -> str:
    return re.sub(_TRACEBACK, lambda found: "\n" * found.group().count("\n"), text)


def _without_line_numbers(text: str) -> str:
    runs: list[list[str]] = []  # each has rising numbers, or none
    last = None
    for line in text.split("\n"):
        found = re.match(_LINE_NUMBER, line)
        number = int(found[1][:9]) if found else None
        if not runs or (line.strip() and not _follows(number, last)):
            runs.append([])
        runs[-1].append(line)
        last = number if line.strip() else last
    return "\n".join(map(_unnumbered, runs))


def _follows(number: int | None, last: int | None) -> bool:
    if number is None or last is None:
        return number == last
    return number > last


def _unnumbered(lines: list[str]) -> str:
    """Remove a listing's numbers, which may be padded to one width or push the code right."""
    start = f"^{_LINE_NUMBER}"
    cut = [re.sub(start, "", line) for line in lines]
    blanked = [re.sub(start, lambda found: " " * found.end(), line) for line in lines]
    code = textwrap.dedent("\n".join(min(cut, blanked, key=_misalignments)))
    is_a_listing = cut != lines and re.search(f"(?m)^(?:{DEFINITION})", code)
    return code if is_a_listing else "\n".join(lines)


def _misalignments(lines: list[str]) -> int:
    return len({margin(line) % 4 for line in lines if line.strip()})


def _without_quoting(text: str) -> str:
    """Remove the `>` that a reply to an e-mail puts before each line."""
    is_quoted = re.search(f"(?m)^> ?(?:{DEFINITION})", text)
    return re.sub("(?m)^>(?!>) ?", "", text) if is_quoted else text


def _without_prompts(text: str) -> str:
    if re.match(r"\s+>>>", text):
        text = textwrap.dedent(text)
    kept = []
    was_prompted = False
    for line, code in zip(text.split("\n"), bare(text).split("\n")):
        prompt = re.match(_PROMPT, code) and re.match(_PROMPT, line)
        prompt = prompt or (re.match(_NEXT_PROMPT, line) if was_prompted else None)
        kept.append(line[prompt.end() :] if prompt else line)
        was_prompted = prompt is not None
    return "\n".join(kept)


def _with_straight_quotes(text: str) -> str:
    def straighten(match: re.Match[str]) -> str:
        if match.lastgroup is None:
            return match.group()
        quote = _QUOTES.get(match.lastgroup, '"""')
        return quote + match[match.lastgroup] + quote

    return re.sub(f"{_CURLY_STRING}|{STRING_OR_COMMENT}", straighten, text)


def _with_plain_spaces(text: str) -> str:
    def plain(code: str) -> str:
        return re.sub(_INVISIBLE, "", re.sub(_WIDE_SPACES, " ", code))

    return _outside_strings(text, plain)


def _with_plain_signs(text: str) -> str:
    return _outside_strings(text, lambda code: code.translate(_SIGNS))


def _outside_strings(text: str, mend: Callable[[str], str]) -> str:
    """Mend the code, and leave its strings and comments as they are."""
    parts = re.split(f"({STRING_OR_COMMENT})", text)
    parts[::2] = map(mend, parts[::2])
    return "".join(parts)


def _without_stray_margins(text: str) -> str:
    """Return the text, line for line, with each top-level statement at the start of its line."""
    lines, codes = text.split("\n"), bare(text).split("\n")
    above = _StatementAbove()
    for rank in range(len(lines)):
        if not codes[rank].strip():
            continue
        shift = indentation(codes[rank])
        if shift and above.is_over_at(codes[rank]):
            for moved in _moving_with(codes, rank):
                lines[moved] = _without_prefix(lines[moved], shift)
                codes[moved] = _without_prefix(codes[moved], shift)
        above.add(codes[rank])
    return "\n".join(lines)


class _StatementAbove:
    """What is known of the top-level statement above the line that is being read."""

    def __init__(self) -> None:
        self.header = ""
        self.body = 0  # the margin of its first indented line
        self.words: set[str] = set()
        self.has_returned = False
        self.open_body = 0  # the same for the last definition, if it may have lost its next lines

    def add(self, code: str) -> None:
        if not indentation(code):
            self.header, self.body, self.words, self.has_returned = code, 0, set(), False
            return
        self.body = self.body or margin(code)
        self.words.update(re.findall(r"\w+", code))
        if margin(code) <= self.body:
            self.has_returned = bool(re.match(r"\s*return\b", code))
        if re.match(r"def\b|class\b", self.header):
            self.open_body = 0 if self.has_returned else self.body

    def is_over_at(self, code: str) -> bool:
        """Tell whether an indented line is no part of this statement."""
        statement, depth = code.lstrip(), margin(code)
        is_a_definition = bool(re.match(DEFINITION, statement))
        if re.match(_METHOD, statement):
            return False
        if not _opens_a_block(self.header):
            may_be_inside = self.header.rstrip().endswith(":") or depth >= self.open_body > 0
            return is_a_definition or not (self.body or may_be_inside)
        if depth < self.body:
            return is_a_definition or (self.has_returned and self.header.startswith("def"))
        name = re.match(r"def\s+(\w+)", statement)
        is_dead_code = self.has_returned and depth == self.body and self.header.startswith("def")
        return bool(is_dead_code and name and name[1] not in self.words)


def _opens_a_block(code: str) -> bool:
    """Tell whether the next line may rightly be indented. After `Bonjour,` it may not."""
    is_continued = code.rstrip().endswith((",", "\\")) and re.search(r"[=(\[{]", code)
    is_open = sum(map(code.count, "([{")) > sum(map(code.count, ")]}"))
    return bool(re.match(_HEADER, code) or is_continued or is_open)


def _moving_with(codes: list[str], start: int) -> range:
    """Return the ranks of the lines that were indented together with the one at `start`."""
    shift, first = indentation(codes[start]), codes[start].lstrip()
    later = (rank for rank in range(start + 1, len(codes)) if codes[rank].strip())
    following = next(later, None)
    if following is not None and re.match(r"(def|class)\b.*:\s*$", first):
        body = margin(codes[following])
        if body <= margin(codes[start]) or (body == 4 and margin(codes[start]) % 2):
            return range(start, start + 1)  # the header has moved alone
    later = (rank for rank in range(start + 1, len(codes)) if codes[rank].strip())
    end = next((rank for rank in later if not codes[rank].startswith(shift)), len(codes))
    for code in codes[start:end]:
        if re.match(r"\s*(def|class)\b", code):
            break
        if re.match(r"\s*return\b", code):
            return range(0)  # it is the body of a function whose header is damaged
    return range(start, end)


def _without_prefix(line: str, prefix: str) -> str:
    return line[len(prefix) :] if line.startswith(prefix) else line


# In the order in which they are applied.
_MENDS = (
    (Paste.FENCES, _without_fences),
    (Paste.PROMPTS, _without_quoting),
    (Paste.TRACEBACK, _without_tracebacks),
    (Paste.LINE_NUMBERS, _without_line_numbers),
    (Paste.PROMPTS, _without_prompts),
    (Paste.QUOTES, _with_straight_quotes),
    (Paste.SPACES, _with_plain_spaces),
    (Paste.SIGNS, _with_plain_signs),
    (Paste.MARGIN, _without_stray_margins),
)
