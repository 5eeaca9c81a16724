"""What stays of some code when its names, its layout and the order of its lines are changed.

The libraries that winnow tokens (copydetect) or hash sets (datasketch) need NumPy, which a page
may lack, and measure how alike two programs are. Short exercises ask how rare the likeness is.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.classroom.people.names import words
from grader.common.errors import GraderError
from grader.common.text import fold
from grader.model.trees import called, is_idle, name_of
from grader.submission.blocks import Block
from grader.submission.lexing import STRING_OR_COMMENT
from grader.submission.names import IMPORTS
from grader.submission.splitting import Broken, parse, split

_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_BLOCKS = ("body", "orelse", "handlers", "finalbody", "cases")
_MIRRORED: dict[type, ast.cmpop] = {ast.Gt: ast.Lt(), ast.GtE: ast.LtE()}
_EDITORS_HEADER = re.compile(r"coding[:=]|^#!|Created on|@author|Créé par|Spyder")
_BUILTINS = frozenset(vars(builtins))


@dataclass(frozen=True, eq=False)
class Fingerprint:
    """All that is compared of one copy."""

    texts: Sequence[str]
    routines: list[Routine]
    comments: list[Comment]
    mistakes: set[tuple[str, str]]  # a function and how it behaves, where the pack has no name


class _Statement(NamedTuple):
    """A statement, without the statements that it holds."""

    shape: int  # the same whatever its variables are called
    traits: frozenset[int]  # each of its nodes, with what lies up to two levels below it
    lines: range


class Routine(NamedTuple):
    """A function or a class, or all of a text that lies outside them."""

    name: str
    text: int  # the rank of the text that it is in
    lines: range
    statements: list[_Statement]
    reads: frozenset[str]
    numbers: frozenset[float]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(sorted(statement.shape for statement in self.statements))

    def without(self, given: Collection[str], lines: Sequence[str]) -> Routine:
        """Leave out the statements that start with a given line. `lines` are those of its text."""
        own = [each for each in self.statements if lines[each.lines[0] - 1].strip() not in given]
        return self._replace(statements=own)


class Comment(NamedTuple):
    """One line of a comment, of a docstring, or of a sentence that the code prints."""

    words: tuple[str, ...]
    written: str
    text: int  # the rank of the text that it is in
    line: int


def routines_in(texts: Sequence[str], keeps_all: bool = False) -> list[Routine]:
    """Return the routines of these texts.

    The lines that do nothing for a function's result are left out, unless `keeps_all`.
    """
    return [
        _routine(name, rank, lines, body, keeps_all or not name)
        for rank, text in enumerate(texts)
        for name, lines, body in _bodies(text)
    ]


def traits_of(routines: Iterable[Routine]) -> set[int]:
    return {trait for each in routines for line in each.statements for trait in line.traits}


def reachable(routines: list[Routine], names: Collection[str]) -> list[Routine]:
    """Return the routines of these names, and their helpers. A later definition prevails."""
    by_name = {fold(routine.name): routine for routine in routines}
    found: dict[str, Routine] = {}
    pending = list(names)
    while pending:
        name = fold(pending.pop())
        if name in by_name and name not in found:
            found[name] = by_name[name]
            pending += by_name[name].reads
    return sorted(found.values(), key=lambda routine: (routine.text, routine.lines.start))


def comments_in(texts: Sequence[str]) -> Iterator[Comment]:
    """Yield each line of their comments and strings, but for the headers that editors write."""
    for rank, text in enumerate(texts):
        line, position = 1, 0
        for found in re.finditer(STRING_OR_COMMENT, text):
            line += text.count("\n", position, found.start())
            position = found.start()
            if not _EDITORS_HEADER.search(found[0]):
                for offset, written in enumerate(found[0].split("\n")):
                    yield Comment(
                        tuple(words(written)), written.strip("#\"' \t"), rank, line + offset
                    )


def _bodies(text: str) -> Iterator[tuple[str, range, list[ast.stmt]]]:
    """Yield the name, the lines and the statements of each routine of a text."""
    lines = text.split("\n")
    try:
        _, statements = split(Block("copie", None, lines))
    except GraderError:
        return
    loose: list[ast.stmt] = []
    for statement in statements:
        if isinstance(statement, Broken):
            header = re.match(r"\s*(?:def|class) +(\w+)", lines[statement.first - 1])
            span = range(statement.first, statement.last + 1)
            if header:
                yield header[1], span, list(_line_by_line(lines, span))
        elif isinstance(statement, _DEFINITIONS):
            span = range(statement.lineno, (statement.end_lineno or statement.lineno) + 1)
            yield statement.name, span, statement.body
        else:
            loose.append(statement)
    yield "", range(1, len(lines) + 1), loose


def _line_by_line(lines: list[str], span: range) -> Iterator[ast.stmt]:
    """Yield what can be read of a function that has a syntax error."""
    for number in span[1:]:
        line = re.sub(r"^elif\b", "if", lines[number - 1].partition("#")[0].strip())
        try:
            tree = parse(f"{line} pass" if line.endswith(":") else line, "copie#0")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        yield from ast.increment_lineno(tree, number - 1).body


def _routine(name: str, rank: int, lines: range, body: list[ast.stmt], keeps_all: bool) -> Routine:
    nodes = [node for statement in body for node in ast.walk(statement)]
    reads = {x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Load)}
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    statements: list[_Statement] = []
    pending: list[tuple[ast.AST, tuple[str, ...]]] = [(node, ()) for node in body]
    while pending:
        node, around = pending.pop()
        if isinstance(node, ast.stmt) and (keeps_all or not _is_useless(node, reads)):
            statements.append(_statement(node, around))
        for field in _BLOCKS:
            inside = (*around[-1:], f"{type(node).__name__}.{field}")
            pending += [(inner, inside) for inner in getattr(node, field, ())]
    numbers = frozenset(each for each in constants if isinstance(each, (int, float)))
    return Routine(name, rank, lines, statements, frozenset(reads), numbers)


def _is_useless(node: ast.stmt, reads: set[str]) -> bool:
    """Tell whether it is a docstring, a `print`, an import, or sets what nothing reads."""
    if isinstance(node, ast.Expr) and called(node.value) == "print":
        return True
    if isinstance(node, (ast.Assign, ast.AugAssign)):
        target = name_of(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        return bool(target) and target not in reads
    return is_idle(node) or isinstance(node, IMPORTS)


def _statement(node: ast.stmt, around: tuple[str, ...]) -> _Statement:
    """Return a statement's shape and traits. `around` names the two blocks that it is in."""
    nodes = [_plain(node)]
    children: list[range] = []
    for each in nodes:  # which grows: a long expression would be too deep to recurse into
        inner = _children(each)
        children.append(range(len(nodes), len(nodes) + len(inner)))
        nodes += map(_plain, inner)
    callees = {id(each.func) for each in nodes if isinstance(each, ast.Call)}
    labels = [_label(each, id(each) in callees) for each in nodes]
    shallow = [(label, *(labels[x] for x in own)) for label, own in zip(labels, children)]
    traits = {hash((label, *(shallow[x] for x in own))) for label, own in zip(labels, children)}
    names = [each.id for each in nodes if isinstance(each, ast.Name)]
    ranks = {name: rank for rank, name in enumerate(dict.fromkeys(names))}
    last = max(getattr(each, "end_lineno", None) or 0 for each in nodes[1:] or [node])
    return _Statement(
        hash((*shallow, *(ranks[name] for name in names))),
        frozenset({*traits, hash((around, labels[0]))}),
        range(node.lineno, max(node.lineno, last if nodes[1:] else 0) + 1),
    )


