"""A worker's life: contain itself, then serve requests until the pipe closes.

Requests are marshalled by the parent, which is trusted. The first one holds the settings, and its
reply names the guards that are in place.
"""

from __future__ import annotations

import _thread
import marshal
import os
import sys
import time

from grader.runner.process.guards import kernel
from grader.worker import audit
from grader.worker.privacy import hide_our_modules, shared_state
from grader.worker.requests import Executor

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Bound now, since pupils' code could replace them.
_sleep, _write, _exit = time.sleep, os.write, os._exit


class Pipes:
    """The parent's pipes, moved away from the standard streams."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.dup(1)
        void = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(void, descriptor)

    def receive(self) -> Any:
        size = int.from_bytes(self._requests.read(8), "big")
        if not size:
            _exit(0)
        return marshal.loads(self._requests.read(size))

    def write(self, data: bytes) -> None:
        while data:
            data = data[_write(self._replies, data) :]


def contain(settings: dict[str, Any]) -> bytes:
    """Put the guards up, and give the line that names those of the kernel."""
    sys.dont_write_bytecode = True
    in_place = kernel.contain(settings)
    if "audit" in settings["guards"]:
        kernel.close_silent_doors()
        audit.install(settings["readable"], settings["libraries"])
    return " ".join(in_place).encode() + b"\n"


def main() -> None:
    pipes = Pipes()
    settings = pipes.receive()
    sys.path[:] = settings["libraries"]
    in_place = contain(settings)
    executor = Executor(pipes.write, lambda: _exit(0), *settings["clock"])
    _thread.start_new_thread(executor.watch, (_thread.get_ident(), _sleep))
    hide_our_modules()
    pipes.write(in_place)
    pristine = shared_state()
    while True:
        request = pipes.receive()
        if _thread._count() > 1 or shared_state() != pristine:
            _exit(0)  # an earlier function has spoilt this process: the parent starts another
        executor.serve(request)
