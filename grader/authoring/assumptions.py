"""The assumptions that a teacher's tests may share, such as `triee(tab)` or `indice(i, tab)`.

An exercise lists its own under `hypotheses`. Its ordinary cases keep them all. For each that is not
guaranteed, other cases break that one alone, and they count only once the teacher has lifted it.
"""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from grader.authoring.scripts import DrawnObject
from grader.common.text import suggestion

TIES = "sans_egalite"  # the one assumption that only the solution can check
_NO_CHILD: list[Any] = [None, (), []]
_MAX_NODE_FIELDS = 4


class Rule(NamedTuple):
    """What one word assumes of its values, and how to make the first of them comply."""

    question: str  # « oui » lifts the assumption
    holds: Callable[..., object]
    mended: Callable[..., Any] | None = None  # without it, a value that breaks it is drawn again


class Assumption(NamedTuple):
    """A rule, about some lines of `entrees` and whole numbers."""

    word: str
    subjects: Sequence[str]

    @classmethod
    def of(cls, key: str) -> Assumption:
        """Read a key of `hypotheses`, or raise `ValueError` with the cause in French."""
        word, *subjects = re.findall(r"-?\w+", key) or [""]
        if word not in RULES:
            raise ValueError(f"hypothèse inconnue.{suggestion(word, RULES)}")
        count = len(set(re.findall(r"\{\d\}", RULES[word].question)))
        if len(subjects) != count:
            raise ValueError(f"{word} porte sur {'deux valeurs' if count > 1 else 'une entrée'}")
        return cls(word, subjects)

    @property
    def key(self) -> str:
        return f"{self.word}({', '.join(self.subjects)})"

    @property
    def names(self) -> list[str]:
        return [subject for subject in self.subjects if subject.isidentifier()]

    @property
    def question(self) -> str:
        return RULES[self.word].question.format(*self.subjects)

    def holds(self, scope: Mapping[str, Any]) -> bool:
        """Tell whether these values keep it. Those of another type than it is about do not."""
        try:
            return bool(RULES[self.word].holds(*self._values(scope)))
        except (TypeError, LookupError, ValueError):
            return False

    def mended(self, scope: Mapping[str, Any]) -> Any:
        """Return its first value, changed so that it keeps the assumption if that can be done."""
        mend, values = RULES[self.word].mended, self._values(scope)
        try:
            return mend(*values) if mend else values[0]
        except (TypeError, LookupError, ValueError, ZeroDivisionError):
            return values[0]

    def _values(self, scope: Mapping[str, Any]) -> list[Any]:
        return [scope[each] if each.isidentifier() else int(each) for each in self.subjects]


def numbers_in(value: Any) -> list[float]:
    """Return the numbers that a value is or holds, but for a dictionary's keys."""
    found: list[float] = []
    _with_numbers(value, found.append)
    return found


def _with_numbers(value: Any, change: Callable[[Any], Any]) -> Any:
    if isinstance(value, DrawnObject):
        filling = _with_numbers(value.filling, change)
        return replace(value, arguments=_with_numbers(value.arguments, change), filling=filling)
    if isinstance(value, dict):
        return {key: _with_numbers(held, change) for key, held in value.items()}
    if isinstance(value, (list, tuple, set)):
        return type(value)(_with_numbers(item, change) for item in value)
    return change(value) if type(value) in (int, float) else value


def fields_of(node: Any) -> Sequence[Any]:
    """Return the fields of a value that may be the node of a tree or of a linked list."""
    if isinstance(node, DrawnObject):
        return node.arguments
    return node if isinstance(node, (tuple, list)) and len(node) <= _MAX_NODE_FIELDS else ()


def is_like(value: Any, node: Any) -> bool:
    """Tell whether a value is another node of the same kind."""
    is_of_its_kind = getattr(value, "kind", type(value)) == getattr(node, "kind", type(node))
    return is_of_its_kind and len(fields_of(value)) == len(fields_of(node))


def _with_labels(tree: Any, change: Callable[[Any], Any]) -> Any:
    """Change the labels of a binary tree, from left to right."""
    if tree in _NO_CHILD:
        return tree
    fields = list(fields_of(tree))
    left, right = (
        n for n, field in enumerate(fields) if field in _NO_CHILD or is_like(field, tree)
    )
    [label] = set(range(len(fields))) - {left, right}
    fields[left] = _with_labels(fields[left], change)
    fields[label] = change(fields[label])
    fields[right] = _with_labels(fields[right], change)
    is_an_object = isinstance(tree, DrawnObject)
    return replace(tree, arguments=tuple(fields)) if is_an_object else type(tree)(fields)


