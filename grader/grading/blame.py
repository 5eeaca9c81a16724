"""A wrong helper that is not marked in this run makes its caller fail: find it, and name it."""

from __future__ import annotations

from typing import Collection

from grader.grading.inquiry import Inquiry
from grader.result import Problem
from grader.submission.module import Function


def blame_helper(inquiry: Inquiry, marked: Collection[str], replaced: tuple[str, ...]) -> Problem | None:
    bench, trial = inquiry.bench, inquiry.trial
    pack, order = bench.pack, trial.exercise.signature.uses
    helpers = sorted(trial.plan.helpers.items(), key=lambda pair: order.index(bench.names[pair[0]]))
    suspects = {name: helper for name, helper in helpers if bench.names[name] not in marked}
    if not suspects or trial.plan.broken:
        return None
    if trial.stopped:
        return _by_its_line(inquiry.problem(), suspects)

    def heals(*names: str) -> bool:
        """A kit has no reference to try, and can only suppose so."""
        return not pack.root or bench.trial(trial.plan.entry, trial.exercise, [*replaced, *names]).marking.passed

    if not heals(*suspects):
        return None
    alone = {name: bench.trial(helper, pack.exercise(bench.names[name])) for name, helper in suspects.items()}
    failing = [name for name in alone if not alone[name].marking.passed]
    if not failing:
        return None
    # A helper may be wrong, yet serve this caller well: blame one whose repair is enough.
    name = next((name for name in failing[:-1] if heals(name)), failing[-1])
    return _blamed(name, Inquiry(bench, alone[name], name, inquiry.shrink).problem(), sure=pack.root is not None)


def _by_its_line(problem: Problem, suspects: dict[str, Function]) -> Problem:
    """Running an endless helper alone would pay the limit twice."""
    for name, helper in suspects.items():
        piece, place = helper.piece, problem.place
        if place and piece.block.place(place.line) == place and piece.first <= place.line <= piece.last:
            return _blamed(name, problem, sure=True)
    return problem


def _blamed(name: str, problem: Problem, sure: bool) -> Problem:
    lead = "L'erreur vient de" if sure else "Commence par vérifier"
    return problem._replace(explanation=f"{lead} {name}, que ta fonction utilise. {problem.explanation}")
