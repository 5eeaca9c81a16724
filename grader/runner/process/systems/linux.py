"""Linux: a worker's use of the processor is read in `/proc`."""

from __future__ import annotations

import os
import sys

assert sys.platform == "linux"

GUARDS = ("rlimits", "landlock", "seccomp")
PATIENCE = 1
CREATION_FLAGS = 0
# Shared libraries, and what the C library, NumPy and matplotlib look up.
READABLE = (
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/usr/local/lib",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/usr/share/zoneinfo",
    "/usr/share/fonts",
    "/dev/urandom",
    "/proc/cpuinfo",
    "/sys/devices/system/cpu",
)


def executable() -> str:
    return sys.executable


class Meter:
    def __init__(self, pid: int, memory: int) -> None:
        self._path = f"/proc/{pid}/stat"

    def read(self) -> tuple[float, bool]:
        try:
            with open(self._path, "rb") as file:
                fields = file.read().rpartition(b")")[2].split()
            state, user, kernel = fields[0], int(fields[11]), int(fields[12])
        except (OSError, ValueError, IndexError):
            return 0.0, False
        return (user + kernel) / os.sysconf("SC_CLK_TCK"), state in b"RD"

    def close(self) -> None:
        """Nothing is held."""
