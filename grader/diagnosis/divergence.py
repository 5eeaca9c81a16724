"""Find the first step of a call that goes wrong, by following its repair beside it.

Only the pupil's own values are quoted: those of the repair would give it away.
"""

from __future__ import annotations

import ast
from itertools import accumulate, islice
from typing import Any, Sequence

from grader.common.text import listed
from grader.diagnosis.replay import (
    BEFORE,
    CALL,
    END,
    LINE,
    RESULT,
    RETURN,
    TURN,
    Replay,
    Row,
    replayed,
    value_text,
)
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.model.case import Given
from grader.model.result import Counterexample, Problem
from grader.model.values import Opaque
from grader.submission.folder import Submission
from grader.submission.module import resolve
from grader.submission.names import methods_of
from grader.submission.pieces import Piece
from grader.submission.programs import PROGRAM

_MAX_VALUES = 3


def first_wrong_step(
    runner: FunctionRunner,
    run: FunctionRun,
    piece: Piece,
    own: Replay,
    mended: Submission,
    problem: Problem,
) -> str:
    """Word where the pupil's call parts from the mended one. Return "" if that is not known."""
    call, place = problem.counterexample, problem.place
    if not (call and place):
        return ""
    with runner.workers.apart() as apart:
        # Only a pack that has its solutions can have lent the repair some of their code.
        runner = runner if runner.pack.is_indicative else runner.on(apart)
        twin = _twin_of(runner.of(mended), run, piece, own.function.name, call.given)
    return _where_they_part(own, twin, call, place.line) if twin else ""


def _where_they_part(own: Replay, twin: Replay, call: Counterexample, line: int) -> str:
    own_loops, twins_loops = sorted(own.loops()), sorted(twin.loops())
    if len(own_loops) != len(twins_loops):
        return ""
    expected = (twin.rows[rank] for rank in _steps_of(twin) if twin.rows[rank].event != LINE)
    for rank in _steps_of(own):
        row = own.rows[rank]
        # A repair may add or move lines, so a line's values may come at any time.
        right = twin.rows if row.event == LINE else list(islice(expected, 1))
        if not right:
            return ""
        moment = _moment(twins_loops, right[0])
        has_parted = row.event != LINE and _moment(own_loops, row) != moment
        has_parted |= row.event == END and RESULT in right[0].values.keys() - row.values.keys()
        wrong = _unlike(row, right)
        is_last = rank == len(own.rows) - 1
        if (wrong or has_parted or is_last) and call.raised_at and _is_unwinding(own.rows[rank:]):
            return _of_an_error(own, rank, call.raised_at.line)
        if has_parted:
            return _of_another_way(own, rank, moment)
        if wrong == [RESULT]:
            return _of_the_result(own, rank, line)
        if wrong:
            return _of_values(own, rank, wrong)
    return ""


def _steps_of(replay: Replay) -> list[int]:
    """Return the ranks of the rows to compare. A `return` that makes a call ends nothing yet."""
    events = [row.event for row in replay.rows]
    return [rank for rank in range(len(events)) if events[rank : rank + 2] != [RETURN, CALL]]


def _twin_of(
    runner: FunctionRunner, run: FunctionRun, piece: Piece, name: str, given: Given
) -> Replay | None:
    """Follow the function called `name`, of that piece, in the runner's copy."""
    entry = run.linked.entry
    function = resolve(runner.submission.module(entry.module.file), entry.name)
    if function is None:
        return None
    linked = runner.link(function, run.exercise, run.replaced)
    for twin in (each.node for each in linked.pieces if each.binds == piece.binds):
        for node in (twin, *methods_of(twin)):
            if isinstance(node, ast.FunctionDef) and node.name == name:
                return replayed(runner, linked, run.exercise, node, given)
    return None


def _moment(loop_lines: list[int], row: Row) -> tuple[str, int]:
    """Say when a row was noted, whatever lines the repair has added."""
    earlier_loops = sum(line < row.line for line in loop_lines)
    return row.event, earlier_loops if row.event in (BEFORE, TURN) else 0


def _unlike(row: Row, others: Sequence[Row]) -> list[str]:
    """Return the variables whose value is in none of the `others`, although they have the name."""
    wrong = []
    for name, value in row.values.items():
        theirs = [other.values[name] for other in others if name in other.values]
        if theirs and not any(_may_be_equal(value, each) for each in theirs):
            wrong.append(name)
    return wrong


