"""A statement in the wrong place, or one too many."""

from __future__ import annotations

import ast
from typing import Any, Iterator, Sequence

from grader.model.mistakes import Nature
from grader.model.trees import blocks_of, called
from grader.repair.code import Change, Edit, EditableCode, Span, Where
from grader.repair.scope import Scope
from grader.submission.names import LOOPS

_BLOCKS = (*LOOPS, ast.If)
_JUMPS = (ast.Break, ast.Continue)
_MAX_MOVED = 4  # statements


def _moved(
    code: EditableCode,
    nature: Nature,
    unlikeliness: int,
    moved: Sequence[ast.stmt],
    to: ast.stmt,
    where: Where,
) -> Iterator[Edit]:
    if not all(map(code.is_alone, [*moved, to])):
        return
    if not code.around(to, *LOOPS) and any(_jumps(code, statement) for statement in moved):
        return
    text = "\n".join(map(code.text, moved))
    changes = [*(Change(statement, "") for statement in moved), Change(to, text, where)]
    yield Edit(code, nature, moved[0].lineno, unlikeliness, changes)


def _jumps(code: EditableCode, statement: ast.stmt) -> bool:
    """Whether it needs a loop around it."""
    inside = set(ast.walk(statement))
    jumps = [node for node in inside if isinstance(node, _JUMPS)]
    return any(inside.isdisjoint(code.around(jump, *LOOPS)) for jump in jumps)


def _blocks_around(code: EditableCode, statement: ast.stmt) -> list[ast.stmt]:
    """The loops and tests of its own function that hold it, innermost first."""
    blocks: list[ast.stmt] = []
    for ancestor in code.ancestors(statement):
        if not isinstance(ancestor, _BLOCKS):
            break
        blocks.append(ancestor)
    return blocks


def dedented(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    """It leaves its block, with what follows it or alone."""
    code = scope.code
    rest = [statement, *code.following(statement)]
    for depth, block in enumerate(_blocks_around(code, statement)):
        is_last = rest[-1].end_lineno == block.end_lineno
        if len(rest) <= _MAX_MOVED:
            unlikeliness = (1 if is_last else 3) + bool(depth)
            nature = Nature.INDENTATION if is_last else Nature.PLACE
            yield from _moved(code, nature, unlikeliness, rest, block, Where.AFTER)
        if len(rest) > 1:
            yield from _moved(code, Nature.PLACE, 4, [statement], block, Where.AFTER)
        if isinstance(statement, ast.Assign):
            unlikeliness = 2 + depth if isinstance(block, LOOPS) else 4
            yield from _moved(code, Nature.PLACE, unlikeliness, [statement], block, Where.BEFORE)


def indented(scope: Scope, block: ast.stmt) -> Iterator[Edit]:
    """What follows a block goes in at its end."""
    code = scope.code
    following = code.following(block)[:_MAX_MOVED]
    for count in range(1, len(following) + 1):
        moved = following[:count]
        for rank, last in enumerate(_ends_of(block)):
            unlikeliness = 3 if rank else 1
            if count > 1:
                unlikeliness += 1
            if isinstance(moved[-1], ast.Return):
                unlikeliness += 1
            yield from _moved(code, Nature.INDENTATION, unlikeliness, moved, last, Where.AFTER)


def _ends_of(statement: ast.stmt) -> list[ast.stmt]:
    """The last statement of each of its blocks, and of theirs."""
    lasts = [block[-1] for block in blocks_of(statement)] if isinstance(statement, _BLOCKS) else []
    return [*lasts, *(inner for last in lasts for inner in _ends_of(last))]


def reset_in_the_loop(scope: Scope, statement: ast.Assign) -> Iterator[Edit]:
    code = scope.code
    later = [node for each in code.following(statement) for node in ast.walk(each)]
    for loop in (node for node in later if isinstance(node, LOOPS)):
        yield from _moved(code, Nature.PLACE, 2, [statement], loop.body[0], Where.BEFORE)


def after_the_next(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    code = scope.code
    following = code.following(statement)
    for later in dict.fromkeys([*following[:2], *following[-1:]]):
        if not isinstance(later, ast.Return):
            yield from _moved(code, Nature.PLACE, 3, [statement], later, Where.AFTER)


def before_the_others(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    code = scope.code
    block = code.siblings(statement)
    above = block[: block.index(statement)]
    for earlier in above[-4:-1]:  # an exchange with the nearest is left to `after_the_next`
        if not isinstance(earlier, (ast.Global, ast.Nonlocal)):
            yield from _moved(code, Nature.PLACE, 4, [statement], earlier, Where.BEFORE)


def removed(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    code = scope.code
    is_a_print = isinstance(statement, ast.Expr) and called(statement.value) == "print"
    if code.parent(statement) and not is_a_print and not code.is_elif(statement):
        unlikeliness = 2 if isinstance(statement, (*_JUMPS, ast.Return)) else 3
        yield code.edit(Nature.EXTRA_STEP, unlikeliness, statement, "")


def another_jump(scope: Scope, statement: ast.stmt) -> Iterator[Edit]:
    other = "continue" if isinstance(statement, ast.Break) else "break"
    if scope.code.around(statement, *LOOPS):
        yield scope.code.edit(Nature.FLOW, 2, statement, other)


def another_keyword(scope: Scope, test: ast.If) -> Iterator[Edit]:
    """`if` for `while` or `elif`, and `elif` for `if`."""
    code = scope.code
    text = code.text(test)
    if code.is_elif(test):
        head = next(each for each in code.around(test, ast.If) if not code.is_elif(each))
        start = code.span(test).start
        without_el = code.spliced(head, (Span(start, start + len("el")), ""))
        yield code.edit(Nature.FLOW, 2, head, without_el)._replace(line=test.lineno)
        return
    if not test.orelse:
        yield code.edit(Nature.FLOW, 2, test, f"while{text[len('if') :]}")
    second = code.next_statement(test)
    if isinstance(second, ast.If):
        changes = [Change(test, f"{text}\nel{code.text(second)}"), Change(second, "")]
        yield Edit(code, Nature.FLOW, second.lineno, 2, changes)
    elif second and not test.orelse and code.is_alone(second):
        inner = code.text(second).replace("\n", "\n    ")
        changes = [Change(test, f"{text}\nelse:\n    {inner}"), Change(second, "")]
        yield Edit(code, Nature.FLOW, second.lineno, 3, changes)


def only_once(scope: Scope, loop: ast.While) -> Iterator[Edit]:
    code = scope.code
    if not any(_jumps(code, statement) for statement in loop.body):
        yield code.edit(Nature.FLOW, 3, loop, f"if{code.text(loop)[len('while') :]}")


_SIMPLE = [dedented, after_the_next, before_the_others, removed]
KINDS: Any = {
    ast.Assign: [*_SIMPLE, reset_in_the_loop],
    ast.AugAssign: _SIMPLE,
    ast.Expr: _SIMPLE,
    ast.Delete: _SIMPLE,
    ast.Return: [dedented, removed],
    ast.Break: [dedented, removed, another_jump],
    ast.Continue: [removed, another_jump],
    ast.Pass: [another_jump],
    ast.If: [*_SIMPLE, indented, another_keyword],
    ast.For: [dedented, after_the_next, indented],
    ast.While: [dedented, after_the_next, indented, only_once],
}
