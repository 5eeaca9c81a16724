"""Only the pupil's own progress counts: measure a wrong function against its starter."""

from __future__ import annotations

from difflib import SequenceMatcher
from typing import Sequence

from grader.execution.running import FunctionRun
from grader.grading.crediting import Appraisal, Appraiser
from grader.grading.repairing import FunctionToMend
from grader.marking import credit
from grader.marking.credit import Credit
from grader.marking.size import size_of
from grader.model.result import Ground, Slip
from grader.repair.patches import PatchedCopy
from grader.submission.blanks import is_unwritten
from grader.submission.lexing import outline
from grader.submission.module import Function, resolve
from grader.submission.programs import PROGRAM

_STILL_THE_STARTER = 0.7  # the share of it that is found again
_STILL_THAT_LINE = 0.85
_NO_PROGRESS = Credit(Ground.STARTER, 0)


def appraised(
    appraiser: Appraiser, function: Function, run: FunctionRun | None, starter: Function | None
) -> Appraisal:
    """`run` is None for a function that does not parse."""
    if starter is None:
        return appraiser.appraise(function, run)
    handed_out = starter.module.pieces
    is_made_from_it = _is_made_from(starter, function, run)
    if any(map(is_unwritten, handed_out)):
        return appraiser.appraise(function, run, size_of(handed_out) * is_made_from_it)
    own, given = (
        appraiser.appraise(function, run),
        _of_the_starter(appraiser, starter, function),
    )
    if given.repair and own.behaviour and own.behaviour == given.behaviour:
        return own._replace(credit=_NO_PROGRESS)
    if not is_made_from_it:
        return own
    if own.repair and given.repair:
        return own._replace(credit=_by_its_slips(appraiser, own.repair.slips, given.repair.slips))
    return own._replace(credit=credit.beyond(own.credit, given.credit))


def _is_made_from(starter: Function, function: Function, run: FunctionRun | None) -> bool:
    """Or else the pupil has set the starter aside, and written their own."""
    own = outline(function.piece.source)
    if run:
        others = [helper.piece for helper in run.linked.helpers.values()]
        pieces = [piece for piece in run.linked.pieces if piece not in others]
        own = outline("\n".join(piece.source for piece in pieces))
    given = outline(starter.piece.source)
    blocks = SequenceMatcher(None, own[: 20 * len(given)], given, False).get_matching_blocks()
    return sum(block.size for block in blocks) >= _STILL_THE_STARTER * len(given)


def _of_the_starter(appraiser: Appraiser, starter: Function, function: Function) -> Appraisal:
    """As if it were the pupil's work, at the end of their file: a kit has no other helpers."""
    block = function.module.blocks[-1]
    kept = [] if starter.name == PROGRAM else block.lines
    lines = [*kept, *starter.piece.block.lines]
    submission = appraiser.runner.submission.rewritten(block, lines)
    submission.starters = set()
    in_place = resolve(submission.module(block.file), starter.name)
    if in_place is None:
        return Appraisal(credit.NOTHING)
    appraiser = appraiser._replace(runner=appraiser.runner.of(submission))
    target = FunctionToMend(appraiser.runner, in_place, appraiser.exercise, appraiser.replaced)
    return appraiser.appraise(in_place, target.run(PatchedCopy(submission)))


def _by_its_slips(appraiser: Appraiser, own: Sequence[Slip], planted: Sequence[Slip]) -> Credit:
    """The share of the starter's slips that are gone, less what the pupil's own ones cost."""
    left = [slip for slip in own if any(_is_the_same(slip, other) for other in planted)]
    added = [slip for slip in own if slip not in left]
    if not left:
        return credit.of_a_repair(added, appraiser.rates)
    mended = max(0, 1 - len(left) / len(planted))
    mended = min(mended, credit.of_a_repair(left, appraiser.rates).share)
    return Credit(Ground.STARTER, mended).less(added, appraiser.rates)


def _is_the_same(own: Slip, planted: Slip) -> bool:
    if own.nature.is_of_form != planted.nature.is_of_form:
        return False
    lines = SequenceMatcher(None, outline(own.place.code), outline(planted.place.code))
    return own.nature is planted.nature or lines.ratio() >= _STILL_THAT_LINE
