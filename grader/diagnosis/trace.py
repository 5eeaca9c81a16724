"""Run a failing call again, to find where it returns and to draw the table of its variables."""

from __future__ import annotations

import ast
from typing import Any, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.common.text import shorten
from grader.diagnosis.questions import without_its_questions
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.instrument.turns import metered, note, with_definitions_rebuilt
from grader.judge.display import literal
from grader.model.case import Command, Given, Script
from grader.model.result import Counterexample, Problem, Trace
from grader.model.runnable import Runnable
from grader.model.trees import NOWHERE, rebuilt, variable
from grader.model.values import Opaque
from grader.runner.protocol import MALFORMED, Code, Program, decode_untrusted
from grader.submission.linking import LinkedFunction
from grader.submission.names import LOOPS, body_nodes, methods_of
from grader.submission.pieces import Piece
from grader.submission.splitting import parse
from grader.worker.meter import TRACED

_TURN_LIMIT = 100_000
_ENTRY = "__rows_of_the_call__"
_CALL, _BEFORE, _TURN, _LINE, _RETURN, _END = "call", "before", "turn", "line", "return", "end"
_FIRST_ROWS, _LAST_ROWS = 16, 4
_MAX_COLUMNS = 12
_MAX_CELL_LENGTH = 40
_RESULT = "(renvoie)"  # no variable of the pupil's can have this name
_TOO_BIG = "(trop long)"
_UNEXPLAINED = (None, "renvoie_none")  # the mistakes that name no cause


class _Row(NamedTuple):
    """The function's variables at one moment of the call."""

    event: str
    line: int
    values: dict[str, Any]  # one that was too big to be sent is `...`


def followed(
    runner: FunctionRunner, run: FunctionRun, problem: Problem, wants_a_table: bool
) -> Problem:
    """Return the problem with the line where its call returns, and the table if it is wanted.

    The function that is followed is the one that holds the faulty line. No reference shares its
    interpreter.
    """
    linked, call = run.linked, problem.counterexample
    found = call and _function_to_follow(linked, problem, call.given)
    if call is None or found is None:
        return problem
    piece, function = found
    if problem.mistake == "etat_entre_appels":
        return problem  # alone, that call is right
    wants_a_line = _needs_its_exit(problem, call, function)
    if not (wants_a_line or wants_a_table):
        return problem
    try:
        program = runner.program(_with_notes(linked, function), run.exercise)
        rows = [_decoded_row(*each) for each in _replayed_rows(runner, program, call.given)]
    except (SyntaxError, *MALFORMED):  # too many loops in each other, or a call that was stopped
        return problem
    if wants_a_line:
        problem = _at_its_exit(problem, piece, rows)
    table = _table_of(function, rows, function is linked.entry.node) if wants_a_table else None
    return problem._replace(trace=table and table._replace(file=piece.block.file))


def _function_to_follow(
    linked: LinkedFunction, problem: Problem, given: Given
) -> tuple[Piece, ast.FunctionDef] | None:
    """Choose the function that holds the line. In a class, fall back on the last method called."""
    pieces = [
        each for each in linked.pieces if isinstance(each.node, (ast.FunctionDef, ast.ClassDef))
    ]
    piece = next((each for each in pieces if each.holds(problem.place)), linked.entry.piece)
    if isinstance(piece.node, ast.FunctionDef):
        return piece, piece.node
    methods = methods_of(piece.node)
    line = problem.place.line if problem.place and piece.holds(problem.place) else 0
    found = [each for each in methods if each.lineno <= line <= (each.end_lineno or 0)]
    for command in reversed(given) if isinstance(given, Script) else ():
        found += [each for each in methods if f".{each.name}(" in command.code]
    return (piece, found[0]) if found else None


def _with_notes(linked: LinkedFunction, traced: ast.FunctionDef) -> LinkedFunction:
    def finish(new: Any, old: ast.AST) -> Any:
        return _noting_its_variables(traced) if old is traced else metered(new, old)

    return with_definitions_rebuilt(linked, finish)


