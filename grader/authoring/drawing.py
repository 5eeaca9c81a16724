"""Drive Hypothesis: draw an exercise's inputs, and look for the smallest that shows a fault."""

from __future__ import annotations

import ast
import atexit
import contextlib
import itertools
import shutil
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, given, reject, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky, HypothesisException, Unsatisfiable, UnsatisfiedAssumption
from hypothesis.internal.conjecture import providers

from grader.authoring.assumptions import RULES, TIES, Assumption
from grader.authoring.loading import TURN_LIMIT, CodeFolder, EndlessError, describe
from grader.authoring.scripts import DrawnInput, DrawnObject, Method, code_of, holds_an_object
from grader.authoring.solutions import Solutions, plain
from grader.authoring.words import QUANTITIES, WORDS, Strategy, constructor, drawable
from grader.common.text import suggestion
from grader.judge.display import identity
from grader.model.case import Case, Origin
from grader.model.exercise import Form
from grader.model.quantities import LIBRARIES
from grader.model.trees import name_of
from grader.model.values import encode
from grader.pack.compiled import Fails
from grader.pack.layout import EXERCISES

VOCABULARY = "vocabulaire"
_MAX_CALLS = 10  # to an object's methods, before each is looked at
_TRIES_PER_CASE, _SPARE_TRIES = 5, 100  # many draws are repeats, or are ruled out
_ALL_TRIES_PER_CASE = 3  # for an import, whose teacher is waiting
_WORD = "__word__"
_QUIET = settings(
    database=None,
    deadline=None,
    derandomize=False,
    report_multiple_bugs=False,
    print_blob=False,
    verbosity=Verbosity.quiet,
    suppress_health_check=list(HealthCheck),
)

# Hypothesis draws on the constants of any module outside site-packages, which a checkout's are.
# It takes a second to read them, and the cases would change with our source. It has no setting.
vars(providers)["is_local_module_file"] = lambda path: False


class DrawError(Exception):
    """The error for a line of `entrees`, or a condition, that cannot be drawn."""

    def __init__(self, cause: str, *keys: str) -> None:
        self.cause, self.keys = cause, keys


class _Done(BaseException):
    """The way to leave Hypothesis at once, which it lets only a `BaseException` do."""


class _FoundError(Exception):
    """The sign to Hypothesis that an input shows the fault, so that it tries smaller ones."""


def draw(inputs: InputDrawer, count: int, seed: int) -> list[Case]:
    """Return `count` distinct cases, or all that there are."""
    seen: set[str] = set()
    kept: dict[str, Case] = {}

    def visit(drawn: DrawnInput) -> None:
        text = repr(drawn)
        if text in seen:
            return
        seen.add(text)
        case = inputs.solutions.case(Origin.DRAWN, drawn)
        if case:
            kept.setdefault(identity(case), case._replace(breaks=inputs.breaking))
        if len(kept) == count:
            raise _Done

    most = _ALL_TRIES_PER_CASE * count if inputs.exercise.assumptions else None
    inputs.run(visit, _TRIES_PER_CASE * count + _SPARE_TRIES, seed, most_draws=most)
    if not (kept or inputs.breaking):  # the solution may well refuse all that break it
        key = "condition" if inputs.exercise.condition else "entrees"
        cause = "aucune entrée tirée ne convient. Les contraintes sont-elles compatibles ?"
        raise DrawError(cause, key)
    return list(kept.values())


def search(inputs: InputDrawer, shows: Fails, tries: int, budget: int) -> None:
    """Feed `shows` up to `tries` cases; once one shows the fault, up to `budget` smaller ones."""
    left: int | None = None

    def visit(drawn: DrawnInput) -> None:
        nonlocal left
        case = inputs.solutions.case(Origin.WITNESS, drawn)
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


class _InputLine(NamedTuple):
    """A line of `entrees`, compiled."""

    name: str
    code: CodeType
    above: list[str]  # the earlier lines that it may depend on


