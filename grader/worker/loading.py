"""Load a program's steps into fresh namespaces, whichever of them fail."""

from __future__ import annotations

import builtins
import gc
import os
import sys
import time

from grader.worker.guards import refuse
from grader.worker.meter import TurnMeter
from grader.worker.playing import InputCalled, Stage, ask, put_in_its_class, staged
from grader.worker.stand_ins import Codeless, looking_up, standing_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any, Callable, Iterable

    AnyCallable = Callable[..., object]
    # It runs the step of that rank, and tells whether it went well.
    RunStep = Callable[[int, Callable[[], object]], bool]

SQLITE_HEADER = b"SQLite format 3"

_CONSOLE_COMMANDS = {"cls", "clear", "pause", "color", "title", "chcp"}
_system = os.system
_RANDOM_MODULES = ("random", "numpy.random")
_TO_PREPARE = (*_RANDOM_MODULES, "_tkinter", "sqlite3")


class Loader:
    """A program's modules, with the built-in functions that its code sees.

    `counters` are the built-in functions that a `WorkLimit` adds.
    """

    def __init__(
        self, program: dict[str, Any], run_step: RunStep, meter: TurnMeter, counters: dict[str, Any]
    ) -> None:
        self.questions: list[object] = []
        self._program = program
        self._data_files = program["setting"]["files"]
        self._run_step = run_step
        self._files: dict[str, ModuleType] = {}
        self.builtins = {
            **vars(builtins),
            **counters,
            "input": ask,
            "exit": sys.exit,
            "quit": sys.exit,
            "display": print,
            "help": print,
            "__import__": self._import,
            "__or_none__": _or_none,
        }
        self.meter = meter
        meter.serve(self.builtins)
        self.stage = self._load_supplied_code()
        self._references: list[Loader] = []
        self._stand_ins = [(each, self._stand_in(each)) for each in program["stand_ins"]]

    def _load_supplied_code(self) -> Stage:
        setting = self._program["setting"]
        for name, data in self._data_files.items():
            if "/" in name:
                os.makedirs(os.path.dirname(name), exist_ok=True)
            with open(name, "wb") as file:
                file.write(data)
        return staged(setting["supplied"], setting["name"], self.builtins)

    def before_a_call(self) -> None:
        """Make the next call independent of the earlier ones."""
        if not sys.modules.keys().isdisjoint(_TO_PREPARE):
            _prepare_libraries()
        if self._data_files:
            restore_bases(self._data_files.items())

    def load(self) -> AnyCallable:
        """Run the steps, and return the program's function."""
        # A step may need a later one, when cells were run out of order or files import each other.
        steps = self._program["steps"]
        while True:
            failed = [step for step in steps if not self._run(step, step["code"])]
            if len(failed) in (0, len(steps)):
                break
            steps = failed
        for step in failed:
            if step["spare"]:
                self._run(step, step["spare"])
        self._share_with_supplied_code()
        return self._function()

    def reload(self) -> AnyCallable:
        """Run the steps again, in silence, so that global variables start anew."""
        self._run_step = _run_in_silence
        self.stage = self._load_supplied_code()
        return self.load()

    def _share_with_supplied_code(self) -> None:
        self._bind_stand_ins()
        own = vars(self._module(self._program["file"]))
        names = [name for name in self._program["setting"]["shared"] if name in own]
        self.stage.namespace.update({name: own[name] for name in names})
        if self._program["setting"]["is_a_subject"]:
            self._share_the_classes()

    def _share_the_classes(self) -> None:
        """Let sessions make a subject's objects, and give these the methods that references use."""
        classes = self._classes()
        self.stage.namespace.update(classes)
        self.stage.classes = list(classes)
        for reference in self._references:
            for name, theirs in reference._classes().items():
                for method in vars(theirs).keys() - dir(classes.get(name, theirs)):
                    setattr(classes[name], method, vars(theirs)[method])

    def _classes(self) -> dict[str, type]:
        return {
            name: value
            for module in self._files.values()
            for name, value in vars(module).items()
            if isinstance(value, type) and value.__module__ == module.__name__
        }

    def _function(self) -> AnyCallable:
        name = self._program["function"]
        namespace = vars(self._module(self._program["file"]))
        # If it is missing, each call raises Python's own NameError.
        function: AnyCallable = namespace.get(name, lambda *arguments: eval(name, namespace))
        return function

    def _stand_in(self, fields: dict[str, Any]) -> AnyCallable:
        name, spellings = fields["name"], fields["spellings"]
        if fields["reference"]:
            self._references.append(Loader(fields["reference"], _run_or_raise, self.meter, {}))
            reference = self._references[-1].load()
            is_a_class = isinstance(reference, type)
            return reference if is_a_class else standing_in(reference, name, spellings)
        answering = looking_up(name, fields["answers"], self.questions)
        return Codeless(standing_in(answering, name, spellings))

    def _run(self, step: dict[str, Any], code: CodeType) -> bool:
        def action() -> None:
            self._bind_stand_ins()
            try:
                exec(code, vars(self._module(step["file"])))
            finally:  # `from turtle import *` has a `distance` of its own
                self._bind_stand_ins()

        return self._run_step(step["rank"], action)

    def _bind_stand_ins(self) -> None:
        for fields, function in self._stand_ins:
            setattr(self._module(fields["file"]), fields["name"], function)
        for module in self._files.values() if self._program["setting"]["is_a_subject"] else ():
            for name in vars(module):
                put_in_its_class(vars(module), name)

    def _module(self, file: str) -> ModuleType:
        if file not in self._files:
            module = self._files[file] = type(sys)(f"copie_{len(self._files)}")
            vars(module).update(__builtins__=self.builtins, __file__=file)
            sys.modules[module.__name__] = module  # dataclasses look a class's module up
        return self._files[file]

    def _import(self, name: str, *details: Any, **named: Any) -> ModuleType:
        if name in self._program["modules"]:
            return self._module(self._program["modules"][name])
        unseeded = tuple(each for each in _RANDOM_MODULES if each not in sys.modules)
        module = builtins.__import__(name, *details, **named)
        if name == "numpy":  # it loads this one on first use, too late to be seeded
            builtins.__import__("numpy.random")
        _prepare_libraries(unseeded)
        return module


