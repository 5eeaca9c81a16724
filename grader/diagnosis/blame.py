"""Diagnose a failing function, or the wrong helper that makes it fail.

A helper is blamed only if it has no verdict of its own in this report.
"""

from __future__ import annotations

from typing import Collection, Sequence

from grader.diagnosis import observations, questions
from grader.diagnosis.evidence import Evidence, shrunk_example
from grader.diagnosis.exceptions import running_loop
from grader.diagnosis.ordering import diagnose
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.model.outcome import Stop
from grader.model.result import Problem, Slip
from grader.submission.module import Function


def diagnosis_of(
    runner: FunctionRunner,
    run: FunctionRun,
    name: str,
    marked: Collection[str],
    slips: Sequence[Slip],
) -> tuple[Problem, FunctionRun]:
    """Return the problem, and the run that its call comes from: the function's or a helper's.

    `marked` are the exercises that have a verdict of their own, and `slips` are the repair's.
    """
    if run.outcomes[-1].stop is Stop.SLOW and len(run.checklist.wrong) > 1:
        wrong = observations.of_the_smallest_failure(_evidence(runner, run, name, slips))
        return questions.with_questions(wrong, slips), run  # that is what costs the points
    suspects = _suspects(runner, run, marked, slips)
    culprit = _culprit(runner, run, suspects) if suspects and not run.stopped else None
    if culprit:
        helper, alone = culprit
        problem = diagnose(_evidence(runner, alone, helper, slips))
        return _blamed(helper, problem, is_sure=bool(slips) or runner.can_supply(helper)), alone
    problem = diagnose(_evidence(runner, run, name, slips))
    if run.stopped:  # running an endless helper alone would pay the limit twice
        for helper, function in suspects.items():
            if function.piece.holds(problem.place):
                return _blamed(helper, problem, is_sure=True), run
    return problem, run


def only_shown(
    runner: FunctionRunner, run: FunctionRun, name: str, explanation: str, may_shrink: bool
) -> Problem:
    """Show the failing call without seeking a cause, where the failure may be no fault."""
    evidence = Evidence(runner.pack, run, name)
    problem = Problem(explanation, "a_confirmer")
    example = shrunk_example(evidence) if may_shrink else evidence.example
    if example.outcome.stopped:
        cause = observations.describe(evidence, example)
        problem = Problem(f"{cause.explanation} {explanation}", problem.mistake, place=cause.place)
    return evidence.with_counterexample(problem, example)


def left_running(runner: FunctionRunner, run: FunctionRun, name: str, explanation: str) -> Problem:
    """Show the call that had to be stopped, and the loop that it was in."""
    problem, failure = Problem(explanation, "trop_lent"), run.outcomes[-1].failure
    if failure is None or not failure.stops:
        return problem
    evidence = Evidence(runner.pack, run, name)
    problem = problem._replace(place=running_loop(run.linked, failure))
    return evidence.with_counterexample(problem, evidence.smallest([len(run.outcomes) - 1]))


def _evidence(
    runner: FunctionRunner, run: FunctionRun, name: str, slips: Sequence[Slip]
) -> Evidence:
    right_helpers = [helper.piece for helper in runner.sound_helpers(run).values()]
    return Evidence(runner.pack, run, name, slips, right_helpers)


def _suspects(
    runner: FunctionRunner, run: FunctionRun, marked: Collection[str], slips: Sequence[Slip]
) -> dict[str, Function]:
    """Return the unmarked helpers that hold every slip, each before those that use it."""
    if run.linked.broken or run.growth:
        return {}
    helpers, order = run.linked.helpers, run.exercise.signature.uses
    names = [name for name in helpers if runner.names[name] not in marked]
    names = [name for name in names if all(helpers[name].piece.holds(s.place) for s in slips)]
    names.sort(key=lambda name: order.index(runner.names[name]))
    return {name: helpers[name] for name in names}


def _culprit(
    runner: FunctionRunner, run: FunctionRun, suspects: dict[str, Function]
) -> tuple[str, FunctionRun] | None:
    """Return the wrong helper that makes the function fail, and its run on its own cases."""
    failing = [name for name, helper in suspects.items() if not runner.is_right(name, helper)]
    if not failing or not _passes_with_references(runner, run, failing):
        return None
    # A helper may be wrong, yet serve this caller well: blame one whose repair is enough.
    enough = (name for name in failing[:-1] if _passes_with_references(runner, run, [name]))
    name = next(enough, failing[-1])
    return name, runner.alone(name, suspects[name])


def _passes_with_references(
    runner: FunctionRunner, run: FunctionRun, helpers: Collection[str]
) -> bool:
    """Tell whether it passes with these helpers replaced. If a reference is missing, suppose so."""
    if not all(map(runner.can_supply, helpers)):
        return True
    replaced = [*run.replaced, *helpers]
    return runner.run(run.linked.entry, run.exercise, replaced).passed


def _blamed(name: str, problem: Problem, is_sure: bool) -> Problem:
    lead = "L'erreur vient de" if is_sure else "Commence par vérifier"
    explanation = f"{lead} {name}, que ta fonction utilise. {problem.explanation}"
    return problem._replace(explanation=explanation)
