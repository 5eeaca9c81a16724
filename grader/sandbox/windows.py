"""On Windows, a Job Object bounds the worker's memory and processes, and ends it with us."""

from __future__ import annotations

import ctypes
import struct
import sys

assert sys.platform == "win32"

_LIMIT_ACTIVE_PROCESS, _LIMIT_PROCESS_MEMORY, _DIE_ON_EXCEPTION, _KILL_ON_CLOSE = 0x8, 0x100, 0x400, 0x2000
_EXTENDED_LIMIT_INFORMATION = 9
_SET_QUOTA_TERMINATE_QUERY = 0x0100 | 0x0001 | 0x0400

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = ctypes.c_void_p


class Job:
    def __init__(self, pid: int, memory: int) -> None:
        self._job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        self._process = ctypes.c_void_p(_kernel.OpenProcess(_SET_QUOTA_TERMINATE_QUERY, False, pid))
        flags = _LIMIT_ACTIVE_PROCESS | _LIMIT_PROCESS_MEMORY | _DIE_ON_EXCEPTION | _KILL_ON_CLOSE
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: the basic limits, six I/O counters, four memory sizes.
        limits = struct.pack("qqINNINII6Q4N", 0, 0, flags, 0, 0, 1, 0, 0, 0, *[0] * 6, memory, 0, 0, 0)
        if not (
            _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMIT_INFORMATION, limits, len(limits))
            and _kernel.AssignProcessToJobObject(self._job, self._process)
        ):
            error = ctypes.WinError(ctypes.get_last_error())
            self.close()
            raise error

    def processor_time(self) -> float:
        times = [ctypes.c_uint64() for _ in ("creation", "exit", "kernel", "user")]
        _kernel.GetProcessTimes(self._process, *map(ctypes.byref, times))
        return (times[2].value + times[3].value) / 1e7

    def close(self) -> None:
        _kernel.CloseHandle(self._process)
        _kernel.CloseHandle(self._job)
