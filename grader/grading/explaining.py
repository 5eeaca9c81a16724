"""Say why an exercise earns what it does. Its points are already decided."""

from __future__ import annotations

from typing import Collection, Sequence

from grader.diagnosis import remarks
from grader.execution.running import Attempt, Tester
from grader.execution.tasks import Task
from grader.grading.obstacles import TIMED_OUT, TOO_SLOW, UNCONFIRMED
from grader.grading.scoring import Score
from grader.model.result import Basis, Problem
from grader.submission.module import Module


def problem_of(
    tester: Tester,
    task: Task,
    score: Score,
    modules: Sequence[Module],
    marked: Collection[str],
    traces: bool,
) -> Problem | None:
    """`marked` are the exercises that have a verdict of their own."""
    if score.attempt and score.attempt.passed and not score.breach:
        return None
    # A copy that is right never needs these, and loading them would slow it by a tenth.
    from grader.diagnosis import blame, missing, questions, syntax, trace

    function = score.function
    if score.obstacle == UNCONFIRMED and score.attempt:
        problem = blame.only_shown(tester, score.attempt, task.spelt, score.obstacle)
        return trace.followed(tester, score.attempt, problem, traces)
    if score.obstacle in (TOO_SLOW, TIMED_OUT) and score.attempt:
        return blame.left_running(tester, score.attempt, task.spelt, score.obstacle)
    if score.obstacle:
        return Problem(score.obstacle)
    if function is None:
        return missing.explain_absence(task.signature, task.item.name, modules, tester.names)
    if function.is_stub:
        return Problem("Cette fonction reste à écrire.", "a_ecrire", place=function.place)
    if score.attempt is None:
        return questions.with_questions(syntax.explain_syntax(function.piece), score.slips)
    if score.breach:
        return remarks.explain_breach(score.breach)
    problem, attempt = blame.diagnosis_of(tester, score.attempt, task.spelt, marked, score.slips)
    return trace.followed(tester, attempt, problem, traces)


def basis_of(task: Task, score: Score) -> Basis | None:
    """For a function that is written, and that loses points."""
    if score.function is None or score.function.is_stub or score.meets_every_criterion:
        return None
    from grader.diagnosis import grounds

    if not score.attempted:
        return grounds.UNTOUCHED
    if score.obstacle:
        return None
    if score.breach:
        return grounds.OMITTED if score.breach.is_missing else grounds.FORBIDDEN
    if score.attempt and score.attempt.growth:
        return grounds.of_the_cost(score.attempt.checklist)
    if score.credit is None:
        return grounds.UNFINISHED if task.starter else grounds.UNFINISHED_ALONE
    attempt = score.attempt
    raises = attempt is not None and any(outcome.failure for outcome in attempt.outcomes)
    return grounds.basis_of(score.credit, attempt.checklist if attempt else None, raises)


def remarks_on(task: Task, score: Score) -> list[str]:
    if score.function is None:
        return []
    said = remarks.of_the_name(task.spelt, [task.item.name, *task.signature.aliases])
    said += remarks.of_other_versions(score.function)
    if score.attempt and score.attempted and not (score.breach or score.obstacle):
        said += _on_the_attempt(score.attempt)
    return said


def _on_the_attempt(attempt: Attempt) -> list[str]:
    said = []
    if attempt.is_beside_references:
        said += remarks.of_supplied_helpers(attempt.plan, attempt.replaced)
    said += remarks.of_the_plan(attempt.plan)
    said += remarks.of_the_arguments(attempt.checklist)
    if attempt.passed:
        said += remarks.of_needless_decimals(attempt.exercise, attempt.outcomes)
    return said
