"""Recognise trees and graphs among samples, and write the line that draws others."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from grader.authoring.objects import Built, code_of
from grader.importing.hints import Hints
from grader.importing.samples import ShapelessError, distinct, family, is_mixed, is_sorted

_MAX_FIELDS = 4
_MAX_VERTICES = 6


def tree_line(values: Sequence[Any], hints: Hints, label: Callable[[Sequence[Any]], str]) -> str:
    """Nothing, unless they hold others of their own kind. `label` writes a field's line."""
    roots = [value for value in values if _fields(value)]
    nodes = [node for root in roots for node in _nodes(root)]
    if len(nodes) == len(roots) or len({len(_fields(node)) for node in nodes}) > 1:
        return ""
    columns = list(zip(*map(_fields, nodes)))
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


def nested_line(values: Sequence[Any], leaf: Callable[[Sequence[Any]], str]) -> str:
    """Nothing, unless they are lists that mix numbers and such lists, at any depth."""
    lists, numbers = [value for value in values if isinstance(value, list)], []
    for each in lists:
        lists += [item for item in each if isinstance(item, list)]
        numbers += [item for item in each if not isinstance(item, list)]
    places = {(rank, family(item)) for each in lists for rank, item in enumerate(each)}
    is_anywhere = places >= {(0, "list"), (0, "number"), (1, "list")}
    are_mixed = any(map(is_mixed, lists))
    if not (is_anywhere and are_mixed and set(map(family, numbers)) == {"number"}):
        return ""
    return f"liste(recursif({leaf(numbers)}, lambda sous: liste(sous, 0, 3), 2), 0, 4)"


def _maker(node: Any) -> str:
    if isinstance(node, Built):
        return f"{node.kind}({{}})"
    return "[{}]" if isinstance(node, list) else "uplet({})"


def _fields(value: Any) -> Sequence[Any]:
    if isinstance(value, Built):
        return value.arguments
    return value if isinstance(value, (tuple, list)) and len(value) <= _MAX_FIELDS else ()


def _is_like(value: Any, node: Any) -> bool:
    return family(value) == family(node) and len(_fields(value)) == len(_fields(node))


def _nodes(root: Any) -> list[Any]:
    return [root, *(x for part in _fields(root) if _is_like(part, root) for x in _nodes(part))]


def _are_search_trees(roots: list[Any], links: list[int], hints: Hints) -> bool:
    orders = [_in_order(root, links) for root in roots]
    return hints.speaks_of_search and all(map(is_sorted, orders))


def _in_order(node: Any, links: list[int]) -> list[Any]:
    fields = _fields(node)
    if not fields:
        return []
    keys = [field for rank, field in enumerate(fields) if rank not in links]
    return [*_in_order(fields[links[0]], links), *keys, *_in_order(fields[links[1]], links)]


def neighbours_of(value: Any) -> dict[Any, list[Any]] | None:
    """If it is a graph, by its adjacency lists."""
    lists = dict(enumerate(value)) if isinstance(value, list) else value
    if not isinstance(lists, dict) or not all(isinstance(x, list) for x in lists.values()):
        return None
    ends = [end for each in lists.values() for end in each]
    is_closed = all(type(end) in (int, str) and end in lists for end in ends)
    is_simple = all(len(distinct(each)) == len(each) for each in lists.values())
    return lists if is_closed and is_simple else None


def are_graphs(values: Sequence[Any]) -> bool:
    graphs = [neighbours_of(value) for value in values]
    sizes = [set(map(len, graph.values())) for graph in graphs if graph]
    is_no_table = any(len(each) > 1 for each in sizes) or (sizes and isinstance(values[0], dict))
    return None not in graphs and bool(is_no_table)


def graph_line(values: Sequence[Any], hints: Hints) -> str:
    graphs = [graph for graph in map(neighbours_of, values) if graph]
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
