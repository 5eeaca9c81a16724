"""Tell what a failing call does: where it returns, its table, and its first wrong step."""

from __future__ import annotations

import ast
from typing import Sequence

from grader.diagnosis.questions import without_its_questions
from grader.diagnosis.replay import (
    CALL,
    END,
    RESULT,
    RETURN,
    TURN,
    Replay,
    Row,
    function_to_follow,
    replayed,
    returns_of,
    value_text,
)
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.model.case import Script
from grader.model.result import Counterexample, Problem, Trace
from grader.model.values import Opaque
from grader.submission.folder import Submission
from grader.submission.pieces import Piece

_FIRST_ROWS, _LAST_ROWS = 16, 4
_MAX_COLUMNS = 12
_UNEXPLAINED = (None, "renvoie_none")  # the mistakes that name no cause


def followed(
    runner: FunctionRunner,
    run: FunctionRun,
    problem: Problem,
    wants_a_table: bool,
    mended: Submission | None = None,
) -> Problem:
    """Return the problem with the line where its call returns, and the table if it is wanted.

    The function that is followed is the one that holds the faulty line. Given the `mended` copy,
    also say where the two part.
    """
    linked, call = run.linked, problem.counterexample
    found = call and function_to_follow(linked, problem, call.given)
    if call is None or found is None:
        return problem
    piece, function = found
    if problem.mistake == "etat_entre_appels":
        return problem  # alone, that call is right
    wants_a_line = _needs_its_exit(problem, call, function)
    if not (wants_a_line or wants_a_table or mended):
        return problem
    replay = replayed(runner, linked, run.exercise, function, call.given)
    if replay is None:
        return problem
    if wants_a_line:
        problem = _at_its_exit(problem, piece, replay)
    if mended:
        from grader.diagnosis.divergence import first_wrong_step  # only hints need it

        step = first_wrong_step(runner, run, piece, replay, mended, problem)
        problem = problem._replace(first_wrong_step=step)
    table = _table_of(replay, function is linked.entry.node) if wants_a_table else None
    return problem._replace(trace=table and table._replace(file=piece.block.file))


def _needs_its_exit(problem: Problem, call: Counterexample, function: ast.FunctionDef) -> bool:
    """Tell whether no line is known, and it would help to know where the call ends."""
    if isinstance(call.given, Script) or problem.place or call.raised_at:
        return False
    is_unexplained = problem.mistake in _UNEXPLAINED
    return call.got == "None" or (is_unexplained and len(returns_of(function)) > 1)


def _at_its_exit(problem: Problem, piece: Piece, replay: Replay) -> Problem:
    """Point the problem at the `return` that answered, or at the end of the function."""
    rows = replay.rows
    if not replay.is_one_call or rows[-1].event != END:
        return problem
    lines = [row.line for row in rows if row.event == RETURN and piece.first <= row.line]
    place = piece.block.place(lines[-1] if lines else piece.last)
    fact = "elle arrive au bout sans rencontrer de return"
    if lines:
        fact = f"c'est le return de la ligne {place.line} qui répond"
    if problem.mistake not in _UNEXPLAINED:
        return problem._replace(place=place)
    explanation = f"{without_its_questions(problem.explanation)} Sur cet appel, {fact}."
    return problem._replace(explanation=explanation, place=place)


def _table_of(replay: Replay, is_entry: bool) -> Trace | None:
    """Draw the table.

    The arguments that the report already shows are left out, unless they change.
    """
    function, rows = replay
    is_one_call = is_entry and replay.is_one_call
    columns = [
        name for name in _variables(rows) if not (is_one_call and _is_already_shown(name, rows))
    ]
    columns = _most_changing(columns, rows)
    lines: list[list[str]] = []
    places: list[int] = []
    for row, label in zip(rows, replay.labels()):
        if row.event == RETURN:
            continue
        values = {name: each for name, each in row.values.items() if not isinstance(each, Opaque)}
        cells = [value_text(values[name]) if name in values else "" for name in columns]
        is_new = any(cells) and not (lines and cells == lines[-1][1:])
        if is_new or row.event == TURN or (row.event == CALL and not is_one_call):
            lines.append([label, *cells])
            places.append(0 if row.event == END else row.line)
    if not (lines and columns):
        return None
    has_ended = rows[-1].event == END
    if len(lines) > _FIRST_ROWS + _LAST_ROWS:
        last = len(lines) - _LAST_ROWS if has_ended else len(lines)
        lines[_FIRST_ROWS:last] = [["…", *("" for _ in columns)]]
        places[_FIRST_ROWS:last] = [0]
    return Trace(f"{function.name}, pas à pas", ["", *columns], lines, lines=places)


def _variables(rows: Sequence[Row]) -> list[str]:
    """List the variables in the order in which they get a value, without functions and modules."""
    pairs = [pair for row in rows for pair in row.values.items()]
    return list(dict.fromkeys(name for name, value in pairs if not isinstance(value, Opaque)))


def _most_changing(columns: list[str], rows: Sequence[Row]) -> list[str]:
    """Keep the columns that take the most values, where there are too many."""
    counts = {name: len({repr(row.values.get(name)) for row in rows}) for name in columns}
    kept = sorted(columns, key=lambda name: -counts[name])[:_MAX_COLUMNS]
    return [name for name in columns if name in kept]


def _is_already_shown(name: str, rows: Sequence[Row]) -> bool:
    """Tell whether it is the result, or an argument that never changes."""
    if name == RESULT:
        return True
    first = rows[0].values
    return name in first and all(row.values.get(name) == first[name] for row in rows)
