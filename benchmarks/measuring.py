"""Time a command, find the peak memory of all its processes, and print the figures."""

from __future__ import annotations

import contextlib
import os
import resource
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Job:
    command: list[str]
    folder: Path
    variables: Mapping[str, str] = field(default_factory=dict)

    def start(self, output: int) -> subprocess.Popen[bytes]:
        environment = {
            k: v
            for k, v in os.environ.items()
            if k not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
        }
        environment["PATH"] = f"{Path(self.command[0]).parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.Popen(
            self.command,
            cwd=self.folder,
            env={**environment, **self.variables},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def seconds(self) -> float:
        start = time.perf_counter()
        status = self.start(subprocess.DEVNULL).wait()
        if status > 1:
            raise RuntimeError(f"{self.command} ended with status {status}")
        return time.perf_counter() - start

    def processor_seconds(self) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        self.seconds()
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    def megabytes(self) -> float:
        """The largest sum of resident sizes, sampled apart so as not to slow the timed runs."""
        process, peak = self.start(subprocess.DEVNULL), 0
        root = psutil.Process(process.pid)
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                peak = max(
                    peak,
                    sum(each.memory_info().rss for each in [root, *root.children(recursive=True)]),
                )
            time.sleep(0.005)
        return peak / 2**20

    def output(self, timeout: float) -> str:
        """What it printed before it ended, or was ended."""
        with tempfile.TemporaryFile() as file:
            process = self.start(file.fileno())
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(timeout)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            file.seek(0)
            return file.read(2**20).decode(errors="replace")


def table(header: list[str], rows: list[list[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)
