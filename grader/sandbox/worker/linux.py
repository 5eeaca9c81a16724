"""Landlock and seccomp through ctypes, since a kit runs with nothing installed."""

from __future__ import annotations

import ctypes
import os
import sys
from struct import pack

from grader.sandbox.worker.syscalls import ALLOWED, ARCHITECTURES, CLONE, FCNTL, IOCTL, PRLIMIT, TGKILL

assert sys.platform == "linux"

_libc = ctypes.CDLL(None)
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SIGKILL = 1, 22, 38, 9

_CAPABILITIES_V3, _FILE_ACCESS = 0x20080522, 0b110

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(1, 6))
_MAKE_DIR, _MAKE_FILE, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # how many file rights each version knows; 16 since then

_LOAD, _AND, _JUMP_EQUAL, _JUMP_AT_LEAST, _JUMP_BITS, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x45, 0x06
_ALLOW, _EPERM, _ENOSYS = 0x7FFF0000, 0x50001, 0x50026
_CLONE_THREAD = 0x10000
_FIRST_RECENT_CALL = 403  # the C library falls back from clone3 and the like only on ENOSYS


def _call(function: ctypes._NamedFuncPointer, *arguments: int | bytes | None) -> int:
    return int(function(*(ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)))


def prepare() -> None:
    """Give up root's powers, never gain any, and die with the parent even if it is killed."""
    header, held = pack("Ii", _CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    _libc.capget(header, held)
    kept = held[0] & _FILE_ACCESS  # root may be running a Python that lies in a user's home
    _libc.capset(header, pack("6I", kept, kept, 0, 0, 0, 0))
    _call(_libc.prctl, _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)
    _call(_libc.prctl, _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def landlock(readable: list[str], listable: list[str], scratch: str) -> bool:
    version = _call(_libc.syscall, _CREATE_RULESET, None, 0, 1)
    if version < 1:
        return False
    handled = (1 << _RIGHTS_BY_ABI.get(version, 16)) - 1
    tcp, signals_and_abstract_sockets = 3 * (version >= 4), 3 * (version >= 6)
    ruleset = _call(_libc.syscall, _CREATE_RULESET, pack("QQQ", handled, tcp, signals_and_abstract_sockets), 24, 0)
    if ruleset < 0:
        return False

    def allow(path: str, rights: int) -> None:
        try:
            descriptor = os.open(path, os.O_PATH)
        except OSError:
            return
        if not os.path.isdir(path):
            rights &= _READ_FILE | _WRITE_FILE | _TRUNCATE
        _call(_libc.syscall, _ADD_RULE, ruleset, 1, pack("=Qi", rights & handled, descriptor), 0)
        os.close(descriptor)

    for path in (*readable, "/proc/self"):
        allow(path, _READ_FILE | _READ_DIR)
    for path in listable:
        allow(path, _READ_DIR)
    own = _READ_FILE | _READ_DIR | _WRITE_FILE | _TRUNCATE
    allow(os.devnull, own)
    allow(scratch, own | _MAKE_FILE | _MAKE_DIR | _REMOVE_FILE | _REMOVE_DIR | _REFER)
    restricted = _call(_libc.syscall, _RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    return restricted


def seccomp() -> bool:
    """Refuse every system call but those that computing needs."""
    if os.uname().machine not in ARCHITECTURES or sys.maxsize < 2**32:
        return False
    architecture, column = ARCHITECTURES[os.uname().machine]
    program = [(_LOAD, 0, 0, 4), (_JUMP_EQUAL, 1, 0, architecture), (_RETURN, 0, 0, _EPERM), (_LOAD, 0, 0, 0)]
    for call, flags in (("open", 1), ("openat", 2)):  # before Linux 6.2, Landlock lets a reader truncate
        truncates = [(_LOAD, 0, 0, 16 + 8 * flags), (_AND, 0, 0, os.O_TRUNC | 3), (_JUMP_EQUAL, 0, 1, os.O_TRUNC)]
        body = [*truncates, (_RETURN, 0, 0, _EPERM), (_RETURN, 0, 0, _ALLOW)]
        number = ALLOWED[call][column]
        program += [] if number is None else [(_JUMP_EQUAL, 0, len(body), number), *body]
    for numbers in ALLOWED.values():
        if numbers[column] is not None:
            program += [(_JUMP_EQUAL, 0, 1, numbers[column] or 0), (_RETURN, 0, 0, _ALLOW)]
    program += _only_if(CLONE[column], 0, _JUMP_BITS, [_CLONE_THREAD])
    program += _only_if(TGKILL[column], 0, _JUMP_EQUAL, [os.getpid()])
    program += _only_if(PRLIMIT[column], 0, _JUMP_EQUAL, [0])  # its own, which it can only lower
    program += _only_if(FCNTL[column], 1, _JUMP_EQUAL, [0, 1, 2, 3, 4, 1030])  # duplicate, get and set flags
    program += _only_if(IOCTL[column], 1, _JUMP_EQUAL, [0x5401, 0x5421, 0x5450, 0x5451])  # isatty, flags
    program += [(_JUMP_AT_LEAST, 0, 1, _FIRST_RECENT_CALL), (_RETURN, 0, 0, _ENOSYS), (_RETURN, 0, 0, _EPERM)]
    code = ctypes.create_string_buffer(b"".join(pack("HBBI", *instruction) for instruction in program))
    return _call(_libc.prctl, _PR_SET_SECCOMP, 2, pack("HP", len(program), ctypes.addressof(code)), 0, 0) == 0


def _only_if(number: int, argument: int, test: int, values: list[int]) -> list[tuple[int, int, int, int]]:
    """Allow a call if one of its arguments passes the test with one of the values."""
    tests = [(test, len(values) - rank, 0, value) for rank, value in enumerate(values)]
    body = [(_LOAD, 0, 0, 16 + 8 * argument), *tests, (_RETURN, 0, 0, _EPERM), (_RETURN, 0, 0, _ALLOW)]
    return [(_JUMP_EQUAL, 0, len(body), number), *body]
