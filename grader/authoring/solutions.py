"""Ask an exercise's correction for the answers of each case, and try wrong functions on them."""

from __future__ import annotations

import inspect
import itertools
import json
import re
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from grader.authoring.assumptions import reorderings
from grader.authoring.known_mistakes import KnownMistake, read_mistakes
from grader.authoring.loading import STOPS, TURN_LIMIT, EndlessError, describe, parse, where
from grader.authoring.reference import CommandResult, ReferenceRunner, Solution
from grader.authoring.scripts import (
    DrawnInput,
    ObservedOutputs,
    commands_for,
    holds_an_object,
    is_plain_data,
    may_stop_reading,
)
from grader.common.errors import GraderError
from grader.common.text import shorten
from grader.judge.comparison import (
    alike,
    altered,
    broken_properties,
    is_faultless,
    result_of,
    succeeds,
)
from grader.judge.display import call, keys_of, literal
from grader.judge.mistakes import showing_cases
from grader.model.case import Case, Command, Origin, Script
from grader.model.exercise import Comparison, Exercise, Form
from grader.model.mistakes import Expect, Expectation, Variant
from grader.model.outcome import Failure, Outcome, Stop
from grader.model.values import Raised, Transcript, encode
from grader.runner.protocol import decode
from grader.worker.calling import Call

ANSWERS = "reponses"  # the function of a correction that lists the admissible answers
_MAX_ANSWERS = 60
_MAX_YIELDS = 2000
_TURN_LIMIT_WHEN_WRONG = TURN_LIMIT // 10
_TURN_LIMIT_AT_FIRST, _TIMES_SLOWER = 2000, 5  # for a mutant, beside the reference
_TURN_LIMIT_FOR_A_GUESS = 10_000  # so that a slower copy has time enough


