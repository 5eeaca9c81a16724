"""seccomp: refuse every system call but those that computing needs."""

from __future__ import annotations

import ctypes
import os
import sys
from struct import pack

from grader.runner.process.guards import syscalls
from grader.runner.process.guards.libc import prctl

assert sys.platform == "linux"

_SET_SECCOMP, _FILTER_MODE = 22, 2
_LOAD, _AND, _RETURN = 0x20, 0x54, 0x06
_IF_EQUAL, _IF_AT_LEAST, _IF_BITS = 0x15, 0x35, 0x45
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16  # offsets in what the filter reads

_CLONE_THREAD = 0x10000
_ACCESS_MODE = 0b11
_DUPLICATE_OR_FLAGS = [0, 1, 2, 3, 4, 1030]
_LOCK_WITHOUT_WAITING = [5, 6]  # as SQLite does
_ISATTY_OR_FLAGS = [0x5401, 0x5421, 0x5450, 0x5451]
_FIRST_RECENT_CALL = 403  # the C library falls back from clone3 and the like only on ENOSYS


def _instruction(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    """A jump skips `if_true` or `if_false` instructions."""
    return pack("HBBI", code, if_true, if_false, value)


_ALLOW = _instruction(_RETURN, 0x7FFF0000)
_REFUSE = _instruction(_RETURN, 0x50001)  # EPERM
_UNKNOWN = _instruction(_RETURN, 0x50026)  # ENOSYS


def restrict() -> bool:
    machine = os.uname().machine
    if machine not in syscalls.ARCHITECTURES or sys.maxsize < 2**32:
        return False
    program = _program(*syscalls.ARCHITECTURES[machine])
    code = ctypes.create_string_buffer(b"".join(program))
    header = pack("HP", len(program), ctypes.addressof(code))
    return prctl(_SET_SECCOMP, _FILTER_MODE, header, 0, 0) == 0


def _program(architecture: int, column: int) -> list[bytes]:
    program = [
        _instruction(_LOAD, _ARCHITECTURE),
        _instruction(_IF_EQUAL, architecture, if_true=1),
        _REFUSE,
        _instruction(_LOAD, _NUMBER),
        *_on_call(syscalls.ALLOWED["open"][column], _unless_a_reader_truncates(1)),
        *_on_call(syscalls.ALLOWED["openat"][column], _unless_a_reader_truncates(2)),
    ]
    for numbers in syscalls.ALLOWED.values():
        program += _on_call(numbers[column], [_ALLOW])
    on_a_file = _DUPLICATE_OR_FLAGS + _LOCK_WITHOUT_WAITING
    return [
        *program,
        *_on_call(syscalls.CLONE[column], _only_if(0, _IF_BITS, [_CLONE_THREAD])),
        *_on_call(syscalls.TGKILL[column], _only_if(0, _IF_EQUAL, [os.getpid()])),
        *_on_call(syscalls.PRLIMIT[column], _only_if(0, _IF_EQUAL, [0])),  # it can only lower them
        *_on_call(syscalls.FCNTL[column], _only_if(1, _IF_EQUAL, on_a_file)),
        *_on_call(syscalls.IOCTL[column], _only_if(1, _IF_EQUAL, _ISATTY_OR_FLAGS)),
        _instruction(_IF_AT_LEAST, _FIRST_RECENT_CALL, if_false=1),
        _UNKNOWN,
        _REFUSE,
    ]


def _on_call(number: int | None, body: list[bytes]) -> list[bytes]:
    if number is None:
        return []
    return [_instruction(_IF_EQUAL, number, if_false=len(body)), *body]


def _load_argument(rank: int) -> bytes:
    return _instruction(_LOAD, _ARGUMENTS + 8 * rank)


def _unless_a_reader_truncates(flags: int) -> list[bytes]:
    """Before Linux 6.2, Landlock lets whoever may read a file empty it."""
    return [
        _load_argument(flags),
        _instruction(_AND, os.O_TRUNC | _ACCESS_MODE),
        _instruction(_IF_EQUAL, os.O_TRUNC, if_false=1),
        _REFUSE,
        _ALLOW,
    ]


def _only_if(argument: int, test: int, values: list[int]) -> list[bytes]:
    """Allow the call if its argument passes the test with one of the values."""
    tests = [
        _instruction(test, value, if_true=len(values) - rank) for rank, value in enumerate(values)
    ]
    return [_load_argument(argument), *tests, _REFUSE, _ALLOW]
