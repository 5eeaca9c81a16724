"""Undo what copying and pasting does to code. Every line keeps its number.

Only a block that does not parse is mended, and only a traceback is dropped. The prose around it
and a console's answers stay, and cost no more than any other line that does not parse.
"""

from __future__ import annotations

import re
import textwrap
from typing import Callable

from grader.submission.blocks import Block, Paste
from grader.submission.lexing import DEFINITION, STRING_OR_COMMENT, bare, margin
from grader.submission.margins import without_stray_margins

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


def mended(block: Block) -> Block:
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
    """Numbers may be padded to one width, or push the code to the right as they grow."""
    start = f"^{_LINE_NUMBER}"
    cut = [re.sub(start, "", line) for line in lines]
    blanked = [re.sub(start, lambda found: " " * found.end(), line) for line in lines]
    code = textwrap.dedent("\n".join(min(cut, blanked, key=_misalignments)))
    is_a_listing = cut != lines and re.search(f"(?m)^(?:{DEFINITION})", code)
    return code if is_a_listing else "\n".join(lines)


def _misalignments(lines: list[str]) -> int:
    return len({margin(line) % 4 for line in lines if line.strip()})


def _without_quoting(text: str) -> str:
    """A reply to an e-mail puts `>` before each line."""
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
    """Strings and comments are left as they are."""
    parts = re.split(f"({STRING_OR_COMMENT})", text)
    parts[::2] = map(mend, parts[::2])
    return "".join(parts)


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
    (Paste.MARGIN, without_stray_margins),
)
