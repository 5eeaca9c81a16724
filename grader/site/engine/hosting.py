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
    """The worker of one boundary. It shares no disk with us, so a job brings what it may read."""

    def __init__(self, backend: PageBackend, policy: Policy, readable: Sequence[Path]) -> None:
        self._line, self._readable = _Line(backend), readable
        super().__init__(self._line, policy.limits)

    def send(self, request: dict[str, Any]) -> None:
        is_a_job = isinstance(request["reply"], bytes)
        self._line.entry = "work" if is_a_job else "resume"
        super().send(request | self._lent() if is_a_job else request)

    def _lent(self) -> dict[str, object]:
        """Return those files. Banks are large, and go only where their folder is named."""
        tops = self._readable
        found = [path for top in tops for path in (top, *top.rglob("*")) if path.is_file()]
        needed = [x for x in found if x.parent in tops or not x.parent.match(str(BANKS))]
        return {"lent": list(map(str, tops)), "files": {str(x): x.read_bytes() for x in needed}}


class _Line:
    entry = ""

    def __init__(self, backend: PageBackend) -> None:
        self._backend = backend

    def ask(self, request: bytes, bounds: dict[str, float]) -> Replies:
        return self._backend.ask(_NAME, self.entry, request, bounds)

    def close(self) -> None:
        """Do nothing, as the page ends it with the order."""
