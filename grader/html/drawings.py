"""Draw the trees and graphs that a case is given, as inline SVG. A doubtful shape is not drawn."""

from __future__ import annotations

import ast
import cmath
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from grader.common.text import printable, shorten
from grader.model.case import Case
from grader.model.trees import called, name_of
from grader.model.values import Instance

_MAX_NODES, _MAX_VERTICES, _MAX_LABEL = 31, 15, 9  # more vertices would crowd their circle
_RADIUS, _LETTER, _GAP, _LEVEL, _ARROW = 14, 8, 6, 48, 9  # pixels
_SIDES = (r"(?i)(.*_)?(gauche|left|g|fg|sag)(_.*)?", r"(?i)(.*_)?(droite?|right|d|fd|sad)(_.*)?")
_GROUND = 'fill="var(--ground)"'

_Parts = tuple[Any, list[Any]]  # a node's label, and its children
_Arcs = dict[tuple[int, int], Any]  # the weight or None, by the ranks of both ends


class _Figure(NamedTuple):
    title: str
    labels: list[Any]
    places: list[complex]  # in pixels, before nodes are widened for their labels
    arcs: _Arcs
    is_directed: bool = False


def drawing(value: object) -> Markup:
    """Return the SVG of a tree or a graph, and nothing for any other value."""
    for read in (_binary_tree, _tree_by_names, _general_tree, _graph):
        with suppress(ValueError):
            return _svg(read(value))
    return Markup()


def drawings_of(case: Case) -> list[Markup]:
    """Return the SVG of each tree or graph that a case's calls are given. No code is run."""
    return list(filter(None, map(drawing, case.arguments or _given_in_session(case))))


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("this value has another shape")


def _given_in_session(case: Case) -> Iterator[Any]:
    known: dict[str, Any] = {}
    for command in case.script:
        with suppress(SyntaxError, TypeError, ValueError):
            [statement] = ast.parse(command.code).body
            is_tried = command.shows or command.prints or command.method
            if isinstance(statement, ast.Assign):
                [target] = statement.targets
                _assign(target, _value(statement.value, known), known)
                continue
            if isinstance(statement, ast.Expr) and is_tried:
                yield from _operands(statement.value, known)
        known.clear()  # this command may have changed any of them


def _assign(target: ast.expr, value: Any, known: dict[str, Any]) -> None:
    """Follow `name = value`, or `name.gauche = value` on a node that was made without children."""
    if isinstance(target, ast.Name):
        known[target.id] = value
        return
    if not (isinstance(target, ast.Attribute) and _side(target.attr) is not None):
        raise ValueError("this assignment is not followed")
    node = _value(target.value, known)
    _require(isinstance(node, Instance))
    kept = {name: each for name, each in node.attributes.items() if each is not None}
    _require(all(_is_label(each) for name, each in kept.items() if _side(name) is None))
    node.attributes = {**kept, target.attr: value}


def _operands(node: ast.expr, known: dict[str, Any]) -> Iterator[Any]:
    """Yield the values that a call is given, with the object of a method."""
    if isinstance(node, ast.Call) and not called(node)[:1].isupper():
        owner = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        for each in (*owner, *node.args, *(keyword.value for keyword in node.keywords)):
            yield from _operands(each, known)
    else:
        with suppress(TypeError, ValueError):
            yield _value(node, known)


def _value(node: ast.expr, known: dict[str, Any]) -> Any:
    """Read a literal that may hold objects, whose attributes stand for their class's arguments."""
    if name_of(node) in known:
        return known[name_of(node)]
    if isinstance(node, (ast.List, ast.Tuple)):
        items = [_value(each, known) for each in node.elts]
        return items if isinstance(node, ast.List) else tuple(items)
    if not (isinstance(node, ast.Call) and name_of(node.func)[:1].isupper()):
        return ast.literal_eval(node)
    ranked = {str(rank): _value(each, known) for rank, each in enumerate(node.args)}
    named = {str(each.arg): _value(each.value, known) for each in node.keywords}
    _require(all(_side(name) is not None for name, x in named.items() if isinstance(x, Instance)))
    return Instance(called(node), ranked | named)


def _is_label(value: Any) -> bool:
    return type(value) in (int, float, str)


def _is_empty(value: Any) -> bool:
    if isinstance(value, Instance):
        return all(each is None for each in value.attributes.values())
    return value in (None, (), [], {})


def _side(name: Any) -> int | None:
    return next((side for side in (0, 1) if re.fullmatch(_SIDES[side], str(name))), None)


def _fields(node: Any, root: Any, size: int) -> tuple[Any, dict[Any, Any]]:
    """Return a node's label, and its other fields by name or rank. An object may omit some."""
    _require(type(node) is type(root) and isinstance(node, (Instance, dict, list, tuple)))
    if isinstance(node, Instance):
        _require(node.kind == root.kind and len(node.attributes) <= size)
        fields: dict[Any, Any] = node.attributes
    else:
        _require(len(node) == size)
        fields = node if isinstance(node, dict) else dict(enumerate(node))
    [label] = filter(_is_label, fields.values())
    return label, {name: each for name, each in fields.items() if not _is_label(each)}


