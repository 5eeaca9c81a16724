"""Drawn objects. One is never made here: it is the code that would make it, in a session."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

from grader.judge.display import literal
from grader.model.values import MAX_ITEMS, TooBigError, encode


@dataclass(frozen=True, eq=False)
class Built:
    kind: str
    arguments: tuple[Any, ...] = ()
    filling: tuple[tuple[str, Any], ...] = ()  # methods to call next, each with its argument

    def __repr__(self) -> str:
        """As a line of `entrees` would write it."""
        made = call_of(self.kind, self.arguments)
        if not self.filling:
            return made
        method = self.filling[0][0]
        return f"garni({made}, {method!r}, {[x for name, x in self.filling if name == method]!r})"

    def lines(self, name: str) -> list[str]:
        calls = [call_of(f"{name}.{method}", [value]) for method, value in self.filling]
        return [f"{name} = {call_of(self.kind, self.arguments)}", *calls]


class _Code(str):
    __repr__ = str.__str__


def call_of(name: str, arguments: Any) -> str:
    return f"{name}({', '.join(map(code_of, arguments))})"


def code_of(value: Any) -> str:
    return literal(_writable(value))


def _writable(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return _Code(f"float('{value}')")
    if isinstance(value, Built) and value.filling:
        raise ValueError("un objet garni ne peut être qu'un argument de la fonction, à lui seul")
    if isinstance(value, frozenset):
        return _Code(f"frozenset({code_of(set(value))})")
    if isinstance(value, (list, tuple, set)):
        return type(value)(map(_writable, value))
    if isinstance(value, dict):
        return {key: _writable(item) for key, item in value.items()}
    return value


def _parts(value: Any) -> list[Any]:
    """Itself, and all that it holds."""
    if isinstance(value, dict):
        return [value, *_parts(list(value.values()))[1:]]
    if isinstance(value, (list, tuple)):
        return [value, *(part for item in value for part in _parts(item))]
    return [value]


def holds_an_object(value: Any) -> bool:
    return any(isinstance(part, Built) for part in _parts(value))


def can_change(value: Any) -> bool:
    return any(isinstance(part, (list, dict, set, Built)) for part in _parts(value))


def is_plain_data(value: Any, room: int = MAX_ITEMS) -> bool:
    """Whether it can be sent whole: it fits in `room` items, and holds no opaque object."""
    try:
        return '{"o":' not in encode(value, room)
    except TooBigError:
        return False
