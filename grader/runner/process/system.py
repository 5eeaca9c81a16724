"""What the parent of a worker does differently on Linux, on Windows, and on macOS or a BSD.

Each branch gives the same names:

    GUARDS          the system's guards that a worker is expected to put up
    WAITING_FACTOR  how many times the limit on waiting is granted
    CREATION_FLAGS  the flags for `subprocess`
    READABLE        the system's own folders that libraries need
    Monitor         `read()` gives a worker's processor seconds, and whether it is surely active
"""

from __future__ import annotations

import os
import subprocess
import sys


def executable() -> str:
    """Return this Python's program. In a Windows venv, python.exe only launches the real one."""
    if sys.platform == "win32":
        return getattr(sys, "_base_executable", sys.executable)
    return sys.executable


if sys.platform == "linux":
    GUARDS = ("rlimits", "landlock", "seccomp")
    WAITING_FACTOR = 1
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

    class Monitor:
        """A reader of a worker's figures in `/proc`."""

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
            """Do nothing, as nothing is held."""

elif sys.platform == "win32":
    import ctypes
    import struct

    GUARDS = ()
    WAITING_FACTOR = 5  # a worker that is kept from the processor looks blocked
    CREATION_FLAGS = subprocess.CREATE_NO_WINDOW
    READABLE = (os.path.join(os.environ.get("WINDIR", "C:\\Windows"), "Fonts"),)

    _LIMIT_ACTIVE_PROCESS = 0x8
    _LIMIT_PROCESS_MEMORY = 0x100
    _DIE_ON_EXCEPTION = 0x400
    _KILL_ON_CLOSE = 0x2000
    _EXTENDED_LIMIT_INFORMATION = 9
    _SET_QUOTA_TERMINATE_QUERY = 0x0100 | 0x0001 | 0x0400

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p

    class Monitor:
        """A Job Object, which bounds a worker's memory and processes, and ends it with us."""

        def __init__(self, pid: int, memory: int) -> None:
            self._job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
            self._process = ctypes.c_void_p(
                _kernel.OpenProcess(_SET_QUOTA_TERMINATE_QUERY, False, pid)
            )
            limits = _limit_information(memory)
            is_limited = _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, limits, len(limits)
            )
            if not (is_limited and _kernel.AssignProcessToJobObject(self._job, self._process)):
                error = ctypes.WinError(ctypes.get_last_error())
                self.close()
                raise error

        def read(self) -> tuple[float, bool]:
            created, ended, kernel, user = (ctypes.c_uint64() for _ in range(4))
            _kernel.GetProcessTimes(
                self._process, *map(ctypes.byref, (created, ended, kernel, user))
            )
            return (kernel.value + user.value) / 1e7, False

        def close(self) -> None:
            _kernel.CloseHandle(self._process)
            _kernel.CloseHandle(self._job)

    def _limit_information(memory: int) -> bytes:
        """Pack a JOBOBJECT_EXTENDED_LIMIT_INFORMATION: basic limits, I/O counters, memory sizes."""
        flags = _LIMIT_ACTIVE_PROCESS | _LIMIT_PROCESS_MEMORY | _DIE_ON_EXCEPTION | _KILL_ON_CLOSE
        basic = (0, 0, flags, 0, 0, 1, 0, 0, 0)
        counters = (0, 0, 0, 0, 0, 0)
        return struct.pack("qqINNINII6Q4N", *basic, *counters, memory, 0, 0, 0)

else:
    GUARDS = ("rlimits",)
    WAITING_FACTOR = 5  # a worker that is kept from the processor looks blocked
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

    class Monitor:
        """A reader of a worker's figures through `ps`."""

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
            """Do nothing, as nothing is held."""
