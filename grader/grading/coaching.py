"""What a pupil gets beyond the mark: hints, plainer ways to write, and what to do next."""

from __future__ import annotations

import re
import zlib
from typing import Sequence

from grader.common.text import fold
from grader.diagnosis import plainness
from grader.grading.running import Work
from grader.grading.selection import Job, Selection
from grader.judge.display import renamed
from grader.model.exercise import Signature
from grader.model.result import NextUp, Problem, Status, Verdict
from grader.pack.compiled import Pack
from grader.submission.pieces import Piece

_MAX_PLAINER_WAYS = 2  # in one copy
_ABOUT_LOOPS = "boucle|parcour|indice|range|comprehension|append"  # a statement may want its own


def coached(job: Job, verdict: Verdict, signature: Signature, pieces: Sequence[Piece]) -> Verdict:
    """Add the hints, if they are wanted, and the fingerprint by which tries are told apart."""
    if not job.hints:
        return verdict
    problem = verdict.problem or Problem("")
    teachers = [renamed(signature, hint, verdict.name) for hint in signature.hints]
    hints = filter(None, [*problem.questions, problem.first_wrong_step, *teachers])
    code = "\0".join(piece.source for piece in pieces)
    return verdict._replace(
        hints=[] if verdict.status is Status.PASSED else list(hints),
        fingerprint=zlib.crc32(code.encode("utf-8", "replace")),
    )


def with_plainer_ways(verdicts: Sequence[Verdict], works: Sequence[Work]) -> list[Verdict]:
    """Add a few remarks on plainness, to the functions that are right."""
    room, remarked = _MAX_PLAINER_WAYS, []
    for verdict, work in zip(verdicts, works):
        said = _plainer_ways(work)[:room] if verdict.status is Status.PASSED else []
        room -= len(said)
        remarked.append(verdict._replace(remarks=[*verdict.remarks, *said]))
    return remarked


def _plainer_ways(work: Work) -> list[str]:
    if work.run is None:
        return []
    exercise, starter = work.run.exercise, work.task.starter
    given = {line.strip() for line in starter.piece.source.split("\n")} if starter else set()
    has_rules = exercise.forbidden or exercise.required or exercise.techniques
    is_free = not (has_rules or re.search(_ABOUT_LOOPS, fold(exercise.statement)))
    return plainness.remarks_on(work.run.linked.entry.piece, given, is_free)


def next_up(pack: Pack, selection: Selection) -> NextUp | None:
    """Return the exercise that follows these in their assignment, or else the next assignment."""
    assignment = selection.assignment or selection.namesake
    if assignment is None:
        return None
    graded = {task.signature.id for task in selection.tasks}
    ranks = [rank for rank, item in enumerate(assignment.items) if item.exercise in graded]
    items = assignment.items[max(ranks, default=-1) + 1 :]
    if items:
        return NextUp(items[0].exercise, items[0].name)
    names = list(pack.assignments)
    later = names[names.index(assignment.name) + 1 :]
    return NextUp(later[0], pack.assignments[later[0]].title) if later else None
