"""Tell a guess from an attempt: a guess does no better than an answer that takes no thought."""

from __future__ import annotations

import ast
import re
from collections import Counter
from functools import lru_cache
from typing import Any, Callable, Iterator, Sequence

from grader.common.record import NamedTuple
from grader.judge.comparison import has_the_items, is_right, result_of
from grader.judge.display import identity, literal
from grader.model.case import Case, Origin
from grader.model.exercise import Exercise, once_per_bank
from grader.model.mistakes import Expect, Mistake
from grader.model.outcome import Outcome
from grader.submission.linking import LinkedFunction
from grader.submission.module import Function

# Of the cases that the best trivial answer misses, the share that chance alone may get right.
_LUCK = 0.25
_LUCK_OF_A_TABLE = 0.1
_NO_LUCK = 1e-5  # a probability
_TOO_GOOD = 0.98
_MAX_CASES = 100
_FEW_CALLS = 10
_USUAL_CONSTANTS = ("0", "1", "2", "None", "True", "False")
_TELLING = 2  # other constants, which the tests have and the statement has not
_MAX_BITS = 1000  # Python refuses to write a much larger integer
_PARTS = ("{}[0]", "{}[-1]", "min({})", "max({})")
_OF_A_PART = ("{}", "{}[0]", "{}[-1]")
_OF_THE_WHOLE = ("{}", "len({})", "sum({})", "sorted({})", "{}[::-1]", "{}[len({}) // 2]")

_ONE_IN = 4  # of the drawn cases, in a kit
_TOO_FEW = 16  # of a truth table, every line is needed
_ALWAYS_KEPT = (Origin.EXAMPLE, Origin.EDGE, Origin.WITNESS)


class TrivialAnswer(NamedTuple):
    """An answer that takes no thought."""

    code: str  # an expression of the parameters
    function: Callable[..., object]

    def on(self, case: Case) -> object:
        try:
            return self.function(*case.arguments)
        except Exception:
            return None


def trivial_answers(exercise: Exercise) -> Iterator[TrivialAnswer]:
    """Yield the commonest answer, and then the obvious parts of each argument."""
    parameters = exercise.signature.parameters
    answers = {literal(answer): answer for case in exercise.cases for answer in case.answers}
    counts = Counter(literal(answer) for case in exercise.cases for answer in case.answers)
    for commonest, _ in counts.most_common(1):
        yield TrivialAnswer(commonest, _always(answers[commonest]))
    forms = [*_OF_THE_WHOLE, *(outer.format(part) for part in _PARTS for outer in _OF_A_PART)]
    for code in (form.replace("{}", name) for name in parameters for form in forms):
        yield TrivialAnswer(code, eval(f"lambda {', '.join(parameters)}: {code}", {}))


def _always(value: Any) -> Callable[..., object]:
    return lambda *arguments: value


@once_per_bank
def _trivial_scores(exercise: Exercise) -> Callable[[tuple[int, ...]], list[int]]:
    """Return a function that counts what each trivial answer gets right, on some cases."""

    @lru_cache(maxsize=8)
    def on(ranks: tuple[int, ...]) -> list[int]:
        cases = [exercise.cases[rank] for rank in ranks]
        answers = trivial_answers(exercise) if cases else ()
        return [sum(is_right(exercise, case, each.on(case)) for case in cases) for each in answers]

    return on


def does_no_better_than_chance(
    exercise: Exercise, right: Sequence[bool], known_guesses: Sequence[Mistake]
) -> bool:
    """Tell whether a function is right no more often than a trivial answer.

    It is judged on the drawn cases, and again on those that no kit holds, since a table may have
    learnt the others.
    """
    drawn, unseen = _drawn_and_unseen(exercise, right)
    return _is_chance(exercise, right, known_guesses, drawn, _LUCK) or _is_chance(
        exercise, right, known_guesses, unseen, _LUCK_OF_A_TABLE
    )


def _drawn_and_unseen(exercise: Exercise, right: Sequence[bool]) -> tuple[list[int], list[int]]:
    """Return the ranks of the drawn cases that were run, and of those of them that no kit holds."""
    drawn = [rank for rank in range(len(right)) if exercise.cases[rank].origin is Origin.DRAWN]
    given = sample_of(exercise)
    return drawn, [rank for rank in drawn if rank not in given]


def share_beyond_chance(exercise: Exercise, right: Sequence[bool]) -> float:
    """Return the share that it gets right, of the cases that the best trivial answer leaves."""
    _, unseen = _drawn_and_unseen(exercise, right)
    ranks = _few_of(unseen)
    chance = _best_of(_trivial_scores(exercise)(tuple(ranks)), len(ranks))
    return max(0, sum(right[rank] for rank in ranks) - chance) / max(1, len(ranks) - chance)


def finds_the_items(exercise: Exercise, outcomes: Sequence[Outcome]) -> bool:
    """Tell whether only the order of its results is wrong, where no trivial answer does as well."""
    cases = exercise.cases
    if len(outcomes) < len(cases) or not all(case.is_a_call for case in cases):
        return False
    if not all(has_the_items(x, result_of(x, each.value)) for x, each in zip(cases, outcomes)):
        return False
    guesses = trivial_answers(exercise)
    return not any(all(has_the_items(case, each.on(case)) for case in cases) for each in guesses)


