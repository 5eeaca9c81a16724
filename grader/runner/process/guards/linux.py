"""Linux: no privileges, Landlock for files, resource limits, and seccomp for the rest."""

from __future__ import annotations

import ctypes
import os
from struct import pack

from grader.runner.process.guards import landlock, seccomp, unix
from grader.runner.process.guards.libc import libc, prctl

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SET_PARENT_DEATH_SIGNAL = 1
_SET_NO_NEW_PRIVILEGES = 38
_SIGKILL = 9
_CAPABILITIES_V3 = 0x20080522
_FILE_ACCESS = 0b110  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH

close_silent_doors = unix.close_silent_doors


def contain(settings: dict[str, Any]) -> list[str]:
    guards = settings["guards"]
    in_place = []
    _give_up_privileges()
    if "landlock" in guards and landlock.restrict(
        settings["readable"], settings["libraries"], os.getcwd()
    ):
        in_place.append("landlock")
    if "rlimits" in guards:
        unix.limit_memory(settings["memory"])
        unix.limit_files(settings["disk"])
        in_place.append("rlimits")
    if "seccomp" in guards and seccomp.restrict():
        in_place.append("seccomp")
    return in_place


def _give_up_privileges() -> None:
    """Give up root's powers, never gain any, and die with the parent even if it is killed."""
    header, held = pack("Ii", _CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    libc.capget(header, held)
    kept = held[0] & _FILE_ACCESS  # root may be running a Python that lies in a user's home
    libc.capset(header, pack("6I", kept, kept, 0, 0, 0, 0))
    prctl(_SET_PARENT_DEATH_SIGNAL, _SIGKILL, 0, 0, 0)
    prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
