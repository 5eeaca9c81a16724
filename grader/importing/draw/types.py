"""Write a line of `entrees` that draws any value of the same type as some samples.

It draws wide: negatives, duplicates, empty and long. What the samples have in common is left to the
assumptions. Where no word can draw their structure, it only draws the samples themselves.
"""

from __future__ import annotations

import ast
import itertools
import math
import re
import string
from collections.abc import Mapping, Sequence
from typing import Any

from grader.authoring.assumptions import fields_of, is_like
from grader.authoring.scripts import DrawnObject, code_of
from grader.importing.draw.statement import Statement
from grader.model.trees import called

_LARGEST = 5000  # a right copy may count up to it
_LONGEST = 9  # items
_NEAR, _FAR = 3, 50
_FOR_DIVISORS = 130  # beyond 11 * 11
_MAX_THRESHOLDS, _MAX_VERTICES = 8, 7
_MAX_SEEN, _MAX_SEEN_LENGTH = 30, 300
_OTHER_NAMES = ["Ana", "Noé", "Zoé", "Eli", "Léo"]


class ShapelessError(Exception):
    """These values have a structure that no word can draw."""


class Types:
    """A writer of lines of `entrees`. `code` is the solution, with what is supplied."""

    def __init__(
        self, statement: Statement, code: Sequence[ast.AST], tables: Mapping[str, str] = {}
    ) -> None:
        self.statement = statement
        self.nodes = [node for tree in code for node in ast.walk(tree)]
        self.defined = {getattr(node, "name", None) for node in code}
        self.objects: dict[str, str] = {}  # by class, where its line is known
        self.is_a_verdict = False  # the function tells valid inputs from others, so any will do
        self.synonyms: dict[str, str] = {}  # the solution's name for each parameter
        self._tables = tables  # the data files, by their name
        idle = [x for x in self.nodes if isinstance(x, (ast.Assert, ast.Raise))]
        idle_parts: set[ast.AST] = {x.value for x in self.nodes if isinstance(x, ast.Expr)}
        idle_parts = idle_parts.union(*map(ast.walk, idle))
        self._constants = _constants([x for x in self.nodes if x not in idle_parts])
        comparisons = [node for node in self.nodes if isinstance(node, ast.Compare)]
        self.compared = _constants([part for each in comparisons for part in ast.walk(each)])

    @property
    def _looks_for_divisors(self) -> bool:
        """Tell whether it takes remainders, with no recursion for large numbers to slow."""
        recurses = any(called(node) in self.defined - {""} for node in self.nodes)
        return not recurses and any(isinstance(node, ast.Mod) for node in self.nodes)

    def line(self, values: Sequence[Any], name: str = "", depth: int = 0) -> str:
        """Return the line for one parameter, or at some `depth` for what a collection holds."""
        try:
            return self._shape(values, name, depth)
        except ShapelessError:
            return among(values)

    def _shape(self, values: Sequence[Any], name: str, depth: int) -> str:
        present = [value for value in values if value is not None]
        if not present:
            return "None" if values else "entier(-9, 9)"
        if len(set(map(family, present))) > 1:
            raise ShapelessError
        whole = self._tree(values, name, depth) or self._nested(values, name, depth)
        if whole or (not depth and are_graphs(values)):
            return whole or _graph(values)
        shape = self._of_one_family(present, name, depth)
        return shape if len(present) == len(values) else f"parmi(None, {shape})"

    def _of_one_family(self, values: list[Any], name: str, depth: int) -> str:
        first = values[0]
        if isinstance(first, bool):
            return "booleen"
        if isinstance(first, (int, float)):
            return self.number(values, name, is_an_item=depth > 0)
        if isinstance(first, str):
            return self._text(values, depth)
        if isinstance(first, DrawnObject):
            return self._object(values, name, depth)
        if isinstance(first, dict):
            return self._dictionary(values, name, depth)
        return self._collection(values, name, depth)

    def number(self, values: Sequence[float], name: str = "", is_an_item: bool = False) -> str:
        """Draw small numbers, others as large as the samples, and each side of each threshold."""
        if not all(map(math.isfinite, values)):
            raise ShapelessError
        kinds = sorted(set(values))
        if (
            is_an_item
            and kinds in ([0, 1], [-1, 0, 1], [0, 1, 2])
            and len(values) >= 2 * len(kinds)
        ):
            return among(kinds)  # bits, signs, or the cells of a game
        least, most = self._stated_bounds(name, kinds)
        top = math.ceil(max(map(abs, kinds), default=0))
        high = max(top, 20) if is_an_item or top > 12 or not kinds else max(2 * top, 9)
        high = max(high, _FOR_DIVISORS) if self._looks_for_divisors and not is_an_item else high
        high = min(high if most is None else most, _LARGEST)
        low = min(max(math.floor(min([-9, *kinds])), -_LARGEST) if least is None else least, high)
        edges = self._thresholds(low, _LARGEST if most is None else high)
        start = max(low, min(-2, high))
        small = f"{start}, {min(high, start + (6 if is_an_item else 14))}"  # for zeros and ties
        if any(isinstance(value, float) for value in values):
            digits = min(2, max(len(repr(float(x)).partition(".")[2]) for x in values))
            return either([f"decimal({small}, 0)", f"decimal({low}, {high}, {digits})", *edges])
        if kinds and start + _FAR < kinds[0] and kinds[-1] <= high:  # years, say
            edges.append(f"entier({kinds[0] - _NEAR}, {min(high, kinds[-1] + _NEAR)})")
        return either([f"entier({small})", f"entier({low}, {high})", *edges])

    def _stated_bounds(self, name: str, seen: Sequence[float]) -> tuple[int | None, int | None]:
        """Return the statement's bounds that the tests keep. One that is compared with is none."""
        bounds = [each for each in self.statement.bounds_of(name) if each[1] not in self.compared]
        lows = [low for is_upper, _, low in bounds if not is_upper and all(low <= x for x in seen)]
        highs = [high for is_upper, _, high in bounds if is_upper and all(high >= x for x in seen)]
        return min(lows, default=None), max(highs, default=None)

    def _large_numbers(self, high: int = _LARGEST) -> list[int]:
        numbers = [x for x in (*self.compared, *self._constants) if type(x) in (int, float)]
        return list(dict.fromkeys(int(x) for x in numbers if 3 < x <= high))[:_MAX_THRESHOLDS]

    def _thresholds(self, low: int, high: int) -> list[str]:
        near = sorted({edge + step for edge in self._large_numbers(high) for step in (-1, 0, 1)})
        near = [each for each in near if low <= each <= high]
        return [among(near)] if near else []

    def _text(self, values: list[str], depth: int) -> str:
        texts = [each for each in self._constants if isinstance(each, str) and each]
        column = self._column_of(set(values))
        if column or any(len(x) > 1 and x in (*texts, *self._tables) for x in values):
            return among([*values, *column])
        if all(len(each) <= 1 for each in values):
            return among([*values, *(_alphabet("".join(values), "")[:6] if depth else "")])
        if all(re.fullmatch(r"[A-ZÀ-Ý][a-zà-ÿ-]+\d*", each) for each in values):
            return among([*values, *(_OTHER_NAMES if depth else ())])
        if depth > 1 and len(set(values)) < len(values):  # a category, in a table
            return among(values)
        signs = "".join(values).replace(" ", "")
        seen = ", ".join(repr(x) for x in distinct(values)[:_MAX_SEEN] if len(x) < _MAX_SEEN_LENGTH)
        if not (seen and signs):
            raise ShapelessError
        near = [f"retouche({seen})"] if self.is_a_verdict and not depth else []
        if not (signs.isalpha() or signs.isdecimal() or not any(map(str.isalnum, signs))):
            limits = f", seuils={self._large_numbers()}" if self._large_numbers() else ""
            return either([f"variante({seen}{limits})", *near])  # an address, a date, a formula
        letters = _alphabet(signs, "".join(texts))
        if any(" " in each for each in values):
            return either([f"phrase(texte(1, 6, {letters!r}), 0, 5)", *near])
        sizes = "1, 6" if depth else f"0, {_LONGEST}"
        return either([*(f"texte({sizes}, {x!r})" for x in (letters[:3], letters)), *near])

    def _column_of(self, values: set[str]) -> list[str]:
        """Return the column of a data file that holds one of these values, or its words."""
        for table in self._tables.values():
            rows = [re.split("[;,\t]", line) for line in table.splitlines()[1:200] if line.strip()]
            for column in (*zip(*rows), table.split()):
                if values & set(column):
                    return list(dict.fromkeys(column))
        return []

    def _collection(self, values: list[Any], name: str, depth: int) -> str:
        kind, sizes = type(values[0]), set(map(len, values))
        are_fields = kind is tuple or (kind is list and depth and any(map(_is_mixed, values)))
        if are_fields and len(sizes) == 1 and 0 < min(sizes) <= 6:
            fields = ", ".join(self._shape(column, name, depth + 1) for column in zip(*values))
            return f"uplet({fields})" if kind is tuple else f"[{fields}]"
        items = [item for value in values for item in value]
        if not depth and kind is list and are_grids(values):
            cells = [cell for row in items for cell in row]
            row = f"liste({self._shape(cells, name, 2)}, n, n)"
            if isinstance(items[0], str):
                row = f"texte(n, n, {''.join(sorted(set(cells)))!r})"
            return f"entier(1, 4).flatmap(lambda n: liste({row}, 0, 4))"
        word = "ensemble" if kind is set else "liste"
        shape = f"{word}({self._shape(items, name, depth + 1)}, 0, {4 if depth else _LONGEST})"
        return f"{shape}.map(tuple)" if kind is tuple else shape

    def _dictionary(self, values: list[dict[Any, Any]], name: str, depth: int) -> str:
        values = distinct(values)
        keys = [key for value in values for key in value]
        held = [item for value in values for item in value.values()]
        have_the_same_keys = len({frozenset(value) for value in values}) == 1
        if keys and have_the_same_keys and (depth or set(keys) <= set(self._constants)):
            columns = {key: [value[key] for value in values] for key in values[0]}
            fields = [f"{x!r}: {self.line(each, str(x), depth + 1)}" for x, each in columns.items()]
            return f"{{{', '.join(fields)}}}"
        mentioned = [leaf for leaf in _leaves(held) if leaf and isinstance(leaf, str)]
        if not keys or 2 * sum(each in keys for each in mentioned) > len(mentioned):
            raise ShapelessError  # a weighted graph, or a tree
        key, value = self._shape(keys, "", depth + 1), self._shape(held, name, depth + 1)
        return f"dictionnaire({key}, {value}, 0, 5)"

    def _object(self, values: list[DrawnObject], name: str, depth: int) -> str:
        if len({len(value.arguments) for value in values}) > 1:
            raise ShapelessError
        columns = zip(*(value.arguments for value in values))
        kind, fields = values[0].kind, (self._shape(each, name, depth + 1) for each in columns)
        made = self.objects.get(kind) or f"{kind}({', '.join(fields)})"
        methods = [method for value in values for method, _ in value.filling]
        if not methods:
            return made
        method = max(methods, key=methods.count)
        items = [[x for each, x in value.filling if each == method] for value in values]
        return f"garni({made}, {method!r}, {self.line(items)})"

    def _tree(self, values: Sequence[Any], name: str, depth: int) -> str:
        """Draw any tree or linked list, if these values have fields for others of their kind."""
        roots = [value for value in values if fields_of(value)]
        nodes = [node for root in roots for node in _nodes(root)]
        if len(nodes) == len(roots) or len({len(fields_of(node)) for node in nodes}) > 1:
            return ""
        columns = list(zip(*map(fields_of, nodes)))
        others = [[x for x in column if not is_like(x, roots[0])] for column in columns]
        links = [n for n, each in enumerate(others) if all(x in (None, (), []) for x in each)]
        ends = distinct([end for rank in links for end in others[rank]])
        if len(ends) != 1 or len(links) == len(columns):
            return ""
        fields = [
            "sous" if rank in links else self._shape(column, name, depth + 1)
            for rank, column in enumerate(columns)
        ]
        maker = (
            "[{}]" if isinstance(roots[0], list) else f"{getattr(roots[0], 'kind', 'uplet')}({{}})"
        )
        node, height = maker.format(", ".join(fields)), 4 if len(links) > 1 else 7
        return f"recursif({code_of(ends[0])}, lambda sous: {node}, {height})"

    def _nested(self, values: Sequence[Any], name: str, depth: int) -> str:
        """Draw lists that mix numbers and such lists at any depth, if these values do."""
        lists, numbers = [value for value in values if isinstance(value, list)], []
        for each in lists:
            lists += [item for item in each if isinstance(item, list)]
            numbers += [item for item in each if not isinstance(item, list)]
        if not (any(map(_is_mixed, lists)) and set(map(family, numbers)) == {"number"}):
            return ""
        leaf = self._shape(numbers, name, depth + 1)
        return f"liste(recursif({leaf}, lambda sous: liste(sous, 0, 3), 2), 0, 4)"


