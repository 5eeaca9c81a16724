"""Say how a wrong value differs from a right one."""

from __future__ import annotations

import math
from collections import Counter
from typing import Any, Sequence

from grader.common.text import counted, number, shorten
from grader.judge.comparison import alike, same, same_items
from grader.judge.display import literal
from grader.model.case import Case
from grader.model.exercise import Comparison, Exercise

_SEQUENCES = (list, tuple)
_MIN_CALLS = 5
_MIN_CALLS_FOR_A_CONSTANT = 7


def of_one_call(exercise: Exercise, case: Case, value: Any) -> str:
    """A sentence, or nothing."""
    if any(same_items(value, answer, exercise.tolerance) for answer in case.answers):
        return "Les éléments sont les bons, mais pas leur ordre."
    if len(case.answers) != 1:
        return ""
    [expected] = case.answers
    if isinstance(value, _SEQUENCES) and isinstance(expected, _SEQUENCES):
        if any(same(value, argument) for argument in case.arguments):
            return "Ici, ta fonction rend la liste qu'elle a reçue, sans changement."
        return _of_lists(exercise, value, expected)
    if isinstance(value, dict) and isinstance(expected, dict):
        return _of_dictionaries(exercise, value, expected)
    if isinstance(value, str) and isinstance(expected, str) and value != expected:
        return _of_texts(value, expected)
    return ""


def _of_lists(exercise: Exercise, value: Sequence[Any], expected: Sequence[Any]) -> str:
    if len(value) == len(expected):
        pairs = enumerate(zip(value, expected))
        ranks = [rank for rank, (own, right) in pairs if not same(own, right, exercise.tolerance)]
        if exercise.comparison is not Comparison.EQUAL or not ranks:
            return "Ton résultat a la bonne longueur, mais pas les bons éléments."
        return f"Ton résultat a la bonne longueur, mais il se trompe à l'indice {ranks[0]}."
    got, wanted = Counter(map(literal, value)), Counter(map(literal, expected))
    if not got - wanted:
        return f"Dans ton résultat, il manque {_some(wanted - got)}."
    if not wanted - got:
        return f"Ton résultat contient en trop {_some(got - wanted)}."
    return f"Ton résultat a {counted(len(value), 'élément')}, au lieu de {len(expected)}."


def _some(items: Counter[str]) -> str:
    return f"{counted(sum(items.values()), 'élément')} : {shorten(', '.join(items.elements()), 60)}"


def _of_dictionaries(exercise: Exercise, value: dict[Any, Any], expected: dict[Any, Any]) -> str:
    for key in expected:
        if key not in value:
            return f"Dans ton résultat, il manque la clé {_short(key)}."
    for key in value:
        if key not in expected:
            return f"Ton résultat contient en trop la clé {_short(key)}."
    wrong = [
        key for key in expected if not alike(exercise, {key: value[key]}, {key: expected[key]})
    ]
    return f"Les clés sont les bonnes, mais pas la valeur de {_short(wrong[0])}." if wrong else ""


def _of_texts(value: str, expected: str) -> str:
    if value.split() == expected.split():
        return "Ton texte ne diffère de celui qu'on attend que par ses espaces."
    if value.lower() == expected.lower():
        return "Ton texte ne diffère de celui qu'on attend que par ses majuscules."
    return "Ton texte est à l'envers." if value == expected[::-1] else ""


def of_all_calls(calls: Sequence[tuple[Case, Any]]) -> str:
    """A sentence on what every wrong value has in common, or nothing."""
    pairs = [(value, case.answers[0]) for case, value in calls if len(case.answers) == 1]
    are_numbers = all(_is_ordinary(got) and _is_ordinary(expected) for got, expected in pairs)
    if are_numbers and len(pairs) >= _MIN_CALLS:
        return _of_numbers(pairs)
    is_constant = len({literal(got) for got, _ in pairs}) == 1
    if is_constant and len(pairs) >= _MIN_CALLS_FOR_A_CONSTANT:
        return f"Quand elle se trompe, ta fonction répond toujours {_short(pairs[0][0])}."
    return ""


def _of_numbers(pairs: Sequence[tuple[float, float]]) -> str:
    gaps = [got - expected for got, expected in pairs]
    lead = "Quand il est faux, ton résultat est toujours"
    side = "trop grand" if gaps[0] > 0 else "trop petit"
    if all(math.isclose(gap, gaps[0]) for gap in gaps) and abs(gaps[0]) >= 0.001:
        return f"{lead} {side} de {number(abs(gaps[0]))}."
    if all(math.isclose(got, -expected) for got, expected in pairs):
        return f"{lead} l'opposé de celui qu'on attend."
    return f"{lead} {side}." if all(gap * gaps[0] > 0 for gap in gaps) else ""


def _short(value: object) -> str:
    return shorten(literal(value), 40)


def _is_ordinary(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e15
