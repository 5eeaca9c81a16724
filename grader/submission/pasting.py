"""Undo what copying and pasting does to code. Every line keeps its number.

Only a block that does not parse is mended, and only a traceback is dropped. The prose around it
and a console's answers stay, and cost no more than any other line that does not parse.
"""

from __future__ import annotations

import re
import textwrap
from typing import Callable

from grader.submission.blocks import Block, Paste
from grader.submission.lexing import STRING_OR_COMMENT, bare, indentation, margin

_FENCE = r"(```|~~~) ?\w*"
_TRACEBACK = (
    r'(?m)^(?:Traceback \(.*\n)?[ \t]*File "[^"\n]*", line \d+.*\n'
    r"(?:[ \t].*\n){0,100}[\w.]+(?:Error|Exception|Interrupt)\b.*"
)
_BLOCK_HEADER = r"(?i)(d[eé]f|class|if|elif|else|for|while|try|except|finally|with|async)\b"
_LINE_NUMBER = r"\s*(\d+)(?:[.:)]| ?\|)?(?:\s|$|(?=[^\W\d]))"
_PROMPT = r"(?:>>>(?!>)|(?:In|Entrée)?\s?\[[\d\s*]*\]\s?:)[ \u00a0]?"
_NEXT_PROMPT = r"(?:\.\.\.|…| *\.\.\.+:)(?:[ \u00a0]|$)"
_DEFINITION = r"(?:def|class|import|from)\s|@\w"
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
    is_a_listing = cut != lines and re.search(f"(?m)^(?:{_DEFINITION})", code)
    return code if is_a_listing else "\n".join(lines)


def _misalignments(lines: list[str]) -> int:
    return len({margin(line) % 4 for line in lines if line.strip()})


def _without_quoting(text: str) -> str:
    """A reply to an e-mail puts `>` before each line."""
    is_quoted = re.search(f"(?m)^> ?(?:{_DEFINITION})", text)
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


def _without_margin(text: str) -> str:
    """Bring back to the left a file, or a definition, that is indented as a whole."""
    lines = text.split("\n")
    codes = bare(text).split("\n")
    rank = 0
    in_block = False  # whether an indented line belongs to the statement above
    body = 0  # the margin of that statement's first indented line
    while rank < len(lines):
        code = codes[rank]
        end = rank + 1
        if code.strip() and not indentation(code):
            in_block, body = _opens_a_block(code), 0
        elif code.strip() and in_block and margin(code) >= body:
            body = body or margin(code)
        elif code.strip() and (not in_block or re.match(_DEFINITION, code.lstrip())):
            shift = indentation(code)
            end = _end_of_margin(codes, rank, shift)
            if _is_shifted(codes[rank:end], shift):
                lines[rank:end] = [_without_prefix(line, shift) for line in lines[rank:end]]
        rank = end
    return "\n".join(lines)


def _opens_a_block(code: str) -> bool:
    """`Bonjour,` does not."""
    is_continued = code.rstrip().endswith((",", "(", "[", "{", "\\"))
    return bool(re.match(_BLOCK_HEADER, code) or (is_continued and re.search(r"[=(\[{]", code)))


def _without_prefix(line: str, prefix: str) -> str:
    return line[len(prefix) :] if line.startswith(prefix) else line


def _end_of_margin(codes: list[str], start: int, shift: str) -> int:
    for rank in range(start, len(codes)):
        if codes[rank].strip() and not codes[rank].startswith(shift):
            return rank
    return len(codes)


def _is_shifted(codes: list[str], shift: str) -> bool:
    """A function and its body have moved together. A stray space before `def` is a typing slip."""
    unshifted = [code[len(shift) :] for code in codes if code.strip()]
    if not any(re.match(_DEFINITION, code) for code in unshifted):
        return False
    if any(re.match(r"return\b", code) for code in unshifted):
        return False  # the body of a function whose header is damaged
    body = next((indentation(code) for code in unshifted if indentation(code)), "")
    only_def_has_moved = len(shift) % 2 == 1 and shift + body == "    "
    return not only_def_has_moved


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
    (Paste.MARGIN, _without_margin),
)
