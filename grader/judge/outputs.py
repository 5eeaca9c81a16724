"""Compare what is printed: line by line, without trailing spaces or the text of questions."""

from __future__ import annotations

import re
from typing import Callable

from grader.common.record import NamedTuple
from grader.model.values import KEY_PRESSED

_NUMBER = r"(\d{1,30}(?:\.\d{1,30})?(?:e[-+]\d{1,3})?)"
_PAUSE = (
    r"(?i)\b(appu[iy]\w*|press\w*|tape[rz]?|hit)\b.{0,30}\b(entr[eé]e?r?|enter|touche|key)\b"
    r"|\b(entr[eé]e|enter)\W+(pour|to) (quitter|fermer|finir|terminer|sortir|continuer|exit|quit)"
)

_SPACES = str.maketrans("\u00a0\u202f", "  ")  # French puts one before a colon, and nobody sees it

AreClose = Callable[[float, float], bool]


class Output(NamedTuple):
    """What a program prints, without the questions that it asks."""

    early: list[str]  # the lines that come before the last thing that is typed
    late: list[str]

    @classmethod
    def of(cls, text: str) -> Output:
        *before, last = text.translate(_SPACES).split(KEY_PRESSED)
        early = [line for part in before for line in _without_its_question(part)]
        return cls(early, [line.rstrip() for line in last.split("\n")])

    @property
    def lines(self) -> list[str]:
        return _trimmed([*self.early, *self.late])


def _without_its_question(text: str) -> list[str]:
    """Drop the last line if it is a question, printed rather than given to `input`."""
    *lines, unfinished = [line.rstrip() for line in text.split("\n")]
    is_a_question = not unfinished and lines and lines[-1].endswith((":", "?"))
    return lines[:-1] if is_a_question else lines


def _trimmed(lines: list[str]) -> list[str]:
    text = "\n".join(lines).strip("\n")
    return text.split("\n") if text else []


def compared_lines(got: str, expected: str) -> tuple[list[str], list[str]]:
    """Return the lines that must agree.

    Where results come last, what is said while asking is free, unless it looks like a result.
    """
    own, wanted = Output.of(_before_the_pause(got)), Output.of(_before_the_pause(expected))
    if any(wanted.early) or not any(own.late):
        return own.lines, wanted.lines
    results = {"", *map(_letters, wanted.lines)}
    early = [line for line in own.early if _letters(line) in results and re.search(r"\w", line)]
    return Output(early, own.late).lines, wanted.lines


def _before_the_pause(text: str) -> str:
    """Leave out a last line that only says to press a key."""
    rest, _, last = text.rstrip(f"\n {KEY_PRESSED}").rpartition("\n")
    typed, key, said = last.rpartition(KEY_PRESSED)
    if len(said) > 200 or not re.search(_PAUSE, said):
        return text
    return f"{rest}\n{typed}{key}"


def _letters(line: str) -> str:
    return "".join(filter(str.isalpha, line))


def same_output(got: str, expected: str, are_close: AreClose) -> bool:
    if _same_lines(Output.of(got).lines, Output.of(expected).lines, are_close):
        return True
    return _same_lines(*compared_lines(got, expected), are_close)


def _same_lines(got: list[str], expected: list[str], are_close: AreClose) -> bool:
    return len(got) == len(expected) and all(
        same_line(one, other, are_close) for one, other in zip(got, expected)
    )


def same_line(got: str, expected: str, are_close: AreClose) -> bool:
    """Compare two lines. Their decimals are compared as numbers are, so `5` is `5.0`."""
    if got == expected:
        return True
    own, wanted = re.split(_NUMBER, got), re.split(_NUMBER, expected)
    if own[::2] != wanted[::2]:
        return False
    numbers = zip(own[1::2], wanted[1::2])
    return all(one == other or _are_one_decimal(one, other, are_close) for one, other in numbers)


def _are_one_decimal(one: str, other: str, are_close: AreClose) -> bool:
    if one.isdigit() and other.isdigit():
        return False  # `007` is not `7`
    is_as_python_writes = all(x.isdigit() or repr(float(x)) == x for x in (one, other))
    return is_as_python_writes and are_close(float(one), float(other))
