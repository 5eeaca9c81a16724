"""Say why an exercise earns what it does. Its points are already decided."""

from __future__ import annotations

from typing import Collection, Sequence

from grader.diagnosis import remarks
from grader.execution.running import FunctionRun, FunctionRunner
from grader.execution.tasks import Task
from grader.grading.obstacles import TIMED_OUT, TOO_SLOW, UNCONFIRMED
from grader.grading.scoring import Score
from grader.model.result import Basis, Problem
from grader.submission.module import Module


def problem_of(
    runner: FunctionRunner,
    task: Task,
    score: Score,
    modules: Sequence[Module],
    marked: Collection[str],
    traces: bool,
) -> Problem | None:
    """`marked` are the exercises that have a verdict of their own."""
    if score.run and score.run.passed and not score.breach:
        return None
    # A copy that is right never needs these, and loading them would slow it by a tenth.
    from grader.diagnosis import blame, missing, questions, syntax, trace

    function = score.function
    if score.obstacle == UNCONFIRMED and score.run:
        problem = blame.only_shown(runner, score.run, task.spelt, score.obstacle)
        return trace.followed(runner, score.run, problem, traces)
    if score.obstacle in (TOO_SLOW, TIMED_OUT) and score.run:
        return blame.left_running(runner, score.run, task.spelt, score.obstacle)
    if score.obstacle:
        return Problem(score.obstacle)
    if function is None:
        return missing.explain_absence(task.signature, task.item.name, modules, runner.names)
    if function.is_stub:
        return Problem("Cette fonction reste à écrire.", "a_ecrire", place=function.place)
    if score.run is None:
        return questions.with_questions(syntax.explain_syntax(function.piece), score.slips)
    if score.breach:
        return remarks.explain_breach(score.breach)
    problem, run = blame.diagnosis_of(runner, score.run, task.spelt, marked, score.slips)
    return trace.followed(runner, run, problem, traces)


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
    if score.run and score.run.growth:
        return grounds.of_the_cost(score.run.checklist)
    if score.credit is None:
        return grounds.UNFINISHED if task.starter else grounds.UNFINISHED_ALONE
    run = score.run
    raises = run is not None and any(outcome.failure for outcome in run.outcomes)
    return grounds.basis_of(score.credit, run.checklist if run else None, raises)


def remarks_on(task: Task, score: Score) -> list[str]:
    if score.function is None:
        return []
    said = remarks.of_the_name(task.spelt, [task.item.name, *task.signature.aliases])
    said += remarks.of_other_versions(score.function)
    if score.run and score.attempted and not (score.breach or score.obstacle):
        said += _on_the_run(score.run)
    return said


def _on_the_run(run: FunctionRun) -> list[str]:
    said = []
    if run.is_beside_references:
        said += remarks.of_supplied_helpers(run.linked, run.replaced)
    said += remarks.of_the_linked(run.linked)
    said += remarks.of_the_arguments(run.checklist)
    if run.passed:
        said += remarks.of_needless_decimals(run.exercise, run.outcomes)
    return said
