"""Run a session: its commands in turn, with a keyboard and a screen of their own."""

from __future__ import annotations

import io
import sys

from grader.model import quantities
from grader.model.values import (
    KEY_PRESSED,
    Printed,
    Raised,
    TooBigError,
    Transcript,
    encode,
    pack,
    unpack,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Callable, Collection, Sequence

MAX_OUTPUT = 20_000  # characters, for one command
NO_KEY_LEFT = "clavier"
SUPPLIED = "fourni"  # the name of the module that holds the teacher's code

_compiled: dict[str, CodeType] = {}
_MAX_COMPILED = 20_000
_QUANTITIES = frozenset(quantities.LIBRARIES)


class InputCalled(BaseException):
    """Nobody is at the keyboard. It is no `Exception`, so that a retry loop lets it through."""


class Screen(io.TextIOBase):
    """A replacement for `sys.stdout`, which keeps the start of what is printed."""

    encoding = "utf-8"

    def __init__(self, room: int) -> None:
        self.text = ""
        self._room = room

    def write(self, text: str) -> int:
        if len(self.text) < self._room:
            self.text += text[: self._room]
        return len(text)


class _Keyboard(io.TextIOBase):
    """A replacement for `sys.stdin`. It leaves a mark on the screen where each line is typed."""

    def __init__(self, keys: Sequence[str], screen: Screen) -> None:
        self._keys = list(keys)
        self.screen = screen

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        if not self._keys:
            return ""
        self.screen.write(KEY_PRESSED)
        return self._keys.pop(0) + "\n"

    def read(self, size: int | None = -1) -> str:
        return "".join(iter(self.readline, ""))


class IdleScreen(Screen):
    """The screen between sessions. `from sys import stdout` keeps it, so it forwards to theirs."""

    def write(self, text: str) -> int:
        if type(sys.stdin) is _Keyboard:
            return sys.stdin.screen.write(text)
        return super().write(text)


class IdleKeyboard(_Keyboard):
    """The keyboard between sessions. `from sys import stdin` keeps it, so it forwards to theirs."""

    def __init__(self) -> None:
        pass

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return sys.stdin.readline() if type(sys.stdin) is _Keyboard else ""


def ask(prompt: object = "") -> str:
    """Replace `input`: read a line from the session's keyboard."""
    if type(sys.stdin) is not _Keyboard:
        raise InputCalled
    line = sys.stdin.readline()
    if not line:
        raise InputCalled(NO_KEY_LEFT)
    return line[:-1]


def print_in_a_session(*values: object, **options: Any) -> None:
    """Replace `print`: write only in a session or to a file, as nobody reads the rest."""
    if type(sys.stdin) is _Keyboard or options.get("file") not in (None, sys.stdout, sys.stderr):
        print(*values, **options)


class Stage:
    """The namespace of the teacher's supplied code, in which the function is known as `name`."""

    def __init__(self, namespace: dict[str, Any], name: str) -> None:
        self.namespace = namespace
        self._name = name
        self._supplied = [value for key, value in namespace.items() if key[:2] != "__"]
        self.renews_its_tables = True
        self._tables: list[tuple[Any, bytes]] | None = None
        # An object of one of these is compared by its attributes. Any other is the pupil's affair.
        self.classes = [
            key
            for key, value in namespace.items()
            if isinstance(value, type) and value.__module__ == SUPPLIED
        ]

    def bind(self, function: Callable[..., object]) -> None:
        """Prepare a call to this function: give it its name, and renew the supplied tables."""
        self.namespace[self._name] = function
        if "." in self._name:
            put_in_its_class(self.namespace, self._name)
        if self._supplied and self.renews_its_tables:
            self._put_the_tables_back()

    def _put_the_tables_back(self) -> None:
        """Restore them as they were before the first call: a program may sort or empty one."""
        if self._tables is None:
            self._tables = [(each, data) for each in self._supplied for data in _as_a_table(each)]
        for table, data in self._tables:
            if differs(table, unpack(data)):
                table.clear()
                refill = table.extend if type(table) is list else table.update
                refill(unpack(data))

    @property
    def has_changed_a_table(self) -> bool:
        return any(differs(table, unpack(data)) for table, data in self._tables or ())

    def scope_for(self, function: Callable[..., object]) -> dict[str, Any]:
        """Return the variables that a session on this function starts from."""
        self.bind(function)
        return dict(self.namespace)


def put_in_its_class(namespace: dict[str, Any], name: str) -> None:
    """Make a method of a function that is named like `Pile.empiler`."""
    kind, _, method = name.partition(".")
    if method and isinstance(namespace.get(kind), type):
        setattr(namespace[kind], method, namespace[name])


def _as_a_table(value: Any) -> list[bytes]:
    """Return a list of the packed value if it is plain data that can change, or an empty one."""
    try:
        return [pack(value)] if type(value) in (list, dict, set) else []
    except (ValueError, TooBigError):
        return []


def differs(value: object, original: object) -> bool:
    """Tell whether a value has changed. Packing it again might never end, if it holds itself."""
    try:
        return bool(value != original)
    except BaseException:  # something that is not plain data was put in
        return True


def staged(supplied: CodeType | None, name: str, builtins: dict[str, Any]) -> Stage:
    """Run the teacher's supplied code. Its names join `builtins`, so a copy's own come first."""
    module = sys.modules[SUPPLIED] = type(sys)(SUPPLIED)  # dataclasses look a class's module up
    namespace = vars(module)
    namespace["__builtins__"] = builtins
    if supplied:
        exec(supplied, namespace)
        builtins.update({key: value for key, value in namespace.items() if key[:2] != "__"})
    return Stage(namespace, name)


class Performance:
    """One command, which runs as this object is built.

    An exception that does not end the session is its `error`.
    """

    rank = 0  # of the latest command in its session: a worker that is stopped says where it was
    value: object = None
    error: BaseException | None = None

    def __init__(self, code: str, scope: dict[str, Any], keys: Sequence[str] = ()) -> None:
        screen = Screen(MAX_OUTPUT)
        streams = sys.stdin, sys.stdout
        sys.stdin, sys.stdout = _Keyboard(keys, screen), screen
        try:
            compiled = _code_of(code)
            if not _QUANTITIES.isdisjoint(compiled.co_names):
                _import_quantities(code, scope)
            self.value = eval(compiled, scope)
        except (MemoryError, TooBigError):
            raise
        except (Exception, SystemExit) as error:
            self.error = error
        finally:
            sys.stdin, sys.stdout = streams
        self.printed = screen.text


def _import_quantities(code: str, scope: dict[str, Any]) -> None:
    """Let a session write `datetime.date(2026, 9, 1)` or `Fraction(1, 3)` without an import."""
    for kind, library in quantities.LIBRARIES.items():
        if f"{library}.{kind}(" in code:
            scope[library] = __import__(library)
        elif f"{kind}(" in code and kind not in scope:
            scope[kind] = quantities.type_named(kind)


def _code_of(source: str) -> CodeType:
    if source not in _compiled:
        if len(_compiled) > _MAX_COMPILED:
            _compiled.clear()
        try:
            _compiled[source] = compile(source, "<session>", "eval", dont_inherit=True)
        except SyntaxError:
            _compiled[source] = compile(source, "<session>", "exec", dont_inherit=True)
    return _compiled[source]


def play(
    commands: Sequence[Any], scope: dict[str, Any], room: int, classes: Collection[str]
) -> tuple[str, BaseException | None]:
    """Run a session, and return its encoded transcript and the first exception in it."""
    steps: list[str] = []
    errors = []
    for code, shows, prints, keys in commands:
        Performance.rank = len(steps)
        done = Performance(code, scope, keys)
        seen = done.value if shows else None
        if done.error is not None and not (prints and isinstance(done.error, SystemExit)):
            errors.append(done.error)
            seen = Raised.of(done.error)
        elif prints:
            seen = Printed(done.printed, seen)
        steps.append(encode(seen, room, classes))
    return f'{{"{Transcript.tag}":[[{",".join(steps)}]]}}', errors[0] if errors else None
