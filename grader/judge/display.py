"""Write calls and values as a pupil would type them, and say which is the easier to read."""

from __future__ import annotations

from typing import Any

from grader.model.case import Case, Origin

# Of two cases of about the same size, one that was written or shrunk has the plainer values.
_HANDICAPS = {
    Origin.EXAMPLE: 0,
    Origin.EDGE: 0,
    Origin.WITNESS: 1,
    Origin.DRAWN: 5,
    Origin.SECOND: 5,
}


def literal(value: Any) -> str:
    """`repr`, but the same on every run, whatever the order of a set."""
    if isinstance(value, (set, frozenset)) and value:
        return "{" + ", ".join(sorted(map(literal, value))) + "}"
    if isinstance(value, list):
        return f"[{_items(value)}]"
    if isinstance(value, tuple):
        return f"({_items(value)},)" if len(value) == 1 else f"({_items(value)})"
    if isinstance(value, dict):
        pairs = [f"{literal(key)}: {literal(item)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    return repr(value)


def _items(values: Any) -> str:
    return ", ".join(map(literal, values))


def call(name: str, arguments: list[Any]) -> str:
    return f"{name}({_items(arguments)})"


def length(case: Case) -> int:
    return len(call("", case.arguments))


def size(case: Case) -> tuple[int, str]:
    """An order with no ties, from the shortest."""
    text = call("", case.arguments)
    return len(text), text


def clutter(case: Case) -> int:
    return length(case) + _HANDICAPS[case.origin]
