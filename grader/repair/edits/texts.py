"""A slip in a string: its quotes, its letter case, or a field of an f-string."""

from __future__ import annotations

import ast
import re
from typing import Any, Iterator

from grader.model.slip import Nature
from grader.repair.code import Change, Edit, line_of
from grader.repair.scope import Scope

_FIELD = r"(?<!\{)\{([^{}]+)\}"
_MAX_LENGTH = 60
_MAX_OTHERS = 5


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
    ast.Constant: [another_text],
    ast.JoinedStr: [another_field],
    ast.FunctionDef: [no_quotes_at_all],
}
