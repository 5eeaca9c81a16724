"""See what a solution is given, and what it reads and prints, while its tests run."""

from __future__ import annotations

import builtins
import contextlib
import copy
import functools
import inspect
import io
import os
import random
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from grader.authoring.scripts import DrawnObject, holds_an_object
from grader.worker.playing import NO_KEY_LEFT, InputCalled

UNFIT = ...  # stands for a result that could not be kept
_MAX_SAMPLES = 60  # of one function
_REPEATS = 12
_MAX_ITEMS = 3000
_MAX_PRINTED = 100 * _MAX_ITEMS  # characters
_MAX_DEPTH = 30
_RECURSION_LIMIT = 3000
_SCALARS = (type(None), bool, int, float, str)


class _UnfitError(Exception):
    """The error for a value that no line of `entrees` could draw."""


@dataclass
class Sample:
    """One call that the tests lead to, with what it was given and what it did."""

    arguments: list[Any] | None  # with the default values; None if one cannot be drawn
    passed: int  # how many were written
    is_direct: bool  # the tests made it, and not the solution
    result: Any = None
    has_failed: bool = False
    changes_them: bool = False
    printed: str = ""
    keys: list[str] = field(default_factory=list)


def _screen() -> object:
    return sys.stdout, builtins.print


@dataclass
class Effects:
    """What one statement of the tests has called, typed and printed."""

    entered: list[str] = field(default_factory=list)  # what it calls of the pupil's
    keys: list[str] = field(default_factory=list)
    printed: str = ""  # by the pupil's code
    all_printed: str = ""
    is_output_read: bool = False  # the tests have set something up to read it
    screen: object = field(default_factory=_screen)  # the statement may set up one of its own


