"""The pupil's console, which runs their file and then their commands, in a WebAssembly worker.

A worker cannot wait for the keyboard, so `input` ends the run. Once the answer comes, everything is
replayed with the same random seed, and shows nothing until it reaches the place where it stopped.

A request has `files` and `main`, or a `command`, or a `key`, which is an answer to `input`. Each
reply is a JSON line, whose `kind` is `printed`, `value`, `error`, `question` or `notice`.
"""

from __future__ import annotations

import base64
import builtins
import io
import json
import os
import random
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import Any

from grader.diagnosis.translations import known_cause
from grader.model.outcome import Failure
from grader.worker.playing import InputCalled

_MAX_PRINTED = 100_000  # characters, for one run or command
_TOO_MUCH = "Ton programme affiche trop de texte : la suite n'est pas montrée."
_CONSOLE_FILE = "<console>"
_MONITORING_ID = 3  # an id of `sys.monitoring` that Python reserves for nobody
_sleep = time.sleep


class Console:
    """One run of a pupil's program, with the commands and the answers typed since it began."""

    def __init__(self, write: Callable[[bytes], None], folder: str) -> None:
        self._write = write
        self._folder = folder
        self._files: dict[str, bytes] = {}
        self._main = ""
        self._seed = b""
        self._commands: list[str] = []
        self._answers: list[str] = []
        self._answers_read = 0
        self._printed = 0
        self._is_waiting = False
        self._scope: dict[str, Any] = {}

    @property
    def _is_silent(self) -> bool:
        """Tell whether the program is being replayed, or has stopped for an answer."""
        return self._is_waiting or self._answers_read < len(self._answers)

    def serve(self, request: dict[str, Any]) -> None:
        self._is_waiting, self._printed = False, 0
        _on_each_line(None)
        if "command" in request:
            self._commands.append(request["command"])
            self._run(request["command"], _CONSOLE_FILE)
            return
        if "key" in request:
            self._answers.append(request["key"])
        else:
            self._files = {name: base64.b64decode(data) for name, data in request["files"].items()}
            self._main, self._seed = request["main"], os.urandom(8)
        self._start_over()
        self._run(self._files[self._main].decode(), self._main)
        for command in self._commands:
            self._run(command, _CONSOLE_FILE)

    def _start_over(self) -> None:
        """Write the files to a new folder, and reset all that an earlier replay has changed."""
        self._answers_read = 0
        os.makedirs(self._folder, exist_ok=True)
        os.chdir(tempfile.mkdtemp(dir=self._folder))
        sys.path[:] = [*(entry for entry in sys.path if entry.startswith("/lib/")), os.getcwd()]
        sys.dont_write_bytecode = True
        for name, data in self._files.items():
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with open(name, "wb") as file:
                file.write(data)
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(self._folder):
                del sys.modules[name]
        sys.modules["__main__"] = ModuleType("__main__")
        self._scope = vars(sys.modules["__main__"])
        self._scope["__file__"] = self._main
        sys.stdout = sys.stderr = _Output(self._show)
        sys.stdin, sys.displayhook = _Input(self._ask), self._display
        vars(builtins).update(input=self._ask, exit=sys.exit, quit=sys.exit)
        vars(time)["sleep"] = lambda seconds: self._is_silent or _sleep(seconds)
        random.seed(self._seed)

    def _run(self, code: str, file: str) -> None:
        try:
            mode = "single" if file == _CONSOLE_FILE else "exec"
            exec(compile(code + "\n", file, mode, dont_inherit=True), self._scope)
        except (InputCalled, SystemExit):
            pass
        except BaseException as error:
            self._report_error(error)

    def _ask(self, prompt: object = "") -> str:
        """Stand in for `input`: return the next known answer, or ask for one and end the run."""
        if self._answers_read < len(self._answers):
            self._answers_read += 1
            return self._answers[self._answers_read - 1]
        self._reply("question", str(prompt)[:_MAX_PRINTED])
        self._is_waiting = True
        _on_each_line(self._stop_again)
        raise InputCalled

    def _stop_again(self, code: CodeType, line: int) -> None:
        """Let no further line of the pupil's run, since a bare `except:` catches `InputCalled`."""
        if code.co_filename == self._main or code.co_filename.startswith(self._folder):
            raise InputCalled

    def _show(self, text: str) -> None:
        if self._is_silent or self._printed > _MAX_PRINTED or not text:
            return
        self._reply("printed", text[: _MAX_PRINTED - self._printed])
        self._printed += len(text)
        if self._printed > _MAX_PRINTED:
            self._reply("notice", _TOO_MUCH)

    def _display(self, value: object) -> None:
        if value is not None:
            self._reply("value", repr(value)[:_MAX_PRINTED])

    def _report_error(self, error: BaseException) -> None:
        """Reply with the error's line, then Python's message, then what that message means."""
        places = [(x.filename, x.lineno) for x in traceback.extract_tb(error.__traceback__)]
        message = str(error)
        if isinstance(error, SyntaxError):
            places, message = [*places, (error.filename or "", error.lineno)], error.msg
        places = [(os.path.basename(file), line) for file, line in places]
        own = [(file, line or 0) for file, line in places if file in self._files]
        lines = [f"{file}, ligne {line} :\n    {self._line(file, line)}" for file, line in own[-1:]]
        failure = Failure(type(error).__name__, message[:_MAX_PRINTED])
        lines += [f"{failure.kind}: {failure.message}", _cause(error, failure)]
        in_main_file = [line for file, line in own if file == self._main]
        self._reply("error", "\n".join(lines), in_main_file[-1] if in_main_file else None)

    def _line(self, file: str, line: int) -> str:
        lines = self._files[file].decode(errors="replace").split("\n")
        return "".join(lines[line - 1 : line]).strip()

    def _reply(self, kind: str, text: str, line: int | None = None) -> None:
        if not self._is_silent:
            self._write(json.dumps({"kind": kind, "text": text, "line": line}).encode() + b"\n")


class _Output(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show

    def write(self, text: str) -> int:
        self._show(text)
        return len(text)


class _Input(io.TextIOBase):
    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask = ask

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._ask() + "\n"


def _on_each_line(callback: Callable[[CodeType, int], None] | None) -> None:
    """Call this before each line. Unlike a trace function, it stays in place when it raises."""
    monitoring = vars(sys)["monitoring"]  # Pyodide's Python has it
    if monitoring.get_tool(_MONITORING_ID) is None:
        monitoring.use_tool_id(_MONITORING_ID, "console")
    monitoring.register_callback(_MONITORING_ID, monitoring.events.LINE, callback)
    monitoring.set_events(_MONITORING_ID, monitoring.events.LINE if callback else 0)


def _cause(error: BaseException, failure: Failure) -> str:
    """Return a French explanation of the error, or an empty string."""
    if isinstance(error, SyntaxError) and error.filename == _CONSOLE_FILE:
        return "Ici, une instruction tient sur une seule ligne. Écris les autres dans ton fichier."
    if isinstance(error, SyntaxError):
        return "Python ne comprend pas cette ligne : « Corriger » peut te dire pourquoi."
    if isinstance(error, ModuleNotFoundError):
        return f"Cette page n'a pas le module {error.name}."
    return known_cause(failure)
