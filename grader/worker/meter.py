"""What metered code calls: it counts turns and calls, and refuses values that would be huge.

Seconds and bytecodes differ between machines and Pythons. Turns do not.
"""

from __future__ import annotations

import marshal
import sys
from itertools import chain, islice, repeat

from grader.model.values import TooBigError, encode
from grader.worker.playing import SUPPLIED, InputCalled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

# The names under which metered code finds the meter's functions.
TURN = "__turn__"
THROUGH, SEARCHED = "__through__", "__searched__"
SMALL, PLUS, TIMES, POWER = "__small__", "__plus__", "__times__", "__power__"
FACTOR, EXPONENT, POW_ARGUMENTS = "__factor__", "__exponent__", "__pow_arguments__"
CHECK_CYCLE = "__check_cycle__"
ROW, TRACED = "__row__", "__traced__"
NOTE_A_TERM, NOTED_TERMS = "__term__", "__terms__"

TURN_LIMIT_TO_LOAD = 200_000

_SEQUENCES = {list, str, tuple}
_SIZED = {*_SEQUENCES, range}
_ITERABLES = {*_SIZED, set, dict}
_MIN_ROOM = 1000  # items of a sequence, or bytes of a number
_HUGE = 256**_MIN_ROOM
_COPIED_IN_A_TURN = 50
_MAX_ROWS = 300
_TURNS_FOR_A_CHECK = 20
_BYTES_CHECKED_IN_A_TURN = 20
_ROOM_IN_A_CELL = 200
_MAX_NOTES, _MAX_VALUES_OF_A_TERM = 1500, 40  # in one call


class Cycle(Exception):
    """A loop is back to where it was, so it never ends."""


class _EnoughRows(BaseException):
    pass


class TurnCounter:
    """Turns that are counted down at the speed of C, one for each call to `count`.

    Once none is left, `count` calls `when_spent`.
    """

    def __init__(self, turn_limit: int, when_spent: Callable[[], object]) -> None:
        self.turns = repeat(True, turn_limit)
        self.count = chain(self.turns, iter(when_spent, True)).__next__

    @property
    def turns_left(self) -> int:
        return self.turns.__length_hint__()