def _noting_its_variables(function: ast.FunctionDef) -> ast.stmt:
    """Return a copy of the function that counts its turns, and notes its variables as it goes."""
    loops, returns = _loops_of(function), _returns_of(function)

    def finish(new: Any, old: ast.AST) -> Any:
        new = metered(new, old)
        if old is function:
            new.body = [note(_CALL, function), _with_finally(new.body, note(_END, function))]
        elif isinstance(old, LOOPS) and old in loops:
            new.body = [_with_finally(new.body, note(_TURN, old))]
            return new if loops[old] else [note(_BEFORE, old), new]
        elif isinstance(old, ast.Return) and old in returns:
            result = ast.Name(_RESULT, ast.Store(), **NOWHERE)
            keeping = ast.Assign([result], new.value or ast.Constant(None, **NOWHERE), **NOWHERE)
            return [note(_RETURN, old), keeping, ast.Return(variable(_RESULT), **NOWHERE)]
        elif (
            isinstance(old, (ast.Assign, ast.AugAssign, ast.Expr))
            and not loops
            and old in function.body
        ):
            return [new, note(_LINE, old)]
        return new

    noted: ast.stmt = rebuilt(function, finish)
    return noted


def _returns_of(function: ast.FunctionDef) -> list[ast.Return]:
    return [node for node in body_nodes(function) if isinstance(node, ast.Return)]


def _loops_of(function: ast.FunctionDef) -> dict[ast.stmt, list[ast.stmt]]:
    """Return each of the function's loops, with those that are around it."""
    loops: list[ast.stmt] = [node for node in body_nodes(function) if isinstance(node, LOOPS)]
    inside = {loop: set(ast.walk(loop)) - {loop} for loop in loops}
    return {loop: [outer for outer in loops if loop in inside[outer]] for loop in loops}


def _with_finally(body: list[ast.stmt], last: ast.stmt) -> ast.stmt:
    """Return a statement that runs the body, then `last` however the body ends."""
    return ast.Try(body, [], [], [last], **NOWHERE)


def _replayed_rows(runner: FunctionRunner, program: Program, given: Given) -> Any:
    """Run the call or the session, and return the rows as the worker sent them."""
    if not isinstance(given, Script):
        batch = runner.workers.replay(_traced(program), given)
        return batch.outcomes[0].value if batch else []
    code = "\n".join(command.code for command in given)
    keys = [key for command in given for key in command.keys]
    whole = Command(f"{TRACED}(exec, {_TURN_LIMIT})({code!r}, globals())", shows=True, keys=keys)
    batch = runner.workers.replay(program, Script([whole]))
    return batch.outcomes[0].value.steps[0] if batch else []


def _traced(program: Program) -> Program:
    """Return the same program, whose function gives its rows in place of its result."""
    line = Runnable(parse(f"{_ENTRY} = {TRACED}({program.function}, {_TURN_LIMIT})"), "<trace>")
    step = Code(len(program.steps), program.file, line, None)
    return program._replace(function=_ENTRY, steps=[*program.steps, step])


def _decoded_row(event: Any, line: Any, cells: Any) -> _Row:
    values = {
        str(name)[:40]: decode_untrusted(text.encode()) if text else ...
        for name, text in cells.items()
    }
    return _Row(str(event), int(line), values)


def _needs_its_exit(problem: Problem, call: Counterexample, function: ast.FunctionDef) -> bool:
    """Tell whether no line is known, and it would help to know where the call ends."""
    if isinstance(call.given, Script) or problem.place or call.raised_at:
        return False
    is_unexplained = problem.mistake in _UNEXPLAINED
    return call.got == "None" or (is_unexplained and len(_returns_of(function)) > 1)


def _at_its_exit(problem: Problem, piece: Piece, rows: Sequence[_Row]) -> Problem:
    """Point the problem at the `return` that answered, or at the end of the function."""
    if not rows or rows[-1].event != _END or _count_calls(rows) > 1:
        return problem
    lines = [row.line for row in rows if row.event == _RETURN and piece.first <= row.line]
    place = piece.block.place(lines[-1] if lines else piece.last)
    fact = "elle arrive au bout sans rencontrer de return"
    if lines:
        fact = f"c'est le return de la ligne {place.line} qui répond"
    if problem.mistake not in _UNEXPLAINED:
        return problem._replace(place=place)
    explanation = f"{without_its_questions(problem.explanation)} Sur cet appel, {fact}."
    return problem._replace(explanation=explanation, place=place)


