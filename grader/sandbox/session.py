"""One submission's worker: send it a program and inputs, read outcomes, start another when it is spent."""

from __future__ import annotations

import itertools
import json
import marshal
import sys
from types import CodeType
from typing import Any, Iterable, NamedTuple, Sequence

from grader.files import MEGABYTE
from grader.model import Failure, Limits, Outcome, Stop
from grader.sandbox import access
from grader.sandbox.process import Process
from grader.sandbox.watchdog import Watchdog
from grader.values import revive

MAX_REPLY = 2 * MEGABYTE
MAX_BATCH_REPLIES = 8 * MEGABYTE
MAX_HUNG = 3  # top-level statements that are stopped and skipped, before the function pays for them
GUARDS = ("rlimits", "landlock", "seccomp", "audit")

_decode = json.JSONDecoder(object_hook=revive).decode


class SandboxError(Exception):
    """The worker could not be started. Never the pupil's fault."""


class Program(NamedTuple):
    """Code to load, step by step, each step in its file's namespace."""

    entry: tuple[str, str]  # a file, and the function's name in it
    steps: list[tuple[str, CodeType, CodeType | None]]  # a file, code, and code to try if that fails
    modules: dict[str, str]  # the name that a file is imported under
    supplies: list[tuple[str, str, Program]]  # a file, a name there, and the reference to bind it to
    reference_of: str = ""  # the exercise that it solves, if it is the teacher's

    def wire(self, skipped: Iterable[int] = ()) -> tuple[object, ...]:
        steps = [(rank, *step) for rank, step in enumerate(self.steps) if rank not in skipped]
        return (
            self.entry,
            steps,
            self.modules,
            [(file, name, ref.wire()) for file, name, ref in self.supplies],
        )


class Run(NamedTuple):
    outcomes: list[Outcome]  # shorter than the inputs if a call was stopped
    load_failures: dict[int, Failure]  # by step


class Policy(NamedTuple):
    """What every worker of one command is told."""

    limits: Limits
    libraries: list[str]
    readable: list[str]
    guards: Sequence[str] = GUARDS

    @classmethod
    def hiding(cls, secrets: Iterable[object], limits: Limits) -> Policy:
        libraries = access.library_path()
        return cls(limits, libraries, access.readable(libraries, map(str, secrets)))


class _StoppedError(Exception):
    def __init__(self, failure: Failure, printed: str = "") -> None:
        self.outcome = Outcome(failure=failure, printed=printed)