def _plain(node: ast.AST) -> ast.AST:
    """Give one spelling to `x += 1` and `x = x + 1`, and to `a > b` and `b < a`."""
    if isinstance(node, ast.AugAssign):
        return ast.Assign([node.target], ast.BinOp(node.target, node.op, node.value))
    if isinstance(node, ast.AnnAssign) and node.value:
        return ast.Assign([node.target], node.value)
    if isinstance(node, ast.Compare) and len(node.ops) == 1 and type(node.ops[0]) in _MIRRORED:
        return ast.Compare(node.comparators[0], [_MIRRORED[type(node.ops[0])]], [node.left])
    if isinstance(node, ast.GeneratorExp):
        return ast.ListComp(node.elt, node.generators)
    return node


def _children(node: ast.AST) -> list[ast.AST]:
    left_out = (ast.stmt, ast.excepthandler, ast.match_case, ast.expr_context)
    return [child for child in ast.iter_child_nodes(node) if not isinstance(child, left_out)]


def _label(node: ast.AST, is_called: bool) -> str:
    """Return what counts of a node. Names and texts do not, unless Python's own are called."""
    if isinstance(node, ast.Name):
        return node.id if is_called and node.id in _BUILTINS else "_"
    if isinstance(node, ast.Constant):
        return "text" if isinstance(node.value, (str, bytes)) else _constant(node.value)
    if isinstance(node, ast.Attribute):
        return f".{node.attr}" if is_called else "._"
    return f"{node.arg}=" if isinstance(node, ast.keyword) else type(node).__name__


def _constant(value: object) -> str:
    """Write a constant. Integers are in base 16: Python refuses to write a huge one in base 10."""
    return hex(value) if type(value) is int else repr(value)
