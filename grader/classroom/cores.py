"""Share a class's copies out between the cores.

Half of a copy's work, such as the search for a repair, is our own Python, which threads cannot run
side by side. So each core gets a fork of this process, with all that it has loaded. Threads serve
where it is unsafe to fork, and under Deno, whose own processes do nearly all the work.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent import futures
from contextlib import contextmanager
from functools import partial
from typing import Any

from grader.runner.interface import Backend

_MAX_CORES = 8
_GRACE = 3  # seconds
_WAKING_PERIOD = 0.2  # seconds: a Ctrl-C that another thread gets is seen only once this one wakes

_jobs: list[Callable[[], bytes]] = []  # in a fork


@contextmanager
def on_every_core(
    work: Callable[[Any], bytes], items: Sequence[Any], backend: Backend
) -> Iterator[Iterator[bytes]]:
    """Start the work, and yield what it gives for each item, in order. Leaving stops it."""
    jobs = [partial(work, item) for item in items]
    if not jobs:
        yield iter(())
        return
    can_fork = sys.platform == "linux" and not backend.is_webassembly
    cores = min(len(jobs), os.cpu_count() or 1, _MAX_CORES)
    with (_in_forks if can_fork else _in_threads)(jobs, cores, backend) as promises:
        yield map(_awaited, promises)


def _awaited(promise: futures.Future[bytes]) -> bytes:
    while not promise.done():
        futures.wait([promise], _WAKING_PERIOD)
    return promise.result()


@contextmanager
def _in_threads(
    jobs: Sequence[Callable[[], bytes]], cores: int, backend: Backend
) -> Iterator[list[futures.Future[bytes]]]:
    pool = futures.ThreadPoolExecutor(cores + 1)
    try:
        yield [pool.submit(job) for job in jobs]
    except BaseException:
        backend.interrupt()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _in_forks(
    jobs: Sequence[Callable[[], bytes]], cores: int, backend: Backend
) -> Iterator[list[futures.Future[bytes]]]:
    import multiprocessing  # a run that has nothing new to grade does without

    listening, holding = os.pipe()
    given = (jobs, backend, listening, holding)
    pool = futures.ProcessPoolExecutor(cores, multiprocessing.get_context("fork"), _set_up, given)
    try:
        yield [pool.submit(_do, rank) for rank in range(len(jobs))]
    finally:
        os.close(holding)
        pool.shutdown(cancel_futures=True)
        os.close(listening)


def _set_up(
    jobs: Sequence[Callable[[], bytes]], backend: Backend, listening: int, holding: int
) -> None:
    """Have a fork leave signals to its parent, and stop when that one lets go of the pipe."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, frame: None)
    os.close(holding)
    _jobs.extend(jobs)
    threading.Thread(target=_stop_with_the_parent, args=(backend, listening), daemon=True).start()


def _stop_with_the_parent(backend: Backend, listening: int) -> None:
    os.read(listening, 1)
    backend.interrupt()
    time.sleep(_GRACE)  # the pool ends this process meanwhile, unless its parent was killed
    os._exit(1)


def _do(rank: int) -> bytes:
    return _jobs[rank]()
