"""Make cases of the calls and sessions that a teacher writes, and check what they announce.

They are the examples, the edge cases, and the calls that measure an exercise's `cout`.
"""

from __future__ import annotations

import ast
import contextlib
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.authoring.doctests import DoctestStep, in_one_line, names_read, sessions_of, steps_of
from grader.authoring.loading import describe, where
from grader.authoring.reference import CommandResult
from grader.authoring.schema import CostSpec
from grader.authoring.scripts import DrawnInput, Method, call_of
from grader.authoring.solutions import Solutions, plain
from grader.authoring.sources import ExerciseSource
from grader.common.errors import GraderError
from grader.common.text import shorten
from grader.judge.comparison import alike, is_right, same
from grader.judge.display import answered, literal
from grader.model.case import Case, Command, Origin, Script
from grader.model.exercise import Arguments, Cost, Form, Workload
from grader.model.trees import called, name_of
from grader.model.values import Instance, Opaque, Printed, Raised, TooBigError

_ORIGINS = {"exemples": Origin.EXAMPLE, "cas_limites": Origin.EDGE}
_GROWTH_WORDS = {"log": math.log2, "log2": math.log2, "racine": math.sqrt, "sqrt": math.sqrt}


class _PlainCall(NamedTuple):
    """A call to the function, on plain values."""

    step: DoctestStep
    draw: DrawnInput
    scope: dict[str, Any]


def written_cases(
    source: ExerciseSource, solutions: Solutions, words: dict[str, Any]
) -> Iterator[Case]:
    """Return the examples and edge cases. They teach `solutions` what is printed or raised."""
    return _CaseReader(source, solutions, words).cases()


