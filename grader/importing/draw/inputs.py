"""Give each parameter its line of `entrees`, and name what the tests have in common.

Each assumption is tried on every call that the tests make, as Daikon tries invariants.
"""

from __future__ import annotations

import ast
import contextlib
import itertools
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from grader.authoring.assumptions import Assumption, labels_of, numbers_in
from grader.authoring.schema import Standing
from grader.importing.draw.types import Types, among, are_graphs, are_grids, distinct, family
from grader.model.trees import called, name_of

_COLLECTIONS = (list, tuple, str, dict, set)
_UPSET_BY_A_ZERO = (ast.While, ast.Div, ast.FloorDiv, ast.Mod)
# These are asked about, even with no test.
_USUAL = ("positifs", "non_nuls", "non_vide", "dans", "indice", "rang")
_Columns = Mapping[str, Sequence[Any]]  # the values that the tests give to each parameter


class Candidate(NamedTuple):
    """An assumption that suits a type. One that is not `telling` counts only if it is stated."""

    assumption: Assumption
    is_telling: bool = True  # that the tests keep it is worth a question
    is_implied: bool = False  # by the solution, whose answer has no meaning without it


class Inputs(NamedTuple):
    """What an exercise draws."""

    lines: dict[str, str]
    assumptions: dict[str, Standing]  # by their key
    keyboard: str = ""

    def joined(self, other: Inputs) -> Inputs:
        lines, assumptions = self.lines | other.lines, self.assumptions | other.assumptions
        return Inputs(lines, assumptions, self.keyboard or other.keyboard)


def inputs_of(
    names: Sequence[str], calls: Sequence[list[Any]], types: Types, are_tests: bool = True
) -> Inputs:
    """Return the inputs for these parameters, or raise `ShapelessError`.

    Calls that are not the teacher's tests only give the types.
    """
    columns = dict(zip(names, zip(*_of_one_kind(calls)))) if names else {}
    ordered = sorted(columns, key=lambda name: _rank_in_the_drawing(columns[name]))
    lines, candidates = {}, []
    for rank, name in enumerate(ordered):
        earlier = {other: columns[other] for other in ordered[:rank]}
        lines[name], related = _line(name, columns[name], earlier, types)
        candidates += related
    candidates += _between_parameters(columns, types)
    tests = [dict(zip(columns, row)) for row in zip(*columns.values())] if are_tests else []
    kept = [each for each in candidates if all(map(each.assumption.holds, tests))]
    if not are_tests:
        kept = [x._replace(is_telling=x.assumption.word in _USUAL and x.is_telling) for x in kept]
    return Inputs(lines, settled(kept, types))


def settled(candidates: Sequence[Candidate], types: Types) -> dict[str, Standing]:
    """Return the assumptions that count, each with what the statement says of it."""
    counts = Counter(each.assumption.word for each in candidates)
    found = {}
    for assumption, is_telling, is_implied in candidates:
        standing = types.statement.standing_of(assumption, counts[assumption.word] == 1)
        if is_implied and standing is Standing.OPEN:
            standing = Standing.GUARANTEED
        if is_telling or standing is Standing.GUARANTEED:
            found[assumption.key] = standing
    return found


def candidate(
    word: str, *subjects: object, is_telling: bool = True, is_implied: bool = False
) -> Candidate:
    return Candidate(Assumption(word, list(map(str, subjects))), is_telling, is_implied)


def _kind(value: Any) -> str:
    """Return its family, and its items'. An empty one goes with any."""
    items = value if isinstance(value, (list, set)) else ()
    inner = sorted({family(item) for item in items if item is not None})
    is_empty = value is None or (isinstance(value, (list, set)) and not inner)
    return "" if is_empty else f"{family(value)}{inner}"


def _of_one_kind(calls: Sequence[list[Any]]) -> list[list[Any]]:
    """Keep the commonest kind of call, as the tests may try numbers, then texts."""
    kinds = [tuple(map(_kind, call)) for call in calls]
    usual = max(Counter(kinds).items(), key=lambda each: (all(each[0]), each[1]))[0]
    return [
        call
        for call, kind in zip(calls, kinds)
        if all(x in ("", y) or not y for x, y in zip(kind, usual))
    ]


