"""Refuse code that is too long or too deep, before Python parses it.

Old Pythons crash on very deep syntax trees, where new ones raise; and a statement costs kilobytes.
"""

from __future__ import annotations

import re

from grader.common.errors import GraderError
from grader.submission.blocks import Block
from grader.submission.lexing import bare

MAX_BRACKETS = 90
MAX_CHAIN = 2000
MAX_STATEMENTS = 20_000

_END_OF_STATEMENT = r"(?m)[^,\s][ \t]*(?:;|$)"
_TOKEN = r"(?m)^(?:def|class)\b|\\\n|\b(?:if|not|lambda|await)\b|[-+*/%@&|^~<>.,;()[\]{}\n]"


def refuse_excess(block: Block) -> None:
    if len(block.text) < MAX_CHAIN:
        return
    code = bare(block.text)
    if len(re.findall(_END_OF_STATEMENT, code)) > MAX_STATEMENTS:
        raise GraderError(
            f"{block.file} : programme trop long (la limite est de {MAX_STATEMENTS} instructions)."
        )
    line = _too_deep_at(code)
    if line is None and code.count("elif") > MAX_CHAIN:
        line = len(block.lines)
    if line:
        raise GraderError(
            f"{block.place(line)} : trop de niveaux d'imbrication (les limites sont de "
            f"{MAX_BRACKETS} parenthèses ouvertes et de {MAX_CHAIN} opérations ou elif à la suite)."
        )


def _too_deep_at(code: str) -> int | None:
    chains = [0]  # for the statement and each open bracket, how many operations follow each other
    line = 1
    for token in re.findall(_TOKEN, code):
        if token.endswith("\n"):
            line += 1
        chains = _after(token, chains)
        if len(chains) > MAX_BRACKETS or chains[-1] > MAX_CHAIN:
            return line
    return None


def _after(token: str, chains: list[int]) -> list[int]:
    *outer, inner = chains
    if token in ("def", "class"):
        return [0]
    if token in (",", ";") or (token == "\n" and not outer):
        return [*outer, 0]
    if token in (")", "]", "}"):
        return outer or chains
    if token in ("(", "[", "{"):
        return [*outer, inner + 1, 0]
    return chains if token.endswith("\n") else [*outer, inner + 1]
