"""Diagnose a failure, in the function itself or in a wrong helper that this run does not mark."""

from __future__ import annotations

from typing import Collection, Sequence

from grader.diagnosis import experiments, observations, questions
from grader.diagnosis.evidence import Evidence
from grader.diagnosis.exceptions import running_loop
from grader.diagnosis.rules import diagnose
from grader.execution.running import Attempt, Tester
from grader.model.outcome import Stop
from grader.model.result import Problem, Slip
from grader.submission.module import Function


def diagnosis_of(
    tester: Tester, attempt: Attempt, name: str, marked: Collection[str], slips: Sequence[Slip]
) -> tuple[Problem, Attempt]:
    """The problem, and the attempt whose call it shows.

    `marked` are the exercises that have a verdict of their own, and `slips` are the repair's.
    """
    if attempt.outcomes[-1].stop is Stop.SLOW and len(attempt.checklist.wrong) > 1:
        wrong = observations.of_the_smallest_failure(_evidence(tester, attempt, name, slips))
        return questions.with_questions(wrong, slips), attempt  # that is what costs the points
    suspects = _suspects(tester, attempt, marked, slips)
    culprit = _culprit(tester, attempt, suspects) if suspects and not attempt.stopped else None
    if culprit:
        helper, alone = culprit
        problem = diagnose(_evidence(tester, alone, helper, slips))
        return _blamed(helper, problem, is_sure=bool(slips) or tester.can_supply(helper)), alone
    problem = diagnose(_evidence(tester, attempt, name, slips))
    if attempt.stopped:  # running an endless helper alone would pay the limit twice
        for helper, function in suspects.items():
            if function.piece.holds(problem.place):
                return _blamed(helper, problem, is_sure=True), attempt
    return problem, attempt


def only_shown(tester: Tester, attempt: Attempt, name: str, explanation: str) -> Problem:
    """The failing call, for one that may be no fault."""
    evidence = Evidence(tester.pack, attempt, name)
    problem, example = Problem(explanation, "a_confirmer"), experiments.shrunk(evidence)
    if example.outcome.stopped:
        cause = observations.describe(evidence, example)
        problem = Problem(f"{cause.explanation} {explanation}", problem.mistake, place=cause.place)
    return evidence.shown(problem, example)


def left_running(tester: Tester, attempt: Attempt, name: str, explanation: str) -> Problem:
    """The call that had to be stopped, and the loop that it was in."""
    problem, failure = Problem(explanation, "trop_lent"), attempt.outcomes[-1].failure
    if failure is None or not failure.stops:
        return problem
    evidence = Evidence(tester.pack, attempt, name)
    problem = problem._replace(place=running_loop(attempt.plan, failure))
    return evidence.shown(problem, evidence.smallest([len(attempt.outcomes) - 1]))


def _evidence(tester: Tester, attempt: Attempt, name: str, slips: Sequence[Slip]) -> Evidence:
    sound = [helper.piece for helper in tester.sound_helpers(attempt).values()]
    return Evidence(tester.pack, attempt, name, slips, sound)


def _suspects(
    tester: Tester, attempt: Attempt, marked: Collection[str], slips: Sequence[Slip]
) -> dict[str, Function]:
    """The pupil's unmarked helpers that hold every slip, each before those that use it."""
    if attempt.plan.broken or attempt.growth:
        return {}
    helpers, order = attempt.plan.helpers, attempt.exercise.signature.uses
    names = [name for name in helpers if tester.names[name] not in marked]
    names = [name for name in names if all(helpers[name].piece.holds(s.place) for s in slips)]
    names.sort(key=lambda name: order.index(tester.names[name]))
    return {name: helpers[name] for name in names}


def _culprit(
    tester: Tester, attempt: Attempt, suspects: dict[str, Function]
) -> tuple[str, Attempt] | None:
    failing = [name for name, helper in suspects.items() if not tester.is_right(name, helper)]
    if not failing or not _heals(tester, attempt, failing):
        return None
    # A helper may be wrong, yet serve this caller well: blame one whose repair is enough.
    name = next((name for name in failing[:-1] if _heals(tester, attempt, [name])), failing[-1])
    return name, tester.alone(name, suspects[name])


def _heals(tester: Tester, attempt: Attempt, helpers: Collection[str]) -> bool:
    """Whether right helpers make it pass. With no reference to try, we can only suppose so."""
    if not all(map(tester.can_supply, helpers)):
        return True
    replaced = [*attempt.replaced, *helpers]
    return tester.attempt(attempt.plan.entry, attempt.exercise, replaced).passed


def _blamed(name: str, problem: Problem, is_sure: bool) -> Problem:
    lead = "L'erreur vient de" if is_sure else "Commence par vérifier"
    explanation = f"{lead} {name}, que ta fonction utilise. {problem.explanation}"
    return problem._replace(explanation=explanation)
