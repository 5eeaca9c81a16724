"""Make one call on fresh arguments, and write down what it gave, raised and changed."""

from __future__ import annotations

from grader.model.values import MAX_ITEMS, Raised, encode, unpack
from grader.worker.playing import Stage, differs, play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, Collection, Iterable, Sequence

_MAX_FRAMES = 20


class Call:
    """One call, which is made as this object is built.

    `packed` holds a list of arguments, or a session's tuple of commands. `value` and `after` are
    encoded. `after` is empty if the arguments were not touched: that is seen by comparing them with
    `unpacked`, if the caller has it.
    """

    value = "null"
    after = ""
    error: BaseException | None = None

    def __init__(
        self,
        function: Callable[..., object],
        packed: bytes,
        stage: Stage,
        room: int = MAX_ITEMS,
        unpacked: object = None,
    ) -> None:
        given = unpack(packed)
        scope = stage.scope_for(function) if type(given) is tuple else None
        try:
            if scope is None:
                stage.bind(function)
                self.value = encode(function(*given), room, stage.classes)
            else:
                self.value, self.error = play(given, scope, room, stage.classes)
        except BaseException as error:
            self.error = error
        if scope is None and differs(given, unpacked or unpack(packed)):
            self.after = _encoded_arguments(given, room)


def _encoded_arguments(arguments: list[Any], room: int) -> str:
    try:
        return encode(arguments, room)
    except Exception:
        return "[null]"


def describe(error: BaseException, blocks: Collection[str]) -> dict[str, object]:
    """Return an exception as a reply's `failure`. `blocks` are those of the pupil's code."""
    try:
        message = str(error)[:500]
        helper = str(vars(error).get("raised_by_helper", ""))
    except BaseException:
        message = helper = ""
    frames = frames_of(error)
    if isinstance(error, RecursionError):
        del frames[-1:]  # it may be at the `def`, counting the call: the one before has the call
    return {
        "kind": type(error).__name__[:80],
        "message": message,
        "frames": own_frames(frames, blocks),
        "helper": helper,
        "bases": Raised.of(error).kinds[1:],
    }


def frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """Return the frames that an exception went through, each with its line."""
    frames = []
    trace = error.__traceback__
    while trace:
        frames.append((trace.tb_frame, trace.tb_lineno))
        trace = trace.tb_next
    return frames


def own_frames(
    frames: Iterable[tuple[FrameType, int]], blocks: Collection[str]
) -> Sequence[object]:
    """Return the last frames that are in the pupil's code, each as a block and a line."""
    places = [(frame.f_code.co_filename, line or 0) for frame, line in frames]
    return [place for place in places if place[0] in blocks][-_MAX_FRAMES:]
