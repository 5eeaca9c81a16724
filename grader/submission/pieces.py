"""A piece is one top-level statement, compiled alone, with the names that it binds, changes and reads."""

from __future__ import annotations
import __future__

import ast
import copy
import re
import unicodedata
from enum import Enum, auto
from types import CodeType
from typing import Any, Iterator, NamedTuple

from grader.submission.reading import Block
from grader.submission.splitting import Broken, split

_FLAGS = __future__.annotations.compiler_flag
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_SCOPES = (*_FUNCTIONS, ast.ClassDef, ast.Lambda)
_IMPORTS = (ast.Import, ast.ImportFrom)
_COMPOUND = (ast.If, ast.Try, ast.With, ast.For, ast.While)


class Kind(Enum):
    DEFINITION = auto()  # def, class, or a lambda given a name
    IMPORT = auto()
    STATEMENT = auto()
    BROKEN = auto()


class Piece(NamedTuple):
    kind: Kind
    block: Block
    first: int
    last: int
    binds: frozenset[str]
    node: ast.stmt | None = None
    code: CodeType | None = None
    changes: frozenset[str] = frozenset()  # `t[0] = 1`, `t.append(1)`, `global t`
    reads: frozenset[str] = frozenset()
    calls: frozenset[str] = frozenset()
    attributes: frozenset[str] = frozenset()
    imports: tuple[ast.Import | ast.ImportFrom, ...] = ()
    error: Broken | None = None
    fallback: bool = False  # counts only if nothing else defines its name

    @property
    def source(self) -> str:
        return "\n".join(self.block.lines[self.first - 1 : self.last])

    def walk(self) -> Iterator[ast.AST]:
        return ast.walk(self.node) if self.node else iter(())


def modules_of(node: ast.Import | ast.ImportFrom) -> list[str]:
    """The module behind each name that an import statement brings."""
    return [getattr(node, "module", None) or alias.name for alias in node.names]


def pieces_of(block: Block) -> Iterator[Piece]:
    for part in split(block):
        if isinstance(part, Broken):
            yield _broken(block, part)
        else:
            yield from _pieces(block, part, fallback=False)


def with_forgiving_defaults(piece: Piece) -> CodeType | None:
    """The same `def`, in which a default that cannot be computed (it needs a missing file) is None."""
    node = piece.node
    if not isinstance(node, ast.FunctionDef) or all(isinstance(d, ast.Constant) for d in node.args.defaults):
        return None
    spare = copy.deepcopy(node)
    for rank, default in enumerate(spare.args.defaults):
        guarded: Any = ast.parse("__or_none__(lambda: None)", mode="eval").body
        guarded.args[0].body = default
        spare.args.defaults[rank] = guarded
    return _compile(piece.block, spare)


def _pieces(block: Block, node: ast.stmt, fallback: bool) -> Iterator[Piece]:
    if isinstance(node, _IMPORTS):
        for alias in node.names:  # `import csv, pylab` must not load pylab for the sake of csv
            single = copy.copy(node)
            single.names = [alias]
            yield _piece(block, single, fallback)
    elif isinstance(node, ast.If) and "__name__" in _names(node.test):
        for inner in node.body:
            yield from _pieces(block, inner, fallback=True)
    elif not _is_inert(node):
        yield _piece(block, node, fallback)
        if isinstance(node, _COMPOUND):
            for nested in _own_scope(node):
                if isinstance(nested, (*_FUNCTIONS, ast.ClassDef, *_IMPORTS)):
                    yield from _pieces(block, nested, fallback=True)


