"""Start workers as processes, and leave nothing of them behind."""

from __future__ import annotations

import contextlib
import marshal
import os
import subprocess
import sys
import threading
from typing import TYPE_CHECKING, Any, Sequence

from grader.common.installation import PACKAGE
from grader.model.outcome import Stop
from grader.runner import scratch
from grader.runner.interface import Policy
from grader.runner.process import access, system
from grader.runner.process.watchdog import Watchdog

if TYPE_CHECKING:
    from socket import socket

    from grader.runner.process.nursery import Fork

GUARDS = ("rlimits", "landlock", "seccomp", "audit")
LIGHT_GUARDS = ("rlimits", "audit")
_NURSERY = "grader.runner.process.nursery"

# The package's parent is on the path only while the package is found: in a kit, it is the pupil's.
_BOOT = (
    "import sys; sys.path = [p for p in sys.path if p]; sys.path.append(sys.argv.pop()); "
    "import grader; sys.path.pop(); from {} import main; main()"
)


class ProcessBackend:
    """A back end on which any number of threads may start workers. Use it as a context manager.

    `main` is the module that its processes run, and `also_readable` is what they may read beside
    the libraries.
    """

    is_webassembly = False

    def __init__(
        self,
        guards: Sequence[str] = GUARDS,
        main: str = "grader.runner.process.child",
        also_readable: Sequence[str] = (),
    ) -> None:
        self.main = main
        self._also_readable = also_readable
        self.interrupted = False
        self.workers: set[ProcessWorker] = set()
        self.guards = list(guards)
        self._early: list[ProcessWorker] = []
        self._settings: dict[Policy, dict[str, Any]] = {}
        self._lock = threading.Lock()
        self.nursery: socket | None = None
        self._cleaning = contextlib.ExitStack()

    def __enter__(self) -> ProcessBackend:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        for worker in list(self.workers):
            worker.close()
        self._cleaning.close()

    def open_a_nursery(self) -> None:
        """Have later workers forked from one process, where the system allows it."""
        if sys.platform != "linux":
            return
        import socket  # one file does without

        ours, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with theirs:
            self._cleaning.enter_context(_launch(_NURSERY, os.sep, theirs.fileno()))
        self.nursery = self._cleaning.enter_context(ours)

    def warm_up(self) -> None:
        """Start a Python now, so that it is ready for the first call to `start`."""
        with contextlib.suppress(OSError):
            self._early.append(self._spawn())

    def start(self, policy: Policy) -> ProcessWorker:
        worker = self._early.pop() if self._early else self._spawn()
        try:
            worker.contain(policy, self._settings_for(policy))
        except BaseException:
            worker.close()
            raise
        return worker

    def interrupt(self) -> None:
        with self._lock:
            self.interrupted = True
            for worker in list(self.workers):
                worker.kill()

    def _spawn(self) -> ProcessWorker:
        with self._lock:
            if self.interrupted:
                raise KeyboardInterrupt
            worker = ProcessWorker(self)
            self.workers.add(worker)
            return worker

    def _settings_for(self, policy: Policy) -> dict[str, Any]:
        if policy not in self._settings:
            libraries = access.library_path()
            self._settings[policy] = {
                "guards": self.guards,
                "libraries": libraries,
                "readable": [*access.readable(libraries, policy.hidden), *self._also_readable],
                "clock": (policy.limits.silence, policy.limits.duration),
                "disk": policy.limits.disk,
                "memory": policy.limits.memory,
            }
        return self._settings[policy]


class ProcessWorker:
    """One process and its pipes. It runs no pupil's code until `contain` has told it its limits."""

    reads_bytecode = True

    def __init__(self, backend: ProcessBackend) -> None:
        self._backend = backend
        self._watchdog: Watchdog | None = None
        self._first_line = b""
        self.scratch = scratch.create()
        try:
            self._child = _process_of(backend, self.scratch)
        except BaseException:
            scratch.remove(self.scratch)
            raise
        assert self._child.stdin and self._child.stdout
        self._requests, self._replies = self._child.stdin, self._child.stdout

    @property
    def stop(self) -> Stop | None:
        return self._watchdog.stop if self._watchdog else None

    def contain(self, policy: Policy, settings: dict[str, Any]) -> None:
        """Have the process put its guards up. It reads no request until they are."""
        self._watchdog = Watchdog(self._child.pid, self.scratch, policy.limits, self.kill)
        self.send(settings)

    @property
    def missing_guards(self) -> Sequence[str]:
        in_place = self._guards_in_place().decode().split()
        expected = [guard for guard in self._backend.guards if guard in system.GUARDS]
        return [guard for guard in expected if guard not in in_place]

    def _guards_in_place(self) -> bytes:
        """Return the process's first line, which comes before any pupil's code has run."""
        self._first_line = self._first_line or self._replies.readline(200)
        return self._first_line

    def send(self, request: dict[str, Any]) -> None:
        self.send_marshalled(marshal.dumps(request))

    def send_marshalled(self, data: bytes) -> None:
        assert self._watchdog
        self._watchdog.start_batch()
        self._requests.write(len(data).to_bytes(8, "big") + data)
        self._requests.flush()

    def read(self, size: int) -> bytes:
        assert self._watchdog
        line = self._guards_in_place() and self._replies.readline(size)
        self._watchdog.replies += 1
        if self._backend.interrupted:
            raise KeyboardInterrupt
        return line

    def rest(self) -> None:
        assert self._watchdog
        self._watchdog.end_batch()

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        """End the process and remove its folder. An interrupted call may be made again."""
        self.kill()
        if self._watchdog:
            self._watchdog.close()
        self._child.wait()
        self._replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()
        scratch.remove(self.scratch)
        self._backend.workers.discard(self)


def _process_of(backend: ProcessBackend, folder: str) -> subprocess.Popen[bytes] | Fork:
    if backend.nursery is None:
        return _launch(backend.main, folder)
    from grader.runner.process.nursery import Fork

    return Fork(backend.nursery, folder, access.environment(folder))


def _launch(main: str, folder: str, orders: int = subprocess.PIPE) -> subprocess.Popen[bytes]:
    flags = "-SB" if sys.dont_write_bytecode else "-S"
    python = access.interpreter(system.executable())
    return subprocess.Popen(
        [python, flags, "-c", _BOOT.format(main), str(PACKAGE.parent)],
        stdin=orders,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=folder,
        env=access.environment(folder),
        start_new_session=True,  # no terminal to write to
        creationflags=system.CREATION_FLAGS,
    )
