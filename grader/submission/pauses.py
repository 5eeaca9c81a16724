"""Take out a program's last « Appuie sur Entrée », which only keeps its window open."""

from __future__ import annotations

import ast
import re

from grader.model.trees import called, name_of

_WAITS = ("input", "raw_input", "getpass", "getch", "getwch", "getche", "getwche")
_SHELL_PAUSE = r"(?i)\s*(@?pause|read)\b"
_EXITS = ("exit", "quit", "_exit")


def without_the_last_pause(program: list[ast.stmt]) -> list[ast.stmt]:
    """Put `pass` for each wait after which the program does nothing more. Blocks are changed."""
    functions = {each.name: each for each in program if isinstance(each, ast.FunctionDef)}
    program = list(program)
    _strip(program, True, functions)
    for function in functions.values():
        _strip(function.body, False, {})
    return program


def _strip(
    block: list[ast.stmt],
    is_last: bool,
    functions: dict[str, ast.FunctionDef],
    endings: tuple[type, ...] = (),
) -> None:
    """`is_last` says that the program ends with the block, and `endings` also end it."""
    for rank, statement in reversed(list(enumerate(block))):
        if is_last and _is_a_pause(statement):
            block[rank] = ast.copy_location(ast.Pass(), statement)
            continue
        if _shows_nothing(statement):
            continue
        callee = name_of(getattr(getattr(statement, "value", None), "func", None))
        if is_last and isinstance(statement, ast.Expr) and callee in functions:
            _strip(functions.pop(callee).body, True, functions, (ast.Return,))
        if isinstance(statement, (ast.For, ast.While)):
            outer = tuple(kind for kind in endings if kind is not ast.Break)
            _strip(statement.body, False, functions, (*outer, ast.Break) if is_last else outer)
        elif isinstance(statement, (ast.If, ast.Try, ast.With)):
            for inner, ends_it in _blocks_of(statement):
                _strip(inner, is_last and ends_it, functions, endings)
        is_last = isinstance(statement, endings) or _is_an_exit(statement)


def _blocks_of(statement: ast.stmt) -> list[tuple[list[ast.stmt], bool]]:
    """Give each of its blocks, and whether the statement's work ends with it."""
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