class _CaseReader:
    def __init__(self, source: ExerciseSource, solutions: Solutions, words: dict[str, Any]) -> None:
        self._source = source
        self._solutions = solutions
        self._words = words
        self._name = source.signature.name
        self._methods = [Method.of(header).name for header in solutions.exercise.methods]

    def cases(self) -> Iterator[Case]:
        calls: list[_PlainCall] = []
        sessions = []
        steps = [step for key in _ORIGINS for step in steps_of(self._source.document, key)]
        for session in sessions_of(steps):
            plain_calls = self._as_calls(session)
            calls += plain_calls or []
            if plain_calls is None:
                sessions.append((session, self._results(session, [x.code for x in session])))
        codes = [call_of(self._name, x.draw.arguments) for x in calls]
        results = [self._results([x.step], [code])[0] for x, code in zip(calls, codes)]
        self._settle_what_is_returned([x.step for x in calls], sessions)
        made = [(x.step, self._case_of(x, done)) for x, done in zip(calls, results)]
        made += [each for session in sessions for each in self._cases_of(*session)]
        made.sort(key=lambda each: (each[0].key != "exemples", each[0].line))
        return (case for _, case in made)

    def _fault(self, step: DoctestStep, cause: str) -> GraderError:
        return self._source.document.error(cause, step.key, below=step.line)

    def _as_calls(self, session: list[DoctestStep]) -> list[_PlainCall] | None:
        """Return a session as calls, if it only names plain values and passes them, or None."""
        calls = [step for step in session if self._is_a_call(step)]
        others = [step for step in session if step not in calls]
        if not all(isinstance(step.node, ast.Assign) for step in others):
            return None
        changes_them = self._solutions.exercise.arguments is Arguments.IN_PLACE and len(calls) > 1
        parts = [step.node for step in others]
        parts += [argument for step in calls for argument in vars(step.expression)["args"]]
        if changes_them or any(names_read(part) & self._solutions.callables for part in parts):
            return None
        scope, found = dict(self._words), []
        for step in session:
            try:
                arguments = arguments_of(self._source, step.code, scope)
            except TooBigError:
                return None  # as a session, it is made where it is played
            except Exception as error:
                raise self._fault(
                    step, f"appel ou résultat illisible ({describe(error)})"
                ) from None
            if arguments is not None:
                found.append(_PlainCall(step, DrawnInput(arguments, step.keys), dict(scope)))
        return None if any("<objet " in literal(x.draw.arguments) for x in found) else found

    def _is_a_call(self, step: DoctestStep) -> bool:
        call, signature = step.expression, self._source.signature
        if not isinstance(call, ast.Call) or signature.form is Form.CLASS:
            return False
        is_direct = name_of(call.func) == self._name and not call.keywords
        is_spread = any(isinstance(argument, ast.Starred) for argument in call.args)
        return is_direct and (is_spread or len(call.args) == len(signature.parameters))

    def _results(self, steps: list[DoctestStep], codes: list[str]) -> list[CommandResult]:
        commands = [Command(code, True, keys=step.keys) for step, code in zip(steps, codes)]
        results = self._solutions.runner.run_script(commands)
        for step, done in zip(steps, results):
            self._learn(step, done)
        return results

    def _learn(self, step: DoctestStep, done: CommandResult) -> None:
        """Tell `solutions` of an exception or an output that a step announces."""
        if step.raises:
            if done.error is None or step.raises not in Raised.of(done.error).kinds:
                what = f"échoue ({describe(done.error)})" if done.error else "ne lève rien"
                raise self._fault(
                    step, f"l'exemple annonce {step.raises}, mais la correction {what}"
                )
            self._solutions.admit(done.error, step.raises)
        elif self._shows_output(step, done) and self._own_callee(step):
            self._solutions.observed.printing.add(self._own_callee(step))

    def _failure(self, step: DoctestStep, error: BaseException) -> GraderError:
        code = shorten(step.code.split("\n")[0], 200)
        place = where(error, self._solutions.path)
        return self._fault(step, f"« {code} » échoue, dans {place} ({describe(error)})")

    def _own_callee(self, step: DoctestStep) -> str:
        """Return the function or method of the exercise that a step calls, or nothing."""
        callee = called(step.expression)
        return callee if callee in (self._name, *self._methods) else ""

    def _shows_output(self, step: DoctestStep, done: CommandResult) -> bool:
        """Tell whether what a step announces is what the reference has printed."""
        lines = answered(Printed(done.printed, None))
        if not (step.announced and lines):
            return False
        value = [] if done.value is None else [_value_as_shown(step, done)]
        screen = "\n".join([*lines, *value])
        announced = step.announced.replace("<BLANKLINE>", "")
        tolerance = self._solutions.exercise.tolerance
        return same(Printed(announced, None), Printed(screen, None), tolerance)

    def _settle_what_is_returned(
        self,
        calls: list[DoctestStep],
        sessions: list[tuple[list[DoctestStep], list[CommandResult]]],
    ) -> None:
        """Ignore what an in-place function returns, unless an example shows or keeps it."""
        solutions = self._solutions
        steps = [*calls, *(step for session, _ in sessions for step in session)]
        is_in_place = solutions.exercise.arguments is Arguments.IN_PLACE
        is_shown = any(x.announced and self._name in map(called, ast.walk(x.node)) for x in steps)
        is_kept = any(
            called(getattr(x.node, "value", None)) == self._name and _is_kept(x) for x in steps
        )
        if is_in_place and not (is_shown or is_kept):
            solutions.observed.returning_nothing.add(self._name)

    def _case_of(self, call: _PlainCall, done: CommandResult) -> Case:
        step, solutions = call.step, self._solutions
        case = solutions.case(_ORIGINS[step.key], call.draw)
        if case is None:
            raise self._fault(step, "la fonction reponses écarte cet appel")
        if not self._is_as_announced(step, done, call.scope, case):
            found = "une propriété le refuse"
            if case.answers:
                found = f"la correction {_what_it_did(done)}"
            raise self._fault(
                step, f"l'exemple annonce {in_one_line(step.announced)}, mais {found}"
            )
        if not case.script:
            return case._replace(message=step.message)
        script = [
            x._replace(message=step.message) if x.shows or x.prints else x for x in case.script
        ]
        return case._replace(script=Script(script))

    def _is_as_announced(
        self,
        step: DoctestStep,
        done: CommandResult,
        scope: dict[str, Any],
        case: Case | None = None,
    ) -> bool:
        if not step.announced or self._shows_output(step, done):
            return True
        exercise = self._solutions.exercise
        written = _value_as_shown(step, done)
        is_plain = case is not None and not case.script
        if step.announced.split() == written.split() and (not is_plain or done.value is not None):
            return True
        if " object at " in step.announced and isinstance(done.value, (Opaque, Instance)):
            return True
        with contextlib.suppress(Exception):
            announced = plain(eval(step.announced.strip(), dict(scope)))
            if case and is_plain:
                return is_right(exercise, case, announced)
            return alike(exercise, announced, done.value)
        return False

    def _cases_of(
        self, session: list[DoctestStep], results: list[CommandResult]
    ) -> list[tuple[DoctestStep, Case]]:
        """Return a session's case, or two if it goes on from the examples to the edge cases."""
        if self._source.signature.form is Form.PROGRAM:
            raise self._fault(session[0], f"il faut un appel de la forme {self._name}()")
        for step, done in zip(session, results):
            if done.error and not self._solutions.admits(done.error):
                raise self._failure(step, done.error)
            if not self._is_as_announced(step, done, {}):
                cause = f"l'exemple annonce {in_one_line(step.announced)}, mais la correction "
                raise self._fault(step, cause + _what_it_did(done))
        commands = list(map(self._command, session, results))
        used = set().union(*(names_read(step.node) for step in session))
        if not used & self._solutions.callables:
            raise self._fault(
                session[-1], f"il faut un appel de la forme {self._source.signature.spelt()}"
            )
        ends = {step.key: rank + 1 for rank, step in enumerate(session)}
        cases = []
        for key, end in ends.items():
            case = self._solutions.session(_ORIGINS[key], commands[:end])
            is_only_a_set_up = end < len(session) and not any(x.shows for x in commands[:end])
            if case and not is_only_a_set_up:
                cases.append((session[end - 1], case))
        return cases

    def _command(self, step: DoctestStep, done: CommandResult) -> Command:
        code, callee = step.code, self._own_callee(step)
        if callee:
            command = self._solutions.observed.command(code, callee, step.keys)
        else:
            is_silent = done.value is None and bool(called(step.expression))
            shows = step.expression is not None and not is_silent
            command = Command(code, shows, keys=list(step.keys), method=self._method_in(step))
        if step.is_in_print and isinstance(done.value, (Opaque, Instance)):
            command = command._replace(code=f"str({code})", shows=True)
        elif "<objet " in literal(done.value) and " object at " not in step.announced:
            command = command._replace(code=f"repr({code})") if step.announced else command
        prints = command.prints or self._shows_output(step, done)
        return command._replace(prints=prints, message=step.message)

    def _method_in(self, step: DoctestStep) -> str:
        names = [node.attr for node in ast.walk(step.node) if isinstance(node, ast.Attribute)]
        return next((name for name in names if name in self._methods), "")


