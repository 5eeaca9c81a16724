"""Keep a graded class beside its results, so that the teacher's page can review it without grading.

The file is a list of records, each by its type and its fields. It holds nothing that the teacher
has typed, and follows our own types: a release that cannot read it asks for the copies again.
"""

from __future__ import annotations

import dataclasses
import importlib
import json
import zlib
from enum import Enum
from functools import cache
from typing import Any, NamedTuple

from grader.classroom.gradebook import Gradebook
from grader.classroom.people.roster import Roster
from grader.common.errors import GraderError
from grader.model.case import Script
from grader.model.result import Counterexample

SNAPSHOT = "relecture.json"

_HOMES = ("grader.classroom.", "grader.model.")  # of the only types that a file may name
_COLLECTIONS = {kind.__name__: kind for kind in (list, tuple, frozenset, Script)}
_PLAIN = (str, int, float, bool, type(None))
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ImportError, RecursionError)


class Snapshot(NamedTuple):
    """A class before any adjustment. Its files are named, but can no longer be read."""

    book: Gradebook
    roster: Roster | None


def dumped(snapshot: Snapshot) -> bytes:
    writer = _Writer()
    writer.write(snapshot)
    records = json.dumps(writer.records, separators=(",", ":"))
    return f'{{"somme":{_sum_of(records)},"objets":{records}}}'.encode()


def loaded(name: str, data: bytes) -> Snapshot:
    """Read a snapshot. `name` is what an error calls it."""
    try:
        stored = json.loads(data)
        if stored["somme"] != _sum_of(json.dumps(stored["objets"], separators=(",", ":"))):
            raise ValueError("it was edited")
        records: list[Any] = []
        for kind, fields in stored["objets"]:
            values = {field: _read(value, records) for field, value in fields.items()}
            records.append(_type_named(kind)(**values))
        return Snapshot(*records[-1])
    except _DAMAGE:
        raise GraderError(
            f"{name} : ce fichier est abîmé, ou vient d'une autre version du correcteur. "
            "Déposez aussi les copies, pour les corriger ici."
        ) from None


def _sum_of(text: str) -> int:
    return zlib.crc32(text.encode())


class _Writer:
    """It writes each record once, after those that it holds: rows know each other by identity."""

    def __init__(self) -> None:
        self.records: list[object] = []
        self._ranks: dict[int, int] = {}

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
