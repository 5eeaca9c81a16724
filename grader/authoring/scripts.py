"""Write drawn values as code: the session that tries them, as the exercise's form asks."""

from __future__ import annotations

import ast
import keyword
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from grader.judge.display import literal
from grader.model.case import Command
from grader.model.exercise import Arguments, Exercise, Form
from grader.model.trees import called
from grader.model.values import MAX_ITEMS, TooBigError, encode

# How a special method is used, where `{0}` is the object and `{1}` the argument.
SPECIAL_METHODS = {
    "__len__": "len({0})",
    "__str__": "str({0})",
    "__repr__": "repr({0})",
    "__bool__": "bool({0})",
    "__iter__": "list({0})",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
    "__eq__": "{0} == {1}",
    "__lt__": "{0} < {1}",
    "__add__": "{0} + {1}",
    "__sub__": "{0} - {1}",
    "__mul__": "{0} * {1}",
}


class Method(NamedTuple):
    """A method or an attribute of a class that is asked for."""

    name: str
    parameters: list[str] | None  # None for an attribute

    @classmethod
    def of(cls, header: str) -> Method:
        name, is_called, parameters = header.partition("(")
        return cls(name, re.findall(r"\w+", parameters) if is_called else None)

    @property
    def header(self) -> str:
        if self.parameters is None:
            return self.name
        return f"{self.name}({', '.join(self.parameters)})"


class DrawnInput(NamedTuple):
    """The values for one case. For a class, `arguments` are the constructor's."""

    arguments: list[Any]
    keys: Sequence[str] = ()
    calls: Sequence[tuple[Method, list[Any]]] = ()
    other: DrawnInput | None = None  # a second object, made half-way through


@dataclass
class ObservedOutputs:
    """The names of the correction's functions that print, and of those that return nothing."""

    printing: set[str] = field(default_factory=set)
    returning_nothing: set[str] = field(default_factory=set)

    def command(self, code: str, name: str, keys: Sequence[str] = ()) -> Command:
        """Return the command that runs this code, and observes what the function `name` gives."""
        shows = name not in self.returning_nothing
        return Command(code, shows, name in self.printing, list(keys), method=name)


def commands_for(exercise: Exercise, observed: ObservedOutputs, draw: DrawnInput) -> list[Command]:
    """Return the session that tries these values, or no command if a plain call will do."""
    if exercise.signature.form is Form.CLASS:
        return _of_a_class(exercise, observed, draw)
    name = exercise.signature.name
    is_plain = exercise.arguments is not Arguments.IN_PLACE and name not in observed.printing
    if is_plain and not draw.keys and not holds_an_object(draw.arguments):
        return []
    return _of_a_call(exercise, observed, draw)


def _of_a_call(exercise: Exercise, observed: ObservedOutputs, draw: DrawnInput) -> list[Command]:
    signature = exercise.signature
    before, passed, after = [], [], []
    for parameter, value in zip(signature.parameters, draw.arguments):
        is_watched = can_change(value) and exercise.arguments is not Arguments.FREE
        if not (is_watched or (isinstance(value, DrawnObject) and value.filling)):
            passed.append(code_of(value))
            continue
        name = f"{parameter}_" if parameter == signature.name else parameter
        before += _assignment(name, value)
        passed.append(name)
        if is_watched:
            after.append(Command(name, shows=True))
    call = observed.command(f"{signature.name}({', '.join(passed)})", signature.name, draw.keys)
    return [*before, call, *after]


def _assignment(name: str, value: Any) -> list[Command]:
    lines = value.lines(name) if isinstance(value, DrawnObject) else [f"{name} = {code_of(value)}"]
    return list(map(Command, lines))


def _of_a_class(exercise: Exercise, observed: ObservedOutputs, draw: DrawnInput) -> list[Command]:
    kind = exercise.signature.name
    name = kind.lower() if kind.lower() != kind and not keyword.iskeyword(kind.lower()) else "objet"
    commands = _of_an_object(kind, name, observed, draw)
    if draw.other:
        middle = 1 + len(draw.calls) // 2
        commands[middle:middle] = _of_an_object(kind, f"autre_{name}", observed, draw.other)
    return commands


