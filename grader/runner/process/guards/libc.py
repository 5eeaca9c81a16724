"""Linux's system calls through ctypes, since a kit runs with nothing installed."""

from __future__ import annotations

import ctypes

libc = ctypes.CDLL(None)


def syscall(*arguments: int | bytes | None) -> int:
    return int(libc.syscall(*map(_as_argument, arguments)))


def prctl(*arguments: int | bytes) -> int:
    return int(libc.prctl(*map(_as_argument, arguments)))


def _as_argument(value: int | bytes | None) -> object:
    return ctypes.c_long(value) if isinstance(value, int) else value