def _is_inert(node: ast.stmt) -> bool:
    return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def _piece(block: Block, node: ast.stmt, fallback: bool) -> Piece:
    first = min([node.lineno, *(decorator.lineno for decorator in getattr(node, "decorator_list", ()))])
    last = node.end_lineno or first
    try:
        code = _compile(block, node)
    except SyntaxError as error:
        if "await" in error.msg and not isinstance(node, _FUNCTIONS):  # notebooks allow it; we do not run it
            return Piece(Kind.STATEMENT, block, first, last, frozenset())
        return _broken(block, Broken(first, last, error.lineno or first, error.msg))
    except (RecursionError, MemoryError):
        return _broken(block, Broken(first, last, first, "too many nested"))
    reads, calls, changes, attributes, imports = set(), set(), set(), set(), []
    for inner in ast.walk(node):
        if isinstance(inner, ast.Name):
            if isinstance(inner.ctx, ast.Load):
                reads.add(inner.id)
        elif isinstance(inner, ast.Call):
            calls.add(getattr(inner.func, "id", ""))
        elif isinstance(inner, (ast.Attribute, ast.Subscript)):
            attributes.add(getattr(inner, "attr", ""))
            if not isinstance(inner.ctx, ast.Load):
                changes.add(_root(inner))
        elif isinstance(inner, ast.Expr) and isinstance(inner.value, ast.Call):
            if isinstance(inner.value.func, ast.Attribute):
                changes.add(_root(inner.value.func))
        elif isinstance(inner, ast.AugAssign):
            reads.add(_root(inner.target))
        elif isinstance(inner, ast.Global):
            changes.update(inner.names)
        elif isinstance(inner, _IMPORTS):
            imports.append(inner)
    # The compiler knows which names are global: they are those that it keeps by name.
    known = _global_names(code)
    return Piece(
        _kind(node, defines=bool(imports)),
        block,
        first,
        last,
        frozenset(_bound(node)) & {*code.co_names, "*"},
        node,
        code,
        frozenset(changes & known),
        frozenset(reads & known),
        frozenset(calls & known),
        frozenset(attributes - {""}),
        tuple(imports),
        fallback=fallback,
    )


def _kind(node: ast.stmt, defines: bool) -> Kind:
    if isinstance(node, _IMPORTS):
        return Kind.IMPORT
    if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
        return Kind.DEFINITION
    if isinstance(node, (ast.Assign, ast.AnnAssign)) and isinstance(node.value, ast.Lambda):
        return Kind.DEFINITION
    if isinstance(node, (ast.Try, ast.If)) and defines:
        # `try: from math import dist / except ImportError: def dist…` only makes sense as a whole.
        statements = [inner for inner in _own_scope(node) if isinstance(inner, ast.stmt)]
        allowed = (*_FUNCTIONS, *_IMPORTS, ast.Assign, ast.Pass, ast.Try, ast.If)
        if all(isinstance(inner, allowed) for inner in statements):
            return Kind.IMPORT
    return Kind.STATEMENT


def _broken(block: Block, error: Broken) -> Piece:
    """A `def` that does not parse still counts as defined."""
    text = "\n".join(block.lines[error.first - 1 : error.last])
    headers = re.findall(r"(?im)^([^\S\n]*)(?:async +)?d[eé]f[^\S\n]+(\w+)", text)
    without_def = not headers
    headers = headers or re.findall(r"\A()(\w+) *(?:= *lambda\b|\([\w ,]*\) *: *\n\s)", text)
    outermost = min((len(margin) for margin, _ in headers), default=0)
    names = {unicodedata.normalize("NFKC", name) for margin, name in headers if len(margin) == outermost}
    return Piece(Kind.BROKEN, block, error.first, error.last, frozenset(names), error=error, fallback=without_def)


def _compile(block: Block, node: ast.stmt) -> CodeType:
    code: CodeType = compile(ast.Module([node], []), block.key, "exec", _FLAGS, dont_inherit=True, optimize=0)
    return code


def _global_names(code: CodeType) -> set[str]:
    nested = (_global_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*nested)


def _own_scope(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a statement, in order, without entering its functions and classes."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        if not isinstance(current, _SCOPES):
            pending += reversed(list(ast.iter_child_nodes(current)))


def _bound(node: ast.stmt) -> Iterator[str]:
    for inner in _own_scope(node):
        if isinstance(inner, (*_FUNCTIONS, ast.ClassDef)):
            yield inner.name
        elif isinstance(inner, ast.alias):
            yield inner.asname or inner.name.partition(".")[0]
        elif isinstance(inner, ast.Name) and isinstance(inner.ctx, ast.Store):
            yield inner.id


def _names(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def _root(node: ast.expr) -> str:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
