"""Plain values as JSON: the one form in which results cross the pipe and cases are stored.

The worker loads this module at each start, so it imports next to nothing.
"""

from __future__ import annotations

from _json import encode_basestring_ascii as _quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_ITEMS = 50_000
MAX_DEPTH = 60
_SPECIAL = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


class TooBigError(Exception):
    """The value has too many items or levels, or contains itself."""


class Opaque:
    """Stands for a value that is not plain data, such as a generator. It is never a right answer."""

    def __init__(self, kind: str) -> None:
        self.kind = str(kind)

    def __repr__(self) -> str:
        return f"<objet {self.kind}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and other.kind == self.kind

    def __hash__(self) -> int:
        return hash(self.kind)


def encode(value: object) -> str:
    """JSON text for what `value` holds. Read it with `json.loads(text, object_hook=revive)`."""
    return _encode(value, MAX_DEPTH, [MAX_ITEMS])


def _encode(value: Any, depth: int, budget: list[int]) -> str:
    kind = type(value)
    if kind is float:
        text = repr(value)
        return _SPECIAL.get(text, text)
    if kind is int and value.bit_length() < 64:
        return repr(value)
    if value is None or kind is bool:
        return "null" if value is None else "true" if value else "false"
    if kind is str or kind is int:
        size = len(value) if kind is str else value.bit_length() * 4
        budget[0] -= size // 16
        if budget[0] < 0 or size > MAX_ITEMS:
            raise TooBigError
        return _quote(value) if kind is str else repr(value)
    if depth == 0:
        raise TooBigError
    if kind in (list, tuple, set, frozenset, dict):
        budget[0] -= len(value)
        if budget[0] < 0:
            raise TooBigError
        items = [list(pair) for pair in value.items()] if kind is dict else value
        texts = [_encode(item, depth - 1, budget) for item in items]
        body = ",".join(sorted(texts) if kind in (set, frozenset) else texts)
        return f"[{body}]" if kind is list else f'{{"{kind.__name__[0]}":[{body}]}}'
    if kind is complex:
        return f'{{"c":{_encode([value.real, value.imag], depth, budget)}}}'
    held = _held(value)
    return f'{{"o":{_quote(held.kind[:60])}}}' if type(held) is Opaque else _encode(held, depth - 1, budget)


def _held(value: Any) -> object:
    """What a NumPy value, a fraction or a subclass of a plain type holds."""
    kind = type(value)
    library = str(kind.__module__).partition(".")[0]
    if kind is Opaque:
        return value
    if library in ("numpy", "pandas") and hasattr(value, "tolist"):
        if value.size > MAX_ITEMS:
            raise TooBigError
        return value.tolist()
    if library in ("fractions", "decimal", "statistics") and hasattr(value, "__float__"):
        return float(value)
    for base in (str, int, float, list, tuple, set, frozenset, dict):
        if issubclass(kind, base):
            return str.__str__(value) if base is str else base(value)
    return Opaque(kind.__name__)


def revive(tagged: dict[str, Any]) -> Any:
    """The `object_hook` that undoes `encode`. Objects with several keys are left as they are."""
    if len(tagged) != 1:
        return tagged
    [(tag, held)] = tagged.items()
    if tag in ("s", "f", "d") and len(held) > 64:
        keys = [pair[0] for pair in held] if tag == "d" else held
        if 2 * len(set(map(hash, keys))) < len(keys):
            raise ValueError("keys forged to share a hash would take quadratic time")
    return _REVIVERS[tag](held)


_REVIVERS: dict[str, Any] = {
    "t": tuple,
    "s": set,
    "f": frozenset,
    "d": dict,
    "c": lambda parts: complex(*parts),
    "o": Opaque,
}