def labels_of(tree: Any) -> list[Any]:
    """Return the labels of a binary tree from left to right, or raise `ValueError`."""
    found: list[Any] = []
    _with_labels(tree, found.append)
    return found


def _as_a_search_tree(tree: Any) -> Any:
    labels = iter(sorted(labels_of(tree)))
    return _with_labels(tree, lambda label: next(labels))


def _without_repeats(tree: Any) -> Any:
    """Raise each number of a tree that an earlier node already has."""
    taken: list[Any] = []

    def unused(label: Any) -> Any:
        taken.append(next(label + step for step in itertools.count() if label + step not in taken))
        return taken[-1]

    return _with_labels(tree, unused)


def _like(model: Any, items: Sequence[Any]) -> Any:
    return "".join(items) if isinstance(model, str) else type(model)(items)


def _stretched(items: Any, size: int) -> Any:
    """Cut a sequence to that size, or repeat it."""
    return _like(items, list(itertools.islice(itertools.cycle(items), size)))


def _key_of(item: Any) -> str:
    """Return what tells an item from the others: for a table's row, its first text."""
    fields = item.values() if isinstance(item, dict) else fields_of(item)
    return repr(next((field for field in fields if isinstance(field, str)), item))


def _are_distinct(items: Any) -> bool:
    return len(set(map(_key_of, items))) == len(items)


def _is_sorted(items: Any) -> bool:
    return list(items) == sorted(items)


def _is_symmetric(matrix: Any) -> bool:
    return bool(_symmetric(matrix) == matrix)


def _symmetric(matrix: Any) -> list[list[Any]]:
    ranks = range(len(matrix))
    return [[matrix[min(i, j)][max(i, j)] if i != j else 0 for j in ranks] for i in ranks]


def arcs_of(graph: Any) -> list[tuple[Any, Any]]:
    """Return the arcs of a graph that is given by its adjacency lists."""
    lists = graph.items() if isinstance(graph, dict) else enumerate(graph)
    return [(start, end) for start, ends in lists for end in ends]


def _vertices(graph: Any) -> list[Any]:
    return list(graph) if isinstance(graph, dict) else list(range(len(graph)))


def _with_arcs(graph: Any, arcs: Sequence[tuple[Any, Any]]) -> Any:
    vertices = _vertices(graph)
    lists = {start: [end for end in vertices if (start, end) in arcs] for start in vertices}
    return lists if isinstance(graph, dict) else list(lists.values())


def _reached_from(graph: Any, starts: Sequence[Any]) -> list[Any]:
    reached = list(starts)
    for vertex in reached:
        reached += [end for end in graph[vertex] if end not in reached]
    return reached


def _is_connected(graph: Any) -> bool:
    return len(_reached_from(graph, _vertices(graph)[:1])) == len(graph)


def _connected(graph: Any) -> Any:
    """Join each part of an undirected graph to the vertex before it."""
    vertices = _vertices(graph)
    for before, vertex in itertools.pairwise(vertices):
        if vertex not in _reached_from(graph, vertices[:1]):
            graph = _with_arcs(graph, [*arcs_of(graph), (before, vertex), (vertex, before)])
    return graph


def _forward_only(graph: Any) -> Any:
    rank = _vertices(graph).index
    return _with_arcs(graph, [arc for arc in arcs_of(graph) if rank(arc[0]) < rank(arc[1])])


def reorderings(arguments: list[Any], rank: int) -> list[list[Any]]:
    """Return a call with one of its arguments in several orders, where each item comes first."""
    items = arguments[rank]
    listed = list(items.items() if isinstance(items, dict) else items)
    turned = [listed[first:] + listed[:first] for first in range(len(listed))]
    orders = [_like(items, order) for order in (*turned, listed[::-1])]
    return [[*arguments[:rank], order, *arguments[rank + 1 :]] for order in orders]


