"""Work out what to type, from the `input`s of a solution and from what its tests type."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from grader.authoring.schema import Standing
from grader.importing.draw.inputs import Candidate, Inputs, candidate, settled
from grader.importing.draw.types import Types, among, either
from grader.model.trees import called, name_of

_CONVERSIONS = ("int", "float", "eval")
_LONGEST_WORD = 20
_LINES_TO_SPARE, _MAX_TURNS = 12, 60
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.GeneratorExp)
_REPEATS = (ast.For, ast.While, *_COMPREHENSIONS)


def keyboard_of(types: Types, typed: Sequence[str] = ()) -> Inputs | None:
    """Return what to type for this solution, if it asks. `typed` are the lines of its tests."""
    return _Keyboard(types, typed).inputs()


class _Keyboard:
    """A writer of a line for each `input`, and for each turn of a loop that counts.

    Where it cannot count, there are lines to spare: a case keeps those that the solution reads.
    """

    def __init__(self, types: Types, typed: Sequence[str]) -> None:
        self._types, self._nodes = types, types.nodes
        self._parents = {x: node for node in self._nodes for x in ast.iter_child_nodes(node)}
        self._inputs = [node for node in self._nodes if called(node) == "input"]
        self._inputs.sort(key=lambda node: (vars(node)["lineno"], vars(node)["col_offset"]))
        ranges = [node for node in self._nodes if called(node) == "range"]
        self._in_ranges = {name_of(each) for node in ranges for each in ast.walk(node)}
        words = [word for line in typed for word in re.split(r"[\s,;]+", line)]
        self._numbers = [float(x) for x in words if re.fullmatch(r"-?\d{1,15}(\.\d{1,15})?", x)]
        self._texts = [line for line in typed if not re.fullmatch(r"[-\d.,;\s]+", line)]
        self._counts: dict[str, str] = {}  # the line of `entrees` that each count is typed from
        self._lines: dict[str, str] = {}
        self._candidates: list[Candidate] = []
        self._guaranteed: list[str] = []

    def inputs(self) -> Inputs | None:
        typed: list[str] = []
        is_exact = not self._is_recursive()
        for repeats, group in groupby(self._inputs, self._repeats_around):
            turns = self._turns(repeats[0]) if len(repeats) == 1 else ""
            is_exact &= bool(turns) or not repeats
            nodes = list(group)
            typed += [self._repeated(nodes, turns)] if turns else map(self._once, nodes)
        if not is_exact and self._inputs:
            constants = [x.value for x in self._nodes if isinstance(x, ast.Constant)]
            counts = [each for each in constants if type(each) is int and each <= _MAX_TURNS]
            typed.append(self._repeated(self._inputs[-1:], str(max([_LINES_TO_SPARE, *counts]))))
        assumptions = settled(self._candidates, self._types)
        assumptions |= dict.fromkeys(self._guaranteed, Standing.GUARANTEED)
        return Inputs(self._lines, assumptions, f"[{', '.join(typed)}]") if typed else None

    def _is_recursive(self) -> bool:
        """Tell whether a function that asks may be called again, by itself or by another."""
        holders = [each for node in self._inputs for each in self._around(node)]
        names = {each.name for each in holders if isinstance(each, ast.FunctionDef)}
        return any(called(node) in names for node in self._nodes)

    def _once(self, node: ast.AST) -> str:
        """Add the lines for an `input` that runs once, and return what is typed for it."""
        if self._is_a_count(node) and not self._repeats_around(node):
            variable = self._variable_of(node)
            self._counts[variable] = self._added(variable, self._count(variable))
            return self._counts[variable]
        split = self._split_of(node)
        target = getattr(self._statement_of(split or node), "targets", [None])[0]
        if split and isinstance(target, ast.Tuple):
            names = [self._field(name_of(each), split, node) for each in target.elts]
            return _joined(split, f"[{', '.join(names)}]")
        name = self._added(name_of(target), self._value(node))
        return _joined(split, name)

    def _field(self, variable: str, split: ast.Call, node: ast.AST) -> str:
        """Add the line for one of the values that are typed side by side."""
        if variable in self._in_ranges | {"n", "N"} and node is not self._inputs[-1]:
            self._counts[variable] = self._added(variable, self._count(variable))
            return self._counts[variable]
        return self._added(variable, self._one(self._kind_of(split), variable))

    def _repeated(self, nodes: list[ast.AST], turns: str) -> str:
        """Add the line for the `input`s of a loop, and return what is typed for all its turns."""
        values = ", ".join(map(self._value, nodes))
        name = self._added(self._variable_of(nodes[0]), f"liste(uplet({values}), {turns}, {turns})")
        keys = [_joined(self._split_of(node), f"tour[{rank}]") for rank, node in enumerate(nodes)]
        return f"*(saisie for tour in {name} for saisie in [{', '.join(keys)}])"

    def _added(self, variable: str, line: str) -> str:
        """Add a line, under the solution's own name for it if possible, and return that name."""
        is_free = variable not in ("", "tour", "saisie", *self._lines, *vars(builtins))
        name = variable if is_free and variable[0] != "_" else f"saisie_{len(self._lines) + 1}"
        self._lines[name] = line
        size = re.fullmatch(r"liste\((?!uplet).*, (\w+), \1\)", line)
        if size and self._types.statement.has_distinct_values:
            self._guaranteed += [f"distincts({name})", f"taille({name}, {size[1]})"]
        if re.search(r"entier\(-|decimal\(-", line) and min(self._numbers, default=0) >= 0:
            self._candidates.append(candidate("positifs", name))
            if 0 not in (*self._numbers, *self._types.compared):
                self._candidates.append(candidate("non_nuls", name))
        return name

    def _count(self, variable: str) -> str:
        bounds = self._types.statement.bounds_of(variable)
        least = max([1, *(low for is_upper, _, low in bounds if not is_upper and low < 6)])
        return f"entier({least}, {least + 6})"

    def _value(self, node: ast.AST) -> str:
        """Return the words that draw what an `input` reads: one value, or a list of them."""
        split = self._split_of(node)
        one = self._one(self._kind_of(split or node), self._variable_of(split or node))
        if split is None:
            return one
        target = getattr(self._statement_of(split), "targets", [None])[0]
        count = str(len(target.elts)) if isinstance(target, ast.Tuple) else ""
        count = count or next(iter(self._counts.values()), "")
        return f"liste({one}, {count}, {count})" if count else f"liste({one}, 1, 6)"

    def _one(self, kind: str, variable: str) -> str:
        """Return the words that draw a value on each side of what the solution compares it with."""
        if kind != "str":
            seen: list[Any] = self._numbers or ([0.5] if kind == "float" else [])
            return self._types.number(list(map(float if kind == "float" else int, seen)), variable)
        words = [
            x for x in self._types.compared if isinstance(x, str) and 0 < len(x) < _LONGEST_WORD
        ]
        letters = "".join(dict.fromkeys([*(x for x in words if len(x) == 1), *"abc"]))
        free = (
            self._types.line(self._texts, depth=1) if self._texts else f"texte(1, 6, {letters!r})"
        )
        return either([free, among(words)] if words else [free])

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
        counts = "|".join([*self._counts.values(), r"[\d\s,+-]"])
        is_known = re.fullmatch(rf"range\(({counts})+\)", turns)
        is_short = all(int(each) <= _MAX_TURNS for each in re.findall(r"\b\d+", turns))
        return f"len({turns})" if is_known and is_short else ""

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


def _joined(split: ast.Call | None, values: str) -> str:
    """Return the code that types these values on one line, as `split` will cut it."""
    if split is None:
        return values
    separator = getattr(split.args[0], "value", " ") if split.args else " "
    return f"{separator or ' '!r}.join(map(str, {values}))"
