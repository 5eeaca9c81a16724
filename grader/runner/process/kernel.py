"""The guards of Linux's kernel, which a worker puts on itself. None of them needs privileges.

They are called through ctypes, since a kit runs with nothing installed.
"""

from __future__ import annotations

import ctypes
import os
import sys
from struct import pack

assert sys.platform == "linux"

_libc = ctypes.CDLL(None)

# Privileges
_SET_PARENT_DEATH_SIGNAL = 1
_SET_NO_NEW_PRIVILEGES = 38
_SIGKILL = 9
_CAPABILITIES_V3 = 0x20080522
_FILE_ACCESS = 0b110  # CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH

# Landlock
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1

_WRITE_FILE = 1 << 1
_READ_FILE = 1 << 2
_READ_DIR = 1 << 3
_REMOVE_DIR = 1 << 4
_REMOVE_FILE = 1 << 5
_MAKE_DIR = 1 << 7
_MAKE_FILE = 1 << 8
_REFER = 1 << 13
_TRUNCATE = 1 << 14
_READ = _READ_FILE | _READ_DIR
_FILE_RIGHTS = _READ_FILE | _WRITE_FILE | _TRUNCATE
_SCRATCH_RIGHTS = (
    _READ | _FILE_RIGHTS | _MAKE_FILE | _MAKE_DIR | _REMOVE_FILE | _REMOVE_DIR | _REFER
)
_RIGHTS_BY_VERSION = {1: 13, 2: 14, 3: 15, 4: 15}  # how many file rights each knows; then 16
_BIND_AND_CONNECT = _SIGNALS_AND_SOCKETS = 0b11

# seccomp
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

# For each architecture, its audit number, and its column in the pairs of call numbers below.
_ARCHITECTURES = {"x86_64": (0xC000003E, 0), "aarch64": (0xC00000B7, 1)}

# These calls are allowed with certain arguments only.
_CLONE, _TGKILL, _PRLIMIT = (56, 220), (234, 131), (302, 261)
_FCNTL, _IOCTL = (72, 25), (16, 29)

# These calls are always allowed. Landlock decides which files they may touch.
_ALLOWED_CALLS: dict[str, tuple[int | None, int | None]] = {
    "read": (0, 63),
    "write": (1, 64),
    "readv": (19, 65),
    "writev": (20, 66),
    "pread64": (17, 67),
    "pwrite64": (18, 68),
    "open": (2, None),
    "openat": (257, 56),
    "close": (3, 57),
    "stat": (4, None),
    "fstat": (5, 80),
    "lstat": (6, None),
    "newfstatat": (262, 79),
    "statx": (332, 291),
    "lseek": (8, 62),
    "access": (21, None),
    "faccessat": (269, 48),
    "readlink": (89, None),
    "readlinkat": (267, 78),
    "getdents64": (217, 61),
    "getcwd": (79, 17),
    "chdir": (80, 49),
    "mkdir": (83, None),
    "mkdirat": (258, 34),
    "rmdir": (84, None),
    "unlink": (87, None),
    "unlinkat": (263, 35),
    "rename": (82, None),
    "renameat": (264, 38),
    "renameat2": (316, 276),
    "ftruncate": (77, 46),
    "fsync": (74, 82),
    "fdatasync": (75, 83),
    "dup": (32, 23),
    "dup2": (33, None),
    "dup3": (292, 24),
    "pipe2": (293, 59),
    "mmap": (9, 222),
    "munmap": (11, 215),
    "mremap": (25, 216),
    "mprotect": (10, 226),
    "madvise": (28, 233),
    "brk": (12, 214),
    "mbind": (237, 235),
    "futex": (202, 98),
    "set_robust_list": (273, 99),
    "rseq": (334, 293),
    "sched_yield": (24, 124),
    "sched_getaffinity": (204, 123),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132),
    "restart_syscall": (219, 128),
    "poll": (7, None),
    "ppoll": (271, 73),
    "select": (23, None),
    "pselect6": (270, 72),
    "nanosleep": (35, 101),
    "clock_nanosleep": (230, 115),
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "gettimeofday": (96, 169),
    "time": (201, None),
    "times": (100, 153),
    "getrusage": (98, 165),
    "getpid": (39, 172),
    "getppid": (110, 173),
    "gettid": (186, 178),
    "getuid": (102, 174),
    "geteuid": (107, 175),
    "getgid": (104, 176),
    "getegid": (108, 177),
    "uname": (63, 160),
    "sysinfo": (99, 179),
    "getrandom": (318, 278),
    "exit": (60, 93),
    "exit_group": (231, 94),
}


