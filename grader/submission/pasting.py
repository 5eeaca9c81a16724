"""Undo what copying and pasting does to code. Every line keeps its number.

Only a block that does not parse is mended, and no line of code is dropped. The prose around it
and a console's answers stay, and cost no more than any other line that does not parse.
"""

from __future__ import annotations

import re

from grader.submission.blocks import Block, Paste
from grader.submission.lexing import STRING_OR_COMMENT, bare, indentation

_FENCE = r"(```|~~~) ?\w*"
_BLOCK_HEADER = r"(?i)(d[eé]f|class|if|elif|else|for|while|try|except|finally|with|async)\b"
_LINE_NUMBER = r"\s*(\d+)(?:[.:)]| ?\|)?(?:\s|$|(?=[^\W\d]))"
_PROMPT = r"(?:>>>|In ?\[[\d *]*\]:)(?:[ \u00a0]|$)"
_NEXT_PROMPT = r"(?:\.\.\.|…| *\.\.\.+:)(?:[ \u00a0]|$)"
_DEFINITION = r"(?:def|class|import|from)\s|@\w"
_WIDE_SPACES = "[\u00a0\u2000-\u200a\u202f\u205f\u3000]"
_INVISIBLE = "[\u00ad\u200b-\u200f\u2060\ufeff]"
_SIGNS = str.maketrans("−–—‐‑∗", "-----*")
_CURLY_STRING = "|".join(
    [
        r"""(?=[“”"]{0,2}[“”])[“”"]{3}(?P<long>[\s\S]{0,5000}?)[“”"]{3}""",
        r"""[“”](?P<double>[^“”"\n]{0,500})[“”"]""",
        r"""[‘’](?P<single>[^‘’'\n]{0,500})[‘’']""",
        r"""«[^\S\n]?(?P<french>[^«»\n]{0,500}?)[^\S\n]?»""",
    ]
)
_QUOTES = {"long": '"""', "double": '"', "single": "'", "french": '"'}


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
    pairs = zip(text.split("\n"), bare(text).split("\n"))
    return "\n".join("" if re.fullmatch(_FENCE, code.strip()) else line for line, code in pairs)


def _without_line_numbers(text: str) -> str:
    lines = text.split("\n")
    matches = [re.match(_LINE_NUMBER, line) for line in lines if line.strip()]
    numbers = [int(match[1][:9]) for match in matches if match]
    is_numbered = len(numbers) == len(matches) > 1 and numbers == sorted(set(numbers))
    if not is_numbered:
        return text
    return "\n".join(re.sub(f"^{_LINE_NUMBER}", "", line) for line in lines)


def _without_prompts(text: str) -> str:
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
        quote = _QUOTES[match.lastgroup]
        return quote + match[match.lastgroup] + quote

    return re.sub(f"{_CURLY_STRING}|{STRING_OR_COMMENT}", straighten, text)


def _with_plain_spaces(text: str) -> str:
    parts = re.split(f"({STRING_OR_COMMENT})", text)
    parts[::2] = [re.sub(_INVISIBLE, "", re.sub(_WIDE_SPACES, " ", code)) for code in parts[::2]]
    return "".join(parts)


def _with_plain_signs(text: str) -> str:
    parts = re.split(f"({STRING_OR_COMMENT})", text)
    parts[::2] = [code.translate(_SIGNS) for code in parts[::2]]
    return "".join(parts)


def _without_margin(text: str) -> str:
    """Bring back to the left a file, or a definition, that is indented as a whole."""
    lines = text.split("\n")
    codes = bare(text).split("\n")
    rank = 0
    in_block = False  # whether an indented line belongs to the statement above
    while rank < len(lines):
        code = codes[rank]
        end = rank + 1
        if code.strip() and not indentation(code):
            is_continued = code.rstrip().endswith((",", "(", "[", "{", "\\"))
            in_block = is_continued or re.match(_BLOCK_HEADER, code) is not None
        elif code.strip() and not in_block:
            shift = indentation(code)
            end = _end_of_margin(codes, rank, shift)
            if _is_shifted(codes[rank:end], shift):
                lines[rank:end] = [_without_prefix(line, shift) for line in lines[rank:end]]
        rank = end
    return "\n".join(lines)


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
    only_def_has_moved = shift == " " and len(body) == 3  # the body is still at four spaces
    return not only_def_has_moved


# In the order in which they are applied.
_MENDS = (
    (Paste.FENCES, _without_fences),
    (Paste.LINE_NUMBERS, _without_line_numbers),
    (Paste.PROMPTS, _without_prompts),
    (Paste.QUOTES, _with_straight_quotes),
    (Paste.SPACES, _with_plain_spaces),
    (Paste.SIGNS, _with_plain_signs),
    (Paste.MARGIN, _without_margin),
)
