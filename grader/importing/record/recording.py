"""Run one statement of a teacher's tests, and keep it as a step: what it asks, and what it sees."""

from __future__ import annotations

import ast
import contextlib
import copy
import random
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from types import CodeType
from typing import Any

from grader.authoring.doctests import names_bound, names_read
from grader.authoring.loading import CodeFolder
from grader.authoring.scripts import is_plain_data
from grader.common.text import shorten
from grader.importing.read.roles import Roles
from grader.importing.read.sections import refusal
from grader.importing.record.dependencies import (
    NOTE,
    Dependencies,
    Inliner,
    RecordedStep,
    literal_of,
)
from grader.importing.record.watching import Effects, Watcher
from grader.judge.outputs import Output
from grader.model.trees import call, called, name_of
from grader.model.values import TooBigError, encode
from grader.submission.names import IMPORTS, own_scope

TURN_LIMIT = 20_000_000  # for one statement
_MAX_TURNS_OF_A_TEST = 600_000  # beyond, a copy that is right but slower would run out of time
_MAX_STEPS_IN_ALL = 20_000
_ROOM_FOR_CHANCE = 20_000  # items
_CHANCE = "ses données, tirées au hasard, sont trop grosses ou ne peuvent pas être écrites"
_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Assert)
VALUE = "__value__"
_MAX_MESSAGE = 300
_UNKNOWN = "…"


