"""The clock of last resort, in an interpreter that has neither threads nor processor time.

Pyodide polls JavaScript as it runs, and the interrupt ticker answers with the signal `TICK` ten
times a second. A worker's ticker is in `typescript/wasm/child.ts`. A notebook has none of our
TypeScript, so the module `notebook` holds another.
"""

from __future__ import annotations

import signal
import time
from types import FrameType

from grader.model.exercise import Limits
from grader.model.outcome import Stop
from grader.runner import scratch
from grader.worker.requests import Executor, stack_of

TICK = 12  # the number of the signal
PERIOD = 100  # milliseconds
SLOWNESS = 3  # the seconds that may pass for each second of a limit
_LONGEST_PAUSE = 3  # seconds: beyond that, the machine was asleep
_clock = time.monotonic  # bound now, since pupils' code could replace it


def listen(executor: Executor, folder: str) -> None:
    """Tell the executor of the time that passes, and stop it if its folder is too full."""
    then = _clock()

    def tick(number: int, frame: FrameType | None) -> None:
        nonlocal then
        before, then = then, _clock()
        executor.tick(min(then - before, _LONGEST_PAUSE) / SLOWNESS, stack_of(frame))
        if executor.is_busy and scratch.is_overfull(folder, Limits().disk):
            executor.stop(Stop.DISK.value, [])

    signal.signal(TICK, tick)
