"""What a worker is given: the folders that it may read, and a bare environment."""

from __future__ import annotations

import os
import sys
from typing import Iterable, Iterator

PACKAGE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))

# Shared libraries, and what the C library, NumPy and matplotlib look up.
_SYSTEM = (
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
    "/System/Library",
)


def library_path() -> list[str]:
    """The entries of `sys.path` that hold libraries, and not somebody's own files."""
    homes = {os.path.realpath(home) for home in (sys.prefix, sys.base_prefix, sys.base_exec_prefix)}
    entries = dict.fromkeys(os.path.realpath(entry) for entry in sys.path if entry and os.path.exists(entry))
    return [
        entry
        for entry in entries
        if os.path.basename(entry) in ("site-packages", "dist-packages")
        or any(_holds(os.path.join(home, lib), entry) for home in homes for lib in ("lib", "lib64", "Lib", "DLLs"))
        or (os.path.isfile(entry) and os.path.dirname(entry) in homes)  # python311.zip
        or (os.path.isdir(entry) and _has_installed_packages(entry))
    ]


def _has_installed_packages(folder: str) -> bool:
    return any(name.endswith(".dist-info") for name in _listing(folder))


def readable(libraries: list[str], secrets: Iterable[str]) -> list[str]:
    """Files and folders that cover the libraries but no secret, though our own pack lies among them."""
    hidden = {PACKAGE, *map(os.path.realpath, secrets), *(os.path.join(path, "grader") for path in libraries)}
    hidden = {path for path in hidden if os.path.exists(path)}
    shared = [os.path.join(sys.base_prefix, folder) for folder in ("lib", "Library", "share/zoneinfo")]
    roots = {os.path.realpath(path) for path in (*libraries, *shared, *_SYSTEM) if os.path.exists(path)}
    return sorted({path for root in roots for path in _around(root, hidden)})


def _around(root: str, hidden: set[str]) -> Iterator[str]:
    inside = {secret for secret in hidden if _holds(root, secret)}
    if not inside:
        yield root
    elif root not in inside:
        for name in _listing(root):
            path = os.path.join(root, name)
            if not os.path.islink(path):
                yield from _around(path, inside)


def _listing(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _holds(folder: str, path: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


def environment(scratch: str) -> dict[str, str]:
    """Only what Python needs to start: a CI job's tokens are in the rest."""
    kept = ("SYSTEMROOT", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX", "OPENBLAS_CORETYPE")
    home = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR")
    threads = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
    return {
        **{name: os.environ[name] for name in kept if name in os.environ},
        **dict.fromkeys(home, scratch),
        **dict.fromkeys(threads, "1"),
        "PATH": os.path.join(sys.base_prefix, "Library", "bin"),  # where conda keeps its DLLs
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
        "JOBLIB_MULTIPROCESSING": "0",
    }
