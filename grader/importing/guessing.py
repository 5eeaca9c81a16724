"""Guess an exercise's `entrees` from the calls that its tests make."""

from __future__ import annotations

import itertools
import operator
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.importing.hints import Hints
from grader.importing.samples import ShapelessError, among, distinct, family
from grader.importing.shapes import Shaper
from grader.importing.structures import are_graphs

_COLLECTIONS = (list, tuple, str, dict, set)
_BOUNDS = re.compile(r"deb|fin|min|max|inf|sup|start|stop|^[gd]$")
_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_KEYS_TO_SPARE = 14


class Guess(NamedTuple):
    lines: dict[str, str]
    condition: str = ""
    keyboard: str = ""


def _kind(value: Any) -> str:
    """Its family, and its items'. An empty one goes with any."""
    items = value if isinstance(value, (list, set)) else ()
    inner = sorted({family(item) for item in items if item is not None})
    is_empty = value is None or (isinstance(value, (list, set)) and not inner)
    return "" if is_empty else f"{family(value)}{inner}"


def _of_one_kind(calls: Sequence[list[Any]]) -> list[list[Any]]:
    """The tests may try numbers, then texts: a guess follows the commonest."""
    kinds = [tuple(map(_kind, call)) for call in calls]
    usual = max(Counter(kinds).items(), key=lambda each: (all(each[0]), each[1]))[0]
    return [
        call
        for call, kind in zip(calls, kinds)
        if all(x in ("", y) or not y for x, y in zip(kind, usual))
    ]


def guess(names: list[str], calls: Sequence[list[Any]], shaper: Shaper) -> Guess:
    """It raises `ShapelessError`. The collections come first, as other lines may read them."""
    if not names:
        return Guess({})
    columns = dict(zip(names, map(list, zip(*_of_one_kind(calls)))))
    collections = [name for name in names if _are_collections(columns[name])]
    collections.sort(key=lambda name: isinstance(columns[name][0], str))
    lines: dict[str, str] = {}
    for name in collections:
        holders = [other for other in lines if not isinstance(columns[other][0], str)]
        member = _as_a_member(name, columns, holders, shaper)
        member = member or _as_a_field(name, columns, holders)
        lines[name] = member or shaper.line(columns[name], _shared_length(name, columns, [*lines]))
    for name in (each for each in names if each not in collections):
        related = _as_an_index(name, columns, collections, shaper.hints)
        related = related or _as_a_member(name, columns, collections, shaper)
        lines[name] = related or shaper.named(name, columns[name])
    numbers = [name for name in names if set(map(family, columns[name])) == {"number"}]
    if len(numbers) > 2 and shaper.hints.wants_well_formed_input:  # a date, say
        raise ShapelessError
    orders = [_order(*pair, columns, shaper.hints) for pair in itertools.combinations(numbers, 2)]
    return Guess({**shaper.lines, **lines}, " and ".join(filter(None, orders)))


def _are_collections(values: list[Any]) -> bool:
    are_characters = all(isinstance(value, str) and len(value) <= 1 for value in values)
    return all(isinstance(value, _COLLECTIONS) for value in values) and not are_characters


def _shared_length(name: str, columns: dict[str, list[Any]], earlier: list[str]) -> str:
    sizes = list(map(len, columns[name]))
    is_telling = len(set(sizes)) > 1 or sizes[0] > 1
    alike = [other for other in earlier if list(map(len, columns[other])) == sizes]
    return f"len({alike[0]})" if alike and is_telling else ""


def _as_an_index(
    name: str, columns: dict[str, list[Any]], collections: list[str], hints: Hints
) -> str:
    values = columns[name]
    if any(type(value) is not int for value in values):
        return ""
    for other in (each for each in collections if not isinstance(columns[each][0], (dict, set))):
        gaps = {len(items) - value for items, value in zip(columns[other], values)}
        is_telling = len(set(values)) > 1 or name in ("n", "taille", "longueur")
        if are_graphs(columns[other]) and min(values) >= 0 and min(gaps) > 0:
            return f"parmi(range(len({other})))"
        if gaps in ({0}, {1}) and is_telling:
            return f"len({other})" if gaps == {0} else f"len({other}) - 1"
        if min(values) < 0 or min(gaps) < 0 or not hints.is_an_index(name):
            continue
        if set(values) == {0} and len(values) > 1:
            return "0"
        low = 1 if name == "k" and min(values) > 0 else 0
        is_a_row = all(isinstance(row, list) for items in columns[other] for row in items)
        if is_a_row and re.match("j|col", name):
            return f"parmi(range(len({other}[0]) if {other} else 0))"
        return f"parmi(range({low}, len({other}){' + 1' if 0 in gaps or low else ''}))"
    return ""


