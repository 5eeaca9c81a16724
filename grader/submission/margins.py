"""Bring back to the left what is indented by mistake at the top level of a file.

Indentation inside a function, a class or a loop is left as it is: a slip there is for the repair.
"""

from __future__ import annotations

import re

from grader.submission.lexing import DEFINITION, bare, indentation, margin

_HEADER = r"(?i)(d[eé]f|class|if|elif|else|for|while|try|except|finally|with|async)\b"
_METHOD = r"def\s+\w+\s*\(\s*self\b"


def without_stray_margins(text: str) -> str:
    """Give the text, line for line, with each top-level statement at the start of its line."""
    lines, codes = text.split("\n"), bare(text).split("\n")
    above = _Above()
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


class _Above:
    """What is known of the top-level statement above the line that is being read."""

    def __init__(self) -> None:
        self.header = ""
        self.body = 0  # the margin of its first indented line
        self.words: set[str] = set()
        self.has_returned = False
        self.open_body = 0  # that of the last definition, if it may have lost its next lines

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
        """Tell whether an indented line is no part of it."""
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
    """`Bonjour,` does not."""
    is_continued = code.rstrip().endswith((",", "\\")) and re.search(r"[=(\[{]", code)
    is_open = sum(map(code.count, "([{")) > sum(map(code.count, ")]}"))
    return bool(re.match(_HEADER, code) or is_continued or is_open)


def _moving_with(codes: list[str], start: int) -> range:
    """Give the ranks of the lines that were indented together with the one at `start`."""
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
