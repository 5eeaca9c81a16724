"""Edits for a statement in the wrong place, one too many, or the wrong keyword."""

from __future__ import annotations

import ast
from typing import Any, Iterator, Sequence

from grader.model.mistakes import Nature
from grader.model.trees import blocks_of, called
from grader.repair.code import (
    LIKELY,
    PLAUSIBLE,
    RARE,
    UNUSUAL,
    Change,
    Edit,
    Span,
    Where,
)
from grader.repair.scope import ScopedCode
from grader.submission.names import LOOPS

_BLOCKS = (*LOOPS, ast.If)
_JUMPS = (ast.Break, ast.Continue)
_MAX_MOVED = 4  # statements


def _dedent(code: ScopedCode, statement: ast.stmt) -> Iterator[Edit]:
    """Take a statement out of its block, alone or with what follows it."""
    rest = [statement, *code.following(statement)]
    for depth, block in enumerate(_blocks_around(code, statement)):
        is_last = rest[-1].end_lineno == block.end_lineno
        if len(rest) <= _MAX_MOVED:
            unlikeliness = (LIKELY if is_last else UNUSUAL) + bool(depth)
            nature = Nature.INDENTATION if is_last else Nature.PLACE
            yield from _moved(code, nature, unlikeliness, rest, block, Where.AFTER)
        if len(rest) > 1:
            yield from _moved(code, Nature.PLACE, RARE, [statement], block, Where.AFTER)
        if isinstance(statement, ast.Assign):
            unlikeliness = PLAUSIBLE + depth if isinstance(block, LOOPS) else RARE
            yield from _moved(code, Nature.PLACE, unlikeliness, [statement], block, Where.BEFORE)


def _indent(code: ScopedCode, block: ast.stmt) -> Iterator[Edit]:
    """Move what follows a block in, at its end."""
    following = code.following(block)[:_MAX_MOVED]
    for count in range(1, len(following) + 1):
        moved = following[:count]
        for rank, last in enumerate(_ends_of(block)):
            unlikeliness = UNUSUAL if rank else LIKELY
            if count > 1:
                unlikeliness += 1
            if isinstance(moved[-1], ast.Return):
                unlikeliness += 1
            yield from _moved(code, Nature.INDENTATION, unlikeliness, moved, last, Where.AFTER)


def _ends_of(statement: ast.stmt) -> list[ast.stmt]:
    """Return the last statement of each of a statement's blocks, and of theirs."""
    lasts = [block[-1] for block in blocks_of(statement)] if isinstance(statement, _BLOCKS) else []
    return [*lasts, *(inner for last in lasts for inner in _ends_of(last))]


def _move_into_loop(code: ScopedCode, statement: ast.Assign) -> Iterator[Edit]:
    """Move an assignment to the start of a later loop's body."""
    later = [node for each in code.following(statement) for node in ast.walk(each)]
    for loop in (node for node in later if isinstance(node, LOOPS)):
        yield from _moved(code, Nature.PLACE, PLAUSIBLE, [statement], loop.body[0], Where.BEFORE)


def _move_down(code: ScopedCode, statement: ast.stmt) -> Iterator[Edit]:
    following = code.following(statement)
    for later in dict.fromkeys([*following[:2], *following[-1:]]):
        if not isinstance(later, ast.Return):
            yield from _moved(code, Nature.PLACE, UNUSUAL, [statement], later, Where.AFTER)


def _move_up(code: ScopedCode, statement: ast.stmt) -> Iterator[Edit]:
    block = code.siblings(statement)
    above = block[: block.index(statement)]
    for earlier in above[-4:-1]:  # an exchange with the nearest is left to `_move_down`
        if not isinstance(earlier, (ast.Global, ast.Nonlocal)):
            yield from _moved(code, Nature.PLACE, RARE, [statement], earlier, Where.BEFORE)


def _remove(code: ScopedCode, statement: ast.stmt) -> Iterator[Edit]:
    is_a_print = isinstance(statement, ast.Expr) and called(statement.value) == "print"
    if code.parent(statement) and not is_a_print and not code.is_elif(statement):
        unlikeliness = PLAUSIBLE if isinstance(statement, (*_JUMPS, ast.Return)) else UNUSUAL
        yield code.edit(Nature.EXTRA_STEP, unlikeliness, statement, "")


