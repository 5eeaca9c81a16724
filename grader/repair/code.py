"""An edit, and the piece of code that it is made on: each node's text, place and parents."""

from __future__ import annotations

import ast
import itertools
import re
from enum import Enum, auto
from typing import Iterator, Sequence, TypeVar

from grader.common.record import NamedTuple
from grader.model.mistakes import Nature
from grader.model.trees import blocks_of, is_a_docstring
from grader.submission.lexing import indentation
from grader.submission.names import between_brackets, is_index_wrapper
from grader.submission.pieces import Piece

_ATOMS = (ast.Name, ast.Constant, ast.Subscript, ast.Attribute, ast.Call, ast.List, ast.ListComp)
_CHECKS = (ast.Assert, ast.Raise)
_SKIPPED_FIELDS = ("annotation", "returns", "decorator_list", "pattern")

# An edit's unlikeliness: how seldom pupils make the slip that it mends. The search tries the lowest
# first, and prefers the repair whose edits add up to least. Adding 1 moves a step down this scale.
OBVIOUS = 0  # `print` for `return`
LIKELY = 1  # `<` for `<=`
PLAUSIBLE = 2  # `min` for `max`
UNUSUAL = 3  # a statement too many
RARE = 4  # a missing test for the empty list
VERY_RARE = 5  # a counter for a list
FAR_FETCHED = 6  # only `g < g` would mend it

Node = TypeVar("Node", bound=ast.AST)


class Where(Enum):
    """Where a change puts its text: in place of a node, or beside a statement."""

    INSTEAD = auto()
    BEFORE = auto()
    AFTER = auto()


class Change(NamedTuple):
    """New text for a node, or beside a statement. A statement's text has no margin."""

    node: ast.AST
    text: str
    where: Where = Where.INSTEAD


class Edit(NamedTuple):
    """The changes that would mend one slip, which is on `line`."""

    code: EditableCode
    nature: Nature
    line: int
    unlikeliness: int  # `LIKELY`, `RARE`…
    changes: Sequence[Change]
    weight: int = 1  # how much of a solution it supplies: the pupil's own part must outweigh it
    as_run: Sequence[Change] = ()  # the same effect, where `changes` cannot go behind a switch
    borrowed: float = 0  # the share of the solution that it takes

    @property
    def emptied(self) -> list[list[ast.stmt]]:
        """Return the block that it leaves with no statement, in a list, if there is one."""
        gone = [each.node for each in self.changes if not each.text]
        blocks = [self.code.siblings(each) for each in gone[:1] if isinstance(each, ast.stmt)]
        return [block for block in blocks if set(gone).issuperset(block)]


class Span(NamedTuple):
    """A part of a block's text, in characters."""

    start: int
    end: int


