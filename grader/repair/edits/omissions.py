"""Edits for one thing left out: a return, an update, a first value, a special case, a step."""

from __future__ import annotations

import ast
import itertools
import re
from functools import partial
from typing import Any, Iterator

from grader.model.mistakes import Nature
from grader.model.trees import called, is_idle, name_of
from grader.repair.code import (
    LIKELY,
    PLAUSIBLE,
    RARE,
    UNUSUAL,
    Change,
    Edit,
    Where,
    first_statement,
    is_read,
    line_of,
    names_in,
    number_of,
)
from grader.repair.scope import Role, ScopedCode
from grader.submission.names import LOOPS, parameters_of

_USUAL_RESULTS = ("0", "[]", "None")
_STEPS = ("+= 1", "-= 1", "*= 2", "*= 10", "//= 2", "//= 10")


def _add_return(code: ScopedCode, function: ast.FunctionDef) -> Iterator[Edit]:
    last = _last_statement(function)
    if isinstance(last, ast.Return) and last.value:
        return
    end = next(node for node in reversed(code.nodes) if isinstance(node, ast.stmt))
    variables = code.locals_at(end if function in code.ancestors(end) else last)
    lengths = [f"len({name})" for name in variables if code.role(name) is Role.COLLECTION]
    constants = [*code.context.bare_answers, *_USUAL_RESULTS, "False", "True", "-1"]
    where = Where.INSTEAD if isinstance(last, ast.Return) else Where.AFTER
    for unlikeliness, results in ((LIKELY, variables), (PLAUSIBLE, lengths), (UNUSUAL, constants)):
        for result in results:
            change = Change(last, f"return {result}", where)
            yield from code.addition(Nature.RETURN, unlikeliness, last.end_lineno or 0, change)


def _add_base_case(code: ScopedCode, function: ast.FunctionDef) -> Iterator[Edit]:
    """Start the function with a test that answers for an empty or a tiny argument."""
    first = first_statement(function)
    for name in parameters_of(function):
        line = _line_that_needs_an_item(code, function, name)
        tests = [f"len({name}) == 0", f"len({name}) < 2"]
        if code.role(name) is not Role.COLLECTION:
            tests += [f"{name} == 0", f"{name} == 1", f"{name} is None"]
        for test in tests:
            for result in dict.fromkeys([*code.context.bare_answers, *_USUAL_RESULTS, name]):
                change = Change(first, f"if {test}:\n    return {result}", Where.BEFORE)
                yield from code.addition(Nature.SPECIAL_CASE, RARE, line, change, weight=2)


def _line_that_needs_an_item(code: ScopedCode, function: ast.FunctionDef, name: str) -> int:
    """Return the first line that recurses, or needs an item outside any loop, or else the last."""
    recursions = code.uses(function.name)
    if recursions:
        return recursions[0].lineno
    for use in code.uses(name):
        parent = code.parent(use)
        needs_one = isinstance(parent, ast.Subscript) or called(parent) in ("min", "max")
        if needs_one and not code.around(use, *LOOPS):
            return use.lineno
    return _last_statement(function).lineno


def _last_statement(function: ast.FunctionDef) -> ast.stmt:
    """Return the last statement, past a handout's docstring or `pass` left under the code."""
    written = [each for each in function.body if not is_idle(each)]
    return (written or function.body)[-1]


