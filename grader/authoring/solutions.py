"""One exercise's file in `corrections/`: its reference, its admissible answers, its known mistakes."""

from __future__ import annotations

import inspect
import itertools
import json
import marshal
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.authoring.running import FUEL, EndlessError, Folder, describe
from grader.errors import GraderError
from grader.judge.comparison import alike, broken_properties, is_right, succeeds
from grader.judge.display import call, literal
from grader.judge.mistakes import showing_cases
from grader.judge.points import alters
from grader.model import Case, Comparison, Exercise, Expect, Failure, Origin, Outcome, Stop
from grader.pack.opening import CORRECTIONS
from grader.text import shorten
from grader.values import TooBigError, encode, revive

ANSWERS, MISTAKE, VARIANT = "reponses", "erreur_", "__"
MAX_ANSWERS = 60
_MAX_YIELDS = 2000

Function = Callable[..., Any]
_decode = json.JSONDecoder(object_hook=revive).decode


def plain(value: object) -> Any:
    """The value as it would come out of a worker or a bank."""
    return _decode(encode(value))


def _holds_nan(value: object) -> bool:
    constants: list[str] = []
    json.loads(encode(value), parse_constant=constants.append)
    return "NaN" in constants


@dataclass(frozen=True)
class KnownMistake:
    id: str
    hint: str
    variants: list[Function]