class Recorder:
    """A runner of single statements. `path`, `line` and `is_public` describe the current one."""

    def __init__(self, roles: Roles, watcher: Watcher) -> None:
        self.path, self.line, self.is_public = roles.material.path, 1, False
        self.last: RecordedStep | None = None  # the last step of the pupil's
        self.got: str | None = None  # what the solution gave, in the last assertion
        self._shown: list[str] | None = None
        self._roles = roles
        self._answering = roles.answering
        self._watcher = watcher
        self._steps = 0
        self._is_output_read = False  # by the tests, at the last step of the pupil's
        self._folder = CodeFolder(Path("aucun dossier"), is_guarded=True, room=10**7)
        self._folder.builtins.update(watcher.builtins)
        self._folder.builtins.update(dict.fromkeys(("terminal_message", "clear_scope"), _nothing))
        self.scope: dict[str, Any] = {"__name__": "__main__", "__builtins__": self._folder.builtins}
        self.scope["__file__"] = str(Path.cwd() / self.path.name)
        self.dependencies = Dependencies(self.scope, roles.asked, roles.supplied_names)

    def _execute(self, node: ast.stmt) -> None:
        self._folder.turn_limit = TURN_LIMIT
        exec(self._compiled(node), self.scope)

    def _compiled(self, node: ast.stmt) -> CodeType:
        tree = ast.Module([copy.deepcopy(node)], [])
        return self._folder.compiled(ast.fix_missing_locations(tree), str(self.path))

    def _value(self, node: ast.expr) -> Any:
        self._execute(ast.copy_location(ast.Assign([ast.Name(VALUE, ast.Store())], node), node))
        return self.scope.pop(VALUE)

    def quick_call(self, name: str, arguments: list[Any]) -> Any:
        """Call a function of the solution, with no more turns than a test may take."""
        self._folder.turn_limit = _MAX_TURNS_OF_A_TEST
        self._watcher.samples[name].clear()
        return self.scope[name](*arguments)

    @contextlib.contextmanager
    def collecting_output(self) -> Iterator[list[str]]:
        """Collect what each step prints meanwhile, as a doctest reads it."""
        self._shown = []
        try:
            yield self._shown
        finally:
            self._shown = None

    def _has_a_check(self, node: ast.stmt) -> bool:
        """Tell whether a statement, or a function that it calls, asserts, raises or prints."""
        trees = [node, *self.dependencies.definitions_behind(node)]
        nodes = [each for tree in trees for each in ast.walk(tree)]
        return any(isinstance(x, (ast.Assert, ast.Raise)) or called(x) == "print" for x in nodes)

    def step(self, node: ast.stmt, is_shown: bool = False) -> tuple[Any, Effects]:
        """Run a statement whole, record it, and return its value and its effects.

        Only an expression has a value. It is a test if it `is_shown`.
        """
        dependencies = self.dependencies
        self._steps += 1
        if self._steps > _MAX_STEPS_IN_ALL:
            raise refusal(self.path, self.line, f"ces tests ont plus de {_MAX_STEPS_IN_ALL} étapes")
        if is_shown or isinstance(node, ast.Assert):
            self._track_what_it_looks_at(node)
        is_the_pupils = dependencies.is_the_pupils(node)
        step = RecordedStep(node, self.path, self.line, self.is_public)
        step.message = _message_of(node, dependencies, self._value) if is_the_pupils else ""
        before, chance = dependencies.before(node), random.getstate()
        inliner = Inliner(_without_its_message(node)) if isinstance(node, _SIMPLE) else None
        can_be_inlined = (
            {x: dependencies.can_be_inlined(x) for x in _expressions(node)} if inliner else {}
        )
        effects = self._watcher.effects = Effects()
        self._folder.builtins[NOTE] = inliner and inliner.note
        try:
            self._execute(inliner.noting if inliner else node)
        except Exception as error:
            if is_the_pupils and not _is_a_failed_check(error, node, inliner):
                step.raises, step.is_a_test = type(error).__name__, True
            raise
        finally:
            self._describe(step, inliner, can_be_inlined, effects, is_shown)
            if chance != random.getstate() and not is_the_pupils:
                self._write_what_is_drawn(
                    step, names_bound(node) | dependencies.has_changed(before)
                )
            elif chance != random.getstate() and inliner and self._draws(step):
                step.flaw = step.flaw or _CHANCE
            dependencies.add(step, before, is_the_pupils)
            if is_the_pupils:
                self._is_output_read = effects.is_output_read
            self.last = step if is_the_pupils else None
        value = inliner and inliner.values.get(getattr(inliner.statement, "value", node))
        if self._shown is not None:
            self._shown.append(on_the_console(effects, value if is_shown else None))
        self._conclude(node, step, effects, is_the_pupils)
        return value, effects

    def _write_what_is_drawn(self, step: RecordedStep, names: set[str]) -> None:
        """Write out what was drawn at random, even at length: no other code would give it again."""
        texts = {name: literal_of(self.scope.get(name), _ROOM_FOR_CHANCE) for name in sorted(names)}
        if texts and None not in texts.values():
            values = ", ".join(map(str, texts.values()))
            step.node = ast.parse(f"{', '.join(texts)} = {values}").body[0]
        else:
            step.flaw = step.flaw or _CHANCE

    def _draws(self, step: RecordedStep) -> bool:
        """Tell whether a step still uses chance, once its values are inlined."""
        definitions = self.dependencies.definitions_behind(step.node)
        return any("random" in ast.unparse(x) for x in definitions if isinstance(x, IMPORTS))

    def _track_what_it_looks_at(self, node: ast.stmt) -> None:
        """Track again a list that the pupil's code was given or has returned, if it is checked."""
        subject = vars(node).get("test") or vars(node)["value"]
        sides = (
            [subject.left, *subject.comparators] if isinstance(subject, ast.Compare) else [subject]
        )
        passed = next(filter(None, map(self.dependencies.passed_in, sides)), set())
        if isinstance(subject, ast.Compare) and isinstance(subject.ops[0], (ast.Is, ast.IsNot)):
            passed = self.dependencies.passed_in(subject) & set(map(name_of, sides))
        elif self.dependencies.is_the_pupils(subject):
            return
        self.dependencies.track_again(passed)

    def _describe(
        self,
        step: RecordedStep,
        inliner: Inliner | None,
        can_be_inlined: dict[ast.AST, bool],
        effects: Effects,
        is_shown: bool,
    ) -> None:
        """Fill in a step that has just run: its code with values inlined, and what it announces."""
        step.keys, step.entered = effects.keys, effects.entered
        if TURN_LIMIT - self._folder.turn_limit > _MAX_TURNS_OF_A_TEST:
            step.flaw = "il demande trop de calculs"
        if self._shown is not None and effects.all_printed != effects.printed:
            step.is_a_test, step.announced = True, as_announced(effects.all_printed)
        if inliner is None:
            step.is_a_test |= self._has_a_check(step.node)
            return
        node, subject = inliner.statement, None
        if isinstance(node, ast.Assert):
            subject, checked = _observed_in(node.test, inliner, self.dependencies, self._answering)
            self.got = inliner.literal(checked)
        elif isinstance(node, ast.Expr):
            subject = checked = node.value
        residue = ast.Expr(subject) if subject else node
        step.node = inliner.inlined(residue, lambda part: can_be_inlined.get(part, False))
        value = inliner.values.get(checked) if subject else None
        output = as_announced(effects.printed)
        shows_its_output = output and (
            is_shown or effects.is_output_read or (subject and value is None)
        )
        if isinstance(node, ast.Assert) or is_shown:
            step.is_a_test = True
            step.flaw = step.flaw or _too_big(value)
            is_as_it_is = subject is checked and value is not None
            step.announced = (inliner.literal(checked) or "") if is_as_it_is else ""
        elif subject and value is not None and not shows_its_output:
            step.node = ast.Assign([ast.Name("_", ast.Store())], vars(step.node)["value"], lineno=1)
        if shows_its_output and subject:
            step.is_a_test = True
            step.announced = output if value is None else f"{output}\n{value!r}"

    def _conclude(
        self, node: ast.stmt, step: RecordedStep, effects: Effects, is_the_pupils: bool
    ) -> None:
        """Tell the teacher of a test that is not kept, and note a value that has been checked."""
        material = self._roles.material
        if effects.entered and not is_the_pupils:
            material.note(self.path, self.line, "cet appel indirect n'est pas repris")
        elif not is_the_pupils and any(isinstance(x, ast.Assert) for x in own_scope(node)):
            reads_the_screen = self._is_output_read and names_read(node)
            if not reads_the_screen:
                said = "ce test ne dépend pas du code de l'élève, et n'est pas repris"
                material.note(self.path, self.line, said)
        if step.is_a_test and isinstance(step.node, ast.Expr):
            self.dependencies.mark_as_checked(name_of(step.node.value))


