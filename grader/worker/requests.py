"""Serve a request: load its program, make its calls, and write the replies of `protocol`."""

from __future__ import annotations

import _thread
import sys
import time

from grader.model.values import TooBigError, encode
from grader.worker.calling import Call, describe, frames_of, own_frames
from grader.worker.loading import Loader, skip_niceties
from grader.worker.meter import TurnMeter
from grader.worker.playing import IdleKeyboard, IdleScreen, Performance, Screen
from grader.worker.trying import TrialRun
from grader.worker.work import WorkLimit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, Iterable, NoReturn

_MAX_PRINTED = 2000
_TICK = 0.05
# Code that takes so many turns is bounded by its work, and not by the clock.
_TURNS_FOR_A_SIGN_OF_LIFE = 100_000
# IPython's depth, so that what runs in any class runs here. Older Pythons overflow Windows' stack.
_DEPTH = 1050 if sys.platform == "win32" and sys.version_info < (3, 11) else 3000
_DEPTH_ONCE_WRONG = 1000
_clock = time.process_time  # bound now, since pupils' code could replace it


class Stopped(BaseException):
    """The running code must be left, in a worker that cannot simply exit."""


class Executor:
    """What serves the requests of one worker.

    `write` sends reply lines. `end` ends the running code, in a way that it cannot catch. `silence`
    and `duration` are those of `Limits`.
    """

    def __init__(
        self,
        write: Callable[[bytes], object],
        end: Callable[[], object],
        silence: float,
        duration: float,
    ) -> None:
        self._write = write
        self._end = end
        self._screen = IdleScreen(_MAX_PRINTED)
        self._blocks: set[str] = set()
        self._writing = _thread.RLock()  # the clock may speak from another thread
        self._max_silence, self._max_duration = silence, duration
        self._silence = self._duration = 0.0
        self._work = WorkLimit(self._stop_here, 0, 0, 0)
        self._work_at_last_sign = 0
        self.is_busy = False
        self._reserve = bytes(2**20)  # freed to have the memory to say that there is none left

    def serve(self, request: dict[str, Any]) -> None:
        """Load the request's program, then make its batch of calls or its trials."""
        program = request["program"]
        self.is_busy = True
        self._silence = self._duration = self._work_at_last_sign = 0
        if "allowance" in request:
            self._work = WorkLimit(self._stop_here, **request["allowance"])
        self._blocks = {step["code"].co_filename for step in program["steps"]}
        sys.setrecursionlimit(_DEPTH)
        sys.stdin, sys.stdout, sys.stderr = IdleKeyboard(), self._screen, Screen(0)
        skip_niceties()
        loader = Loader(program, self._run_step, TurnMeter(), self._work.builtins)
        self.reply("ready")  # what fails before this is not the pupil's
        serve = self._serve_trials if "candidates" in request else self._serve_batch
        serve(loader, request)
        self.is_busy = False

    def _serve_batch(self, loader: Loader, request: dict[str, Any]) -> None:
        loader.stage.renews_its_tables = request["program"]["setting"]["renews_its_tables"]
        function = loader.load()
        self.reply("loaded")
        for arguments in request["calls"]:
            self._call(function, arguments, loader)

    def _serve_trials(self, loader: Loader, request: dict[str, Any]) -> None:
        trials = TrialRun(loader, request, self._send)
        self.reply("loaded")
        trials.run()
        self.reply("spent", turns=trials.spent)

    def reply(self, kind: str, **fields: object) -> None:
        self._send_fields(kind, **{name: encode(field) for name, field in fields.items()})

    def _send_fields(self, kind: str, **encoded: str) -> None:
        fields = "".join(f',"{name}":{text}' for name, text in encoded.items())
        self._send(f'{{"kind":"{kind}"{fields}}}')

    def _send(self, line: str) -> None:
        with self._writing:
            self._write(line.encode() + b"\n")
        self._silence = 0.0

    def _run_step(self, rank: int, action: Callable[[], object]) -> bool:
        self.reply("step", rank=rank)
        try:
            action()
        except BaseException as error:
            self.reply("failed", rank=rank, failure=self._failure(error))
            return False
        return True

    def _call(self, function: Any, arguments: bytes, loader: Loader) -> None:
        questions = loader.questions
        self._screen.text = ""
        loader.before_a_call()
        call = Call(function, arguments, loader.stage)
        self._work.end_call()
        if isinstance(call.error, RecursionError):  # it would go as deep on every other case
            sys.setrecursionlimit(_DEPTH_ONCE_WRONG)
        if call.error is None and not (call.after or self._screen.text or questions):
            self._send(f'{{"kind":"called","value":{call.value}}}')
            return
        self._send_fields(
            "called",
            value=call.value,
            failure=encode(None if call.error is None else self._failure(call.error)),
            after=call.after or "null",
            printed=encode(self._screen.text),
            question=encode(questions[0] if questions else None),
        )

    def _failure(self, error: BaseException) -> dict[str, object]:
        """Describe an exception, or stop the worker if it shows that a limit was passed."""
        if isinstance(error, Stopped):
            raise error
        if isinstance(error, MemoryError):
            self._reserve = b""
            self.stop("memoire", frames_of(error))
        if isinstance(error, TooBigError):
            self.stop("taille", frames_of(error))
        return describe(error, self._blocks)

    def stop(self, why: str, frames: Iterable[tuple[FrameType, int]]) -> None:
        """Say why and where the running code is stopped, then end it."""
        command = Performance.rank
        frames_shown = own_frames(frames, self._blocks)
        self.reply(
            "stopped", why=why, frames=frames_shown, printed=self._screen.text, command=command
        )
        self._end()

    def _stop_here(self, why: str) -> None:
        sys.setrecursionlimit(sys.getrecursionlimit() + 50)  # to say so, however deep it is
        self.stop(why, stack_of(sys._getframe()))

    def watch(self, thread: int, sleep: Callable[[float], object]) -> NoReturn:
        """Count processor time, from another thread than the one that runs the code."""
        now = _clock()
        while True:
            sleep(_TICK)
            before, now = now, _clock()
            self.tick(now - before, stack_of(sys._current_frames().get(thread)))

    def tick(self, seconds: float, frames: list[tuple[FrameType, int]]) -> None:
        """As a last resort, stop code that takes time where no work is counted."""
        if not self.is_busy:
            return
        self._silence += seconds
        self._duration += seconds
        is_importing = any("importlib._bootstrap" in each.f_code.co_filename for each, _ in frames)
        if is_importing or self._work.spent - self._work_at_last_sign > _TURNS_FOR_A_SIGN_OF_LIFE:
            self._work_at_last_sign = self._work.spent
            self._send("")
        if self._silence > self._max_silence or self._duration > self._max_duration:
            self.stop("temps", frames)


def stack_of(frame: FrameType | None) -> list[tuple[FrameType, int]]:
    """Return a frame and its callers, each with its line, from the outermost."""
    frames = []
    while frame:
        frames.append((frame, frame.f_lineno))
        frame = frame.f_back
    return frames[::-1]
