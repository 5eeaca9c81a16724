"""Bound a batch of calls by the work that it does, which is the same on every machine.

Code that `instrument.limits` has rewritten calls what is here. It is stopped for one of two
reasons: it has used up the batch's turns, and is only known to be slow; or one loop has worked for
long without getting any closer to its end, and is taken for endless.
"""

from __future__ import annotations

import sys

from grader.worker.meter import TurnCounter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence

    Readings = Sequence[Callable[[], Any]]

COUNT_TURN, COUNT_CALL, REPORT = "__count_turn__", "__count_call__", "__report__"
OWN_COUNTER = "__turns_"  # how the name of a loop's own counter starts
TURNS_BETWEEN_REPORTS = 1024

# Slow code shows on small cases first: a call may take this many times the work of an earlier one.
_MAX_GROWTH = 1000
_ITEMS_COPIED_IN_A_TURN = 16
_BITS_IN_AN_ITEM = 32
_FAR = float("inf")


class WorkLimit:
    """The counters of one batch, with the limits of an `Allowance`. `stop` ends the worker."""

    def __init__(
        self, stop: Callable[[str], object], turns: int, calls: int, patience: int
    ) -> None:
        self._stop = stop
        self._turns = TurnCounter(turns, lambda: stop("lenteur"))
        self._calls = TurnCounter(calls, lambda: stop("lenteur"))
        self._granted = turns + calls
        self._patience = patience
        self._spent_before_this_call = 0
        self._loops: dict[tuple[int, int], _Loop] = {}
        self.builtins = {
            COUNT_TURN: self._turns.count,
            COUNT_CALL: self._calls.count,
            REPORT: self._report,
            "locals": _own_variables,
        }

    @property
    def spent(self) -> int:
        return self._granted - self._turns.turns_left - self._calls.turns_left

    def end_call(self) -> None:
        """Forget the call's loops, and be more patient with later calls if this one worked long."""
        spent = self.spent
        self._patience = max(self._patience, _MAX_GROWTH * (spent - self._spent_before_this_call))
        self._spent_before_this_call = spent
        self._loops.clear()

    def _report(
        self,
        turns: int,
        extra_work: int,
        frozen: Sequence[str],
        differences: Readings,
        copied: Readings,
    ) -> None:
        """Hear how far a loop is from its end, and stop it if it gets nowhere.

        `extra_work` is what each turn does in Python's own functions, which count nothing. `frozen`
        are the names in the loop's test, if nothing in its body touches them.
        """
        frame = sys._getframe(1)
        key = (id(frame), frame.f_lasti)
        if turns == TURNS_BETWEEN_REPORTS or key not in self._loops:
            self._loops[key] = _Loop(len(differences), self.spent)
        loop = self._loops[key]
        extra_work += sum(map(_size, copied)) // _ITEMS_COPIED_IN_A_TURN
        distances = list(map(_distance, differences))
        own = frame.f_code.co_varnames + frame.f_code.co_cellvars  # a callee may change a global
        has_not_moved = distances == loop.last_distances and min(distances, default=_FAR) < _FAR
        if frozen and set(frozen) <= set(own) and has_not_moved:
            self._stop("sans_fin")
        loop.advance(distances, self.spent, extra_work * TURNS_BETWEEN_REPORTS)
        if loop.work_in_vain > self._patience:
            self._stop("sur_place")


class _Loop:
    """One run of a loop, and the work that it has done since it was last closer to its end."""

    def __init__(self, differences: int, spent: int) -> None:
        self.work_in_vain = 0
        self.last_distances: list[float] = []
        self._closest = [_FAR] * differences
        self._spent = spent

    def advance(self, distances: list[float], spent: int, extra_work: int) -> None:
        closest = list(map(min, distances, self._closest))
        self.work_in_vain += spent - self._spent + extra_work
        if closest != self._closest:
            self.work_in_vain = 0
        self.last_distances, self._closest, self._spent = distances, closest, spent


def _own_variables() -> Any:
    """Replace `locals`, which a trace reads, so as to leave our counters out."""
    variables = sys._getframe(1).f_locals
    own = {name: value for name, value in variables.items() if not name.startswith(OWN_COUNTER)}
    return variables if len(own) == len(variables) else own


def _read(reading: Callable[[], Any]) -> Any:
    try:
        return reading()
    except Exception:  # a variable that has no value yet, or two texts to subtract
        return None


def _distance(difference: Callable[[], Any]) -> float:
    value = _read(difference)
    if isinstance(value, (list, str, dict, set)):
        return len(value)
    is_a_number = isinstance(value, (int, float)) and value == value
    return abs(value) if is_a_number else _FAR


def _size(reading: Callable[[], Any]) -> int:
    value = _read(reading)
    if isinstance(value, int):
        return value.bit_length() // _BITS_IN_AN_ITEM
    return len(value) if isinstance(value, (list, str, tuple, dict, set)) else 0