def _constants(nodes: Sequence[ast.AST]) -> list[Any]:
    return [node.value for node in nodes if isinstance(node, ast.Constant)]


def _alphabet(seen: str, known: str) -> str:
    """Return the letters that are seen, then the others of their kind, unless they are a code."""
    own = "".join(sorted(set(seen), key=lambda letter: (-seen.count(letter), letter)))
    is_a_code = len(own) <= 7 and (set(own) <= set(known) or len(seen) > 2 * len(own))
    kinds = [string.ascii_lowercase]
    kinds += [] if is_a_code else [string.ascii_uppercase]
    kinds += [] if set(own) <= {"0", "1"} else [string.digits]
    others = "".join(kind for kind in kinds if set(own) & set(kind))
    return "".join(dict.fromkeys(own + others))


def _leaves(value: Any) -> list[Any]:
    if not isinstance(value, (list, tuple, set, dict)):
        return [value]
    return [leaf for item in value for leaf in _leaves(item)]


def _nodes(root: Any) -> list[Any]:
    return [root, *(x for part in fields_of(root) if is_like(part, root) for x in _nodes(part))]


def are_grids(values: Sequence[Any]) -> bool:
    """Tell whether they are rectangles or triangles of cells, in lists or in texts."""
    rows = [row for value in values for row in value]
    widths = (
        [list(map(len, x)) for x in values] if set(map(family, rows)) <= {"list", "str"} else []
    )
    are_even = all(len(set(x)) < 2 or x == list(range(1, len(x) + 1)) for x in widths)
    if not (rows and widths and are_even) or len(set(map(family, rows))) > 1:
        return False
    if isinstance(rows[0], str):
        return len(rows[0]) > 1 and len(set("".join(rows))) <= 4
    return not any(map(_is_mixed, rows))