def on_the_console(effects: Effects, value: Any) -> str:
    """Return what the Python console would show of a statement."""
    return effects.all_printed + ("" if value is None else f"{value!r}\n")


def as_announced(printed: str) -> str:
    """Return printed text as a doctest announces it."""
    return "\n".join(line or "<BLANKLINE>" for line in Output.of(printed).lines)


def _nothing(*arguments: object, **named: object) -> None:
    """Stand in for what only a site can do."""


def _without_its_message(node: ast.stmt) -> ast.stmt:
    if not isinstance(node, ast.Assert):
        return node
    return ast.copy_location(ast.Assert(node.test, None), node)


def _expressions(node: ast.AST) -> list[ast.AST]:
    """Return the expressions of a node, except those inside a value that is written out."""
    if isinstance(node, ast.expr) and not any(isinstance(x, ast.Name) for x in ast.walk(node)):
        return []
    inner = [each for child in ast.iter_child_nodes(node) for each in _expressions(child)]
    return [node, *inner] if isinstance(node, ast.expr) else inner


def _is_a_failed_check(error: Exception, node: ast.stmt, inliner: Inliner | None) -> bool:
    is_worked_out = inliner and isinstance(node, ast.Assert) and node.test in inliner.values
    return isinstance(error, AssertionError) and bool(is_worked_out)


def _too_big(value: Any) -> str:
    """Return why a value cannot be kept, or nothing."""
    try:
        encode(value)
    except TooBigError:
        return "son résultat est trop gros, ou se contient lui-même"
    return ""


def _observed_in(
    test: ast.expr, inliner: Inliner, dependencies: Dependencies, answering: Collection[str]
) -> tuple[ast.expr, ast.expr]:
    """Return what to ask of a copy, and the part of an `assert` whose value says most.

    Of `f(3) == 9` it is `f(3)`, so that the answer stays out of the pupil's process. Where the test
    admits several answers, as `f(3) in (8, 9)` does, it is the test itself. It is also the test for
    a `None`, unless that comes from one of the `answering` functions, whose result always counts.
    """
    inner = test.operand if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not) else test
    side = _compared_side(test, inliner, dependencies)
    if side and (inliner.values.get(side) is not None or called(side) in answering):
        return side, side
    if isinstance(inliner.values.get(inner, False), bool):
        return inner, inner
    return call("bool", inner), inner


def _compared_side(test: ast.expr, inliner: Inliner, dependencies: Dependencies) -> ast.expr | None:
    """Return the pupil's side of an equality between plain values, if only one side is."""
    if not isinstance(test, ast.Compare) or len(test.ops) > 1:
        return None
    sides = [test.left, test.comparators[0]]
    own = [side for side in sides if dependencies.is_the_pupils(side)]
    is_a_constant = any(isinstance(side, ast.Constant) for side in sides)
    is_equal = isinstance(test.ops[0], ast.Eq) or (
        isinstance(test.ops[0], ast.Is) and is_a_constant
    )
    if not is_equal or len(own) != 1:
        return None
    is_plain = all(is_plain_data(inliner.values.get(side)) for side in sides)
    return own[0] if is_plain else None


def _message_of(
    node: ast.stmt, dependencies: Dependencies, value_of: Callable[[ast.expr], Any]
) -> str:
    """Return an assert's message, without what it quotes of the solution's result.

    That result would not be the pupil's.
    """
    message = node.msg if isinstance(node, ast.Assert) else None
    if message is None:
        return ""

    def text_of(part: ast.expr) -> str:
        if not dependencies.is_the_pupils(part):
            with contextlib.suppress(Exception):
                is_a_field = isinstance(part, ast.FormattedValue)
                return str(
                    value_of(ast.copy_location(ast.JoinedStr([part]), node) if is_a_field else part)
                )
        if isinstance(part, ast.JoinedStr):
            return "".join(map(text_of, part.values))
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Add):
            return text_of(part.left) + text_of(part.right)
        template = getattr(getattr(part, "func", None), "value", getattr(part, "left", None))
        return text_of(template) if isinstance(template, ast.Constant) else _UNKNOWN

    text = " ".join(text_of(message).split())
    return "" if text == _UNKNOWN else shorten(text, _MAX_MESSAGE)
