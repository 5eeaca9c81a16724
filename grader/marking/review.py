"""Say why the teacher should read a copy before they sign its points. A sure mark has no reason."""

from __future__ import annotations

from typing import TYPE_CHECKING, Iterator

from grader.common.text import number
from grader.judge.techniques import phrase_of
from grader.marking.score import Findings, Score
from grader.model.result import Ground, Status

if TYPE_CHECKING:
    from grader.marking.credit import Credit, RepairReport

_A_LARGE_STEP = 0.55  # a borrowed step that leaves less is as much an estimate as progress is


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
    at_best = max((run.progress.at_best for run in repairs.runs if run.progress), default=0)
    if is_estimated and credit.share > NEXT_TO_NOTHING:
        yield f"Ses {share} sont une estimation, d'après ce qu'elle calcule comme votre solution."
    elif credit.share <= NEXT_TO_NOTHING < at_best and not (repairs.starter or credit.missed):
        yield f"Elle a la forme de votre solution, sans en calculer les valeurs : elle a {share}."
    if credit.ground is Ground.BORROWING and credit.share < _A_LARGE_STEP:
        yield f"Il lui manque toute une étape de votre solution : ses {share} sont une estimation."
    if credit.missed and credit.missed.share is None:
        asked = f"L'énoncé demande {phrase_of(credit.missed.word)}"
        yield f"{asked}, et elle s'y prend autrement : ses {share} sont une proposition."