def _table_of(function: ast.FunctionDef, rows: Sequence[_Row], is_entry: bool) -> Trace | None:
    """Draw the table.

    The arguments that the report already shows are left out, unless they change.
    """
    is_one_call = is_entry and _count_calls(rows) == 1
    columns = [
        name for name in _variables(rows) if not (is_one_call and _is_already_shown(name, rows))
    ]
    columns = _most_changing(columns, rows)
    lines: list[list[str]] = []
    places: list[int] = []
    rows = [row for row in rows if row.event != _RETURN]
    for row, label in zip(rows, _labels(function, rows)):
        values = {name: each for name, each in row.values.items() if not isinstance(each, Opaque)}
        cells = [_value_text(values[name]) if name in values else "" for name in columns]
        is_new = any(cells) and not (lines and cells == lines[-1][1:])
        if is_new or row.event == _TURN or (row.event == _CALL and not is_one_call):
            lines.append([label, *cells])
            places.append(0 if row.event == _END else row.line)
    if not (lines and columns):
        return None
    has_ended = rows[-1].event == _END
    if len(lines) > _FIRST_ROWS + _LAST_ROWS:
        last = len(lines) - _LAST_ROWS if has_ended else len(lines)
        lines[_FIRST_ROWS:last] = [["…", *("" for _ in columns)]]
        places[_FIRST_ROWS:last] = [0]
    return Trace(f"{function.name}, pas à pas", ["", *columns], lines, lines=places)


def _count_calls(rows: Sequence[_Row]) -> int:
    return sum(row.event == _CALL for row in rows)


def _variables(rows: Sequence[_Row]) -> list[str]:
    """List the variables in the order in which they get a value, without functions and modules."""
    pairs = [pair for row in rows for pair in row.values.items()]
    return list(dict.fromkeys(name for name, value in pairs if not isinstance(value, Opaque)))


def _most_changing(columns: list[str], rows: Sequence[_Row]) -> list[str]:
    """Keep the columns that take the most values, where there are too many."""
    counts = {name: len({repr(row.values.get(name)) for row in rows}) for name in columns}
    kept = sorted(columns, key=lambda name: -counts[name])[:_MAX_COLUMNS]
    return [name for name in columns if name in kept]


def _is_already_shown(name: str, rows: Sequence[_Row]) -> bool:
    """Tell whether it is the result, or an argument that never changes."""
    if name == _RESULT:
        return True
    first = rows[0].values
    return name in first and all(row.values.get(name) == first[name] for row in rows)


def _labels(function: ast.FunctionDef, rows: Sequence[_Row]) -> Iterator[str]:
    """Yield the first cell of each row, which says when it was noted."""
    loops = _loops_of(function)
    outer = {loop.lineno: [each.lineno for each in around] for loop, around in loops.items()}
    turns: dict[int, int] = {}
    calls, running = 0, []
    is_one_call = _count_calls(rows) == 1
    for event, line, _ in rows:
        where = f"ligne {line}, " if len(loops) > 1 else ""
        if event == _TURN:
            turns = {
                each: count for each, count in turns.items() if line not in outer.get(each, [])
            }
            turns[line] = turns.get(line, 0) + 1
            yield f"{'  ' * len(outer.get(line, []))}{where}tour {turns[line]}"
        elif event == _CALL:
            turns, calls = {}, calls + 1
            running.append(calls)
            yield f"appel {calls}"
        elif event == _END and running and not is_one_call:
            yield f"fin de l'appel {running.pop()}"
        else:
            labels = {_BEFORE: f"{where}avant la boucle", _LINE: f"ligne {line}"}
            yield labels.get(event, "à la fin")


def _value_text(value: object) -> str:
    if isinstance(value, float):
        near = round(value, 4) if abs(value) >= 0.01 else float(f"{value:.3g}")
        return repr(value) if len(repr(value)) <= len(repr(near)) + 1 else f"~{near}"
    return _TOO_BIG if value is ... else shorten(literal(value), _MAX_CELL_LENGTH)
