"""Plain values as JSON: the one form in which results cross the pipe and cases are stored.

The worker loads this module at each start, so it imports next to nothing.
"""

from __future__ import annotations

import marshal
from _json import encode_basestring_ascii as _quote

from grader.model import quantities

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Collection

KEY_PRESSED = "\0"  # in printed text, where a line was typed
MAX_ITEMS = 50_000
MAX_DEPTH = 60
_CHARACTERS_IN_AN_ITEM = 16
_INFINITY = float("inf")
_SPECIAL_FLOATS = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_CONSTANTS = {None: "null", True: "true", False: "false"}
_TAGS: dict[type, str] = {tuple: "t", set: "s", frozenset: "f", dict: "d"}
_PLAIN_TYPES = (str, int, float, list, tuple, set, frozenset, dict)
_HOLDS_QUANTITIES = b"\0"  # nothing that marshal writes starts so


class TooBigError(Exception):
    """The value has too many items or levels, or contains itself."""


class Record:
    """What is observed beside plain data. Its fields are in the order of its constructor's."""

    tag = ""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.tag)

    def __repr__(self) -> str:
        return f"{type(self).__name__}{tuple(vars(self).values())}"


class Opaque(Record):
    """A value of which only the type is known, such as a generator."""

    def __init__(self, kind: str) -> None:
        self.kind = str(kind)

    def __repr__(self) -> str:
        return f"<objet {self.kind}>"


class Instance(Record):
    """An object of a class that the teacher supplies."""

    tag = "i"

    def __init__(self, kind: str, attributes: dict[str, Any]) -> None:
        self.kind = str(kind)
        self.attributes = {str(name): value for name, value in attributes.items()}


class Raised(Record):
    """An exception, by the name of its class, then of those that it inherits from."""

    tag = "r"

    def __init__(self, kinds: list[str]) -> None:
        self.kinds = [str(kind)[:80] for kind in [kinds[0], *kinds[1:10]]]

    @classmethod
    def of(cls, error: BaseException) -> Raised:
        return cls([kind.__name__ for kind in type(error).__mro__[:-2]] or ["BaseException"])


class Printed(Record):
    """What a command prints, beside its value."""

    tag = "p"

    def __init__(self, text: str, value: Any) -> None:
        self.text = str(text)
        self.value = value


class Transcript(Record):
    """What each command of a session gives: a value, `Printed` or `Raised`."""

    tag = "T"

    def __init__(self, steps: list[Any]) -> None:
        self.steps = list(steps)


def encode(value: object, room: int = MAX_ITEMS, classes: Collection[str] = ()) -> str:
    """Return the JSON text of a value, which `json.loads(text, object_hook=revive)` reads.

    The objects of `classes` are written with their attributes.
    """
    return _Encoder(min(room, MAX_ITEMS), classes).encode(value, MAX_DEPTH)


class _Encoder:
    def __init__(self, room: int, classes: Collection[str]) -> None:
        self.room = room
        self._classes = classes

    def encode(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind is float:
            return repr(value) if -_INFINITY < value < _INFINITY else _SPECIAL_FLOATS[repr(value)]
        if kind is int:
            if value.bit_length() >= 64:
                self._spend_characters(4 * value.bit_length())  # long numbers are slow to write
            return repr(value)
        if kind is str:
            if len(value) >= _CHARACTERS_IN_AN_ITEM:
                self._spend_characters(len(value))
            return _quote(value)
        if value is None or kind is bool:
            return _CONSTANTS[value]
        if depth == 0:
            raise TooBigError
        if kind is list or kind in _TAGS:
            return self._collection(value, depth)
        return self._object(value, depth)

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
        if type(value) in _RECORDS:
            return _tagged(value.tag, self._collection(list(vars(value).values()), depth + 1))
        if quantities.kind_of(value):
            fields = quantities.fields_of(value)
            if fields:
                return _tagged("q", self._collection(fields, depth + 1))
            return self.encode(float("nan" if value.is_nan() else value), depth)
        held = _held(value)
        if type(held) is not Opaque:
            return self.encode(held, depth - 1)
        if held.kind in self._classes and value is not held:
            return self._object(Instance(held.kind, _attributes_of(value)), depth)
        return _tagged("o", _quote(held.kind[:60]))

    def _spend_characters(self, count: int) -> None:
        self.room -= count // _CHARACTERS_IN_AN_ITEM
        if self.room < 0 or count > MAX_ITEMS:
            raise TooBigError


def _tagged(tag: str, text: str) -> str:
    return f'{{"{tag}":{text}}}'


def _attributes_of(value: object) -> dict[str, Any]:
    slots = [name for name in getattr(value, "__slots__", ()) if hasattr(value, name)]
    found = {**{name: getattr(value, name) for name in slots}, **getattr(value, "__dict__", {})}
    return {
        name: list(held) if type(held).__name__ == "deque" else held for name, held in found.items()
    }


def _held(value: Any) -> object:
    """Return the plain value that a NumPy value or a subclass of a plain type holds."""
    kind = type(value)
    library = str(kind.__module__).partition(".")[0]
    if kind is Opaque:
        return value
    if library in ("numpy", "pandas") and hasattr(value, "tolist"):
        if value.size > MAX_ITEMS:
            raise TooBigError
        return value.tolist()
    for base in _PLAIN_TYPES:
        if issubclass(kind, base):
            return str.__str__(value) if base is str else base(value)
    return Opaque(kind.__name__)


def revive(tagged: dict[str, Any]) -> Any:
    """Undo `encode`, as an `object_hook`. Other objects are left as they are."""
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


_RECORDS = (Instance, Raised, Printed, Transcript)
_REVIVERS: dict[str, Any] = {
    **{kind.tag: lambda fields, kind=kind: kind(*fields) for kind in _RECORDS},
    **{tag: kind for kind, tag in _TAGS.items()},
    "c": lambda parts: complex(*parts),
    "o": Opaque,
    "q": quantities.made_of,
}


def with_leaves(value: Any, change: Callable[[Any], Any]) -> Any:
    """Return the same lists, tuples, sets and dictionaries, with all that they hold changed."""
    kind = type(value)
    if kind is dict:
        return dict(with_leaves(pair, change) for pair in value.items())
    if kind is list or kind in _TAGS:
        return kind(with_leaves(item, change) for item in value)
    return change(value)


def pack(value: Any, version: int = 4) -> bytes:
    """Marshal a value for a worker, even if it holds dates or fractions. See `unpack`."""
    try:
        return marshal.dumps(value, version)
    except ValueError:
        encode(value)  # which refuses one that holds itself
        return _HOLDS_QUANTITIES + marshal.dumps(with_leaves(value, _as_fields), version)


def _as_fields(leaf: Any) -> Any:
    fields = quantities.kind_of(leaf) and quantities.fields_of(leaf)
    return _HOLDS_QUANTITIES + marshal.dumps(fields) if fields else leaf


def unpack(data: bytes) -> Any:
    """Make a fresh copy of what was packed. Only the grader's own bytes may be given."""
    if data[:1] != _HOLDS_QUANTITIES:
        return marshal.loads(data)
    return with_leaves(marshal.loads(data[1:]), _from_fields)


def _from_fields(leaf: Any) -> Any:
    is_a_quantity = type(leaf) is bytes and leaf[:1] == _HOLDS_QUANTITIES
    return quantities.made_of(marshal.loads(leaf[1:])) if is_a_quantity else leaf
