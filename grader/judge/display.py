"""Write calls and values as a pupil would type them."""

from __future__ import annotations

from typing import Any

from grader.judge.points import alters
from grader.model import Case, Origin, Outcome
from grader.result import Counterexample
from grader.text import shorten


def literal(value: Any) -> str:
    """`repr`, but the same on every run, whatever the order of a set."""
    if isinstance(value, (set, frozenset)) and value:
        return "{" + ", ".join(sorted(map(literal, value))) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(literal, value)) + "," * (len(value) == 1) + ")"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(key)}: {literal(item)}" for key, item in value.items()) + "}"
    return repr(value)


def call(name: str, arguments: list[Any]) -> str:
    return f"{name}({', '.join(map(literal, arguments))})"


def size(arguments: list[Any]) -> tuple[int, str]:
    """Smaller is easier to read."""
    text = call("", arguments)
    return len(text), text


def clutter(case: Case) -> int:
    """Of two cases of about the same size, one that was written or shrunk has the plainer values."""
    return size(case.arguments)[0] + {Origin.EXAMPLE: 0, Origin.EDGE: 0, Origin.WITNESS: 1}.get(case.origin, 5)


def counterexample(name: str, case: Case, outcome: Outcome) -> Counterexample:
    answers = [literal(answer) for answer in case.answers]
    expected = " ou ".join(answers[:3] + ["…"] * (len(answers) > 3)) or "un résultat conforme à l'énoncé"
    if outcome.failure:
        got = "aucun résultat" if outcome.failure.stops else f"une erreur ({outcome.failure.kind})"
        got = "aucun résultat" if outcome.failure.kind in ("InputCalled", "SandboxRefusal") else got
    else:
        got = shorten(literal(outcome.value), max(300, 2 * len(expected)))
    return Counterexample(call(name, case.arguments), expected, got)


def alteration(parameters: list[str], case: Case, outcome: Outcome) -> str:
    """A sentence on the argument that the call changed, or nothing."""
    for name, before, after in zip(parameters, case.arguments, outcome.after or []):
        if alters(case._replace(arguments=[before]), Outcome(after=[after])):
            return f"Après l'appel, l'argument {name} vaut {shorten(literal(after), 200)}."
    return ""
