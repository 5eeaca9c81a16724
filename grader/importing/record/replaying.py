"""Run a teacher's tests on their solution, and keep what each asks of the pupil's code.

Loops are unrolled and test functions entered, so that a test becomes a call on plain values where
it can. What does not depend on the pupil's code, such as a second solution, is only run.
"""

from __future__ import annotations

import ast
import contextlib
import copy
import inspect
import random
from collections.abc import Iterator, Sequence
from typing import Any

from grader.authoring.doctests import names_bound, names_read
from grader.authoring.loading import EndlessError
from grader.importing.read.definitions import owner_of
from grader.importing.read.roles import Roles
from grader.importing.record.dependencies import RecordedStep, literal_of
from grader.importing.record.recording import TURN_LIMIT, VALUE, Recorder
from grader.importing.record.watching import Watcher
from grader.model.trees import called, name_of
from grader.submission.names import FUNCTIONS, IMPORTS

_MAX_TURNS = 2000  # of a loop that is unrolled
_ENDLESS_TURNS = 20_000  # a `while` that has more is taken never to end
_MAX_STEPS = 1500  # that are kept of a loop, with those inside it
_FEW_TURNS = 20
_RUNS_DOCTESTS = ("testmod", "run_docstring_examples")


class _Jump(BaseException):
    """A `return`, a `break` or a `continue`, in code that is unrolled."""

    def __init__(self, node: ast.stmt) -> None:
        self.node = node