class EditableCode:
    """One piece, with the `nodes` that may be edited.

    An `assert` or a `raise` is among them only `with_checks`, where the exercise asks for some.
    """

    def __init__(self, piece: Piece, with_checks: bool) -> None:
        assert piece.node
        self.piece = piece
        self.root = piece.node
        self.source = piece.block.text
        self._lines = piece.block.lines
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self._lines)]
        self._parents = {
            child: node for node in piece.walk() for child in ast.iter_child_nodes(node)
        }
        self._ancestors: dict[ast.AST, tuple[ast.AST, ...]] = {}
        self.nodes = list(_editable(self.root, with_checks))

    def parent(self, node: ast.AST) -> ast.AST | None:
        parent = self._parents.get(node)
        return self._parents[parent] if parent and is_index_wrapper(parent) else parent

    def ancestors(self, node: ast.AST) -> tuple[ast.AST, ...]:
        """Return the nodes that hold this one, innermost first."""
        if node not in self._ancestors:
            parent = self.parent(node)
            self._ancestors[node] = (parent, *self.ancestors(parent)) if parent else ()
        return self._ancestors[node]

    def around(self, node: ast.AST, *kinds: type[Node]) -> list[Node]:
        """Return the nodes of these kinds that hold this one, innermost first."""
        return [each for each in self.ancestors(node) if isinstance(each, kinds)]

    def innermost(self, node: ast.AST, *kinds: type[Node]) -> Node | None:
        return next(iter(self.around(node, *kinds)), None)

    def statement(self, node: ast.AST) -> ast.stmt:
        """Return the innermost statement that is or holds this node."""
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def siblings(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the block that the statement is in."""
        parent = self.parent(statement)
        return next((block for block in blocks_of(parent) if statement in block), [statement])

    def following(self, statement: ast.stmt) -> list[ast.stmt]:
        """Return the statements that come after this one in its block."""
        block = self.siblings(statement)
        return block[block.index(statement) + 1 :]

    def next_statement(self, statement: ast.stmt) -> ast.stmt | None:
        """Return the statement just after this one in its block."""
        return next(iter(self.following(statement)), None)

    def span(self, node: ast.AST) -> Span:
        at = vars(node)
        start = self._offset(at["lineno"], at["col_offset"])
        return Span(start, self._offset(at["end_lineno"], at["end_col_offset"]))

    def _offset(self, line: int, column: int) -> int:
        text = self._lines[line - 1]
        if not text.isascii():  # columns count bytes
            column = len(text.encode()[:column].decode())
        return self._starts[line - 1] + column

    def margin(self, node: ast.AST) -> str:
        return indentation(self._lines[line_of(node) - 1])

    def is_alone(self, statement: ast.stmt) -> bool:
        """Tell whether a statement has its lines to itself, and can move. An `elif` cannot."""
        rest = self.source[self.span(statement).end : self._starts[statement.end_lineno or 0]]
        opens_its_line = statement.col_offset == len(self.margin(statement))
        is_followed = re.match(r"\s*;\s*[^\s#]", rest)
        return opens_its_line and not is_followed and not self.is_elif(statement)

    def is_elif(self, statement: ast.stmt) -> bool:
        start = self.span(statement).start
        return isinstance(statement, ast.If) and self.source.startswith("elif", start)

    def text(self, node: ast.AST) -> str:
        return self.spliced(node)

    def text_in(self, span: Span) -> str:
        return self.source[span.start : span.end]

    def operand(self, node: ast.AST) -> str:
        """Return a node's text, in parentheses if an operator could split it."""
        return self.text(node) if isinstance(node, _ATOMS) else f"({self.text(node)})"

    def spliced(self, node: ast.AST, *splices: tuple[Span, str]) -> str:
        """Return a node's text, with other text in some of its spans."""
        position, end = self.span(node)
        text = ""
        for span, new in sorted(splices):
            text += self.source[position : span.start] + new
            position = span.end
        text += self.source[position:end]
        if isinstance(node, ast.stmt):
            return text.replace(f"\n{self.margin(node)}", "\n")
        return text

    def between(self, left: ast.AST, right: ast.AST) -> Span:
        """Return the span of the operator between two operands, without their parentheses."""
        start, end = self.span(left).end, self.span(right).start
        text = self.source[start:end]
        operator = text.strip("() \t\n\\")
        start += text.index(operator)
        return Span(start, start + len(operator))

    def edit(
        self, nature: Nature, unlikeliness: int, node: ast.AST, text: str, weight: int = 1
    ) -> Edit:
        """Make the commonest kind of edit, which gives one node another text."""
        return Edit(self, nature, line_of(node), unlikeliness, [Change(node, text)], weight)

    def addition(
        self, nature: Nature, unlikeliness: int, line: int, change: Change, weight: int = 1
    ) -> Iterator[Edit]:
        """Yield the edit that adds a statement, if the one beside it has its lines to itself."""
        if isinstance(change.node, ast.stmt) and self.is_alone(change.node):
            yield Edit(self, nature, line, unlikeliness, [change], weight)


def _editable(node: ast.AST, with_checks: bool = False) -> Iterator[ast.AST]:
    """Yield the nodes that may be edited, in an order that is the same on every Python."""
    is_left_alone = isinstance(node, _CHECKS) and not with_checks
    if is_left_alone or is_a_docstring(node) or isinstance(node, ast.arguments):
        return
    if not is_index_wrapper(node):
        yield node
    for child in _children(node):
        yield from _editable(child, with_checks)


def _children(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, (ast.JoinedStr, ast.Raise)):
        return []
    if isinstance(node, ast.Assert):
        return [node.test]
    if isinstance(node, ast.Subscript) and _has_several_slices(node):
        return [node.value]
    fields = [held for field, held in ast.iter_fields(node) if field not in _SKIPPED_FIELDS]
    children = [child for held in fields for child in (held if isinstance(held, list) else [held])]
    return [child for child in children if isinstance(child, ast.AST)]


def _has_several_slices(node: ast.Subscript) -> bool:
    """Tell whether it is like `t[:, 0]`, whose parts have no position before Python 3.9."""
    parts = getattr(node.slice, "dims", None) or getattr(node.slice, "elts", [])
    return any(isinstance(part, ast.Slice) for part in parts)


def first_statement(function: ast.FunctionDef) -> ast.stmt:
    """Return a function's first statement that does something."""
    for statement in function.body:
        if not (is_a_docstring(statement) or isinstance(statement, (ast.Global, ast.Nonlocal))):
            return statement
    return function.body[-1]


def line_of(node: ast.AST) -> int:
    return int(vars(node)["lineno"])


def index_of(node: ast.Subscript) -> ast.AST:
    """Return what is between the brackets."""
    if _has_several_slices(node):
        return ast.Slice(None, None, None)
    return between_brackets(node)


def is_read(node: ast.AST) -> bool:
    """Tell whether a node is read, rather than assigned or deleted."""
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def number_of(node: ast.AST | None) -> float | None:
    """Return the number that a node is, with its sign, or None if it is not one."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        number = number_of(node.operand)
        return None if number is None else -number
    value = node.value if isinstance(node, ast.Constant) else None
    if not isinstance(value, (int, float)) or isinstance(value, bool):
        return None
    return min(value, 1e300)  # a longer integer could not be written out


def names_in(node: ast.AST) -> list[ast.Name]:
    """Return the names in a node that may be edited, in their order."""
    return [each for each in _editable(node) if isinstance(each, ast.Name)]