def give_up_privileges() -> None:
    """Give up root's powers, never gain any, and die with the parent even if it is killed."""
    header, held = pack("Ii", _CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    _libc.capget(header, held)
    kept = held[0] & _FILE_ACCESS  # root may be running a Python that lies in a user's home
    _libc.capset(header, pack("6I", kept, kept, 0, 0, 0, 0))
    _prctl(_SET_PARENT_DEATH_SIGNAL, _SIGKILL, 0, 0, 0)
    _prctl(_SET_NO_NEW_PRIVILEGES, 1, 0, 0, 0)


def restrict_files(readable: list[str], listable: list[str], scratch: str, max_files: int) -> bool:
    """Put Landlock in place, and tell whether this kernel has it.

    The worker then reads only the libraries, writes only its scratch folder, and reaches no port
    or process. `max_files` is the limit on open files that it is about to get.
    """
    version = _syscall(_CREATE_RULESET, None, 0, _ASK_VERSION)
    if version < 1:
        return False
    handled = (1 << _RIGHTS_BY_VERSION.get(version, 16)) - 1
    network = _BIND_AND_CONNECT if version >= 4 else 0
    scopes = _SIGNALS_AND_SOCKETS if version >= 6 else 0
    attributes = pack("QQQ", handled, network, scopes)
    ruleset = _syscall(_CREATE_RULESET, attributes, len(attributes), 0)
    if ruleset < 0:
        return False
    rules = [(scratch, _SCRATCH_RIGHTS), (os.devnull, _FILE_RIGHTS), ("/proc/self", _READ)]
    rules += [(path, _READ_DIR) for path in listable]
    rules += [(path, _READ) for path in readable]
    descriptors = [
        _allow(ruleset, path, rights & handled, number)
        for number, (path, rights) in enumerate(rules, max_files)
    ]
    is_restricted = _syscall(_RESTRICT_SELF, ruleset, 0) == 0
    os.close(ruleset)
    if not is_restricted:  # open folders would be a way round the audit hook
        for descriptor in filter(None, descriptors):
            os.close(descriptor)
    return is_restricted


def _allow(ruleset: int, path: str, rights: int, number: int) -> int | None:
    """Add a rule, and return the descriptor that is kept open for it, under that number.

    On WSL 2's 9p mounts, a rule is lost once its folder's descriptor is closed. Ours are numbered
    above the limit on open files, so that they take none of the pupil's.
    """
    try:
        descriptor = os.open(path, os.O_PATH)
    except OSError:
        return None
    if not os.path.isdir(path):
        rights &= _FILE_RIGHTS
    _syscall(_ADD_RULE, ruleset, _PATH_BENEATH, pack("=Qi", rights, descriptor), 0)
    try:
        return os.dup2(descriptor, number)
    except OSError:
        return None
    finally:
        os.close(descriptor)


def restrict_calls() -> bool:
    """Have seccomp refuse the system calls that computing does not need. Tell whether it can."""
    machine = os.uname().machine
    if machine not in _ARCHITECTURES or sys.maxsize < 2**32:
        return False
    program = _filter(*_ARCHITECTURES[machine])
    code = ctypes.create_string_buffer(b"".join(program))
    header = pack("HP", len(program), ctypes.addressof(code))
    return _prctl(_SET_SECCOMP, _FILTER_MODE, header, 0, 0) == 0


def _filter(architecture: int, column: int) -> list[bytes]:
    program = [
        _instruction(_LOAD, _ARCHITECTURE),
        _instruction(_IF_EQUAL, architecture, if_true=1),
        _REFUSE,
        _instruction(_LOAD, _NUMBER),
        *_on_call(_ALLOWED_CALLS["open"][column], _unless_a_reader_truncates(1)),
        *_on_call(_ALLOWED_CALLS["openat"][column], _unless_a_reader_truncates(2)),
    ]
    for numbers in _ALLOWED_CALLS.values():
        program += _on_call(numbers[column], [_ALLOW])
    on_a_file = _DUPLICATE_OR_FLAGS + _LOCK_WITHOUT_WAITING
    return [
        *program,
        *_on_call(_CLONE[column], _only_if(0, _IF_BITS, [_CLONE_THREAD])),
        *_on_call(_TGKILL[column], _only_if(0, _IF_EQUAL, [os.getpid()])),
        *_on_call(_PRLIMIT[column], _only_if(0, _IF_EQUAL, [0])),  # it can only lower them
        *_on_call(_FCNTL[column], _only_if(1, _IF_EQUAL, on_a_file)),
        *_on_call(_IOCTL[column], _only_if(1, _IF_EQUAL, _ISATTY_OR_FLAGS)),
        _instruction(_IF_AT_LEAST, _FIRST_RECENT_CALL, if_false=1),
        _UNKNOWN,
        _REFUSE,
    ]


def _on_call(number: int | None, body: list[bytes]) -> list[bytes]:
    """Run these instructions for the system call of that number, if this architecture has it."""
    if number is None:
        return []
    return [_instruction(_IF_EQUAL, number, if_false=len(body)), *body]


def _load_argument(rank: int) -> bytes:
    return _instruction(_LOAD, _ARGUMENTS + 8 * rank)


def _unless_a_reader_truncates(flags: int) -> list[bytes]:
    """Refuse to empty a file that is only read, which Landlock allows before Linux 6.2."""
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


def _instruction(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    """Return one instruction of a filter. A jump skips `if_true` or `if_false` instructions."""
    return pack("HBBI", code, if_true, if_false, value)


_ALLOW = _instruction(_RETURN, 0x7FFF0000)
_REFUSE = _instruction(_RETURN, 0x50001)  # EPERM
_UNKNOWN = _instruction(_RETURN, 0x50026)  # ENOSYS


def _syscall(*arguments: int | bytes | None) -> int:
    return int(_libc.syscall(*map(_as_argument, arguments)))


def _prctl(*arguments: int | bytes) -> int:
    return int(_libc.prctl(*map(_as_argument, arguments)))


def _as_argument(value: int | bytes | None) -> object:
    return ctypes.c_long(value) if isinstance(value, int) else value
