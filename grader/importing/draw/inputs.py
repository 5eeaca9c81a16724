"""Guess an exercise's `entrees` from the calls that its tests make."""

from __future__ import annotations

import ast
import copy
import itertools
import operator
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from grader.authoring.loading import STOPS
from grader.common.errors import GraderError
from grader.importing.draw.hints import Hints
from grader.importing.draw.shapes import (
    InputGuesser,
    ShapelessError,
    among,
    are_graphs,
    distinct,
    family,
)
from grader.importing.record.dependencies import literal_of
from grader.importing.record.running import RecordedTests
from grader.model.trees import called, name_of

_COLLECTIONS = (list, tuple, str, dict, set)
_BOUNDS = re.compile(r"deb|fin|min|max|inf|sup|start|stop|^[gd]$")
_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_KEYS_TO_SPARE = 14
_MAX_TRIES = 400
# For each kind of value: the annotations and the parameters' names that mean it, and two samples.
_KINDS: list[tuple[str, str, list[Any]]] = [
    (r"int$", r"[nkijxyabp]\d?$|nb|nombre|entier|ind", [3, 8]),
    (
        r"(list|sequence)(\[int\])?$",
        r"t\d?$|l\d?$|tab|list|lst|valeurs|notes",
        [[4, 1, 7, 3], [2, 9, 5]],
    ),
    (r"str$", r"s\d?$|ch|mot|texte|txt|phrase|message", ["abacab", "cab"]),
    (r"float$", r"$^", [2.5, 7.0]),
    (r"bool$", r"$^", [True, False]),
    (r"list\[list", r"m$|grille|matrice|image", [[[1, 0, 2], [0, 3, 1]], [[2, 1], [0, 4], [1, 1]]]),
    (r"list\[str", r"mots|noms", [["ab", "cab", "b"], ["ba", "c"]]),
    (r"list\[float", r"$^", [[1.5, 4.0, 2.5], [3.5, 0.5]]),
    (r"dict", r"d\d?$|dico", [{"a": 3, "b": 1}, {"c": 2, "a": 5, "d": 4}]),
    (r"tuple", r"point|couple", [(1, 4), (5, 2)]),
]
_TYPED = {"int": "entier(1, 9)", "float": "decimal(1, 9)", "str": 'texte(1, 5, "abc")'}
_CONVERSIONS = ("int", "float", "eval")
_LONGEST_WORD = 20
_LINES_TO_SPARE, _MAX_TURNS = 12, 60
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp)
_REPEATS = (ast.For, ast.While, ast.FunctionDef, *_COMPREHENSIONS)


class Guess(NamedTuple):
    lines: dict[str, str]
    condition: str = ""
    keyboard: str = ""


def guess(names: list[str], calls: Sequence[list[Any]], guesser: InputGuesser) -> Guess:
    """It raises `ShapelessError`. The collections come first, as other lines may read them."""
    if not names:
        return Guess({})
    columns = dict(zip(names, map(list, zip(*_of_one_kind(calls)))))
    collections = [name for name in names if _are_collections(columns[name])]
    collections.sort(key=lambda name: isinstance(columns[name][0], str))
    lines: dict[str, str] = {}
    for name in collections:
        holders = [other for other in lines if not isinstance(columns[other][0], str)]
        member = _as_a_member(name, columns, holders, guesser)
        member = member or _as_a_field(name, columns, holders)
        lines[name] = member or guesser.line(columns[name], _shared_length(name, columns, [*lines]))
    for name in (each for each in names if each not in collections):
        related = _as_an_index(name, columns, collections, guesser.hints)
        related = related or _as_a_member(name, columns, collections, guesser)
        lines[name] = related or guesser.named(name, columns[name])
    numbers = [name for name in names if set(map(family, columns[name])) == {"number"}]
    if len(numbers) > 2 and guesser.hints.wants_well_formed_input:  # a date, say
        raise ShapelessError
    orders = [_order(*pair, columns, guesser.hints) for pair in itertools.combinations(numbers, 2)]
    return Guess({**guesser.lines, **lines}, " and ".join(filter(None, orders)))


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
    name: str, columns: dict[str, list[Any]], collections: list[str], guesser: InputGuesser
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
        may_be_absent = guesser.hints.speaks_of_absence and not is_a_vertex
        if all(found) and (is_a_key or len(found) > 1) and not may_be_absent:
            return f"parmi(list({members}))"
        if not any(found) and guesser.hints.rules_out_duplicates:
            return f"parmi([{guesser.line([*values, *items])}]).filter(lambda v: v not in {other})"
        if any(found) or guesser.allows_duplicates:
            free = guesser.line([*values, *items] if any(found) else values)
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


