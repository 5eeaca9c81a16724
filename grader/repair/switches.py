"""Compile every edit at once, each behind its switch: a candidate then costs no compilation.

With two edits, `s + a` becomes `(s - a if __e0__ else s * a) if __s0__ else s + a`.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from functools import lru_cache, partial
from typing import Any, Sequence

from grader.common.record import NamedTuple
from grader.instrument.turns import GO_THROUGH, metered, with_steps_rebuilt
from grader.model.trees import NOWHERE, rebuilt, variable
from grader.repair.code import Change, Edit, EditableCode, Where, is_read
from grader.submission.linking import LinkedFunction
from grader.submission.splitting import parse

_METERED_WORDS = "|".join(["for", "while", "lambda", "def", "pow", *GO_THROUGH])
_NEEDS_METERING = re.compile(rf"[+*]|\b(?:{_METERED_WORDS})\b").search
_MAY_BE_ASSIGNED = re.compile(r"\w+(?![\w(\[.])").findall
_MAX_HALVINGS = 150
_PASS = ast.Pass(**NOWHERE)


class _Alternative(NamedTuple):
    switch: str
    tree: Any  # an expression, or a list of statements


class SwitchedCode:
    """A function, `linked` so that it counts its turns and each edit can be switched on.

    `edits` keeps those that parse and differ, and `switches` the names that turn each one on.
    Making one raises `SyntaxError` if an edit does not compile in its place.
    """

    def __init__(self, linked: LinkedFunction, edits: Sequence[Edit]) -> None:
        self.edits: list[Edit] = []
        self.switches: list[tuple[str, ...]] = []
        self._unlikeliness: list[int] = []
        self._sites: dict[tuple[ast.AST, Where], str] = {}
        self._alternatives: dict[str, list[_Alternative]] = defaultdict(list)
        self._parsed: dict[tuple[str, bool], Any] = {}
        self._replaced: list[set[ast.AST]] = []  # for each edit, the nodes that it replaces
        self._inside: list[set[ast.AST]] = []  # and those that it needs in place
        seen = set()
        for edit in edits:
            changes = tuple(_switchable(edit.code, each) for each in edit.as_run or edit.changes)
            if changes not in seen:
                seen.add(changes)
                self._add(edit, changes)
        self.linked = with_steps_rebuilt(linked, self._finish)

    def _add(self, edit: Edit, changes: Sequence[Change]) -> None:
        try:
            trees = [self._tree(change) for change in changes]
        except SyntaxError:
            return
        if any(map(partial(_hides_an_outer_name, edit.code), changes, trees)):
            return
        names = [f"__e{len(self.edits)}__"]
        for change, tree in zip(changes, trees):
            site = self._sites.setdefault((change.node, change.where), f"__s{len(self._sites)}__")
            self._alternatives[site].append(_Alternative(names[0], tree))
            names.append(site)
        self.edits.append(edit)
        self._unlikeliness.append(edit.unlikeliness)
        self.switches.append(tuple(names))
        nodes = [change.node for change in changes]
        self._replaced.append({each.node for each in changes if each.where is Where.INSTEAD})
        self._inside.append(set(nodes).union(*map(edit.code.ancestors, nodes)))

    def _tree(self, change: Change) -> Any:
        is_a_statement = isinstance(change.node, ast.stmt)
        key = (change.text, is_a_statement)
        if key not in self._parsed:
            module = parse(change.text if is_a_statement else f"({change.text}\n)", "edit#0")
            if _NEEDS_METERING(change.text):
                module = rebuilt(module, metered)
            body = module.body
            self._parsed[key] = (body or [_PASS]) if is_a_statement else vars(body[0])["value"]
        return self._parsed[key]

    def unlikeliness(self, edits: Sequence[int]) -> int:
        return sum(map(self._unlikeliness.__getitem__, edits))

    def go_together(self, one: int, other: int) -> bool:
        """Tell whether neither edit replaces the code that the other changes."""
        if not self._replaced[one].isdisjoint(self._inside[other]):
            return False
        return self._replaced[other].isdisjoint(self._inside[one])

    def _finish(self, new: Any, old: ast.AST) -> Any:
        new = metered(new, old)
        if isinstance(old, ast.stmt):
            before = self._block(old, Where.BEFORE, [])
            after = self._block(old, Where.AFTER, [])
            return [*before, *self._block(old, Where.INSTEAD, [new]), *after]
        site = self._sites.get((old, Where.INSTEAD))
        if site is None:
            return new
        *others, (_, choice) = self._alternatives[site]
        for switch, tree in others:
            choice = ast.IfExp(variable(switch), tree, choice, **NOWHERE)
        return ast.IfExp(variable(site), choice, new, **NOWHERE)

    def _block(self, old: ast.stmt, where: Where, otherwise: list[ast.stmt]) -> list[ast.stmt]:
        site = self._sites.get((old, where))
        if site is None:
            return otherwise
        choices: list[ast.stmt] = [
            ast.If(variable(switch), block, [], **NOWHERE)
            for switch, block in self._alternatives[site]
        ]
        return [ast.If(variable(site), choices, otherwise, **NOWHERE)]


def with_switches(linked: LinkedFunction, edits: Sequence[Edit]) -> SwitchedCode | None:
    """Compile a function with its edits. One that does not compile is left out.

    A `break` that leaves its loop is such an edit. They are found by halving the list.
    """
    switched = _if_it_compiles(linked, edits)
    if switched or not edits:
        return switched
    compiling: list[Edit] = []
    pending = [edits]
    for _ in range(_MAX_HALVINGS):
        if pending:
            some = pending.pop()
            half = len(some) // 2
            if some is not edits and _if_it_compiles(linked, some):
                compiling += some
            elif half:
                pending += [some[half:], some[:half]]
    return _if_it_compiles(linked, compiling)


def _if_it_compiles(linked: LinkedFunction, edits: Sequence[Edit]) -> SwitchedCode | None:
    try:
        return SwitchedCode(linked, edits)
    except (SyntaxError, RecursionError):
        return None


def _switchable(code: EditableCode, change: Change) -> Change:
    """Widen a change to its statement if it is to a target, which cannot be switched alone."""
    if is_read(change.node):
        return change
    statement = code.statement(change.node)
    return Change(statement, code.spliced(statement, (code.span(change.node), change.text)))


def _hides_an_outer_name(code: EditableCode, change: Change, tree: Any) -> bool:
    """Tell whether it assigns what its function takes from outside.

    Even switched off, it would make that name a local variable, and so break every other edit.
    """
    function = code.innermost(change.node, ast.FunctionDef) if isinstance(tree, list) else None
    at_stake = function and _outer_names(function).intersection(_MAY_BE_ASSIGNED(change.text))
    if not at_stake:
        return False
    names = [x for each in tree for x in ast.walk(each) if isinstance(x, ast.Name)]
    return any(name.id in at_stake and not is_read(name) for name in names)


@lru_cache(maxsize=16)
def _outer_names(function: ast.FunctionDef) -> set[str]:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    own = {name.id for name in names if not is_read(name)}
    parameters = {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
    return {name.id for name in names} - own - parameters
