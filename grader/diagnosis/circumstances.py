"""Say when a function is wrong: a trait that all its failing calls have, and few of the others."""

from __future__ import annotations

import itertools
from typing import Any, Callable, Iterator, NamedTuple, Sequence

from grader.judge.criteria import leaves
from grader.model.case import Case
from grader.model.exercise import Exercise

_NOUNS: dict[type, str] = {
    list: "la liste",
    tuple: "la liste",
    str: "la chaîne",
    dict: "le dictionnaire",
    set: "l'ensemble",
}
_NUMBERS = (int, float)
_MIN_FAILURES = 6  # fewer share a trait by chance
_MIN_PRECISION = 0.5

_DEGENERATE: dict[str, Callable[[Any], object]] = {
    "est vide": lambda items: len(items) == 0,
    "n'a qu'un élément": lambda items: len(items) == 1,
    "a moins de deux éléments": lambda items: len(items) < 2,
}
_OF_A_COLLECTION: dict[str, Callable[[Any], object]] = {
    "a plusieurs éléments": lambda items: len(items) > 1,
    "a plus de deux éléments": lambda items: len(items) > 2,
    "a un nombre pair d'éléments": lambda items: len(items) % 2 == 0,
    "a un nombre impair d'éléments": lambda items: len(items) % 2 == 1,
    "contient des doublons": lambda items: len(set(map(repr, items))) < len(items),
    "n'a aucun doublon": lambda items: len(set(map(repr, items))) == len(items),
    "contient trois fois le même élément": lambda items: max(map(items.count, items)) > 2,
    "n'est pas dans l'ordre croissant": lambda items: list(items) != sorted(items),
    "contient un nombre négatif": lambda items: any(each < 0 for each in _numbers(items)),
    "contient un zéro": lambda items: 0 in _numbers(items),
}
_OF_A_NUMBER: dict[str, Callable[[Any], object]] = {
    "vaut 0": lambda value: value == 0,
    "vaut 1": lambda value: value == 1,
    "dépasse 1": lambda value: value > 1,
    "est négatif": lambda value: value < 0,
    "est pair": lambda value: value % 2 == 0,
    "est impair": lambda value: value % 2 == 1,
}
_OF_A_VALUE_AMONG: dict[str, Callable[[Any, Any], object]] = {
    "est dans": lambda value, items: value in items,
    "n'est pas dans": lambda value, items: value not in items,
    "est le dernier élément de": lambda value, items: value == items[-1],
    "est le premier élément de": lambda value, items: value == items[0],
    "dépasse tous les éléments de": lambda value, items: value > max(items),
    "est en dessous de tous les éléments de": lambda value, items: value < min(items),
}


class _Trait(NamedTuple):
    words: str
    cases: frozenset[int]
    is_sure: bool = False  # it is worth saying, even of one case


def when_wrong(exercise: Exercise, right: Sequence[bool]) -> str:
    """A sentence, or nothing."""
    wrong = {rank for rank, is_right in enumerate(right) if not is_right}
    if not wrong or len(right) != len(exercise.cases):
        return ""
    traits = list(_traits(exercise))
    words = _shared(traits, wrong, len(right))
    for sure in [] if words else [each for each in traits if each.is_sure and each.cases & wrong]:
        other = _shared(traits, wrong - sure.cases, len(right))
        words = words or (other and f"{other}, ou quand {sure.words}")
    return words and f"Sur nos essais, ta fonction ne se trompe que quand {words}."


def _shared(traits: list[_Trait], wrong: set[int], total: int) -> str:
    def is_telling(trait: _Trait) -> bool:
        if not wrong <= trait.cases or len(trait.cases) > 0.9 * total:
            return False
        is_precise = len(wrong) >= _MIN_PRECISION * len(trait.cases)
        return trait.is_sure or (is_precise and len(wrong) >= _MIN_FAILURES)

    best = min(filter(is_telling, traits), key=lambda trait: len(trait.cases), default=None)
    return best.words if best else ""


def _traits(exercise: Exercise) -> Iterator[_Trait]:
    cases, names = exercise.cases, exercise.signature.parameters
    nouns = {rank: _NOUNS.get(type(value)) for rank, value in enumerate(cases[0].arguments)}
    collections = [rank for rank in nouns if nouns[rank]]
    numbers = [rank for rank in nouns if type(cases[0].arguments[rank]) in _NUMBERS]
    for rank in collections:
        subject = f"{nouns[rank]} {names[rank]}" if len(collections) > 1 else nouns[rank]
        for words, test in {**_DEGENERATE, **_OF_A_COLLECTION}.items():
            yield _Trait(f"{subject} {words}", _having(cases, test, rank), words in _DEGENERATE)
    for rank, (words, test) in itertools.product(numbers, _OF_A_NUMBER.items()):
        yield _Trait(f"{names[rank]} {words}", _having(cases, test, rank))
    for value, items in itertools.permutations(nouns, 2):
        if items in collections and any(_having(cases, _is_among, value, items)):
            for words, among in _OF_A_VALUE_AMONG.items():
                having = _having(cases, among, value, items)
                yield _Trait(f"{names[value]} {words} {names[items]}", having)
    ties = frozenset(rank for rank, case in enumerate(cases) if len(case.answers) > 1)
    yield _Trait("plusieurs réponses sont à égalité", ties)


def _is_among(value: object, items: Any) -> bool:
    return value in items and not isinstance(items, str)


def _having(cases: list[Case], test: Callable[..., object], *parameters: int) -> frozenset[int]:
    def has(case: Case) -> bool:
        try:
            return bool(test(*(case.arguments[rank] for rank in parameters)))
        except (TypeError, ValueError, LookupError, AttributeError):
            return False

    return frozenset(rank for rank, case in enumerate(cases) if has(case))


def _numbers(items: object) -> list[Any]:
    return [leaf for leaf in leaves(items) if type(leaf) in _NUMBERS]