class InputDrawer:
    """An exercise's `entrees`, ready to be drawn. They keep every assumption but `breaking`."""

    def __init__(self, root: Path, solutions: Solutions, breaking: str = "") -> None:
        self.breaking = breaking
        self.solutions = solutions
        self.exercise = exercise = solutions.exercise
        self._folder = CodeFolder(root / EXERCISES)
        self.words = {**QUANTITIES, **WORDS}
        if (self._folder.path / f"{VOCABULARY}.py").is_file():
            self.words.update(self._folder.load(VOCABULARY))
        for name, value in solutions.classes_and_values.items():
            is_a_class = isinstance(value, type) and value.__module__ not in LIBRARIES.values()
            self.words[name] = constructor(name) if is_a_class else self.words.get(name, value)
        self.words[_WORD] = dict(self.words)
        self._methods = list(map(Method.of, exercise.methods))
        self._lines: list[_InputLine] = []
        for name, text in exercise.inputs:
            above = [line.name for line in self._lines if line.name in text]
            self._lines.append(_InputLine(name, self._compiled(text, "entrees", name), above))
        self._strategies: dict[tuple[str, str], Strategy] = {}
        self._condition = self._compiled(exercise.condition or "True", "condition")
        self._keyboard = self._compiled(exercise.keyboard or "[]", "clavier")
        of_methods = [name for each in self._methods for name in each.parameters or ()]
        self._passed = {*exercise.signature.parameters, *of_methods}
        self._place: tuple[str, ...] = ()  # the keys of what is being drawn
        self._assumptions = list(map(Assumption.of, exercise.assumptions))
        self._assumptions.sort(key=lambda each: list(RULES).index(each.word))
        self._broken: set[str] = set()  # the lines whose values have broken that one, in this draw

    def _compiled(self, text: str, *keys: str) -> CodeType:
        """Compile a line. Even if a parameter is called `liste`, a call still means the word."""
        try:
            tree = ast.parse(f"({text}\n)", mode="eval")
        except (SyntaxError, ValueError):
            raise DrawError(f"« {text} » n'est pas une expression Python", *keys) from None
        hidden = {name for name, _ in self.exercise.inputs if callable(self.words.get(name))}
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and name_of(node.func) in hidden:
                node.func = ast.parse(f"{_WORD}[{name_of(node.func)!r}]", mode="eval").body
        return compile(tree, "<entrees>", "eval")

    def _draw(self, draw: st.DrawFn) -> DrawnInput:
        scope = dict(self.words)
        self._folder.turn_limit = TURN_LIMIT
        try:
            return self._drawn_in(scope, draw)
        except UnsatisfiedAssumption:
            raise
        except (Exception, EndlessError) as error:
            near = suggestion(error.name or "", scope) if isinstance(error, NameError) else ""
            raise DrawError(f"tirage impossible ({describe(error)}).{near}", *self._place) from None

    def _drawn_in(self, scope: dict[str, Any], draw: st.DrawFn) -> DrawnInput:
        parameters = self.exercise.signature.parameters
        self._broken.clear()
        for line in self._lines:
            self._draw_line(line, scope, draw)
        if self._methods:  # each call draws its own arguments anew
            self._broken &= set(parameters)
        self._place = ("condition",)
        if not eval(self._condition, scope):
            reject()
        self._place = ("clavier",)
        keys = eval(self._keyboard, scope)
        if not isinstance(keys, (list, tuple)) or '{"o":' in encode(keys):
            raise ValueError("il faut une liste de valeurs, comme [n, *notes]")
        is_a_function = self.exercise.signature.form is Form.FUNCTION
        arguments = [_sendable(scope[name], may_be_filled=is_a_function) for name in parameters]
        calls = self._calls(scope, draw)
        self._check_the_ties(arguments)
        if self.breaking and not self._broken:
            reject()
        return DrawnInput(arguments, list(map(str, keys)), calls, self._another_object(scope, draw))

    def _another_object(self, scope: dict[str, Any], draw: st.DrawFn) -> DrawnInput | None:
        """Draw a second object now and then, to see that two objects share nothing."""
        if not self._methods or draw(st.integers(0, 3)) < 3:
            return None
        scope = dict(scope)
        constructor = Method("", list(self.exercise.signature.parameters))
        arguments = self._arguments_of(constructor, scope, draw)
        with_parameters = [method for method in self._methods if method.parameters][:1]
        calls = [
            (method, self._arguments_of(method, dict(scope), draw)) for method in with_parameters
        ]
        return DrawnInput(arguments, calls=calls) if eval(self._condition, scope) else None

    def _calls(self, scope: dict[str, Any], draw: st.DrawFn) -> list[tuple[Method, list[Any]]]:
        """Draw method calls, mostly of those that take arguments. The others end the session."""
        if not self._methods:
            return []
        with_parameters = [method for method in self._methods if method.parameters]
        others = [method for method in self._methods if not method.parameters]
        choices = st.sampled_from([*with_parameters * max(2, len(others)), *others])
        methods = [draw(choices) for _ in range(draw(st.integers(0, _MAX_CALLS)))]
        methods += draw(st.permutations(others * 2))[: len(others) + 2]
        return [(method, self._arguments_of(method, dict(scope), draw)) for method in methods]

    def _arguments_of(self, method: Method, scope: dict[str, Any], draw: st.DrawFn) -> list[Any]:
        for line in self._lines:
            if line.name in (method.parameters or ()):
                self._draw_line(line, scope, draw)
        return [_sendable(scope[name]) for name in method.parameters or ()]

    def _draw_line(self, line: _InputLine, scope: dict[str, Any], draw: st.DrawFn) -> None:
        """Draw a line's value, and hold it to the assumptions that end with this line."""
        scope[line.name] = self._value(line, scope, draw)
        rank = [each.name for each in self._lines].index
        own = [each for each in self._assumptions if max(each.names, key=rank) == line.name]
        for each in own:
            if each.key != self.breaking and each.names[0] == line.name and not each.holds(scope):
                scope[line.name] = each.mended(scope)
        for each in own:
            if not each.holds(scope):
                self._break(each, line.name)

    def _check_the_ties(self, arguments: list[Any]) -> None:
        parameters = self.exercise.signature.parameters
        for each in self._assumptions:
            [name, *_] = each.names
            is_about_ties = each.word == TIES and name in parameters
            if is_about_ties and self.solutions.depends_on_the_order(
                arguments, parameters.index(name)
            ):
                self._break(each, name)

    def _break(self, assumption: Assumption, line: str) -> None:
        if assumption.key != self.breaking:
            reject()
        self._broken.add(line)

    def _value(self, line: _InputLine, scope: dict[str, Any], draw: st.DrawFn) -> Any:
        # Making a strategy costs Hypothesis more than drawing from it.
        self._place = ("entrees", line.name)
        known = (line.name, repr([scope[other] for other in line.above]))
        if known not in self._strategies:
            self._strategies[known] = drawable(eval(line.code, scope))
        value = draw(self._strategies[known])
        if line.name in self._passed and not holds_an_object(value) and '{"o":' in encode(value):
            raise ValueError(
                "ce n'est pas une valeur simple : un mot est-il écrit sans ses parenthèses ?"
            )
        return value

    def run(
        self,
        visit: Callable[[DrawnInput], None],
        count: int,
        seed: int,
        shrink: bool = False,
        most_draws: int | None = None,
    ) -> None:
        """Call `visit` on drawn inputs. After a `_FoundError`, Hypothesis tries smaller ones.

        `most_draws` also counts those that a condition or an assumption rules out.
        """
        draws = itertools.count()
        phases = [Phase.generate, Phase.shrink] if shrink else [Phase.generate]
        errors: list[BaseException] = []

        @st.composite
        def inputs(draw: st.DrawFn) -> DrawnInput:
            if next(draws) == most_draws:
                raise _Done
            try:
                return self._draw(draw)
            except DrawError as error:
                errors.append(error)
                raise _Done from None

        @hypothesis.seed(seed)
        @settings(_QUIET, max_examples=count, phases=phases)
        @given(inputs())
        def explore(drawn: DrawnInput) -> None:
            try:
                visit(drawn)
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


def _sendable(value: Any, may_be_filled: bool = False) -> Any:
    """Return a value as a case holds it, or raise an error for objects that no code can write."""
    if not holds_an_object(value):
        return plain(value)
    code_of(value.arguments if may_be_filled and isinstance(value, DrawnObject) else value)
    return value


@cache
def _scratch_home() -> None:
    """Give Hypothesis a folder of its own, or it would write `.hypothesis/` in the pupil's."""
    home = tempfile.mkdtemp(prefix="grader-")
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    set_hypothesis_home_dir(home)
