"""Recognise what a handout leaves to be written: empty functions, blanks, and starter code."""

from __future__ import annotations

import ast
import re
from functools import lru_cache
from typing import Iterable, Iterator

from grader.model.result import Place
from grader.model.trees import name_of
from grader.submission.lexing import bare
from grader.submission.names import is_index_wrapper, methods_of, parameters_of
from grader.submission.pieces import Piece

# Blanks as they are typed, in a line that does not parse.
TYPED_BLANK = r"\.\.\.|…|\?{2,}|\b_{3,}\b"
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


def is_stub(piece: Piece) -> bool:
    """Tell whether it is a function or a class whose body does nothing."""
    return isinstance(piece.node, _DEFINITIONS) and _does_nothing(piece.node)


def _does_nothing(statement: ast.stmt) -> bool:
    if isinstance(statement, _DEFINITIONS):
        is_an_heir = isinstance(statement, ast.ClassDef) and statement.bases
        return not is_an_heir and all(map(_does_nothing, _without_docstring(statement)))
    if isinstance(statement, ast.Raise):
        return "NotImplemented" in ast.dump(statement)
    if isinstance(statement, (ast.Expr, ast.Return)):
        return _is_blank(statement.value)
    return isinstance(statement, ast.Pass)


def is_unwritten(piece: Piece) -> bool:
    """Tell whether it is still a handout's: empty, a lone `return`, or with a blank left in it."""
    if piece.error:
        return bool(re.search(TYPED_BLANK, bare(piece.source)))
    if not isinstance(piece.node, ast.FunctionDef):
        return isinstance(piece.node, ast.ClassDef) and first_blank([piece]) is not None
    body = _without_docstring(piece.node)
    is_empty = all(_does_nothing(each) or _returns_none(each) for each in body)
    return is_empty or first_blank([piece]) is not None


def _returns_none(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Return):
        return False
    value = statement.value
    return value is None or (isinstance(value, ast.Constant) and value.value is None)


def first_blank(pieces: Iterable[Piece]) -> Place | None:
    """Find a `...` that stands for a value or a whole block, or an empty method.

    Beside other statements, a `...` does no harm.
    """
    for piece in pieces:
        for method in methods_of(piece.node):
            if method.name != "__init__" and _does_nothing(method):
                return piece.block.place(method.body[-1].lineno)
        if re.search(TYPED_BLANK, piece.source):
            spots = (spot for node in piece.walk() for spot in _possible_blanks(node))
            lines = [spot.lineno for spot in spots if _is_blank(spot)]
            if lines:
                return piece.block.place(min(lines))
    return None


def _possible_blanks(node: ast.AST) -> Iterator[ast.expr]:
    """Yield the node's children where a handout may leave a blank."""
    if isinstance(node, (ast.Expr, ast.arg, ast.Tuple)):
        return  # a statement, an annotation, or NumPy's `t[..., 0]`
    for field, held in ast.iter_fields(node):
        children = held if isinstance(held, list) else [held]
        if len(children) == 1 and isinstance(children[0], ast.Expr):
            yield children[0].value  # `else: ...`
        elif isinstance(held, ast.Tuple) and field != "slice" and not is_index_wrapper(node):
            yield from held.elts  # `return ..., classe`
        elif field not in ("annotation", "returns"):
            yield from (child for child in children if isinstance(child, ast.expr))  # `x = ...`


def _is_blank(node: ast.AST | None) -> bool:
    if isinstance(node, ast.Constant):
        return node.value is ...
    return bool(re.fullmatch("_{3,}", name_of(node)))


def shape(piece: Piece) -> str:
    """Return a key that ignores the code's layout, comments, docstring and function name."""
    if piece.node is None:
        return "".join(bare(piece.source).split())
    return _shape_of(piece.node)


@lru_cache(maxsize=64)  # each look-up of a name that is defined twice asks for it
def _shape_of(node: ast.stmt) -> str:
    if not isinstance(node, ast.FunctionDef):
        return ast.dump(node)
    nodes = [*node.args.defaults, *_without_docstring(node)]
    return repr([parameters_of(node), *map(ast.dump, nodes)])


def _without_docstring(node: ast.FunctionDef | ast.ClassDef) -> list[ast.stmt]:
    has_docstring = ast.get_docstring(node, clean=False) is not None
    return node.body[1:] if has_docstring else node.body
