"""Put its value in the place of each part of a test that does not depend on the pupil's code."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable
from typing import Any

from grader.authoring.objects import can_change, code_of, is_plain_data
from grader.model.values import TooBigError, encode

NOTE = "__note__"
_ROOM = 1200  # items
_CHARACTERS_PER_ITEM = 5
_PLAIN = (type(None), bool, int, float, str, list, tuple, set, frozenset, dict)
_INNER_SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NO_VALUES = (ast.Constant, ast.Starred, ast.Slice, ast.FormattedValue)


class _EveryClass(list[str]):
    def __contains__(self, name: object) -> bool:
        return True


def literal_of(value: Any, room: int = _ROOM) -> str | None:
    """Code that gives this value, if it is plain and of a readable size."""
    if type(value) not in _PLAIN or not is_plain_data(value, room):
        return None
    text = code_of(value)
    if len(text) > _CHARACTERS_PER_ITEM * room:
        return None
    try:
        is_faithful = eval(text, {}) == value
    except Exception:  # it holds a fraction, say, which is sent as a plain number
        return None
    return text if is_faithful else None


def state_of(value: Any) -> object:
    """Equal to an earlier one only if the value has not changed since."""
    if callable(value) or type(value).__name__ == "module":
        return None
    if hasattr(value, "__next__"):
        return object()
    try:
        return encode(value, classes=_EveryClass())
    except TooBigError:
        return object()


class Folding:
    """A statement that notes the values of its parts as it runs, so each is worked out once."""

    def __init__(self, statement: ast.stmt) -> None:
        self.statement = statement
        self.values: dict[ast.AST, Any] = {}
        self._literals: dict[ast.AST, str | None] = {}
        self._parts: list[ast.AST] = []
        self.noting: ast.stmt = ast.fix_missing_locations(self._noting(statement))

    def _noting(self, node: ast.AST) -> Any:
        is_written_out = isinstance(node, (ast.List, ast.Tuple, ast.Dict, ast.Set)) and not any(
            isinstance(each, ast.Name) for each in ast.walk(node)
        )
        is_whole = is_written_out or isinstance(node, (*_INNER_SCOPES, ast.JoinedStr))
        new: Any = copy.deepcopy(node) if is_whole else mapped(node, self._noting)
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if not isinstance(node, ast.expr) or isinstance(node, _NO_VALUES) or not is_read:
            return new
        self._parts.append(node)
        arguments: list[ast.expr] = [ast.Constant(len(self._parts) - 1), new]
        return ast.copy_location(ast.Call(ast.Name(NOTE, ast.Load()), arguments, []), node)

    def note(self, rank: int, value: Any) -> Any:
        self.values[self._parts[rank]] = value
        self._literals[self._parts[rank]] = literal_of(value)
        return value

    def literal(self, node: ast.AST) -> str | None:
        return self._literals.get(node)

    def folded(self, node: ast.AST, is_free: Callable[[ast.AST], bool]) -> Any:
        """A list keeps its name: the tests may look at it again."""
        text = self.literal(node)
        keeps_its_name = isinstance(node, ast.Name) and can_change(self.values.get(node))
        if text is not None and not keeps_its_name and is_free(node):
            return ast.parse(text, mode="eval").body
        return mapped(node, lambda child: self.folded(child, is_free))


def mapped(node: ast.AST, change: Callable[[ast.AST], Any]) -> Any:
    new = copy.copy(node)
    for name, held in ast.iter_fields(node):
        if isinstance(held, list):
            setattr(new, name, [change(x) if isinstance(x, ast.AST) else x for x in held])
        elif isinstance(held, ast.AST):
            setattr(new, name, change(held))
    return new
