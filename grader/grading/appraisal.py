"""What becomes of an exercise that has no bank: a pupil's tests, or a question marked by hand."""

from __future__ import annotations

from typing import Sequence

from grader.common.record import NamedTuple
from grader.marking.score import Score
from grader.model.result import Justification, Problem
from grader.submission.pieces import Piece


class Appraisal(NamedTuple):
    score: Score
    problem: Problem | None
    is_attempted: bool = True
    justification: Justification | None = None
    remarks: Sequence[str] = ()
    to_review: Sequence[str] = ()
    answer: str = ""  # for the teacher to read
    pieces: Sequence[Piece] = ()  # the code that the mark rests on
