"""An exercise's file in `corrections/`: its reference, its admissible answers, its mistakes."""

from __future__ import annotations

import inspect
import itertools
import json
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.authoring.hints import Hint, read_hint
from grader.authoring.loading import FUEL, CodeFolder, EndlessError, describe, where
from grader.errors import GraderError
from grader.judge.comparison import alike, altered, broken_properties, is_right, succeeds
from grader.judge.display import call, literal
from grader.judge.mistakes import showing_cases
from grader.model.case import Case, Origin
from grader.model.exercise import Comparison, Exercise
from grader.model.mistake import Expect, Expectation, Variant
from grader.model.outcome import Failure, Outcome, Stop
from grader.model.values import encode
from grader.pack.layout import CORRECTIONS
from grader.runner.executor.calling import Call, pack_arguments
from grader.runner.protocol import decode
from grader.text import shorten

ANSWERS, MISTAKE, VARIANT = "reponses", "erreur_", "__"
MAX_ANSWERS = 60
_MAX_YIELDS = 2000
_FUEL_WHEN_WRONG = FUEL // 10

Solution = Callable[..., Any]


def plain(value: object) -> Any:
    """The value as it would come out of a worker or a bank."""
    return decode(encode(value))


@dataclass(frozen=True)
class KnownMistake:
    id: str
    hint: Hint
    variants: list[Solution]


