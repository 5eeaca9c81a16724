"""Mark a pupil's tests by the wrong variants that they catch."""

from __future__ import annotations

from typing import Sequence

from grader.common.record import NamedTuple
from grader.marking.score import Score, status_of
from grader.model.result import Criterion, Status

PASS_ON_RIGHT_CODE = "Les tests réussissent sur une fonction juste"
CATCH_WRONG_CODE = "Ils attrapent les fonctions fausses"
_RARE = 1 / 3  # of the cases: good tests may miss, by luck, a variant that shows on fewer
_ONE_FORGIVEN_IN = 4


class Catch(NamedTuple):
    """What became of one variant."""

    is_caught: bool
    frequency: float  # the share of the cases that show it
    is_the_bug: bool = False  # the subject's own


def is_enough(catches: Sequence[Catch]) -> bool:
    """Tell whether all but a few are caught: the subject's bug, or else all that are not rare."""
    missed = [each for each in catches if not each.is_caught]
    are_few = _ONE_FORGIVEN_IN * len(missed) <= len(catches)
    bugs = [each.is_caught for each in catches if each.is_the_bug]
    return are_few and (all(bugs) if bugs else all(each.frequency < _RARE for each in missed))


def score_of(catches: Sequence[Catch], wrong_tests: int, cost_of_each: float) -> Score:
    """Pay the share that is caught, less a slip for each test that fails on right code.

    The subject's own bug weighs as much as all the others.
    """
    weights = [max(len(catches) - 1, 1) if each.is_the_bug else 1 for each in catches]
    caught = sum(weight for weight, each in zip(weights, catches) if each.is_caught)
    is_complete = bool(catches) and is_enough(catches)
    share = 1 if is_complete else caught / max(sum(weights), 1)
    share = max(0, round(share - wrong_tests * cost_of_each, 9))
    criteria = [
        Criterion(PASS_ON_RIGHT_CODE, not wrong_tests, 0, 0),
        Criterion(CATCH_WRONG_CODE, is_complete, share, 1),
    ]
    return Score(status_of(share), criteria)


UNCHECKED = Score(
    Status.UNGRADED,
    [Criterion(PASS_ON_RIGHT_CODE, None, 0, 0), Criterion(CATCH_WRONG_CODE, None, 0, 1)],
)
NOTHING = Score(Status.FAILED, [each._replace(passed=False) for each in UNCHECKED.criteria])
