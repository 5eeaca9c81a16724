"""Diagnose a failure, in the function itself or in a wrong helper that this run does not mark."""

from __future__ import annotations

from typing import Collection

from grader.diagnosis.evidence import Evidence
from grader.diagnosis.rules import diagnose
from grader.grading.attempts import Attempt, Tester
from grader.model.result import Place, Problem
from grader.submission.functions import Function


def diagnosis_of(tester: Tester, attempt: Attempt, name: str, marked: Collection[str]) -> Problem:
    """`marked` are the exercises that have a verdict of their own."""
    suspects = _suspects(tester, attempt, marked)
    culprit = _culprit(tester, attempt, suspects) if suspects and not attempt.stopped else None
    if culprit:
        helper, alone = culprit
        problem = diagnose(Evidence(tester.pack, alone, helper))
        return _blamed(helper, problem, is_sure=tester.can_supply(helper))
    problem = diagnose(Evidence(tester.pack, attempt, name))
    if attempt.stopped:  # running an endless helper alone would pay the limit twice
        for helper, function in suspects.items():
            if _holds(function, problem.place):
                return _blamed(helper, problem, is_sure=True)
    return problem


def _suspects(tester: Tester, attempt: Attempt, marked: Collection[str]) -> dict[str, Function]:
    """The pupil's unmarked helpers, each before those that use it."""
    if attempt.plan.broken:
        return {}
    helpers, order = attempt.plan.helpers, attempt.exercise.signature.uses
    names = [name for name in helpers if tester.names[name] not in marked]
    names.sort(key=lambda name: order.index(tester.names[name]))
    return {name: helpers[name] for name in names}


def _culprit(
    tester: Tester, attempt: Attempt, suspects: dict[str, Function]
) -> tuple[str, Attempt] | None:
    if not _heals(tester, attempt, suspects):
        return None
    failing = []
    for name, helper in suspects.items():
        alone = tester.attempt(helper, tester.pack.exercise(tester.names[name]))
        if not alone.passed:
            failing.append((name, alone))
    # A helper may be wrong, yet serve this caller well: blame one whose repair is enough.
    for name, alone in failing[:-1]:
        if _heals(tester, attempt, [name]):
            return name, alone
    return failing[-1] if failing else None


def _heals(tester: Tester, attempt: Attempt, helpers: Collection[str]) -> bool:
    """Whether right helpers make it pass. With no reference to try, we can only suppose so."""
    if not all(map(tester.can_supply, helpers)):
        return True
    replaced = [*attempt.replaced, *helpers]
    return tester.attempt(attempt.plan.entry, attempt.exercise, replaced).passed


def _holds(function: Function, place: Place | None) -> bool:
    piece = function.piece
    if place is None or piece.block.place(place.line) != place:
        return False
    return piece.first <= place.line <= piece.last


def _blamed(name: str, problem: Problem, is_sure: bool) -> Problem:
    lead = "L'erreur vient de" if is_sure else "Commence par vérifier"
    explanation = f"{lead} {name}, que ta fonction utilise. {problem.explanation}"
    return problem._replace(explanation=explanation)
