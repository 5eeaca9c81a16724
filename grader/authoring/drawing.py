"""Drive Hypothesis: draw an exercise's inputs, and look for the smallest that shows a fault."""

from __future__ import annotations

import atexit
import contextlib
import shutil
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

from hypothesis import HealthCheck, Phase, Verbosity, given, reject, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky, HypothesisException, Unsatisfiable, UnsatisfiedAssumption

from grader.authoring.loading import FUEL, CodeFolder, EndlessError, describe
from grader.authoring.solutions import Solutions, plain
from grader.authoring.words import WORDS, Strategy, drawable
from grader.errors import GraderError
from grader.judge.display import literal
from grader.model.case import Case, Origin
from grader.model.exercise import Exercise
from grader.model.values import encode
from grader.pack.compiled import Fails
from grader.pack.layout import EXERCISES
from grader.submission.splitting import PARSING
from grader.text import suggestion

VOCABULARY = "vocabulaire"
_one_at_a_time = threading.Lock()
_QUIET = settings(
    database=None,
    deadline=None,
    derandomize=False,
    report_multiple_bugs=False,
    print_blob=False,
    verbosity=Verbosity.quiet,
    suppress_health_check=list(HealthCheck),
)


class DrawError(Exception):
    """A line of `entrees`, or the condition, cannot be drawn."""

    def __init__(self, cause: str, *keys: str) -> None:
        self.cause, self.keys = cause, keys


class _Done(BaseException):
    """Leaves Hypothesis at once, which it lets only a `BaseException` do."""


class _FoundError(Exception):
    pass


class _Line(NamedTuple):
    """A line of `entrees`, compiled."""

    name: str
    code: CodeType
    above: list[str]  # the earlier lines that it may depend on


class Inputs:
    """An exercise's `entrees`, ready to be drawn."""

    def __init__(self, root: Path, exercise: Exercise) -> None:
        self.exercise = exercise
        self._folder = CodeFolder(root / EXERCISES)
        self.words = dict(WORDS)
        if (self._folder.path / f"{VOCABULARY}.py").is_file():
            self.words.update(self._folder.load(VOCABULARY))
        self._lines: list[_Line] = []
        for name, text in exercise.inputs:
            above = [line.name for line in self._lines if line.name in text]
            self._lines.append(_Line(name, _compiled(text, "entrees", name), above))
        self._strategies: dict[tuple[str, str], Strategy] = {}
        self._condition = _compiled(exercise.condition or "True", "condition")

    def _arguments(self, draw: st.DrawFn) -> list[Any]:
        scope = dict(self.words)
        self._folder.fuel = FUEL
        keys: tuple[str, ...] = ()
        try:
            for line in self._lines:
                keys = ("entrees", line.name)
                scope[line.name] = self._value(line, scope, draw)
            keys = ("condition",)
            if not eval(self._condition, scope):
                reject()
        except UnsatisfiedAssumption:
            raise
        except (Exception, EndlessError) as error:
            near = suggestion(error.name or "", scope) if isinstance(error, NameError) else ""
            raise DrawError(f"tirage impossible ({describe(error)}).{near}", *keys) from None
        return [plain(scope[name]) for name in self.exercise.signature.parameters]

    def _value(self, line: _Line, scope: dict[str, Any], draw: st.DrawFn) -> Any:
        # Making a strategy costs Hypothesis more than drawing from it.
        known = (line.name, repr([scope[other] for other in line.above]))
        if known not in self._strategies:
            self._strategies[known] = drawable(eval(line.code, scope))
        value = draw(self._strategies[known])
        if line.name in self.exercise.signature.parameters and '{"o":' in encode(value):
            raise ValueError(
                "ce n'est pas une valeur simple : un mot est-il écrit sans ses parenthèses ?"
            )
        return value

    def run(
        self, visit: Callable[[list[Any]], None], count: int, start: int, shrink: bool = False
    ) -> None:
        """Call `visit` on drawn inputs. After a `_FoundError`, Hypothesis tries smaller ones."""
        phases = [Phase.generate, Phase.shrink] if shrink else [Phase.generate]
        errors: list[BaseException] = []

        @st.composite
        def inputs(draw: st.DrawFn) -> list[Any]:
            try:
                return self._arguments(draw)
            except DrawError as error:
                errors.append(error)
                raise _Done from None

        @seed(start)
        @settings(_QUIET, max_examples=count, phases=phases)
        @given(inputs())
        def explore(arguments: list[Any]) -> None:
            try:
                visit(arguments)
            except (_FoundError, HypothesisException):
                raise
            except (Exception, KeyboardInterrupt) as error:
                errors.append(error)
                raise _Done from None

        with contextlib.suppress(_Done, _FoundError, Flaky, Unsatisfiable):
            _scratch_home()
            explore()
        if errors:
            raise errors[0]


def _compiled(text: str, *keys: str) -> CodeType:
    try:
        return compile(f"({text}\n)", "<entrees>", "eval")
    except (SyntaxError, ValueError):
        raise DrawError(f"« {text} » n'est pas une expression Python", *keys) from None


@cache
def _scratch_home() -> None:
    """Hypothesis would write `.hypothesis/` in the pupil's folder."""
    home = tempfile.mkdtemp(prefix="grader-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    set_hypothesis_home_dir(home)


def draw(inputs: Inputs, solutions: Solutions, count: int, start: int) -> list[Case]:
    """`count` distinct cases, or all that there are."""
    seen: set[str] = set()
    kept: list[Case] = []

    def visit(arguments: list[Any]) -> None:
        text = literal(arguments)
        if text in seen:
            return
        seen.add(text)
        case = solutions.case(Origin.DRAWN, arguments)
        if case:
            kept.append(case)
        if len(kept) == count:
            raise _Done

    inputs.run(visit, 5 * count + 100, start)
    if not kept:
        key = "condition" if inputs.exercise.condition else "entrees"
        cause = "aucune entrée tirée ne convient. Les contraintes sont-elles compatibles ?"
        raise DrawError(cause, key)
    return kept


def search(inputs: Inputs, solutions: Solutions, shows: Fails, tries: int, budget: int) -> None:
    """Feed `shows` up to `tries` cases; once one shows the fault, up to `budget` smaller ones."""
    left: int | None = None

    def visit(arguments: list[Any]) -> None:
        nonlocal left
        case = solutions.case(Origin.WITNESS, arguments)
        shown = shows(case) if case else False
        if left is not None:
            left -= 1
        elif shown:
            left = budget
        if shown is None or left == 0:
            raise _Done
        if shown:
            raise _FoundError

    inputs.run(visit, tries, 0, shrink=True)


def shrink(root: Path, exercise: Exercise, fails: Fails) -> None:
    """Look for a smaller failing call. The mark is given, so a pack's fault changes nothing."""

    def while_others_parse(case: Case) -> bool | None:
        PARSING.release()
        try:
            return fails(case)
        finally:
            PARSING.acquire()

    # Hypothesis serves one thread at a time, and parses code too.
    with _one_at_a_time, PARSING, contextlib.suppress(GraderError, DrawError):
        inputs, solutions = Inputs(root, exercise), Solutions(root, exercise)
        search(inputs, solutions, while_others_parse, tries=100, budget=120)
