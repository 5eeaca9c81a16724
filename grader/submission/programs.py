"""A whole program, seen as the body of one function: it is then run, mended and traced as any."""

from __future__ import annotations

import ast
import builtins
from typing import Iterator, Sequence

from grader.model.trees import name_of
from grader.submission.blocks import Block
from grader.submission.names import IMPORTS, own_scope
from grader.submission.pauses import without_the_last_pause
from grader.submission.pieces import Kind, Piece, is_a_main_guard, pieces_of
from grader.submission.splitting import parse, split

PROGRAM = "ton programme"  # that function's name, which no other can have


def whole_program(blocks: Sequence[Block], pieces: Sequence[Piece]) -> Piece | None:
    """None for a file that does nothing. Its imports stay outside, and are linked as usual."""
    broken = [piece for piece in pieces if piece.kind is Kind.BROKEN]
    broken = [piece for piece in broken if not piece.block.may_hold_prose]
    if broken:
        return broken[0]._replace(binds=frozenset([PROGRAM]))
    block, statements = split(_joined([each for each in blocks if any(each.lines)] or blocks))
    body = list(unguarded([each for each in statements if isinstance(each, ast.stmt)]))
    if not body:
        return None
    imported = {name for piece in pieces if piece.kind is Kind.IMPORT for name in piece.binds}
    [piece] = pieces_of(block, as_a_function(PROGRAM, body, imported))
    own = _assigned(body) - imported
    return piece._replace(binds=frozenset([PROGRAM]), reads=piece.reads - own)


def _joined(blocks: Sequence[Block]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    file = blocks[0].file if blocks else ""
    return Block(file, None, [line for block in blocks for line in block.lines])


def unguarded(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for statement in statements:
        if isinstance(statement, ast.If) and is_a_main_guard(statement):
            yield from unguarded(statement.body)
        elif not isinstance(statement, IMPORTS):
            yield statement


def as_a_function(name: str, body: list[ast.stmt], imported: set[str]) -> ast.FunctionDef:
    """Its variables are local, but for those that an inner function declares global.

    One that hides a known name starts with that meaning, so that `max = max(t)` still works.
    """
    nodes = [node for statement in body for node in ast.walk(statement)]
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    for node in nodes:
        if isinstance(node, ast.AnnAssign) and name_of(node.target) in shared:
            node.simple = 0  # or a function could not declare the name global
    known = {*imported, *vars(builtins)}
    hiding = sorted((_assigned(body) & known) - shared)
    function = parse("def function(): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.name = name
    function.args.kwonlyargs = [ast.arg(each, None) for each in hiding]
    function.args.kw_defaults = [ast.Name(each, ast.Load()) for each in hiding]
    declarations: list[ast.stmt] = [ast.Global(sorted(shared))] if shared else []
    function.body = [*declarations, *without_the_last_pause(body)]
    ast.copy_location(function, body[0])
    function.end_lineno, function.end_col_offset = body[-1].end_lineno, body[-1].end_col_offset
    return ast.fix_missing_locations(function)


def _assigned(body: list[ast.stmt]) -> set[str]:
    names = set()
    for statement in body:
        for node in own_scope(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
            elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                names.add(node.name)
    return names
