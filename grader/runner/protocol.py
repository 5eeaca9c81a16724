"""The messages between the grader and a worker.

A request is a `Batch` or `Trials`, sent as nested dictionaries with the records' field names.
The replies are JSON objects, one to a line, whose `kind` is:

    ready                                   the worker is sound, and has loaded the teacher's code
    step      rank                          it starts to load this step
    failed    rank, failure                 that step raised
    loaded                                  the calls begin
    called    value, failure, after, printed, question      one for each call
    tried     value, and after or error     in trials, one for each call of each candidate
    spent     turns                         the trials are over
    stopped   why, frames, printed, command it went past a limit, and ends

An empty line says that a long call, or an import, is going on. Pupils' code can write to the pipe
too, so no reply is trusted: reading one that is malformed raises one of `MALFORMED`.
"""

from __future__ import annotations

import itertools
import json
import marshal
from typing import Any, Dict, Mapping, Sequence

from grader.common.record import NamedTuple
from grader.model.case import Given, Script
from grader.model.outcome import Failure, Frame, Outcome, Stop
from grader.model.runnable import Runnable
from grader.model.values import pack, revive

MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_MAX_NESTING = 300
# Version 2 of marshal keeps no identity. Later ones keep that of interned strings.
_WITHOUT_IDENTITY, _WITH_IDENTITY = 2, 4

Reply = Dict[str, Any]

_decoder = json.JSONDecoder(object_hook=revive)
decode = _decoder.decode


class Code(NamedTuple):
    """One step of a program's loading: code to run in its file's namespace."""

    rank: int
    file: str
    code: Runnable
    spare: Runnable | None  # to run if `code` fails


class Answer(NamedTuple):
    """What a reference gave on one call, in another worker."""

    value: bytes  # with the arguments that it changed; marshalled, so each use gets a fresh one
    error: str = ""


class StandIn(NamedTuple):
    """A helper that we supply. Without its `reference`, it can only look its `answers` up."""

    file: str
    name: str
    spellings: list[list[str]]  # lists of parameter names, for calls by keyword
    reference: Program | None
    answers: Mapping[str, Answer] = {}  # by `Question.key`


class Setting(NamedTuple):
    """What the teacher puts around the pupil's code."""

    name: str = ""  # the function's, in sessions and in the supplied code
    supplied: Runnable | None = None
    shared: Sequence[str] = ()  # the copy's own definitions that those see too
    files: Mapping[str, bytes] = {}
    renews_its_tables: bool = True  # the supplied ones, before each call of a batch
    is_a_subject: bool = False  # then the copy's classes are the teacher's, cut into methods


class Program(NamedTuple):
    """All that a worker needs in order to load one function."""

    exercise: str  # the one that it is meant to solve
    file: str
    function: str
    steps: list[Code]
    modules: dict[str, str]  # the name that a file is imported under, and that file
    stand_ins: Sequence[StandIn] = ()
    setting: Setting = Setting()

    @property
    def references(self) -> set[str]:
        """Return the exercises whose reference it carries."""
        return {each.reference.exercise for each in self.stand_ins if each.reference}


class Allowance(NamedTuple):
    """What a batch may do before it is stopped."""

    turns: int  # of its loops
    calls: int  # to its functions
    patience: int  # for one loop that gets no closer to its end, in turns and calls


class Batch(NamedTuple):
    """A request to call a program on each of these inputs."""

    program: Program  # `limited`
    calls: list[bytes]  # each is `packed`
    allowance: Allowance


class MeteredCall(NamedTuple):
    """One call of a trial, with its own limits."""

    arguments: bytes  # `packed`
    turn_limit: int  # the turns that it may take
    room: int  # the items that its result may have


