"""A whole program, seen as the body of one function: it is then run, mended and traced as any."""

from __future__ import annotations

import ast
import builtins
import re
from typing import Iterator, Sequence

from grader.model.trees import called, name_of
from grader.submission.blocks import Block
from grader.submission.names import IMPORTS, own_scope
from grader.submission.pieces import Kind, Piece, is_a_main_guard, pieces_of
from grader.submission.splitting import parse, split

PROGRAM = "ton programme"  # that function's name, which no other can have
_WAITS = ("input", "raw_input", "getpass", "getch", "getwch", "getche", "getwche")
# These only say where a program ends. The worker decides which commands may run before that.
_SHELL_PAUSE = r"(?i)\s*(@?pause|read)\b"
_EXITS = ("exit", "quit", "_exit")


def whole_program(blocks: Sequence[Block], pieces: Sequence[Piece]) -> Piece | None:
    """Make one piece of a whole file, or return None if the file does nothing.

    Its imports stay outside, and are linked as usual.
    """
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


def unguarded(statements: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statements but for imports, with those under `if __name__ == …` in their place."""
    for statement in statements:
        if isinstance(statement, ast.If) and is_a_main_guard(statement):
            yield from unguarded(statement.body)
        elif not isinstance(statement, IMPORTS):
            yield statement


def as_a_function(name: str, body: list[ast.stmt], imported: set[str]) -> ast.FunctionDef:
    """Make a function of a program's statements.

    Its variables are local, but for those that an inner function declares global. One that hides a
    known name starts with that meaning, so that `max = max(t)` still works.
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


def _joined(blocks: Sequence[Block]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    file = blocks[0].file if blocks else ""
    return Block(file, None, [line for block in blocks for line in block.lines])


def _assigned(body: list[ast.stmt]) -> set[str]:
    names = set()
    for statement in body:
        for node in own_scope(statement):
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.add(node.id)
            elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                names.add(node.name)
    return names


def without_the_last_pause(program: list[ast.stmt]) -> list[ast.stmt]:
    """Put `pass` for each wait after which the program does nothing more.

    The blocks inside the statements are changed in place.
    """
    functions = {each.name: each for each in program if isinstance(each, ast.FunctionDef)}
    program = list(program)
    _remove_last_pauses(program, True, functions)
    for function in functions.values():
        _remove_last_pauses(function.body, False, {})
    return program


def _remove_last_pauses(
    block: list[ast.stmt],
    is_last: bool,
    functions: dict[str, ast.FunctionDef],
    endings: tuple[type, ...] = (),
) -> None:
    """Replace a block's last pauses, in place.

    `is_last` says that the program ends with the block. A statement among `endings` also ends it.
    """
    for rank, statement in reversed(list(enumerate(block))):
        if is_last and _is_a_pause(statement):
            block[rank] = ast.copy_location(ast.Pass(), statement)
            continue
        if _shows_nothing(statement):
            continue
        callee = name_of(getattr(getattr(statement, "value", None), "func", None))
        if is_last and isinstance(statement, ast.Expr) and callee in functions:
            _remove_last_pauses(functions.pop(callee).body, True, functions, (ast.Return,))
        if isinstance(statement, (ast.For, ast.While)):
            outer = tuple(kind for kind in endings if kind is not ast.Break)
            inner_endings = (*outer, ast.Break) if is_last else outer
            _remove_last_pauses(statement.body, False, functions, inner_endings)
        elif isinstance(statement, (ast.If, ast.Try, ast.With)):
            for inner, ends_it in _blocks_of(statement):
                _remove_last_pauses(inner, is_last and ends_it, functions, endings)
        is_last = isinstance(statement, endings) or _is_an_exit(statement)


def _blocks_of(statement: ast.stmt) -> list[tuple[list[ast.stmt], bool]]:
    """Return each of a statement's blocks, and whether the statement's work ends with it."""
    if not isinstance(statement, ast.Try):
        return [(getattr(statement, field, []), True) for field in ("body", "orelse")]
    if statement.finalbody:
        return [(statement.finalbody, True)]
    last = [statement.orelse, *(each.body for each in statement.handlers)]
    return [(statement.body, not statement.orelse), *((block, True) for block in last)]


def _shows_nothing(statement: ast.stmt) -> bool:
    call = statement.value if isinstance(statement, ast.Expr) else None
    is_a_blank_line = isinstance(call, ast.Call) and called(call) == "print" and not call.args
    return is_a_blank_line or called(call) == "sleep"


def _is_an_exit(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Raise):
        return "SystemExit" in (name_of(statement.exc), called(statement.exc))
    return isinstance(statement, ast.Expr) and called(statement.value) in _EXITS


def _is_a_pause(statement: ast.stmt) -> bool:
    call = statement.value if isinstance(statement, (ast.Expr, ast.Assign)) else None
    if isinstance(call, ast.Call) and called(call) == "str" and call.args:
        call = call.args[0]
    if not isinstance(call, ast.Call):
        return False
    if called(call) == "system" and call.args and isinstance(call.args[0], ast.Constant):
        return bool(re.match(_SHELL_PAUSE, str(call.args[0].value)))
    does_more = any(called(node) for argument in call.args for node in ast.walk(argument))
    return called(call) in _WAITS and not does_more
