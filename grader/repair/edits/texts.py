"""Edits for a slip in a string: its quotes, its letter case, or a field of an f-string."""

from __future__ import annotations

import ast
import difflib
import re
from typing import Any, Iterator, Sequence

from grader.common.text import fold
from grader.model.mistakes import Nature
from grader.repair.code import LIKELY, PLAUSIBLE, UNUSUAL, Change, Edit, line_of
from grader.repair.scope import ScopedCode

_FIELD = r"(?<!\{)\{([^{}]+)\}"
_MAX_LENGTH = 60
_MAX_OTHERS = 5
_MIN_SIMILARITY = 0.7  # the share of a text's letters that another spelling of it keeps


def _change_text(code: ScopedCode, node: ast.Constant) -> Iterator[Edit]:
    """Drop a text's quotes, add its `f`, change its case or spaces, or use another text."""
    text = _text_of(node)
    if text is None:
        return
    if _needs_no_quotes(code, node):
        yield code.edit(Nature.CONSTANT, LIKELY, node, text)
    if re.search(_FIELD, text):
        yield code.edit(Nature.CONSTANT, LIKELY, node, f"f{code.text(node)}")
    written = list(dict.fromkeys(filter(None, map(_text_of, code.nodes))))[:_MAX_OTHERS]
    doubled = [text * 2] if len(text) == 1 else []
    for other in [
        text.lower(),
        text.upper(),
        text.strip(),
        f"{text} ",
        f" {text}",
        *doubled,
        *written,
    ]:
        if other != text:
            yield code.edit(Nature.CONSTANT, UNUSUAL, node, repr(other))


def _spell_as_in_the_examples(
    code: ScopedCode, node: ast.Constant | ast.JoinedStr
) -> Iterator[Edit]:
    """Mend an accent, a capital or a full stop in a text to print, from the examples' output."""
    lines = code.context.asked.lines
    if isinstance(node, ast.Constant):
        for other in _respelt(_text_of(node) or "", lines):
            yield code.edit(Nature.CONSTANT, LIKELY, node, repr(other))
        return
    source = code.text(node)
    special = {"{", "}", "\\", source[-1]}  # the last is its closing quote
    for text in filter(None, map(_text_of, node.values)):
        if source.count(text) != 1:
            continue
        for other in _respelt(text, lines):
            if special.isdisjoint(other):
                yield code.edit(Nature.CONSTANT, LIKELY, node, source.replace(text, other))


def _respelt(text: str, lines: Sequence[str]) -> list[str]:
    """Return the parts of these lines that the text resembles, between its own outer spaces."""
    core = text.strip()
    if len(core) <= 2:
        return []
    found = []
    for line in lines:
        blocks = difflib.SequenceMatcher(None, fold(core), fold(line)).get_matching_blocks()[:-1]
        blocks = [block for block in blocks if block.size > 1]
        if sum(block.size for block in blocks) >= _MIN_SIMILARITY * len(core):
            start, end = max(0, blocks[0].b - blocks[0].a), blocks[-1].b + blocks[-1].size
            found += [line[start : end + more].strip() for more in range(3)]
    return [text.replace(core, each) for each in dict.fromkeys(found) if each != core]


def _needs_no_quotes(code: ScopedCode, node: ast.AST) -> bool:
    text = _text_of(node) or ""
    return bool(re.fullmatch("0|[1-9][0-9]{0,8}|True|False|None", text)) or code.is_variable(text)


def _drop_all_quotes(code: ScopedCode, function: ast.FunctionDef) -> Iterator[Edit]:
    """Unquote `"True"` and `"False"`, or `"0"` and `"1"`, together: they are one slip."""
    quoted = [node for node in code.nodes if _needs_no_quotes(code, node)]
    if len(quoted) > 1:
        changes = [Change(node, _text_of(node) or "") for node in quoted]
        yield Edit(code, Nature.CONSTANT, line_of(quoted[0]), LIKELY, changes)


def _change_field(code: ScopedCode, node: ast.JoinedStr) -> Iterator[Edit]:
    """Change a field of an f-string, or swap two.

    This works on the text, since Python gives positions inside an f-string only from version 3.12.
    """
    text = code.text(node)
    fields = list(re.finditer(_FIELD, text))
    for field in fields:
        held = field[1]
        others = [*code.variables_at(node), f"{held} + 1", f"{held} - 1"]
        for other in others:
            if other != held:
                edited = text[: field.start(1)] + other + text[field.end(1) :]
                yield code.edit(Nature.VARIABLE, PLAUSIBLE, node, edited)
    for one, next_one in zip(fields, fields[1:]):
        between = text[one.end() : next_one.start()]
        swapped = text[: one.start()] + next_one[0] + between + one[0] + text[next_one.end() :]
        yield code.edit(Nature.ORDER, PLAUSIBLE, node, swapped)


def _text_of(node: ast.AST) -> str | None:
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, str) and len(value) <= _MAX_LENGTH else None


KINDS: Any = {
    ast.Constant: [_change_text, _spell_as_in_the_examples],
    ast.JoinedStr: [_change_field, _spell_as_in_the_examples],
    ast.FunctionDef: [_drop_all_quotes],
}
