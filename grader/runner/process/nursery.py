"""Start a class's workers as forks of one process, which is four times cheaper than a new Python.

That process has loaded a worker's code, and is never sent a copy, so each fork starts clean. It
puts up its own guards, as any worker does. This is for Linux alone.
"""

from __future__ import annotations

import contextlib
import marshal
import os
import signal
import socket
import sys

from grader.runner.process import child

assert sys.platform == "linux"

_MAX_ORDER = 2**16


class Fork:
    """A worker's process, with what `subprocess.Popen` would give of it.

    `nursery` is the socket to the process that runs `main`. Several processes may share it.
    """

    def __init__(self, nursery: socket.socket, folder: str, environment: dict[str, str]) -> None:
        self._nursery = nursery
        (their_input, requests), (replies, their_output) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(requests, "wb"), os.fdopen(replies, "rb")
        pipes = [their_input, their_output]
        try:
            socket.send_fds(nursery, [marshal.dumps((folder, environment))], pipes)
        finally:
            os.close(their_input)
            os.close(their_output)
        self.pid = int(self.stdout.readline() or 0)
        if not self.pid:
            raise OSError("the nursery has ended")
        self._is_ours = True  # until it is released, its number is given to no other process

    def kill(self) -> None:
        if self._is_ours:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> None:
        """Wait until it has let go of its pipe, once it is killed, then release it."""
        if self._is_ours:
            self.stdout.read()
            self._is_ours = False
            with contextlib.suppress(OSError):
                self._nursery.send(marshal.dumps(self.pid))


def main() -> None:
    """Fork for each order that comes with pipes. Any other names a fork that is released."""
    orders = socket.socket(fileno=0)
    while True:
        order, pipes, _, _ = socket.recv_fds(orders, _MAX_ORDER, 2)
        if not order:
            os._exit(0)
        if not pipes:
            os.waitpid(marshal.loads(order), 0)
        elif os.fork() == 0:
            orders.detach()  # its descriptor is about to be a pipe
            _become_a_worker(pipes, *marshal.loads(order))
        for pipe in pipes:
            os.close(pipe)


def _become_a_worker(pipes: list[int], folder: str, environment: dict[str, str]) -> None:
    try:
        for number, pipe in enumerate(pipes):
            os.dup2(pipe, number)
            os.close(pipe)
        os.setsid()
        os.chdir(folder)
        os.environ.update(environment)
        os.write(1, b"%d\n" % os.getpid())
        child.main()
    finally:
        os._exit(1)