class Replayer(Recorder):
    """A recorder that runs loops, tests, `try` and test functions one statement at a time."""

    def __init__(self, roles: Roles, watcher: Watcher) -> None:
        super().__init__(roles, watcher)
        self.has_run: set[str] = set()  # the test functions that were called
        self._room = _MAX_STEPS  # for the loop that is being unrolled

    def run(self, node: ast.stmt) -> None:
        self.line = node.lineno
        if isinstance(node, (ast.Return, ast.Break, ast.Continue)):
            raise _Jump(node)
        is_a_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
        is_named = is_a_lambda and name_of(vars(node)["targets"][0])
        if is_named or isinstance(node, (*FUNCTIONS, ast.ClassDef, *IMPORTS)):
            self._define(node)
        elif not (_starts_the_tests(node) or self._unrolled(node)):
            self.step(node, is_shown=self._shown is not None and isinstance(node, ast.Expr))

    def _block(self, nodes: Sequence[ast.stmt]) -> None:
        for node in nodes:
            self.run(node)

    def _define(self, node: ast.stmt) -> None:
        decorators = getattr(node, "decorator_list", [])
        runs_at_once = "auto_run" in map(name_of, decorators)
        if runs_at_once:
            node = copy.copy(node)
            vars(node)["decorator_list"] = [x for x in decorators if name_of(x) != "auto_run"]
        known = set(self.scope)
        self._execute(node)
        names = names_bound(node) - {"*"} | (self.scope.keys() - known)
        self.dependencies.define(RecordedStep(node, self.path, self.line), names)
        name = getattr(node, "name", "")
        is_asked = name in self._roles.asked
        if is_asked or name in self._roles.supplied_names:
            self.scope[name] = self._watcher.watched(name, self.scope[name], is_asked)
        if runs_at_once:
            self.call(name)

    def call(self, name: str) -> None:
        """Run the test function of this name."""
        self.run(ast.increment_lineno(ast.parse(f"{name}()"), self.line - 1).body[0])

    def _unrolled(self, node: ast.stmt) -> bool:
        """Run a compound statement part by part if that is possible, and tell whether it was."""
        can_be_inlined = self.dependencies.can_be_inlined
        is_the_pupils = self.dependencies.is_the_pupils
        checks = self._has_a_check(node) or self._shown is not None
        if isinstance(node, ast.If) and can_be_inlined(node.test):
            self._block(node.body if self._value(node.test) else node.orelse)
        elif not (is_the_pupils(node) or self.dependencies.passed_in(node)):
            return False
        elif isinstance(node, ast.Assert) and _is_a_conjunction(node.test):
            for test in vars(node.test)["values"]:
                self.run(ast.copy_location(ast.Assert(test, node.msg), node))
        elif isinstance(node, ast.For) and checks and not is_the_pupils(node.iter):
            return self._for(node)
        elif isinstance(node, ast.While) and checks and can_be_inlined(node.test):
            self._loop(node, iter(lambda: bool(self._value(node.test)), False))
        elif isinstance(node, ast.Try):
            self._try(node)
        elif isinstance(node, ast.With):
            return self._with(node)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            return self._entered(node.value) or self._printed(node.value)
        else:
            return False
        return True

    def _for(self, node: ast.For) -> bool:
        """Unroll a loop, unless it is over objects or has very many turns. Tell whether it was."""
        chance, texts = random.getstate(), []
        for item in self._value(node.iter):
            texts.append(literal_of(item))
            if texts[-1] is None or len(texts) > _MAX_TURNS:
                random.setstate(chance)
                return self._over_what_is_written(node)
        items = [ast.parse(str(text), mode="eval").body for text in texts]
        leaves = any(isinstance(each, (ast.Break, ast.Return)) for each in ast.walk(node))
        may_skip = not (leaves or self.dependencies.has_a_history(node))
        self._loop(node, self._sampled(node, items) if may_skip else iter(items))
        return True

    def _sampled(self, node: ast.For, items: list[ast.expr]) -> Iterator[ast.expr]:
        """Yield the turns that there is room to keep, spread evenly. The others are only run."""
        room, start = self._room, self._steps
        head_start = room // 2 if len(items) <= _FEW_TURNS else 0
        loop = ast.For(node.target, ast.Name(VALUE, ast.Load()), node.body, [])
        code = self._compiled(ast.copy_location(loop, node))
        try:
            for rank, item in enumerate(items):
                share_so_far = room * rank / len(items)
                if self._steps - start <= share_so_far + head_start + _FEW_TURNS:
                    self._room = max(room // min(len(items), _FEW_TURNS), _FEW_TURNS)
                    yield item
                    continue
                said = "cette boucle fait trop de tests : seule une partie est reprise"
                self._roles.material.note(self.path, node.lineno, said)
                self._folder.turn_limit, self.line, self.last = TURN_LIMIT, node.lineno, None
                self.scope[VALUE] = [eval(ast.unparse(item), {})]
                exec(code, self.scope)
                for name in names_bound(node):
                    self.dependencies.forget(name)
        finally:
            self._room = room

    def _over_what_is_written(self, node: ast.For) -> bool:
        if not isinstance(node.iter, (ast.List, ast.Tuple)):
            return False
        self._loop(node, iter(node.iter.elts))
        return True

    def _loop(self, node: ast.For | ast.While, turns: Iterator[Any]) -> None:
        for count, item in enumerate(turns):
            if count > _ENDLESS_TURNS:
                raise EndlessError
            try:
                if isinstance(node, ast.For):
                    self._assign(node.target, item, node)
                self._block(node.body)
            except _Jump as jump:
                if isinstance(jump.node, ast.Return):
                    raise
                if isinstance(jump.node, ast.Break):
                    return
        self._block(node.orelse)

    def _assign(self, target: ast.expr, value: ast.expr, place: ast.AST) -> None:
        targets = getattr(target, "elts", [])
        if isinstance(value, (ast.Tuple, ast.List)) and 0 < len(targets) == len(value.elts):
            for each in zip(targets, value.elts):
                self._assign(*each, place)
        else:
            self.step(
                ast.fix_missing_locations(ast.copy_location(ast.Assign([target], value), place))
            )

    def _try(self, node: ast.Try) -> None:
        try:
            self._block(node.body)
        except Exception as error:
            for handler in node.handlers:
                caught = self._value(handler.type) if handler.type else Exception
                if isinstance(error, caught):
                    self._handle(handler, error, caught)
                    break
            else:
                raise
        else:
            self._block(node.orelse)
        finally:
            self._block(node.finalbody)

    def _handle(self, handler: ast.ExceptHandler, error: Exception, caught: Any) -> None:
        """Run an `except` block. A copy may raise whatever the test catches."""
        if self.last and self.last.raises:
            is_one = isinstance(caught, type) and caught is not BaseException
            self.last.raises = caught.__name__ if is_one else "Exception"
        if handler.name:
            self.dependencies.forget(handler.name)
            self.scope[handler.name] = error
        self._block(handler.body)

    def _with(self, node: ast.With) -> bool:
        """Run a `with` block, but do not record what it sets up, such as the tests' keyboard."""
        contexts = [item.context_expr for item in node.items]
        if any(called(x) == "open" or self.dependencies.is_the_pupils(x) for x in contexts):
            return False
        with contextlib.ExitStack() as stack:
            for item in node.items:
                value = stack.enter_context(self._value(item.context_expr))
                if name_of(item.optional_vars):
                    self.dependencies.forget(name_of(item.optional_vars))
                    self.scope[name_of(item.optional_vars)] = value
            self._block(node.body)
        return True

    def _entered(self, call: ast.Call) -> bool:
        """Run the body of a test function in the place of a call to it, and tell whether it was."""
        name = name_of(call.func)
        function = self.dependencies.definition(name)
        if not isinstance(function, ast.FunctionDef) or function.decorator_list:
            return False
        bindings = self._bindings(call)
        if bindings is None:
            return False
        self.has_run.add(name)
        own = {*bindings, *(name for node in function.body for name in names_bound(node))}
        hidden = {x: self.scope[x] for x in own if literal_of(self.scope.get(x, ...)) is not None}
        with contextlib.suppress(_Jump):
            for parameter, value in bindings.items():
                if name_of(value) != parameter:
                    self._assign(ast.Name(parameter, ast.Store()), value, call)
            self._block([x for x in function.body if not isinstance(x, (ast.Global, ast.Nonlocal))])
        shared = {x for node in function.body if isinstance(node, ast.Global) for x in node.names}
        for variable in hidden.keys() - shared - names_read(call):
            self.dependencies.forget(variable)
            self.scope[variable] = hidden[variable]
        return True

    def _bindings(self, call: ast.Call) -> dict[str, ast.expr] | None:
        """Return each parameter's argument, or None if one's name would hide another's argument."""
        named = {keyword.arg or "**": keyword.value for keyword in call.keywords}
        try:
            signature = inspect.signature(self.scope[name_of(call.func)])
            bound = dict(signature.bind(*call.args, **named).arguments)
            for name in signature.parameters.keys() - bound.keys():
                bound[name] = ast.parse(repr(signature.parameters[name].default), mode="eval").body
        except (TypeError, SyntaxError):
            return None
        if not all(
            isinstance(x, ast.expr) and not isinstance(x, ast.Starred) for x in bound.values()
        ):
            return None
        assigned: set[str] = set()
        for name, value in bound.items():
            if names_read(value) & assigned:
                return None
            assigned |= {name} - {name_of(value)}
        return bound

    def _printed(self, call: ast.Call) -> bool:
        """Record `print(f(3))` as an example that the solution answers. Tell whether it was."""
        is_spread = any(isinstance(argument, ast.Starred) for argument in call.args)
        if name_of(call.func) != "print" or is_spread or self._shown is not None:
            return False
        for argument in call.args:
            parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
            for part in (x.value if isinstance(x, ast.FormattedValue) else x for x in parts):
                self.dependencies.track_again(self.dependencies.passed_in(part) & {name_of(part)})
                value, _ = self.step(ast.copy_location(ast.Expr(part), call), is_shown=True)
                self._as_it_is_printed(value)
        return True

    def _as_it_is_printed(self, value: Any) -> None:
        """Make the last step look at an object of the pupil's through `str`."""
        step, kind = self.last, type(value)
        is_written = vars(kind).keys() & {"__str__", "__repr__"}
        if step and kind.__name__ in self._roles.asked and is_written:
            shown = ast.Call(ast.Name("str", ast.Load()), [vars(step.node)["value"]], [])
            step.node, step.announced = ast.Expr(shown), repr(str(value))


def _starts_the_tests(node: ast.stmt) -> bool:
    """Tell whether it is a call like `doctest.testmod()`, printed or not, or `unittest.main()`."""
    call = node.value if isinstance(node, ast.Expr) else None
    if isinstance(call, ast.Call) and called(call) == "print" and call.args:
        call = call.args[0]
    if called(call) == "main":
        return owner_of(call) in ("pytest", "unittest")
    return called(call) in _RUNS_DOCTESTS


def _is_a_conjunction(test: ast.expr) -> bool:
    return isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
