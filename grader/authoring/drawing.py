"""Drive Hypothesis: draw an exercise's inputs, and look for the smallest one that shows a fault."""

from __future__ import annotations

import atexit
import contextlib
import shutil
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from hypothesis import HealthCheck, Phase, Verbosity, given, reject, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky, HypothesisException, Unsatisfiable, UnsatisfiedAssumption

from grader.authoring.running import FUEL, EndlessError, Folder, describe
from grader.authoring.solutions import Solutions, plain
from grader.authoring.words import WORDS, Strategy, drawable
from grader.errors import GraderError
from grader.judge.display import literal
from grader.model import Case, Exercise, Origin
from grader.pack.opening import EXERCISES
from grader.text import suggestion
from grader.values import encode

VOCABULARY = "vocabulaire"
_one_at_a_time = threading.Lock()


class DrawError(Exception):
    """A line of `entrees`, or the condition, cannot be drawn."""

    def __init__(self, cause: str, *keys: str) -> None:
        self.cause, self.keys = cause, keys


class _Done(BaseException):
    """Leaves Hypothesis at once, which it lets only a `BaseException` do."""


class _FoundError(Exception):
    pass


class Inputs:
    """An exercise's `entrees`, ready to be drawn."""

    def __init__(self, root: Path, exercise: Exercise) -> None:
        self.exercise = exercise
        self._folder = Folder(root / EXERCISES)
        own = self._folder.load(VOCABULARY) if (self._folder.path / f"{VOCABULARY}.py").is_file() else {}
        self.words = {**WORDS, **own}
        names = [name for name, _ in exercise.inputs]
        self._lines = [
            (name, self._compile(text, "entrees", name), [other for other in names[:rank] if other in text])
            for rank, (name, text) in enumerate(exercise.inputs)
        ]
        self._strategies: dict[tuple[str, str], Strategy] = {}
        self._condition = self._compile(exercise.condition or "True", "condition")

    def _compile(self, text: str, *keys: str) -> Any:
        try:
            return compile(f"({text}\n)", "<entrees>", "eval")
        except (SyntaxError, ValueError):
            raise DrawError(f"« {text} » n'est pas une expression Python", *keys) from None

    def _arguments(self, draw: st.DrawFn) -> list[Any]:
        scope = dict(self.words)
        self._folder.fuel = FUEL
        keys: tuple[str, ...] = ()
        try:
            for name, code, above in self._lines:
                keys = ("entrees", name)
                # Making a strategy costs Hypothesis more than drawing from it.
                known = (name, repr([scope[other] for other in above]))
                if known not in self._strategies:
                    self._strategies[known] = drawable(eval(code, scope))
                scope[name] = draw(self._strategies[known])
                if name in self.exercise.signature.parameters and '{"o":' in encode(scope[name]):
                    raise ValueError("ce n'est pas une valeur simple : un mot est-il écrit sans ses parenthèses ?")
            keys = ("condition",)
            if not eval(self._condition, scope):
                reject()
        except UnsatisfiedAssumption:
            raise
        except (Exception, EndlessError) as error:
            near = suggestion(error.name or "", scope) if isinstance(error, NameError) else ""
            raise DrawError(f"tirage impossible ({describe(error)}).{near}", *keys) from None
        return [plain(scope[name]) for name in self.exercise.signature.parameters]

    def run(self, visit: Callable[[list[Any]], None], count: int, start: int, shrink: bool = False) -> None:
        """Call `visit` on drawn inputs. If it raises `_FoundError`, Hypothesis goes on with smaller ones."""
        errors: list[Exception] = []

        @st.composite
        def inputs(draw: st.DrawFn) -> list[Any]:
            try:
                return self._arguments(draw)
            except DrawError as error:
                errors.append(error)
                raise _Done from None

        @seed(start)
        @settings(
            max_examples=count,
            phases=[Phase.generate, *[Phase.shrink] * shrink],
            database=None,
            deadline=None,
            derandomize=False,
            report_multiple_bugs=False,
            print_blob=False,
            verbosity=Verbosity.quiet,
            suppress_health_check=list(HealthCheck),
        )
        @given(inputs())
        def explore(arguments: list[Any]) -> None:
            try:
                visit(arguments)
            except (_FoundError, HypothesisException):
                raise
            except Exception as error:
                errors.append(error)
                raise _Done from None

        with _one_at_a_time, contextlib.suppress(_Done, _FoundError, Flaky, Unsatisfiable):
            _scratch_home()
            explore()
        if errors:
            raise errors[0]


@cache
def _scratch_home() -> None:
    """Hypothesis would write `.hypothesis/` in the pupil's folder."""
    home = tempfile.mkdtemp(prefix="grader-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    set_hypothesis_home_dir(home)


def draw(inputs: Inputs, solutions: Solutions, count: int, start: int) -> list[Case]:
    """`count` distinct cases, or all that there are."""
    cases: dict[str, Case | None] = {}
    kept: list[Case] = []

    def visit(arguments: list[Any]) -> None:
        text = literal(arguments)
        if text not in cases:
            case = cases[text] = solutions.case(Origin.DRAWN, arguments)
            kept.extend([case] if case else [])
        if len(kept) == count:
            raise _Done

    inputs.run(visit, 5 * count + 100, start)
    if not kept:
        key = "condition" if inputs.exercise.condition else "entrees"
        raise DrawError("aucune entrée tirée ne convient. Les contraintes sont-elles compatibles ?", key)
    return kept


def search(inputs: Inputs, solutions: Solutions, shows: Callable[[Case], bool | None], tries: int, budget: int) -> None:
    """Feed `shows` up to `tries` cases; once one shows the fault, up to `budget` smaller ones. None ends it."""
    left: int | None = None

    def visit(arguments: list[Any]) -> None:
        nonlocal left
        case = solutions.case(Origin.WITNESS, arguments)
        shown = shows(case) if case else False
        left = (budget if shown else None) if left is None else left - 1
        if shown is None or left == 0:
            raise _Done
        if shown:
            raise _FoundError

    inputs.run(visit, tries, 0, shrink=True)


def shrink(root: Path, exercise: Exercise, fails: Callable[[Case], bool | None]) -> None:
    """Look for a smaller failing call. The mark is already given, so a pack's fault here changes nothing."""
    with contextlib.suppress(GraderError, DrawError):
        search(Inputs(root, exercise), Solutions(root, exercise), fails, tries=100, budget=120)
