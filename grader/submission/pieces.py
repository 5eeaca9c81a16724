"""A piece is one top-level statement, compiled alone, with the names that it binds and needs."""

from __future__ import annotations
import __future__

import ast
import copy
import re
import unicodedata
from enum import Enum, auto
from typing import AbstractSet, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.model.result import Place
from grader.model.runnable import Runnable
from grader.model.trees import name_of
from grader.submission.blocks import Block
from grader.submission.names import FUNCTIONS, IMPORTS, bound_by, own_scope, uses_of
from grader.submission.splitting import TOO_DEEP, Broken

_LAZY_ANNOTATIONS = __future__.annotations.compiler_flag
_COMPOUND = (ast.If, ast.Try, ast.With, ast.For, ast.While)
_HEADER = (
    r"(?im)^([^\S\n]*)(?:async +)?"
    r"(?:d[eé]f|class(?=[^\S\n]+\w+ *(?:[(\[].*[)\]])? *:? *$))[^\S\n]+(\w+)"
)
_HEADER_WITHOUT_DEF = r"\A()(\w+) *(?:= *lambda\b|\([\w ,]*\) *: *\n\s)"


class Kind(Enum):
    """What a piece is. A broken one does not compile."""

    DEFINITION = auto()  # def, class, or a lambda given a name
    IMPORT = auto()
    STATEMENT = auto()
    BROKEN = auto()


class Piece(NamedTuple):
    """Lines `first` to `last` of a block. A broken piece has an `error`, and no node or code."""

    kind: Kind
    block: Block
    first: int
    last: int
    binds: frozenset[str]
    node: ast.stmt | None = None
    code: Runnable | None = None
    reads: AbstractSet[str] = frozenset()
    calls: AbstractSet[str] = frozenset()
    changes: AbstractSet[str] = frozenset()
    imports: Sequence[ast.Import | ast.ImportFrom] = ()
    error: Broken | None = None
    fallback: bool = False  # counts only if nothing else defines its name

    @property
    def source(self) -> str:
        return "\n".join(self.block.lines[self.first - 1 : self.last])

    @property
    def is_a_stray_line(self) -> bool:
        """Tell whether it is a broken line that seems to have fallen out of a function."""
        if self.kind is not Kind.BROKEN or self.binds or self.block.may_hold_prose:
            return False
        return self.source[:1].isspace() or "return" in self.source

    def holds(self, place: Place | None) -> bool:
        """Tell whether this place is one of its lines."""
        if place is None or (place.file, place.cell) != (self.block.file, self.block.cell):
            return False
        return self.first <= place.line <= self.last

    def walk(self) -> Iterator[ast.AST]:
        return ast.walk(self.node) if self.node else iter(())


def pieces_of(
    block: Block, statement: ast.stmt | Broken, fallback: bool = False
) -> Iterator[Piece]:
    """Yield a statement's pieces: most often one, and none if it does nothing.

    What is under `if __name__ == …`, and a definition inside another block, become fallbacks.
    """
    if isinstance(statement, Broken):
        yield _broken(block, statement)
    elif isinstance(statement, IMPORTS):
        for alias in statement.names:  # `import csv, pylab` must not load pylab for csv's sake
            single = copy.copy(statement)
            single.names = [alias]
            yield _piece(block, single, fallback)
    elif isinstance(statement, ast.If) and is_a_main_guard(statement):
        for inner in statement.body:
            yield from pieces_of(block, inner, fallback=True)
    elif not _is_inert(statement):
        yield _piece(block, statement, fallback)
        for inner in _nested_definitions(statement):
            yield from pieces_of(block, inner, fallback=True)


def is_a_main_guard(statement: ast.If) -> bool:
    return "__name__" in map(name_of, ast.walk(statement.test))


def _nested_definitions(statement: ast.stmt) -> list[ast.stmt]:
    if not isinstance(statement, _COMPOUND):
        return []
    kinds = (*FUNCTIONS, ast.ClassDef, *IMPORTS)
    return [node for node in own_scope(statement) if isinstance(node, kinds)]


