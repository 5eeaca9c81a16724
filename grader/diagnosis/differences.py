"""Say how a wrong result differs from the right one: a value, an output, or all of them.

A function that returns a sentence returns "" when it has nothing useful to say.
"""

from __future__ import annotations

import itertools
import math
from collections import Counter
from typing import Any, Callable, Sequence

from grader.common.text import counted, fold, number, shorten
from grader.judge.comparison import alike, has_the_items, same, same_line
from grader.judge.display import literal
from grader.judge.outputs import compared_lines
from grader.model.case import Case
from grader.model.exercise import Comparison, Exercise, Form
from grader.model.outcome import Outcome
from grader.model.values import Printed

_SEQUENCES = (list, tuple)
_MIN_CALLS = 5
_MIN_CALLS_FOR_A_CONSTANT = 7
_MAX_DECIMALS = 5
_MAX_NUMBER = 1e15  # beyond it, a float has lost its decimals
_MIN_ERROR = 0.001  # a smaller one would be written as 0
_Cut = Callable[[float, int], float]


def of_one_call(exercise: Exercise, case: Case, value: Any) -> str:
    """Say how one list, dictionary or text differs from the answer."""
    if has_the_items(case, value, exercise.tolerance):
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
        return f"Dans ton résultat, il manque {_counted_items(wanted - got)}."
    if not wanted - got:
        return f"Ton résultat contient en trop {_counted_items(got - wanted)}."
    return f"Ton résultat a {counted(len(value), 'élément')}, au lieu de {len(expected)}."


def _counted_items(items: Counter[str]) -> str:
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


def of_an_output(exercise: Exercise, got: Printed, expected: Printed) -> str:
    """Say which line of an output is wrong, and how."""
    if same(got, Printed(expected.text, got.value), exercise.tolerance):
        return ""
    own, wanted = compared_lines(got.text, expected.text)
    if not own and exercise.signature.form is Form.PROGRAM:
        return "Ici, rien n'est affiché. Ton programme arrive-t-il jusqu'à un print ?"
    if not own:
        return "Ici, rien n'est affiché. C'est print qui affiche, et non return."
    for rank, (line, right) in enumerate(itertools.zip_longest(own, wanted), 1):
        if line is None or right is None:
            return f"Ton affichage a {counted(len(own), 'ligne')}, au lieu de {len(wanted)}."
        if not same_line(line, right, exercise.tolerance):
            return f"La ligne {rank} de ton affichage {_of_a_line(line, right)}."
    return ""


def _of_a_line(line: str, right: str) -> str:
    if "".join(line.split()) == "".join(right.split()):
        return "ne diffère de celle qu'on attend que par ses espaces"
    if line.lower() == right.lower():
        return "ne diffère de celle qu'on attend que par ses majuscules"
    if fold(line) == fold(right):
        return "ne diffère de celle qu'on attend que par ses accents"
    return "n'est pas celle qu'on attend"


def of_all_calls(calls: Sequence[tuple[Case, Any]]) -> str:
    """Say what every wrong value has in common."""
    pairs = [(value, case.answers[0]) for case, value in calls if len(case.answers) == 1]
    are_numbers = all(
        _is_a_plain_number(got) and _is_a_plain_number(expected) for got, expected in pairs
    )
    if are_numbers and len(pairs) >= _MIN_CALLS:
        return _of_numbers(pairs)
    is_constant = len({literal(got) for got, _ in pairs}) == 1
    if is_constant and len(pairs) >= _MIN_CALLS_FOR_A_CONSTANT:
        return f"Quand elle se trompe, ta fonction répond toujours {_short(pairs[0][0])}."
    return ""


def _of_numbers(pairs: Sequence[tuple[float, float]]) -> str:
    errors = [got - expected for got, expected in pairs]
    lead = "Quand il est faux, ton résultat est toujours"
    side = "trop grand" if errors[0] > 0 else "trop petit"
    if all(math.isclose(error, errors[0]) for error in errors) and abs(errors[0]) >= _MIN_ERROR:
        return f"{lead} {side} de {number(abs(errors[0]))}."
    if all(math.isclose(got, -expected) for got, expected in pairs):
        return f"{lead} l'opposé de celui qu'on attend."
    return f"{lead} {side}." if all(error * errors[0] > 0 for error in errors) else ""


def decimals_kept(
    cases: Sequence[Case], outcomes: Sequence[Outcome], wrong: list[int]
) -> int | None:
    """Return the number of decimals to which every wrong result is a right one cut, if any."""
    for digits in range(_MAX_DECIMALS + 1):
        if not all(_is_cut(each.value, each.value, round, digits) for each in outcomes):
            continue
        for cut in (round, _truncate):
            if all(_is_a_cut_answer(cases[rank], outcomes[rank], cut, digits) for rank in wrong):
                return digits
    return None


def _truncate(value: float, digits: int) -> float:
    return float(int(value * 10**digits) / 10**digits)


def _is_a_cut_answer(case: Case, outcome: Outcome, cut: _Cut, digits: int) -> bool:
    if outcome.failure:
        return False
    return any(_is_cut(outcome.value, answer, cut, digits) for answer in case.answers)


def _is_cut(got: Any, exact: Any, cut: _Cut, digits: int) -> bool:
    """Tell whether `got` is `exact`, with each of its floats cut to that many decimals."""
    if isinstance(exact, _SEQUENCES):
        if not isinstance(got, _SEQUENCES) or len(got) != len(exact):
            return False
        return all(_is_cut(one, other, cut, digits) for one, other in zip(got, exact))
    if not (isinstance(exact, float) and _can_be_rounded(exact) and _can_be_rounded(got)):
        return bool(got == exact)
    # The pupil's own value, before it was cut, may have differed very slightly from ours.
    nearby = [cut(exact * factor, digits) for factor in (1, 1 - 1e-12, 1 + 1e-12)]
    return any(abs(got - value) < 1e-9 * max(1, abs(got)) for value in nearby)


def _short(value: object) -> str:
    return shorten(literal(value), 40)


def _is_a_plain_number(value: Any) -> bool:
    """Tell whether it is a number of a usual size. A boolean is not."""
    return type(value) in (int, float) and abs(value) < _MAX_NUMBER


def _can_be_rounded(value: object) -> bool:
    return isinstance(value, (int, float)) and abs(value) < _MAX_NUMBER
