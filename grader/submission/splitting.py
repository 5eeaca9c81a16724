"""Parse a block statement by statement, so that a syntax error costs only the statement that it is in."""

from __future__ import annotations

import ast
import re
import warnings
from typing import Iterator, NamedTuple

from grader.errors import GraderError
from grader.submission.reading import Block

MAX_BRACKETS = 90
MAX_CHAIN = 2000
MAX_ERRORS = 500
MAX_STATEMENTS = 20_000

# An unclosed string runs to the end of its line, or of the text: a failed match would be tried again and again.
_STRING_OR_COMMENT = "|".join(
    [
        *(rf"{quote * 3}(?:\\[\s\S]?|[^\\])*?(?:{quote * 3}|\Z)" for quote in "\"'"),
        *(rf"{quote}(?:\\[\s\S]?|[^{quote}\\\n])*{quote}?" for quote in "\"'"),
        "#.*",
    ]
)
_OPENER = r"(?:def|class|async +def|import)\s|from\s+[\w.]+\s+import\b|@\w"
_SEQUEL = r"[\s#)\]}]|$|(?:else|elif|except|finally)\b"

# Python warns about pupils' code as it compiles it (`is` with a literal, `"\d"`), in English.
warnings.filterwarnings("ignore", module=r".*#\d+$")


class Broken(NamedTuple):
    """Lines `first` to `last` of a block, which do not parse."""

    first: int
    last: int
    line: int
    message: str


def bare(code: str) -> str:
    """The code with its strings emptied and its comments removed, line for line."""
    return re.sub(_STRING_OR_COMMENT, lambda match: _emptied(match.group()), code)


def _emptied(token: str) -> str:
    is_unclosed = token[:3] == token[0] * 3 and not token[3:].endswith(token[:3])
    return "" if token[0] == "#" else '"' * (2 + is_unclosed) + "\n" * token.count("\n")


def split(block: Block) -> Iterator[ast.stmt | Broken]:
    _refuse_excess(block)
    whole = _parse(block, 0, len(block.lines))
    if not isinstance(whole, Broken):
        yield from whole
        return
    start = errors = 0
    text = "\n".join(block.lines) + "\n"
    offset = 0
    while start < len(block.lines):
        end = start + _extent(text, offset)
        parsed = _parse(block, start, end)
        if isinstance(parsed, Broken):
            end, parsed = _confine(block, start, end)
        if isinstance(parsed, Broken):
            errors += 1
            if errors > MAX_ERRORS:
                raise GraderError(
                    f"{block.file} : plus de {MAX_ERRORS} erreurs de syntaxe. Ce n'est pas un programme Python."
                )
            yield parsed
        else:
            yield from parsed
        offset += sum(len(line) + 1 for line in block.lines[start:end])
        start = end


def _parse(block: Block, start: int, end: int) -> list[ast.stmt] | Broken:
    try:
        tree = ast.parse("\n".join(block.lines[start:end]) + "\n", block.key)
    except SyntaxError as error:
        return Broken(start + 1, end, min(start + (error.lineno or 1), end), error.msg)
    except (RecursionError, MemoryError, ValueError):
        return Broken(start + 1, end, start + 1, "too many nested")
    return ast.increment_lineno(tree, start).body if start else tree.body


def _extent(text: str, offset: int) -> int:
    """How many lines the top-level statement at `offset` spans."""
    depth = 0
    decorated = text.startswith("@", offset)
    for token in re.compile(_STRING_OR_COMMENT + r"|\\\n|[][(){}\n]").finditer(text, offset):
        symbol, after = token.group(), token.end()
        depth += (symbol in ("(", "[", "{")) - (symbol in (")", "]", "}"))
        if symbol != "\n" or re.compile(_SEQUEL).match(text, after):
            continue
        if decorated and depth <= 0:
            decorated = text.startswith("@", after)
        elif depth <= 0 or re.compile(_OPENER).match(text, after):
            return text.count("\n", offset, after)
    return text.count("\n", offset)


def _confine(block: Block, start: int, end: int) -> tuple[int, list[ast.stmt] | Broken]:
    """Cut a statement that does not parse, as an unclosed docstring may have swallowed the next ones."""
    lines = block.lines
    header = next((n for n in range(start, end) if not lines[n].startswith("@")), start)
    quotes = 0
    for rank in range(header, end):
        # A constant after an unclosed bracket is kept, and old attempts between triple quotes stay there.
        starts_anew = quotes % 2 == 0 and re.match(r"""\"{3}|'{3}|\w+ *=[^=]""", lines[rank])
        if rank > header and (starts_anew or re.match(_OPENER, lines[rank])):
            end = rank
            break
        quotes += lines[rank].count('"""') + lines[rank].count("'''")
    parsed = _parse(block, start, end)
    if isinstance(parsed, Broken) and header > start and not isinstance(_parse(block, header, end), Broken):
        return header, parsed._replace(last=header, line=start + 1)  # a stray `@` is not the next function's fault
    if isinstance(parsed, Broken) and parsed.line - 1 > header + 1:
        # A line less indented than a function's body is not in that function.
        body = next((line for line in lines[header + 1 : end] if line.strip()), "")
        if _margin(lines[parsed.line - 1]) < _margin(body) and not _resumes(lines[parsed.line - 1 : end], body):
            before = _parse(block, start, parsed.line - 1)
            if not isinstance(before, Broken):
                return parsed.line - 1, before
    return end, parsed


def _resumes(lines: list[str], body: str) -> bool:
    """Whether these lines are still the function's, but for their indentation."""
    if re.match(r"\s*def\s", lines[0]):
        return False
    return any(_margin(line) >= _margin(body) or re.match(r"\s*return\b", line) for line in lines if line.strip())


def _margin(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())


def _refuse_excess(block: Block) -> None:
    """Old Pythons crash on very deep syntax trees, where new ones raise; and a statement costs kilobytes."""
    text = "\n".join(block.lines)
    if len(text) < MAX_CHAIN:
        return
    code = bare(text)
    if len(re.findall(r"(?m)[^,\s][ \t]*(?:;|$)", code)) > MAX_STATEMENTS:
        raise GraderError(f"{block.file} : programme trop long (la limite est de {MAX_STATEMENTS} instructions).")
    chains, line = [0], 1
    for token in re.findall(r"(?m)^(?:def|class)\b|\\\n|\b(?:if|not|lambda|await)\b|[-+*/%@&|^~<>.,;()[\]{}\n]", code):
        line += token[-1] == "\n"
        if token in ("def", "class"):
            chains = [0]
        elif token in (",", ";") or (token == "\n" and len(chains) == 1):
            chains[-1] = 0
        elif token in (")", "]", "}"):
            chains = chains[:-1] or chains
        elif token[-1] != "\n":
            chains[-1] += 1
            chains += [0] * (token in ("(", "[", "{"))
        if len(chains) > MAX_BRACKETS or chains[-1] > MAX_CHAIN:
            break
    else:
        if code.count("elif") <= MAX_CHAIN:
            return
    raise GraderError(
        f"{block.place(line)} : trop de niveaux d'imbrication (les limites sont de {MAX_BRACKETS} "
        f"parenthèses ouvertes et de {MAX_CHAIN} opérations ou elif à la suite)."
    )
