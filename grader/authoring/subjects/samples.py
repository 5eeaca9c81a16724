"""The arguments of a call, kept as they were, and the code that makes them again."""

from __future__ import annotations

import keyword
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.authoring.scripts import code_of
from grader.model import quantities

Sample = list[Any]  # plain values and `Thing`s; a method's starts with its object

_MAX_ITEMS, _MAX_DEPTH = 12_000, 30
_CONNECTION = "sqlite3.connect"
_SCALARS = (type(None), bool, int, float, str)


class UnfitError(Exception):
    """The error for a value that no code could make again."""


@dataclass(eq=False)
class Thing:
    """An object of one of the subject's classes: how it is made, then what is set in it."""

    kind: str
    arguments: list[Any] = field(default_factory=list)
    attributes: dict[str, Any] = field(default_factory=dict)

    def with_parts(self, parts: list[Any]) -> Thing:
        count = len(self.arguments)
        return Thing(self.kind, parts[:count], dict(zip(self.attributes, parts[count:])))


@dataclass
class Birth:
    """What a constructor was given, and what it made of it."""

    made: object  # kept, so that no other object takes its identity
    arguments: list[Any]
    stored_as: list[str]  # for each argument, the attribute that holds it, or ""
    defaults: dict[str, Any]  # the attributes that any such call gives


class Freezer:
    """A maker of samples. Objects that are shared in a call stay shared."""

    def __init__(self, births: dict[int, Birth]) -> None:
        self._births = births
        self._things: dict[int, Thing] = {}
        self._room = _MAX_ITEMS

    def frozen(self, value: Any, depth: int = _MAX_DEPTH) -> Any:
        self._room -= 1 + (len(value) // 16 if isinstance(value, str) else 0)
        if self._room < 0 or not depth or value != value:
            raise UnfitError
        if type(value) in _SCALARS or quantities.kind_of(value):
            return value
        if type(value) in (list, tuple, set):
            return type(value)(self.frozen(item, depth - 1) for item in value)
        if type(value) is dict:
            return {self.frozen(x, depth - 1): self.frozen(y, depth - 1) for x, y in value.items()}
        if isinstance(value, sqlite3.Connection):
            return Thing(_CONNECTION, [_file_of(value)])
        if id(value) not in self._births:
            raise UnfitError
        if id(value) not in self._things:  # one that holds itself runs out of depth
            self._things[id(value)] = self._thing(value, depth - 1)
        return self._things[id(value)]

    def _thing(self, value: object, depth: int) -> Thing:
        birth, state = self._births[id(value)], dict(getattr(value, "__dict__", {}))
        pairs = zip(birth.stored_as, birth.arguments)
        arguments = [state.pop(name) if name in state else given for name, given in pairs]
        changed = {x: y for x, y in state.items() if birth.defaults.get(x, ...) != y}
        return Thing(
            type(value).__name__, self.frozen(arguments, depth), self.frozen(changed, depth)
        )


def _file_of(connection: sqlite3.Connection) -> str:
    try:
        path = connection.execute("PRAGMA database_list").fetchone()[2]
    except sqlite3.Error:  # it is closed
        path = ""
    if not path or connection.row_factory:
        raise UnfitError
    return Path(os.path.relpath(path)).as_posix()


def parts_of(value: Any) -> list[Any]:
    if isinstance(value, Thing):
        return [*value.arguments, *value.attributes.values()]
    if isinstance(value, dict):
        return list(value.values())
    return list(value) if isinstance(value, (list, tuple, set)) else []


def everything_in(value: Any) -> Iterator[Any]:
    yield value
    for part in parts_of(value):
        yield from everything_in(part)


def things_in(value: Any) -> Counter[Thing]:
    """Count how many times each object is held."""
    counts: Counter[Thing] = Counter()
    pending = [value]
    while pending:
        part = pending.pop()
        if isinstance(part, Thing):
            counts[part] += 1
        if not isinstance(part, Thing) or counts[part] == 1:
            pending += parts_of(part)
    return counts


def can_change(value: Any) -> bool:
    return any(isinstance(part, (list, dict, set, Thing)) for part in everything_in(value))


class Writer:
    """A writer of the statements that make a sample. They gather in `lines`."""

    def __init__(self, sample: Sample, taken: Sequence[str] = ()) -> None:
        self._counts = things_in(sample)
        self.lines = ["import sqlite3"] * any(x.kind == _CONNECTION for x in self._counts)
        self._names: dict[Thing, str] = {}
        self._taken = set(taken)

    def named(self, value: Any, wanted: str) -> str:
        """Return a variable that holds the value."""
        if isinstance(value, Thing):
            return self._names.get(value) or self._name_a_thing(value)
        name, code = self._unused(wanted), self.code(value)
        self.lines.append(f"{name} = {code}")
        return name

    def code(self, value: Any) -> str:
        if isinstance(value, Thing):
            needs_a_name = value.attributes or self._counts[value] > 1
            return self.named(value, "") if needs_a_name else self._construction(value)
        if not things_in(value):
            return code_of(value)
        if isinstance(value, dict):
            return (
                "{" + ", ".join(f"{self.code(x)}: {self.code(y)}" for x, y in value.items()) + "}"
            )
        items = ", ".join(map(self.code, value))
        return f"[{items}]" if isinstance(value, list) else f"({items},)"

    def _construction(self, thing: Thing) -> str:
        return f"{thing.kind}({', '.join(map(self.code, thing.arguments))})"

    def _name_a_thing(self, thing: Thing) -> str:
        made = self._construction(thing)
        self._taken.add(thing.kind)
        name = self._names[thing] = self._unused(thing.kind.lower().replace(".", "_"))
        self.lines.append(f"{name} = {made}")
        for attribute, value in thing.attributes.items():
            self.lines.append(f"{name}.{attribute} = {self.code(value)}")
        return name

    def _unused(self, wanted: str) -> str:
        name, rank = wanted, 1
        while name in self._taken or keyword.iskeyword(name):
            rank += 1
            name = f"{wanted}{rank}"
        self._taken.add(name)
        return name


def text_of(sample: Sample) -> str:
    """Return a text that is the same for two samples that are."""
    writer = Writer(sample)
    code = writer.code(sample)
    return "\n".join([*writer.lines, code])
