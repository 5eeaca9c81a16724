"""Give each `Boundary` a worker of the page, in the place of a process. See `workshop`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from grader.authoring.boundary import HOST
from grader.pack.layout import BANKS
from grader.runner.interface import Backend, Policy
from grader.runner.wasm.page import PageBackend, patiently
from grader.runner.wasm.worker import Replies, WasmWorker

Done = TypeVar("Done")

_NAME = "workshop"  # all the jobs of one order share it, since it is slow to start


async def hosted(frame: Any, work: Callable[[Backend], Done]) -> Done:
    """Do some work that may run the teacher's code. Like any, it may be started again."""

    def with_a_host(backend: PageBackend) -> Done:
        token = HOST.set(partial(_Workshop, backend))
        try:
            return work(backend)
        finally:
            HOST.reset(token)

    return await patiently(frame, with_a_host)


class _Workshop(WasmWorker):
    """The worker of one boundary. It shares no disk with us, so it is sent what it may read."""

    def __init__(self, backend: PageBackend, policy: Policy, readable: Sequence[Path]) -> None:
        self._line = _Line(backend)
        super().__init__(self._line, policy.limits)
        found = [path for top in readable for path in (top, *top.rglob("*")) if path.is_file()]
        needed = [
            path for path in found if path.parent in readable or not path.parent.match(str(BANKS))
        ]
        files = {str(path): path.read_bytes() for path in needed}
        self._unsent: dict[str, object] = {"lent": list(map(str, readable)), "files": files}

    def send(self, request: dict[str, Any]) -> None:
        self._line.entry = "work" if isinstance(request["reply"], bytes) else "resume"
        unsent, self._unsent = self._unsent, {}
        super().send(request | unsent)


class _Line:
    entry = ""

    def __init__(self, backend: PageBackend) -> None:
        self._backend = backend

    def ask(self, request: bytes, bounds: dict[str, float]) -> Replies:
        return self._backend.ask(_NAME, self.entry, request, bounds)

    def close(self) -> None:
        """Do nothing, as the page ends it with the order."""
