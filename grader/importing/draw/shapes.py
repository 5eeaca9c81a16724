"""Write a line of `entrees` that draws values like some samples.

It keeps whatever they all have in common, which may be a precondition. Where they have a structure
that no word can draw, it only draws the samples themselves.
"""

from __future__ import annotations

import itertools
import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.authoring.scripts import DrawnObject, code_of
from grader.importing.draw.hints import Hints

_LARGEST = 5000  # a right copy may count up to it
_LONGEST_TEXT = 60
_MAX_FIELDS = 4
_MAX_VERTICES = 6
_MAX_SEEN, _MAX_SEEN_LENGTH = 30, 300


class ShapelessError(Exception):
    """These values have a structure that no word can draw."""


@dataclass
class InputGuesser:
    """A writer of lines of `entrees`, each from the values that the tests give."""

    hints: Hints
    allows_duplicates: bool = True  # even if no sample has any
    avoids_duplicates: bool = False  # even if some have: they would leave the answer open
    may_need_order: bool = False  # sorted samples may be no accident, though nothing says so
    is_alone: bool = False  # the function has one parameter, so the statement speaks of that one
    is_a_verdict: bool = False  # the function tells valid inputs from others, so any will do
    lines: dict[str, str] = field(default_factory=dict)  # those that a shape needs above it
    objects: dict[str, str] = field(default_factory=dict)  # by class, where its line is known

    def named(self, name: str, values: Sequence[Any], is_an_item: bool = False) -> str:
        """The statement may bound a number that it names."""
        if set(map(family, values)) == {"number"} and all(map(math.isfinite, values)):
            return self.number(values, is_an_item, name)
        return self.line(values, is_an_item=is_an_item)

    def line(self, values: Sequence[Any], length: str = "", is_an_item: bool = False) -> str:
        """`length` is an expression, if it is not free. An item is often drawn twice."""
        try:
            return self._shape(values, int(is_an_item), length)
        except ShapelessError:
            return among(values)

    def _shape(self, values: Sequence[Any], depth: int, length: str = "") -> str:
        present = [value for value in values if value is not None]
        families = set(map(family, present))
        if not present:
            return "None" if values else "entier(1, 9)"
        if len(families) > 1:
            raise ShapelessError
        tree = _tree_line(values, self.hints, lambda x: self._shape(x, depth + 1))
        tree = tree or _nested_line(values, lambda x: self._shape(x, depth + 1))
        if tree:
            return tree
        if not depth and are_graphs(values):
            return _graph_line(values, self.hints)
        shape = self._of_one_family(present, depth, length)
        return shape if len(present) == len(values) else f"parmi(None, {shape})"

    def _of_one_family(self, values: list[Any], depth: int, length: str) -> str:
        first = values[0]
        if isinstance(first, bool):
            return "booleen"
        if isinstance(first, (int, float)):
            return self.number(values, is_an_item=depth > 0)
        if isinstance(first, str):
            return self._text(values, depth, length)
        if isinstance(first, DrawnObject):
            return self._object(values, depth)
        if isinstance(first, dict):
            return self._dictionary(values, depth)
        if isinstance(first, set):
            items = self._shape([item for value in values for item in value], depth + 1)
            return f"ensemble({items}, {self._lengths(values, depth)})"
        return self._sequence(values, depth, length)

    def number(self, values: Sequence[float], is_an_item: bool = False, name: str = "") -> str:
        if not all(map(math.isfinite, values)):
            raise ShapelessError
        kinds = sorted(set(values))
        are_few = len(kinds) > 1 and len(values) >= 4 * (len(kinds) - 1)
        if is_an_item and are_few and -1 <= kinds[0] <= 0 and kinds[-1] <= 2:  # bits, or signs
            return among(kinds)
        low, high = self._bounds(kinds[0], kinds[-1], is_meant=is_an_item or self.is_alone)
        if name:
            low, high = self._as_stated(name, kinds, low, high)
        if any(isinstance(value, float) for value in values):
            digits = min(2, max(len(repr(float(x)).partition(".")[2]) for x in values))
            low = min(low, math.floor(kinds[0] * 100) / 100) if kinds[0] > 0.01 else low
            return f"decimal({low}, {high}, {digits})"
        start = max(low, min(-1, high))
        choices = [f"entier({low}, {high})"]
        if high - low > 40 or (is_an_item and high - low > 4):
            choices.insert(0, f"entier({start}, {start + (3 if is_an_item else 20)})")
        edges = sorted(each for each in self.hints.thresholds if low < each < high)[:6]
        if edges and high - low > 20:
            choices.append(among([edge + step for edge in edges for step in (-1, 0, 1)]))
        return _either(choices)

    def _bounds(self, least: float, most: float, is_meant: bool) -> tuple[float, int]:
        hints, top = self.hints, math.ceil(most)
        if 1000 < least <= most < 2200 and most - least < 150:  # years
            return math.floor(least), top if most > least else top + 20
        high = hints.most(most) or max(top if top > 12 else 2 * top, 9)
        high = min(high, _LARGEST)
        if least < 0 or (is_meant and hints.allows_negatives):
            return max(min(math.floor(least), -min(high, 9)), -_LARGEST), high
        if least == 0 or (is_meant and hints.allows_zero):
            return 0, high
        return min(max(1, hints.least(least)), high), high

    def _as_stated(self, name: str, seen: list[float], low: float, high: int) -> tuple[float, int]:
        least, most = self.hints.bounds_of(name, seen[0], seen[-1])
        if least is not None and most is None and self.hints.most(seen[-1]) is None:
            most = max(high, 2 * math.ceil(seen[-1]))
        high = high if most is None else min(most, _LARGEST)
        return min(low if least is None else max(least, -_LARGEST), high), high

    def _lengths(self, values: Sequence[Any], depth: int) -> str:
        sizes = [len(value) for value in distinct(values)]
        is_telling = len(sizes) > (1 if sizes[0] <= 3 else 2) or (len(values) > 20 and not depth)
        is_fixed = len(set(sizes)) == 1 and is_telling
        if is_fixed and sizes[0] <= 40:
            return f"{sizes[0]}, {sizes[0]}"
        may_be_empty = min(sizes) == 0 or (self.hints.allows_empty and not depth)
        low = 0 if may_be_empty else min(max(1, self.hints.least(min(sizes))), 5)
        return f"{low}, {max(low + 1, 4 if depth else min(max(*sizes, 5) + 1, 10))}"

    def _text(self, values: list[str], depth: int, length: str) -> str:
        hints, kinds = self.hints, set(values)
        column = hints.column_of(kinds)
        is_a_name = all(re.fullmatch(r"[A-ZÀ-Ý][a-zà-ÿ-]+\d*", each) for each in kinds)
        is_known = any(len(each) > 1 and each in {*hints.texts, *hints.tables} for each in kinds)
        is_a_sign = all(len(each) <= 1 for each in kinds)
        if is_a_sign or is_known or is_a_name or column or hints.wants_well_formed_input:
            return among([*values, *column])
        letters = Counter("".join(kinds).replace(" ", ""))
        has_digits = any(map(str.isdigit, letters))
        has_signs = any(sign in hints.separators for sign in letters)
        is_of_one_kind = all(map(str.isdigit, letters)) or not any(map(str.isalnum, letters))
        is_of_one_kind |= all(each.isdigit() or each.isalpha() for each in kinds - {""})
        if not letters or ((has_digits or has_signs) and not is_of_one_kind):
            return self._retouched(values, depth)  # an address, a date, a formula
        commonest = sorted(letters, key=lambda letter: (-letters[letter], letter))
        few, many = "".join(sorted(commonest[:3])), "".join(sorted(commonest[:26]))
        has_spaces = any(" " in each for each in kinds)
        if has_spaces and " " in hints.separators:
            if any(each != " ".join(each.split()) for each in kinds):
                return f"texte({int('' not in kinds)}, 12, {f'{few} '!r})"
            fewest = 0 if "" in kinds or hints.allows_empty else 1
            return f"phrase(texte(1, 6, {many!r}), {fewest}, 5)"
        lengths = f"{length}, {length}" if length else self._lengths(values, depth)
        alphabets = dict.fromkeys([few, f"{many} " if has_spaces else many])
        return _either([f"texte({lengths}, {each!r})" for each in alphabets])

    def _retouched(self, values: list[str], depth: int) -> str:
        texts = [each for each in distinct(values) if len(each) <= _LONGEST_TEXT][:12]
        if depth or not (self.is_a_verdict and any(texts)):
            raise ShapelessError
        line = f"retouche({', '.join(map(repr, texts))})"
        return line if "" in texts else f"{line}.filter(bool)"

    def _sequence(self, values: list[Any], depth: int, length: str) -> str:
        sizes = {len(value) for value in values}
        are_mixed = any(map(_is_mixed, values))
        is_a_tuple = isinstance(values[0], tuple)
        if len(sizes) == 1 and 0 < min(sizes) <= 6 and (is_a_tuple or (are_mixed and depth)):
            return self._record(values, depth)
        items = [item for value in values for item in value]
        lengths = f"{length}, {length}" if length else self._lengths(values, depth)
        if items and all(isinstance(item, list) for item in items):
            shape = self._table(values, lengths, depth)
        elif not depth and _are_grids_of_text(values):
            width = self._above("largeur", "entier(1, 4)")
            cells = "".join(sorted(set("".join(items))))
            height = f"{width}, {width}" if self._are_square(values) else "1, 4"
            shape = f"liste(texte({width}, {width}, {cells!r}), {height})"
        else:
            shape = self._list(values, items, lengths, depth)
        return f"{shape}.map(tuple)" if is_a_tuple else shape

    def _list(self, values: list[Any], items: list[Any], lengths: str, depth: int) -> str:
        hints = self.hints
        long = [value for value in values if len(value) > 2]
        for start in (0, 1) if long and not all(map(is_sorted, long)) else ():
            if all(_is_a_permutation(value, start) for value in values):
                return f"entier({lengths}).flatmap(lambda n: melange(range({start}, n + {start})))"
        is_a_table = bool(items) and isinstance(items[0], (dict, tuple))
        has_names = is_a_table and any(isinstance(x, str) for x in _fields(items[0]))
        is_distinct = not any(map(_has_duplicates, values)) and bool(long)
        is_distinct &= has_names or hints.rules_out_duplicates or not self.allows_duplicates
        is_distinct |= self.avoids_duplicates
        if has_names and len(set(map(family, items))) == 1 and len(distinct(items)) > 3:
            item = among(items)
        else:
            item = self._shape(items, depth + 1)
        item = self._spread(item, items) if is_distinct else item
        shape = f"liste({item}, {lengths}{', distincts=True' if is_distinct else ''})"
        several = [value for value in values if len(distinct(value)) > 1]
        needs_order = hints.speaks_of_order or (hints.is_silent and self.may_need_order)
        if several and needs_order and all(map(is_sorted, values)):
            return f"triee({shape})"
        if long and needs_order and all(is_sorted(value[::-1]) for value in values):
            return f"triee({shape}).map(lambda valeurs: valeurs[::-1])" if several else shape
        return shape

    def _spread(self, item: str, items: list[Any]) -> str:
        """Without the narrow range that is there to make duplicates."""
        narrow = re.match(r"parmi\(entier\(-?\d+, -?\d+\), (entier\(-?\d+, -?\d+\))", item)
        return narrow[1] if narrow and all(type(each) is int for each in items) else item

    def _table(self, values: list[Any], lengths: str, depth: int) -> str:
        rows = [row for value in values for row in value]
        is_rectangular = all(len(set(map(len, value))) <= 1 for value in values)
        if depth or not is_rectangular or any(map(_is_mixed, rows)):
            return f"liste({self._shape(rows, depth + 1)}, {lengths})"
        filled = [value for value in values if value]
        if all(len(x) > 2 and list(map(list, zip(*x))) == x for x in filled):
            raise ShapelessError
        cell = self._shape([cell for row in rows for cell in row], depth + 2)
        widths = {len(row) for row in rows}
        if self._are_square(filled):
            side = self._above("cote", "entier(1, 4)")
            return f"liste(liste({cell}, {side}, {side}), {side}, {side})"
        is_fixed = len(widths) == 1 and (min(widths) <= 3 or len(distinct(filled)) > 2)
        width = str(min(widths)) if is_fixed else self._above("largeur", "entier(1, 4)")
        return f"liste(liste({cell}, {width}, {width}), {re.sub(r', ([5-9]|10)$', ', 5', lengths)})"

    def _are_square(self, grids: list[Any]) -> bool:
        return all(len(x) == len(x[0]) for x in grids) and not self.hints.allows_rectangles

    def _above(self, name: str, line: str) -> str:
        self.lines[f"{name}_"] = line
        return f"{name}_"

    def _record(self, values: list[Any], depth: int) -> str:
        columns = list(zip(*values))
        fields = ", ".join(self._shape(column, depth + 1) for column in columns)
        if not isinstance(values[0], tuple):
            return f"[{fields}]"
        is_a_pair = len(columns) == 2 and all(
            family(x) == "number" for x in itertools.chain(*columns)
        )
        if is_a_pair and len(distinct(values)) > 2 and all(one < other for one, other in values):
            return f"couple({fields}).filter(lambda c: c[0] < c[1])"
        return f"uplet({fields})"

    def _dictionary(self, values: list[dict[Any, Any]], depth: int) -> str:
        keys = [key for value in values for key in value]
        held = [item for value in values for item in value.values()]
        is_a_record = len({tuple(value) for value in values}) == 1 and set(keys) <= self.hints.texts
        if is_a_record and keys:
            columns = {key: [value[key] for value in values] for key in values[0]}
            fields = [f"{key!r}: {self.named(key, each, True)}" for key, each in columns.items()]
            return f"{{{', '.join(fields)}}}"
        mentioned = [x for item in held for x in _fields(item) if x and type(x) in (str, int)]
        if not keys or 2 * sum(each in keys for each in mentioned) > len(mentioned):
            raise ShapelessError  # a graph, or a tree
        key = (
            among(keys)
            if isinstance(keys[0], str)
            else self._spread(self._shape(keys, depth + 1), keys)
        )
        low = 0 if {} in values or self.hints.allows_empty else 1
        return f"dictionnaire({key}, {self._shape(held, depth + 1)}, {low}, 5)"

    def _object(self, values: list[DrawnObject], depth: int) -> str:
        if len({len(value.arguments) for value in values}) > 1:
            raise ShapelessError
        columns = zip(*(value.arguments for value in values))
        kind, fields = values[0].kind, (self._shape(column, depth + 1) for column in columns)
        made = self.objects.get(kind) or f"{kind}({', '.join(fields)})"
        fed = [each for value in values for each in value.filling]
        if not fed:
            return made
        method = Counter(name for name, _ in fed).most_common(1)[0][0]
        items = [[x for name, x in value.filling if name == method] for value in values]
        return f"garni({made}, {method!r}, {self.line(items)})"


