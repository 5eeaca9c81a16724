"""Say when a function is wrong: a trait that all its failing calls have, and few of the others."""

from __future__ import annotations

import itertools
from typing import Any, Callable, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.marking.criteria import leaves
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
_MIN_PRECISION = 0.5  # of the cases that have the trait, the share that fail
_MAX_SHARE = 0.9  # of all the cases, for a trait to say anything
_SAMPLE = 100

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
    test: Callable[..., object]
    parameters: Sequence[int]
    is_degenerate: bool = False  # it is worth saying, even of one case

    def is_of(self, case: Case) -> bool:
        try:
            return bool(self.test(*(case.arguments[rank] for rank in self.parameters)))
        except (TypeError, ValueError, LookupError, AttributeError):
            return False


def when_wrong(exercise: Exercise, right: Sequence[bool]) -> str:
    """A sentence, or nothing."""
    cases = exercise.cases
    wrong = [case for case, is_right in zip(cases, right) if not is_right]
    if not wrong or len(right) != len(cases) or not any(case.arguments for case in cases):
        return ""
    traits = list(_traits(exercise))
    words = _shared(traits, wrong, cases) or _shared_but_for_a_few(traits, wrong, cases)
    if not words and all(len(case.answers) > 1 for case in wrong) and len(wrong) >= _MIN_FAILURES:
        words = "plusieurs réponses sont à égalité"
    return words and f"Sur nos essais, ta fonction ne se trompe que quand {words}."


def _shared(traits: list[_Trait], wrong: list[Case], cases: list[Case]) -> str:
    """The rarest trait that they all have, if it is no coincidence."""
    counts = {}
    for trait in traits:
        if (trait.is_degenerate or len(wrong) >= _MIN_FAILURES) and all(map(trait.is_of, wrong)):
            count = sum(map(trait.is_of, cases))
            is_precise = trait.is_degenerate or len(wrong) >= _MIN_PRECISION * count
            if is_precise and count <= _MAX_SHARE * len(cases):
                counts[trait.words] = count
    return min(counts, key=counts.__getitem__, default="")


def _shared_but_for_a_few(traits: list[_Trait], wrong: list[Case], cases: list[Case]) -> str:
    """The trait that they all have, once those with an empty argument are set aside."""
    emptinesses = [each for each in traits if each.is_degenerate and each.words.endswith("vide")]
    for empty in emptinesses:
        others = [case for case in wrong if not empty.is_of(case)]
        words = _shared(traits, others, cases) if 0 < len(others) < len(wrong) else ""
        if words and not words.endswith("éléments"):
            return f"{words}, ou quand {empty.words}"
    return ""


def _traits(exercise: Exercise) -> Iterator[_Trait]:
    cases, names = exercise.cases, exercise.signature.parameters
    first = next(case.arguments for case in cases if case.arguments)
    nouns = {rank: _NOUNS.get(type(value)) for rank, value in enumerate(first)}
    collections = [rank for rank in nouns if nouns[rank]]
    numbers = [rank for rank in nouns if type(first[rank]) in _NUMBERS]
    for rank in collections:
        subject = f"{nouns[rank]} {names[rank]}" if len(collections) > 1 else nouns[rank]
        for words, test in {**_DEGENERATE, **_OF_A_COLLECTION}.items():
            yield _Trait(f"{subject} {words}", test, [rank], words in _DEGENERATE)
    for rank, (words, test) in itertools.product(numbers, _OF_A_NUMBER.items()):
        yield _Trait(f"{names[rank]} {words}", test, [rank])
    for value, items in itertools.product(nouns, collections):
        is_among = _Trait("", _OF_A_VALUE_AMONG["est dans"], [value, items])
        if value != items and any(map(is_among.is_of, cases[:_SAMPLE])):
            for words, among in _OF_A_VALUE_AMONG.items():
                yield _Trait(f"{names[value]} {words} {names[items]}", among, [value, items])


def _numbers(items: object) -> list[Any]:
    return [leaf for leaf in leaves(items) if type(leaf) in _NUMBERS]