class Solutions:
    """An exercise's file in `corrections/`: its reference, its admissible answers, its mistakes."""

    def __init__(self, root: Path, exercise: Exercise) -> None:
        self.exercise = exercise
        self.name = exercise.signature.name
        self.runner = ReferenceRunner(root, exercise)
        self.path = self.runner.path
        self.reference = self.runner.reference
        self.observed = ObservedOutputs(returning_nothing=self.runner.procedures(self.name))
        if exercise.signature.form is Form.PROGRAM:
            self.observed.printing.add(self.name)
        self._lists_answers = callable(self.runner.namespace.get(ANSWERS)) and self.name != ANSWERS
        self._may_stop_reading = may_stop_reading(parse(self.path))
        self._tried_methods: set[str] = set()  # those that a written case calls
        self._admitted_errors: dict[object, str] = {}
        self._learn_from(exercise.cases)

    def _learn_from(self, bank: list[Case]) -> None:
        """Learn again what a bank's written cases taught, when it was compiled."""
        for command in (command for case in bank for command in case.script if command.method):
            if command.prints:
                self.observed.printing.add(command.method)
            if command.method == self.name and not command.shows:
                self.observed.returning_nothing.add(self.name)
        for case in (case for case in bank if case.origin.is_written):
            self._note_the_methods(case.script)
        for case in (case for case in bank if case.must_raise and case.origin.is_written):
            commands = case.script or [Command(call(self.name, case.arguments))]
            for error in (done.error for done in self.runner.run_script(commands) if done.error):
                kinds = Raised.of(error).kinds
                self.admit(error, next((x for x in kinds if x in case.exceptions), kinds[0]))

    def _note_the_methods(self, commands: Sequence[Command]) -> None:
        for command in commands:
            self._tried_methods.update(re.findall(r"\.(\w+)", command.code))

    @property
    def classes_and_values(self) -> dict[str, Any]:
        """Return the classes and the values that a session can name."""
        names = {**self.runner.stage.namespace, self.name: self.reference}
        public = {name: value for name, value in names.items() if name[0] != "_"}
        return {name: x for name, x in public.items() if isinstance(x, type) or not callable(x)}

    @property
    def callables(self) -> set[str]:
        """Return the names that mean more than plain data, in a session."""
        names = self.runner.stage.namespace.items()
        return {self.name, *(name for name, value in names if not is_plain_data(value))}

    def admit(self, error: BaseException, kind: str) -> None:
        """Accept as an answer an error that an example shows. Its `kind` may be a wider class."""
        self._admitted_errors[_site_of(error)] = kind

    def _as_an_answer(self, error: BaseException) -> Raised:
        return Raised([self._admitted_errors[_site_of(error)]])

    def admits(self, error: BaseException) -> bool:
        """Tell whether an error of the reference is an answer."""
        return not isinstance(error, STOPS) and _site_of(error) in self._admitted_errors

    def mistakes(self) -> list[KnownMistake]:
        others = {name: x for name, x in self.runner.namespace.items() if name != self.name}
        return read_mistakes(others, self.path)

    def case(self, origin: Origin, draw: DrawnInput) -> Case | None:
        """Return a case with its answers, the reference's first, or None if it is ruled out."""
        commands = commands_for(self.exercise, self.observed, draw)
        if not commands:
            return self._of_a_call(Case(origin, draw.arguments, []))
        if self._lists_answers:
            raise GraderError(
                f"{self.path} : {ANSWERS} ne vaut que pour une fonction qui reçoit et renvoie des "
                "valeurs simples. Ici, écartez les égalités par un assert, dans la correction."
            )
        if self.exercise.signature.form is Form.CLASS:
            return self.session(origin, self._without_refused_commands(commands), may_fail=True)
        arguments = [] if holds_an_object(draw.arguments) else draw.arguments
        case = self.session(origin, commands, arguments)
        is_open = self.exercise.comparison is Comparison.PROPERTIES and arguments
        return case._replace(answers=[]) if case and is_open and not case.must_raise else case

    def again(self, stored: Case) -> Case | None:
        """Return a stored case with the answers that the correction gives now."""
        if not stored.is_a_call:
            case = self.session(stored.origin, stored.script, may_fail=True)
        else:
            keys = [key for command in stored.script for key in command.keys]
            case = self.case(stored.origin, DrawnInput(stored.arguments, keys))
        return case and case._replace(breaks=stored.breaks)

    def depends_on_the_order(self, arguments: list[Any], rank: int) -> bool:
        """Tell whether the order of one argument's items changes the reference's result."""
        calls = reorderings(arguments, rank)
        made = [self.runner.call(self.reference, each, _TURN_LIMIT_FOR_A_GUESS) for each in calls]
        first, *others = (decode(each.value) for each in made)
        return not all(alike(self.exercise, other, first) for other in others)

    def _turn_limit_for(self, origin: Origin) -> int:
        return _TURN_LIMIT_FOR_A_GUESS if self._is_a_guess(origin) else TURN_LIMIT

    def _is_a_guess(self, origin: Origin) -> bool:
        return self.exercise.skips_failures and not origin.is_written

    def _rules_the_input_out(self, origin: Origin, error: BaseException) -> bool:
        """Tell whether the reference's error only says that the input should not be drawn."""
        is_a_refusal = isinstance(error, AssertionError) or self.exercise.skips_failures
        return is_a_refusal and not origin.is_written

    def _without_refused_commands(self, commands: list[Command]) -> list[Command]:
        """Drop the calls that the reference refuses after those that came before."""
        while True:
            results = self.runner.run_script(commands, self._turn_limit_for(Origin.DRAWN))
            refused = (n for n, step in enumerate(zip(commands, results)) if self._refuses(*step))
            rank = next(refused, None)
            if rank is None or rank == 0:  # without its constructor, it is no session
                return commands
            commands = [*commands[:rank], *commands[rank + 1 :]]

    def _refuses(self, command: Command, done: CommandResult) -> bool:
        if done.error:
            return not self.admits(done.error)
        # `if not self.est_vide(): return …` is a precondition too, where nobody has said otherwise.
        gives_up = command.shows and done.value is None and "(" in command.code
        is_of_no_use = gives_up or not self._can_be_compared(command, done.value)
        return is_of_no_use and self.exercise.skips_failures

    def session(
        self,
        origin: Origin,
        commands: Sequence[Command],
        arguments: Sequence[Any] = (),
        may_fail: bool = False,
    ) -> Case | None:
        """Return the case of these commands. If they `may_fail`, an error only gives None."""
        if origin.is_written:
            self._note_the_methods(commands)
        results = self.runner.run_script(commands, self._turn_limit_for(origin))
        case = Case(origin, list(arguments), [], Script(commands))
        for error in (done.error for done in results if done.error and not self.admits(done.error)):
            if may_fail or self._rules_the_input_out(origin, error):
                return None
            raise self._refusal(error, _as_text(self.name, case))
        if not (origin.is_written or self._may_stop_reading):  # lines to spare would only confuse
            played = zip(commands, results)
            cut = [each._replace(keys=list(each.keys[: done.keys_read])) for each, done in played]
            case = case._replace(script=Script(cut))
        own = _outcome(self.runner.call(self.reference, case.script, TURN_LIMIT))
        if not isinstance(own.value, Transcript):
            raise self._fault(case, "ne fait pas deux fois la même chose")
        pairs = zip(own.value.steps, results)
        steps = [self._as_an_answer(done.error) if done.error else step for step, done in pairs]
        return self._checked(case._replace(answers=[Transcript(steps)]), own)

    def _of_a_call(self, case: Case) -> Case | None:
        made = self.runner.call(self.reference, case.arguments, self._turn_limit_for(case.origin))
        if made.error is not None and self.admits(made.error):
            return case._replace(answers=[self._as_an_answer(made.error)])
        if made.error is not None and self._rules_the_input_out(case.origin, made.error):
            return None
        is_listed = self.exercise.comparison is not Comparison.PROPERTIES
        admitted = []
        if is_listed and self._lists_answers:
            admitted = self._admitted(case.arguments)
            if not 0 < len(admitted) <= _MAX_ANSWERS:
                return None
        own = self._outcome_or_refusal(made, self.name, case.arguments)
        others = [answer for answer in admitted if not alike(self.exercise, own.value, answer)]
        if admitted and len(others) == len(admitted):
            raise self._fault(case, f"donne {literal(own.value)}, que {ANSWERS} n'admet pas")
        return self._checked(case._replace(answers=[own.value, *others] if is_listed else []), own)

    def _admitted(self, arguments: list[Any]) -> list[Any]:
        """Return the distinct answers that the function `reponses` gives."""

        def one_by_one(*fresh: Any) -> Iterator[Any]:
            yield from self.runner.namespace[ANSWERS](*fresh)

        answers: list[Any] = []
        for made in self._each_result(one_by_one, arguments, TURN_LIMIT):
            if made.error is not None and self.exercise.skips_failures:
                return []
            answer = self._outcome_or_refusal(made, ANSWERS, arguments).value
            is_known = answer in answers or any(alike(self.exercise, answer, x) for x in answers)
            if not is_known:
                answers.append(answer)
        return answers

    def _checked(self, case: Case, own: Outcome) -> Case | None:
        """Return the case, once it is checked for chance, altered arguments and opaque values."""
        if case.answers and self.runner.uses_chance:
            other = _outcome(self.runner.call(self.reference, case.given, TURN_LIMIT, seed=1))
            if not succeeds(self.exercise, case, other):
                what = f"dépend du hasard : il faut {ANSWERS}, ou « comparaison: proprietes »"
                raise self._fault(case, what)
        if altered(self.exercise, case, own) or self._changes_what_it_should_not(case):
            raise self._fault(
                case, "modifie ses arguments : il faut « arguments: libres » ou « en_place »"
            )
        seen = zip(case.script, own.value.steps) if case.script else [(Command(""), own.value)]
        for command, value in seen:
            if not self._can_be_compared(command, value):
                if self._is_a_guess(case.origin):
                    return None
                shown = literal(result_of(case, own.value) if case.is_a_call else value)
                raise self._fault(case, f"donne {shown}, qui ne peut pas être comparé")
        return case

    def _can_be_compared(self, command: Command, value: object) -> bool:
        """Tell whether a copy's value can be compared with this one.

        Of an object that is no value, only the type is seen. That will do for one of the class that
        is asked, if a written case looks further into it.
        """
        kinds = set(re.findall(r'\{"o":"(.*?)"\}', encode(value)))
        method = command.method
        if not method or method.startswith("__") or method in self._tried_methods:
            kinds -= {self.name, *self.exercise.shared} if self.exercise.methods else set()
        return not kinds and not _holds_nan(value)

    def _changes_what_it_should_not(self, case: Case) -> bool:
        """Tell whether a session around one call sees, at its end, that an argument has changed."""
        if not (case.script and self.exercise.keeps_its_arguments) or case.origin.is_written:
            return False
        looks = [command for command in case.script if command.code.isidentifier()]
        set_up = [x for x in case.script if x not in looks and x.method != self.name]
        before = [done.value for done in self.runner.run_script([*set_up, *looks])[len(set_up) :]]
        return bool(looks) and before != case.answers[0].steps[-len(looks) :]

    def _outcome_or_refusal(self, made: Call, name: str, arguments: list[Any]) -> Outcome:
        """Return the outcome of a call that must not fail."""
        if made.error is not None:
            raise self._refusal(made.error, call(name, arguments))
        return _outcome(made)

    def _refusal(self, error: BaseException, shown: str) -> GraderError:
        return GraderError(
            f"{where(error, self.path)} : l'appel {shorten(shown, 400)} échoue "
            f"({describe(error)}). Corrigez la fonction, ou écartez cette entrée avec « entrees » "
            "ou « condition »."
        )

    def _fault(self, case: Case, what: str) -> GraderError:
        line = getattr(getattr(self.reference, "__code__", None), "co_firstlineno", 1)
        shown = shorten(_as_text(self.name, case), 400)
        return GraderError(f"{self.path}, ligne {line} : l'appel {shown} {what}.")

    def _each_result(
        self, function: Solution, arguments: list[Any], turn_limit: int
    ) -> Iterator[Call]:
        """Yield one call, or for a generator, one for each value that it yields."""
        generators = []

        def start(*fresh: Any) -> Any:
            result = function(*fresh)
            if not inspect.isgenerator(result):
                return result
            generators.append(result)
            return next(result)

        made = self.runner.call(start, arguments, turn_limit)
        if not generators:
            yield made
            return
        for _ in range(_MAX_YIELDS):
            if isinstance(made.error, StopIteration):
                return
            yield made
            after = made.after
            made = self.runner.call(generators[0].__next__, [], turn_limit=None)
            made.after = after

    def outcomes(
        self, function: Solution, case: Case, turn_limit: int = _TURN_LIMIT_WHEN_WRONG
    ) -> Iterator[Outcome]:
        """Yield what a wrong function gives: each possible result, if it depends on a tie."""
        if case.script:
            return iter([_outcome(self.runner.call(function, case.script, turn_limit))])
        return map(_outcome, self._each_result(function, case.arguments, turn_limit))

    def outcome(
        self, function: Solution, case: Case, turn_limit: int = _TURN_LIMIT_WHEN_WRONG
    ) -> Outcome:
        return next(self.outcomes(function, case, turn_limit), Outcome())

    def is_wrong(self, mutant: Solution, case: Case) -> bool:
        """Tell whether a mutant fails a case.

        One that never ends is stopped early, since its values may grow at every turn.
        """
        outcome = self.outcome(mutant, case, _TURN_LIMIT_AT_FIRST)
        if outcome.stopped:
            self.runner.call(self.reference, case.given, TURN_LIMIT)
            turns_of_the_reference = TURN_LIMIT - self.runner.folder.turn_limit
            turn_limit = _TURN_LIMIT_AT_FIRST + _TIMES_SLOWER * turns_of_the_reference
            outcome = self.outcome(mutant, case, min(turn_limit, TURN_LIMIT))
        return not is_faultless(self.exercise, case, outcome)

    def expectations(self, function: Solution, cases: list[Case]) -> Variant:
        """Return what a pupil who makes this mistake must do on each case."""
        variant = [self.expectation(function, case) for case in cases]
        if showing_cases(variant):
            return variant
        return [
            self._on_a_tie(function, case) if expected.kind is Expect.ANYTHING else expected
            for case, expected in zip(cases, variant)
        ]

    def _on_a_tie(self, function: Solution, case: Case) -> Expectation:
        """Return the values that a mistake may give, where it shows on ties alone."""
        possible = list(itertools.islice(self.outcomes(function, case), _MAX_ANSWERS + 1))
        if not 0 < len(possible) <= _MAX_ANSWERS or any(outcome.failure for outcome in possible):
            return Expectation(Expect.ANYTHING)
        return Expectation(Expect.AMONG, [outcome.value for outcome in possible])

    def expectation(self, function: Solution, case: Case) -> Expectation:
        """Return what a pupil who makes this mistake must do on this case, to be told so."""
        possible = (self._expected(case, outcome) for outcome in self.outcomes(function, case))
        first = next(possible, Expectation(Expect.ANYTHING))
        for other in possible:
            if other.kind is not first.kind or not alike(self.exercise, other.detail, first.detail):
                return Expectation(Expect.ANYTHING)
        return first

    def _expected(self, case: Case, outcome: Outcome) -> Expectation:
        if succeeds(self.exercise, case, outcome):
            is_altered = altered(self.exercise, case, outcome)
            return Expectation(Expect.ALTERS if is_altered else Expect.RIGHT)
        if outcome.failure and outcome.value is None:
            return Expectation(Expect.RAISES, outcome.failure.kind)
        if not case.answers:
            return Expectation(Expect.BREAKS, broken_properties(self.exercise, case, outcome.value))
        return Expectation(Expect.VALUE, outcome.value)


def plain(value: object) -> Any:
    """Return a value as it would come out of a worker or a bank."""
    return decode(encode(value))


def _site_of(error: BaseException) -> object:
    """Return what tells errors apart: their kind, or for an `assert` its line.

    An `assert` that no example shows is a precondition.
    """
    if not isinstance(error, AssertionError):
        return type(error).__name__
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return frame.filename, frame.lineno


def _as_text(name: str, case: Case) -> str:
    if not case.script:
        return call(name, case.arguments)
    keys = [key for command in case.script for key in command.keys]
    code = " ; ".join(command.code for command in case.script)
    return f"{code}, avec au clavier {keys_of(keys)}," if keys else code


def _outcome(made: Call) -> Outcome:
    if isinstance(made.error, EndlessError):
        return Outcome(failure=Failure(Stop.TIME))
    if made.error is not None:
        kind, *bases = Raised.of(made.error).kinds
        return Outcome(decode(made.value), Failure(kind, bases=tuple(bases)))
    return Outcome(decode(made.value), after=decode(made.after) if made.after else None)


def _holds_nan(value: object) -> bool:
    constants: list[str] = []
    json.loads(encode(value), parse_constant=constants.append)
    return "NaN" in constants
