"""Do a job for each exercise, on every core where that is safe."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")

_inherited: list[Callable[[int], Any]] = []  # in a forked child, the work that it is to do


def each(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
    # Only a fork will do: a new Python imports from the working folder, which may be a pupil's.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    is_a_child = bool(_inherited)  # its own children would outlive a Ctrl-C
    if not can_fork or is_a_child or len(jobs) < 2:
        yield from map(work, jobs)
        return
    cores = min(len(jobs), len(os.sched_getaffinity(0)))
    context = multiprocessing.get_context("fork")
    with tempfile.TemporaryDirectory(prefix="grader-") as scratch:  # a child runs no `atexit`
        setting = (scratch, lambda rank: work(jobs[rank]))
        with ProcessPoolExecutor(cores, context, _prepare, setting) as pool:
            try:
                futures = [pool.submit(_do, rank) for rank in range(len(jobs))]
                yield from (future.result() for future in futures)
            except BaseException:
                for child in multiprocessing.active_children():
                    child.kill()
                raise


def _prepare(scratch: str, work: Callable[[int], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends us
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    tempfile.tempdir = scratch
    _inherited.append(work)


def _do(rank: int) -> Any:
    return _inherited[-1](rank)
