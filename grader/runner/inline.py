"""The back end that runs code in this very interpreter, for where there is no other process.

It contains nothing: it is for one's own code. It bounds only the time of a call, and only in
Python code. One worker runs at a time, as `sys.stdout` is everybody's.
"""

from __future__ import annotations

import collections
import contextlib
import ctypes
import sys
import threading
import time
from typing import Any, Iterator, Sequence

from grader.model.outcome import Stop
from grader.runner.executor.requests import Executor, Stopped
from grader.runner.interface import Policy

_one_at_a_time = threading.Lock()


class InlineBackend:
    def __init__(self) -> None:
        self.interrupted = False

    def start(self, policy: Policy) -> InlineWorker:
        return InlineWorker(self, policy)

    def interrupt(self) -> None:
        self.interrupted = True


class InlineWorker:
    stop: Stop | None = None
    missing_guards: Sequence[str] = ()

    def __init__(self, backend: InlineBackend, policy: Policy) -> None:
        self._backend = backend
        self._limit = policy.limits.call
        self._replies: collections.deque[bytes] = collections.deque()

    def send(self, request: dict[str, Any]) -> None:
        if self._backend.interrupted:
            raise KeyboardInterrupt
        executor = Executor(self._replies.append, self._unwind)
        with _one_at_a_time, _borrowed_interpreter():
            self._thread = threading.Thread(target=_serve, args=(executor, request), daemon=True)
            self._thread.start()
            executor.watch(self._thread.ident or 0, self._limit, self._has_ended)

    def read(self, size: int) -> bytes:
        return self._replies.popleft()[:size] if self._replies else b""

    def rest(self) -> None:
        """Nothing counts between two requests."""

    def close(self) -> None:
        self._replies.clear()

    def _has_ended(self, seconds: float) -> bool:
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _unwind(self) -> None:
        """Raise in the running code until it ends, as a bare `except:` may swallow one try."""
        if threading.current_thread() is self._thread:
            raise Stopped
        while not self._has_ended(0.001):
            thread = ctypes.c_ulong(self._thread.ident or 0)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stopped))
            self._has_ended(0.02)


def _serve(executor: Executor, request: dict[str, Any]) -> None:
    with contextlib.suppress(Stopped):
        executor.serve(request)


@contextlib.contextmanager
def _borrowed_interpreter() -> Iterator[None]:
    """Put back what the executor replaces."""
    before = sys.stdin, sys.stdout, sys.stderr, time.sleep
    recursion_limit = sys.getrecursionlimit()
    try:
        yield
    finally:
        sys.stdin, sys.stdout, sys.stderr, time.sleep = before
        sys.setrecursionlimit(recursion_limit)
