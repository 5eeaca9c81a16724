"""Write our own records as JSON, and read them back without running anything.

The text is a list of records, each by its type and its fields. It follows our types, so it is only
for what can be made again.
"""

from __future__ import annotations

import dataclasses
import importlib
import json
import zlib
from collections.abc import Sequence
from enum import Enum
from functools import cache
from typing import Any

from grader.model.case import Script
from grader.model.result import Counterexample

# What `loaded` raises on a damaged text, or on one from another release.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ImportError, RecursionError)

_HOMES = ("grader.classroom.", "grader.model.")  # of the only types that a text may name
_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, frozenset, Script)}
_PLAIN = (str, int, float, bool, type(None))


def dumped(record: object, known: Sequence[object] = ()) -> bytes:
    """Write a record and all that it holds, but for the `known` ones: the reader has them too."""
    writer = _Writer(known)
    writer.write(record)
    records = json.dumps(writer.records[len(known) :], separators=(",", ":"))
    return f'{{"somme":{_sum_of(records)},"objets":{records}}}'.encode()


def loaded(data: bytes, known: Sequence[object] = ()) -> Any:
    stored = json.loads(data)
    if stored["somme"] != _sum_of(json.dumps(stored["objets"], separators=(",", ":"))):
        raise ValueError("it was edited")
    records = list(known)
    for kind, fields in stored["objets"]:
        values = {field: _read(value, records) for field, value in fields.items()}
        records.append(_type_named(kind)(**values))
    return records[-1]


def _sum_of(text: str) -> int:
    return zlib.crc32(text.encode())


class _Writer:
    """It writes each record once, after those that it holds: rows know each other by identity."""

    def __init__(self, known: Sequence[object]) -> None:
        self.records = list(known)
        self._ranks = {id(record): rank for rank, record in enumerate(known)}

    def write(self, value: Any) -> object:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is dict:
            return ["dict", [[self.write(key), self.write(held)] for key, held in value.items()]]
        if kind in _COLLECTIONS.values():
            return [kind.__name__, list(map(self.write, value))]
        if id(value) not in self._ranks:
            fields = {name: self.write(held) for name, held in _fields_of(value).items()}
            self._ranks[id(value)] = len(self.records)
            self.records.append([f"{kind.__module__}:{kind.__name__}", fields])
        return ["record", self._ranks[id(value)]]


def _fields_of(record: Any) -> dict[str, object]:
    """Return what reports need of a record: not how to read a file, nor a call's own values."""
    if isinstance(record, Enum):
        return {"value": record.value}
    if isinstance(record, Counterexample):
        return record._asdict() | {"given": Script() if type(record.given) is Script else ()}
    if isinstance(record, tuple):
        return dict(record._asdict())  # type: ignore[attr-defined]
    fields = {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}
    return {name: value for name, value in fields.items() if not callable(value)}


def _read(value: Any, records: list[Any]) -> Any:
    if not isinstance(value, list):
        return value
    kind, held = value
    if kind == "record":
        return records[held]
    if kind == "dict":
        return {_read(key, records): _read(item, records) for key, item in held}
    return _COLLECTIONS[kind](_read(item, records) for item in held)


@cache
def _type_named(name: str) -> Any:
    """Return one of our plain records: making one has no effect."""
    module, _, own = name.partition(":")
    kind = getattr(importlib.import_module(module), own) if module.startswith(_HOMES) else None
    is_ours = isinstance(kind, type) and kind.__module__ == module
    if not (is_ours and (dataclasses.is_dataclass(kind) or issubclass(kind, (tuple, Enum)))):  # type: ignore[arg-type]
        raise ValueError(name)
    return kind