def _run_in_silence(rank: int, action: Callable[[], object]) -> bool:
    try:
        return _run_or_raise(rank, action)
    except (Exception, InputCalled, SystemExit):
        return False


def _run_or_raise(rank: int, action: Callable[[], object]) -> bool:
    action()
    return True


def _or_none(default: Callable[[], object]) -> object:
    try:
        return default()
    except (Exception, InputCalled):
        return None


def skip_niceties() -> None:
    """Make a pause, or clearing the screen, do and cost nothing: they are for a reader's eyes."""
    vars(time)["sleep"] = lambda seconds: None
    vars(os)["system"] = _system_but_for_the_console


def _system_but_for_the_console(command: str) -> int:
    is_for_the_console = command.strip().partition(" ")[0].lower() in _CONSOLE_COMMANDS
    return 0 if is_for_the_console else _system(command)


def _prepare_libraries(generators: tuple[str, ...] = _RANDOM_MODULES) -> None:
    """Seed the generators, and keep Tk, which can run any command, from opening a window."""
    for name in generators:
        if name in sys.modules:
            sys.modules[name].seed(0)
    if "random" in generators and "random" in sys.modules:
        _seed_with_zero_by_default(sys.modules["random"])
    if "_tkinter" in sys.modules:
        vars(sys.modules["_tkinter"])["create"] = lambda *arguments: refuse("fenetre")
    if "sqlite3" in sys.modules:
        _attach_no_file(sys.modules["sqlite3"])


def _attach_no_file(sqlite3: Any) -> None:
    """Refuse `ATTACH` and `VACUUM INTO`, which would open any file with no audit event."""
    original = sqlite3.connect
    if original.__module__ == __name__:
        return

    def authorize(action: int, name: str | None, *details: object) -> int:
        is_a_file = action == sqlite3.SQLITE_ATTACH and name not in ("", ":memory:")
        return int(sqlite3.SQLITE_DENY if is_a_file else sqlite3.SQLITE_OK)

    def connect(*arguments: object, **named: object) -> object:
        connection = original(*arguments, **named)
        connection.set_authorizer(authorize)
        return connection

    sqlite3.connect = sqlite3.dbapi2.connect = connect


def restore_bases(files: Iterable[tuple[str, bytes]]) -> None:
    """Undo what the last call has committed to a supplied SQLite base, in the working folder."""
    for name, data in files:
        if data.startswith(SQLITE_HEADER):
            gc.collect(1)  # which alone closes a connection that was left open
            with open(name, "a+b") as file:
                file.seek(0)
                if file.read() != data:
                    file.truncate(0)
                    file.write(data)


def _seed_with_zero_by_default(random: Any) -> None:
    """Keep `seed`, when it has no argument, from asking the system for one."""
    original = random.Random.seed
    if original.__module__ == __name__:
        return

    def seed(self: object, a: object = None, *rest: object, **named: object) -> None:
        original(self, 0 if a is None else a, *rest, **named)

    random.Random.seed = seed
    random.seed = random.seed.__self__.seed
