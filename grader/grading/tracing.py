"""Run the failing call once more, to see the pupil's variables change and where it ends."""

from __future__ import annotations

import ast
from typing import Any

from grader.diagnosis import trace
from grader.diagnosis.trace import Row
from grader.execution.running import Attempt, Tester
from grader.instrument.turns import metered, with_definitions_rebuilt
from grader.model.case import Command, Given, Script
from grader.model.result import Problem
from grader.model.runnable import Runnable
from grader.runner.protocol import MALFORMED, Code, Program, decode_untrusted
from grader.submission.linking import Plan
from grader.submission.pieces import Piece
from grader.submission.splitting import parse
from grader.worker.meter import TRACED

_FUEL = 100_000
_ENTRY = "__rows_of_the_call__"


def followed(tester: Tester, attempt: Attempt, problem: Problem, wants_a_table: bool) -> Problem:
    """It follows the function that holds the faulty line. No reference shares its interpreter."""
    plan, call = attempt.plan, problem.counterexample
    found = call and _function_to_follow(plan, problem, call.given)
    if call is None or found is None:
        return problem
    piece, function = found
    if problem.mistake == "etat_entre_appels":
        return problem  # alone, that call is right
    wants_a_line = not isinstance(call.given, Script) and trace.needs_its_exit(problem, function)
    if not (wants_a_line or wants_a_table):
        return problem
    try:
        program = tester.program(_noting(plan, function), attempt.exercise)
        rows = [_row(*each) for each in _rows(tester, program, call.given)]
    except (SyntaxError, *MALFORMED):  # too many loops in each other, or a call that was stopped
        return problem
    if wants_a_line:
        problem = trace.at_its_exit(problem, piece, rows)
    table = trace.table_of(function, rows, function is plan.entry.node) if wants_a_table else None
    return problem._replace(trace=table and table._replace(file=piece.block.file))


def _function_to_follow(
    plan: Plan, problem: Problem, given: Given
) -> tuple[Piece, ast.FunctionDef] | None:
    """In a class, the method that holds the line, or else the last one that is called."""
    pieces = [
        each for each in plan.pieces if isinstance(each.node, (ast.FunctionDef, ast.ClassDef))
    ]
    piece = next((each for each in pieces if each.holds(problem.place)), plan.entry.piece)
    if isinstance(piece.node, ast.FunctionDef):
        return piece, piece.node
    body = piece.node.body if isinstance(piece.node, ast.ClassDef) else []
    methods = [node for node in body if isinstance(node, ast.FunctionDef)]
    line = problem.place.line if problem.place and piece.holds(problem.place) else 0
    found = [each for each in methods if each.lineno <= line <= (each.end_lineno or 0)]
    for command in reversed(given) if isinstance(given, Script) else ():
        found += [each for each in methods if f".{each.name}(" in command.code]
    return (piece, found[0]) if found else None


def _noting(plan: Plan, traced: ast.FunctionDef) -> Plan:
    def finish(new: Any, old: ast.AST) -> Any:
        return trace.noting(traced) if old is traced else metered(new, old)

    return with_definitions_rebuilt(plan, finish)


def _rows(tester: Tester, program: Program, given: Given) -> Any:
    if not isinstance(given, Script):
        run = tester.runner.replay(_traced(program), given)
        return run.outcomes[0].value if run else []
    code = "\n".join(command.code for command in given)
    keys = [key for command in given for key in command.keys]
    whole = Command(f"{TRACED}(exec, {_FUEL})({code!r}, globals())", shows=True, keys=keys)
    run = tester.runner.replay(program, Script([whole]))
    return run.outcomes[0].value.steps[0] if run else []


def _traced(program: Program) -> Program:
    """The same program, whose function gives its rows in place of its result."""
    line = Runnable(parse(f"{_ENTRY} = {TRACED}({program.function}, {_FUEL})"), "<trace>")
    step = Code(len(program.steps), program.file, line, None)
    return program._replace(function=_ENTRY, steps=[*program.steps, step])


def _row(event: Any, line: Any, cells: Any) -> Row:
    values = {
        str(name)[:40]: decode_untrusted(text.encode()) if text else ...
        for name, text in cells.items()
    }
    return Row(str(event), int(line), values)
