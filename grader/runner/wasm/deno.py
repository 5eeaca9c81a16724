"""The back end whose WebAssembly workers run under Deno, with no permission.

A host is one Deno process, which runs `typescript/wasm/deno.ts`. It keeps the compiled WebAssembly
from one worker to the next. Each message is a frame: its length on four bytes, then its bytes.
"""

from __future__ import annotations

import contextlib
import itertools
import json
import subprocess
import threading
from typing import Mapping, Sequence

from grader.common.record import NamedTuple
from grader.runner.interface import Policy
from grader.runner.wasm.worker import Replies, WasmWorker

_FLAGS = ("--no-prompt", "--no-config", "--no-remote", "--no-npm", "--no-lock", "--quiet")
# What each guard adds to the command. A test takes them away, to see its canary get through.
GUARDS = {
    "permissions": ["--deny-read", "--deny-write", "--deny-net", "--deny-env", "--deny-run"],
    "no_eval": ["--v8-flags=--disallow-code-generation-from-strings"],
}


class Launch(NamedTuple):
    """What a host is started from."""

    deno: str
    script: str
    environment: Mapping[str, str]
    parts: Mapping[str, bytes]  # those of `typescript/parts.ts`


class DenoBackend:
    """A back end that gives each thread its own host, so that a host sees one copy at a time.

    Use it as a context manager.
    """

    is_webassembly = True
    guards = tuple(GUARDS)

    def __init__(self, launch: Launch, flags: Sequence[str] | None = None) -> None:
        self.interrupted = False
        self._launch = launch
        if flags is None:
            flags = [flag for guard in GUARDS.values() for flag in guard]
        self._flags = flags
        self._hosts: dict[int, Host] = {}
        self._names = itertools.count()
        self._lock = threading.Lock()

    def __enter__(self) -> DenoBackend:
        return self

    def __exit__(self, *exception: object) -> None:
        for host in self._hosts.values():
            host.close()

    def start(self, policy: Policy) -> WasmWorker:
        thread = threading.get_ident()
        with self._lock:
            if self.interrupted:
                raise KeyboardInterrupt
            if thread not in self._hosts or self._hosts[thread].is_closed:
                self._hosts[thread] = Host(self._launch, self._flags)
        connection = _Connection(self, self._hosts[thread], str(next(self._names)))
        return WasmWorker(connection, policy.limits)

    def interrupt(self) -> None:
        with self._lock:
            self.interrupted = True
            for host in self._hosts.values():
                host.kill()


class _Connection:
    def __init__(self, backend: DenoBackend, host: Host, name: str) -> None:
        self._backend = backend
        self._host = host
        self._name = name

    def ask(self, request: bytes, bounds: dict[str, float]) -> Replies:
        """Send a request. A host that had to stop a worker is closed: that memory may remain."""
        order = {"order": "ask", "name": self._name, "bounds": bounds}
        try:
            replies = self._host.call(order, request)
        except BaseException:
            self._host.close()
            if self._backend.interrupted:
                raise KeyboardInterrupt from None
            raise
        if replies.stop:
            self._host.close()
        return replies

    def close(self) -> None:
        try:
            self._host.call({"order": "close", "name": self._name})
        except OSError:
            self._host.close()


class Host:
    """One Deno process, and the pipes to it."""

    def __init__(self, launch: Launch, flags: Sequence[str] = ()) -> None:
        self._process = subprocess.Popen(
            [launch.deno, "run", *_FLAGS, *flags, launch.script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=launch.environment,
            start_new_session=True,  # no terminal to write to
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self.is_closed = False
        self._parts: Mapping[str, bytes] | None = launch.parts

    def call(self, order: Mapping[str, object], data: bytes = b"") -> Replies:
        """Send an order and wait for its answer. The first call also sends the parts."""
        if self.is_closed:
            raise OSError("the host was closed")
        if self._parts:
            parts, self._parts = self._parts, None
            self._send(json.dumps(list(parts)).encode(), *parts.values())
        self._send(json.dumps(order).encode(), data)
        return Replies(self._receive(), self._receive().decode())

    def _send(self, *frames: bytes) -> None:
        for frame in frames:
            self._requests.write(len(frame).to_bytes(4, "big"))
            self._requests.write(frame)
        self._requests.flush()

    def _receive(self) -> bytes:
        size = self._replies.read(4)
        if len(size) < 4:
            raise OSError("the host has ended")
        return self._replies.read(int.from_bytes(size, "big"))

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self.is_closed = True
        self.kill()
        self._process.wait()
        self._replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()
