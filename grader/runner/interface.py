"""What a back end provides. The engine is given one, and knows no more of it than this."""

from __future__ import annotations

from typing import Any, Protocol, Sequence

from grader.common.record import NamedTuple
from grader.model.exercise import Limits
from grader.model.outcome import Stop


class RunnerError(Exception):
    """A worker could not be started. It is never the pupil's fault."""


class Policy(NamedTuple):
    """What every worker of one command is held to."""

    limits: Limits
    hidden: tuple[str, ...] = ()  # folders that it must not read, even among the libraries


class Backend(Protocol):
    """A way to start workers: as processes, or in WebAssembly."""

    @property
    def is_webassembly(self) -> bool:
        """Tell whether its Python is WebAssembly, with few libraries and 32-bit NumPy integers."""

    @property
    def guards(self) -> Sequence[str]:
        """Name what contains its workers. Two back ends that may differ on a copy differ here."""

    def start(self, policy: Policy) -> Worker:
        """Return a new worker, or raise `OSError`."""

    def interrupt(self) -> None:
        """End every worker at once. Threads that use this back end get `KeyboardInterrupt`."""


class Worker(Protocol):
    """One interpreter, which serves one copy."""

    @property
    def reads_bytecode(self) -> bool:
        """Tell whether it is the same Python as the grader's."""

    @property
    def stop(self) -> Stop | None:
        """Return why the back end ended it, if it did."""

    @property
    def missing_guards(self) -> Sequence[str]:
        """Return the guards that this system should have, and that could not be put in place."""

    def send(self, request: dict[str, Any]) -> None:
        """Hand it a request. Its limits start to count."""

    def read(self, size: int) -> bytes:
        """Return its next reply line, cut at `size` bytes, or nothing once it has ended."""

    def rest(self) -> None:
        """Stop counting its limits, as all the replies have been read."""

    def close(self) -> None:
        """End it, and leave nothing of it behind."""
