"""The worker's life: contain itself, then load programs and call them until the pipe closes.

Requests are marshalled by the parent, which is trusted. Replies are JSON, one to a line.
"""

from __future__ import annotations

import _thread
import builtins
import io
import marshal
import math
import os
import sys
import time

from grader.sandbox.worker import audit, kernel
from grader.sandbox.worker.loading import Loader, calm_libraries
from grader.values import TooBigError, encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, Iterable, NoReturn

_MAX_PRINTED = 2000
_TICK = 0.05
_sleep, _clock, _write, _exit = time.sleep, time.process_time, os.write, os._exit


class _Screen(io.TextIOBase):
    """Stands for `sys.stdout`, and keeps the start of what one call prints."""

    encoding = "utf-8"
    text = ""

    def write(self, text: str) -> int:
        if len(self.text) < _MAX_PRINTED:
            self.text += text[:_MAX_PRINTED]
        return len(text)


def serve() -> None:
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.dup(1)
    void = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(void, descriptor)

    def receive() -> Any:
        size = int.from_bytes(requests.read(8), "big")
        return marshal.loads(requests.read(size)) if size else _exit(0)

    libraries, readable, guards, call_limit, _, _, memory = receive()
    sys.path[:] = libraries
    sys.dont_write_bytecode = True
    in_place = kernel.contain(guards, readable, libraries, memory)
    worker = _Worker(replies, call_limit)
    if "audit" in guards:
        in_place.append(audit.install(readable, libraries))
    for name in [name for name in sys.modules if name.partition(".")[0] == "grader"]:
        del sys.modules[name]
    worker.send(in_place)
    while True:
        worker.run(*receive())


class _Worker:
    def __init__(self, replies: int, call_limit: float) -> None:
        self.replies = replies
        self.screen = _Screen()
        self.sent = 0
        self.busy = False
        self.files: set[str] = set()
        self.pristine = self._shared_state()
        time.sleep = lambda seconds: None  # a pause for the reader's eyes costs nothing
        _thread.start_new_thread(self._time, (_thread.get_ident(), call_limit))

    def send(self, reply: object) -> None:
        self._send(encode(reply))

    def _send(self, text: str) -> None:
        data = text.encode() + b"\n"
        while data:
            data = data[_write(self.replies, data) :]
        self.sent += 1

    def run(self, program: Any, calls: list[bytes]) -> None:
        if _thread._count() > 1 or self._shared_state() != self.pristine:
            _exit(0)  # an earlier function has spoilt this process, and the parent will start another
        self.send(["ready"])
        self.busy = True
        self.files = {step[2].co_filename for step in program[1]}
        sys.setrecursionlimit(1000)
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self.screen, _Screen()
        function = Loader(self._attempt).load(program)
        self.send(["loaded"])
        for call in calls:
            self._call(function, call)
        self.busy = False

    def _shared_state(self) -> list[object]:
        return [list(map(id, vars(builtins).values())), list(map(id, vars(math).values())), sys.gettrace()]

    def _attempt(self, rank: int, action: Callable[[], object]) -> bool:
        self.send(["step", rank])
        try:
            action()
        except BaseException as error:
            self.send(["failed", rank, *self._describe(error)])
            return False
        return True

    def _call(self, function: Callable[..., object], call: bytes) -> None:
        arguments = marshal.loads(call)
        self.screen.text = ""
        calm_libraries()
        value, failure = "null", None
        try:
            value = encode(function(*arguments))
        except BaseException as error:
            failure = self._describe(error)
        try:
            touched = marshal.dumps(arguments, 2) != call
        except ValueError:
            touched = True
        if not (touched or failure or self.screen.text):
            return self._send(f"[{value}]")
        try:
            after = encode(arguments if touched else None)
        except Exception:
            after = "[null]"
        self._send(f"[{value},{encode(failure)},{after},{encode(self.screen.text)}]")

    def _describe(self, error: BaseException) -> list[object]:
        frames, trace = [], error.__traceback__
        while trace:
            frames.append((trace.tb_frame, trace.tb_lineno))
            trace = trace.tb_next
        if isinstance(error, (MemoryError, TooBigError)):
            kernel.release_reserve()
            self._stop("memoire" if isinstance(error, MemoryError) else "taille", frames)
        try:
            message = str(error)[:500]
        except BaseException:
            message = ""
        return [type(error).__name__[:80], message, self._own(frames)]

    def _own(self, frames: Iterable[tuple[FrameType, int]]) -> list[list[object]]:
        lines = [[frame.f_code.co_filename, line or 0] for frame, line in frames]
        return [line for line in lines if line[0] in self.files][-20:]

    def _stop(self, why: str, frames: Iterable[tuple[FrameType, int]]) -> NoReturn:
        """Unlike an exception, this cannot be swallowed by a bare `except:`."""
        self.send(["stopped", why, self._own(frames), self.screen.text])
        _exit(0)

    def _time(self, main: int, limit: float) -> None:
        """Stop a call that has used up its processor time. Importing a library does not count."""
        seen, start = -1, 0.0
        while True:
            _sleep(_TICK)
            if self.sent != seen or not self.busy:
                seen, start = self.sent, _clock()
                continue
            frames: list[tuple[FrameType, int]] = []
            frame: FrameType | None = sys._current_frames()[main]
            while frame:
                frames.append((frame, frame.f_lineno))
                frame = frame.f_back
            if any("importlib._bootstrap" in frame.f_code.co_filename for frame, _ in frames):
                self._send("")
            elif _clock() - start > limit:
                self._stop("temps", reversed(frames))
