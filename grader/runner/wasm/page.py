"""The back end of an engine that runs in a page. Its workers are in a frame, and answer later.

Where the browser can suspend WebAssembly, the engine just waits. Elsewhere it gives up at the first
request that has no answer yet, and starts again once there is one, as grading is repeatable.

It is repeatable but for what copies share: once a bank's variants are known, they are not asked for
again. So each answer is kept with its request, and work that asks for another starts from nothing.
"""

from __future__ import annotations

import itertools
import json
from typing import Any, Callable, TypeVar

from pyodide.ffi import can_run_sync, run_sync, to_js

from grader.runner.interface import Policy
from grader.runner.wasm.worker import Replies, WasmWorker

Done = TypeVar("Done")

_jobs = itertools.count()
_MAX_FRESH_STARTS = 100


class Cancelled(BaseException):
    """The user has asked to stop. It is no `Exception`, which would leave one exercise ungraded."""


class _Unanswered(BaseException):
    """The work is given up, until the frame has answered its last request."""


def can_wait() -> bool:
    """Tell whether this browser can suspend WebAssembly until an answer comes."""
    return bool(can_run_sync())


async def patiently(frame: Any, work: Callable[[PageBackend], Done]) -> Done:
    """Do some work on a page's back end, and start it again each time that it must wait.

    `frame` is the `Link` of `typescript/engine.ts`.
    """
    backend = PageBackend(frame)
    try:
        while True:
            try:
                return work(backend)
            except _Unanswered:
                await backend.catch_up()
    finally:
        backend.close()


class PageBackend:
    is_webassembly = True
    guards = ("frame",)

    def __init__(self, frame: Any) -> None:
        self._frame = frame
        self._job = next(_jobs)
        self._names: set[str] = set()
        self._started = self._asked = 0  # since the work last began
        self._asked_for: list[object] = []  # what tells each request from the others
        self._answers: list[Replies] = []
        self._awaited: Any = None
        self._has_diverged = False
        self._fresh_starts = 0

    def start(self, policy: Policy) -> WasmWorker:
        self._started += 1
        name = f"{self._job}.{self._started}"
        self._names.add(name)
        return WasmWorker(_Connection(self, name), policy.limits)

    def interrupt(self) -> None:
        self.close()

    def ask(self, name: str, entry: str, request: bytes, bounds: dict[str, float]) -> Replies:
        """Send a request to an `Entry` of `typescript/wasm/messages.ts`."""
        rank, mark = self._asked, (name, entry, len(request))
        self._asked += 1
        if rank < len(self._answers):
            self._has_diverged = self._asked_for[rank] != mark
            if self._has_diverged:
                raise _Unanswered
            return self._answers[rank]
        answer = self._frame.ask(name, entry, to_js(request), json.dumps(bounds))
        if can_wait():
            return _replies(run_sync(answer))
        self._asked_for.append(mark)
        self._awaited = answer
        raise _Unanswered

    async def catch_up(self) -> None:
        """Wait for the missing answer, and keep it for the next start of the work."""
        self._started = self._asked = 0
        if self._has_diverged:
            self._start_from_nothing()
            return
        answer, self._awaited = self._awaited, None
        self._answers.append(_replies(await answer))

    def _start_from_nothing(self) -> None:
        self.close()
        self._job, self._has_diverged = next(_jobs), False
        self._asked_for, self._answers = [], []
        self._fresh_starts += 1
        if self._fresh_starts > _MAX_FRESH_STARTS:
            raise RuntimeError("this work never asks the same twice")

    def end(self, name: str) -> None:
        """Close a worker, unless the work is given up: it will then need that worker again."""
        if self._awaited is None:
            self._frame.close(name)

    def close(self) -> None:
        for name in self._names:
            self._frame.close(name)


def _replies(answer: Any) -> Replies:
    if answer is None:
        raise Cancelled
    return Replies(answer.lines.encode("utf-8", "replace"), answer.stop)


class _Connection:
    def __init__(self, backend: PageBackend, name: str) -> None:
        self._backend = backend
        self._name = name

    def ask(self, request: bytes, bounds: dict[str, float]) -> Replies:
        return self._backend.ask(self._name, "grade", request, bounds)

    def close(self) -> None:
        self._backend.end(self._name)
