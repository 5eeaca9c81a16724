"""The page's console: run the pupil's file, then their own commands.

A worker cannot wait for the keyboard. So `input` ends the run, and once the answer comes,
everything is played again with the same chance, in silence up to where it had stopped.

A request has `files` and `main`, or a `command`, or a `key`. Each reply is a JSON line, whose
`kind` is `printed`, `value`, `error`, `question` or `notice`.
"""

from __future__ import annotations

import base64
import builtins
import io
import json
import linecache
import os
import random
import sys
import tempfile
import time
import traceback
from types import ModuleType
from typing import Any, Callable

from grader.runner.executor.playing import InputCalled

MAX_PRINTED = 100_000  # characters, for one run or command
_TOO_MUCH = "Ton programme affiche trop de texte : la suite n'est pas montrée."
_PROMPT = "<console>"
_sleep = time.sleep


class _Screen(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show

    def write(self, text: str) -> int:
        self._show(text)
        return len(text)


class _Keyboard(io.TextIOBase):
    def __init__(self, ask: Callable[[], str]) -> None:
        self._ask = ask

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        return self._ask() + "\n"


class Console:
    def __init__(self, write: Callable[[bytes], None], folder: str) -> None:
        self._write = write
        self._home = folder
        self._files: dict[str, bytes] = {}
        self._main = ""
        self._seed = b""
        self._commands: list[str] = []
        self._keys: list[str] = []
        self._keys_read = 0
        self._printed = 0
        self._is_waiting = False
        self._scope: dict[str, Any] = {}

    @property
    def _is_silent(self) -> bool:
        return self._is_waiting or self._keys_read < len(self._keys)

    def serve(self, request: dict[str, Any]) -> None:
        self._is_waiting, self._printed = False, 0
        if "command" in request:
            self._commands.append(request["command"])
            self._run(request["command"], _PROMPT)
            return
        if "key" in request:
            self._keys.append(request["key"])
        else:
            self._files = {name: base64.b64decode(data) for name, data in request["files"].items()}
            self._main, self._seed = request["main"], os.urandom(8)
        self._start_over()
        self._run(self._files[self._main].decode(), self._main)
        for command in self._commands:
            self._run(command, _PROMPT)

    def _start_over(self) -> None:
        self._keys_read = 0
        os.makedirs(self._home, exist_ok=True)
        os.chdir(tempfile.mkdtemp(dir=self._home))
        sys.path[:] = [*(entry for entry in sys.path if entry.startswith("/lib/")), os.getcwd()]
        sys.dont_write_bytecode = True
        for name, data in self._files.items():
            with open(name, "wb") as file:
                file.write(data)
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(self._home):
                del sys.modules[name]
        sys.modules["__main__"] = ModuleType("__main__")
        self._scope = vars(sys.modules["__main__"])
        self._scope["__file__"] = self._main
        sys.stdout = sys.stderr = _Screen(self._show)
        sys.stdin, sys.displayhook = _Keyboard(self._ask), self._display
        vars(builtins).update(input=self._ask, exit=sys.exit, quit=sys.exit)
        vars(time)["sleep"] = lambda seconds: self._is_silent or _sleep(seconds)
        random.seed(self._seed)

    def _run(self, code: str, file: str) -> None:
        linecache.clearcache()
        try:
            mode = "single" if file == _PROMPT else "exec"
            exec(compile(code + "\n", file, mode, dont_inherit=True), self._scope)
        except (InputCalled, SystemExit):
            pass
        except BaseException as error:
            self._report(error)

    def _ask(self, prompt: object = "") -> str:
        if self._keys_read < len(self._keys):
            self._keys_read += 1
            return self._keys[self._keys_read - 1]
        self._say("question", str(prompt)[:MAX_PRINTED])
        self._is_waiting = True
        raise InputCalled

    def _show(self, text: str) -> None:
        if self._is_silent or self._printed > MAX_PRINTED or not text:
            return
        self._say("printed", text[: MAX_PRINTED - self._printed])
        self._printed += len(text)
        if self._printed > MAX_PRINTED:
            self._say("notice", _TOO_MUCH)

    def _display(self, value: object) -> None:
        if value is not None:
            self._say("value", repr(value)[:MAX_PRINTED])

    def _report(self, error: BaseException) -> None:
        """As Python says it, without our own frames."""
        report = traceback.TracebackException.from_exception(error)
        own = [each for each in report.stack if os.path.basename(each.filename) in self._files]
        for frame in own:
            frame.filename = os.path.basename(frame.filename)
        report.stack[:] = own
        lines = [frame.lineno for frame in own if frame.filename == self._main]
        if isinstance(error, SyntaxError) and error.filename == self._main:
            lines.append(error.lineno)
        text = "".join(report.format(chain=False))[-MAX_PRINTED:]
        self._say("error", text, lines[-1] if lines else None)

    def _say(self, kind: str, text: str, line: int | None = None) -> None:
        if not self._is_silent:
            self._write(json.dumps({"kind": kind, "text": text, "line": line}).encode() + b"\n")
