"""Run a subject's correction, with its tests and its trials, and note the calls that it makes.

Each statement is run alone, and one that fails stops no other. No window opens, and files are
written in a folder that is thrown away. It belongs inside a boundary.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import copy
import functools
import inspect
import os
import random
import re
import sqlite3
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from grader.authoring.loading import STOPS, CodeFolder
from grader.authoring.subjects.hindrances import THAT_DRAW, reasons_in
from grader.authoring.subjects.samples import Birth, Freezer, Sample, UnfitError
from grader.common.files import write_whole
from grader.model.trees import call, called
from grader.pack.subjects import Subject
from grader.submission.folder import Submission
from grader.submission.linking import LoadingStep
from grader.submission.module import Module, is_library
from grader.submission.names import FUNCTIONS, methods_of
from grader.submission.pieces import is_a_main_guard
from grader.submission.splitting import parse, parses, split
from grader.submission.tests import is_a_test
from grader.worker.loading import SQLITE_HEADER

_ERRORS = (Exception, SystemExit, *STOPS)
_TURN_LIMIT = 2_000_000  # for one statement
_MAX_CALLS = 40  # of one function: by the tests, and as many by other functions
_ROWS = 200  # that are kept of a table that is too big
_WATCH, _CHECK = "__watch__", "__check__"


class SeenCall(NamedTuple):
    sample: Sample
    is_public: bool  # pupils have the test that makes it
    is_whole: bool  # none of its arguments was too big
    is_direct: bool  # no function of the subject's made it


class FailedTest(NamedTuple):
    file: str
    line: int
    functions: list[str]  # those that it calls
    is_run_by_the_file: bool


@dataclass
class Recording:
    calls: dict[str, list[SeenCall]] = field(default_factory=lambda: defaultdict(list))
    values: list[tuple[str, Any]] = field(default_factory=list)  # each with a name that it had
    failures: list[FailedTest] = field(default_factory=list)


def record(subject: Subject, correction: Submission, home: str, statement: str) -> Recording:
    """Run all of a correction, then the examples of a statement about the module `home`."""
    before = os.getcwd()
    with tempfile.TemporaryDirectory(prefix="grader-") as folder:
        for name, data in subject.data:
            write_whole(Path(folder, name), data)
        os.chdir(folder)
        random.seed(0)
        try:
            return _Run(subject, correction).all(home, statement)
        finally:
            os.chdir(before)


class _Inert:
    """What stands for a library that draws, or that is missing. It takes any order."""

    __all__ = ()
    uses = 0

    def __call__(self, *given: object, **named: object) -> _Inert:
        _Inert.uses += 1
        return self

    def __getattr__(self, name: str) -> _Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __iter__(self) -> Iterator[_Inert]:
        return iter([self, self])  # `figure, axes = subplots()`


class _Watcher:
    """The observer of the subject's functions, and of its asserts."""

    def __init__(self, unsteady: Collection[str]) -> None:
        self.recording = Recording()
        self.births: dict[int, Birth] = {}
        self.is_public = False
        self.is_run_by_the_file = True
        self._unsteady = unsteady  # the constructors that use chance, or today's date
        self._running: list[str] = []
        self._entered: list[str] = []
        self._counts: dict[tuple[str, bool], int] = defaultdict(int)
        self._last_error: BaseException | None = None

    def watch(self, name: str, is_final: bool) -> Callable[[Any], Any]:
        """Return a decorator that notes a function's calls."""

        def decorate(function: Any) -> Any:
            @functools.wraps(function)
            def watched(*given: Any, **named: Any) -> Any:
                arguments = list(given)
                if named:
                    arguments = list(inspect.signature(function).bind(*given, **named).args)
                is_noted = self._note(name, function, arguments)
                if not self._running:
                    self._entered = [*self._entered[-9:], name if is_final else ""]
                self._running.append(name)
                try:
                    result = function(*given, **named)
                except Exception as error:
                    self._last_error = error
                    raise
                finally:
                    self._running.pop()
                if name.endswith(".__init__"):
                    self._note_a_birth(name, *arguments)
                elif is_noted:
                    self.keep(name, result)
                return result

            return watched

        return decorate

    def _note(self, name: str, function: Any, arguments: list[Any]) -> bool:
        """Keep a call, unless it is recursive. Of many, keep the first ones, then ever fewer."""
        key = (name, not self._running)
        self._counts[key] += 1
        count = self._counts[key]
        if name in self._running or count % (1 + (count // _MAX_CALLS) ** 2 * 7) or count > 2000:
            return False
        skipped = int(name.endswith(".__init__"))
        with contextlib.suppress(UnfitError):
            sample, is_whole = self._frozen(arguments[skipped:])
            self.recording.calls[name].append(SeenCall(sample, self.is_public, is_whole, key[1]))
            self.recording.values += zip(function.__code__.co_varnames[skipped:], sample)
        return True

    def _frozen(self, values: list[Any]) -> tuple[Sample, bool]:
        try:
            return Freezer(self.births).frozen(values), True
        except UnfitError:
            cut = [x[:_ROWS] if isinstance(x, list) else x for x in values]
            return Freezer(self.births).frozen(cut), False

    def keep(self, name: str, value: object) -> None:
        with contextlib.suppress(UnfitError):
            self.recording.values.append((name, self._frozen([value])[0][0]))

    def _note_a_birth(self, name: str, made: object, *arguments: Any) -> None:
        state = dict(getattr(made, "__dict__", {}))
        stored_as = []
        for given in arguments:
            same = [x for x, held in state.items() if type(held) is type(given) and held == given]
            stored_as.append(same[0] if same else "")
            state.pop(stored_as[-1], None)
        defaults = {} if name in self._unsteady else copy.deepcopy(state)
        self.births[id(made)] = Birth(made, list(arguments), stored_as, defaults)

    @contextlib.contextmanager
    def check(self, file: str, line: int, is_public: bool) -> Iterator[None]:
        """Run an assert. If the subject's functions make it fail, note that, and go on."""
        before, uses, self.is_public = self.is_public, _Inert.uses, is_public or self.is_public
        earlier, self._entered = self._entered[-1:], []
        try:
            yield
        except Exception as error:
            is_theirs = isinstance(error, AssertionError) or error is self._last_error
            if is_theirs and uses == _Inert.uses and not isinstance(error, OSError):
                failure = FailedTest(file, line, self._entered or earlier, self.is_run_by_the_file)
                self.recording.failures.append(failure)
        finally:
            self.is_public, self._entered = before, self._entered or earlier


class _Run:
    """One run of the correction's modules."""

    def __init__(self, subject: Subject, correction: Submission) -> None:
        self._subject = subject
        copies = set(correction.given) - set(correction.homes.values())
        self._sources, self._correction = list(correction.programs(but=copies)), correction
        steps = [LoadingStep(x, y, y.code) for x in self._sources for y in x.pieces if y.code]
        constructors = [x for x in steps if any(y.endswith(".__init__") for y in x.piece.binds)]
        self._watcher = _Watcher([min(x.piece.binds) for x in constructors if any(reasons_in(x))])
        self._folder = CodeFolder(Path("aucun dossier"), is_guarded=True, room=10**7)
        self._folder.builtins.update({_WATCH: self._watcher.watch, _CHECK: self._watcher.check})
        self._folder.builtins.update(__import__=self._import, print=_print_nowhere)
        self._modules: dict[str, ModuleType] = {}

    def all(self, home: str, statement: str) -> Recording:
        for source in self._sources:
            self._load(source)
        for source in self._sources:
            guards = [x for x in _tree(source).body if isinstance(x, ast.If) and is_a_main_guard(x)]
            self._execute(source, [node for guard in guards for node in guard.body])
        self._watcher.is_run_by_the_file = False
        for source in self._sources:
            self._run_the_rest(source)
        self._watcher.is_public = True
        own = self._correction.importable("", home.removesuffix(".py"))
        for source in filter(None, [own]):
            self._execute(source, _examples_in(statement))
        self._watcher.is_public = False
        for name in (name for name, data in self._subject.data if data.startswith(SQLITE_HEADER)):
            self._watcher.recording.values += _columns_of(name)
        for source in self._sources:
            self._gather_its_values(source)
        return self._watcher.recording

    def _starter_of(self, source: Module) -> Module | None:
        names = [name for name, path in self._correction.homes.items() if path == source.file]
        return self._subject.starter.module(names[0]) if names else None

    def _run_the_rest(self, source: Module) -> None:
        """Run what the correction has dropped of the subject, then every test and doctest."""
        starter, own = self._starter_of(source), _tree(source).body
        known = set(map(ast.dump, own))
        defined = {getattr(node, "name", None) for node in own} - {None}
        theirs = _tree(starter).body if starter and not source.given else []
        dropped = [x for x in theirs if ast.dump(x) not in known]
        dropped = [x for x in dropped if getattr(x, "name", None) not in defined]
        self._execute(source, [x for x in dropped if not _redefines(x, source)])
        pieces = [*source.pieces, *(starter.pieces if starter else ())]
        tests = dict.fromkeys(min(piece.binds) for piece in pieces if is_a_test(piece))
        self._execute(source, [ast.Expr(call(name)) for name in tests])
        self._execute(source, _examples_in("\n".join(re.findall(">>> .*", source.blocks[0].text))))

    def _gather_its_values(self, source: Module) -> None:
        """Keep a module's variables, and what its functions read from the subject's files."""
        scope, watcher = vars(self._modules[source.file]), self._watcher
        files = [name for name, _ in self._subject.data]
        for name, value in list(scope.items()):
            piece = source.definitions(name)[-1:]
            reads = any(called(x) in ("open", "connect") for each in piece for x in each.walk())
            if not piece and name[:2] != "__":
                watcher.keep(name, value)
            for arguments in ([], *([file] for file in files)) if reads else ():
                calls = {key: list(each) for key, each in watcher.recording.calls.items()}
                with contextlib.suppress(*_ERRORS):
                    self._folder.turn_limit = _TURN_LIMIT
                    watcher.keep(name, value(*arguments))
                watcher.recording.calls.clear()  # these were guesses
                watcher.recording.calls.update(calls)
        watcher.recording.values += [("nom_fichier", name) for name in files]

    def _load(self, source: Module) -> ModuleType:
        if source.file not in self._modules:
            module = self._modules[source.file] = ModuleType(source.file)
            vars(module).update(__builtins__=self._folder.builtins, __file__=source.file)
            self._execute(source, _tree(source).body)
        return self._modules[source.file]

    def _execute(self, source: Module, statements: list[ast.stmt]) -> None:
        starter = self._starter_of(source)
        instrument = _Instrument(source, _tree(starter) if starter else parse(""))
        for statement in statements:
            self._folder.turn_limit = _TURN_LIMIT
            with contextlib.suppress(*_ERRORS):
                tree = ast.Module([instrument.statement(copy.deepcopy(statement))], [])
                code = self._folder.compiled(ast.fix_missing_locations(tree), source.file)
                exec(code, vars(self._modules[source.file]))

    def _import(self, name: str, *details: Any) -> object:
        neighbour = self._correction.importable("", name)
        if neighbour:
            return self._load(neighbour)
        if name.partition(".")[0] in THAT_DRAW or not is_library(name):
            return _Inert()
        return builtins.__import__(name, *details)


def _columns_of(file: str) -> Iterator[tuple[str, list[Any]]]:
    """Yield the first values of each column of a database."""
    with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(file)) as base:
        for (table,) in base.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            rows = base.execute(f"SELECT * FROM [{table}] LIMIT {_ROWS}")
            for (name, *_), values in zip(rows.description, zip(*rows)):
                yield name, [each for each in values if isinstance(each, (int, float, str))]


def _print_nowhere(*values: object, **options: object) -> None:
    for value in values:
        str(value)  # which may be a question: `__str__`


@functools.lru_cache(maxsize=16)
def _tree(source: Module) -> ast.Module:
    """Return those of a module's statements that parse."""
    statements = [each for block in source.blocks for each in split(block)[1]]
    return ast.Module([each for each in statements if isinstance(each, ast.stmt)], [])


def _redefines(statement: ast.stmt, source: Module) -> bool:
    """Tell whether a statement of the starter would undo one of the correction's."""
    targets = getattr(statement, "targets", [])
    return any(source.binding(getattr(target, "id", "")) for target in targets)


def _examples_in(text: str) -> list[ast.stmt]:
    """Return the lines of a text that are Python, and that call something or name a value."""
    lines = [re.sub(r"^\s*(>>>)?\s*", "", line) for line in text.split("\n")]
    nodes = [node for line in lines if parses(line) for node in parse(line).body]
    kept = [x for x in nodes if isinstance(x, (ast.Assign, ast.Expr))]
    return [x for x in kept if isinstance(x, ast.Assign) or called(x.value)]


class _Instrument:
    """A rewriter that has functions watched, and the asserts of tests checked one by one."""

    def __init__(self, source: Module, starter: ast.Module) -> None:
        self._source = source
        self._public = {ast.dump(x) for x in ast.walk(starter) if isinstance(x, ast.Assert)}

    def statement(self, node: ast.stmt) -> ast.stmt:
        if isinstance(node, ast.ClassDef):
            for method in (each for each in methods_of(node) if not each.decorator_list):
                self._watch(method, f"{node.name}.{method.name}")
            return node
        if isinstance(node, ast.FunctionDef) and not self._is_a_test(node):
            return self._watch(node, node.name)
        return self._checked(node)

    def _is_a_test(self, node: ast.FunctionDef) -> bool:
        own = self._source.definitions(node.name)
        return is_a_test(own[-1]) if own else "test" in node.name

    def _watch(self, node: ast.FunctionDef, name: str) -> ast.FunctionDef:
        last = self._source.definitions(name)[-1:]
        is_final = any(each.node and each.node.lineno == node.lineno for each in last)
        node.decorator_list.append(call(_WATCH, ast.Constant(name), ast.Constant(is_final)))
        return node

    def _checked(self, node: ast.stmt) -> ast.stmt:
        """Wrap each assert, but for those under a `try`, which may be meant to fail."""
        if isinstance(node, ast.Assert):
            is_public = ast.dump(node) in self._public
            facts: tuple[Any, ...] = (self._source.file, node.lineno, is_public)
            item = ast.withitem(call(_CHECK, *map(ast.Constant, facts)))
            return ast.copy_location(ast.With([item], [node]), node)
        if isinstance(node, (*FUNCTIONS, ast.For, ast.While, ast.If, ast.With)):
            node.body = list(map(self._checked, node.body))
        return node
