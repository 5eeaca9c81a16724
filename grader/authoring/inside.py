"""Be the process that `boundary` has started: contain itself, then do jobs.

It writes one JSON line for each message, `[kind, content]`, and waits for the parent's reply.
"""

from __future__ import annotations

import base64
import dataclasses
import importlib
import itertools
import json
import marshal
import os
import pickle
import sys
from collections.abc import Sequence
from typing import Any

from grader.common.errors import GraderError, traceback_of
from grader.model.outcome import Stop
from grader.runner.interface import Backend, Policy
from grader.worker.loading import skip_niceties

_parent: list[Any] = []  # its pipes, in a contained process
_backends: list[Backend] = []  # its own, in a page's worker
_names = itertools.count()


def main() -> None:
    from grader.runner.process.child import Pipes, contain  # only such a process needs them

    pipes = Pipes()
    settings = pipes.receive()
    sys.path[:] = settings["libraries"]
    importlib.import_module("grader.authoring.drawing")  # under the guards, Hypothesis loads slowly
    pipes.write(contain(settings))
    skip_niceties()
    _parent.append(pipes)
    order = pipes.receive()["reply"]
    while True:
        order = _tell(*_outcome_of(order))


def do_one_job(pipes: Any, own: Backend) -> None:
    """Do the same in a page's worker, which contains it already, and grades copies itself."""
    _parent[:], _backends[:] = [pipes], [own]
    pipes.write(_line(*_outcome_of(pipes.receive()["reply"])))


def backend() -> Backend:
    """Return the back end on which a job grades the teacher's own code."""
    return _backends[0] if _backends else BorrowedBackend()


def _outcome_of(order: bytes) -> tuple[str, object]:
    try:
        job, arguments = pickle.loads(order)
        return "done", job(*arguments)
    except GraderError as error:
        return "refusal", str(error)
    except Exception as error:
        return "crash", traceback_of(error)


def is_contained() -> bool:
    return bool(_parent)


def ask(question: object) -> Any:
    """Return what the `answer` of `Boundary.run` replies to a question."""
    return _tell("question", question)


def _tell(kind: str, content: object) -> Any:
    [pipes] = _parent
    pipes.write(_line(kind, content))
    return pipes.receive()["reply"]


def _line(kind: str, content: object) -> bytes:
    return as_json([kind, content]).encode() + b"\n"


def as_json(value: object) -> str:
    """Write a value as JSON: bytes in base 64, a path as a text, and a dataclass as an object."""
    return json.dumps(value, default=_plain)


def _plain(value: Any) -> object:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return os.fspath(value) if isinstance(value, os.PathLike) else dataclasses.asdict(value)


class BorrowedBackend:
    """The back end of a contained process. It can start no worker, so its parent does."""

    is_webassembly = False
    guards = ("parent",)

    def start(self, policy: Policy) -> BorrowedWorker:
        return BorrowedWorker()

    def interrupt(self) -> None:
        """Do nothing, since the parent ends this whole process."""


class BorrowedWorker:
    """A worker that the parent process has started, and relays each order to."""

    reads_bytecode = True
    missing_guards: Sequence[str] = ()

    def __init__(self) -> None:
        self.stop: Stop | None = None
        self._name = str(next(_names))
        self._order("start")

    def send(self, request: dict[str, Any]) -> None:
        self._order("send", marshal.dumps(request))

    def read(self, size: int) -> bytes:
        return self._order("read", size)

    def rest(self) -> None:
        self._order("rest")

    def close(self) -> None:
        self._order("close")

    def _order(self, order: str, detail: object = None) -> bytes:
        reply = _tell("worker", [self._name, order, detail])
        if reply is None:
            raise OSError("the worker has ended")
        line, stop = reply
        self.stop = stop and Stop(stop)
        return bytes(line)