def keyboard(typed: Sequence[list[str]], guesser: InputGuesser) -> Guess:
    """More than is ever read: a case keeps only what the solution asks for."""
    rows = [list(map(_as_typed, keys)) for keys in typed if keys]
    if len({len(row) for row in rows}) == 1 and (len(rows) > 1 or len(rows[0]) <= 3):
        lines = {f"saisie_{n}": _of_keys(list(x), guesser) for n, x in enumerate(zip(*rows), 1)}
        return Guess(lines, keyboard=f"[{', '.join(lines)}]")
    ends = {row[-1] for row in rows}
    is_a_count = all(row[0] == len(row) - 1 for row in rows)
    is_asked_again = not is_a_count and any(len(row) == 1 for row in rows)
    later = [key for row in rows for key in (row if is_asked_again else row[1:])]
    if len(ends) == 1 and not is_a_count:  # what stops the loop
        before = _of_keys([key for row in rows for key in row[:-1]], guesser, are_many=True)
        return Guess({"saisies": f"liste({before}, 1, 6)"}, keyboard=f"[*saisies, {ends.pop()!r}]")
    first = _of_keys([row[0] for row in rows], guesser)
    others = f"liste({_of_keys(later, guesser, are_many=True)}, {_KEYS_TO_SPARE}, {_KEYS_TO_SPARE})"
    lines = {"premiere": first, "suivantes": others}
    return Guess(lines, keyboard="[premiere, *suivantes]")


def _as_typed(key: str) -> Any:
    if re.fullmatch(r"-?(0|[1-9]\d{0,15})", key):
        return int(key)
    return float(key) if re.fullmatch(r"-?\d{1,15}\.\d{1,15}", key) else key


def _of_keys(keys: list[Any], guesser: InputGuesser, are_many: bool = False) -> str:
    numbers = [key for key in keys if not isinstance(key, str)]
    words = [key for key in keys if isinstance(key, str)]
    if numbers and words:
        return f"parmi({guesser.number(numbers)}, {among(words)})"
    return guesser.line(keys, is_an_item=are_many)


def plausible_calls(
    name: str, parameters: Sequence[ast.arg], run: RecordedTests
) -> list[list[Any]]:
    """Two that the solution answers, or none."""
    choices = [list(_candidates(parameter, run)) for parameter in parameters]
    ranks = itertools.product(*(range(len(each)) for each in choices))
    for tried in sorted(itertools.islice(ranks, 50 * _MAX_TRIES), key=sum)[:_MAX_TRIES]:
        calls = [[each[n][turn] for each, n in zip(choices, tried)] for turn in (0, -1)]
        if all(_is_answered(run, name, call) for call in calls):
            return calls
    return []


def _candidates(parameter: ast.arg, run: RecordedTests) -> Iterator[list[Any]]:
    """From the likeliest."""
    annotation = (
        ast.unparse(parameter.annotation).lower().strip("'") if parameter.annotation else ""
    )
    annotated = [samples for pattern, _, samples in _KINDS if re.match(pattern, annotation)]
    named = [samples for _, pattern, samples in _KINDS if re.match(pattern, parameter.arg.lower())]
    yield from annotated[-1:] or [*named, *(x for _, _, x in _KINDS if x not in named)]


def _is_answered(run: RecordedTests, name: str, arguments: list[Any]) -> bool:
    try:
        result = run.call(name, copy.deepcopy(arguments))
    except GraderError:
        raise
    except (Exception, SystemExit, *STOPS):
        return False
    return literal_of(result) is not None