# A value is mended by each of its rules in this order, so that none undoes an earlier one.
RULES = {
    "vaut": Rule("{0} peut-il valoir autre chose que {1} ?", lambda x, n: x == n, lambda x, n: n),
    "positifs": Rule(
        "Peut-il y avoir des nombres négatifs, pour {0} ?",
        lambda value: all(number >= 0 for number in numbers_in(value)),
        lambda value: _with_numbers(value, abs),
    ),
    "non_nuls": Rule(
        "Peut-il y avoir un zéro, pour {0} ?",
        lambda value: 0 not in numbers_in(value),
        lambda value: _with_numbers(value, lambda number: number or number + 1),
    ),
    "non_vide": Rule("Le cas où {0} est vide est-il permis ?", lambda value: value),
    "taille": Rule(
        "{0} peut-il avoir une autre taille que {1} ?",
        lambda items, size: len(items) == size,
        _stretched,
    ),
    "meme_taille": Rule(
        "{0} peut-il avoir une autre taille que {1} ?",
        lambda items, other: len(items) == len(other),
        lambda items, other: _stretched(items, len(other)),
    ),
    "largeur": Rule(
        "Les lignes de {0} peuvent-elles avoir une autre taille que {1} ?",
        lambda rows, size: all(len(row) == size for row in rows),
        lambda rows, size: [_stretched(row, size) for row in rows],
    ),
    "carree": Rule(
        "La grille {0} peut-elle ne pas être carrée ?",
        lambda rows: all(len(row) == len(rows) for row in rows),
        lambda rows: [_stretched(row, len(rows)) for row in rows],
    ),
    "triangle": Rule(
        "Les lignes de {0} peuvent-elles ne pas former un triangle ?",
        lambda rows: all(len(row) == size for size, row in enumerate(rows, 1)),
        lambda rows: [_stretched(row, size) for size, row in enumerate(rows, 1)],
    ),
    "symetrique": Rule(
        "La matrice {0} peut-elle ne pas être symétrique, de diagonale nulle ?",
        _is_symmetric,
        _symmetric,
    ),
    "contient": Rule(
        "{0} peut-il ne pas contenir {1} ?",
        lambda items, item: item in items,
        lambda items, item: _like(items, [item, *items[1:]]),
    ),
    "distincts": Rule(
        "Peut-il y avoir des doublons dans {0}, avec votre résultat pour seule réponse juste ?",
        _are_distinct,
        lambda items: _like(items, list({_key_of(item): item for item in items}.values())),
    ),
    "triee": Rule(
        "Les éléments de {0} peuvent-ils ne pas être dans l'ordre croissant ?",
        _is_sorted,
        lambda items: _like(items, sorted(items)),
    ),
    "decroissante": Rule(
        "Les éléments de {0} peuvent-ils ne pas être dans l'ordre décroissant ?",
        lambda items: _is_sorted(items[::-1]),
        lambda items: _like(items, sorted(items, reverse=True)),
    ),
    "cles_distinctes": Rule(
        "L'arbre {0} peut-il contenir deux fois la même valeur ?",
        lambda tree: _are_distinct(labels_of(tree)),
        _without_repeats,
    ),
    "abr": Rule(
        "{0} peut-il ne pas être un arbre binaire de recherche ?",
        lambda tree: _is_sorted(labels_of(tree)),
        _as_a_search_tree,
    ),
    "non_oriente": Rule(
        "Le graphe {0} peut-il être orienté ?",
        lambda graph: all(start in graph[end] for start, end in arcs_of(graph)),
        lambda graph: _with_arcs(graph, [x for arc in arcs_of(graph) for x in (arc, arc[::-1])]),
    ),
    "connexe": Rule("Le graphe {0} peut-il ne pas être connexe ?", _is_connected, _connected),
    "sans_cycle": Rule(
        "Le graphe {0} peut-il avoir un cycle ?",
        lambda graph: all(x not in _reached_from(graph, graph[x]) for x in _vertices(graph)),
        _forward_only,
    ),
    "dans": Rule("{0} peut-il être absent de {1} ?", lambda item, items: item in items),
    "indice": Rule(
        "{0} peut-il ne pas être un indice de {1}, entre 0 et le dernier ?",
        lambda index, items: 0 <= index < len(items),
        lambda index, items: index % len(items),
    ),
    "colonne": Rule(
        "{0} peut-il ne pas être une colonne de {1}, entre 0 et la dernière ?",
        lambda index, rows: 0 <= index < len(rows[0]),
        lambda index, rows: index % len(rows[0]),
    ),
    "rang": Rule(
        "{0} peut-il dépasser la taille de {1} ?",
        lambda rank, items: rank <= len(items),
        lambda rank, items: rank % len(items) + 1,
    ),
    "au_plus": Rule("{0} peut-il dépasser {1} ?", lambda one, other: one <= other),
    "differents": Rule("{0} peut-il être égal à {1} ?", lambda one, other: one != other),
    TIES: Rule(
        "Quand des éléments de {0} sont à égalité, faut-il choisir comme votre solution ?",
        lambda items: True,
    ),
}
