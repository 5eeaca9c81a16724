"""Find calls for a function that has no test, from its parameters' annotations and names."""

from __future__ import annotations

import ast
import copy
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Any

from grader.authoring.loading import STOPS
from grader.common.errors import GraderError
from grader.importing.record.dependencies import literal_of
from grader.importing.record.running import RecordedTests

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


def plausible_calls(
    name: str, parameters: Sequence[ast.arg], run: RecordedTests
) -> list[list[Any]]:
    """Return two calls that the solution answers, or none."""
    choices = [list(_candidates(parameter)) for parameter in parameters]
    ranks = itertools.product(*(range(len(each)) for each in choices))
    for tried in sorted(itertools.islice(ranks, 50 * _MAX_TRIES), key=sum)[:_MAX_TRIES]:
        calls = [[each[n][turn] for each, n in zip(choices, tried)] for turn in (0, -1)]
        if all(_is_answered(run, name, call) for call in calls):
            return calls
    return []


def _candidates(parameter: ast.arg) -> Iterator[list[Any]]:
    """Yield samples for a parameter, from the likeliest."""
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
