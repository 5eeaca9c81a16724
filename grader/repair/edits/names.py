"""Edits for a misspelt name or a missing import.

They change what is loaded, so none can go behind a switch.
"""

from __future__ import annotations

import ast
import builtins
from typing import Iterator

from grader.common.text import nearest
from grader.model.mistakes import Nature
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
from grader.repair.edits import attributes
from grader.repair.scope import ScopedCode
from grader.submission.known_names import METHODS, PYTHONS_NAMES, import_for

_TYPES = ("list", "dict", "set", "tuple", "str", "sum", "max", "min", "input", "id", "len")
_STARTING_VALUES = ("[]", "0", "{}", "''", "float('inf')")


def of_unknown_names(code: ScopedCode) -> Iterator[list[Edit]]:
    """Yield, for each name that nothing defines, the edits that may mend it."""
    if "*" in code.context.defined:
        return
    reads = _global_reads(code)
    lower_case = [use for name in ("true", "false", "none") for use in reads.get(name, [])]
    if lower_case:
        changes = [Change(use, use.id.title()) for use in lower_case]
        yield [Edit(code, Nature.NAME, min(map(line_of, lower_case)), LIKELY, changes, weight=0)]
    for name, uses in reads.items():
        if not hasattr(builtins, name):
            yield list(_of_an_unknown_name(code, uses))


def of_doubtful_names(code: ScopedCode) -> Iterator[Edit]:
    """Yield the edits for names that may also be right as they are."""
    for name, uses in _global_reads(code).items():
        is_a_type = name in _TYPES and not code.is_called(uses[0])
        if is_a_type or not hasattr(builtins, name):
            yield from _of_an_unknown_name(code, uses)
    yield from _of_hidden_functions(code)
    yield from attributes.of_doubtful_members(code)
    yield from attributes.of_supplied_members(code)
    for node in code.nodes:
        if isinstance(node, ast.Attribute) and is_read(node) and node.attr not in METHODS:
            yield from _of_a_method(code, node)


def _global_reads(code: ScopedCode) -> dict[str, list[ast.Name]]:
    """Return the uses of each global name that the copy does not define."""
    names = [node for node in code.nodes if isinstance(node, ast.Name) and is_read(node)]
    outside = code.piece.reads - set(code.context.defined)
    return {
        name.id: code.uses(name.id)
        for name in names
        if name.id in outside and not code.is_variable(name.id)
    }


def _of_an_unknown_name(code: ScopedCode, uses: list[ast.Name]) -> Iterator[Edit]:
    first = uses[0]
    line = import_for(first.id)
    if line:
        change = Change(code.root, line, Where.BEFORE)
        yield from code.addition(Nature.IMPORT, LIKELY, first.lineno, change, weight=0)
    yield from attributes.of_a_forgotten_self(code, uses)
    yield from _other_names(code, uses)
    if not code.is_called(first):
        yield from _initialise(code, first)


def _other_names(code: ScopedCode, uses: list[ast.Name]) -> Iterator[Edit]:
    """Try the names that are spelt nearly alike, then any that could stand there."""
    first = uses[0]

    def renaming(other: str) -> list[Change]:
        return [Change(use, other) for use in uses]

    variables, defined = code.variables_at(uses[-1]), code.context.defined
    near = [nearest(first.id, known, 0.6) for known in (variables, defined, PYTHONS_NAMES)]
    for other in dict.fromkeys(filter(None, near)):
        yield Edit(code, Nature.NAME, first.lineno, LIKELY, renaming(other), weight=0)
    if code.is_called(first):
        nature, others = Nature.FUNCTION, defined
    else:
        nature, others = Nature.VARIABLE, [*variables, repr(first.id)]
    for other in others:
        if other not in (*near, "*"):
            yield Edit(code, nature, first.lineno, PLAUSIBLE, renaming(other))


def _initialise(code: ScopedCode, name: ast.Name) -> Iterator[Edit]:
    """Give the name a first value, at the start of its function."""
    function = code.innermost(name, ast.FunctionDef)
    if function is None:
        return
    for value in _STARTING_VALUES:
        change = Change(first_statement(function), f"{name.id} = {value}", Where.BEFORE)
        yield from code.addition(Nature.INITIALISATION, UNUSUAL, name.lineno, change)


def _of_hidden_functions(code: ScopedCode) -> Iterator[Edit]:
    """Rename the variables that hide a function that is called, as in `max = max(t)`."""
    uses = [use for name in filter(code.is_variable, PYTHONS_NAMES) for use in code.uses(name)]
    calls = list(filter(code.is_called, uses))
    hidden = {call.id for call in calls}
    renamed = [Change(use, f"{use.id}_") for use in uses if use.id in hidden and use not in calls]
    for node in code.piece.walk():
        if isinstance(node, ast.arg) and node.arg in hidden:
            renamed.append(Change(node, f"{node.arg}_"))
    if renamed:
        line = min(call.lineno for call in calls)
        yield Edit(code, Nature.NAME, line, LIKELY, renamed, weight=0)


def _of_a_method(code: ScopedCode, node: ast.Attribute) -> Iterator[Edit]:
    """Mend a misspelt method, or turn `t.length` into `len(t)`."""
    owner = code.operand(node.value)
    meant = nearest(node.attr, METHODS, 0.7)
    if meant:
        yield code.edit(Nature.NAME, LIKELY, node, f"{owner}.{meant}", weight=0)
    if node.attr in ("len", "length", "size"):
        whole = code.parent(node) if code.is_called(node) else node
        yield code.edit(Nature.NAME, LIKELY, whole or node, f"len({owner})", weight=0)
