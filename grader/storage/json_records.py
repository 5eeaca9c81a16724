"""Dataclasses that are written as JSON objects, and read back with their types checked.

pydantic does this, but it is compiled, and the teacher's page holds only pure Python.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, field, fields, is_dataclass
from enum import Enum, auto
from functools import cache
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args, get_origin, get_type_hints

Record = TypeVar("Record")

_LARGEST = 10**8
# What is no number is read as NaN, so that whoever checks the bounds can name the faulty value.
NumberOrNaN = Annotated[float, "or NaN"]


class IfEmpty(Enum):
    """How a field is written when it holds nothing. Each way is read back as its default."""

    AS_IT_IS = auto()
    NULL = auto()
    LEFT_OUT = auto()


def key(
    name: str, default: Any = MISSING, if_empty: IfEmpty = IfEmpty.AS_IT_IS, compare: bool = True
) -> Any:
    """Declare a field that is stored under this name. Without a default, it is required."""
    metadata = {"key": name, "if_empty": if_empty}
    if default is MISSING:
        return field(compare=compare, metadata=metadata)
    return field(default_factory=lambda: default, compare=compare, metadata=metadata)


def whole_object() -> Any:
    """Declare a field that keeps the object that was read, with the keys that have no field."""
    return field(repr=False, metadata={"key": None})


def to_json(value: Any) -> Any:
    """Return a record, or anything that holds records, as plain values for `json.dumps`."""
    if is_dataclass(value):
        return _object_of(value)
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Mapping):
        return {name: to_json(item) for name, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [to_json(item) for item in value]
    return value


def _object_of(record: Any) -> dict[str, Any]:
    written = {}
    for each in fields(record):
        name, value = each.metadata["key"], getattr(record, each.name)
        if name is None:
            written.update(value)
        elif value or each.metadata["if_empty"] is IfEmpty.AS_IT_IS:
            written[name] = int(value) if _is_whole(value) else to_json(value)
        elif each.metadata["if_empty"] is IfEmpty.NULL:
            written[name] = None
    return written


def _is_whole(value: object) -> bool:
    return isinstance(value, float) and value.is_integer()


def from_json(record_type: type[Record], stored: object) -> Record:
    """Return the record that a JSON object stands for. Keys that it does not know are skipped.

    A missing key raises KeyError, and a wrong value raises TypeError or ValueError.
    """
    record: Record = _record_of(record_type, _checked(dict, stored))
    return record


def _record_of(record_type: Any, stored: dict[str, Any]) -> Any:
    values = {}
    for each, annotation in _annotated_fields(record_type):
        name = each.metadata["key"]
        if name is None:
            values[each.name] = stored
        elif each.default_factory is MISSING or _is_given(each, stored):
            values[each.name] = _value_of(annotation, stored[name])
    return record_type(**values)


@cache
def _annotated_fields(record_type: Any) -> list[tuple[Field[Any], Any]]:
    annotations = get_type_hints(record_type, include_extras=True)
    return [(each, annotations[each.name]) for each in fields(record_type)]


def _is_given(declared: Field[Any], stored: dict[str, Any]) -> bool:
    name = declared.metadata["key"]
    if declared.metadata["if_empty"] is IfEmpty.NULL:
        return stored.get(name) is not None
    return name in stored


def _value_of(annotation: Any, stored: object) -> Any:
    container, arguments = get_origin(annotation), get_args(annotation)
    if NoneType in arguments:
        return None if stored is None else _value_of(arguments[0], stored)
    if annotation is NumberOrNaN:
        return _number_or_nan(stored)
    if container is Sequence:
        return [_value_of(arguments[0], item) for item in _checked(list, stored)]
    if container is Mapping:
        items = _checked(dict, stored).items()
        return {name: _value_of(arguments[1], item) for name, item in items}
    if is_dataclass(annotation):
        return _record_of(annotation, _checked(dict, stored))
    if issubclass(annotation, Enum):
        return annotation(stored)
    if annotation is float:
        number = _number_or_nan(stored)
        if math.isnan(number):
            raise ValueError(stored)
        return number
    return _checked(annotation, stored)


def _number_or_nan(stored: Any) -> float:
    is_a_number = type(stored) in (int, float) and abs(stored) < _LARGEST
    return float(stored) if is_a_number else math.nan


def _checked(expected: type, stored: object) -> Any:
    if not isinstance(stored, expected):
        raise TypeError(stored)
    return stored