def _of_an_object(
    kind: str, name: str, observed: ObservedOutputs, draw: DrawnInput
) -> list[Command]:
    commands = [Command(f"{name} = {call_of(kind, draw.arguments)}")]
    for method, arguments in draw.calls:
        commands.append(observed.command(_use(name, method, arguments), method.name))
    return commands


def _use(name: str, method: Method, arguments: list[Any]) -> str:
    if method.parameters is None:
        return f"{name}.{method.name}"
    if method.name in SPECIAL_METHODS:
        return SPECIAL_METHODS[method.name].format(name, *map(code_of, arguments))
    return call_of(f"{name}.{method.name}", arguments)


def may_stop_reading(correction: ast.AST) -> bool:
    """Tell whether a correction can leave lines unread that a right copy would ask for."""

    def asks(tree: ast.AST) -> bool:
        return any(called(node) == "input" for node in ast.walk(tree))

    for node in filter(asks, ast.walk(correction)):
        inside = list(ast.walk(node))
        exits = sum(isinstance(each, (ast.Break, ast.Return)) for each in inside)
        if isinstance(node, ast.While) and isinstance(node.test, ast.Constant):
            stops = exits > 1
        elif isinstance(node, ast.While):
            stops = exits > 0 or not isinstance(node.test, ast.Compare)
        elif isinstance(node, ast.For):
            stops = exits > 0
        elif isinstance(node, ast.If):
            stops = any(map(asks, (*node.body, *node.orelse)))
        else:
            stops = called(node) in ("any", "all", "next")
        if stops:
            return True
    return any(called(node) in ("exit", "quit") for node in ast.walk(correction))


@dataclass(frozen=True, eq=False)
class DrawnObject:
    """An object that was drawn. It is never made here: this is how a session would make it."""

    kind: str
    arguments: tuple[Any, ...] = ()
    filling: tuple[tuple[str, Any], ...] = ()  # methods to call next, each with its argument

    def __repr__(self) -> str:
        """Write it as a line of `entrees` would."""
        made = call_of(self.kind, self.arguments)
        if not self.filling:
            return made
        method = self.filling[0][0]
        return f"garni({made}, {method!r}, {[x for name, x in self.filling if name == method]!r})"

    def lines(self, name: str) -> list[str]:
        """Return the statements that make it, under this name."""
        calls = [call_of(f"{name}.{method}", [value]) for method, value in self.filling]
        return [f"{name} = {call_of(self.kind, self.arguments)}", *calls]


class _Code(str):
    __repr__ = str.__str__


def call_of(name: str, arguments: Any) -> str:
    return f"{name}({', '.join(map(code_of, arguments))})"


def code_of(value: Any) -> str:
    """Return the code that gives a value."""
    return literal(_writable(value))


def _writable(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return _Code(f"float('{value}')")
    if isinstance(value, DrawnObject) and value.filling:
        raise ValueError("un objet garni ne peut être qu'un argument de la fonction, à lui seul")
    if isinstance(value, frozenset):
        return _Code(f"frozenset({code_of(set(value))})")
    if isinstance(value, (list, tuple, set)):
        return type(value)(map(_writable, value))
    if isinstance(value, dict):
        return {key: _writable(item) for key, item in value.items()}
    return value


def _parts(value: Any) -> list[Any]:
    """Return a value, and all that it holds."""
    if isinstance(value, dict):
        return [value, *_parts(list(value.values()))[1:]]
    if isinstance(value, (list, tuple)):
        return [value, *(part for item in value for part in _parts(item))]
    return [value]


def holds_an_object(value: Any) -> bool:
    return any(isinstance(part, DrawnObject) for part in _parts(value))


def can_change(value: Any) -> bool:
    """Tell whether a function could change a value in place."""
    return any(isinstance(part, (list, dict, set, DrawnObject)) for part in _parts(value))


def is_plain_data(value: Any, room: int = MAX_ITEMS) -> bool:
    """Tell whether a value can be sent whole: it fits in `room` items, with no opaque object."""
    try:
        return '{"o":' not in encode(value, room)
    except TooBigError:
        return False
