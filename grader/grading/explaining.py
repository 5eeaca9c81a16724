"""Say why an exercise earns what it does. Its points are already decided."""

from __future__ import annotations

from typing import Collection, Sequence

from grader.diagnosis import remarks
from grader.grading.attempts import Attempt, Tester
from grader.grading.scoring import Score
from grader.grading.versions import Task
from grader.judge.criteria import share
from grader.model.result import Problem
from grader.submission.module import Module


def problem_of(
    tester: Tester, task: Task, score: Score, modules: Sequence[Module], marked: Collection[str]
) -> Problem | None:
    """`marked` are the exercises that have a verdict of their own."""
    if score.attempt and score.attempt.passed and not score.breach:
        return None
    # A copy that is right never needs these, and loading them would slow it by a tenth.
    from grader.diagnosis import missing, syntax
    from grader.grading import blame

    function = score.function
    if score.obstacle:
        return Problem(score.obstacle)
    if function is None:
        return missing.explain_absence(task.signature, task.item.name, modules, tester.names)
    if function.is_stub:
        return Problem("Cette fonction reste à écrire.", "a_ecrire", place=function.place)
    if score.attempt is None:
        return syntax.explain_syntax(function.piece)
    if score.breach:
        return remarks.explain_breach(score.breach)
    return blame.diagnosis_of(tester, score.attempt, task.spelt, marked)


def remarks_on(task: Task, score: Score) -> list[str]:
    if score.function is None:
        return []
    said = remarks.of_the_name(task.spelt, [task.item.name, *task.signature.aliases])
    said += remarks.of_other_versions(score.function)
    if score.attempt and not score.attempted:
        return [*said, remarks.UNTOUCHED]
    if score.attempt and not (score.breach or score.obstacle):
        said += _on_the_attempt(score, score.attempt)
    return said


def _on_the_attempt(score: Score, attempt: Attempt) -> list[str]:
    said = []
    if attempt.is_beside_references:
        said += remarks.of_supplied_helpers(attempt.plan, attempt.replaced)
    said += remarks.of_the_plan(attempt.plan)
    said += remarks.of_the_arguments(attempt.checklist)
    raises = any(outcome.failure for outcome in attempt.outcomes)
    said += remarks.of_no_credit(attempt.checklist, raises)
    if share(score.criteria) < attempt.checklist.share:
        said.append(remarks.UNFINISHED)
    return said