class Solutions:
    def __init__(self, root: Path, exercise: Exercise) -> None:
        self.exercise = exercise
        self.name = exercise.signature.name
        self.folder = Folder(root / CORRECTIONS)
        self.path = self.folder.path / f"{exercise.signature.id}.py"
        self.namespace = self.folder.load(exercise.signature.id)
        if not callable(self.namespace.get(self.name)):
            raise GraderError(f"{self.path} : il manque la fonction {exercise.signature.spelt()}.")

    def mistakes(self) -> list[KnownMistake]:
        """`erreur_x` is the mistake `x`, its docstring the hint, and `erreur_x__anything` a variant."""
        variants: dict[str, list[Function]] = {}
        for name, function in self.namespace.items():
            if name.startswith(MISTAKE) and callable(function):
                variants.setdefault(name.removeprefix(MISTAKE).split(VARIANT)[0], []).append(function)
        mistakes = []
        for id, functions in variants.items():
            hint = next(filter(None, map(inspect.getdoc, functions)), None)
            if hint is None:
                raise GraderError(
                    f"{self.path} : {MISTAKE}{id} n'a pas de docstring, qui est le conseil lu par l'élève."
                )
            mistakes.append(KnownMistake(id, " ".join(hint.split()), functions))
        return mistakes

    def case(self, origin: Origin, arguments: list[Any]) -> Case | None:
        """The case with its answers, the reference's first. None if `reponses` rules the input out."""
        listed = self.exercise.comparison is not Comparison.PROPERTIES
        answers: list[Any] = []
        if ANSWERS in self.namespace and listed:
            for answer in self._trusted(ANSWERS, arguments, lambda found: itertools.islice(found, _MAX_YIELDS))[0]:
                if answer not in answers and not any(alike(self.exercise, answer, other) for other in answers):
                    answers.append(answer)
            if not 0 < len(answers) <= MAX_ANSWERS:
                return None
        [own], after = self._trusted(self.name, arguments, lambda value: [value])
        others = [answer for answer in answers if not alike(self.exercise, own, answer)]
        case = Case(origin, arguments, [own, *others] if listed else [])
        if answers and len(others) == len(answers):
            raise self._fault(arguments, f"donne {literal(own)}, que {ANSWERS} n'admet pas")
        if listed and "random" in self.folder.imported:
            [again], _ = self._trusted(self.name, arguments, lambda value: [value], seed=1)
            if not is_right(self.exercise, case, again):
                raise self._fault(arguments, f"dépend du hasard : il faut {ANSWERS}, ou « comparaison: proprietes »")
        if alters(case, Outcome(after=after)):
            raise self._fault(arguments, "modifie ses arguments, ce que tous les énoncés interdisent")
        if "<objet " in literal(own) or _holds_nan(own):
            raise self._fault(arguments, f"donne {literal(own)}, qui ne peut pas être comparé")
        return case

    def _trusted(self, name: str, arguments: list[Any], values: Function, seed: int = 0) -> tuple[list[Any], list[Any]]:
        fresh = self._fresh(arguments, FUEL, seed)
        try:
            return [plain(value) for value in values(self.namespace[name](*fresh))], fresh
        except (Exception, EndlessError, SystemExit) as error:
            why = "résultat trop gros" if isinstance(error, TooBigError) else describe(error)
            raise GraderError(
                f"{self.folder.where(error, self.path)} : l'appel {shorten(call(name, arguments), 400)} échoue "
                f"({why}). "
                "Corrigez la fonction, ou écartez cette entrée avec « entrees » ou « condition »."
            ) from None

    def _fault(self, arguments: list[Any], what: str) -> GraderError:
        line = getattr(getattr(self.namespace[self.name], "__code__", None), "co_firstlineno", 1)
        return GraderError(f"{self.path}, ligne {line} : l'appel {shorten(call(self.name, arguments), 400)} {what}.")

    def _fresh(self, arguments: list[Any], fuel: int, seed: int = 0) -> list[Any]:
        self.folder.fuel = fuel
        if "random" in self.folder.imported:
            random.seed(seed)
        fresh: list[Any] = marshal.loads(marshal.dumps(arguments, 2))
        return fresh

    def outcomes(self, function: Function, case: Case, fuel: int = FUEL // 10) -> Iterator[Outcome]:
        """What a wrong solution gives. One that depends on a tie yields every result that it may give."""
        fresh = self._fresh(case.arguments, fuel)
        try:
            result = function(*fresh)
            for value in itertools.islice(result, _MAX_YIELDS) if inspect.isgenerator(result) else [result]:
                yield Outcome(plain(value), after=None if fresh == case.arguments else fresh)
        except EndlessError:
            yield Outcome(failure=Failure(Stop.TIME))
        except (Exception, SystemExit) as error:
            yield Outcome(failure=Failure(type(error).__name__))

    def is_wrong(self, function: Function, case: Case) -> bool:
        outcome = next(self.outcomes(function, case), Outcome())
        return not succeeds(self.exercise, case, outcome) or alters(case, outcome)

    def expectations(self, function: Function, cases: list[Case]) -> list[list[Any]]:
        rows = [self.expectation(function, case) for case in cases]
        for rank, case in enumerate([] if showing_cases(rows) else cases):
            possible = list(itertools.islice(self.outcomes(function, case), MAX_ANSWERS + 1))
            is_listed = 0 < len(possible) <= MAX_ANSWERS and not any(outcome.failure for outcome in possible)
            if rows[rank] == [Expect.ANYTHING] and is_listed:
                rows[rank] = [Expect.AMONG, [outcome.value for outcome in possible]]
        return rows

    def expectation(self, function: Function, case: Case) -> list[Any]:
        """What a pupil who makes this mistake must do on this case, to be told so."""
        expectations = (self._expectation(case, outcome) for outcome in self.outcomes(function, case))
        first = next(expectations, [Expect.ANYTHING])
        for other in expectations:
            if other[0] != first[0] or not (other == first or alike(self.exercise, other[-1], first[-1])):
                return [Expect.ANYTHING]
        return first

    def _expectation(self, case: Case, outcome: Outcome) -> list[Any]:
        if outcome.failure:
            return [Expect.RAISES, outcome.failure.kind]
        if is_right(self.exercise, case, outcome.value):
            return [Expect.ALTERS if alters(case, outcome) else Expect.RIGHT]
        if not case.answers:
            return [Expect.BREAKS, broken_properties(self.exercise, case, outcome.value)]
        return [Expect.VALUE, outcome.value]
