"""Time a command, find the peak memory of all its processes, and print the figures."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "nsi-grader-benchmarks"


@dataclass(frozen=True)
class Job:
    command: list[str]
    folder: Path
    checkout: Path = ROOT  # whose grader it runs
    # What the teacher changes before a second run. Without it, no graded copy is kept for the run.
    change: Callable[[], object] | None = None

    def prepare(self) -> None:
        if self.change:
            self.change()
        else:
            shutil.rmtree(self._cache / "nsi-grader/copies", ignore_errors=True)

    @property
    def _cache(self) -> Path:
        return CACHE / self.checkout.name

    def start(self, output: int) -> subprocess.Popen[bytes]:
        environment = {
            k: v
            for k, v in os.environ.items()
            if k not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
        }
        environment |= {"PYTHONPATH": str(self.checkout), "XDG_CACHE_HOME": str(self._cache)}
        environment["PATH"] = f"{Path(self.command[0]).parent}{os.pathsep}{os.environ['PATH']}"
        return subprocess.Popen(
            self.command,
            cwd=self.folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def seconds(self) -> float:
        self.prepare()
        start = time.perf_counter()
        status = self.start(subprocess.DEVNULL).wait()
        if status > 1:
            raise RuntimeError(f"{self.command} ended with status {status}")
        return time.perf_counter() - start

    def megabytes(self) -> float:
        """The largest sum of resident sizes, sampled apart so as not to slow the timed runs."""
        self.prepare()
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