def _is_inert(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Expr):
        return isinstance(statement.value, ast.Constant)
    return isinstance(statement, ast.Pass)


def _piece(block: Block, node: ast.stmt, fallback: bool) -> Piece:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    last = node.end_lineno or first
    try:
        code = compiled(block, [node])
    except SyntaxError as error:
        if "await" in error.msg and not isinstance(node, FUNCTIONS):
            return Piece(Kind.STATEMENT, block, first, last, frozenset())  # notebooks allow it
        return _broken(block, Broken(first, last, error.lineno or first, error.msg))
    except (RecursionError, MemoryError):
        return _broken(block, Broken(first, last, first, TOO_DEEP))
    uses = uses_of(node, code.bytecode)
    kind = _kind(node, has_imports=bool(uses.imports))
    binds = bound_by(node, code.bytecode)
    return Piece(kind, block, first, last, binds, node, code, **uses._asdict(), fallback=fallback)


def _kind(node: ast.stmt, has_imports: bool) -> Kind:
    if isinstance(node, IMPORTS):
        return Kind.IMPORT
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)) or _names_a_lambda(node):
        return Kind.DEFINITION
    if isinstance(node, (ast.Try, ast.If)) and has_imports:
        # `try: from math import dist / except ImportError: def dist…` only makes sense whole.
        statements = [inner for inner in own_scope(node) if isinstance(inner, ast.stmt)]
        allowed = (*FUNCTIONS, *IMPORTS, ast.Assign, ast.Pass, ast.Try, ast.If)
        if all(isinstance(inner, allowed) for inner in statements):
            return Kind.IMPORT
    return Kind.STATEMENT


def _names_a_lambda(node: ast.stmt) -> bool:
    """Tell whether it is like `carre = lambda…`. `TABLE["carre"] = lambda…` only fills a table."""
    if not isinstance(node, (ast.Assign, ast.AnnAssign)) or not isinstance(node.value, ast.Lambda):
        return False
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return all(map(name_of, targets))


def _broken(block: Block, error: Broken) -> Piece:
    """Make a broken piece. A `def` that does not parse still counts as defined."""
    text = "\n".join(block.lines[error.first - 1 : error.last])
    with_def = re.findall(_HEADER, text)
    headers = with_def or re.findall(_HEADER_WITHOUT_DEF, text)
    outermost = min((len(margin) for margin, _ in headers), default=0)
    names = [name for margin, name in headers if len(margin) == outermost]
    binds = frozenset(unicodedata.normalize("NFKC", name) for name in names)
    first, last = error.first, error.last
    return Piece(Kind.BROKEN, block, first, last, binds, error=error, fallback=not with_def)


def with_forgiving_defaults(piece: Piece) -> Runnable | None:
    """Compile the same `def` so that a default that fails (it needs a file, say) is None.

    Return None if the piece has no default that could fail.
    """
    node = piece.node
    if not isinstance(node, ast.FunctionDef):
        return None
    if all(isinstance(default, ast.Constant) for default in node.args.defaults):
        return None
    spare = copy.deepcopy(node)
    spare.args.defaults = [_or_none(default) for default in spare.args.defaults]
    return compiled(piece.block, [ast.fix_missing_locations(spare)])


def _or_none(default: ast.expr) -> ast.expr:
    """Build `__or_none__(lambda: default)`, which calls a function that the worker defines."""
    no_parameters = ast.arguments([], [], None, [], [], None, [])
    return ast.Call(ast.Name("__or_none__", ast.Load()), [ast.Lambda(no_parameters, default)], [])


def compiled(block: Block, statements: list[ast.stmt]) -> Runnable:
    """Compile statements under the block's name, without evaluating their annotations."""
    return Runnable(ast.Module(statements, []), block.key, _LAZY_ANNOTATIONS)
