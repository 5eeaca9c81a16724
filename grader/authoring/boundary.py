"""Run a pack's Python, or a file that is being imported, inside the boundary of a pupil's code.

A job is one of our functions and its arguments. It runs in a process that has a worker's guards,
and may read only the paths that it is lent. What it returns comes back as JSON, which its caller
must check: the code that the job ran could have written it. `inside` is that process's own side.
"""

from __future__ import annotations

import base64
import json
import os
import pickle
import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from grader.authoring import inside
from grader.common.errors import GraderError
from grader.common.installation import PACKAGE
from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.pack.layout import CONFIG, CORRECTIONS, EXERCISES
from grader.runner.interface import Policy, Worker
from grader.runner.process.backend import ProcessBackend, ProcessWorker
from grader.runner.protocol import MALFORMED

Job = Callable[..., object]
# A page can start no process. It sets this to what starts a worker that may read some paths.
HOST: ContextVar[Callable[[Policy, Sequence[Path]], Worker] | None] = ContextVar("", default=None)

_MAX_MESSAGE = 128 * 2**20
_MAX_PROCESSES = 8
_CAUSES = {
    Stop.TIME: "son code calcule sans fin",
    Stop.WAITING: "son code reste à attendre",
    Stop.DISK: "son code écrit trop de données",
}


class StoppedError(Exception):
    """The error for a process that has ended before its job. Its message says why, in French."""


class _JobLimits(Limits):
    """The limits of a job, which draws a whole bank, and may write a pack of its own to try it."""

    silence = duration = 300
    disk = 256


class Boundary:
    """One contained process, which starts at its first job. Close it after the last.

    A job that grades a copy borrows workers, which are held to `policy`.
    """

    def __init__(self, readable: Sequence[Path] = (), policy: Policy = Policy(Limits())) -> None:  # noqa: B008
        lent = [str(PACKAGE), *(os.path.realpath(path) for path in readable)]
        self._own = ProcessBackend(main=inside.__name__, also_readable=lent)
        self._readable = readable
        self._process: Worker | None = None
        self._policy = policy
        self._for_copies = ProcessBackend()
        self._lent: dict[str, ProcessWorker] = {}
        self.lock: threading.Lock | None = None  # held by its caller, but not while it waits

    def run(self, job: Job, *arguments: object, answer: Job | None = None) -> Any:
        """Return what the job returns. `answer` replies to the job's calls to `inside.ask`."""
        if inside.is_contained():
            return json.loads(inside.as_json(job(*arguments)))
        order = pickle.dumps((job, arguments))
        try:
            with _released(self.lock):
                kind, content = self._exchange(order, answer)
        except (OSError, *MALFORMED):
            stop = self._process.stop if self._process else None
            self.close()
            cause = _CAUSES.get(stop or Stop.CRASH, "Python s'est arrêté en exécutant son code")
            raise StoppedError(cause) from None
        if kind == "refusal":
            raise GraderError(str(content))
        if kind == "crash":
            raise RuntimeError(f"in the contained process:\n{content}")
        return content

    def _exchange(self, job: bytes, answer: Job | None) -> tuple[str, Any]:
        """Send a job, serve its requests, and return its last message."""
        limits = _JobLimits(waiting=20, memory=self._policy.limits.memory + 1024)
        self._process = self._process or self._start(Policy(limits))
        reply: object = job
        while True:
            self._process.send({"reply": reply})
            kind, content = json.loads(self._process.read(_MAX_MESSAGE))
            self._process.rest()
            if kind == "worker":
                reply = self._serve_a_worker(*content)
            elif kind == "question" and answer:
                reply = answer(content)
            else:
                return kind, content

    def _start(self, policy: Policy) -> Worker:
        host = HOST.get()
        return host(policy, self._readable) if host else self._own.start(policy)

    def _serve_a_worker(self, name: str, order: str, detail: Any) -> object:
        """Carry out an order of `inside.BorrowedWorker`. A request is passed on, unread."""
        try:
            if order == "start" and name not in self._lent and len(self._lent) < _MAX_PROCESSES:
                self._lent[name] = self._for_copies.start(self._policy)
            worker = self._lent[name]
            line = worker.read(int(detail)) if order == "read" else b""
            if order == "send":
                worker.send_marshalled(base64.b64decode(detail))
            elif order == "rest":
                worker.rest()
            elif order == "close":
                self._lent.pop(name).close()
        except OSError:
            return None
        return line, worker.stop and worker.stop.value

    def interrupt(self) -> None:
        """End the job that is running, from another thread."""
        self._own.interrupt()
        self._for_copies.interrupt()

    def close(self) -> None:
        self._process = None
        self._lent.clear()
        self._for_copies.close()
        self._own.close()


@contextmanager
def _released(lock: threading.Lock | None) -> Iterator[None]:
    if lock:
        lock.release()
    try:
        yield
    finally:
        if lock:
            lock.acquire()


def map_in_boundaries(
    work: Callable[[Boundary, Any], Any], items: Sequence[Any], new: Callable[[], Boundary]
) -> Iterator[Any]:
    """Yield what `work` gives for each item, in their order, with a boundary for each core.

    Only the contained processes run side by side: Python cannot parse code in two threads at once.
    """
    if not items:
        return
    count = min(len(items), os.cpu_count() or 1, _MAX_PROCESSES)
    if inside.is_contained() or HOST.get() or count < 2:
        with closing(new()) as boundary:
            yield from (work(boundary, item) for item in items)
        return
    boundaries = [new() for _ in range(count)]
    idle: queue.SimpleQueue[Boundary] = queue.SimpleQueue()

    lock = threading.Lock()

    def work_on(item: Any) -> Any:
        boundary = idle.get()
        try:
            with lock:
                return work(boundary, item)
        finally:
            idle.put(boundary)

    with ExitStack() as cleaning:
        for boundary in boundaries:
            boundary.lock = lock
            idle.put(cleaning.enter_context(closing(boundary)))
        pool = ThreadPoolExecutor(count)
        cleaning.callback(pool.shutdown, cancel_futures=True)
        for boundary in boundaries:
            cleaning.callback(boundary.interrupt)
        yield from pool.map(work_on, items)


def sources_of(root: Path) -> list[Path]:
    """Return what a pack's code may read. The rest of its folder may hold copies and marks."""
    return [root / CONFIG, root / EXERCISES, root / CORRECTIONS]
