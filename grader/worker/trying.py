"""Try the candidates that one program holds behind switches, each on a few calls."""

from __future__ import annotations

from grader.model.values import TooBigError
from grader.worker.calling import Call
from grader.worker.loading import Loader
from grader.worker.meter import FUEL_TO_LOAD
from grader.worker.playing import print_in_a_session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

ENDLESS = "Endless"  # the error of a call that has run out of fuel
_FUEL_BETWEEN_WRITES = 20_000  # a write costs more than a small call


def _failed(error: str, value: str = "null") -> str:
    name = error if error.isidentifier() and error.isascii() else "Error"
    return f'{{"kind":"tried","error":"{name}","value":{value}}}'


class TrialRun:
    """`request` is a `protocol.Trials`. `send` writes reply lines."""

    def __init__(self, loader: Loader, request: dict[str, Any], send: Callable[[str], object]):
        self.spent = 0
        self._loader = loader
        self._request = request
        self._send = send
        self._replies: list[str] = []
        self._fuel_given = 0  # since the last write
        for names in request["switches"]:
            loader.builtins.update(dict.fromkeys(names, False))
        loader.builtins["print"] = print_in_a_session
        self._function = loader.load()

    def run(self) -> None:
        for candidate in self._request["candidates"]:
            self._switch(candidate, True)
            self._try()
            self._switch(candidate, False)
        self._write()

    def _write(self) -> None:
        self._send("\n".join(self._replies))
        self._replies, self._fuel_given = [], 0

    def _switch(self, candidate: tuple[int, ...], state: bool) -> None:
        for edit in candidate:
            for name in self._request["switches"][edit]:
                self._loader.builtins[name] = state

    def _try(self) -> None:
        fuel = self._refill(FUEL_TO_LOAD) if self._request["reloads"] else 0
        if fuel:
            self._function = self._loader.reload()
            self.spent += fuel - self._loader.meter.left
        error = ""
        for call in self._request["calls"]:
            if error and self._request["stops_at_an_error"]:
                self._replies.append(_failed(error))
            else:
                error = self._call(**call)

    def _refill(self, fuel: int) -> int:
        fuel = max(0, min(fuel, self._request["budget"] - self.spent))
        self._loader.meter.refill(fuel)
        return fuel

    def _call(self, arguments: bytes, fuel: int, room: int) -> str:
        """Reply, and give the error's name if there is one."""
        self._fuel_given += fuel
        if self._fuel_given > _FUEL_BETWEEN_WRITES or self._request["is_careful"]:
            self._write()
            self._fuel_given = fuel
        meter = self._loader.meter
        fuel = self._refill(fuel)
        self._loader.before_a_call()
        call = Call(self._function, arguments, self._loader.stage, room)
        self.spent += fuel - meter.left
        if self._request["counts_results"]:
            self.spent += (len(call.value) + len(call.after)) // 4
        if isinstance(call.error, TooBigError):
            self.spent += room
        if meter.left and call.error is None:
            after = call.after or "null"
            self._replies.append(f'{{"kind":"tried","value":{call.value},"after":{after}}}')
            return ""
        error = type(call.error).__name__[:80] if meter.left else ENDLESS
        self._replies.append(_failed(error, call.value if meter.left else "null"))
        return error
