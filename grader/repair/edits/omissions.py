"""One thing left out: a return, an update, a starting value, a special case, a last step."""

from __future__ import annotations

import ast
from typing import Any, Iterator

from grader.model.mistakes import Nature
from grader.model.trees import called, is_idle, name_of
from grader.repair.code import (
    Change,
    Edit,
    EditableCode,
    Where,
    first_statement,
    is_read,
    line_of,
    names_in,
    number_of,
)
from grader.repair.scope import Role, Scope
from grader.submission.names import LOOPS, parameters_of

_USUAL_RESULTS = ("0", "[]", "None")


def _added(
    code: EditableCode,
    nature: Nature,
    unlikeliness: int,
    line: int,
    change: Change,
    weight: int = 1,
) -> Iterator[Edit]:
    if isinstance(change.node, ast.stmt) and code.is_alone(change.node):
        yield Edit(code, nature, line, unlikeliness, [change], weight)


def a_return(scope: Scope, function: ast.FunctionDef) -> Iterator[Edit]:
    last = _last_statement(function)
    if isinstance(last, ast.Return) and last.value:
        return
    end = next(node for node in reversed(scope.code.nodes) if isinstance(node, ast.stmt))
    variables = scope.locals_at(end if function in scope.code.ancestors(end) else last)
    lengths = [f"len({name})" for name in variables if scope.role(name) is Role.COLLECTION]
    constants = [*scope.context.bare_answers, *_USUAL_RESULTS, "False", "True", "-1"]
    where = Where.INSTEAD if isinstance(last, ast.Return) else Where.AFTER
    for unlikeliness, results in ((1, variables), (2, lengths), (3, constants)):
        for result in results:
            change = Change(last, f"return {result}", where)
            yield from _added(scope.code, Nature.RETURN, unlikeliness, last.end_lineno or 0, change)


def an_empty_case(scope: Scope, function: ast.FunctionDef) -> Iterator[Edit]:
    first = first_statement(function)
    for name in parameters_of(function):
        line = _relying_on_an_item(scope, function, name)
        tests = [f"len({name}) == 0", f"len({name}) < 2"]
        if scope.role(name) is not Role.COLLECTION:
            tests += [f"{name} == 0", f"{name} == 1", f"{name} is None"]
        for test in tests:
            for result in dict.fromkeys([*scope.context.bare_answers, *_USUAL_RESULTS, name]):
                change = Change(first, f"if {test}:\n    return {result}", Where.BEFORE)
                yield from _added(scope.code, Nature.SPECIAL_CASE, 4, line, change, weight=2)


def _relying_on_an_item(scope: Scope, function: ast.FunctionDef, name: str) -> int:
    """The first line that recurses, or that needs one outside any loop, or else the last."""
    code = scope.code
    recursions = scope.uses(function.name)
    if recursions:
        return recursions[0].lineno
    for use in scope.uses(name):
        parent = code.parent(use)
        needs_one = isinstance(parent, ast.Subscript) or called(parent) in ("min", "max")
        if needs_one and not code.around(use, *LOOPS):
            return use.lineno
    return _last_statement(function).lineno


def _last_statement(function: ast.FunctionDef) -> ast.stmt:
    """Pupils leave a handout's docstring or `pass` under their code."""
    written = [each for each in function.body if not is_idle(each)]
    return (written or function.body)[-1]


def a_zero_divisor(scope: Scope, node: ast.BinOp) -> Iterator[Edit]:
    code = scope.code
    if isinstance(node.op, (ast.Div, ast.FloorDiv)) and number_of(node.right) is None:
        text = f"{code.text(node)} if {code.text(node.right)} != 0 else 0"
        yield code.edit(Nature.SPECIAL_CASE, 3, node, text, weight=2)


def an_update(scope: Scope, test: ast.If) -> Iterator[Edit]:
    """Something that a loop should keep, when its test is true."""
    code = scope.code
    loops = code.around(test, *LOOPS)
    if not loops:
        return
    compared = _compared_in(code, test.test)
    kept = [name for name in scope.locals_at(test) if not scope.is_changed_in(name, loops[0])]
    kept = [name for name in kept if any(not is_read(use) for use in scope.uses(name))]
    moving = [name for name in scope.locals_at(test) if scope.is_changed_in(name, loops[0])]
    values = [*compared, *moving, *(f"{name}[1]" for name in moving)]
    for name in kept:
        for value in dict.fromkeys(values):
            unlikeliness = 1 if name in compared and value in compared else 3
            change = Change(test.body[0], f"{name} = {value}", Where.BEFORE)
            if value != name:
                yield from _added(code, Nature.UPDATE, unlikeliness, test.lineno, change, weight=2)
    if not isinstance(test.body[-1], (ast.Return, ast.Break, ast.Continue)):
        change = Change(test.body[-1], "break", Where.AFTER)
        yield from _added(code, Nature.FLOW, 3, test.body[-1].lineno, change)


def _compared_in(code: EditableCode, test: ast.expr) -> list[str]:
    comparisons = [node for node in ast.walk(test) if isinstance(node, ast.Compare)]
    sides = [side for node in comparisons for side in (node.left, *node.comparators)]
    return [code.text(side) for side in sides if not isinstance(side, ast.Constant)]


