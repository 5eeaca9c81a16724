"""The back end that runs code in this very interpreter, for where there is no other process.

It contains nothing: it is for one's own code. It cannot stop C code, which lets no other thread
run. One worker runs at a time, as `sys.stdout` is everybody's.
"""

from __future__ import annotations

import collections
import contextlib
import ctypes
import threading
import time
from typing import Any, Sequence

from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner.interface import Policy
from grader.runner.wasm.borrowing import borrowed_interpreter, in_a_scratch_folder
from grader.worker.requests import Executor, Stopped

_RAISE_EVERY = 0.02  # seconds
_MAX_RAISES = 200

_one_at_a_time = threading.Lock()


class InlineBackend:
    is_webassembly = False

    def __init__(self) -> None:
        self.interrupted = False

    def start(self, policy: Policy) -> InlineWorker:
        return InlineWorker(self, policy.limits)

    def interrupt(self) -> None:
        self.interrupted = True


class InlineWorker:
    reads_bytecode = True
    stop: Stop | None = None
    missing_guards: Sequence[str] = ()

    def __init__(self, backend: InlineBackend, limits: Limits) -> None:
        self._backend = backend
        self._limits = limits
        self._replies: collections.deque[bytes] = collections.deque()
        self._waited = 0.0

    def send(self, request: dict[str, Any]) -> None:
        limits = self._limits
        executor = Executor(self._receive, self._unwind, limits.silence, limits.duration)
        self._thread = threading.Thread(target=_serve, args=(executor, request), daemon=True)
        self._waited = 0.0
        with _one_at_a_time, borrowed_interpreter(), in_a_scratch_folder():
            self._thread.start()
            try:
                executor.watch(self._thread.ident or 0, self._is_over)
            except KeyboardInterrupt:
                self._unwind()
                raise

    def _receive(self, lines: bytes) -> None:
        self._replies += lines.splitlines(keepends=True)

    def read(self, size: int) -> bytes:
        return self._replies.popleft()[:size] if self._replies else b""

    def rest(self) -> None:
        """Nothing counts between two requests."""

    def close(self) -> None:
        self._replies.clear()

    def _is_over(self, seconds: float) -> bool:
        """Wait for the running code. If it stays blocked, it is left behind, to end on waking."""
        before = time.process_time()
        self._thread.join(seconds)
        if self._backend.interrupted:
            raise KeyboardInterrupt
        if time.process_time() - before < seconds / 20:
            self._waited += seconds
        if self._thread.is_alive() and self._waited > self._limits.waiting:
            self.stop = Stop.WAITING
            self._raise_in_it()
        return self.stop is not None or not self._thread.is_alive()

    def _unwind(self) -> None:
        """Raise in the running code until it ends, as a bare `except:` may swallow one try."""
        if threading.current_thread() is self._thread:
            raise Stopped
        for _ in range(_MAX_RAISES):
            if not self._thread.is_alive():
                return
            self._raise_in_it()
            self._thread.join(_RAISE_EVERY)
        self.stop = Stop.TIME

    def _raise_in_it(self) -> None:
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stopped))


def _serve(executor: Executor, request: dict[str, Any]) -> None:
    with contextlib.suppress(Stopped):
        executor.serve(request)
