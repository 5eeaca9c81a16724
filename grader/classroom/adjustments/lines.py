"""One line of the teacher's adjustments, and the numbers and codes that are typed in it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple, NoReturn

from grader.classroom.tables import heading
from grader.common.errors import GraderError
from grader.common.text import number

CODES = ("Abs", "Disp", "N.Not", "Inap", "N.Rdu")
NUMBER = r"\d{1,7}(?:[.,]\d*)?"
THE_MARK = ""  # It stands for the field of the mark, among the ids of exercises.
_CODES = {heading(code): code for code in CODES} | {"absent": "Abs", "absente": "Abs"}
_AMOUNT = re.compile(
    rf"(?i)(?:=? ?(?P<sign>[-+−–]) ?)?(?P<value>{NUMBER})(?: ?p(?:oin)?ts?)?"
    rf"(?: ?(?:/|sur) ?(?P<top>{NUMBER}))?"
)
_COUNTED_AS_ZERO = ("Abs*", "N.Rdu*")  # by Pronote


@dataclass(frozen=True)
class Adjustment:
    """What the teacher changes for one pupil, or for one group."""

    place: str  # the file and the line
    name: str
    mark: float | None = None
    out_of: float | None = None  # if the teacher wrote it
    code: str = ""  # in place of a mark: absent, exempt…
    comment: str = ""
    bonus: Amount | None = None
    points: Mapping[str, Amount] = field(default_factory=dict)  # by exercise
    attempt: str = ""  # the version of the copy that counts
    # A spreadsheet may have dropped a `+` from these fields: exercises, or THE_MARK.
    unconfirmed: frozenset[str] = frozenset()

    @property
    def worth(self) -> float | None:
        """Return the mark that it sets. Pronote counts a starred code as 0."""
        return 0 if self.code.endswith("*") else self.mark

    @property
    def sets_the_mark(self) -> bool:
        return self.mark is not None or bool(self.code)

    @property
    def content(self) -> tuple[object, ...]:
        """Return what it says, wherever it is written and however it spells the name."""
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
    """A line that cannot be applied. The teacher's page shows its cause in the pupil's row."""

    def __init__(self, line: Adjustment, cause: str) -> None:
        super().__init__(f"{line.place} : {cause} Rien n'a été modifié.")
        self.name, self.cause = line.name, cause


class Amount(NamedTuple):
    """A number of points as it was typed: `12`, `7,5 sur 10` or `+2`."""

    value: float
    out_of: float | None = None  # if the teacher wrote it
    is_signed: bool = False  # so it is added to what is there

    @property
    def is_bare(self) -> bool:
        """Tell whether it has neither a scale nor a sign."""
        return self.out_of is None and not self.is_signed

    def __str__(self) -> str:
        written = signed(self.value) if self.is_signed else number(self.value)
        return written if self.out_of is None else f"{written} sur {number(self.out_of)}"


class TypedField(NamedTuple):
    """What is typed for a mark, a bonus or an exercise's points, in a table or on the page."""

    text: str = ""
    title: str = ""  # that of its column
    out_of: float | None = None  # what that title says
    is_verbatim: bool = False  # no spreadsheet can have dropped its sign

    @property
    def amount(self) -> Amount | None:
        return amount_of(self.text, self.out_of)

    @property
    def may_have_lost_its_sign(self) -> bool:
        """Tell whether it may have been `+2`. A scale in its column's title confirms nothing."""
        amount = amount_of(self.text)
        return amount is not None and amount.is_bare and not self.is_verbatim


class FieldFault(Enum):
    """Why a typed field is refused. A table and the page each have their own advice for it."""

    NOT_A_MARK = auto()
    NOT_POINTS = auto()
    SIGNED_POINTS = auto()


def with_numbers(
    line: Adjustment,
    mark: TypedField,
    bonus: TypedField,
    points: Mapping[str, TypedField],
    explain: Callable[[FieldFault, TypedField], str],
) -> Adjustment:
    """Return the line with the numbers that these fields give. A mark with a sign is a bonus."""
    for typed in (*points.values(), bonus):
        if typed.text and not typed.amount:
            line.refuse(explain(FieldFault.NOT_POINTS, typed))
    amounts = {id: typed.amount for id, typed in points.items() if typed.amount}
    for id, amount in amounts.items():
        if amount.is_signed:
            line.refuse(explain(FieldFault.SIGNED_POINTS, points[id]))
    if mark.text and not is_a_mark(mark.text):
        line.refuse(explain(FieldFault.NOT_A_MARK, mark))
    fields = {THE_MARK: mark, **points}
    line = replace(
        line,
        code=code_of(mark.text),
        bonus=bonus.amount and bonus.amount._replace(is_signed=True),
        points=amounts,
        unconfirmed=frozenset(id for id, typed in fields.items() if typed.may_have_lost_its_sign),
    )
    return _with_mark(line, mark.amount) if mark.amount else line


def _with_mark(line: Adjustment, amount: Amount) -> Adjustment:
    if not amount.is_signed:
        return replace(line, mark=amount.value, out_of=amount.out_of)
    if line.bonus:
        line.refuse(f"il y a deux bonus, {amount} et {line.bonus}. Gardez-en un.")
    return replace(line, bonus=amount)


def amount_of(text: str, out_of: float | None = None) -> Amount | None:
    """Return the amount that the text spells, if any. `out_of` is its column's scale."""
    found = _AMOUNT.fullmatch(text)
    if found is None:
        return None
    value = decimal(found["value"]) * (1 if found["sign"] in (None, "+") else -1)
    return Amount(value, decimal(found["top"]) if found["top"] else out_of, bool(found["sign"]))


def confirmed(text: str, top: float) -> str:
    """Give a bare number its scale, so that it cannot be taken for a bonus without its sign."""
    amount = amount_of(text.strip())
    return f"{text.strip()} sur {number(top)}" if amount and amount.is_bare else text


def decimal(text: str) -> float:
    return float(text.replace(",", "."))


def signed(value: float) -> str:
    return f"{'-' if value < 0 else '+'}{number(abs(value))}"


def code_of(text: str) -> str:
    """Return the code that the text spells, with its star if it has one, or else nothing."""
    found = re.fullmatch(r"((?:[^\W\d]|[ .-])+)(\*?)", text)
    code = _CODES.get(heading(found[1])) if found else None
    return code + found[2] if code and found else ""


def is_a_mark(text: str) -> bool:
    """Tell whether the text could be typed in the column of marks."""
    return bool(amount_of(text) or code_of(text))


def code_before(comment: str, mark: float | None) -> str:
    """Return the code that a row's comment starts with, if it stands for that mark."""
    codes = CODES if mark is None else _COUNTED_AS_ZERO if mark == 0 else ()
    return next((code for code in codes if f"{comment}. ".startswith(f"{code}. ")), "")