def _binary_tree(root: Any) -> _Figure:
    sure: list[bool] = []  # `Cellule(1, Cellule(2))` may be a linked list

    def parts(node: Any) -> _Parts:
        label, links = _fields(node, root, 3)
        named = {_side(name): each for name, each in links.items() if _side(name) is not None}
        others = [each for name, each in links.items() if _side(name) is None]
        _require(not (others and isinstance(node, dict)))
        sure.append(bool(named) or len(links) == 2)
        rest = iter(others)
        children = [named[side] if side in named else next(rest, None) for side in (0, 1)]
        return label, [None if _is_empty(child) else child for child in children]

    figure = _tree(root, parts, is_binary=True)
    _require(any(sure))
    return figure


def _tree_by_names(table: Any) -> _Figure:
    """Read `{name: [left, right]}`, where a missing child is None or an empty text."""
    _require(isinstance(table, dict) and all(map(_is_label, table)))
    _require(all(isinstance(pair, (list, tuple)) and len(pair) == 2 for pair in table.values()))
    children = {name: [None if x == "" else x for x in pair] for name, pair in table.items()}
    below = [child for pair in children.values() for child in pair if child is not None]
    [root] = [name for name in table if name not in below]
    _require(len(below) == len(table) - 1 and all(name in list(table) for name in below))
    figure = _tree(root, lambda name: (name, children[name]), is_binary=True)
    _require(len(figure.labels) == len(table))
    return figure


def _general_tree(root: Any) -> _Figure:
    def parts(node: Any) -> _Parts:
        label, links = _fields(node, root, 2)
        [children] = links.values() or [[]]
        _require(isinstance(children, list) and None not in children)
        return label, children

    return _tree(root, parts, is_binary=False)


def _tree(root: Any, parts: Callable[[Any], _Parts], is_binary: bool) -> _Figure:
    """Lay a tree out. A missing child takes room too, so that an only child leans to its side."""
    figure = _Figure("Arbre binaire" if is_binary else "Arbre", [], [], {})

    def place(node: Any, left: float, depth: int) -> float:
        """Place a subtree from this abscissa, and return the one where it ends."""
        rank = len(figure.labels)
        _require(rank < _MAX_NODES)
        label, children = parts(node)
        figure.labels.append(label)
        figure.places.append(0)
        ends = [left]
        for child in children or [None, None]:
            if child is None:
                ends.append(ends[-1] + _RADIUS + _GAP)
            else:
                figure.arcs[rank, len(figure.labels)] = None
                ends.append(place(child, ends[-1], depth + 1))
        middle = ends[1] if is_binary else (left + ends[-1]) / 2
        figure.places[rank] = complex(middle, depth * _LEVEL)
        return ends[-1]

    place(root, 0, 0)
    _require(figure.arcs)
    return figure


def _graph(value: Any) -> _Figure:
    """Lay a graph out on a circle, wide enough for no edge to touch a third vertex."""
    _require(isinstance(value, (dict, list)) and 2 <= len(value) <= _MAX_VERTICES)
    count = len(value)
    names = list(value if isinstance(value, dict) else range(count))
    arcs = _arcs(names, list(value.values())) if isinstance(value, dict) else _listed_arcs(value)
    _require(arcs and all(map(_is_label, names)))
    is_directed = not _is_symmetric(arcs)
    angle = math.tau / count
    is_weighted = any(weight is not None for weight in arcs.values())
    side = (8 if is_weighted else 5) * _RADIUS
    radius = max(side / 2 / math.sin(angle / 2), (_RADIUS + _GAP) / (1 - math.cos(angle)))
    places = [cmath.rect(radius, math.pi + rank * angle) for rank in range(count)]
    shown = {(start, end): x for (start, end), x in arcs.items() if is_directed or start <= end}
    return _Figure("Graphe orienté" if is_directed else "Graphe", names, places, shown, is_directed)


def _arcs(names: list[Any], rows: list[Any]) -> _Arcs:
    """Read each vertex's neighbours: names, pairs of a name and a weight, or a dictionary."""
    arcs: _Arcs = {}
    for start, row in enumerate(rows):
        _require(isinstance(row, (dict, list, set)))
        for item in row.items() if isinstance(row, dict) else row:
            is_weighted = isinstance(item, (list, tuple))
            name, weight = item if is_weighted else (item, None)
            _require(_is_label(name) and (type(weight) in (int, float) or not is_weighted))
            _require((start, names.index(name)) not in arcs)
            arcs[start, names.index(name)] = weight
    return dict(sorted(arcs.items()))


