"""Bound a worker from outside, where pupils' code cannot reach: processor time, waiting, disk."""

from __future__ import annotations

import os
import subprocess
import sys
import threading

from grader.files import MEGABYTE
from grader.model import Limits, Stop
from grader.sandbox.process import Process

MAX_SCRATCH = 32 * MEGABYTE
MAX_SCRATCH_FILES = 500
_TICK = 0.1
_GRACE = 0.7  # the worker's own timer fires first, as it knows the line that was running


class Watchdog:
    """Kills the worker, and says why in `stop`. Time is counted in ticks, so a laptop may sleep."""

    def __init__(self, process: Process, limits: Limits) -> None:
        self.stop: Stop | None = None
        self.replies = 0  # counted by the reader: a change shows progress
        self.batch = 0  # a new number for each batch, 0 between them
        self._process = process
        self._limits = limits
        if sys.platform == "win32":
            from grader.sandbox.windows import Job

            self._job = Job(process.pid, limits.memory * MEGABYTE)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()
        if sys.platform == "win32":
            self._job.close()

    def _watch(self) -> None:
        batch = replies = -1
        previous = batch_start = call_start = waited = 0.0
        while not self._closed.wait(_TICK):
            used, runnable = self._usage()
            if self.batch != batch or not batch:
                batch, batch_start, waited = self.batch, used, 0.0
            if self.replies != replies or not batch:
                replies, call_start = self.replies, used
            if not runnable and used - previous < _TICK / 20:
                waited += _TICK
            previous = used
            if used - call_start > self._limits.call + _GRACE:
                self.stop = Stop.TIME
            elif used - batch_start > self._limits.batch:
                self.stop = Stop.SLOW
            elif waited > self._limits.waiting * (1 if sys.platform == "linux" else 5):
                self.stop = Stop.WAITING  # elsewhere, a worker kept from the processor looks blocked
            elif _is_overfull(self._process.scratch):
                self.stop = Stop.DISK
            if self.stop:
                self._process.kill()
                return

    def _usage(self) -> tuple[float, bool]:
        """The worker's processor seconds, and whether it is known to want the processor or the disk."""
        if sys.platform == "win32":
            return self._job.processor_time(), False
        try:
            if sys.platform == "linux":
                with open(f"/proc/{self._process.pid}/stat", "rb") as file:
                    fields = file.read().rpartition(b")")[2].split()
                return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK"), fields[0] in b"RD"
            command = ["/bin/ps", "-o", "time=", "-o", "state=", "-p", str(self._process.pid)]
            clock, state = subprocess.run(command, capture_output=True, check=False).stdout.split()
            seconds = sum(float(part) * 60**rank for rank, part in enumerate(reversed(clock.split(b":"))))
            return seconds, state[:1] in b"RUD"
        except (OSError, ValueError, IndexError):
            return 0.0, False


def _is_overfull(scratch: str) -> bool:
    size = count = 0
    pending = [scratch]
    while pending and count <= MAX_SCRATCH_FILES:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    count += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:  # a folder that we cannot measure could hold anything
            return True
    return size > MAX_SCRATCH or count > MAX_SCRATCH_FILES
