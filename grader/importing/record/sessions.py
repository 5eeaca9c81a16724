"""Make sessions of the recorded steps, write them as doctests, and choose those that pupils see."""

from __future__ import annotations

import ast
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from grader.authoring.doctests import MESSAGE, names_bound, names_read
from grader.importing.read.prose import without_private_notes
from grader.importing.read.sections import Material
from grader.importing.record.dependencies import RecordedStep
from grader.judge.display import KEYS, TRACEBACK, keys_of
from grader.model.trees import name_of, rebuilt

_MAX_STEPS = 300  # in one session
_MAX_PER_LINE, _ROOM_PER_LINE = 400, 40_000  # the sessions and the characters of one loop's test
_MAX_EXAMPLES, _MAX_EXAMPLE = 8, 1200
_EXAMPLES_AMONG_SECRETS = 2
_FEW_TURNS = 5  # a loop that has more gives no example
_MAX_ANNOUNCED = 1000


class RecordedSession(NamedTuple):
    """Steps that stand alone, and that end with a test."""

    steps: list[RecordedStep]

    @property
    def entered(self) -> list[str]:
        """Return what it calls of the pupil's code."""
        return list(dict.fromkeys(name for step in self.steps for name in step.entered))

    @property
    def last(self) -> RecordedStep:
        return self.steps[-1]

    @property
    def text(self) -> str:
        """Return it as a doctest."""
        return "\n".join(line for step in self.steps for line in _lines(step))

    @property
    def identity(self) -> str:
        """Return a text that is the same for two sessions that ask the same."""
        return repr([(ast.unparse(step.node), step.keys) for step in self.steps])


def sessions_of(chains: list[list[RecordedStep]], material: Material) -> list[RecordedSession]:
    """Return the sessions that test something of the pupil's, each once."""
    kept: dict[str, RecordedSession] = {}
    for session in filter(None, (_session(steps, material) for steps in chains)):
        known = kept.setdefault(session.identity, session)
        for step, again in zip(known.steps, session.steps):
            step.message = step.message or again.message
            step.is_public = step.is_public or again.is_public
    return _with_fewer_repeats(sorted(kept.values(), key=lambda each: each.last.number), material)


def _session(steps: list[RecordedStep], material: Material) -> RecordedSession | None:
    """Return a chain's steps up to its last test that can be kept, or None if there is none."""
    flawed = next((rank for rank, step in enumerate(steps) if step.flaw), None)
    why = "il a trop d'étapes" if flawed is None else steps[flawed].flaw
    end = min(len(steps) if flawed is None else flawed, _MAX_STEPS)
    for step in (each for each in steps[end:] if each.is_a_test):
        material.note(step.path, step.line, f"ce test n'est pas repris, car {why}")
    tests = [rank for rank, step in enumerate(steps[:end]) if step.is_a_test]
    if not tests:
        return None
    copies = [replace(step) for step in steps[: tests[-1] + 1]]
    for step in (each for each in copies if without_private_notes(each.message)[1]):
        said = "le message de ce test n'est pas repris : il semble privé"
        material.note(step.path, step.line, said)
        step.message = ""
    session = RecordedSession(_without_temporaries(copies))
    return session if session.entered else None


def _without_temporaries(steps: list[RecordedStep]) -> list[RecordedStep]:
    """Write `t = [1]`, `r = f(t)` and `r` as `f([1])`."""
    for step in list(steps):
        name = name_of(step.node.targets[0]) if isinstance(step.node, ast.Assign) else ""
        later = steps[steps.index(step) + 1 :]
        readers = [each for each in later if name in names_read(each.node)]
        if not name or len(readers) != 1 or len(vars(step.node)["targets"]) > 1 or step.raises:
            continue
        [reader] = readers
        is_next = reader is later[0] and not reader.entered and not step.is_a_test
        is_rebound = any(name in names_bound(each.node) for each in later)
        if (step.is_a_value or is_next) and not is_rebound and _substitute(reader, name, step):
            steps.remove(step)
    return steps


def _substitute(reader: RecordedStep, name: str, step: RecordedStep) -> bool:
    """Put a step's value in the place of its name in `reader`, and tell whether that was done."""
    node = reader.node
    uses = [each for each in ast.walk(node) if name_of(each) == name]
    inner_scopes = (ast.comprehension, ast.Lambda)
    is_evaluated_once = not any(isinstance(each, inner_scopes) for each in ast.walk(node))
    if len(uses) != 1 or not isinstance(node, (ast.Expr, ast.Assign)) or not is_evaluated_once:
        return False
    if uses[0] not in ast.walk(node.value):
        return False
    value = vars(step.node)["value"]
    reader.node = rebuilt(node, lambda new, old: value if old is uses[0] else new)
    reader.keys, reader.entered = step.keys + reader.keys, step.entered + reader.entered
    return True


def _with_fewer_repeats(
    sessions: list[RecordedSession], material: Material
) -> list[RecordedSession]:
    """Keep an even spread of the sessions that one line has made too many of."""
    by_line = defaultdict(list)
    for session in sessions:
        by_line[session.last.path, session.last.line].append(session)
    dropped: set[int] = set()
    for (path, line), same in by_line.items():
        size = sum(len(each.text) for each in same)
        count = max(1, min(_MAX_PER_LINE, len(same) * _ROOM_PER_LINE // size))
        if count < len(same):
            kept = {id(same[rank * len(same) // count]) for rank in range(count)}
            dropped |= set(map(id, same)) - kept
            material.note(path, line, f"ce test est fait {len(same)} fois : {count} sont repris")
    return [each for each in sessions if id(each) not in dropped]


def shown_and_hidden(
    sessions: Sequence[RecordedSession], has_public_tests: bool
) -> tuple[str, str]:
    """Return the examples and the hidden tests. With no public test, the first ones are shown."""
    turns = Counter((each.last.path, each.last.line) for each in sessions)
    short = [
        x
        for x in sessions
        if len(x.text) < _MAX_EXAMPLE and turns[x.last.path, x.last.line] <= _FEW_TURNS
    ]
    shown = [each for each in short if each.last.is_public][:_MAX_EXAMPLES]
    if not (shown or has_public_tests):
        shown = [each for each in short if "def " not in each.text][:_EXAMPLES_AMONG_SECRETS]
    hidden = [each for each in sessions if each not in shown]
    begun = [_public_start(each) for each in hidden] if len(shown) < _MAX_EXAMPLES else []
    shown += [each for each in begun if each.entered and len(each.text) < _MAX_EXAMPLE][:1]
    return "\n".join(each.text for each in shown), "\n".join(each.text for each in hidden)


def _public_start(session: RecordedSession) -> RecordedSession:
    """Return the public steps of a session that hidden tests carry on."""
    public = [n for n, step in enumerate(session.steps) if step.is_public and step.is_a_test]
    return RecordedSession(
        session.steps[: public[-1] + 1] if public and not session.last.is_public else []
    )


def _lines(step: RecordedStep) -> list[str]:
    first, *others = ast.unparse(ast.fix_missing_locations(step.node)).split("\n")
    lines = [f">>> {first}", *(f"... {line}" for line in others if line.strip())]
    if step.keys:
        lines[-1] += f"  # {KEYS} : {keys_of(step.keys)}"
    if step.message:
        lines[-1] += f"  # {MESSAGE} : {step.message}"
    if step.raises:
        return [*lines, TRACEBACK, step.raises]
    is_an_output = bool(step.entered) and "\n" in step.announced
    is_readable = step.announced and (len(step.announced) <= _MAX_ANNOUNCED or is_an_output)
    return [*lines, *step.announced.split("\n")] if is_readable else lines
