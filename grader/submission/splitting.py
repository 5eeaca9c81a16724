"""Parse a block so that a syntax error costs only the statement that it is in.

parso's error recovery does not do: on randomly damaged copies, it loses a sound neighbour about
twenty times as often, and kits would have to carry it.
"""

from __future__ import annotations

import ast
import re
import threading
import warnings
from typing import Iterator

from grader.common.errors import GraderError
from grader.common.record import NamedTuple
from grader.model.trees import name_of
from grader.submission.blocks import Block
from grader.submission.lexing import CONFLICT_END, CONFLICT_START, STRING_OR_COMMENT, bare, margin
from grader.submission.pasting import mended

_MAX_ERRORS = 500
TOO_DEEP = "too many nested"
_OPENER = r"(?:def|class|async +def|import)\s|from\s+[\w.]+\s+import\b|@\w"
_CONTINUATION = r"[\s#)\]}]|$|(?:else|elif|except|finally)\b"
_BRACKETS = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}
# Two threads in `ast.parse` at once can raise SystemError (CPython issue 106905).
_PARSING = threading.RLock()
_MAX_BRACKETS = 90
_MAX_CHAIN = 2000
_MAX_STATEMENTS = 20_000
_END_OF_STATEMENT = r"(?m)[^,\s][ \t]*(?:;|$)"
_TOKEN = r"(?m)^(?:def|class)\b|\\\n|\b(?:if|not|lambda|await)\b|[-+*/%@&|^~<>.,;()[\]{}\n]"


# Python warns about pupils' code as it compiles it (`is` with a literal, `"\d"`), in English.
warnings.filterwarnings("ignore", module=r".*#\d+$")


class Broken(NamedTuple):
    """Lines `first` to `last` of a block, which do not parse."""

    first: int
    last: int
    line: int
    message: str


def split(block: Block) -> tuple[Block, list[ast.stmt | Broken]]:
    """Return the block, mended if it was pasted badly, and its top-level statements."""
    _refuse_excess(block)
    whole = parse_lines(block, 0, len(block.lines))
    if isinstance(whole, Broken) or _hides_a_function(whole):
        block = mended(block)
        _refuse_excess(block)
        whole = parse_lines(block, 0, len(block.lines))
    return block, list(_one_by_one(block) if isinstance(whole, Broken) else whole)


def parse(text: str, file: str = "<text>") -> ast.Module:
    with _PARSING:
        return ast.parse(text, file)


def parses(text: str) -> bool:
    try:
        parse(text, "trial#0")  # named as a block is, so that Python's warnings are ignored
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def parse_lines(block: Block, start: int, end: int) -> list[ast.stmt] | Broken:
    try:
        tree = parse("\n".join(block.lines[start:end]) + "\n", block.key)
    except SyntaxError as error:
        return Broken(start + 1, end, min(start + (error.lineno or 1), end), error.msg)
    except (RecursionError, MemoryError, ValueError):
        return Broken(start + 1, end, start + 1, TOO_DEEP)
    return ast.increment_lineno(tree, start).body if start else tree.body


def _hides_a_function(statements: list[ast.stmt]) -> bool:
    """Tell whether a function has slid into the one above it, where it is dead code.

    This is the only reason to mend a block that parses. `pasting` finds the same thing in the text,
    since it must also work on code that has no tree; but it cannot see a name inside an f-string.
    """
    for outer in (each for each in statements if isinstance(each, ast.FunctionDef)):
        for before, inner in zip(outer.body, outer.body[1:]):
            if isinstance(before, ast.Return) and isinstance(inner, ast.FunctionDef):
                earlier = outer.body[: outer.body.index(inner)]
                if inner.name not in {name_of(x) for each in earlier for x in ast.walk(each)}:
                    return True
    return False


def _one_by_one(block: Block) -> Iterator[ast.stmt | Broken]:
    """Parse each top-level statement alone."""
    text = _with_conflicts_hidden(block.lines)
    start = offset = errors = 0
    while start < len(block.lines):
        end = start + _extent(text, offset)
        parsed = parse_lines(block, start, end)
        if isinstance(parsed, Broken):
            end, parsed = _confine(block, start, end)
        if isinstance(parsed, Broken):
            errors += 1
            yield parsed
        else:
            yield from parsed
        if errors > _MAX_ERRORS:
            raise GraderError(
                f"{block.file} : plus de {_MAX_ERRORS} erreurs de syntaxe. "
                "Ce n'est pas un programme Python."
            )
        offset += sum(len(line) + 1 for line in block.lines[start:end])
        start = end