def _are_collections(values: Sequence[Any]) -> bool:
    are_characters = all(isinstance(value, str) and len(value) <= 1 for value in values)
    return all(isinstance(value, _COLLECTIONS) for value in values) and not are_characters


def _rank_in_the_drawing(values: Sequence[Any]) -> int:
    """Draw the collections first, and the texts next, as other lines may read them."""
    return int(isinstance(values[0], str)) if _are_collections(values) else 2


def _line(
    name: str, values: Sequence[Any], earlier: _Columns, types: Types
) -> tuple[str, list[Candidate]]:
    """Return a parameter's line, with the assumptions that may hold of it."""
    holders = {other: each for other, each in earlier.items() if _are_collections(each)}
    are_integers = all(type(value) is int for value in values)
    is_a_position = are_integers and _counts_with(name, types)
    for other, column in holders.items():
        follows_a_row = are_grids(column) and not _are_collections(list(earlier.values())[-1])
        sizes = [len(items[0] if follows_a_row and items else items) for items in column]
        gaps = {size - value for size, value in zip(sizes, values)} if is_a_position else set()
        if gaps in ({0}, {1}) and len(set(values)) > 1 and not follows_a_row:
            return f"len({other})" if gaps == {0} else f"len({other}) - 1", []
        if gaps and min(values) >= 0 and min(gaps) >= 0:
            word = "rang" if 0 in gaps else "colonne" if follows_a_row else "indice"
            own = _of_one_value(name, values, types)
            own = (x for x in own if word == "rang" or x.assumption.word != "positifs")
            return types.line(values, name), [*own, candidate(word, name, other)]
        items = [item for each in column for item in each]
        is_sought = any(value in list(each) for value, each in zip(values, column))
        is_an_item = set(map(family, items)) == set(map(family, values))
        if is_an_item and (is_sought or not _are_collections(values)):
            free = types.line([*values, *items], name, depth=1)
            members = f"sorted({other})" if isinstance(column[0], set) else f"list({other})"
            return f"parmi(parmi({members}), {free})", [candidate("dans", name, other)]
        for field in _fields_of_a_table(items):
            if any(isinstance(value, str) and value in field for value in values):
                return among([*values, *field]), []
    candidates = list(_of_one_value(name, values, types))
    for other, column in holders.items() if _are_collections(values) else ():
        if family(values[0]) == family(column[0]):
            candidates.append(candidate("meme_taille", name, other))
    return types.line(values, name), candidates


def _counts_with(name: str, types: Types) -> bool:
    """Tell whether the solution uses a parameter as a position, or computes one from it."""
    name = types.synonyms.get(name, name)
    places: list[ast.AST] = [node.slice for node in types.nodes if isinstance(node, ast.Subscript)]
    places += [node for node in types.nodes if called(node) == "range"]
    used = {name_of(part) for place in places for part in ast.walk(place)}
    for node in types.nodes:
        if isinstance(node, ast.Assign) and name_of(node.targets[0]) in used - {""}:
            places.append(node.value)
    return any(name_of(part) == name for place in places for part in ast.walk(place))


def _ranges_and_slices(types: Types) -> list[ast.AST]:
    return [x for x in types.nodes if isinstance(x, ast.Slice) or called(x) == "range"]


def _is_a_count(name: str, types: Types) -> bool:
    """Tell whether a number alone bounds a range or a slice, and its sign is never looked at."""
    name = types.synonyms.get(name, name)
    bounds = [set(map(name_of, ast.walk(x))) - {"", "range"} for x in _ranges_and_slices(types)]
    tests = [x for x in types.nodes if isinstance(x, ast.Compare) or called(x) in ("abs", "max")]
    tested = [name_of(part) for test in tests for part in ast.iter_child_nodes(test)]
    return {name} in bounds and name not in tested


