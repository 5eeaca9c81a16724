"""The guards that the kernel enforces: rlimits on Unix, Landlock and seccomp on Linux. None needs privileges."""

from __future__ import annotations

import os
import sys

if sys.platform != "win32":
    import resource
if sys.platform == "linux":
    from grader.sandbox.worker import linux

_MEGABYTE = 2**20
_reserve = [bytes(_MEGABYTE)]


def release_reserve() -> None:
    """Free the memory kept aside for telling the parent that there is none left."""
    _reserve.clear()


def contain(guards: list[str], readable: list[str], libraries: list[str], memory: int) -> list[str]:
    """Put in place those of `guards` that this system has, and name them."""
    in_place = []
    if sys.platform != "win32" and "rlimits" in guards:
        _limit(resource.RLIMIT_AS, memory * _MEGABYTE)
        _limit(resource.RLIMIT_FSIZE, 4 * _MEGABYTE)
        _limit(resource.RLIMIT_NOFILE, 32)  # with the size above, it bounds files that have no name
        _limit(resource.RLIMIT_CORE, 0)
        if sys.platform == "darwin":  # on Linux it would count threads too
            _limit(resource.RLIMIT_NPROC, 0)
        in_place.append("rlimits")
    if sys.platform == "linux":
        linux.prepare()
        if "landlock" in guards and linux.landlock(readable, libraries, os.getcwd()):
            in_place.append("landlock")
        if "seccomp" in guards and linux.seccomp():
            in_place.append("seccomp")
    return in_place


def _limit(kind: int, value: int) -> None:
    assert sys.platform != "win32"
    ceiling = resource.getrlimit(kind)[1]
    value = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
    try:
        resource.setrlimit(kind, (value, value))
    except ValueError:  # macOS refuses a bound below what its own libraries have mapped
        if sys.platform != "darwin":
            raise