def _as_a_member(
    name: str, columns: dict[str, list[Any]], collections: list[str], shaper: Shaper
) -> str:
    """A value to look for, or a key."""
    values = columns[name]
    for other in collections:
        items = [item for each in columns[other] for item in each]
        if not items or {family(each) for each in items} != set(map(family, values)):
            continue
        found = [any(value == item for item in each) for value, each in zip(values, columns[other])]
        if not any(found) and isinstance(values[0], _COLLECTIONS):
            continue
        members = f"sorted({other})" if isinstance(columns[other][0], set) else other
        is_a_key = isinstance(columns[other][0], dict)
        is_a_vertex = are_graphs(columns[other])
        may_be_absent = shaper.hints.speaks_of_absence and not is_a_vertex
        if all(found) and (is_a_key or len(found) > 1) and not may_be_absent:
            return f"parmi(list({members}))"
        if not any(found) and shaper.hints.rules_out_duplicates:
            return f"parmi([{shaper.line([*values, *items])}]).filter(lambda v: v not in {other})"
        if any(found) or shaper.allows_duplicates:
            free = shaper.line([*values, *items] if any(found) else values)
            return f"parmi(parmi(list({members})), {free})"
    return ""


def _as_a_field(name: str, columns: dict[str, list[Any]], tables: list[str]) -> str:
    """A text to look for in a table's rows, where one made of random letters would never be."""
    texts = [value for value in columns[name] if isinstance(value, str)]
    rows = [row for other in tables for table in columns[other] for row in table]
    rows = [list(row.values()) if isinstance(row, dict) else row for row in rows]
    for column in zip(*(row for row in rows if isinstance(row, (list, tuple)))):
        if any(text in column for text in texts):
            return among([*texts, *column])
    return ""


def _order(one: str, other: str, columns: dict[str, list[Any]], hints: Hints) -> str:
    are_bounds = _BOUNDS.search(one) and _BOUNDS.search(other)
    if not (are_bounds or hints.compares(one, other)):
        return ""
    pairs = distinct(list(zip(columns[one], columns[other])))
    signs = [sign for sign, holds in _SIGNS.items() if all(holds(*pair) for pair in pairs)]
    return f"{one} {signs[0]} {other}" if signs else ""


def keyboard(typed: Sequence[list[str]], shaper: Shaper) -> Guess:
    """More than is ever read: a case keeps only what the solution asks for."""
    rows = [list(map(_as_typed, keys)) for keys in typed if keys]
    if len({len(row) for row in rows}) == 1 and (len(rows) > 1 or len(rows[0]) <= 3):
        lines = {f"saisie_{n}": _of_keys(list(x), shaper) for n, x in enumerate(zip(*rows), 1)}
        return Guess(lines, keyboard=f"[{', '.join(lines)}]")
    ends = {row[-1] for row in rows}
    is_a_count = all(row[0] == len(row) - 1 for row in rows)
    is_asked_again = not is_a_count and any(len(row) == 1 for row in rows)
    later = [key for row in rows for key in (row if is_asked_again else row[1:])]
    if len(ends) == 1 and not is_a_count:  # what stops the loop
        before = _of_keys([key for row in rows for key in row[:-1]], shaper, are_many=True)
        return Guess({"saisies": f"liste({before}, 1, 6)"}, keyboard=f"[*saisies, {ends.pop()!r}]")
    first = _of_keys([row[0] for row in rows], shaper)
    others = f"liste({_of_keys(later, shaper, are_many=True)}, {_KEYS_TO_SPARE}, {_KEYS_TO_SPARE})"
    lines = {"premiere": first, "suivantes": others}
    return Guess(lines, keyboard="[premiere, *suivantes]")


def _as_typed(key: str) -> Any:
    if re.fullmatch(r"-?(0|[1-9]\d{0,15})", key):
        return int(key)
    return float(key) if re.fullmatch(r"-?\d{1,15}\.\d{1,15}", key) else key


def _of_keys(keys: list[Any], shaper: Shaper, are_many: bool = False) -> str:
    numbers = [key for key in keys if not isinstance(key, str)]
    words = [key for key in keys if isinstance(key, str)]
    if numbers and words:
        return f"parmi({shaper.number(numbers)}, {among(words)})"
    return shaper.line(keys, is_an_item=are_many)