class Watcher:
    """The observer of a solution, which wraps its functions and its `input`, `print` and `open`."""

    def __init__(self) -> None:
        self.samples: dict[str, list[Sample]] = defaultdict(list)  # `f`, `Pile` or `Pile.empiler`
        self.effects = Effects()
        self.files: dict[str, set[bytes]] = defaultdict(set)  # those that the solution reads
        self.written: list[str] = []  # and writes
        self.random: list[str] = []  # the pupil's functions whose results depend on chance
        self._running: list[str] = []
        self._printed = ""  # since the tests last called the solution
        self._fields: dict[str, list[str]] = {}  # for a class that only stores what it is given
        self._built: dict[int, tuple[object, DrawnObject]] = {}
        self._null_stream = io.StringIO()
        self._real_input = builtins.input
        self._real_print = builtins.print

    @contextlib.contextmanager
    def watching_in(self, folder: Path) -> Iterator[None]:
        """Run code in this folder, in silence. What it replaces, like `input`, is then put back."""
        saved = [(module, dict(vars(module))) for module in (builtins, random)]
        state = sys.stdin, sys.stdout, sys.stderr, os.getcwd(), sys.getrecursionlimit()
        sys.stdin = sys.stdout = sys.stderr = self._null_stream
        sys.setrecursionlimit(_RECURSION_LIMIT)
        os.chdir(folder)
        random.seed(0)
        try:
            yield
        finally:
            sys.stdin, sys.stdout, sys.stderr, home, limit = state
            os.chdir(home)
            sys.setrecursionlimit(limit)
            for module, names in saved:
                vars(module).update(names)

    @property
    def builtins(self) -> dict[str, Any]:
        return {"input": self._input, "print": self._print, "open": self._open}

    def _input(self, prompt: object = "") -> str:
        is_replaced = builtins.input is not self._real_input
        if not is_replaced and sys.stdin is self._null_stream:
            raise InputCalled
        try:
            line = builtins.input(prompt) if is_replaced else builtins.input()
        except (StopIteration, EOFError):
            raise InputCalled(NO_KEY_LEFT) from None
        self.effects.keys.append(str(line))
        return str(line)

    def _print(self, *values: object, **options: Any) -> None:
        if options.get("file") is None:
            screen = io.StringIO()
            self._real_print(*values, **{**options, "file": screen})
            if self._running and len(self._printed) < _MAX_PRINTED:
                self._printed += screen.getvalue()
            is_the_same_screen = self.effects.screen == _screen()
            if is_the_same_screen and len(self.effects.all_printed) < _MAX_PRINTED:
                self.effects.all_printed += screen.getvalue()
                self.effects.printed += screen.getvalue() if self._running else ""
            if builtins.print is self._real_print and sys.stdout is self._null_stream:
                return
            self.effects.is_output_read = True
        builtins.print(*values, **options)

    def _open(self, file: Any, mode: str = "r", *details: Any, **named: Any) -> Any:
        is_to_write = not set(mode).isdisjoint("wax+")
        if self._running and is_to_write:
            self.written.append(str(file))
        opened = builtins.open(file, mode, *details, **named)  # noqa: SIM115
        if self._running and not is_to_write:
            self.files[str(file)].add(Path(file).read_bytes())
        return opened

    def watched(self, name: str, definition: Any, is_asked: bool) -> Any:
        """Return a definition whose calls are noted. A function is wrapped, and a class changed."""
        if not isinstance(definition, type):
            return self._wrapped(name, name, definition, is_asked) if is_asked else definition
        self._fields[name] = _fields_of(definition)
        for method, function in list(vars(definition).items()):
            if inspect.isfunction(function):
                key = name if method == "__init__" else f"{name}.{method}"
                setattr(definition, method, self._wrapped(name, key, function, is_asked, True))
        return definition

    def _wrapped(
        self,
        owner: str,
        key: str,
        function: Callable[..., Any],
        is_asked: bool,
        has_self: bool = False,
    ) -> Callable[..., Any]:
        @functools.wraps(function)
        def wrapper(*given: Any, **named: Any) -> Any:
            if key in self._running:
                return function(*given, **named)
            skipped = 1 if has_self else 0
            arguments = _arguments_of(function, given, named)[skipped:]
            before = self._frozen(arguments)
            if has_self and given and before is not None:
                self._remember(given[0], key, before)
            if not is_asked:
                return function(*given, **named)
            sample = self._new_sample(key, before, len(given) + len(named) - skipped)
            chance = random.getstate() if sample.is_direct else None
            try:
                with self._inside(owner, key, sample):
                    result = function(*given, **named)
                frozen = self._frozen([result])
                sample.result = frozen[0] if frozen else UNFIT
            finally:
                has_drawn = chance and chance != random.getstate()
                if has_drawn and (
                    has_self or not self._always_gives_the_same(function, key, sample)
                ):
                    self.random.append(owner)
            sample.changes_them = repr(before) != repr(before and self._frozen(arguments))
            return result

        return wrapper

    def _new_sample(self, key: str, arguments: list[Any] | None, passed: int) -> Sample:
        """Start a sample, and keep it if there is room. The tests' own calls have more room."""
        sample = Sample(arguments, passed, is_direct=not self._running)
        room = 2 * _MAX_SAMPLES if sample.is_direct else _MAX_SAMPLES
        if len(self.samples[key]) < room:
            self.samples[key].append(sample)
        return sample

    @contextlib.contextmanager
    def _inside(self, owner: str, key: str, sample: Sample) -> Iterator[None]:
        """Note what is typed and printed during one call of the solution."""
        effects = self.effects
        if sample.is_direct and owner not in effects.entered:
            effects.entered.append(owner)
        if not self._running:
            self._printed = ""
        typed, shown = len(effects.keys), len(self._printed)
        self._running.append(key)
        sample.has_failed = True
        try:
            yield
            sample.has_failed = False
        finally:
            self._running.pop()
            sample.keys, sample.printed = effects.keys[typed:], self._printed[shown:]

    def _always_gives_the_same(
        self, function: Callable[..., Any], key: str, sample: Sample
    ) -> bool:
        """Tell whether chance leaves its result as it is, as when a sort draws its pivots."""
        if sample.arguments is None or holds_an_object(sample.arguments):
            return True  # compiling its bank will tell
        if sample.keys or sample.has_failed:
            return False
        effects, seen = self.effects, set()
        try:
            for _ in range(_REPEATS):
                arguments, self.effects = copy.deepcopy(sample.arguments), Effects()
                with self._inside(key, key, Sample(None, 0, is_direct=False)):
                    result = function(*arguments)
                kept = arguments if result is None else result
                seen.add(repr([self._frozen([kept]), self.effects.printed]))
        finally:
            self.effects = effects
        return len(seen) == 1

    def _remember(self, made: object, key: str, arguments: list[Any]) -> None:
        """Note how to make an object again: its constructor's arguments, then what filled it."""
        kind, _, method = key.partition(".")
        if not method:
            self._built[id(made)] = made, DrawnObject(kind, tuple(arguments))
        elif id(made) in self._built and len(arguments) == 1 and not self._running:
            built = self._built[id(made)][1]
            fills_it = not (method.startswith("__") or holds_an_object(arguments))
            if fills_it and len(built.filling) < _MAX_SAMPLES:
                filling = (*built.filling, (method, arguments[0]))
                self._built[id(made)] = made, replace(built, filling=filling)

    def _frozen(self, values: list[Any]) -> list[Any] | None:
        """Return a copy of these values as they are now, or None if one could not be drawn."""
        try:
            return list(self._copy(values, [_MAX_ITEMS], _MAX_DEPTH))
        except _UnfitError:
            return None

    def _copy(self, value: Any, room: list[int], depth: int) -> Any:
        room[0] -= 1 + (len(value) // 16 if isinstance(value, str) else 0)
        if room[0] < 0 or not depth or (type(value) is int and value.bit_length() > 1000):
            raise _UnfitError
        if type(value) in _SCALARS:
            return value
        if type(value) in (list, tuple, set):
            return type(value)(self._copy(item, room, depth - 1) for item in value)
        if type(value) is dict:
            return dict(self._copy(list(value.items()), room, depth))
        if id(value) not in self._built:
            raise _UnfitError
        built = self._built[id(value)][1]
        fields = self._fields.get(built.kind)
        if fields:
            state = [getattr(value, field, None) for field in fields]
            return DrawnObject(built.kind, tuple(self._copy(state, room, depth)))
        if built.filling and depth < _MAX_DEPTH - 1:
            raise _UnfitError
        return built


def _arguments_of(function: Any, given: Any, named: Any) -> list[Any]:
    try:
        bound = inspect.signature(function).bind(*given, **named)
    except TypeError:
        return list(given)
    bound.apply_defaults()
    return list(bound.args)


def _fields_of(kind: type) -> list[str]:
    """Return the attribute for each parameter of a constructor, if storing them is all it does."""
    try:
        marks = [object() for _ in inspect.signature(kind).parameters]
        attributes = {id(value): name for name, value in vars(kind(*marks)).items()}
    except Exception:
        return []
    is_all = attributes.keys() == set(map(id, marks))
    return [attributes[id(mark)] for mark in marks] if is_all else []
