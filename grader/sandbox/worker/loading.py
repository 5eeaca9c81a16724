"""Load a program's steps into fresh namespaces, whichever of them fail."""

from __future__ import annotations

import builtins
import sys

from grader.sandbox.worker.audit import refuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any, Callable, NoReturn


class InputCalled(BaseException):
    """Nobody is at the keyboard. Not an `Exception`, so that a retry loop lets it through."""


def _input(prompt: object = "") -> NoReturn:
    raise InputCalled


def _or_none(default: Callable[[], object]) -> object:
    try:
        return default()
    except (Exception, InputCalled):
        return None


def calm_libraries(names: tuple[str, ...] = ("random", "numpy.random")) -> None:
    """Make chance repeatable, and keep Tk, which can run any command, from opening a window."""
    for name in names:
        if name in sys.modules:
            sys.modules[name].seed(0)
    if "random" in names and "random" in sys.modules and not hasattr(sys.modules["random"], "calmed"):
        random: Any = sys.modules["random"]
        seed = random.calmed = random.Random.seed  # without an argument, it would ask the system for one
        random.Random.seed = lambda self, a=None, *rest, **named: seed(self, 0 if a is None else a, *rest, **named)
        random.seed = random.seed.__self__.seed
    if "_tkinter" in sys.modules:
        vars(sys.modules["_tkinter"])["create"] = lambda *arguments: refuse("fenetre")


class Loader:
    """`attempt(rank, action)` runs one step, and says whether it went well."""

    def __init__(self, attempt: Callable[[int, Callable[[], object]], bool]) -> None:
        self.attempt = attempt
        self.files: dict[str, ModuleType] = {}
        self.imported_as: dict[str, str] = {}
        own = {"input": _input, "exit": sys.exit, "quit": sys.exit, "__import__": self._import}
        self.builtins = {**vars(builtins), **own, "display": print, "help": print, "__or_none__": _or_none}

    def load(self, program: Any) -> Callable[..., object]:
        (file, name), steps, self.imported_as, supplies = program
        references = [(file, name, Loader(_trust).load(reference)) for file, name, reference in supplies]
        # A step may need a later one, when cells were run out of order or files import each other.
        while True:
            failed = [step for step in steps if not self._step(references, *step[:3])]
            if len(failed) in (0, len(steps)):
                break
            steps = failed
        for rank, step_file, _, spare in failed:
            if spare:
                self._step(references, rank, step_file, spare)
        namespace = vars(self._module(file))
        function: Callable[..., object] = namespace.get(name, lambda *arguments: eval(name, namespace))
        return function

    def _step(self, references: list[tuple[str, str, Any]], rank: int, file: str, code: CodeType) -> bool:
        def action() -> None:
            self._bind(references)
            try:
                exec(code, vars(self._module(file)))
            finally:  # `from turtle import *` has a `distance` of its own
                self._bind(references)

        return self.attempt(rank, action)

    def _bind(self, references: list[tuple[str, str, Any]]) -> None:
        for file, name, function in references:
            setattr(self._module(file), name, function)

    def _module(self, file: str) -> ModuleType:
        if file not in self.files:
            module = self.files[file] = type(sys)(f"copie_{len(self.files)}")
            vars(module).update(__builtins__=self.builtins, __file__=file)
            sys.modules[module.__name__] = module  # dataclasses look a class's module up
        return self.files[file]

    def _import(self, name: str, *details: Any, **named: Any) -> ModuleType:
        if name in self.imported_as:
            return self._module(self.imported_as[name])
        unseeded = tuple(name for name in ("random", "numpy.random") if name not in sys.modules)
        module = builtins.__import__(name, *details, **named)
        if name == "numpy":  # it loads this one on first use, too late to be seeded
            builtins.__import__("numpy.random")
        calm_libraries(unseeded)
        return module


def _trust(rank: int, action: Callable[[], object]) -> bool:
    action()
    return True
