"""What a worker is given: a Python, the folders that it may read, and a bare environment."""

from __future__ import annotations

import os
import sys
from typing import Iterable, Iterator

from grader.common.installation import PACKAGE
from grader.runner.process import system

# Only what Python and its libraries need to start: a CI job's tokens are in the rest.
_INHERITED = (
    "SYSTEMROOT",
    "WINDIR",
    "LD_LIBRARY_PATH",
    "PYTHONHOME",
    "PYTHONPYCACHEPREFIX",
    "NSI_GRADER_BYTECODE",
    "OPENBLAS_CORETYPE",
)
_HOMES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP", "MPLCONFIGDIR")
_THREAD_COUNTS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def interpreter(executable: str | None) -> str:
    """Return the Python to start. In an editor that embeds one, the executable is the editor."""
    if executable and os.path.basename(executable).lower().startswith(("python", "pypy")):
        return executable
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    for home in (sys.base_exec_prefix, os.path.dirname(os.path.dirname(os.__file__))):
        for name in ("python.exe", f"bin/python{version}"):
            if os.path.isfile(os.path.join(home, name)):
                return os.path.join(home, name)
    raise FileNotFoundError("no Python program was found")


def environment(scratch: str) -> dict[str, str]:
    """Return a worker's environment variables, in which its scratch folder is its home."""
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(_HOMES, scratch),
        **dict.fromkeys(_THREAD_COUNTS, "1"),
        "PATH": os.path.join(sys.base_prefix, "Library", "bin"),  # where conda keeps its DLLs
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "MPLBACKEND": "Agg",
        "JOBLIB_MULTIPROCESSING": "0",
    }


def library_path() -> list[str]:
    """Return the entries of `sys.path` that hold libraries, and not somebody's own files."""
    homes = set(map(os.path.realpath, (sys.prefix, sys.base_prefix, sys.base_exec_prefix)))
    entries = [os.path.realpath(entry) for entry in sys.path if entry and os.path.exists(entry)]
    return [entry for entry in dict.fromkeys(entries) if _holds_libraries(entry, homes)]


def _holds_libraries(entry: str, homes: set[str]) -> bool:
    if os.path.basename(entry) in ("site-packages", "dist-packages"):
        return True
    folders = ("lib", "lib64", "Lib", "DLLs")
    if any(_holds(os.path.join(home, folder), entry) for home in homes for folder in folders):
        return True
    if os.path.isfile(entry):  # python311.zip
        return os.path.dirname(entry) in homes
    return any(name.endswith(".dist-info") for name in _listing(entry))


def readable(libraries: list[str], secrets: Iterable[str]) -> list[str]:
    """Return paths that cover the libraries but no secret, though our pack may lie among them."""
    installed_copies = [os.path.join(folder, "grader") for folder in libraries]
    hidden = _existing([str(PACKAGE), *secrets, *installed_copies])
    shared = [os.path.join(sys.base_prefix, name) for name in ("lib", "Library", "share/zoneinfo")]
    roots = _existing([*libraries, *shared, *system.READABLE])
    return sorted({path for root in roots for path in _around(root, hidden)})


def _existing(paths: list[str]) -> set[str]:
    return {os.path.realpath(path) for path in paths if os.path.exists(path)}


def _around(root: str, hidden: set[str]) -> Iterator[str]:
    """Yield the largest files and folders under `root` that hold nothing hidden."""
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
