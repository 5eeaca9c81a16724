"""Find calls for a function that no test or trial calls, among the values that the subject has."""

from __future__ import annotations

import ast
import itertools
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.authoring.subjects.samples import Sample, Thing, text_of
from grader.authoring.subjects.variations import kind_of, thresholds_in
from grader.common.text import fold

# Each call's result, or None where the function has none to give.
Ask = Callable[[list[Sample]], list[object]]
_Pool = Sequence[tuple[str, Any]]

_MAX_KINDS, _MAX_COMBINATIONS = 8, 120
_DRAWS_TO_CHOOSE, _DRAWS = 4, 40
_SOME = 12  # of the items of each collection
_ROWS = 8
_PLAIN: _Pool = [
    *(("n", number) for number in (1, 2, 3, 5, 8, 12)),
    *(("texte", text) for text in ("abacab", "nsi", "bonjour", "aab")),
    *(("liste", items) for items in ([4, 1, 7, 3], [2, 9, 5, 5, 1], [6], [3, 3, 8])),
    *(("booleen", truth) for truth in (True, False)),
]


def guessed_calls(
    function: ast.FunctionDef, kind: str, values: _Pool, statement: str, ask: Ask
) -> list[Sample]:
    """Return calls that the function answers. `kind` is its class, if it is a method."""
    numbers = [*map(int, re.findall(r"\b\d{1,5}\b", statement)), *thresholds_in([function])]
    pool = [*_with_their_parts(values), *(("n", x) for x in numbers if x > 0), *_PLAIN]
    header = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    choices = [_groups_for(parameter, pool) for parameter in header[bool(kind) :]]
    if kind and not function.name.endswith(".__init__"):
        own = [x for _, x in pool if isinstance(x, Thing) and x.kind == kind]
        choices.insert(0, [own or _made_up(kind)])
    ranks = sorted(itertools.product(*(range(len(each)) for each in choices)), key=sum)
    combinations = [[x[n] for x, n in zip(choices, each)] for each in ranks[:_MAX_COMBINATIONS]]
    chance = random.Random(0)

    def drawn(groups: list[list[Any]], count: int) -> list[Sample]:
        return [[_small(chance.choice(x), chance) for x in groups] for _ in range(count)]

    results = ask([each for groups in combinations for each in drawn(groups, _DRAWS_TO_CHOOSE)])
    shares = [results[n : n + _DRAWS_TO_CHOOSE] for n in range(0, len(results), _DRAWS_TO_CHOOSE)]
    scores = [_worth(some) - 0.3 * sum(each) for some, each in zip(shares, ranks)]
    samples = drawn(combinations[scores.index(max(scores))], _DRAWS) if scores else []
    answered = [sample for sample, result in zip(samples, ask(samples)) if result is not None]
    return list({text_of(sample): sample for sample in answered}.values())


def _worth(results: list[object]) -> float:
    """Rate some results: all the better if there are any, and if they differ."""
    answers = [repr(each) for each in results if each is not None]
    return 10 * bool(answers) + len(answers) / 2 + 2 * (len(set(answers)) > 1)


def _with_their_parts(values: _Pool) -> Iterator[tuple[str, Any]]:
    for name, value in values:
        yield name, value
        if isinstance(value, Thing):
            yield from value.attributes.items()
        if isinstance(value, dict):
            yield from (("cle", key) for key in list(value)[:_SOME])
            yield from ((str(key), held) for key, held in list(value.items())[:_SOME])
        if isinstance(value, list):
            some = value[:: len(value) // _SOME + 1]
            yield from _with_their_parts([(name.removesuffix("s"), item) for item in some])


def _groups_for(parameter: ast.arg, pool: _Pool) -> list[list[Any]]:
    """Return the values of each type, from those that have had the likeliest names."""
    annotation = ast.unparse(parameter.annotation) if parameter.annotation else ""
    groups: dict[tuple[int, str], list[Any]] = defaultdict(list)
    for name, value in pool:
        is_annotated = annotation.startswith(getattr(value, "kind", type(value).__name__))
        if value is not None and kind_of(value) not in ("[]", "{}"):
            groups[_likeness(parameter.arg, name) + 2 * is_annotated, kind_of(value)].append(value)
    best = sorted(groups, key=lambda key: (-key[0], -len(key[1][:6]), -len(groups[key])))
    plain = [key for key in best[_MAX_KINDS:] if key[1] in ("number", "str", "bool", "[number]")]
    return [groups[key] for key in [*best[:_MAX_KINDS], *plain]]


def _likeness(parameter: str, name: str) -> int:
    own, theirs = (set(re.findall(r"[a-z]{3,}", fold(each))) for each in (parameter, name))
    return 2 if fold(parameter) == fold(name) else int(bool(own & theirs))


def _made_up(kind: str) -> list[Thing]:
    """Return objects for a class that nothing makes. Most of them will be refused."""
    return [Thing(kind, [value] * count) for count in range(5) for value in ("abc", 3)]


def _small(value: Any, chance: random.Random) -> Any:
    """Return a few rows of a long table, in their order."""
    if not isinstance(value, list) or len(value) <= _ROWS:
        return value
    start = chance.randint(0, len(value) - _ROWS)
    return value[start : start + _ROWS]