def _change_jump(code: ScopedCode, statement: ast.stmt) -> Iterator[Edit]:
    """Turn `break` into `continue`, and `continue` or `pass` into `break`."""
    other = "continue" if isinstance(statement, ast.Break) else "break"
    if code.around(statement, *LOOPS):
        yield code.edit(Nature.FLOW, PLAUSIBLE, statement, other)


def _change_keyword(code: ScopedCode, test: ast.If) -> Iterator[Edit]:
    """Turn `if` into `while` or `elif`, turn `elif` into `if`, or add a missing `else`."""
    text = code.text(test)
    if code.is_elif(test):
        head = next(each for each in code.around(test, ast.If) if not code.is_elif(each))
        start = code.span(test).start
        without_el = code.spliced(head, (Span(start, start + len("el")), ""))
        yield code.edit(Nature.FLOW, PLAUSIBLE, head, without_el)._replace(line=test.lineno)
        return
    if not test.orelse:
        yield code.edit(Nature.FLOW, PLAUSIBLE, test, f"while{text[len('if') :]}")
    second = code.next_statement(test)
    if isinstance(second, ast.If):
        changes = [Change(test, f"{text}\nel{code.text(second)}"), Change(second, "")]
        yield Edit(code, Nature.FLOW, second.lineno, PLAUSIBLE, changes)
    elif second and not test.orelse and code.is_alone(second):
        inner = code.text(second).replace("\n", "\n    ")
        changes = [Change(test, f"{text}\nelse:\n    {inner}"), Change(second, "")]
        yield Edit(code, Nature.FLOW, second.lineno, UNUSUAL, changes)


def _loop_only_once(code: ScopedCode, loop: ast.While) -> Iterator[Edit]:
    """Turn `while` into `if`."""
    if not any(_needs_a_loop(code, statement) for statement in loop.body):
        yield code.edit(Nature.FLOW, UNUSUAL, loop, f"if{code.text(loop)[len('while') :]}")


def _moved(
    code: ScopedCode,
    nature: Nature,
    unlikeliness: int,
    moved: Sequence[ast.stmt],
    to: ast.stmt,
    where: Where,
) -> Iterator[Edit]:
    """Yield the edit that moves these statements beside another, if they can go there."""
    if not all(map(code.is_alone, [*moved, to])):
        return
    if not code.around(to, *LOOPS) and any(_needs_a_loop(code, statement) for statement in moved):
        return
    text = "\n".join(map(code.text, moved))
    changes = [*(Change(statement, "") for statement in moved), Change(to, text, where)]
    yield Edit(code, nature, moved[0].lineno, unlikeliness, changes)


def _needs_a_loop(code: ScopedCode, statement: ast.stmt) -> bool:
    """Tell whether it holds a `break` or a `continue` that belongs to a loop around it."""
    inside = set(ast.walk(statement))
    jumps = [node for node in inside if isinstance(node, _JUMPS)]
    return any(inside.isdisjoint(code.around(jump, *LOOPS)) for jump in jumps)


def _blocks_around(code: ScopedCode, statement: ast.stmt) -> list[ast.stmt]:
    """Return the loops and tests of its own function that hold a statement, innermost first."""
    blocks: list[ast.stmt] = []
    for ancestor in code.ancestors(statement):
        if not isinstance(ancestor, _BLOCKS):
            break
        blocks.append(ancestor)
    return blocks


_SIMPLE = [_dedent, _move_down, _move_up, _remove]
KINDS: Any = {
    ast.Assign: [*_SIMPLE, _move_into_loop],
    ast.AugAssign: _SIMPLE,
    ast.Expr: _SIMPLE,
    ast.Delete: _SIMPLE,
    ast.Return: [_dedent, _remove],
    ast.Break: [_dedent, _remove, _change_jump],
    ast.Continue: [_remove, _change_jump],
    ast.Pass: [_change_jump],
    ast.If: [*_SIMPLE, _indent, _change_keyword],
    ast.For: [_dedent, _move_down, _indent],
    ast.While: [_dedent, _move_down, _indent, _loop_only_once],
}