class Solutions:
    def __init__(self, root: Path, exercise: Exercise) -> None:
        self.exercise = exercise
        self.name = exercise.signature.name
        self.folder = CodeFolder(root / CORRECTIONS)
        self.path = self.folder.path / f"{exercise.signature.id}.py"
        self.namespace = self.folder.load(exercise.signature.id)
        if not callable(self.namespace.get(self.name)):
            raise GraderError(f"{self.path} : il manque la fonction {exercise.signature.spelt()}.")
        self.reference: Solution = self.namespace[self.name]

    def mistakes(self) -> list[KnownMistake]:
        """`erreur_x` is the mistake `x`, its docstring the hint, and `erreur_x__y` a variant."""
        variants: dict[str, list[Solution]] = {}
        for name, function in self.namespace.items():
            if name.startswith(MISTAKE) and callable(function):
                id = name.removeprefix(MISTAKE).split(VARIANT)[0]
                variants.setdefault(id, []).append(function)
        return [KnownMistake(id, self._hint(id, each), each) for id, each in variants.items()]

    def _hint(self, id: str, variants: list[Solution]) -> Hint:
        hints = [self._read_hint(id, variant) for variant in variants]
        worths = {hint.worth for hint in hints} - {None}
        if len(worths) > 1:
            raise GraderError(
                f"{self.path} : les variantes de {MISTAKE}{id} n'ont pas le même « Vaut ». "
                "Gardez-en un seul."
            )
        for hint in hints:
            if hint.text:
                return hint._replace(worth=next(iter(worths), None))
        raise GraderError(
            f"{self.path} : {MISTAKE}{id} n'a pas de docstring, qui est le conseil lu par l'élève."
        )

    def _read_hint(self, id: str, variant: Solution) -> Hint:
        try:
            return read_hint(inspect.getdoc(variant) or "")
        except ValueError as error:
            code = getattr(variant, "__code__", None)
            place = f"{code.co_filename}, ligne {code.co_firstlineno}" if code else self.path
            raise GraderError(f"{place}, docstring de {MISTAKE}{id} : {error}.") from None

    def case(self, origin: Origin, arguments: list[Any]) -> Case | None:
        """The case with its answers, the reference's first. None if `reponses` rules it out."""
        is_listed = self.exercise.comparison is not Comparison.PROPERTIES
        admitted = []
        if is_listed and ANSWERS in self.namespace:
            admitted = self._admitted(arguments)
            if not 0 < len(admitted) <= MAX_ANSWERS:
                return None
        own = self._outcome_or_refusal(
            self._call_once(self.reference, arguments, FUEL), self.name, arguments
        )
        others = [answer for answer in admitted if not alike(self.exercise, own.value, answer)]
        if admitted and len(others) == len(admitted):
            raise self._fault(arguments, f"donne {literal(own.value)}, que {ANSWERS} n'admet pas")
        case = Case(origin, arguments, [own.value, *others] if is_listed else [])
        self._check_reference(case, own)
        return case

    def _admitted(self, arguments: list[Any]) -> list[Any]:
        def one_by_one(*fresh: Any) -> Iterator[Any]:
            yield from self.namespace[ANSWERS](*fresh)

        answers: list[Any] = []
        for made in self._each_result(one_by_one, arguments, FUEL):
            answer = self._outcome_or_refusal(made, ANSWERS, arguments).value
            is_known = answer in answers or any(alike(self.exercise, answer, x) for x in answers)
            if not is_known:
                answers.append(answer)
        return answers

    def _check_reference(self, case: Case, own: Outcome) -> None:
        arguments = case.arguments
        if case.answers and "random" in self.folder.imported:
            made = self._call_once(self.reference, arguments, FUEL, seed=1)
            if not is_right(
                self.exercise, case, self._outcome_or_refusal(made, self.name, arguments).value
            ):
                what = f"dépend du hasard : il faut {ANSWERS}, ou « comparaison: proprietes »"
                raise self._fault(arguments, what)
        if altered(case, own):
            raise self._fault(
                arguments, "modifie ses arguments, ce que tous les énoncés interdisent"
            )
        if "<objet " in literal(own.value) or _holds_nan(own.value):
            raise self._fault(
                arguments, f"donne {literal(own.value)}, qui ne peut pas être comparé"
            )

    def _outcome_or_refusal(self, made: Call, name: str, arguments: list[Any]) -> Outcome:
        """The outcome of a call that must not fail."""
        if made.error is None:
            return _outcome(made)
        shown = shorten(call(name, arguments), 400)
        raise GraderError(
            f"{where(made.error, self.path)} : l'appel {shown} échoue ({describe(made.error)}). "
            "Corrigez la fonction, ou écartez cette entrée avec « entrees » ou « condition »."
        )

    def _fault(self, arguments: list[Any], what: str) -> GraderError:
        line = getattr(getattr(self.reference, "__code__", None), "co_firstlineno", 1)
        shown = shorten(call(self.name, arguments), 400)
        return GraderError(f"{self.path}, ligne {line} : l'appel {shown} {what}.")

    def _call_once(
        self, function: Solution, arguments: list[Any], fuel: int, seed: int = 0
    ) -> Call:
        self.folder.fuel = fuel
        if "random" in self.folder.imported:
            random.seed(seed)
        return _as_for_a_pupil(function, arguments)

    def _each_result(self, function: Solution, arguments: list[Any], fuel: int) -> Iterator[Call]:
        """One call, or for a generator, one for each value that it yields."""
        generators = []

        def start(*fresh: Any) -> Any:
            result = function(*fresh)
            if not inspect.isgenerator(result):
                return result
            generators.append(result)
            return next(result)

        made = self._call_once(start, arguments, fuel)
        if not generators:
            yield made
            return
        for _ in range(_MAX_YIELDS):
            if isinstance(made.error, StopIteration):
                return
            yield made
            after = made.after
            made = _as_for_a_pupil(generators[0].__next__, [])
            made.after = after

    def outcomes(self, function: Solution, case: Case) -> Iterator[Outcome]:
        """What a wrong solution gives. One that depends on a tie yields each possible result."""
        return map(_outcome, self._each_result(function, case.arguments, _FUEL_WHEN_WRONG))

    def outcome(self, function: Solution, case: Case) -> Outcome:
        return next(self.outcomes(function, case), Outcome())

    def is_wrong(self, function: Solution, case: Case) -> bool:
        outcome = self.outcome(function, case)
        return not succeeds(self.exercise, case, outcome) or bool(altered(case, outcome))

    def expectations(self, function: Solution, cases: list[Case]) -> Variant:
        variant = [self.expectation(function, case) for case in cases]
        if showing_cases(variant):
            return variant
        return [
            self._on_a_tie(function, case) if expected.kind is Expect.ANYTHING else expected
            for case, expected in zip(cases, variant)
        ]

    def _on_a_tie(self, function: Solution, case: Case) -> Expectation:
        """For a mistake that shows on ties alone: the values that it may give."""
        possible = list(itertools.islice(self.outcomes(function, case), MAX_ANSWERS + 1))
        if not 0 < len(possible) <= MAX_ANSWERS or any(outcome.failure for outcome in possible):
            return Expectation(Expect.ANYTHING)
        return Expectation(Expect.AMONG, [outcome.value for outcome in possible])

    def expectation(self, function: Solution, case: Case) -> Expectation:
        """What a pupil who makes this mistake must do on this case, to be told so."""
        possible = (self._expected(case, outcome) for outcome in self.outcomes(function, case))
        first = next(possible, Expectation(Expect.ANYTHING))
        for other in possible:
            if other.kind is not first.kind or not alike(self.exercise, other.detail, first.detail):
                return Expectation(Expect.ANYTHING)
        return first

    def _expected(self, case: Case, outcome: Outcome) -> Expectation:
        if outcome.failure:
            return Expectation(Expect.RAISES, outcome.failure.kind)
        if is_right(self.exercise, case, outcome.value):
            return Expectation(Expect.ALTERS if altered(case, outcome) else Expect.RIGHT)
        if not case.answers:
            return Expectation(Expect.BREAKS, broken_properties(self.exercise, case, outcome.value))
        return Expectation(Expect.VALUE, outcome.value)


def _as_for_a_pupil(function: Solution, arguments: list[Any]) -> Call:
    """The call, made as a pupil's is. Here, Ctrl-C is the teacher's, and must get through."""
    made = Call(function, pack_arguments(arguments))
    if isinstance(made.error, KeyboardInterrupt):
        raise made.error
    return made


def _outcome(made: Call) -> Outcome:
    if isinstance(made.error, EndlessError):
        return Outcome(failure=Failure(Stop.TIME))
    if made.error is not None:
        return Outcome(failure=Failure(type(made.error).__name__))
    return Outcome(decode(made.value), after=decode(made.after) if made.after else None)


def _holds_nan(value: object) -> bool:
    constants: list[str] = []
    json.loads(encode(value), parse_constant=constants.append)
    return "NaN" in constants
