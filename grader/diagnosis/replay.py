"""Run a failing call again, and note one function's variables as it goes."""

from __future__ import annotations

import ast
from typing import Any, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.common.text import shorten
from grader.execution.runs import FunctionRunner
from grader.instrument.turns import metered, note, with_definitions_rebuilt
from grader.judge.display import literal
from grader.model.case import Command, Given, Script
from grader.model.exercise import Exercise
from grader.model.result import Problem
from grader.model.runnable import Runnable
from grader.model.trees import NOWHERE, rebuilt, variable
from grader.runner.protocol import MALFORMED, Code, Program, decode_untrusted
from grader.submission.linking import LinkedFunction
from grader.submission.names import LOOPS, body_nodes, methods_of
from grader.submission.pieces import Piece
from grader.submission.splitting import parse
from grader.worker.meter import TRACED

CALL, BEFORE, TURN, LINE, RETURN, END = "call", "before", "turn", "line", "return", "end"
RESULT = "(renvoie)"  # no variable of the pupil's can have this name

_TURN_LIMIT = 100_000
_ENTRY = "__rows_of_the_call__"
_MAX_CELL_LENGTH = 40
_TOO_BIG = "(trop long)"


class Row(NamedTuple):
    """The function's variables at one moment of the call."""

    event: str
    line: int
    values: dict[str, Any]  # one that was too big to be sent is `...`


class Replay(NamedTuple):
    """A function, and its rows during one call."""

    function: ast.FunctionDef
    rows: Sequence[Row]

    @property
    def is_one_call(self) -> bool:
        return sum(row.event == CALL for row in self.rows) == 1

    def loops(self) -> dict[int, list[int]]:
        """Return the line of each loop, with those of the loops around it."""
        found = _loops_of(self.function).items()
        return {loop.lineno: [each.lineno for each in around] for loop, around in found}

    def labels(self) -> Iterator[str]:
        """Yield the words that say when each row was noted."""
        outer = self.loops()
        turns: dict[int, int] = {}
        calls, running = 0, []
        is_one_call = self.is_one_call
        for event, line, _ in self.rows:
            where = f"ligne {line}, " if len(outer) > 1 else ""
            if event == TURN:
                turns = {
                    each: count for each, count in turns.items() if line not in outer.get(each, [])
                }
                turns[line] = turns.get(line, 0) + 1
                yield f"{'  ' * len(outer.get(line, []))}{where}tour {turns[line]}"
            elif event == CALL:
                turns, calls = {}, calls + 1
                running.append(calls)
                yield f"appel {calls}"
            elif event == END and running and not is_one_call:
                yield f"fin de l'appel {running.pop()}"
            else:
                labels = {BEFORE: f"{where}avant la boucle", LINE: f"ligne {line}"}
                yield labels.get(event, "à la fin")


def replayed(
    runner: FunctionRunner,
    linked: LinkedFunction,
    exercise: Exercise,
    function: ast.FunctionDef,
    given: Given,
) -> Replay | None:
    """Make a call, and follow one of its functions. No reference shares its interpreter."""
    try:
        program = runner.program(_with_notes(linked, function), exercise)
        rows = [_decoded_row(*each) for each in _replayed_rows(runner, program, given)]
    except (SyntaxError, *MALFORMED):  # too many loops in each other, or a call that was stopped
        return None
    return Replay(function, rows)


def function_to_follow(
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
    loops, returns = _loops_of(function), returns_of(function)

    def finish(new: Any, old: ast.AST) -> Any:
        new = metered(new, old)
        if old is function:
            new.body = [note(CALL, function), _with_finally(new.body, note(END, function))]
        elif isinstance(old, LOOPS) and old in loops:
            new.body = [_with_finally(new.body, note(TURN, old))]
            return new if loops[old] else [note(BEFORE, old), new]
        elif isinstance(old, ast.Return) and old in returns:
            result = ast.Name(RESULT, ast.Store(), **NOWHERE)
            keeping = ast.Assign([result], new.value or ast.Constant(None, **NOWHERE), **NOWHERE)
            return [note(RETURN, old), keeping, ast.Return(variable(RESULT), **NOWHERE)]
        elif (
            isinstance(old, (ast.Assign, ast.AugAssign, ast.Expr))
            and not loops
            and old in function.body
        ):
            return [new, note(LINE, old)]
        return new

    noted: ast.stmt = rebuilt(function, finish)
    return noted


def returns_of(function: ast.FunctionDef) -> list[ast.Return]:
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


def _decoded_row(event: Any, line: Any, cells: Any) -> Row:
    values = {
        str(name)[:40]: decode_untrusted(text.encode()) if text else ...
        for name, text in cells.items()
    }
    return Row(str(event), int(line), values)


def value_text(value: object) -> str:
    if isinstance(value, float):
        near = round(value, 4) if abs(value) >= 0.01 else float(f"{value:.3g}")
        return repr(value) if len(repr(value)) <= len(repr(near)) + 1 else f"~{near}"
    return _TOO_BIG if value is ... else shorten(literal(value), _MAX_CELL_LENGTH)