def _fields(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    return list(value) if isinstance(value, (list, tuple, set)) else [value]


def _are_grids_of_text(values: list[Any]) -> bool:
    if not all(value and all(isinstance(row, str) for row in value) for value in values):
        return False
    has_rows = any(len(value) > 1 and len(value[0]) > 1 for value in values)
    cells = {cell for value in values for row in value for cell in row}
    return has_rows and len(cells) <= 5 and all(len(set(map(len, x))) == 1 for x in values)


def _is_a_permutation(items: Any, start: int) -> bool:
    are_integers = all(type(item) is int for item in items)
    return are_integers and sorted(items) == list(range(start, start + len(items)))


def _tree_line(values: Sequence[Any], hints: Hints, label: Callable[[Sequence[Any]], str]) -> str:
    """Nothing, unless they hold others of their own kind. `label` writes a field's line."""
    roots = [value for value in values if _node_fields(value)]
    nodes = [node for root in roots for node in _nodes(root)]
    if len(nodes) == len(roots) or len({len(_node_fields(node)) for node in nodes}) > 1:
        return ""
    columns = list(zip(*map(_node_fields, nodes)))
    links = [n for n, column in enumerate(columns) if any(_is_like(x, roots[0]) for x in column)]
    ends = distinct([x for n in links for x in columns[n] if not _is_like(x, roots[0])])
    if len(ends) != 1 or ends[0] not in (None, (), []) or len(links) == len(columns):
        return ""
    if hints.restricts_trees:
        raise ShapelessError
    labels = {n: label(column) for n, column in enumerate(columns) if n not in links}
    end = code_of(ends[0])
    is_binary = len(links) == 2 and len(labels) == 1

    def of_keys(keys: str, key: str) -> str:
        parts = {links[0]: "gauche", min(labels): key, links[1]: "droite"}
        node = _maker(roots[0]).format(", ".join(parts[n] for n in sorted(parts)))
        return f"arbre_de_recherche(liste({keys}, 0, 9), lambda gauche, cle, droite: {node}, {end})"

    if is_binary and _are_search_trees(roots, links, hints):
        tree = of_keys(labels[min(labels)], "cle")
    elif is_binary and hints.rules_out_duplicates:
        names = code_of(distinct(columns[min(labels)])[:9])
        shuffled = of_keys("parmi(range(len(noms)))", "noms[cle]")
        tree = f"melange({names}).flatmap(lambda noms: {shuffled})"
    else:
        fields = ", ".join(labels.get(n, "sous") for n in range(len(columns)))
        tree = f"recursif({end}, lambda sous: {_maker(roots[0]).format(fields)})"
    return tree if len(roots) < len(values) else f"{tree}.filter(bool)"


def _nested_line(values: Sequence[Any], leaf: Callable[[Sequence[Any]], str]) -> str:
    """Nothing, unless they are lists that mix numbers and such lists, at any depth."""
    lists, numbers = [value for value in values if isinstance(value, list)], []
    for each in lists:
        lists += [item for item in each if isinstance(item, list)]
        numbers += [item for item in each if not isinstance(item, list)]
    places = {(rank, family(item)) for each in lists for rank, item in enumerate(each)}
    is_anywhere = places >= {(0, "list"), (0, "number"), (1, "list")}
    are_mixed = any(map(_is_mixed, lists))
    if not (is_anywhere and are_mixed and set(map(family, numbers)) == {"number"}):
        return ""
    return f"liste(recursif({leaf(numbers)}, lambda sous: liste(sous, 0, 3), 2), 0, 4)"


def _maker(node: Any) -> str:
    if isinstance(node, DrawnObject):
        return f"{node.kind}({{}})"
    return "[{}]" if isinstance(node, list) else "uplet({})"


def _node_fields(value: Any) -> Sequence[Any]:
    if isinstance(value, DrawnObject):
        return value.arguments
    return value if isinstance(value, (tuple, list)) and len(value) <= _MAX_FIELDS else ()


def _is_like(value: Any, node: Any) -> bool:
    return family(value) == family(node) and len(_node_fields(value)) == len(_node_fields(node))


def _nodes(root: Any) -> list[Any]:
    return [root, *(x for part in _node_fields(root) if _is_like(part, root) for x in _nodes(part))]


def _are_search_trees(roots: list[Any], links: list[int], hints: Hints) -> bool:
    orders = [_in_order(root, links) for root in roots]
    return hints.speaks_of_search and all(map(is_sorted, orders))


def _in_order(node: Any, links: list[int]) -> list[Any]:
    fields = _node_fields(node)
    if not fields:
        return []
    keys = [field for rank, field in enumerate(fields) if rank not in links]
    return [*_in_order(fields[links[0]], links), *keys, *_in_order(fields[links[1]], links)]


def _neighbours_of(value: Any) -> dict[Any, list[Any]] | None:
    """If it is a graph, by its adjacency lists."""
    lists = dict(enumerate(value)) if isinstance(value, list) else value
    if not isinstance(lists, dict) or not all(isinstance(x, list) for x in lists.values()):
        return None
    ends = [end for each in lists.values() for end in each]
    is_closed = all(type(end) in (int, str) and end in lists for end in ends)
    is_simple = all(len(distinct(each)) == len(each) for each in lists.values())
    return lists if is_closed and is_simple else None


def are_graphs(values: Sequence[Any]) -> bool:
    graphs = [_neighbours_of(value) for value in values]
    sizes = [set(map(len, graph.values())) for graph in graphs if graph]
    is_no_table = any(len(each) > 1 for each in sizes) or (sizes and isinstance(values[0], dict))
    return None not in graphs and bool(is_no_table)


def _graph_line(values: Sequence[Any], hints: Hints) -> str:
    graphs = [graph for graph in map(_neighbours_of, values) if graph]
    arcs = [[(start, end) for start in graph for end in graph[start]] for graph in graphs]
    is_directed = any(start not in x[end] for x, own in zip(graphs, arcs) for start, end in own)
    are_named_alike = len({family(name) for graph in graphs for name in graph}) == 1
    arcs_per_edge = 1 if is_directed else 2
    are_sparse = all(len(own) < len(x) * arcs_per_edge for x, own in zip(graphs, arcs))
    if hints.restricts_graphs or (are_sparse and not hints.speaks_of_graphs):  # they may be trees
        raise ShapelessError
    named = graphs if are_named_alike else graphs[:1]
    names = list(dict.fromkeys(itertools.chain(*named)))[:_MAX_VERTICES]
    vertices = "n" if isinstance(values[0], list) else f"{code_of(names)}[:n]"
    graph = f"graphe({vertices}, oriente={is_directed})"
    return f"entier(1, {len(names)}).flatmap(lambda n: {graph})"


def family(value: Any) -> str:
    if isinstance(value, DrawnObject):
        return value.kind
    return "number" if type(value) in (int, float) else type(value).__name__


def _is_mixed(items: Any) -> bool:
    """Whether they are of several families, as a record's fields are."""
    return len(set(map(family, items))) > 1


def _code(value: Any) -> str:
    return repr(value) if isinstance(value, DrawnObject) else code_of(value)


def distinct(values: Sequence[Any]) -> list[Any]:
    return list({_code(value): value for value in values}.values())


def among(values: Sequence[Any]) -> str:
    """The line that draws these very values."""
    texts = [text for text in map(_code, distinct(values)) if len(text) <= _MAX_SEEN_LENGTH]
    if not texts:
        raise ShapelessError
    return _either(texts[:_MAX_SEEN])


def _either(lines: Sequence[str]) -> str:
    return lines[0] if len(lines) == 1 else f"parmi({', '.join(lines)})"


def is_sorted(items: Any) -> bool:
    try:
        return list(items) == sorted(items)
    except TypeError:
        return False


def _has_duplicates(items: Any) -> bool:
    return len(distinct(list(items))) < len(items)
