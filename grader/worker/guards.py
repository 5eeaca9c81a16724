"""The guards that need nothing of the system. They stop accidents and pranks, no more."""

from __future__ import annotations

import builtins
import math
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, NoReturn

_MAX_THREADS = 64
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

# For each thing that the pupil is told was refused, its events or families of events.
_EVENTS = {
    "reseau": "socket syslog webbrowser",
    "processus": "subprocess pty os.system os.exec os.fork os.forkpty os.spawn os.posix_spawn "
    "os.startfile _posixsubprocess",
    "systeme": "os.kill os.killpg signal _winapi winreg fcntl resource gc.get_objects "
    "sys.remote_exec sqlite3.enable_load_extension sqlite3.load_extension "
    "cpython.PyInterpreterState_New",
    "fichier": "os.link os.symlink os.chmod os.chown os.chflags os.utime os.setxattr "
    "os.removexattr",
}
_REFUSED = {event: what for what, events in _EVENTS.items() for event in events.split()}
# For each event, how many of its first arguments are paths that it changes.
_CHANGING = {
    "os.remove": 1,
    "os.rmdir": 1,
    "os.mkdir": 1,
    "os.truncate": 1,
    "os.rename": 2,
    "shutil.rmtree": 1,
}
_AT_EVERY_CALL = {"marshal.loads", "builtins.id", "sys._getframe", "object.__getattr__", "exec"}
_FOR_LIBRARIES = ("ctypes.", "gc.get_referrers")
_LISTING = ("os.listdir", "os.scandir")
_READING_THE_REGISTRY = (
    "winreg.OpenKey/result",
    "winreg.EnumKey",
    "winreg.EnumValue",
    "winreg.QueryInfoKey",
    "winreg.QueryValue",
)
_REGISTRY_READ_RIGHTS = 0x20019 | 0x300  # KEY_READ, in the 32-bit or the 64-bit view

# Bound now, so that replacing them in `os.path` later changes nothing.
_realpath, _normcase, _isdir = os.path.realpath, os.path.normcase, os.path.isdir


class SandboxRefusal(PermissionError):
    """An action was refused, which the message names. Libraries know how to handle this kind."""


def refuse(what: str) -> NoReturn:
    raise SandboxRefusal(what)


def hide_our_modules() -> None:
    """Take the grader's modules out of `sys.modules`, where a copy would find them."""
    for name in list(sys.modules):
        if name.partition(".")[0] == "grader":
            del sys.modules[name]


def shared_state() -> list[object]:
    """Return what successive functions share, to notice that one of them has changed it."""
    contents = [list(map(id, vars(module).values())) for module in (builtins, math)]
    return [*contents, sys.gettrace()]


def install_audit_hook(readable: list[str], libraries: list[str]) -> None:
    """From now on, refuse the network, other programs, and files outside these and the scratch."""
    sys.addaudithook(_Hook(readable, libraries).check)


class _Hook:
    def __init__(self, readable: list[str], libraries: list[str]) -> None:
        self._scratch = _folders([_realpath(os.getcwd())])
        self._readable = self._scratch + _folders([*readable, _realpath("/proc/self")])
        self._listable = self._readable + _folders(libraries)
        # A compiled module that is starting has no frame of its own.
        self._library_code = (*_folders(libraries), "<frozen importlib")
        self._threads = 0

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _AT_EVERY_CALL:
            return
        if event == "open" or event in _CHANGING or event in _LISTING:
            if not self._may_touch(event, arguments):
                refuse("fichier")
        elif event == "sqlite3.connect":
            if not self._may_connect(os.fsdecode(arguments[0])):
                refuse("fichier")
        elif event.startswith("_thread.start"):
            self._threads += 1
            if self._threads > _MAX_THREADS:
                refuse("processus")
        elif event.startswith(_FOR_LIBRARIES) or _reads_the_registry(event, arguments):
            if not self._is_a_library(sys._getframe(1)):
                refuse("systeme")
        elif event != "socket.gethostname":
            what = _REFUSED.get(event) or _REFUSED.get(event.partition(".")[0])
            if what:
                refuse(what)

    def _may_touch(self, event: str, arguments: tuple[Any, ...]) -> bool:
        if event in _LISTING:
            return _within(arguments[0], self._listable)
        if event in _CHANGING:
            return all(_within(path, self._scratch) for path in arguments[: _CHANGING[event]])
        path, _, flags = arguments
        if path == os.devnull or isinstance(path, int):
            return True
        # With an open folder, `dir_fd` would reach files that look relative to the scratch folder.
        only_reads = not flags & _WRITING and not _isdir(path)
        return _within(path, self._readable if only_reads else self._scratch)

    def _may_connect(self, base: str) -> bool:
        """Tell whether an SQLite base is in memory or in the scratch folder."""
        if base.startswith("file:"):
            base = base[len("file:") :].partition("?")[0]
        return "%" not in base and (base == ":memory:" or _within(base, self._scratch))

    def _is_a_library(self, frame: FrameType | None) -> bool:
        while frame and frame.f_code.co_name != "<module>" and "ctypes" in frame.f_code.co_filename:
            frame = frame.f_back
        if frame is None:
            return False
        return _normcase(frame.f_code.co_filename).startswith(self._library_code)


def _reads_the_registry(event: str, arguments: tuple[Any, ...]) -> bool:
    """Tell whether Windows' registry is only read, as for matplotlib's fonts or for time zones."""
    if event == "winreg.OpenKey":
        return not arguments[2] & ~_REGISTRY_READ_RIGHTS
    if event == "winreg.ConnectRegistry":
        return not arguments[0]  # no other computer is named
    return event in _READING_THE_REGISTRY


def _folders(paths: list[str]) -> tuple[str, ...]:
    return tuple(_normcase(path) + os.sep for path in paths)


def _within(path: Any, folders: tuple[str, ...]) -> bool:
    if isinstance(path, int):
        return True
    return (_normcase(_realpath(os.fsdecode(path or "."))) + os.sep).startswith(folders)