def _value_as_shown(step: DoctestStep, done: CommandResult) -> str:
    as_repr, as_str = done.written
    return as_str if step.is_in_print else as_repr


def _is_kept(step: DoctestStep) -> bool:
    return isinstance(step.node, ast.Assign) and name_of(step.node.targets[0]) != "_"


def _what_it_did(done: CommandResult) -> str:
    if done.error:
        return f"lève {type(done.error).__name__}"
    lines = answered(Printed(done.printed, None))
    if lines and done.value is None:
        return f"affiche {in_one_line(chr(10).join(lines))}"
    return f"donne {shorten(literal(done.value), 300)}"


def arguments_of(source: ExerciseSource, code: str, scope: dict[str, Any]) -> list[Any] | None:
    """Return the arguments of a call to the exercise's function, or run an assignment."""
    [statement] = ast.parse(code).body
    if isinstance(statement, ast.Assign):
        exec(code, scope)
        return None
    call, signature = getattr(statement, "value", None), source.signature
    if isinstance(call, ast.Call) and name_of(call.func) == signature.name and not call.keywords:
        collect = {signature.name: lambda *values: list(values)}
        arguments: list[Any] = plain(eval(code, {**scope, **collect}))
        if len(arguments) == len(signature.parameters):
            return arguments
    raise ValueError(f"il faut un appel de la forme {signature.spelt()}")


def cost_of(source: ExerciseSource, solutions: Solutions, words: dict[str, Any]) -> Cost | None:
    """Compile an exercise's `cout`: the calls that measure it, at two sizes."""
    spec = source.spec.cout
    if spec is None:
        return None
    workloads = []
    for size in spec.tailles:
        steps = _expected_steps(source, spec, size)
        cases = _cost_cases(source, spec, solutions, {**words, "n": size})
        workloads.append(Workload(size, steps, cases))
    small, large = workloads
    return Cost(spec.croissance, " ".join(spec.conseil.split()), spec.points, small, large)


def _expected_steps(source: ExerciseSource, spec: CostSpec, size: int) -> float:
    try:
        if "^" in spec.croissance:
            raise ValueError("une puissance s'écrit **")
        return max(1.0, float(eval(spec.croissance, {**_GROWTH_WORDS, "n": size})))
    except Exception as error:
        cause = f"il faut une formule en n, comme log(n) ou n * log(n) ({describe(error)})"
        raise source.document.error(cause, "cout", "croissance") from None


def _cost_cases(
    source: ExerciseSource, spec: CostSpec, solutions: Solutions, scope: dict[str, Any]
) -> list[Case]:
    cases = []
    for line in filter(None, map(str.strip, spec.appels.split("\n"))):
        try:
            arguments = arguments_of(source, line, scope)
        except Exception as error:
            cause = f"« {line} » est illisible pour n = {scope['n']} ({describe(error)})"
            raise source.document.error(cause, "cout", "appels") from None
        if arguments is not None:
            cases.append(solutions.case(Origin.EDGE, DrawnInput(arguments)))
    if not cases or not all(cases):
        cause = "il faut au moins un appel, et que la fonction reponses n'en écarte aucun"
        raise source.document.error(cause, "cout", "appels")
    return list(filter(None, cases))