def _may_be_equal(one: Any, other: Any) -> bool:
    is_unknown = any(each is ... or isinstance(each, Opaque) for each in (one, other))
    return is_unknown or one == other or repr(one) == repr(other)


def _is_unwinding(rows: Sequence[Row]) -> bool:
    """Tell whether these last rows only leave each loop once, as an exception does."""
    turns = [row.line for row in rows if row.event == TURN]
    only_leave = all(row.event in (TURN, END) for row in rows) and rows[-1].event == END
    is_still = all(repr(row.values) == repr(rows[0].values) for row in rows[: len(turns) + 1])
    return only_leave and is_still and len(set(turns)) == len(turns)


def _step(own: Replay, rank: int) -> str:
    return f"l'étape « {list(own.labels())[rank].strip()} »"


def _subject(own: Replay) -> str:
    name = own.function.name
    return f"Sur cet appel, {'ton programme' if name == PROGRAM else name}"


def _of_an_error(own: Replay, rank: int, line: int) -> str:
    """Give the variables at the time of an exception, if this very function has raised it."""
    row, function = own.rows[rank], own.function
    if not function.lineno <= line <= (function.end_lineno or 0):
        return ""
    during = f", pendant {_step(own, rank)}" if row.event == TURN else ""
    return (
        f"Python s'arrête ligne {line}{during}{_state(own, row)}. Que demande alors cette ligne ?"
    )


def _of_another_way(own: Replay, rank: int, expected: tuple[str, int]) -> str:
    """Say that the call goes on where it should stop, or the reverse."""
    row, step = own.rows[rank], _step(own, rank)
    event, loop = expected
    left = _loop_left(own.loops(), row, loop) if event == TURN else 0
    state = _state(own, row)
    if row.event == CALL:
        fact = f"en vient à {step}{state}. Faut-il vraiment cet appel ?"
    elif row.event == RETURN:
        fact = f"s'arrête au return de la ligne {row.line}{state}. Le travail est-il fini ?"
    elif left:
        fact = f"quitte trop tôt la boucle de la ligne {left}{state}. Pourquoi ?"
    elif row.event == TURN and event != CALL:
        fact = f"va au bout de {step}{state}. Le faut-il ?"
    elif row.event == END and event != CALL and own.function.name != PROGRAM:
        fact = f"finit sans rien renvoyer{state}. Que reste-t-il à faire ?"
    else:
        return ""
    return f"{_subject(own)} {fact}"


def _loop_left(loops: dict[int, list[int]], row: Row, rank: int) -> int:
    """Return the line of the loop that was left too soon to reach the one of that rank, or 0."""
    expected = sorted(loops)[rank]
    inside = [row.line, *loops.get(row.line, [])] if row.event == TURN else []
    wanted = sorted([expected, *loops[expected]])
    is_behind = bool(inside) and row.line not in wanted and row.line < expected
    return 0 if is_behind else next((line for line in wanted if line not in inside), 0)


def _of_values(own: Replay, rank: int, names: list[str]) -> str:
    row = own.rows[rank]
    when = f"à {_step(own, rank)}"
    if row.event == RETURN:
        when = f"avant le return de la ligne {row.line}"
    values = _values(row, [name for name in names if name != RESULT])
    return f"{_subject(own)} dévie {when} : {values}. À la main, que trouves-tu ici ?"


def _of_the_result(own: Replay, rank: int, faulty_line: int) -> str:
    """Say that only what is returned is wrong, unless the fault is in a value that is not shown."""
    depths = list(accumulate((row.event == CALL) - (row.event == END) for row in own.rows[:rank]))
    in_this_call = (row for row, depth in zip(own.rows, depths) if depth == depths[-1])
    returns = [row for row in in_this_call if row.event == RETURN]
    if not returns or returns[-1].line > faulty_line:
        return ""
    place = f"return de la ligne {returns[-1].line}{_state(own, returns[-1])}"
    return f"Sur cet appel, tout va bien jusqu'au {place}. Que calcule-t-il, au juste ?"


def _state(own: Replay, row: Row) -> str:
    """Give the variables that the call has set or changed: the report shows its arguments."""
    given = own.rows[0].values if own.is_one_call else {}
    names = [name for name, value in row.values.items() if not isinstance(value, Opaque)]
    changed = [name for name in names if name not in given or given[name] != row.values[name]]
    return f", alors que {_values(row, changed)}" if changed else ""


def _values(row: Row, names: Sequence[str]) -> str:
    return listed(f"{name} vaut {value_text(row.values[name])}" for name in names[:_MAX_VALUES])
