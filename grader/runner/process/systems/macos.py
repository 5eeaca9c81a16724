"""macOS and the BSDs: a worker's use of the processor is asked of `ps`."""

from __future__ import annotations

import subprocess
import sys

GUARDS = ("rlimits",)
PATIENCE = 5  # a worker that is kept from the processor looks blocked
CREATION_FLAGS = 0
READABLE = (
    "/usr/lib",
    "/usr/local/lib",
    "/nix/store",
    "/etc/localtime",
    "/usr/share/zoneinfo",
    "/dev/urandom",
    "/System/Library",
)


def executable() -> str:
    return sys.executable


class Meter:
    def __init__(self, pid: int, memory: int) -> None:
        self._command = ["/bin/ps", "-o", "time=", "-o", "state=", "-p", str(pid)]

    def read(self) -> tuple[float, bool]:
        try:
            clock, state = subprocess.run(self._command, capture_output=True).stdout.split()
            seconds = 0.0
            for part in clock.split(b":"):
                seconds = 60 * seconds + float(part)
        except (OSError, ValueError):
            return 0.0, False
        return seconds, state[:1] in b"RUD"

    def close(self) -> None:
        """Nothing is held."""
