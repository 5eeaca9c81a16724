"""Run the failing call once more, to see the pupil's variables change and where it ends."""

from __future__ import annotations

import ast
from typing import Any

from grader.diagnosis import trace
from grader.diagnosis.trace import Row
from grader.grading.attempts import Attempt, Tester
from grader.model.result import Problem
from grader.repair.metering import metered, rebuilt
from grader.runner.executor.meter import TRACED
from grader.runner.protocol import MALFORMED, Code, Program, decode_untrusted
from grader.submission.linking import Plan
from grader.submission.pieces import Kind, Piece, compiled

_FUEL = 100_000
_ENTRY = "__rows_of_the_call__"


def followed(tester: Tester, attempt: Attempt, problem: Problem, wants_a_table: bool) -> Problem:
    """It follows the function that holds the faulty line. No reference shares its interpreter."""
    plan, call = attempt.plan, problem.counterexample
    functions = [each for each in plan.pieces if isinstance(each.node, ast.FunctionDef)]
    piece = next((each for each in functions if each.holds(problem.place)), plan.entry.piece)
    function = piece.node
    if call is None or not isinstance(function, ast.FunctionDef):
        return problem
    if problem.mistake == "etat_entre_appels":
        return problem  # alone, that call is right
    wants_a_line = trace.needs_its_exit(problem, function)
    if not (wants_a_line or wants_a_table):
        return problem
    try:
        program = _traced(tester.program(_noting(plan, piece), attempt.exercise))
        run = tester.runner.replay(program, call.arguments)
        rows = [_row(*each) for each in run.outcomes[0].value] if run else []
    except (SyntaxError, *MALFORMED):  # too many loops in each other, or a call that was stopped
        return problem
    if wants_a_line:
        problem = trace.at_its_exit(problem, piece, rows)
    table = trace.table_of(function, rows, piece is plan.entry.piece) if wants_a_table else None
    return problem._replace(trace=table)


def _noting(plan: Plan, traced: Piece) -> Plan:
    steps = []
    for step in plan.steps:
        piece, node = step.piece, step.piece.node
        if isinstance(node, ast.FunctionDef) and piece is traced:
            step = step._replace(code=compiled(piece.block, [trace.noting(node)]))
        elif node and piece.kind is Kind.DEFINITION:
            step = step._replace(code=compiled(piece.block, [rebuilt(node, metered)]))
        steps.append(step)
    return plan._replace(steps=steps)


def _traced(program: Program) -> Program:
    """The same program, whose function gives its rows in place of its result."""
    line = compile(f"{_ENTRY} = {TRACED}({program.function}, {_FUEL})", "<trace>", "exec")
    step = Code(len(program.steps), program.file, line, None)
    return program._replace(function=_ENTRY, steps=[*program.steps, step])


def _row(event: Any, line: Any, cells: Any) -> Row:
    values = {
        str(name)[:40]: decode_untrusted(text.encode()) if text else ...
        for name, text in cells.items()
    }
    return Row(str(event), int(line), values)