def _guard_division(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    if isinstance(node.op, (ast.Div, ast.FloorDiv)) and number_of(node.right) is None:
        text = f"{code.text(node)} if {code.text(node.right)} != 0 else 0"
        yield code.edit(Nature.SPECIAL_CASE, UNUSUAL, node, text, weight=2)


def _add_update(code: ScopedCode, test: ast.If) -> Iterator[Edit]:
    """Add an assignment or a `break`, under a test in a loop."""
    loops = code.around(test, *LOOPS)
    if not loops:
        return
    compared = _compared_in(code, test.test)
    moving = [name for name in code.locals_at(test) if code.is_changed_in(name, loops[0])]
    assigned = [name for name in code.locals_at(test) if code.is_changed_in(name, code.root)]
    kept = [name for name in assigned if name not in moving]
    values = [*compared, *moving, *(f"{name}[1]" for name in moving)]
    for name in kept:
        for value in dict.fromkeys(values):
            unlikeliness = LIKELY if name in compared and value in compared else UNUSUAL
            change = Change(test.body[0], f"{name} = {value}", Where.BEFORE)
            if value != name:
                yield from code.addition(Nature.UPDATE, unlikeliness, test.lineno, change, weight=2)
    if not isinstance(test.body[-1], (ast.Return, ast.Break, ast.Continue)):
        change = Change(test.body[-1], "break", Where.AFTER)
        yield from code.addition(Nature.FLOW, UNUSUAL, test.body[-1].lineno, change)


def _compared_in(code: ScopedCode, test: ast.expr) -> list[str]:
    comparisons = [node for node in ast.walk(test) if isinstance(node, ast.Compare)]
    sides = [side for node in comparisons for side in (node.left, *node.comparators)]
    return [code.text(side) for side in sides if not isinstance(side, ast.Constant)]


def _add_advance(code: ScopedCode, loop: ast.While) -> Iterator[Edit]:
    """Add `i += 1` or `i -= 1` at the end of a `while`."""
    for name in dict.fromkeys(name.id for name in names_in(loop.test)):
        if name in code.locals_at(loop) and code.role(name) is not Role.COLLECTION:
            for sign in "+-":
                change = Change(loop.body[-1], f"{name} {sign}= 1", Where.AFTER)
                yield from code.addition(Nature.ADVANCE, LIKELY, loop.lineno, change)


def _update_what_is_stale(code: ScopedCode, loop: ast.For | ast.While) -> Iterator[Edit]:
    """Change, at each turn, a variable that was set for the loop and that it only reads."""
    settings = [each for each in code.siblings(loop) if each.lineno < loop.lineno]
    moving = [name for name in code.locals_at(loop) if code.is_changed_in(name, loop)]
    for setting in (each for each in settings if isinstance(each, ast.Assign)):
        name = name_of(setting.targets[0])
        readings = code.uses_in(name, loop)
        if not readings or name in moving or any(map(partial(_is_a_receiver, code), readings)):
            continue
        if code.role(name) is Role.COLLECTION:
            method = "append" if isinstance(setting.value, ast.List) else "add"
            updates = [f"{name}.{method}({other})" for other in moving]
        else:
            updates = [f"{name} {step}" for step in _STEPS] + [f"{name} = {x}" for x in moving]
        reader = code.statement(readings[0])
        places = {*loop.body, reader, *getattr(reader, "body", [])[:1]} - {loop}
        for place, update in itertools.product(sorted(places, key=line_of, reverse=True), updates):
            change = Change(place, update, Where.AFTER)
            yield from code.addition(Nature.UPDATE, UNUSUAL, reader.lineno, change, weight=2)


def _is_a_receiver(code: ScopedCode, name: ast.Name) -> bool:
    """Tell whether it may be changed there, by one of its methods or through an index."""
    parent = code.parent(name)
    is_stored_in = isinstance(parent, ast.Subscript) and not is_read(parent)
    return isinstance(parent, ast.Attribute) or (is_stored_in and not code.is_an_index(name))


def _add_reset(code: ScopedCode, test: ast.If) -> Iterator[Edit]:
    """Start a counter again, in a branch of a test in the loop that raises it."""
    for loop in code.around(test, *LOOPS)[:1]:
        raised = [each for each in ast.walk(loop) if isinstance(each, (ast.AugAssign, ast.Assign))]
        names = [name_of(getattr(x, "target", None) or vars(x)["targets"][0]) for x in raised]
        for name, block in itertools.product(dict.fromkeys(names), (test.body, test.orelse)):
            if name and block and not code.is_elif(block[-1]):
                for value in "01":
                    change = Change(block[-1], f"{name} = {value}", Where.AFTER)
                    line = block[-1].lineno
                    yield from code.addition(Nature.UPDATE, UNUSUAL, line, change, weight=2)


def _add_last_group(code: ScopedCode, loop: ast.For) -> Iterator[Edit]:
    """Do once more, after a loop, what it does when a group ends: the last group has no end."""
    index, following = name_of(loop.target), code.next_statement(loop)
    tests = [each for each in loop.body if isinstance(each, ast.If)]
    for test in tests if index and following else ():
        for closing in (test.body[0], *test.orelse[:1]):
            text = re.sub(rf"\[{index}( *- *1)?\]", "[-1]", code.text(closing))
            if not code.is_elif(closing):
                change = Change(loop, text.replace(f"\n{code.margin(closing)}", "\n"), Where.AFTER)
                line = line_of(following or loop)
                yield from code.addition(Nature.MISSING_LINE, RARE, line, change, weight=2)


def _add_starting_value(code: ScopedCode, loop: ast.For | ast.While) -> Iterator[Edit]:
    """Give a first value to a variable that only the loop sets."""
    for name in code.locals_at(loop):
        uses = code.uses(name)
        if not uses or loop not in code.ancestors(uses[0]):
            continue
        is_a_target = isinstance(code.statement(uses[0]), ast.For)
        if not is_a_target and code.is_changed_in(name, loop):
            for value in _starting_values(code, loop):
                change = Change(loop, f"{name} = {value}", Where.BEFORE)
                yield from code.addition(Nature.INITIALISATION, UNUSUAL, uses[0].lineno, change)


def _starting_values(code: ScopedCode, loop: ast.stmt) -> list[str]:
    tables = code.with_role(Role.COLLECTION, loop)
    firsts = [f"{name}{index}" for name in tables for index in ("[0]", "[0][1]")]
    lengths = [f"len({name})" for name in tables]
    return ["0", "[]", "''", "False", "True", "1", "float('inf')", *firsts, *lengths]


def _repeat_for_another_list(code: ScopedCode, statement: ast.Expr | ast.Assign) -> Iterator[Edit]:
    """Repeat a change to one list on another that goes side by side with it."""
    names = names_in(statement)
    is_a_change = isinstance(statement, ast.Expr) or not name_of(statement.targets[0])
    if not (names and is_a_change and code.role(names[0].id) is Role.COLLECTION):
        return
    spans = [code.span(name) for name in names if name.id == names[0].id]
    for other in code.with_role(Role.COLLECTION, statement):
        text = code.spliced(statement, *((span, other) for span in spans))
        if other != names[0].id:
            change = Change(statement, text, Where.AFTER)
            yield from code.addition(Nature.UPDATE, UNUSUAL, statement.lineno, change, weight=2)


def _add_sort(code: ScopedCode, statement: ast.For | ast.Assign) -> Iterator[Edit]:
    """Sort a list that this statement has just built."""
    if isinstance(statement, ast.Assign):
        built = statement.targets if isinstance(statement.value, ast.ListComp) else []
    else:
        methods = [node for node in ast.walk(statement) if isinstance(node, ast.Attribute)]
        built = [method.value for method in methods if method.attr == "append"]
    following = code.next_statement(statement)
    if following is None:
        return
    for name in dict.fromkeys(filter(None, map(name_of, built))):
        change = Change(following, f"{name}.sort()", Where.BEFORE)
        yield from code.addition(Nature.SORT, UNUSUAL, following.lineno, change, weight=4)


def _add_last_step(code: ScopedCode, statement: ast.Return) -> Iterator[Edit]:
    """Apply one more operation to what is returned: a root, a division, a reversal…"""
    value = statement.value
    if value is None or isinstance(value, ast.Constant):
        return
    text = code.operand(value)
    steps = [f"{text} ** 0.5", f"1 - {text}", f"list({text})", f"-{text}"]
    for name in code.variables_at(statement):
        if code.role(name) is Role.COLLECTION:
            steps.append(f"{text} / len({name})")
        else:
            steps += [f"{text} / {name}", f"{text} ** (1 / {name})"]
    for step in steps:
        yield code.edit(Nature.MISSING_STEP, UNUSUAL, value, step, weight=2)
    yield code.edit(Nature.MISSING_STEP, RARE, value, f"{text}[::-1]", weight=2)
    for field in "01":
        yield code.edit(Nature.INDEX, UNUSUAL, value, f"[e[{field}] for e in {text}]", weight=3)


def _wrap_around(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    """Turn `i + 1` into `(i + 1) % len(t)`."""
    if isinstance(node.op, ast.Add) and number_of(node.right) == 1:
        for name in code.with_role(Role.COLLECTION, node):
            for table in (name, f"{name}[0]"):
                text = f"({code.text(node)}) % len({table})"
                yield code.edit(Nature.MISSING_STEP, RARE, node, text, weight=2)


def _round_up(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    """Turn `a // b`, or `a // b + 1`, into the quotient that is rounded up."""
    adds_one = isinstance(node.op, ast.Add) and number_of(node.right) == 1
    quotient = node.left if adds_one else node
    if isinstance(quotient, ast.BinOp) and isinstance(quotient.op, ast.FloorDiv):
        text = f"(-(-{code.operand(quotient.left)} // {code.operand(quotient.right)}))"
        yield code.edit(Nature.SPECIAL_CASE, UNUSUAL, node, text, weight=2)


def _add_abs_or_power(code: ScopedCode, node: ast.BinOp) -> Iterator[Edit]:
    """Take the absolute value or the square of a difference, or the root of a divisor."""
    if isinstance(node.op, ast.Sub) and number_of(node.right) is None:
        yield code.edit(Nature.MISSING_STEP, PLAUSIBLE, node, f"abs({code.text(node)})")
        yield code.edit(Nature.MISSING_STEP, PLAUSIBLE, node, f"({code.text(node)}) ** 2", weight=2)
    if isinstance(node.op, ast.Div) and number_of(node.right) is None:
        changes = [Change(node.right, f"{code.operand(node.right)} ** 0.5")]
        yield Edit(code, Nature.MISSING_STEP, node.lineno, RARE, changes, weight=2)


KINDS: Any = {
    ast.FunctionDef: [_add_return, _add_base_case],
    ast.BinOp: [_guard_division, _add_abs_or_power, _wrap_around, _round_up],
    ast.If: [_add_update, _add_reset],
    ast.While: [_add_advance, _add_starting_value, _update_what_is_stale],
    ast.For: [_add_starting_value, _add_sort, _update_what_is_stale, _add_last_group],
    ast.Expr: [_repeat_for_another_list],
    ast.Assign: [_repeat_for_another_list, _add_sort],
    ast.Return: [_add_last_step],
}