def _is_only_passed_around(name: str, types: Types) -> bool:
    """Tell whether the solution only stores a number, or compares it with items."""
    name = types.synonyms.get(name, name)
    for node in types.nodes:
        parts = list(ast.iter_child_nodes(node))
        is_an_item_test = isinstance(node, ast.Compare) and not any(map(_is_a_constant, parts))
        is_stored = called(node) in ("append", "insert", "add") or called(node) in types.defined
        is_listed = isinstance(node, (ast.List, ast.Tuple))
        if name in map(name_of, parts) and not (is_an_item_test or is_stored or is_listed):
            return False
    return True


def _is_a_constant(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant)


def _fields_of_a_table(rows: list[Any]) -> list[Any]:
    listed = [list(row.values()) if isinstance(row, dict) else row for row in rows]
    return list(zip(*(row for row in listed if isinstance(row, (list, tuple)))))


def _of_one_value(name: str, values: Sequence[Any], types: Types) -> Iterator[Candidate]:
    """Yield the assumptions that suit these values' type."""
    first = next((value for value in values if value is not None), None)
    if type(first) is int and len(values) > 1 and len(set(map(repr, values))) == 1:
        yield candidate("vaut", name, first)
    if are_graphs(values):
        is_undirected = all(Assumption("non_oriente", [name]).holds({name: x}) for x in values)
        yield candidate("non_oriente", name)
        yield candidate("connexe" if is_undirected else "sans_cycle", name)
        return
    if numbers_in(values):
        is_a_number = family(first) == "number"
        is_computed_with = is_a_number and not _is_only_passed_around(name, types)
        is_telling = is_computed_with or not is_a_number
        is_a_count = is_a_number and _is_a_count(name, types)
        yield candidate("positifs", name, is_telling=is_telling, is_implied=is_a_count)
        minds_a_zero = any(isinstance(node, _UPSET_BY_A_ZERO) for node in types.nodes)
        yield candidate(
            "non_nuls", name, is_telling=is_computed_with if is_a_number else minds_a_zero
        )
    if family(first) in ("number", "bool", "NoneType"):
        return
    yield candidate("non_vide", name)
    with contextlib.suppress(ValueError, TypeError):
        is_large = max(len(labels_of(tree)) for tree in values) > 2
        yield candidate("cles_distinctes", name, is_telling=False)
        yield candidate("abr", name, is_telling=is_large)
        return
    if all(isinstance(value, (list, str)) for value in values) and _are_collections(values):
        yield from _of_a_sequence(name, values)


def _of_a_sequence(name: str, values: Sequence[Any]) -> Iterator[Candidate]:
    are_several = len(distinct(values)) > 1
    longest = max(values, key=len)
    if longest:
        yield candidate("taille", name, len(longest), is_telling=len(distinct(values)) > 2)
    if isinstance(longest, str):
        return
    if are_grids(values):
        yield candidate("triangle", name, is_telling=len(longest) > 1)
        yield candidate("carree", name)
        if len(longest[0]) != len(longest):
            yield candidate("largeur", name, len(longest[0]), is_telling=are_several)
        yield candidate("symetrique", name, is_telling=len(longest) > 2)
        return
    yield candidate("contient", name, 1, is_telling=False)
    yield candidate("distincts", name, is_telling=len(longest) > 1)
    yield candidate("triee", name, is_telling=len(distinct(longest)) > 2)
    if len(distinct(longest)) > 1:
        yield candidate("decroissante", name, is_telling=len(distinct(longest)) > 2)


def _between_parameters(columns: _Columns, types: Types) -> Iterator[Candidate]:
    """Yield an order for two numbers that bound something, and a difference for two names."""
    spans = _ranges_and_slices(types)
    spans += [x.test for x in types.nodes if isinstance(x, ast.While)]
    spans += [x for x in types.nodes if isinstance(getattr(x, "op", None), ast.Sub)]
    together = [set(map(name_of, ast.walk(span))) for span in spans]
    for one, other in itertools.combinations(columns, 2):
        families = set(map(family, (*columns[one], *columns[other])))
        if families == {"number"} and any({one, other} <= names for names in together):
            is_rising = all(a <= b for a, b in zip(columns[one], columns[other]))
            yield candidate("au_plus", *((one, other) if is_rising else (other, one)))
        if families in ({"number"}, {"str"}):
            yield candidate("differents", one, other, is_telling=False)
