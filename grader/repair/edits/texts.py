"""A slip in a string: its quotes, its letter case, or a field of an f-string."""

from __future__ import annotations

import ast
import difflib
import re
from typing import Any, Iterator, Sequence

from grader.common.text import fold
from grader.model.mistakes import Nature
from grader.repair.code import Change, Edit, line_of
from grader.repair.scope import Scope

_FIELD = r"(?<!\{)\{([^{}]+)\}"
_MAX_LENGTH = 60
_MAX_OTHERS = 5
_CLOSE = 0.7  # the share of a text's letters that another spelling of it keeps


def _text_of(node: ast.AST) -> str | None:
    value = node.value if isinstance(node, ast.Constant) else None
    return value if isinstance(value, str) and len(value) <= _MAX_LENGTH else None


def another_text(scope: Scope, node: ast.Constant) -> Iterator[Edit]:
    code, text = scope.code, _text_of(node)
    if text is None:
        return
    if _needs_no_quotes(scope, node):
        yield code.edit(Nature.CONSTANT, 1, node, text)
    if re.search(_FIELD, text):
        yield code.edit(Nature.CONSTANT, 1, node, f"f{code.text(node)}")
    written = list(dict.fromkeys(filter(None, map(_text_of, code.nodes))))[:_MAX_OTHERS]
    for other in [text.lower(), text.upper(), text.strip(), f"{text} ", f" {text}", *written]:
        if other != text:
            yield code.edit(Nature.CONSTANT, 3, node, repr(other))


def as_in_the_examples(scope: Scope, node: ast.Constant | ast.JoinedStr) -> Iterator[Edit]:
    """A text to print, with an accent, a capital or a full stop amiss."""
    code, lines = scope.code, scope.context.asked.lines
    if isinstance(node, ast.Constant):
        for other in _respelt(_text_of(node) or "", lines):
            yield code.edit(Nature.CONSTANT, 1, node, repr(other))
        return
    source = code.text(node)
    special = {"{", "}", "\\", source[-1]}  # the last is its closing quote
    for text in filter(None, map(_text_of, node.values)):
        if source.count(text) != 1:
            continue
        for other in _respelt(text, lines):
            if special.isdisjoint(other):
                yield code.edit(Nature.CONSTANT, 1, node, source.replace(text, other))


def _respelt(text: str, lines: Sequence[str]) -> list[str]:
    """The parts of these lines that it is close to, between the same spaces as its own."""
    core = text.strip()
    if len(core) <= 2:
        return []
    found = []
    for line in lines:
        blocks = difflib.SequenceMatcher(None, fold(core), fold(line)).get_matching_blocks()[:-1]
        blocks = [block for block in blocks if block.size > 1]
        if sum(block.size for block in blocks) >= _CLOSE * len(core):
            start, end = max(0, blocks[0].b - blocks[0].a), blocks[-1].b + blocks[-1].size
            found += [line[start : end + more].strip() for more in range(3)]
    return [text.replace(core, each) for each in dict.fromkeys(found) if each != core]


def _needs_no_quotes(scope: Scope, node: ast.AST) -> bool:
    text = _text_of(node) or ""
    return bool(re.fullmatch("0|[1-9][0-9]{0,8}|True|False|None", text)) or scope.is_variable(text)


def no_quotes_at_all(scope: Scope, function: ast.FunctionDef) -> Iterator[Edit]:
    """`"True"` and `"False"`, or `"0"` and `"1"`, are one slip."""
    quoted = [node for node in scope.code.nodes if _needs_no_quotes(scope, node)]
    if len(quoted) > 1:
        changes = [Change(node, _text_of(node) or "") for node in quoted]
        yield Edit(scope.code, Nature.CONSTANT, line_of(quoted[0]), 1, changes)


def another_field(scope: Scope, node: ast.JoinedStr) -> Iterator[Edit]:
    """In its text, since Python gives the places inside an f-string only from version 3.12."""
    code, text = scope.code, scope.code.text(node)
    fields = list(re.finditer(_FIELD, text))
    for field in fields:
        held = field[1]
        others = [*scope.variables_at(node), f"{held} + 1", f"{held} - 1"]
        for other in others:
            if other != held:
                edited = text[: field.start(1)] + other + text[field.end(1) :]
                yield code.edit(Nature.VARIABLE, 2, node, edited)
    for one, next_one in zip(fields, fields[1:]):
        between = text[one.end() : next_one.start()]
        swapped = text[: one.start()] + next_one[0] + between + one[0] + text[next_one.end() :]
        yield code.edit(Nature.ORDER, 2, node, swapped)


KINDS: Any = {
    ast.Constant: [another_text, as_in_the_examples],
    ast.JoinedStr: [another_field, as_in_the_examples],
    ast.FunctionDef: [no_quotes_at_all],
}
