"""Remark on what a right function could say more plainly. None of it costs a point."""

from __future__ import annotations

import ast
from functools import lru_cache
from typing import Any, Callable, Collection, Iterator, Sequence, Tuple

from grader.model.trees import blocks_of, called, name_of
from grader.submission.names import between_brackets, parameters_of
from grader.submission.pieces import Piece

_Found = Iterator[Tuple[int, str]]  # a line, and what to say of it
_WITHOUT_EFFECT = ("len", "sum", "min", "max", "abs", "list", "dict", "set", "range", "sorted")
_Finder = Callable[[ast.FunctionDef], _Found]


def remarks_on(piece: Piece, given: Collection[str], may_choose_its_loops: bool) -> list[str]:
    """Return the remarks on a definition, but for its lines that were `given` to the pupil."""
    finders = _ANYWHERE + (_ON_LOOPS if may_choose_its_loops else [])
    functions = [x for x in ast.walk(piece.node or ast.Pass()) if isinstance(x, ast.FunctionDef)]
    found = [pair for find in finders for function in functions for pair in find(function)]
    return [
        f"Pour faire plus simple, ligne {line} : {remark}"
        for line, remark in dict.fromkeys(found)
        if piece.block.lines[line - 1].strip() not in given
    ]


@lru_cache(maxsize=1)  # each finder goes through them
def _nodes_of(function: ast.FunctionDef) -> list[ast.AST]:
    return list(ast.walk(function))


def _names(nodes: Sequence[ast.AST]) -> list[ast.Name]:
    return [each for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)]


def _uses(name: str, nodes: Sequence[ast.AST]) -> list[ast.Name]:
    return [each for each in _names(nodes) if each.id == name]


def _unused_variables(function: ast.FunctionDef) -> _Found:
    nodes = _nodes_of(function)
    shared = [x.names for x in nodes if isinstance(x, (ast.Global, ast.Nonlocal))]
    used = {each.id for each in _names([function]) if not isinstance(each.ctx, ast.Store)}
    used.update(parameters_of(function), *shared)
    if used & {"eval", "exec", "locals", "vars"}:
        return
    classes = [each for each in nodes if isinstance(each, ast.ClassDef)]
    used.update(each.id for each in _names(classes))
    for node in (each for each in nodes if isinstance(each, ast.Assign)):
        name = name_of(node.targets[0]) or "_"
        if name not in used and not name.startswith("_") and not _may_act(node.value):
            used.add(name)
            yield node.lineno, f"la variable {name} reçoit une valeur, que rien ne lit ensuite."


def _may_act(value: ast.expr) -> bool:
    """Tell whether it may be there for its effect, as `pile.pop()` is."""
    calls = [each for each in ast.walk(value) if isinstance(each, ast.Call)]
    return any(name_of(each.func) not in _WITHOUT_EFFECT for each in calls)


def _is_a_boolean(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, bool)


def _comparisons_with_a_boolean(function: ast.FunctionDef) -> _Found:
    for node in _nodes_of(function):
        if isinstance(node, ast.Compare) and [type(each) for each in node.ops] == [ast.Eq]:
            value: Any = node.comparators[0]
            if _is_a_boolean(value):
                plainer = "est de trop" if value.value else "peut se dire avec not"
                yield node.lineno, f"après un booléen, == {value.value} {plainer}."


def _returned_boolean(block: Sequence[ast.stmt]) -> bool | None:
    value: Any = block[0].value if block and isinstance(block[0], ast.Return) else None
    return value.value if _is_a_boolean(value) else None


def _tests_that_return_themselves(function: ast.FunctionDef) -> _Found:
    for block in (each for node in _nodes_of(function) for each in blocks_of(node)):
        for rank, node in enumerate(block):
            if not (isinstance(node, ast.If) and isinstance(node.test, ast.Compare)):
                continue
            otherwise = node.orelse or block[rank + 1 :]
            if (_returned_boolean(node.body), _returned_boolean(otherwise)) == (True, False):
                yield node.lineno, "cette condition vaut déjà True ou False. Tu peux la renvoyer."


def _loops_over_indices(function: ast.FunctionDef) -> _Found:
    """Find `for i in range(len(t))`, where `i` serves only to read `t[i]`."""
    for loop in (each for each in _nodes_of(function) if isinstance(each, ast.For)):
        index, table = loop.target, _table_measured_by(loop.iter)
        if not (isinstance(index, ast.Name) and table):
            continue
        nodes = [each for statement in loop.body for each in ast.walk(statement)]
        items = [x for x in nodes if isinstance(x, ast.Subscript) and isinstance(x.ctx, ast.Load)]
        of_the_table = [each for each in items if name_of(each.value) == table]
        reads = [each for each in of_the_table if name_of(between_brackets(each)) == index.id]
        counts = {len(_uses(name, loop.body)) for name in (index.id, table)}
        if reads and counts == {len(reads)} and not _is_read_outside(index.id, loop, function):
            yield (
                loop.lineno,
                f"{index.id} ne sert qu'à lire {table}[{index.id}]. "
                f"for element in {table} donne directement chaque élément.",
            )


def _table_measured_by(node: Any) -> str:
    if called(node) != "range" or len(node.args) != 1 or called(node.args[0]) != "len":
        return ""
    measured = node.args[0].args
    return name_of(measured[0]) if measured else ""


def _is_read_outside(name: str, loop: ast.For, function: ast.FunctionDef) -> bool:
    """Tell whether the loop's variable is used after it, but by no loop of its own."""
    loops = [x for x in _nodes_of(function) if isinstance(x, ast.For) and name_of(x.target) == name]
    inside = set(_uses(name, loops))
    return any(use not in inside and use.lineno > loop.lineno for use in _uses(name, [function]))


def _lists_filled_by_a_loop(function: ast.FunctionDef) -> _Found:
    """Find `result = []`, then a loop that only appends to it."""
    for block in (each for node in _nodes_of(function) for each in blocks_of(node)):
        for start, loop in zip(block, block[1:]):
            if not (isinstance(start, ast.Assign) and isinstance(loop, ast.For)) or loop.orelse:
                continue
            name = name_of(start.targets[0])
            is_empty = isinstance(start.value, ast.List) and not start.value.elts
            if (
                name
                and is_empty
                and _only_appends(loop.body, name)
                and len(_uses(name, [loop])) == 1
            ):
                yield loop.lineno, f"cette boucle ne fait que remplir {name}. " + _COMPREHENSION


def _only_appends(block: Sequence[ast.stmt], name: str) -> bool:
    first = block[0]
    if len(block) > 1:
        return False
    if isinstance(first, ast.If):
        return not first.orelse and _only_appends(first.body, name)
    call: Any = first.value if isinstance(first, ast.Expr) else None
    return called(call) == "append" and name_of(getattr(call.func, "value", None)) == name


_COMPREHENSION = "Une liste en compréhension le ferait en une ligne."
_ANYWHERE: list[_Finder] = [
    _unused_variables,
    _comparisons_with_a_boolean,
    _tests_that_return_themselves,
]
_ON_LOOPS: list[_Finder] = [_loops_over_indices, _lists_filled_by_a_loop]
