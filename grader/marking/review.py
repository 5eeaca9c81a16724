"""Say why the teacher should read a copy before they sign its points. A sure mark has no reason."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator

from grader.common.text import number
from grader.judge.techniques import phrase_of
from grader.marking.score import Findings, Score
from grader.model.result import Ground, Status

if TYPE_CHECKING:
    from grader.marking.credit import Credit, RepairReport

_A_WORD_OR_TWO = 0.65  # a borrowed step that leaves less is as much an estimate as progress is


def reasons_to_review(findings: Findings, repairs: RepairReport | None, score: Score) -> list[str]:
    """Return the reasons, in French, for the teacher."""
    weakness = findings.exercise.weakness
    if score.status is Status.PASSED:
        return [weakness] if weakness else []
    if score.credit is None or repairs is None:
        return []
    is_thin = weakness and repairs.repair
    return [*([weakness] if is_thin else []), *_of_a_credit(score.credit, repairs)]


def _of_a_credit(credit: Credit, repairs: RepairReport) -> Iterator[str]:
    from grader.marking.progress import NEXT_TO_NOTHING  # a right copy does without

    share = f"{number(round(100 * credit.share))} %"
    is_estimated = credit.run and credit.ground in (Ground.PROGRESS, Ground.STARTER)
    is_an_attempt = any(run.progress and run.progress.is_an_attempt for run in repairs.runs)
    may_be_missed = is_an_attempt and credit.share <= NEXT_TO_NOTHING and not repairs.starter
    if may_be_missed or (is_estimated and credit.share > NEXT_TO_NOTHING):
        yield f"Note estimée à {share} : aucune petite réparation ne rend ce code juste."
    if credit.ground is Ground.BORROWING and credit.share < _A_WORD_OR_TWO:
        yield f"Note estimée à {share} : il manque à ce code toute une étape de votre solution."
    if credit.missed and credit.missed.share is None:
        asked = f"l'énoncé demande {phrase_of(credit.missed.word)}"
        yield f"Note estimée à {share} : {asked}, et ce code s'y prend autrement."
