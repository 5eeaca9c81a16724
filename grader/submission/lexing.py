"""Look at code that may not parse: its strings, comments and margins."""

from __future__ import annotations

import re
from keyword import iskeyword

# An unclosed string runs to the end of its line, or of the text. Were it left unmatched, it would
# be tried again from each of its characters.
STRING_OR_COMMENT = "|".join(
    [
        *(rf"{quote * 3}(?:\\[\s\S]?|[^\\])*?(?:{quote * 3}|\Z)" for quote in "\"'"),
        *(rf"{quote}(?:\\[\s\S]?|[^{quote}\\\n])*{quote}?" for quote in "\"'"),
        "#.*",
    ]
)
DEFINITION = r"(?:def|class|import|from)\s|@\w"
CONFLICT_START, CONFLICT_END = "<<<<<<<", ">>>>>>>"


def bare(code: str) -> str:
    """Return the code, line for line, without its comments and with its strings emptied.

    A string becomes two double quotes, or three if it is a long one that is never closed.
    """
    return re.sub(STRING_OR_COMMENT, lambda match: _emptied(match.group()), code)


def _emptied(token: str) -> str:
    if token[0] == "#":
        return ""
    triple = token[0] * 3
    is_unclosed = token.startswith(triple) and not token[3:].endswith(triple)
    quotes = '"""' if is_unclosed else '""'
    return quotes + "\n" * token.count("\n")


def outline(code: str) -> list[str]:
    """Return the code's keywords, numbers and signs, with `_` for each name."""
    words = re.findall(r"\w+|\S", bare(code))
    return ["_" if word.isidentifier() and not iskeyword(word) else word for word in words]


def indentation(line: str) -> str:
    """Return the spaces and tabs that start the line."""
    return line[: len(line) - len(line.lstrip(" \t"))]


def margin(line: str) -> int:
    """Return the width of the line's indentation, with a tab stop every four columns."""
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())
