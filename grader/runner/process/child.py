"""The inside of a worker's process: it contains itself, then serves requests until the pipe closes.

Requests are marshalled by the parent, which is trusted. The first one holds the settings, and its
reply names the guards that are in place.
"""

from __future__ import annotations

import _thread
import marshal
import os
import sys
import time

from grader.worker import guards
from grader.worker.requests import Executor

if sys.platform != "win32":
    import resource
if sys.platform == "linux":
    from grader.runner.process import kernel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_OPEN_FILES = 32  # with the size of a file, it bounds the files that have no name
_FILES_TO_FILL_THE_FOLDER = 4
_MEGABYTE = 2**20

# Bound now, since pupils' code could replace them.
_sleep, _write, _exit = time.sleep, os.write, os._exit


def main() -> None:
    """Receive the settings, put the guards up, and serve each request."""
    pipes = Pipes()
    settings = pipes.receive()
    sys.path[:] = settings["libraries"]
    in_place = contain(settings)
    executor = Executor(pipes.write, lambda: _exit(0), *settings["clock"])
    _thread.start_new_thread(executor.watch, (_thread.get_ident(), _sleep))
    guards.hide_our_modules()
    pipes.write(in_place)
    clean_state = guards.shared_state()
    while True:
        request = pipes.receive()
        if _thread._count() > 1 or guards.shared_state() != clean_state:
            _exit(0)  # an earlier function has spoilt this process: the parent starts another
        executor.serve(request)


class Pipes:
    """The parent's pipes, moved away from the standard streams."""

    def __init__(self) -> None:
        self._requests = os.fdopen(os.dup(0), "rb")
        self._replies = os.dup(1)
        void = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(void, descriptor)

    def receive(self) -> Any:
        size = int.from_bytes(self._requests.read(8), "big")
        if not size:
            _exit(0)
        return marshal.loads(self._requests.read(size))

    def write(self, data: bytes) -> None:
        while data:
            data = data[_write(self._replies, data) :]


def contain(settings: dict[str, Any]) -> bytes:
    """Put the guards up, and return the line that names those of the system."""
    sys.dont_write_bytecode = True
    in_place = _put_the_systems_guards(settings)
    if "audit" in settings["guards"]:
        _refuse_unaudited_calls()
        guards.install_audit_hook(settings["readable"], settings["libraries"])
    return " ".join(in_place).encode() + b"\n"


if sys.platform == "win32":

    def _put_the_systems_guards(settings: dict[str, Any]) -> list[str]:
        """Do nothing, as the parent has put this process in a Job Object."""
        return []

    def _refuse_unaudited_calls() -> None:
        """Do nothing, as every way to start a process raises an audit event here."""

else:

    def _put_the_systems_guards(settings: dict[str, Any]) -> list[str]:
        """Return the names of those that are in place. Only Linux has more than resource limits."""
        wanted, in_place = settings["guards"], []
        if sys.platform == "linux":
            kernel.give_up_privileges()
            folders = settings["readable"], settings["libraries"], os.getcwd()
            if "landlock" in wanted and kernel.restrict_files(*folders, _MAX_OPEN_FILES):
                in_place.append("landlock")
        if "rlimits" in wanted:
            _limit_resources(settings["memory"] * _MEGABYTE, settings["disk"] * _MEGABYTE)
            in_place.append("rlimits")
        if sys.platform == "linux" and "seccomp" in wanted and kernel.restrict_calls():
            in_place.append("seccomp")
        return in_place

    def _limit_resources(memory: int, disk: int) -> None:
        try:
            _limit(resource.RLIMIT_AS, memory)
        except ValueError:
            if sys.platform == "linux":  # macOS refuses a bound below what it has mapped
                raise
        _limit(resource.RLIMIT_FSIZE, disk // _FILES_TO_FILL_THE_FOLDER)
        _limit(resource.RLIMIT_NOFILE, _MAX_OPEN_FILES)
        _limit(resource.RLIMIT_CORE, 0)
        if sys.platform != "linux":  # Linux's limit would count threads too
            _limit(resource.RLIMIT_NPROC, 0)

    def _limit(kind: int, value: int) -> None:
        ceiling = resource.getrlimit(kind)[1]
        if ceiling != resource.RLIM_INFINITY:
            value = min(value, ceiling)
        resource.setrlimit(kind, (value, value))

    def _refuse_unaudited_calls() -> None:
        """Replace the functions that make a process or a special file with no audit event."""
        import _posixsubprocess
        import posix

        vars(_posixsubprocess)["fork_exec"] = lambda *arguments: guards.refuse("processus")
        for module in (os, posix):
            for name in ("mkfifo", "mknod"):
                setattr(module, name, lambda *arguments, **named: guards.refuse("fichier"))
