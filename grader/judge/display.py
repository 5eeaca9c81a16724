"""Write calls, values and sessions as a pupil would type them, and pick the plainest case."""

from __future__ import annotations

import itertools
import re
from typing import Any, Sequence

from grader.judge.outputs import Output
from grader.model.case import Case, Command, Origin
from grader.model.exercise import Form, Signature
from grader.model.values import Instance, Printed, Raised

# Of two cases of about the same size, one that was written or shrunk has the plainer values.
_HANDICAPS = {
    Origin.EXAMPLE: 0,
    Origin.EDGE: 0,
    Origin.WITNESS: 1,
    Origin.DRAWN: 5,
    Origin.SECOND: 5,
}
# In characters: how much longer a case may be, to have no empty argument, and so on.
_EMPTY, _SINGLE, _FLAT = 200, 25, 10
_SHORT = 55
_LONG = 300  # characters, beyond which an argument is abridged
_LONG_RUN = 5
_COLLECTIONS = (list, tuple, set, frozenset, dict, str)
TRACEBACK = "Traceback (most recent call last):"
KEYS = "clavier"


def literal(value: Any) -> str:
    """Write a value as `repr` does, but the same on every run, whatever the order of a set."""
    if isinstance(value, (set, frozenset)) and value:
        return "{" + ", ".join(sorted(map(literal, value))) + "}"
    if isinstance(value, list):
        return f"[{_items(value)}]"
    if isinstance(value, tuple):
        return f"({_items(value)},)" if len(value) == 1 else f"({_items(value)})"
    if isinstance(value, dict):
        pairs = [f"{literal(key)}: {literal(item)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, Instance):
        fields = [f"{name}={literal(each)}" for name, each in value.attributes.items()]
        return f"{value.kind}({', '.join(fields)})"
    return repr(value)


def _items(values: Any) -> str:
    return ", ".join(map(literal, values))


def call(name: str, arguments: list[Any]) -> str:
    return f"{name}({_items(arguments)})"


def abridged_call(name: str, arguments: list[Any]) -> str:
    """Write a call for a reader: `f([0] * 400 + [1])`, or without the middle of a long list."""
    return f"{name}({', '.join(map(_abridged, arguments))})"


def _abridged(value: Any) -> str:
    text = literal(value)
    if len(text) <= _LONG or not isinstance(value, (list, str)):
        return text
    by_runs = _by_runs(value)
    if len(by_runs) <= _LONG:
        return by_runs
    if len(value) < _LONG // _LONG_RUN:  # each of its items may matter
        return text
    if isinstance(value, str):
        return f"{value[:60]!r} … {value[-20:]!r} ({len(value)} caractères)"
    return f"[{_items(value[:8])}, …, {_items(value[-3:])}] ({len(value)} éléments)"


def _by_runs(value: Any) -> str:
    """Write a list or a text as a sum, in which an item that repeats is multiplied."""
    terms, start, rank = [], 0, 0
    for _, run in itertools.groupby(map(literal, value)):
        count = len(list(run))
        if count >= _LONG_RUN:
            terms += [literal(value[start:rank])] if start < rank else []
            terms.append(f"{literal(value[rank : rank + 1])} * {count}")
            start = rank + count
        rank += count
    return " + ".join([*terms, literal(value[start:])] if start < rank else terms)


def identity(case: Case) -> str:
    """Write out what a case asks."""
    if not case.script:
        return call("", case.arguments)
    return "\n".join(" ".join([command.code, *command.keys]) for command in case.script)


def length(case: Case) -> int:
    return len(identity(case))


def size(case: Case) -> tuple[int, str]:
    """Return a key that sorts cases from the shortest, with no ties."""
    text = identity(case)
    return len(text), text


def clutter(case: Case) -> int:
    """Measure how little a case teaches: it is long, awkward, or too bare to be typical."""
    values = _all_values(case.arguments)
    return length(case) + _HANDICAPS[case.origin] + sum(map(_awkwardness, values)) + _bareness(case)


def plainest(cases: list[Case]) -> int:
    """Return the rank of the first with least clutter. They are nearly in order of size."""
    best, least = 0, clutter(cases[0])
    for rank, case in enumerate(cases):
        if not (case.origin.is_written or case.script) and length(case) > least:
            break
        if clutter(case) < least:
            best, least = rank, clutter(case)
    return best


def is_plain(case: Case) -> bool:
    """Tell whether a case is too plain to be worth half a second's search for a better one."""
    is_small = length(case) <= _SHORT or case.origin is Origin.WITNESS
    return is_small and all(_awkwardness(value) <= 1 for value in _all_values(case.arguments))


def has_an_empty_argument(case: Case) -> bool:
    return any(isinstance(each, _COLLECTIONS) and not each for each in case.arguments)


def _bareness(case: Case) -> int:
    if has_an_empty_argument(case):
        return _EMPTY
    lengths = [len(each) for each in case.arguments if isinstance(each, _COLLECTIONS)]
    values = _all_values(case.arguments)
    numbers = [value for value in values if isinstance(value, (int, float))]
    is_flat = len(numbers) > 1 and len(set(numbers)) == 1
    return _SINGLE * (max(lengths, default=2) == 1) + _FLAT * is_flat


def _all_values(value: Any) -> list[Any]:
    if isinstance(value, dict):
        value = list(value.items())
    if not isinstance(value, (list, tuple, set, frozenset)):
        return [value]
    return [leaf for item in value for leaf in _all_values(item)]


def _awkwardness(value: object) -> int:
    """Rate a value: `'7'` looks like a number, and `-9000` or `0.25` are hard to work out."""
    if isinstance(value, str):
        return 0 if value.isalpha() and value.isascii() else 5
    if isinstance(value, float):
        return 4
    return 3 * (abs(value) > 10) + (value < 0) if isinstance(value, int) else 0


def renamed(signature: Signature, text: str, name: str) -> str:
    """Call the exercise's function by the pupil's name for it, in some code."""
    return re.sub(rf"(?<![\w.]){signature.name}(?=\()", name, text)


def keys_of(keys: Sequence[str]) -> str:
    """List what is typed, in quotes where the entries could not be told apart without."""
    return ", ".join(
        key if re.fullmatch(r"[\w.+-]+( [\w.+-]+)*", key) else repr(key) for key in keys
    )


def typed(signature: Signature, name: str, command: Command) -> list[str]:
    """Return the lines of a command, as Python's console shows them."""
    if signature.form is Form.PROGRAM:
        return [f"{KEYS} : {keys_of(command.keys) or '(rien)'}"]
    first, *others = renamed(signature, command.code, name).split("\n")
    comment = f"  # {KEYS} : {keys_of(command.keys)}" if command.keys else ""
    return [f">>> {first}{comment}", *(f"... {line}" for line in others)]


def answered(step: Any) -> list[str]:
    """Return the lines that Python's console shows after a command."""
    if isinstance(step, Raised):
        return [TRACEBACK, step.kinds[0]]
    if isinstance(step, Printed):
        return [*Output.of(step.text).lines, *answered(step.value)]
    return [] if step is None else [literal(step)]


def dialogue(
    signature: Signature, name: str, script: Sequence[Command], steps: Sequence[Any]
) -> list[str]:
    """Write a session as in Python's console. A command that has no step is left unanswered."""
    lines = []
    for rank, command in enumerate(script):
        lines += typed(signature, name, command)
        lines += answered(steps[rank]) if rank < len(steps) else []
    return lines
