"""Do a job for each exercise, on every core where that is safe."""

from __future__ import annotations

import multiprocessing
import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")


def each(work: Callable[[Job], Done], jobs: Sequence[Job]) -> Iterator[Done]:
    # Only a fork will do: a new interpreter would import from the working folder, which may be a pupil's.
    if sys.platform != "linux" or len(jobs) < 2 or threading.active_count() > 1:
        yield from map(work, jobs)
        return
    cores = min(len(jobs), len(os.sched_getaffinity(0)))
    with tempfile.TemporaryDirectory(prefix="grader-") as scratch:  # a forked child runs no `atexit`
        pool = ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), _work_in, (scratch,))
        try:
            yield from pool.map(work, jobs)
        finally:
            pool.shutdown(cancel_futures=True)


def _work_in(scratch: str) -> None:
    tempfile.tempdir = scratch
