"""Serve requests inside a WebAssembly worker.

Its snapshot is taken once this module is imported, so imports cost nothing here. A request is the
file `_REQUEST`, and replies go to the standard output: no JavaScript object is ever handed to
Python.
"""

from __future__ import annotations

import functools
import importlib
import json
import marshal
import os
import pickle
import sys
import warnings
from types import CodeType
from typing import Any, Callable

from grader.runner.wasm.clock import listen
from grader.worker import guards
from grader.worker.requests import Executor

_REQUEST = "/tmp/request"
_SCRATCH = "/tmp/travail"
_USUAL_LIBRARIES = (
    "bisect collections copy csv dataclasses heapq itertools operator statistics string"
)
_write, _exit = os.write, os._exit  # bound now, since pupils' code could replace them


class RequestServer:
    """The object that `typescript/wasm/child.ts` calls. `console` is the class `Console`."""

    def __init__(self, console: Callable[[Callable[[bytes], None], str], Any]) -> None:
        self._console = console(self._reply, _SCRATCH)
        self._replies = 1
        self._clean_state: list[object] | None = None
        for name in _USUAL_LIBRARIES.split():
            importlib.import_module(name)
        _widen_maxsize()
        _cache_without_c()

    def grade(self) -> None:
        """Serve one request of the grader. The first one puts the guards up."""
        clock, request = marshal.loads(self._request())
        if self._clean_state is None:
            self._contain()
        elif guards.shared_state() != self._clean_state:
            _exit(0)  # an earlier function has spoilt this worker: the grader starts another
        _compile(request["program"])
        executor = Executor(self._reply, lambda: _exit(0), *clock)
        listen(executor, _SCRATCH)
        executor.serve(request)

    def converse(self) -> None:
        """Serve one request of the pupil's console."""
        self._console.serve(json.loads(self._request()))

    def _reply(self, data: bytes) -> None:
        while data:
            data = data[_write(self._replies, data) :]

    def _request(self) -> bytes:
        importlib.invalidate_caches()  # a library may have come with it
        with open(_REQUEST, "rb") as file:
            return file.read()

    def _contain(self) -> None:
        self._replies = os.dup(1)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.makedirs(_SCRATCH)
        os.chdir(_SCRATCH)
        sys.dont_write_bytecode = True
        sys.path[:] = [entry for entry in sys.path if entry.startswith("/lib/")]
        guards.install_audit_hook(["/lib", _REQUEST], list(sys.path))
        guards.hide_our_modules()
        del sys.modules["random"]  # while it is there, every call pays for seeding it
        self._clean_state = guards.shared_state()


@functools.lru_cache(maxsize=200)
def _bytecode(portable: bytes) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # an older Python pickles nodes without their fields
        tree, file, flags = pickle.loads(portable)
        code: CodeType = compile(tree, file, "exec", flags, dont_inherit=True, optimize=0)
    return code


def _compile(program: dict[str, Any]) -> None:
    """Replace each pickled syntax tree of a program with its bytecode."""
    for step in program["steps"]:
        step["code"] = _bytecode(step["code"])
        step["spare"] = step["spare"] and _bytecode(step["spare"])
    setting = program["setting"]
    setting["supplied"] = setting["supplied"] and _bytecode(setting["supplied"])
    for stand_in in program["stand_ins"]:
        if stand_in["reference"]:
            _compile(stand_in["reference"])


def _widen_maxsize() -> None:
    """Give pupils, who use it as infinity, a 64-bit `sys.maxsize`. Libraries read the true one."""
    vars(sys)["__all__"] = [name for name in vars(sys) if not name.startswith("_")]
    true_size = vars(sys).pop("maxsize")

    def attribute(name: str) -> int:
        if name != "maxsize":
            raise AttributeError(f"module 'sys' has no attribute {name!r}")
        reader = sys._getframe(1).f_code.co_filename
        return true_size if reader.startswith(("/lib/", "<frozen")) else 2**63 - 1

    vars(sys)["__getattr__"] = attribute


def _cache_without_c() -> None:
    """Use the Python version of `lru_cache`: a browser's stack holds few calls through C."""
    accelerated = sys.modules["_functools"]
    del vars(accelerated)["_lru_cache_wrapper"]
    importlib.reload(functools)
