"""Make other inputs like those that a subject shows: shorter, shuffled, with their values mixed.

A subject's data have rules that no type tells: a time is `HH:MM`, a table is in order. So values
are taken from the same place in other samples, and a variation has no oddity that none of them has.
"""

from __future__ import annotations

import ast
import copy
import itertools
import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import Any

from grader.authoring.subjects.samples import Sample, Thing, parts_of, text_of, things_in

Path = tuple[object, ...]  # where a value is in a sample; the items of a list have one path

_LONGEST = 8  # items
_FEW_KINDS, _MAX_PEERS = 3, 200
_ITEM = "*"
_ROUND = [0, *(int(step * 10**power) for power in range(8) for step in (1, 2, 2.5, 4, 5, 8))]


class _Manner(Enum):
    MIXED = auto()
    ROUND = auto()  # a sum or a ratio of round numbers may fall on a threshold
    EXTRACT = auto()  # of each table, some rows that follow one another, as they are


class Varier:
    """A maker of variations. `code` is the solution's, and `others` are the subject's values."""

    def __init__(self, seeds: Sequence[Sample], code: Sequence[ast.AST], others: Sequence[Any]):
        self._seeds = seeds
        self._chance = random.Random(0)
        nodes = [node for tree in code for node in ast.walk(tree)]
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self._words = {each for each in constants if isinstance(each, str)}
        self._thresholds = thresholds_in(code)
        self._seen: dict[Path, list[Any]] = defaultdict(list)
        self._peers: dict[tuple[Path, str], list[Any]] = defaultdict(list)  # those of one kind
        for seed in seeds:
            for rank, value in enumerate(seed):
                self._learn(value, (rank,))
        for rank, value in enumerate(seeds[0]):
            for other in others:
                if _is_a_table(value) and kind_of(other) == kind_of(value):
                    self._learn(other, (rank,))
                for item in other[:_MAX_PEERS] if _is_one_of(value, other) else ():
                    self._learn(item, (rank,))
        firsts = [value for values in self._seen.values() for value in values[:20]]
        self._numbers = [value for value in firsts if type(value) in (int, float)][:_MAX_PEERS]
        self._oddities = {each for seed in seeds for each in self._oddities_of(seed)}
        things = {thing for seed in seeds for thing in things_in(seed)}
        self._linked_kinds = {thing.kind for thing in things if _nodes_under(thing)}
        self._copies: dict[Thing, Thing] = {}
        self._links = {id(seed): self._links_in(seed) for seed in seeds}
        self._is_wide = self._keeps_its_items = False
        self._manner = _Manner.MIXED

    def variations(self) -> list[Sample]:
        return self._variations(900, is_wide=False, weights=(5, 3, 2))

    def round_variations(self) -> list[Sample]:
        return self._variations(2000, is_wide=False, weights=(0, 1, 0))

    def wide_variations(self) -> list[Sample]:
        """Return variations that may be odd in any way, from the least odd."""

        def oddness(sample: Sample) -> tuple[int, int]:
            oddities = set(self._oddities_of(sample)) - self._oddities
            return len(oddities) + 9 * ([] in sample or {} in sample), len(text_of(sample))

        return sorted(self._variations(600, is_wide=True, weights=(5, 3, 2)), key=oddness)

    def _variations(self, tries: int, is_wide: bool, weights: Sequence[int]) -> list[Sample]:
        self._is_wide = is_wide
        found = {}
        for _ in range(tries):
            seed = self._chance.choice(self._seeds)
            self._copies, self._keeps_its_items = {}, max(things_in(seed).values(), default=1) > 1
            self._manner = self._chance.choices(list(_Manner), weights)[0]
            sample = [self._varied(value, (rank,)) for rank, value in enumerate(seed)]
            self._pick_from_the_collections(seed, sample)
            if is_wide or self._oddities.issuperset(self._oddities_of(sample)):
                found[text_of(sample)] = sample
        return list(found.values())

    def _pick_from_the_collections(self, seed: Sample, sample: Sample) -> None:
        """Where an argument is one of another's values, as a year of a table, keep that so."""
        for rank, paths in self._links[id(seed)].items():
            parts = [x for n, value in enumerate(sample) for x in self._walk(value, (n,))]
            held = [part for path, part in parts if path in paths]
            if held and self._chance.random() < 0.8:
                sample[rank] = self._chance.choice(held)

    def _links_in(self, seed: Sample) -> dict[int, set[Path]]:
        parts = [x for rank, value in enumerate(seed) for x in self._walk(value, (rank,))]
        plain = [(path, x) for path, x in parts if type(x) in (int, str) and len(path) > 1]
        links = {n: {path for path, x in plain if x == value} for n, value in enumerate(seed)}
        return {rank: paths for rank, paths in links.items() if paths}

    def _learn(self, value: Any, path: Path) -> None:
        for inner, part in self._walk(value, path):
            for known in (self._seen[inner], self._peers[inner, kind_of(part)]):
                known.append(part)
                if len(known) > _MAX_PEERS:
                    known.pop(self._chance.randrange(_MAX_PEERS))

    def _walk(self, value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
        yield path, value
        for inner, part in zip(self._paths_in(value, path), parts_of(value)):
            yield from self._walk(part, inner)

    def _paths_in(self, value: Any, path: Path) -> list[Path]:
        if isinstance(value, Thing):
            return [(value.kind, key) for key in (*range(len(value.arguments)), *value.attributes)]
        if self._is_a_record(value):
            keys = value if isinstance(value, dict) else range(len(value))
            return [(*path, key) for key in keys]
        return [(*path, _ITEM)] * len(parts_of(value))

    def _is_a_record(self, value: Any) -> bool:
        """Tell whether its parts each have a meaning of their own."""
        if isinstance(value, dict):
            are_alike = len({kind_of(x) for x in value.values() if not isinstance(x, dict)}) < 2
            return not (are_alike and self._words.isdisjoint(value))
        return isinstance(value, tuple) or (isinstance(value, list) and _is_mixed(value))

    def _varied(self, value: Any, path: Path) -> Any:
        if isinstance(value, Thing) and value.kind in self._linked_kinds:
            if self._keeps_its_items:  # such as the last link of a queue, which is known twice
                return value
            nodes = [value, *_nodes_under(value)] if len(path) == 1 else []
            is_moved = nodes and self._chance.random() < 0.4
            return self._pruned(self._chance.choice(nodes) if is_moved else value)
        if isinstance(value, Thing):
            return self._thing(value)
        if isinstance(value, (list, dict)) and not self._is_a_record(value):
            value = self._collection(value, path)
        elif self._manner is _Manner.ROUND and path[-1] == _ITEM and self._chance.random() < 0.6:
            return value  # too many round rows would be alike
        if isinstance(value, (list, tuple, dict)):
            parts = map(self._varied, parts_of(value), self._paths_in(value, path))
            return dict(zip(value, parts)) if isinstance(value, dict) else type(value)(parts)
        if self._manner is _Manner.EXTRACT and len(path) > 1:
            return value
        is_rounded = self._manner is _Manner.ROUND and type(value) in (int, float)
        if not is_rounded and self._chance.random() < (0.25 if len(path) == 1 else 0.6):
            return value
        peers = self._peers[path, kind_of(value)] or [value]
        if isinstance(value, bool):
            return self._chance.random() < 0.5
        if isinstance(value, (int, float)):
            return self._number(peers, path)
        other = self._chance.choice(peers)
        if isinstance(other, str) and len(path) == len(peers) == 1 and not re.search(r"\d", other):
            cut = self._chance.randint(0, len(other))
            return other[cut:] + other[: self._chance.randint(0, cut)] or other
        return self._text(other) if isinstance(other, str) and len(path) < 3 else other

    def _pruned(self, node: Any) -> Any:
        """Cut some branches off a tree. Its values stay, and so does any order that they have."""
        if not (isinstance(node, Thing) and node.kind in self._linked_kinds):
            return node
        if node not in self._copies:
            parts = []
            for part, path in zip(parts_of(node), self._paths_in(node, ())):
                is_optional = None in self._seen[path] or isinstance(path[-1], str)
                may_be_cut = getattr(part, "kind", "") == node.kind and is_optional
                is_cut = may_be_cut and self._chance.random() < 0.25
                if isinstance(part, list) and things_in(part):
                    part = [self._pruned(x) for x in part if self._chance.random() < 0.8]
                parts.append(None if is_cut else self._pruned(part))
            self._copies[node] = node.with_parts(parts)
        return self._copies[node]

    def _thing(self, thing: Thing) -> Thing:
        if thing not in self._copies:
            held = thing.attributes.values()
            sizes = [len(x) if isinstance(x, list) else len(things_in(x)) for x in held]
            knows_its_size = any(type(x) is int and x > 0 and x in sizes for x in parts_of(thing))
            self._keeps_its_items |= knows_its_size
            varied = [
                part if knows_its_size and type(part) is int else self._varied(part, path)
                for part, path in zip(parts_of(thing), self._paths_in(thing, ()))
            ]
            self._copies[thing] = thing.with_parts(varied)
        return self._copies[thing]

    def _collection(self, value: Any, path: Path) -> Any:
        """Pick some of its items, or of those of its like."""
        chance, peers = self._chance, [x for x in self._seen[path] if type(x) is type(value)]
        sizes = set(map(len, peers))
        has_a_set_size = len(peers) > 2 and len(sizes) == 1 and len(value) <= _LONGEST
        is_inside_an_extract = self._manner is _Manner.EXTRACT and _ITEM in path
        if self._keeps_its_items or is_inside_an_extract or (has_a_set_size and len(path) > 1):
            return value
        value = chance.choice(peers or [value])
        items = list(value.items() if isinstance(value, dict) else value)
        count = min(chance.randint(0 if self._is_wide else 1, _LONGEST), len(items))
        if self._manner is _Manner.EXTRACT:
            start = chance.randint(0, len(items) - count)
            return type(value)(items[start : start + count])
        items = [items[n] for n in sorted(chance.sample(range(len(items)), count))]
        every = self._seen[(*path, _ITEM)]
        if isinstance(value, list) and every and chance.random() < 0.4:
            items += [_unshared(x) for x in chance.choices(every, k=chance.randint(1, 3))]
        if chance.random() < 0.4:
            chance.shuffle(items)
        return type(value)(items)

    def _number(self, peers: list[Any], path: Path) -> Any:
        chance, kinds = self._chance, sorted(set(peers))
        low, high = kinds[0], kinds[-1]
        is_a_category = len(kinds) <= _FEW_KINDS and len(peers) > 3 * len(kinds) and len(path) > 1
        is_round = self._manner is _Manner.ROUND
        is_kept = not is_round and chance.random() < 0.25
        if is_a_category or is_kept or not high - low < 1e15:
            return chance.choice(peers)
        if (len(path) == 1 and len(kinds) <= _FEW_KINDS) or self._is_wide:
            low, high = min(low, 0 if self._is_wide else low // 2), max(high + 3, high * 5 // 4)
        elif low == high > 1:
            low = max(1, low - 9)  # downwards, a day or a month is still one
        near = [x for x in self._numbers if low <= x <= high] if len(path) == 1 else []
        near += [x for x in self._thresholds if len(path) == 1 or low <= x <= high]
        if is_round:
            near = [x for x in _ROUND if low <= x <= high] or near
        are_integers = all(isinstance(x, int) for x in kinds)
        if near and (is_round or chance.random() < 0.5):
            return (int if are_integers else float)(chance.choice(near))
        return chance.randint(low, high) if are_integers else round(chance.uniform(low, high), 1)

    def _text(self, text: str) -> str:
        """Lower one of its digits, which leaves a date a date."""
        places = [n for n, letter in enumerate(text) if letter in "23456789"]
        if not places or text in self._words or self._chance.random() < 0.5:
            return text
        place = self._chance.choice(places)
        return f"{text[:place]}{self._chance.randrange(1, int(text[place]))}{text[place + 1 :]}"

    def _oddities_of(self, sample: Sample) -> Iterator[object]:
        """Yield all that a right function might count on not meeting."""
        for rank, argument in enumerate(sample):
            for path, value in self._walk(argument, (rank,)):
                if not self._is_a_record(value) or isinstance(value, tuple):
                    yield from ((path, each) for each in _oddities_of_a_value(value))
        for (first, one), (second, other) in itertools.permutations(enumerate(sample), 2):
            yield from ((first, second, each) for each in _oddities_of_a_pair(one, other))


def _oddities_of_a_value(value: Any) -> Iterator[object]:
    if type(value) in (int, float) and value <= 0:
        yield "negative" if value else "zero"
    if isinstance(value, tuple) and all(type(x) is int for x in value):
        yield from (("falls", n) for n, (x, y) in enumerate(itertools.pairwise(value)) if x > y)
    if not isinstance(value, (list, dict)):
        return
    items = parts_of(value)
    yield from (("shorter than", size) for size in (1, 2, 3) if len(items) < size)
    if len(items) % 2 and all(type(x) is int for x in items):
        yield "odd"
    if items and all(isinstance(x, list) for x in items):
        yield from ["ragged"] * (len(set(map(len, items))) > 1)
        yield from ["oblong"] * (len(items) != len(items[0]))
        named = {y for x in items for y in x if isinstance(y, (str, int))}
        yield from ["open"] * (isinstance(value, dict) and not named <= value.keys())  # a graph
    columns = [items, *zip(*map(parts_of, items))] if isinstance(value, list) else []
    for rank, column in enumerate(columns):
        if {kind_of(x) for x in column} in ({"number"}, {"str"}, {"date"}):
            pairs = list(itertools.pairwise(column))
            yield from [("rises", rank)] * any(x < y for x, y in pairs)
            yield from [("falls", rank)] * any(x > y for x, y in pairs)
            yield from [("repeats", rank)] * (len(set(column)) < len(column))
    yield from ["repeats"] * (len({text_of([x]) for x in items}) < len(items))


def _oddities_of_a_pair(one: Any, other: Any) -> Iterator[str]:
    is_sized = isinstance(other, (list, dict, str))
    if isinstance(one, (list, str)) and type(one) is type(other) and len(one) != len(other):
        yield "another length"
    if kind_of(one) == kind_of(other) in ("number", "date") and one >= other:
        yield "greater" if one > other else "equal"
    if type(one) is int and is_sized and one >= len(other):
        yield "beyond" if one > len(other) else "at the end"
    if isinstance(one, (str, int)) and isinstance(other, (list, dict)):
        held = [*other, *(x for item in parts_of(other) for x in parts_of(item))]
        yield from ["absent"] * (one not in held)


def _unshared(value: Any) -> Any:
    return copy.copy(value) if isinstance(value, Thing) else value


def thresholds_in(code: Sequence[ast.AST]) -> list[float]:
    """Return the numbers on each side of those that the code compares with, or divides by."""
    found = set()
    for node in (node for tree in code for node in ast.walk(tree)):
        is_a_remainder = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod)
        is_a_test = is_a_remainder or isinstance(node, ast.Compare)
        for part in ast.iter_child_nodes(node) if is_a_test else ():
            value: Any = getattr(part, "value", None)
            if type(value) in (int, float) and abs(value) < 1e6:
                found |= {value - 1, value, value + 1}
                found |= {value * times for times in (3, 5, 19, 21) if is_a_remainder}
    return sorted(found)


def kind_of(value: Any) -> str:
    """Name a value's type, down to the fields of a table's rows."""
    if isinstance(value, Thing):
        return value.kind
    if type(value) in (int, float):
        return "number"
    if isinstance(value, list):
        return f"[{kind_of(value[0]) if value else ''}]"
    if isinstance(value, tuple):
        return f"({','.join(map(kind_of, value[:_LONGEST]))})"
    if isinstance(value, dict):
        return f"{{{','.join(sorted(map(str, value))[:_LONGEST])}}}"
    return type(value).__name__


def _is_mixed(items: list[Any]) -> bool:
    kinds = {kind_of(x)[:1] for x in items if x is not None}
    return len(kinds) > 1 and len(items) <= _LONGEST


def _is_one_of(value: Any, other: Any) -> bool:
    """Tell whether a word is in a list of words, such as the zones that a subject knows."""
    is_a_list = isinstance(other, (list, tuple)) and all(isinstance(x, str) for x in other)
    return is_a_list and value in other and len({each[:1].isdigit() for each in other}) == 1


def _nodes_under(thing: Thing) -> list[Thing]:
    return [each for each in things_in(parts_of(thing)) if each.kind == thing.kind]


def _is_a_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], (dict, Thing))