class KeyboardGuesser:
    """Guesses what to type: a line for each `input`, and for each turn of a loop that counts."""

    def __init__(self, statements: list[ast.stmt]) -> None:
        hints = Hints(code=statements)
        self._nodes, self._constants = hints.nodes, hints.compared_constants
        self._parents = {x: node for node in self._nodes for x in ast.iter_child_nodes(node)}
        self._inputs = [node for node in self._nodes if called(node) == "input"]
        self._inputs.sort(key=lambda node: (vars(node)["lineno"], vars(node)["col_offset"]))
        ranges = [node for node in self._nodes if called(node) == "range"]
        self._in_ranges = {name_of(each) for node in ranges for each in ast.walk(node)}
        self._counts: dict[str, str] = {}  # the line of `entrees` that each count is typed from

    def guess(self) -> Guess | None:
        lines: dict[str, str] = {}
        typed, is_exact = [], True
        for repeats, group in groupby(self._inputs, self._repeats_around):
            turns = self._turns(repeats[0]) if len(repeats) == 1 else ""
            is_exact &= bool(turns) or not repeats
            if turns:
                name, keys = f"saisies_{len(lines) + 1}", list(map(self._line, group))
                lines[name] = f"liste(uplet({', '.join(keys)}), {turns}, {turns})"
                typed.append(f"*sum({name}, ())")
                continue
            for node in group:
                name, variable = f"saisie_{len(lines) + 1}", self._variable_of(node)
                lines[name] = self._line(node)
                typed.append(name)
                if self._is_a_count(node) and not repeats:
                    lines[name], self._counts[variable] = _TYPED["int"], name
        if not is_exact:
            last = self._line(self._inputs[-1])
            numbers = [x.value for x in self._nodes if isinstance(x, ast.Constant)]
            counts = [each for each in numbers if type(each) is int and each <= _MAX_TURNS]
            spare = max([_LINES_TO_SPARE, *counts])
            lines["suivantes"] = f"liste({last}, {spare}, {spare})"
            typed.append("*suivantes")
        return Guess(lines, keyboard=f"[{', '.join(typed)}]") if lines else None

    def _around(self, node: ast.AST) -> list[ast.AST]:
        """Return what holds this node, from the innermost."""
        parent = self._parents.get(node)
        return [parent, *self._around(parent)] if parent else []

    def _statement_of(self, node: ast.AST) -> ast.AST:
        return next(each for each in self._around(node) if isinstance(each, ast.stmt))

    def _repeats_around(self, node: ast.AST) -> list[ast.AST]:
        loops = [each for each in self._around(node) if isinstance(each, _REPEATS)]
        return [each for each in loops if node not in ast.walk(_source_of(each))]

    def _variable_of(self, node: ast.AST) -> str:
        return name_of(getattr(self._statement_of(node), "targets", [None])[0])

    def _is_a_count(self, node: ast.AST) -> bool:
        variable = self._variable_of(node)
        is_named_so = re.fullmatch(r"n|nb\w*|taille", variable.lower())
        has_more = node is not self._inputs[-1] and called(self._parents[node]) == "int"
        return bool(variable and has_more and (variable in self._in_ranges or is_named_so))

    def _turns(self, loop: ast.AST) -> str:
        """Return how often it turns, if that is written out or has been typed."""
        source = ast.unparse(_source_of(loop))
        turns = re.sub(r"\w+", lambda word: self._counts.get(word[0], word[0]), source)
        is_known = re.fullmatch(r"range\((saisie_\d+|[\d\s,+-])+\)", turns)
        is_short = all(int(each) <= _MAX_TURNS for each in re.findall(r"\d+", turns))
        return f"len({turns})" if is_known and is_short else ""

    def _line(self, node: ast.AST) -> str:
        """Return the words of `entrees` that draw what this `input` reads."""
        split = self._split_of(node)
        key = _with_thresholds(self._kind_of(split or node), self._constants)
        if split is None:
            return key
        separator = getattr(split.args[0], "value", " ") if split.args else " "
        target = getattr(self._statement_of(split), "targets", [None])[0]
        count = str(len(target.elts)) if isinstance(target, ast.Tuple) else ""
        count = count or next(reversed(self._counts.values()), "")
        sizes = f"{count}, {count}" if count else "1, 6"
        return f"liste({key}, {sizes}).map(lambda t: {separator or ' '!r}.join(map(str, t)))"

    def _split_of(self, node: ast.AST) -> ast.Call | None:
        """Find the call that cuts this line into values, at once or through its variable."""
        variable = self._variable_of(node)
        for call in self._nodes:
            if isinstance(call, ast.Call) and called(call) == "split":
                parts = list(ast.walk(call.func))
                if node in parts or (variable and variable in map(name_of, parts)):
                    return call
        return None

    def _kind_of(self, node: ast.AST) -> str:
        """Say what it is converted to. Converted later, it is an integer, which `float` reads."""
        if self._conversion_of(node):
            return self._conversion_of(node)
        targets = getattr(self._statement_of(node), "targets", [])
        variables = {name_of(each) for target in targets for each in ast.walk(target)} - {""}
        is_converted = any(self._conversion_of(x) for x in self._nodes if name_of(x) in variables)
        converts = any(name_of(each) in _CONVERSIONS for each in self._nodes)
        converts_at_once = any(map(self._conversion_of, self._inputs))
        return "int" if is_converted or (converts and not converts_at_once) else "str"

    def _conversion_of(self, node: ast.AST) -> str:
        """Find the `int` of `int(x)`, `map(int, x)` or `[int(v) for v in x]`."""
        for holder in (each for each in self._around(node) if isinstance(each, ast.expr)):
            if called(holder) in ("len", "ord"):  # these take a text
                break
            names = [called(holder), called(getattr(holder, "elt", None))]
            names += map(name_of, vars(holder)["args"][:1]) if called(holder) == "map" else ()
            for name in (each for each in names if each in _CONVERSIONS):
                return "int" if name == "eval" else name
        return ""


def _source_of(loop: ast.AST) -> ast.AST:
    """Return what a `for` goes through, which is worked out only once."""
    header = loop.generators[0] if isinstance(loop, _COMPREHENSIONS) else loop
    return getattr(header, "iter", ast.Pass())


def _with_thresholds(kind: str, constants: list[object]) -> str:
    """What is typed must fall on each side of what the program compares it with."""
    words = [each for each in constants if isinstance(each, str) and len(each) <= _LONGEST_WORD]
    numbers = [each for each in constants if isinstance(each, (int, float))]
    edges = [int(x) if kind == "int" else float(x) for x in numbers if abs(x) < 10**6]
    near = sorted({edge + step for edge in edges for step in (-1, 0, 1)})
    telling = words if kind == "str" else near
    return f"parmi({_TYPED[kind]}, {among(telling)})" if telling else _TYPED[kind]