def are_graphs(values: Sequence[Any]) -> bool:
    """Tell whether they are adjacency lists, in a dictionary or in a list that is no table."""
    graphs = [dict(enumerate(each)) if isinstance(each, list) else each for each in values]
    if not all(isinstance(graph, dict) and _is_closed(graph) for graph in graphs):
        return False
    are_uneven = any(len(set(map(len, graph.values()))) > 1 for graph in graphs)
    return any(graphs) and (isinstance(values[0], dict) or (are_uneven and not are_grids(values)))


def _is_closed(graph: dict[Any, Any]) -> bool:
    if not all(isinstance(x, list) and len(distinct(x)) == len(x) for x in graph.values()):
        return False
    return all(type(end) in (int, str) and end in graph for ends in graph.values() for end in ends)


def _graph(values: Sequence[Any]) -> str:
    names = [name for name in itertools.chain(*values) if isinstance(values[0], dict)]
    names += [*string.ascii_uppercase, *range(_MAX_VERTICES)] if names else []
    names = distinct([name for name in names if family(name) == family(names[0])])[:_MAX_VERTICES]
    vertices, count = (f"{code_of(names)}[:n]", len(names)) if names else ("n", _MAX_VERTICES)
    return f"entier(1, {count}).flatmap(lambda n: graphe({vertices}, oriente=True))"


def family(value: Any) -> str:
    if isinstance(value, DrawnObject):
        return value.kind
    return "number" if type(value) in (int, float) else type(value).__name__


def _is_mixed(items: Any) -> bool:
    """Tell whether they are of several families, as a record's fields are."""
    return len(set(map(family, items))) > 1


def _code(value: Any) -> str:
    return repr(value) if isinstance(value, DrawnObject) else code_of(value)


def distinct(values: Sequence[Any]) -> list[Any]:
    return list({_code(value): value for value in values}.values())


def among(values: Sequence[Any]) -> str:
    """Return the line that draws these very values."""
    texts = [text for text in map(_code, distinct(values)) if len(text) <= _MAX_SEEN_LENGTH]
    if not texts:
        raise ShapelessError
    return either(texts[:_MAX_SEEN])


def either(lines: Sequence[str]) -> str:
    choices = list(dict.fromkeys(lines))
    return choices[0] if len(choices) == 1 else f"parmi({', '.join(choices)})"