class Trials(NamedTuple):
    """A request to make every call with each candidate: a few edits, by rank in `switches`."""

    program: Program  # metered, and with each edit behind its switches
    switches: Sequence[Sequence[str]]  # for each edit, the built-in names that turn it on
    reloads: bool  # whether each candidate needs its global variables anew
    candidates: Sequence[Sequence[int]] = ()
    calls: Sequence[MeteredCall] = ()
    budget: int = 0  # the turns that they may all take together
    is_careful: bool = False  # each reply is written at once, to show which call never ends
    stops_at_an_error: bool = False  # a candidate's later calls are then given the same error
    counts_results: bool = True  # whether writing a result down costs turns

    @classmethod
    def of(cls, program: Program, calls: Sequence[MeteredCall]) -> Trials:
        """Return the request to make these calls with a program as it is."""
        budget = sum(call.turn_limit for call in calls)
        return cls(program, (), False, [()], calls, budget, counts_results=False)


class Question(NamedTuple):
    """A call to a stand-in that had no answer for it."""

    helper: str
    key: str  # the arguments, encoded

    @property
    def arguments(self) -> list[Any]:
        return list(decode_untrusted(self.key.encode()))


def packed(given: Given, shared: bool = False) -> bytes:
    """Pack a call's arguments, or a session's commands without what they should give."""
    if isinstance(given, Script):
        return marshal.dumps(tuple((x.code, x.shows, x.prints, list(x.keys)) for x in given))
    return pack(list(given), _WITH_IDENTITY if shared else _WITHOUT_IDENTITY)


def as_message(record: Any, reads_bytecode: bool) -> Any:
    """Return a record as plain data: a worker starts faster without the classes."""
    if isinstance(record, Runnable):
        return record.bytecode if reads_bytecode else record.portable
    if hasattr(record, "_asdict"):
        record = record._asdict()
    if isinstance(record, dict):
        return {name: as_message(field, reads_bytecode) for name, field in record.items()}
    if isinstance(record, list) and not (record and isinstance(record[0], bytes)):
        return [as_message(item, reads_bytecode) for item in record]
    return record


def decode_untrusted(line: bytes) -> Any:
    """Decode JSON that pupils' code may have written, or raise one of `MALFORMED`."""
    if line.count(b"[") > _MAX_NESTING and _depth(line) > _MAX_NESTING:
        raise ValueError("nested too deeply")
    return _decoder.raw_decode(line.decode("ascii"))[0]


def _depth(line: bytes) -> int:
    """Return how deep the brackets of a JSON text go, outside its strings."""
    unescaped = line.replace(b"\\\\", b"").replace(b'\\"', b"")
    outside = b"".join(unescaped.split(b'"')[::2])
    moves = {ord("["): 1, ord("]"): -1}
    return max(itertools.accumulate(moves.get(byte, 0) for byte in outside))


def outcome_of(reply: Reply) -> Outcome:
    """Read a `called` reply, which has only its kind and its value when all went well."""
    if len(reply) == 2:
        return Outcome(reply["value"])
    failure, after = reply["failure"], reply["after"]
    return Outcome(
        reply["value"],
        failure_of(failure) if failure else None,
        list(after) if after else None,
        _text(reply["printed"], 2000),
    )


def trial_of(reply: Reply) -> Outcome:
    """Read a `tried` reply."""
    if "error" in reply:
        return Outcome(reply["value"], Failure(_text(reply["error"], 80)))
    return Outcome(reply["value"], after=list(reply["after"]) if reply["after"] else None)


def stop_of(reply: Reply) -> Outcome:
    """Read a `stopped` reply."""
    failure = Failure(
        Stop(reply["why"]), frames=_frames(reply["frames"]), command=int(reply["command"])
    )
    return Outcome(failure=failure, printed=_text(reply["printed"], 2000))


def failure_of(fields: Reply) -> Failure:
    """Read the `failure` of a `called` or a `failed` reply."""
    return Failure(
        _text(fields["kind"], 80),
        _text(fields["message"], 500),
        _frames(fields["frames"]),
        _text(fields["helper"], 80),
        tuple(_text(base, 80) for base in fields["bases"][:10]),
    )


def question_of(reply: Reply) -> Question | None:
    """Read the question of a `called` reply, if it has one."""
    fields = reply.get("question")
    return Question(str(fields["helper"]), str(fields["key"])) if fields else None


def _frames(rows: list[Any]) -> tuple[Frame, ...]:
    return tuple(Frame(str(block), int(str(line))) for block, line in rows[-20:])


def _text(value: object, size: int) -> str:
    return str(value)[:size]
