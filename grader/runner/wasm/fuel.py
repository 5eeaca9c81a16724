"""Bound a request by the work that it does, so that a slow or busy machine costs no point.

Pyodide polls JavaScript every 50 calls or turns of a loop. The pulse answers with the signal `WORK`
every `POLLS` of those, and with `CLOCK` every `TICK`. The clock is for loops whose turns are few
and slow, such as one that sorts a growing list, and it is very lenient.

A cell's pulse is `glue/cell/pulse.ts`. A notebook has no glue, so `notebook` holds another.
"""

from __future__ import annotations

import signal
import time

from grader.model.outcome import Stop
from grader.runner import scratch
from grader.runner.executor.requests import Executor, stack_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

WORK, CLOCK = 10, 12
POLLS = 2000
TICK = 100  # milliseconds
SLOWNESS = 6  # the seconds that may pass for each second of a limit
_WORKS_IN_A_SECOND = 150  # 15 million turns
_LONGEST_GAP = 3  # seconds: beyond that, the machine was asleep
_clock = time.monotonic  # bound now, since pupils' code could replace it


class _Gauge:
    """In the seconds that limits are written in."""

    def __init__(self) -> None:
        self.in_call = self.in_batch = 0.0
        self._call = -1

    def add(self, seconds: float, call: int) -> None:
        self.in_batch += seconds
        self.in_call = self.in_call + seconds if call == self._call else 0.0
        self._call = call


class Fuel:
    """For one request."""

    def __init__(self, executor: Executor, call: float, batch: float, folder: str) -> None:
        self._executor = executor
        self._call, self._batch = call, batch
        self._folder = folder
        self._gauges = {WORK: _Gauge(), CLOCK: _Gauge()}
        self._then = _clock()

    def listen(self) -> None:
        """Burn at each of the pulse's signals."""
        for number in (WORK, CLOCK):
            signal.signal(number, self._burn)

    def _burn(self, number: int, frame: FrameType | None) -> None:
        frames = stack_of(frame)
        seconds = 1 / _WORKS_IN_A_SECOND if number == WORK else self._elapsed() / SLOWNESS
        if not self._executor.is_busy:
            return
        self._executor.excuses(frames)  # an import starts the call's count anew, not the batch's
        gauge = self._gauges[number]
        gauge.add(seconds, self._executor.lines_sent)
        if gauge.in_call > self._call:
            self._executor.stop(Stop.TIME.value, frames)
        elif gauge.in_batch > self._batch:
            self._executor.stop(Stop.SLOW.value, [])
        elif number == CLOCK and scratch.is_overfull(self._folder):
            self._executor.stop(Stop.DISK.value, [])

    def _elapsed(self) -> float:
        before, self._then = self._then, _clock()
        return min(self._then - before, _LONGEST_GAP)
