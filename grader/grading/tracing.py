"""Run the failing call once more, to note the pupil's variables as they change."""

from __future__ import annotations

import ast
from typing import Any

from grader.diagnosis.trace import Row, noting, table_of
from grader.grading.attempts import Attempt, Tester
from grader.model.result import Place, Problem, Table
from grader.repair.metering import metered, rebuilt
from grader.runner.executor.meter import TRACED
from grader.runner.protocol import MALFORMED, Code, Program, decode_untrusted
from grader.submission.linking import Plan
from grader.submission.pieces import Kind, Piece, compiled

_FUEL = 100_000
_ENTRY = "__rows_of_the_call__"


def trace_of(tester: Tester, attempt: Attempt, problem: Problem) -> Table | None:
    """Of the function that holds the faulty line. No reference shares its interpreter."""
    plan, call = attempt.plan, problem.counterexample
    piece = _function_at(plan, problem.place)
    if call is None or not isinstance(piece.node, ast.FunctionDef):
        return None
    try:
        program = _traced(tester.program(_noting(plan, piece), attempt.exercise))
    except (SyntaxError, RecursionError):  # too many loops in each other
        return None
    run = tester.runner.replay(program, call.arguments)
    try:
        rows = [_row(*each) for each in run.outcomes[0].value] if run else []
    except MALFORMED:
        return None
    return table_of(piece.node, rows, piece is plan.entry.piece)


def _function_at(plan: Plan, place: Place | None) -> Piece:
    functions = [each for each in plan.pieces if isinstance(each.node, ast.FunctionDef)]
    return next((piece for piece in functions if piece.holds(place)), plan.entry.piece)


def _noting(plan: Plan, traced: Piece) -> Plan:
    steps = []
    for step in plan.steps:
        piece, node = step.piece, step.piece.node
        if isinstance(node, ast.FunctionDef) and piece is traced:
            step = step._replace(code=compiled(piece.block, [noting(node)]))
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