def _few_of(ranks: list[int]) -> list[int]:
    return ranks[:: 1 + len(ranks) // (_MAX_CASES + 1)]


def _best_of(scores: list[int], count: int) -> int:
    """Return the best score of a guess. One that is nearly always right is no guess."""
    return max((score for score in scores if score < _TOO_GOOD * count), default=0)


def _is_chance(
    exercise: Exercise,
    right: Sequence[bool],
    known_guesses: Sequence[Mistake],
    ranks: list[int],
    luck: float,
) -> bool:
    ranks = _few_of(ranks)
    scores = list(_trivial_scores(exercise)(tuple(ranks)))
    for variant in (variant for mistake in known_guesses for variant in mistake.variants):
        scores.append(sum(variant[rank].kind is Expect.RIGHT for rank in ranks))
    chance = _best_of(scores, len(ranks))
    own = sum(right[rank] for rank in ranks)
    return bool(ranks) and own <= chance + luck * (len(ranks) - chance)


def is_no_attempt(
    exercise: Exercise, linked: LinkedFunction, outcomes: Sequence[Outcome], right: Sequence[bool]
) -> bool:
    """Tell whether a function fails in a way that no precondition could explain."""
    never_answers = not any(right) and all(each.failure or each.value is None for each in outcomes)
    if never_answers or _is_a_trivial_answer(exercise, outcomes):
        return True
    is_a_guess = 2 * sum(right) < len(right) and ignores_a_parameter(exercise, linked)
    return is_a_guess or is_a_table(exercise, linked, right)


def _is_a_trivial_answer(exercise: Exercise, outcomes: Sequence[Outcome]) -> bool:
    """Tell whether it always gives the same, or the size of an argument."""
    calls = [(case, each.value) for case, each in zip(exercise.cases, outcomes) if not each.failure]
    if len(calls) < _FEW_CALLS or not all(case.is_a_call for case, _ in calls):
        return False
    results = [result_of(case, value) for case, value in calls]
    sizes = [each for each in trivial_answers(exercise) if each.code.startswith("len(")]
    columns = [[each.on(case) for case, _ in calls] for each in sizes]
    return results in [*columns, results[:1] * len(results)]


def ignores_a_parameter(exercise: Exercise, linked: LinkedFunction) -> bool:
    """Tell whether a function never reads a parameter that changes from case to case."""
    function = linked.entry
    unread = unused_parameters(function, exercise)
    return any(_varies(exercise, function.parameters.index(name)) for name in unread)


def unused_parameters(function: Function, exercise: Exercise) -> list[str]:
    """Return the parameters that the exercise asks for, and that the function never reads."""
    asked = function.parameters[: len(exercise.signature.parameters)]
    return [parameter for parameter in asked if parameter in function.unused_parameters]


def _varies(exercise: Exercise, parameter: int) -> bool:
    values = [case.arguments[parameter] for case in exercise.cases if case.arguments]
    return not values or any(value != values[0] for value in values)


def is_a_table(exercise: Exercise, linked: LinkedFunction, right: Sequence[bool]) -> bool:
    """Tell whether a function has learnt cases by heart: a kit's, or the examples."""
    drawn, unseen = _drawn_and_unseen(exercise, right)
    in_a_kit = [right[rank] for rank in set(drawn) - set(unseen)]
    elsewhere = sum(right[rank] for rank in unseen) / max(1, len(unseen))
    if unseen and all(in_a_kit) and elsewhere ** len(in_a_kit) < _NO_LUCK:
        return True
    examples = [n for n, case in enumerate(exercise.cases) if case.origin is Origin.EXAMPLE]
    if not all(right[: len(examples)]):
        return False
    written = [case for case in exercise.cases if case.origin.is_written]
    of_the_tests = set(re.findall(r"\w+", repr([(identity(x), x.answers) for x in written])))
    needed = {*_USUAL_CONSTANTS, *re.findall(r"\w+", exercise.statement)}
    is_spelt_out = len(of_the_tests & _words_of_the_constants(linked) - needed) >= _TELLING
    if exercise.is_drawn:
        return is_spelt_out and does_no_better_than_chance(exercise, right, ())
    return is_spelt_out and 2 * sum(right[len(examples) :]) <= len(right[len(examples) :])


def _words_of_the_constants(linked: LinkedFunction) -> set[str]:
    nodes = [node for piece in linked.pieces for node in piece.walk()]
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    constants = [x.value for x in nodes if isinstance(x, ast.Constant) and x not in docstrings]
    printable = [x for x in constants if not isinstance(x, int) or x.bit_length() < _MAX_BITS]
    return set(re.findall(r"\w+", repr(printable)))


def sample_of(exercise: Exercise) -> set[int]:
    """Return the ranks of the cases that pupils are given, and so could learn by heart.

    A kit adds a few, to tell the known mistakes apart.
    """
    cases = exercise.cases
    step = _ONE_IN if len(cases) > _TOO_FEW else 1
    kept = set(range(0, len(cases), step))
    kept.update(rank for rank, case in enumerate(cases) if case.origin in _ALWAYS_KEPT)
    kept.update(rank for rank, case in enumerate(cases) if case.is_telling)
    for property in exercise.properties:
        pairs = property.pairs or []
        for pair in pairs[::_ONE_IN]:
            kept.update(pair)
    return kept
