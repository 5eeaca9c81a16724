"""Edits for slips with objects: a wrong attribute, a forgotten `self`, one list for all."""

from __future__ import annotations

import ast
import re
from typing import Any, Iterator

from grader.common.text import nearest
from grader.model.mistakes import Nature
from grader.model.trees import name_of
from grader.repair.code import (
    LIKELY,
    PLAUSIBLE,
    UNUSUAL,
    Change,
    Edit,
    Where,
    first_statement,
    is_read,
    line_of,
)
from grader.repair.scope import ScopedCode
from grader.submission.known_names import METHODS
from grader.submission.names import methods_of, parameters_of

_MAX_OTHERS = 8


def _change_attribute(code: ScopedCode, node: ast.Attribute) -> Iterator[Edit]:
    """Turn `p.x` into `p.y` or `p.x + 1`."""
    fields = _fields(code)
    if node not in fields:
        return
    others = dict.fromkeys([*(each.attr for each in fields), *code.context.asked.members])
    for other in [each for each in others if each != node.attr and each[:2] != "__"][:_MAX_OTHERS]:
        yield code.edit(Nature.VARIABLE, PLAUSIBLE, node, f"{code.operand(node.value)}.{other}")
    if is_read(node) and not isinstance(code.parent(node), (ast.Attribute, ast.Subscript)):
        for sign in "+-":
            yield code.edit(Nature.BOUND, UNUSUAL, node, f"{code.text(node)} {sign} 1")


def _store_in_self(code: ScopedCode, node: ast.Assign | ast.AugAssign) -> Iterator[Edit]:
    """Turn `n = 0`, in a method, into `self.n = 0`."""
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    is_an_attribute = any(each.attr == name_of(target) for each in _fields(code))
    if is_an_attribute and "self" in code.locals_at(node):
        yield code.edit(Nature.VARIABLE, LIKELY, target, f"self.{name_of(target)}")


def _create_in_init(code: ScopedCode, node: ast.ClassDef) -> Iterator[Edit]:
    """Give each object its own value of a class attribute."""
    starts = [first_statement(method) for method in methods_of(node) if method.name == "__init__"]
    assignments = [each for each in node.body if isinstance(each, ast.Assign)]
    for shared in assignments:
        for first in starts:
            change = Change(first, f"self.{code.text(shared)}", Where.BEFORE)
            yield from code.addition(Nature.PLACE, LIKELY, shared.lineno, change)


def of_a_forgotten_self(code: ScopedCode, uses: list[ast.Name]) -> Iterator[Edit]:
    """Put `self.` before a name that nothing defines, if the class has such a member."""
    name = uses[0].id
    if name in _members(code):
        changes = [Change(use, f"self.{name}") for use in uses]
        yield Edit(code, Nature.NAME, uses[0].lineno, LIKELY, changes, weight=0)


def of_doubtful_members(code: ScopedCode) -> Iterator[Edit]:
    """Mend a method without its `self` or with a misspelt name, or a misspelt attribute."""
    members = _members(code)
    if not members:
        return
    for node in code.nodes:
        if isinstance(node, ast.FunctionDef) and code.parent(node) is code.root:
            yield from _of_a_header(code, node)
        elif isinstance(node, ast.Attribute) and name_of(node.value) == "self":
            meant = nearest(node.attr, members) if node.attr not in members else None
            if meant:
                yield code.edit(Nature.NAME, LIKELY, node, f"self.{meant}", weight=0)


def of_supplied_members(code: ScopedCode) -> Iterator[Edit]:
    """Mend, wherever it is written, a name that is nearly that of a supplied class's member."""
    members = code.context.asked.members
    uses = [x for x in code.nodes if isinstance(x, ast.Attribute) and x.attr not in members]
    for name in dict.fromkeys(each.attr for each in uses if each.attr not in METHODS):
        alike = [each for each in uses if each.attr == name]
        meant = nearest(name, members) or next((x for x in members if x[0] == name[0]), None)
        if meant:
            changes = [Change(each, f"{code.operand(each.value)}.{meant}") for each in alike]
            yield Edit(code, Nature.NAME, min(map(line_of, alike)), LIKELY, changes, weight=0)


def _of_a_header(code: ScopedCode, method: ast.FunctionDef) -> Iterator[Edit]:
    text = code.text(method)
    if "self" not in parameters_of(method) and not method.decorator_list:
        with_self = text.replace("(", "(self, " if method.args.args else "(self", 1)
        yield code.edit(Nature.NAME, LIKELY, method, with_self, weight=0)
    asked = ["__init__", *code.context.asked.methods]
    meant = nearest(method.name, [name for name in asked if name not in _members(code)], 0.65)
    if meant and method.name not in asked:
        renamed = re.sub(r"\w+(?=\s*\()", meant, text, count=1)
        yield code.edit(Nature.NAME, LIKELY, method, renamed, weight=0)


def _fields(code: ScopedCode) -> list[ast.Attribute]:
    """Return the attributes that hold a value, and are not a module's."""
    nodes = [node for node in code.nodes if isinstance(node, ast.Attribute)]
    return [node for node in nodes if not code.is_called(node) and code.is_a_value(node.value)]


def _members(code: ScopedCode) -> list[str]:
    """Return the names of the attributes and methods that the class gives its objects."""
    if not isinstance(code.root, ast.ClassDef):
        return []
    stored = [node.attr for node in _fields(code) if not is_read(node)]
    methods = [method.name for method in methods_of(code.root)]
    return list(dict.fromkeys([*stored, *methods]))


KINDS: Any = {
    ast.Attribute: [_change_attribute],
    ast.Assign: [_store_in_self],
    ast.AugAssign: [_store_in_self],
    ast.ClassDef: [_create_in_init],
}
