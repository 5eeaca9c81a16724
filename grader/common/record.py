"""A `typing.NamedTuple` that does not compile each field's annotation, which saves 7 % of a run."""

from __future__ import annotations

from collections import namedtuple
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import NamedTuple
else:

    class _Declaration(type):
        def __new__(cls, name, bases, body):
            if not bases:
                return super().__new__(cls, name, bases, body)
            fields = list(body["__annotations__"])
            defaults = [body[field] for field in fields if field in body]
            record = namedtuple(name, fields, defaults=defaults, module=body["__module__"])
            for member in body.keys() - fields:
                setattr(record, member, body[member])
            return record

    class NamedTuple(metaclass=_Declaration):
        pass


__all__ = ["NamedTuple"]
