"""A case: one call or a short console session, and the answers that are right."""

from __future__ import annotations

from enum import Enum
from typing import Any, Sequence, Tuple, Union

from grader.common.record import NamedTuple
from grader.model.values import Raised, Transcript


class Origin(str, Enum):
    """Where a case comes from."""

    EXAMPLE = "exemple"
    EDGE = "limite"
    WITNESS = "temoin"  # the smallest input that shows a known mistake or a mutant
    DRAWN = "tirage"
    SECOND = "second"  # a property's second call

    @property
    def is_written(self) -> bool:
        """Tell whether the teacher wrote it by hand."""
        return self in (Origin.EXAMPLE, Origin.EDGE)


class Command(NamedTuple):
    """One step of a session. An exception is always observed."""

    code: str
    shows: bool = False  # whether its value is observed
    prints: bool = False  # whether its output is
    keys: Sequence[str] = ()  # the lines that are typed, when it asks
    message: str = ""  # the teacher's, for a copy that fails here
    method: str = ""  # the one that it tries, in a class

    @property
    def is_a_definition(self) -> bool:
        """Tell whether it defines a function or a class: a hidden test's may be a solution."""
        value = self.code.partition(" = ")[2]
        return self.code.startswith(("def ", "class ", "@")) or value.startswith("lambda")


class Script(Tuple[Command, ...]):
    """A session's commands. What they give is one value, a `Transcript`."""


# What a function is tried on: the arguments of a call, or a session.
Given = Union[Sequence[Any], Script]
NO_SCRIPT = Script()


class Case(NamedTuple):
    """What a function is tried on, and the answers that are right."""

    origin: Origin
    arguments: list[Any]  # of a session, only if it is built around one call on plain values
    answers: list[Any]  # empty where properties alone decide
    script: Script = NO_SCRIPT  # empty for a plain call
    message: str = ""  # the teacher's, for a copy that fails this call
    is_telling: bool = False  # one of the few that catch every mutant of the reference
    breaks: str = ""  # the one assumption of its exercise that it does not keep

    @property
    def given(self) -> Given:
        return self.script or self.arguments

    @property
    def is_a_call(self) -> bool:
        return bool(self.arguments) or not self.script

    @property
    def exceptions(self) -> list[str]:
        """Return the names of the exceptions that its call or its commands must raise."""
        answer = self.answers[0] if self.answers else None
        seen = answer.steps if isinstance(answer, Transcript) else [answer]
        return [each.kinds[0] for each in seen if isinstance(each, Raised)]

    @property
    def must_raise(self) -> bool:
        return bool(self.exceptions)

    @property
    def may_hold_a_solution(self) -> bool:
        """Tell whether it is a hidden test with a function, which may work the answer out."""
        has_a_function = any(command.is_a_definition for command in self.script)
        return has_a_function and self.origin is not Origin.EXAMPLE

    @property
    def has_a_message(self) -> bool:
        return bool(self.message) or any(command.message for command in self.script)
