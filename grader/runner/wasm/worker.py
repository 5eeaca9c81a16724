"""A WebAssembly worker, seen from outside. It answers a whole request at once."""

from __future__ import annotations

import io
import marshal
from typing import Any, Protocol, Sequence

from grader.common.record import NamedTuple
from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner.wasm.clock import SLOWNESS

_GRACE = 1  # seconds: the worker's own clock fires first, as it knows the line that was running
_MARSHAL = 4  # the version that every Python reads


class Replies(NamedTuple):
    """All that a worker has answered to one request."""

    lines: bytes
    stop: str  # a `Stop`, if the worker had to be ended from outside


class WasmConnection(Protocol):
    """The way to one worker, as Deno or a page provides it."""

    def ask(self, request: bytes, bounds: dict[str, float]) -> Replies:
        """Send a request with the `Bounds` of `typescript/wasm/workers.ts`, or raise `OSError`."""

    def close(self) -> None: ...


class WasmWorker:
    """A worker whose replies have all come by the time that `send` returns."""

    reads_bytecode = False
    missing_guards: Sequence[str] = ()

    def __init__(self, connection: WasmConnection, limits: Limits) -> None:
        self.stop: Stop | None = None
        self._connection = connection
        self._limits = limits
        self._replies = io.BytesIO()

    def send(self, request: dict[str, Any]) -> None:
        clock = self._limits.silence, self._limits.duration
        bounds = {
            "silence": self._limits.silence * SLOWNESS + _GRACE,
            "duration": self._limits.duration * SLOWNESS + _GRACE,
            "megabytes": self._limits.memory,
        }
        lines, stop = self._connection.ask(marshal.dumps((clock, request), _MARSHAL), bounds)
        self._replies = io.BytesIO(lines)
        self.stop = Stop(stop) if stop else None

    def read(self, size: int) -> bytes:
        return self._replies.readline(size)

    def rest(self) -> None:
        """Do nothing, as nothing counts between two requests."""

    def close(self) -> None:
        self._connection.close()
