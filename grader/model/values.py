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
_SPECIAL_FLOATS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_CONSTANTS = {None: "null", True: "true", False: "false"}
_TAGS: dict[type, str] = {tuple: "t", set: "s", frozenset: "f", dict: "d"}
_PLAIN_TYPES = (str, int, float, list, tuple, set, frozenset, dict)


class TooBigError(Exception):
    """The value has too many items or levels, or contains itself."""


class Opaque:
    """Stands for a value that is not plain data, such as a generator. It is never right."""

    def __init__(self, kind: str) -> None:
        self.kind = str(kind)

    def __repr__(self) -> str:
        return f"<objet {self.kind}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Opaque) and other.kind == self.kind

    def __hash__(self) -> int:
        return hash(self.kind)


def encode(value: object, room: int = MAX_ITEMS) -> str:
    """JSON text for what `value` holds. Read it with `json.loads(text, object_hook=revive)`."""
    return _Encoder(min(room, MAX_ITEMS)).encode(value, MAX_DEPTH)


class _Encoder:
    def __init__(self, room: int) -> None:
        self.room = room

    def encode(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind is float:
            text = repr(value)
            return _SPECIAL_FLOATS.get(text, text)
        if kind is int:
            return self._integer(value)
        if kind is str:
            self._spend_characters(len(value))
            return _quote(value)
        if value is None or kind is bool:
            return _CONSTANTS[value]
        if depth == 0:
            raise TooBigError
        if kind is list or kind in _TAGS:
            return self._collection(value, depth)
        return self._object(value, depth)

    def _integer(self, value: int) -> str:
        if value.bit_length() >= 64:
            self._spend_characters(4 * value.bit_length())  # long numbers are slow to write
        return repr(value)

    def _collection(self, value: Any, depth: int) -> str:
        kind = type(value)
        self.room -= len(value)
        if self.room < 0:
            raise TooBigError
        items = map(list, value.items()) if kind is dict else value
        texts = [self.encode(item, depth - 1) for item in items]
        if kind in (set, frozenset):
            texts.sort()
        array = f"[{','.join(texts)}]"
        return array if kind is list else _tagged(_TAGS[kind], array)

    def _object(self, value: Any, depth: int) -> str:
        if type(value) is complex:
            return _tagged("c", self.encode([value.real, value.imag], depth))
        held = _held(value)
        if type(held) is Opaque:
            return _tagged("o", _quote(held.kind[:60]))
        return self.encode(held, depth - 1)

    def _spend_characters(self, count: int) -> None:
        self.room -= count // 16
        if self.room < 0 or count > MAX_ITEMS:
            raise TooBigError


def _tagged(tag: str, text: str) -> str:
    return f'{{"{tag}":{text}}}'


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
    for base in _PLAIN_TYPES:
        if issubclass(kind, base):
            return str.__str__(value) if base is str else base(value)
    return Opaque(kind.__name__)


def revive(tagged: dict[str, Any]) -> Any:
    """The `object_hook` that undoes `encode`. Other objects are left as they are."""
    if len(tagged) != 1:
        return tagged
    [(tag, held)] = tagged.items()
    if tag not in _REVIVERS:
        return tagged
    if tag in ("s", "f", "d") and len(held) > 64:
        keys = [pair[0] for pair in held] if tag == "d" else held
        if 2 * len(set(map(hash, keys))) < len(keys):
            raise ValueError("keys forged to share a hash would take quadratic time")
    return _REVIVERS[tag](held)


_REVIVERS: dict[str, Any] = {
    **{tag: kind for kind, tag in _TAGS.items()},
    "c": lambda parts: complex(*parts),
    "o": Opaque,
}
