"""Windows: a Job Object bounds the worker's memory and processes, and ends it with us."""

from __future__ import annotations

import ctypes
import os
import struct
import subprocess
import sys

assert sys.platform == "win32"

GUARDS = ()
PATIENCE = 5  # a worker that is kept from the processor looks blocked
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


def executable() -> str:
    """In a virtual environment, python.exe only launches the real one."""
    return getattr(sys, "_base_executable", sys.executable)


class Meter:
    def __init__(self, pid: int, memory: int) -> None:
        self._job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        self._process = ctypes.c_void_p(_kernel.OpenProcess(_SET_QUOTA_TERMINATE_QUERY, False, pid))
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
        _kernel.GetProcessTimes(self._process, *map(ctypes.byref, (created, ended, kernel, user)))
        return (kernel.value + user.value) / 1e7, False

    def close(self) -> None:
        _kernel.CloseHandle(self._process)
        _kernel.CloseHandle(self._job)


def _limit_information(memory: int) -> bytes:
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION: basic limits, six I/O counters, four memory sizes."""
    flags = _LIMIT_ACTIVE_PROCESS | _LIMIT_PROCESS_MEMORY | _DIE_ON_EXCEPTION | _KILL_ON_CLOSE
    basic = (0, 0, flags, 0, 0, 1, 0, 0, 0)
    counters = (0, 0, 0, 0, 0, 0)
    return struct.pack("qqINNINII6Q4N", *basic, *counters, memory, 0, 0, 0)
