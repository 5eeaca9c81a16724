"""The guard that works on every system: an audit hook. It stops accidents and pranks, not an expert."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

_MAX_THREADS = 64
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

_REFUSED = {
    **dict.fromkeys(("socket", "syslog", "webbrowser"), "reseau"),
    **dict.fromkeys(("subprocess", "pty", "os.system", "os.exec", "os.fork", "os.forkpty"), "processus"),
    **dict.fromkeys(("os.spawn", "os.posix_spawn", "os.startfile", "_posixsubprocess"), "processus"),
    **dict.fromkeys(("os.kill", "os.killpg", "signal", "_winapi", "winreg", "fcntl", "resource"), "systeme"),
    **dict.fromkeys(("gc.get_objects", "gc.get_referrers", "sys.remote_exec"), "systeme"),
    **dict.fromkeys(("sqlite3.enable_load_extension", "sqlite3.load_extension"), "systeme"),
    "cpython.PyInterpreterState_New": "systeme",
    **dict.fromkeys(("os.link", "os.symlink", "os.chmod", "os.chown", "os.chflags", "os.utime"), "fichier"),
    **dict.fromkeys(("os.setxattr", "os.removexattr", "sqlite3.connect"), "fichier"),
}
# For each event, how many of its first arguments are paths that it changes.
_CHANGING = {
    "os.remove": 1,
    "os.rmdir": 1,
    "os.mkdir": 1,
    "os.truncate": 1,
    "os.rename": 2,
    "shutil.rmtree": 1,
}
_LISTING = ("os.listdir", "os.scandir")


class SandboxRefusal(PermissionError):
    """A `PermissionError`, which libraries know how to do without. Its message is what was refused."""


def refuse(what: str) -> NoReturn:
    raise SandboxRefusal(what)


def install(readable: list[str], libraries: list[str]) -> str:
    # Bound now, so that replacing them in `os.path` later changes nothing.
    realpath, normcase, isdir, separator = os.path.realpath, os.path.normcase, os.path.isdir, os.sep

    def folders(paths: list[str]) -> tuple[str, ...]:
        return tuple(normcase(path) + separator for path in paths)

    scratch = folders([realpath(os.getcwd())])
    sources = scratch + folders([*readable, realpath("/proc/self")])
    installed = folders(libraries)
    library_code = (*installed, "<frozen importlib")  # a compiled module that is starting has no frame of its own
    threads = iter(range(_MAX_THREADS))

    def within(path: Any, allowed: tuple[str, ...]) -> bool:
        if isinstance(path, int):
            return True
        return (normcase(realpath(os.fsdecode(path or "."))) + separator).startswith(allowed)

    def may_open(path: Any, flags: int) -> bool:
        # An open folder would let `dir_fd` reach files that the hook sees as relative to the scratch folder.
        read_only = not flags & _WRITING and (isinstance(path, int) or not isdir(path))
        return path == os.devnull or within(path, sources if read_only else scratch)

    def called_by_library() -> bool:
        frame: FrameType | None = sys._getframe(2)
        while frame and frame.f_code.co_name != "<module>" and "ctypes" in frame.f_code.co_filename:
            frame = frame.f_back
        return frame is not None and normcase(frame.f_code.co_filename).startswith(library_code)

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            if not may_open(arguments[0], arguments[2]):
                refuse("fichier")
        elif event in _CHANGING:
            if not all(within(path, scratch) for path in arguments[: _CHANGING[event]]):
                refuse("fichier")
        elif event in _LISTING:
            if not within(arguments[0], sources + installed):
                refuse("fichier")
        elif event.startswith("_thread.start"):
            if next(threads, None) is None:
                refuse("processus")
        elif event.startswith("ctypes."):
            if not called_by_library():
                refuse("systeme")
        elif event != "socket.gethostname":
            what = _REFUSED.get(event) or _REFUSED.get(event.partition(".")[0])
            if what:
                refuse(what)

    if sys.platform != "win32":  # these raise no event
        import _posixsubprocess
        import posix

        vars(_posixsubprocess)["fork_exec"] = lambda *arguments: refuse("processus")
        for module in (os, posix):
            vars(module).update(dict.fromkeys(("mkfifo", "mknod"), lambda *a, **k: refuse("fichier")))
    sys.addaudithook(hook)
    return "audit"
