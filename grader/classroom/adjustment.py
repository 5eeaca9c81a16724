"""One line of the teacher's adjustments."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NoReturn

from grader.classroom.amounts import Amount
from grader.common.errors import GraderError


@dataclass(frozen=True)
class Adjustment:
    place: str  # the file and the line
    name: str
    mark: float | None = None
    out_of: float | None = None  # if the teacher wrote it
    code: str = ""  # in place of a mark: absent, exempt…
    comment: str = ""
    bonus: Amount | None = None
    points: Mapping[str, Amount] = field(default_factory=dict)  # by exercise
    attempt: str = ""  # the version of the copy that counts
    # The cells from which a spreadsheet may have dropped a `+`: exercises, or "" for the mark.
    unconfirmed: frozenset[str] = frozenset()

    @property
    def worth(self) -> float | None:
        """The mark that it sets. Pronote counts a starred code as 0."""
        return 0 if self.code.endswith("*") else self.mark

    @property
    def sets_the_mark(self) -> bool:
        return self.mark is not None or bool(self.code)

    @property
    def content(self) -> tuple[object, ...]:
        return (
            self.mark,
            self.out_of,
            self.code,
            self.comment,
            self.bonus,
            self.points,
            self.attempt,
        )

    @property
    def is_blank(self) -> bool:
        return not (self.sets_the_mark or self.comment or self.bonus or self.points or self.attempt)

    def refuse(self, cause: str) -> NoReturn:
        raise RefusedLineError(self, cause)


class RefusedLineError(GraderError):
    def __init__(self, line: Adjustment, cause: str) -> None:
        super().__init__(f"{line.place} : {cause} Rien n'a été modifié.")
        self.name, self.cause = line.name, cause
