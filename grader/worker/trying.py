"""Try the candidates that one program holds behind switches, each on a few calls."""

from __future__ import annotations

from grader.model.values import TooBigError, unpack
from grader.worker.calling import Call
from grader.worker.loading import Loader
from grader.worker.meter import TURN_LIMIT_TO_LOAD
from grader.worker.playing import print_in_a_session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

ENDLESS = "Endless"  # the error of a call that has run out of turns
_TURNS_BETWEEN_WRITES = 20_000  # a write costs more than a small call
_CHARACTERS_IN_A_TURN = 4  # of a result that is written down


class TrialRun:
    """The running of one `protocol.Trials`. `send` writes reply lines."""

    def __init__(self, loader: Loader, request: dict[str, Any], send: Callable[[str], object]):
        self.spent = 0
        self._loader = loader
        self._request = request
        self._send = send
        self._calls = [
            (call["arguments"], call["turn_limit"], call["room"], unpack(call["arguments"]))
            for call in request["calls"]
        ]
        self._replies: list[str] = []
        self._turns_granted = 0  # since the last write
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

    def _switch(self, candidate: tuple[int, ...], state: bool) -> None:
        for edit in candidate:
            for name in self._request["switches"][edit]:
                self._loader.builtins[name] = state

    def _write(self) -> None:
        self._send("\n".join(self._replies))
        self._replies, self._turns_granted = [], 0

    def _try(self) -> None:
        turn_limit = self._refill(TURN_LIMIT_TO_LOAD) if self._request["reloads"] else 0
        if turn_limit:
            self._function = self._loader.reload()
            self.spent += turn_limit - self._loader.meter.turns_left
        error = ""
        for call in self._calls:
            if error and self._request["stops_at_an_error"]:
                self._replies.append(_failed(error))
            else:
                error = self._call(*call)

    def _refill(self, turn_limit: int) -> int:
        """Grant a call its turns, within what is left of the budget, and return how many."""
        left = self._request["budget"] - self.spent
        if turn_limit > left:
            turn_limit = max(0, left)
        self._loader.meter.refill(turn_limit)
        return turn_limit

    def _call(self, arguments: bytes, turn_limit: int, room: int, unpacked: object) -> str:
        """Make one call and note its reply. Return the name of its error, or nothing."""
        self._turns_granted += turn_limit
        if self._turns_granted > _TURNS_BETWEEN_WRITES or self._request["is_careful"]:
            self._write()
            self._turns_granted = turn_limit
        turn_limit = self._refill(turn_limit)
        self._loader.before_a_call()
        call = Call(self._function, arguments, self._loader.stage, room, unpacked)
        turns_left = self._loader.meter.turns_left
        self.spent += turn_limit - turns_left
        if self._request["counts_results"]:
            self.spent += (len(call.value) + len(call.after)) // _CHARACTERS_IN_A_TURN
        if turns_left and call.error is None:
            after = call.after or "null"
            self._replies.append(f'{{"kind":"tried","value":{call.value},"after":{after}}}')
            return ""
        if isinstance(call.error, TooBigError):
            self.spent += room
        error = type(call.error).__name__[:80] if turns_left else ENDLESS
        self._replies.append(_failed(error, call.value if turns_left else "null"))
        return error


def _failed(error: str, value: str = "null") -> str:
    name = error if error.isidentifier() and error.isascii() else "Error"
    return f'{{"kind":"tried","error":"{name}","value":{value}}}'