class TurnMeter:
    """The built-in functions that metered code calls. Once no turn is left, every turn raises."""

    def __init__(self) -> None:
        self._namespaces: list[dict[str, Any]] = []
        self._rows: list[object] = []
        self._terms: dict[int, list[str]] = {}
        self._notes_left = _MAX_NOTES
        self._classes: list[str] | None = None
        self.refill(TURN_LIMIT_TO_LOAD)

    def serve(self, builtins: dict[str, Any]) -> None:
        """Add the meter's functions to these built-ins."""
        builtins.update({SMALL: self._small, PLUS: self._plus, TIMES: self._times})
        builtins.update({POWER: self._power, POW_ARGUMENTS: self._pow_arguments})
        builtins.update({FACTOR: self._factor, EXPONENT: self._exponent})
        builtins.update({ROW: self._row, TRACED: self._traced, CHECK_CYCLE: self._check_cycle})
        builtins.update({THROUGH: self._through, SEARCHED: self._searched})
        builtins.update({NOTE_A_TERM: self._note_a_term, NOTED_TERMS: self._noted_terms})
        builtins[TURN] = self._turns.__next__
        self._namespaces.append(builtins)

    def refill(self, turn_limit: int) -> None:
        """Grant that many turns anew. The largest size of a value grows with them."""
        self._room = _MIN_ROOM + turn_limit
        self._turns = repeat(True, turn_limit)
        for builtins in self._namespaces:
            builtins[TURN] = self._turns.__next__

    @property
    def turns_left(self) -> int:
        return self._turns.__length_hint__()

    def _small(self, value: Any) -> Any:
        if type(value) in _SIZED and len(value) > self._room:
            raise TooBigError
        return value

    def _through(self, value: Any) -> Any:
        """Count one turn for each item of a value that Python is about to go through."""
        if type(value) in _ITERABLES and value:
            next(islice(self._turns, len(value) - 1, None))
        return value

    def _searched(self, value: Any) -> Any:
        """Count a search by `in`, which takes no time on a set or a dictionary."""
        return self._through(value) if type(value) in _SEQUENCES else value

    def _plus(self, left: Any, right: Any) -> Any:
        if type(left) in _SEQUENCES:
            if len(left) > self._room:
                raise TooBigError
            self._charge(len(left))
        elif type(left) is int and left > _HUGE:
            self._charge(left.bit_length() // 8)
        return left + right

    def _charge(self, size: int) -> None:
        """Count the copying of so many items or bytes, so that a growing value costs turns."""
        if size > _MIN_ROOM:
            next(islice(self._turns, size // _COPIED_IN_A_TURN, None), None)

    def _times(self, left: Any, right: Any) -> Any:
        return left * self._factor(left, right)

    def _factor(self, left: Any, right: Any) -> Any:
        """Return the second factor, unless the product would be huge."""
        if type(left) is int:
            self._check_product(left, right)
        elif type(right) is int:
            self._check_product(right, left)
        return right

    def _check_product(self, count: int, other: Any) -> None:
        if type(other) is int:
            size = (count.bit_length() + other.bit_length()) // 8
            if size > self._room:
                raise TooBigError
            self._charge(size)
        elif type(other) in _SEQUENCES and count * len(other) > self._room:
            raise TooBigError

    def _power(self, base: Any, exponent: Any) -> Any:
        return base ** (self._exponent(base, exponent) if type(base) is int else exponent)

    def _exponent(self, base: Any, exponent: Any) -> Any:
        """Return the exponent, unless the power would be huge."""
        return self._pow_arguments(base, exponent)[1]

    def _pow_arguments(self, base: Any, exponent: Any) -> tuple[Any, Any]:
        """Return the base and the exponent, unless the power would be huge."""
        is_whole = type(base) is int and type(exponent) is int
        if is_whole and (base.bit_length() - 1) * exponent > 8 * self._room:
            raise TooBigError
        return base, exponent

    def _check_cycle(self, seen: dict[bytes, None], names: tuple[str, ...]) -> None:
        """Raise `Cycle` if the caller's variables hold what they held at an earlier turn."""
        variables = sys._getframe(1).f_locals
        try:
            state = marshal.dumps({name: variables[name] for name in names if name in variables})
        except ValueError:  # an iterator, say, which does not show where it is
            return
        if state in seen:
            self.refill(0)  # later calls are of no interest
            raise Cycle
        seen[state] = None
        cost = _TURNS_FOR_A_CHECK + len(state) // _BYTES_CHECKED_IN_A_TURN
        next(islice(self._turns, cost, None))

    def _traced(self, function: Callable[..., object], turn_limit: int) -> Callable[..., object]:
        """Return a function that gives the rows that `function` notes, however that one ends."""

        def rows_of(*arguments: object) -> list[object]:
            self._rows = []
            self.refill(turn_limit)
            try:  # noqa: SIM105, as contextlib is slow to import
                function(*arguments)
            except (Exception, _EnoughRows, InputCalled, SystemExit):
                pass
            return self._rows

        return rows_of

    def _row(self, event: str, line: int, variables: dict[str, object]) -> None:
        """Note the variables for a trace, with the attributes of `self` in its place."""
        if len(self._rows) >= _MAX_ROWS:
            raise _EnoughRows
        attributes = getattr(variables.get("self"), "__dict__", {})
        shown = {**variables, **{f"self.{name}": each for name, each in attributes.items()}}
        shown.pop("self", None)
        classes = _own_classes()
        self._rows.append([event, line, {name: _cell(shown[name], classes) for name in shown}])

    def _note_a_term(self, rank: int, value: Any) -> Any:
        """Note one of the values that a variable or an expression takes, and return it."""
        texts = self._terms.setdefault(rank, [])
        if self._notes_left and len(texts) < _MAX_VALUES_OF_A_TERM and not callable(value):
            self._notes_left -= 1
            self._classes = _own_classes() if self._classes is None else self._classes
            texts.append(_cell(value, self._classes)[:_ROOM_IN_A_CELL])
        return value

    def _noted_terms(self) -> list[object]:
        """Return the values of each term, and start anew. Those of a test are only counted."""
        terms, self._terms, self._notes_left, self._classes = self._terms, {}, _MAX_NOTES, None
        self.refill(1)  # or a call that has run out of turns would get no reply
        notes: list[object] = []
        for rank, texts in terms.items():
            counts = sorted([texts.count("true"), texts.count("false")])
            is_a_test = texts and sum(counts) == len(texts)
            notes.append([rank, [f"{counts}"] if is_a_test else sorted(set(texts))])
        return notes


def _own_classes() -> list[str]:
    """Return the teacher's and the pupil's classes, whose objects show their attributes."""
    names = [name for name in sys.modules if name.startswith((SUPPLIED, "copie_"))]
    members = [member for name in names for member in vars(sys.modules[name]).values()]
    return [x.__name__ for x in members if isinstance(x, type) and x.__module__ in names]


def _cell(value: object, classes: list[str]) -> str:
    try:
        return encode(value, _ROOM_IN_A_CELL, classes)
    except TooBigError:
        return ""