def _listed_arcs(rows: list[Any]) -> _Arcs:
    """Read a matrix or adjacency lists, unless they could well be a grid or a table."""
    count = len(rows)
    _require(count >= 3 and all(isinstance(row, list) for row in rows))
    is_a_matrix = count > 3 and all(len(x) == count == x.count(0) + x.count(1) for x in rows)
    if is_a_matrix:
        rows = [[end for end, cell in enumerate(row) if cell] for row in rows]
    arcs = _arcs(list(range(count)), rows)
    is_ragged = not is_a_matrix and len(set(map(len, rows))) > 1
    _require(len(arcs) >= count and all(start != end for start, end in arcs))
    _require(is_ragged or _is_symmetric(arcs))
    return arcs


def _is_symmetric(arcs: _Arcs) -> bool:
    return arcs == {(end, start): weight for (start, end), weight in arcs.items()}


def _svg(figure: _Figure) -> Markup:
    longest = max(len(_short(label)) for label in figure.labels)
    stretch = max(1, (longest * _LETTER / 2 + _GAP) / _RADIUS)
    places = [complex(place.real * stretch, place.imag) for place in figure.places]
    lines, weights, loops = _edges(figure, places, stretch)
    nodes = [_oval(place, stretch * _RADIUS, _RADIUS) for place in places]
    texts = map(_text, places, figure.labels)
    across, down = [x.real for x in places + loops], [x.imag for x in places + loops]
    left, top = min(across) - stretch * _RADIUS - _GAP, min(down) - _RADIUS - _GAP
    width = max(across) + min(across) - 2 * left
    height = max(down) + min(down) - 2 * top
    title = f"{figure.title} de {len(places)} {'nœuds' if 'Arbre' in figure.title else 'sommets'}"
    return Markup(
        f'<svg class="drawing" role="img" aria-label="{title}" width="{width:.0f}" '
        f'height="{height:.0f}" viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}" '
        'fill="none" stroke="currentColor" font-family="monospace" font-size="13" '
        f'text-anchor="middle">{"".join([*lines, *weights, *nodes, *texts])}</svg>'
    )


def _edges(
    figure: _Figure, places: list[complex], stretch: float
) -> tuple[list[str], list[str], list[complex]]:
    """Return the SVG of the edges, that of their weights, and the points that loops reach."""
    lines, weights, loops = [], [], []
    for (start, end), weight in figure.arcs.items():
        tail, head = places[start], places[end]
        way = (head - tail or head) / abs(head - tail or head)  # a loop points outwards
        rim = way * _RADIUS / abs(complex(way.real / stretch, way.imag))
        if start == end:
            lines.append(_oval(head + rim + way * _GAP, _ARROW, _ARROW))
            spot = head + rim + way * 2 * _RADIUS
            loops.append(spot)
        else:
            shift = way * 4j if (end, start) in figure.arcs else 0
            tail, head = tail + rim + shift, head - rim + shift
            barbs = [head - way * cmath.rect(_ARROW, turn) for turn in (-0.4, 0.4)]
            arrow = f"M{_xy(barbs[0])} {_xy(head)} {_xy(barbs[1])}" if figure.is_directed else ""
            lines.append(f'<path d="M{_xy(tail)} {_xy(head)}{arrow}"/>')
            others = [(places[a], places[b]) for a, b in figure.arcs if {a, b} != {start, end}]
            spot = _clearest(tail, head, others) + shift
        if weight is not None:
            half = len(_short(weight)) * _LETTER / 2 + 2
            weights.append(_oval(spot, half, 7, 'stroke="none"') + _text(spot, weight))
    return lines, weights, loops


def _clearest(tail: complex, head: complex, others: list[tuple[complex, complex]]) -> complex:
    """Return the point of an edge that is farthest from the others, in its second half."""

    def room(spot: complex) -> float:
        gaps = [abs(((spot - a) / (b - a)).imag * (b - a)) for a, b in others if a != b]
        return min([*gaps, _RADIUS])

    return max((tail + (head - tail) * part for part in (0.6, 0.7, 0.5, 0.8)), key=room)


def _short(label: Any) -> str:
    return shorten(printable(str(label)), _MAX_LABEL)


def _xy(point: complex) -> str:
    return f"{point.real:.0f},{point.imag:.0f}"


def _oval(centre: complex, across: float, down: float, more: str = "") -> str:
    place = f'cx="{centre.real:.0f}" cy="{centre.imag:.0f}"'
    return f'<ellipse {place} rx="{across:.0f}" ry="{down:.0f}" {_GROUND} {more}/>'


def _text(centre: complex, label: Any) -> str:
    place = f'x="{centre.real:.0f}" y="{centre.imag:.0f}" dy=".35em"'
    return f'<text {place} fill="currentColor" stroke="none">{escape(_short(label))}</text>'