def an_advance(scope: Scope, loop: ast.While) -> Iterator[Edit]:
    for name in dict.fromkeys(name.id for name in names_in(loop.test)):
        if name in scope.locals_at(loop) and scope.role(name) is not Role.COLLECTION:
            for sign in "+-":
                change = Change(loop.body[-1], f"{name} {sign}= 1", Where.AFTER)
                yield from _added(scope.code, Nature.ADVANCE, 1, loop.lineno, change)


def a_starting_value(scope: Scope, loop: ast.For | ast.While) -> Iterator[Edit]:
    """For a variable that only the loop sets."""
    code = scope.code
    for name in scope.locals_at(loop):
        uses = scope.uses(name)
        if not uses or loop not in code.ancestors(uses[0]):
            continue
        is_a_target = isinstance(code.statement(uses[0]), ast.For)
        if not is_a_target and scope.is_changed_in(name, loop):
            for value in _starting_values(scope, loop):
                change = Change(loop, f"{name} = {value}", Where.BEFORE)
                yield from _added(code, Nature.INITIALISATION, 3, uses[0].lineno, change)


def _starting_values(scope: Scope, loop: ast.stmt) -> list[str]:
    tables = scope.having(Role.COLLECTION, loop)
    firsts = [f"{name}{index}" for name in tables for index in ("[0]", "[0][1]")]
    lengths = [f"len({name})" for name in tables]
    return ["0", "[]", "''", "False", "True", "1", "float('inf')", *firsts, *lengths]


def the_same_for_another(scope: Scope, statement: ast.Expr | ast.Assign) -> Iterator[Edit]:
    """Two lists go side by side, and only one is changed."""
    code = scope.code
    names = names_in(statement)
    is_a_change = isinstance(statement, ast.Expr) or not name_of(statement.targets[0])
    if not (names and is_a_change and scope.role(names[0].id) is Role.COLLECTION):
        return
    spans = [code.span(name) for name in names if name.id == names[0].id]
    for other in scope.having(Role.COLLECTION, statement):
        text = code.spliced(statement, *((span, other) for span in spans))
        if other != names[0].id:
            change = Change(statement, text, Where.AFTER)
            yield from _added(code, Nature.UPDATE, 3, statement.lineno, change, weight=2)


def a_sort(scope: Scope, statement: ast.For | ast.Assign) -> Iterator[Edit]:
    """Of a list that this statement has just built."""
    if isinstance(statement, ast.Assign):
        built = statement.targets if isinstance(statement.value, ast.ListComp) else []
    else:
        methods = [node for node in ast.walk(statement) if isinstance(node, ast.Attribute)]
        built = [method.value for method in methods if method.attr == "append"]
    following = scope.code.next_statement(statement)
    if following is None:
        return
    for name in dict.fromkeys(filter(None, map(name_of, built))):
        change = Change(following, f"{name}.sort()", Where.BEFORE)
        yield from _added(scope.code, Nature.SORT, 3, following.lineno, change, weight=4)


def a_last_step(scope: Scope, statement: ast.Return) -> Iterator[Edit]:
    code, value = scope.code, statement.value
    if value is None or isinstance(value, ast.Constant):
        return
    text = code.operand(value)
    steps = [f"{text} ** 0.5", f"1 - {text}", f"{text}[::-1]", f"list({text})", f"-{text}"]
    for name in scope.variables_at(statement):
        if scope.role(name) is Role.COLLECTION:
            steps.append(f"{text} / len({name})")
        else:
            steps += [f"{text} / {name}", f"{text} ** (1 / {name})"]
    for step in steps:
        yield code.edit(Nature.MISSING_STEP, 3, value, step, weight=2)
    for field in "01":
        yield code.edit(Nature.INDEX, 3, value, f"[e[{field}] for e in {text}]", weight=3)


def going_round(scope: Scope, node: ast.BinOp) -> Iterator[Edit]:
    """An index that should come back to 0."""
    code = scope.code
    if isinstance(node.op, ast.Add) and number_of(node.right) == 1:
        for name in scope.having(Role.COLLECTION, node):
            for table in (name, f"{name}[0]"):
                text = f"({code.text(node)}) % len({table})"
                yield code.edit(Nature.MISSING_STEP, 4, node, text, weight=2)


def a_sign_lost(scope: Scope, node: ast.BinOp) -> Iterator[Edit]:
    code = scope.code
    if isinstance(node.op, ast.Sub) and number_of(node.right) is None:
        yield code.edit(Nature.MISSING_STEP, 2, node, f"abs({code.text(node)})")
        yield code.edit(Nature.MISSING_STEP, 2, node, f"({code.text(node)}) ** 2", weight=2)
    if isinstance(node.op, ast.Div) and number_of(node.right) is None:
        text = f"{code.operand(node.right)} ** 0.5"
        edit = code.edit(Nature.MISSING_STEP, 4, node.right, text, weight=2)
        yield edit._replace(line=line_of(node))


KINDS: Any = {
    ast.FunctionDef: [a_return, an_empty_case],
    ast.BinOp: [a_zero_divisor, a_sign_lost, going_round],
    ast.If: [an_update],
    ast.While: [an_advance, a_starting_value],
    ast.For: [a_starting_value, a_sort],
    ast.Expr: [the_same_for_another],
    ast.Assign: [the_same_for_another, a_sort],
    ast.Return: [a_last_step],
}