def _with_conflicts_hidden(lines: list[str]) -> str:
    """Return a text of the same length, in which each git conflict is part of one statement."""
    hidden = list(lines)
    start = None
    for rank, line in enumerate(lines):
        if line.startswith(CONFLICT_START):
            start = rank
        elif line.startswith(CONFLICT_END) and start is not None:
            sides = [each for each in lines[start + 1 : rank] if each.strip("= \t")]
            if not (sides and margin(sides[0])):
                start += 1  # it holds whole statements, so it is not the end of the one above
            hidden[start : rank + 1] = [" " * len(each) for each in lines[start : rank + 1]]
            start = None
    return "\n".join(hidden) + "\n"


def _extent(text: str, offset: int) -> int:
    """Count the lines of the top-level statement that starts at `offset`."""
    depth = 0
    is_decorator = text.startswith("@", offset)
    for token in re.compile(STRING_OR_COMMENT + r"|\\\n|[][(){}\n]").finditer(text, offset):
        depth += _BRACKETS.get(token.group(), 0)
        next_line = token.end()
        if token.group() != "\n" or re.compile(_CONTINUATION).match(text, next_line):
            continue
        if is_decorator and depth <= 0:
            is_decorator = text.startswith("@", next_line)
        elif depth <= 0 or re.compile(_OPENER).match(text, next_line):
            return text.count("\n", offset, next_line)
    return text.count("\n", offset)


def _confine(block: Block, start: int, end: int) -> tuple[int, list[ast.stmt] | Broken]:
    """Cut a statement that does not parse, so that it takes no sound neighbour with it.

    Return where it now ends, and what it parses to.
    """
    lines = block.lines
    if any(line.startswith(CONFLICT_START) for line in lines[start:end]):
        return end, parse_lines(block, start, end)
    header = next((n for n in range(start, end) if not lines[n].startswith("@")), start)
    end = _next_statement(lines, header, end)
    parsed = parse_lines(block, start, end)
    if not isinstance(parsed, Broken):
        return end, parsed
    if header > start and not isinstance(parse_lines(block, header, end), Broken):
        # A stray `@` is not the next function's fault.
        return header, parsed._replace(last=header, line=start + 1)
    faulty = parsed.line - 1
    if faulty > header + 1 and _is_outside(lines[header + 1 : end], lines[faulty:end]):
        before = parse_lines(block, start, faulty)
        if not isinstance(before, Broken):
            return faulty, before
    return end, parsed


def _next_statement(lines: list[str], header: int, end: int) -> int:
    """Find the next statement, which an unclosed bracket or docstring has swallowed."""
    quotes = 0
    for rank in range(header, end):
        line = lines[rank]
        # Old attempts between triple quotes stay there.
        starts_anew = quotes % 2 == 0 and re.match(r"""\"{3}|'{3}|\w+ *=[^=]""", line)
        if rank > header and (starts_anew or re.match(_OPENER, line)):
            return rank
        quotes += line.count('"""') + line.count("'''")
    return end


def _is_outside(body: list[str], rest: list[str]) -> bool:
    """Tell whether `rest`, from the faulty line on, is no part of the function with this body."""
    depth = margin(next((line for line in body if line.strip()), ""))
    if margin(rest[0]) >= depth:
        return False
    if re.match(r"\s*def\s", rest[0]):
        return not re.search(r"\(\s*self\b", rest[0])
    written = [line for line in rest if line.strip()]
    return not any(margin(line) >= depth or re.match(r"\s*return\b", line) for line in written)


def _refuse_excess(block: Block) -> None:
    """Raise `GraderError` for code that is too long or too deep to be parsed safely.

    Old Pythons crash on very deep syntax trees, where new ones raise; and a statement costs
    kilobytes.
    """
    if len(block.text) < _MAX_CHAIN:
        return
    code = bare(block.text)
    if len(re.findall(_END_OF_STATEMENT, code)) > _MAX_STATEMENTS:
        raise GraderError(
            f"{block.file} : programme trop long (la limite est de {_MAX_STATEMENTS} instructions)."
        )
    line = _too_deep_at(code)
    if line is None and code.count("elif") > _MAX_CHAIN:
        line = len(block.lines)
    if line:
        raise GraderError(
            f"{block.place(line)} : trop de niveaux d'imbrication (les limites sont de "
            f"{_MAX_BRACKETS} parenthèses ouvertes et de {_MAX_CHAIN} opérations ou elif "
            "à la suite)."
        )


def _too_deep_at(code: str) -> int | None:
    chains = [0]  # for the statement and each open bracket, how many operations follow each other
    line = 1
    for token in re.findall(_TOKEN, code):
        if token.endswith("\n"):
            line += 1
        chains = _chains_after(token, chains)
        if len(chains) > _MAX_BRACKETS or chains[-1] > _MAX_CHAIN:
            return line
    return None


def _chains_after(token: str, chains: list[int]) -> list[int]:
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
