"""The back end of a notebook under Pyodide, which has neither processes nor threads.

It contains nothing, and cannot stop C code: it is for one's own code. The teacher's page uses it
too, inside the worker that runs the teacher's.
"""

from __future__ import annotations

import contextlib
import io
import os
import signal
import sys
from types import FrameType
from typing import Any, Callable, ContextManager, Iterator, NoReturn, Sequence

import pyodide_js
from pyodide.code import run_js

from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner.interface import Policy
from grader.runner.wasm.borrowing import borrowed_interpreter, in_a_scratch_folder
from grader.runner.wasm.clock import PERIOD, TICK, listen
from grader.worker.requests import Executor, Stopped, stack_of

# It is like the ticker of `typescript/wasm/child.ts`, a file that a notebook does not have.
_INTERRUPT_TICKER = f"""({{
  since: Date.now(), set 0(signal) {{}},
  get 0() {{
    if (Date.now() - this.since < {PERIOD}) return 0;
    this.since = Date.now();
    return {TICK};
  }},
}})"""


class NotebookBackend:
    """A back end whose workers all run in the notebook's own interpreter."""

    is_webassembly = True
    guards = ()

    def __init__(self, has_a_ticker: bool = False) -> None:
        self._ticker = contextlib.nullcontext if has_a_ticker else _our_ticker

    def start(self, policy: Policy) -> _NotebookWorker:
        return _NotebookWorker(policy.limits, self._ticker)

    def interrupt(self) -> None:
        """Do nothing, as nothing runs beside the caller."""


class _NotebookWorker:
    reads_bytecode = True
    stop: Stop | None = None
    missing_guards: Sequence[str] = ()

    def __init__(self, limits: Limits, ticker: Callable[[], ContextManager[None]]) -> None:
        self._limits, self._ticker = limits, ticker
        self._replies = io.BytesIO()

    def send(self, request: dict[str, Any]) -> None:
        self._replies = io.BytesIO()
        limits = self._limits
        executor = Executor(self._replies.write, _unwind, limits.silence, limits.duration)
        with borrowed_interpreter(), in_a_scratch_folder(), contextlib.suppress(Stopped):
            self._serve(executor, request)
        self._replies.seek(0)

    def _serve(self, executor: Executor, request: dict[str, Any]) -> None:
        with _listening(executor), self._ticker():
            executor.serve(request)

    def read(self, size: int) -> bytes:
        return self._replies.readline(size)

    def rest(self) -> None:
        """Do nothing, as nothing counts between two requests."""

    def close(self) -> None:
        self._replies.close()


@contextlib.contextmanager
def _listening(executor: Executor) -> Iterator[None]:
    tracer = sys.gettrace()
    listen(executor, os.getcwd())
    try:
        yield
    finally:
        sys.settrace(tracer)
        signal.signal(TICK, signal.SIG_IGN)


@contextlib.contextmanager
def _our_ticker() -> Iterator[None]:
    """Run the clock, then put back the buffer that the notebook may have for its Stop button."""
    theirs = getattr(pyodide_js._module, "Py_EmscriptenSignalBuffer", None)
    pyodide_js.setInterruptBuffer(run_js(_INTERRUPT_TICKER))
    try:
        yield
    finally:
        pyodide_js.setInterruptBuffer(theirs)


def _unwind() -> NoReturn:
    """Raise `Stopped`, and again at the pupil's next line: a bare `except:` swallows the first."""
    sys.settrace(lambda frame, event, argument: None)
    for frame, _ in stack_of(sys._getframe()):
        if "#" in frame.f_code.co_filename:
            frame.f_trace = _stop_again
    raise Stopped


def _stop_again(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise Stopped
    return _stop_again