class Sandbox:
    """Use as a context manager. `started` is a worker begun early, while the caller was still importing."""

    def __init__(self, policy: Policy, started: Process | None = None) -> None:
        self._guards: list[str] = []
        self._policy = policy
        self._process = started
        self._watchdog: Watchdog | None = None
        self._held: set[str] = set()
        self._hung: dict[CodeType, Failure] = {}
        self._batches = itertools.count(1)
        self._budget = 0

    def __enter__(self) -> Sandbox:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        process, watchdog = self._process, self._watchdog
        self._process = self._watchdog = None
        self._held = set()
        try:
            if watchdog:
                watchdog.close()
        finally:
            if process:
                process.close()

    def missing_guards(self) -> list[str]:
        """Those of Linux's kernel that this machine could not put in place."""
        self.run(Program(("", ""), [], {}, []), [])
        return [guard for guard in self._policy.guards if guard not in self._guards and sys.platform == "linux"]

    def forget(self, exercise: str) -> None:
        """Make sure that the next run is in a process which never held this exercise's reference."""
        if exercise in self._held:
            self.close()

    def run(self, program: Program, inputs: Iterable[Sequence[Any]], shared: bool = False) -> Run:
        """Load the program anew and call it on each input. Equal strings are distinct objects unless `shared`."""
        # Version 2 of marshal keeps no identity; later ones keep that of interned strings.
        calls = [marshal.dumps(list(arguments), 4 if shared else 2) for arguments in inputs]
        while True:
            hung = {rank: self._hung[step[1]] for rank, step in enumerate(program.steps) if step[1] in self._hung}
            self._send((program.wire(hung), calls))
            self._held.update(reference.reference_of for _, _, reference in program.supplies)
            quotable = not self._held
            run = self._read_batch(program, len(calls))
            if run:
                outcomes = (
                    run.outcomes if quotable else [o._replace(printed="") if o.printed else o for o in run.outcomes]
                )
                return Run(outcomes, {**run.load_failures, **hung})

    def _read_batch(self, program: Program, count: int) -> Run | None:
        """None if a top-level statement had to be stopped: the batch is to be run again without it."""
        run, step = Run([], {}), None
        try:
            while (reply := self._read())[0] != "loaded":
                step = range(len(program.steps))[reply[1]]
                if reply[0] == "failed":
                    run.load_failures[step] = _failure(*reply[2:])
                else:
                    run.load_failures.pop(step, None)
            step = None
            while len(run.outcomes) < count:
                run.outcomes.append(_outcome(*self._read()))
        except (_StoppedError, TypeError, ValueError, IndexError) as error:
            self.close()
            stopped = error.outcome if isinstance(error, _StoppedError) else Outcome(failure=Failure(Stop.CRASH))
            if (
                step is not None
                and stopped.failure
                and len(self._hung) < MAX_HUNG
                and program.steps[step][1] not in self._hung
            ):
                self._hung[program.steps[step][1]] = stopped.failure
                return None
            run.outcomes.append(stopped)
        if self._watchdog:
            self._watchdog.batch = 0
        return run

    def _send(self, request: object) -> None:
        """Hand a request to a sound worker. One that an earlier function has spoilt is replaced."""
        for _ in ("this worker", "a new one"):
            try:
                if not self._watchdog:
                    self._start()
                if self._exchange(request) == ["ready"]:
                    return
            except (OSError, _StoppedError):
                pass
            self.close()
        raise SandboxError("le processus isolé qui exécute les copies n'a pas pu démarrer")

    def _start(self) -> None:
        self._process = self._process or Process()
        policy = self._policy
        self._watchdog = Watchdog(self._process, policy.limits)
        bounds = (policy.libraries, policy.readable, list(policy.guards), *policy.limits)
        self._guards = self._exchange(bounds)

    def _exchange(self, request: Any) -> list[Any]:
        assert self._process and self._watchdog
        self._watchdog.batch = next(self._batches)
        self._budget = MAX_BATCH_REPLIES
        data = marshal.dumps(request)
        self._process.requests.write(len(data).to_bytes(8, "big") + data)
        self._process.requests.flush()
        return self._read()

    def _read(self) -> list[Any]:
        """The next reply. Pupils' code can write to the pipe too, so nothing in it is trusted."""
        assert self._process and self._watchdog
        line = b"\n"
        while line == b"\n":  # an empty line says that a library is still being imported
            line = self._process.replies.readline(MAX_REPLY)
            self._watchdog.replies += 1
            self._budget -= len(line) + 16
            if self._budget < 0 or len(line) == MAX_REPLY:
                raise _StoppedError(Failure(Stop.SIZE))
        try:
            reply = _decode(line.decode("ascii"))
            if type(reply) is not list or (line.count(b"[") > 60 and _depth(line) > 200):
                raise ValueError
            if reply[:1] == ["stopped"]:
                _, kind, frames, printed = reply
                raise _StoppedError(_failure(Stop(kind), "", frames), str(printed))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise _StoppedError(Failure(self._watchdog.stop or Stop.CRASH)) from None
        return reply


def _depth(line: bytes) -> int:
    """How deep the brackets of a JSON text go, outside its strings."""
    outside = b"".join(line.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    return max(itertools.accumulate((byte == 91) - (byte == 93) for byte in outside))


def _failure(kind: str, message: object, frames: list[Any]) -> Failure:
    lines = tuple((str(key), int(str(line))) for key, line in frames[-20:])
    return Failure(kind if isinstance(kind, Stop) else str(kind)[:80], str(message)[:500], lines)


def _outcome(value: Any, failure: Any = None, after: Any = None, printed: object = "") -> Outcome:
    return Outcome(value, _failure(*failure) if failure else None, after and list(after), str(printed)[:2000])
