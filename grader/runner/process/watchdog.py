"""Bound a worker from outside, where pupils' code cannot reach: processor time, waiting, disk."""

from __future__ import annotations

import itertools
import threading
from typing import Callable

from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner import scratch
from grader.runner.process import system

_TICK = 0.1
_GRACE = 0.7  # the worker's own timer fires first, as it knows the line that was running
_RESTING = 0


class Watchdog:
    """A thread that kills a worker at a limit, and says why in `stop`.

    It counts the time spent waiting in ticks, so that a laptop may sleep.
    """

    def __init__(self, pid: int, folder: str, limits: Limits, kill: Callable[[], None]) -> None:
        self.stop: Stop | None = None
        self.replies = 0  # counted by the reader: a change shows progress
        self._batch = _RESTING
        self._batches = itertools.count(1)
        self._folder = folder
        self._limits = limits
        self._kill = kill
        self._monitor = system.Monitor(pid, limits.memory * 2**20)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def start_batch(self) -> None:
        self._batch = next(self._batches)

    def end_batch(self) -> None:
        self._batch = _RESTING

    def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            self._thread.join()
            self._monitor.close()

    def _watch(self) -> None:
        batch = replies = -1
        previous = batch_start = call_start = waited = 0.0
        while not self._closed.wait(_TICK):
            used, is_active = self._monitor.read()
            if self._batch != batch or batch == _RESTING:
                batch, batch_start, waited = self._batch, used, 0.0
            if self.replies != replies or batch == _RESTING:
                replies, call_start = self.replies, used
            if not is_active and used - previous < _TICK / 20:
                waited += _TICK
            previous = used
            self.stop = self._limit_passed(used - call_start, used - batch_start, waited)
            if self.stop:
                self._kill()
                return

    def _limit_passed(self, in_call: float, in_batch: float, waited: float) -> Stop | None:
        if in_call > self._limits.silence + _GRACE or in_batch > self._limits.duration + _GRACE:
            return Stop.TIME
        if waited > self._limits.waiting * system.WAITING_FACTOR:
            return Stop.WAITING
        return Stop.DISK if scratch.is_overfull(self._folder, self._limits.disk) else None
