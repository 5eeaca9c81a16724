"""Step 4: say why an exercise earns what it does. Nothing here changes a point."""

from __future__ import annotations

from typing import TYPE_CHECKING, Sequence

from grader.diagnosis import remarks
from grader.execution.runs import FunctionRun, FunctionRunner
from grader.grading.running import Work
from grader.grading.selection import Job
from grader.marking.score import Score
from grader.model.result import Justification, Problem, Question

if TYPE_CHECKING:
    from grader.marking.credit import RepairReport

_PASSES_THE_TESTS = "Ta fonction réussit tous les tests de ton professeur, mais pas celui-ci"
_HAS_NO_TESTS = "Ta fonction ne donne pas le résultat de ton professeur sur ce cas"
_UNCONFIRMED = (
    ", que le correcteur a inventé. Si l'énoncé le permet, corrige ta fonction. Sinon, ton "
    "professeur tranchera."
)


def problem_of(
    job: Job, work: Work, repairs: RepairReport | None, earlier: Sequence[Work]
) -> Problem | None:
    """Return the one thing to tell the pupil, unless the function is right."""
    runner, task, findings = job.runner, work.task, work.findings
    function, run = work.function, work.run
    if findings.is_right:
        return None
    # A right copy does without these, and loading them would slow it by a tenth.
    from grader.diagnosis import blame, missing, questions, syntax, trace

    slips = repairs.repair.slips if repairs and repairs.repair else ()
    if work.doubts:
        return questions.at_the_slips(_of_a_doubt(runner, work, job.traces), slips, {})
    if findings.missed and function:
        return remarks.explain_another_way(findings.missed, function.place)
    if findings.obstacle:
        return _of_an_obstacle(runner, work)
    if function is None:
        modules = [candidate.module for candidate in job.selection.candidates]
        return missing.explain_absence(task.signature, task.item.name, modules, runner.names)
    if function.is_stub:
        return Problem("Cette fonction reste à écrire.", "a_ecrire", place=function.place)
    if run is None:
        return questions.with_questions(syntax.explain_syntax(function.piece), slips)
    if findings.breach:
        return remarks.explain_breach(findings.breach)
    marked = [each.task.signature.id for each in (*earlier, work) if each.function]
    problem, shown = blame.diagnosis_of(runner, run, task.spelt, marked, slips)
    mended = repairs.repair.mended if job.hints and repairs and repairs.repair else None
    return trace.followed(runner, shown, problem, job.traces, mended)


def _of_a_doubt(runner: FunctionRunner, work: Work, traces: bool) -> Problem:
    """Show the call that fails, and blame nothing: the function may be right."""
    from grader.diagnosis import blame, trace

    run = work.doubts[0].run
    may_shrink = run is work.run  # the smaller cases that can be drawn break no assumption
    has_tests = any(case.origin.is_written for case in work.findings.exercise.cases)
    said = (_PASSES_THE_TESTS if has_tests else _HAS_NO_TESTS) + _UNCONFIRMED
    problem = blame.only_shown(runner, run, work.task.spelt, said, may_shrink)
    return trace.followed(runner, run, problem, traces)


def questions_of(runner: FunctionRunner, work: Work, problem: Problem | None) -> list[Question]:
    """Return the questions that the exercise waits on, each with a call that depends on it."""
    missed = work.findings.missed
    if not (work.findings.obstacle and (work.doubts or missed)):
        return []
    from grader.diagnosis.evidence import Evidence
    from grader.judge.techniques import question_on

    questions: list[Question] = []
    for key, text, run in work.doubts:
        evidence = Evidence(runner.pack, run, work.task.item.name)
        shown = problem.counterexample if problem and not questions else None
        call, expected, got, *_ = shown or evidence.counterexample(evidence.example)
        has_answered = not any(run.outcomes[rank].failure for rank in run.checklist.wrong)
        behaviour = run.behaviour if has_answered else ""
        questions.append(Question(key, text, call, expected, got, behaviour))
    if missed and missed.share is None:
        questions.append(Question(missed.word, question_on(missed)))
    return questions


def _of_an_obstacle(runner: FunctionRunner, work: Work) -> Problem:
    """Say why the function is not marked, with the call that is at stake if there is one."""
    from grader.diagnosis import blame
    from grader.grading.obstacles import TIMED_OUT, TOO_SLOW

    obstacle, run, name = work.findings.obstacle, work.run, work.task.spelt
    if run and obstacle in (TOO_SLOW, TIMED_OUT):
        return blame.left_running(runner, run, name, obstacle)
    return Problem(obstacle)


def justification_of(work: Work, score: Score, is_indicative: bool) -> Justification | None:
    """Say what the points rest on, for a function that is written and that loses some."""
    findings, run = work.findings, work.run
    if work.function is None or work.function.is_stub or findings.is_right:
        return None
    from grader.diagnosis import grounds

    if findings.is_untouched:
        return grounds.UNTOUCHED
    if findings.obstacle:
        return None
    if findings.breach:
        return grounds.OMITTED if findings.breach.is_missing else grounds.FORBIDDEN
    if findings.missed:
        return grounds.of_another_way(findings.missed)
    if run and findings.is_only_costly:
        return grounds.of_the_cost(run.checklist)
    if score.credit is None:
        return grounds.UNFINISHED if work.task.starter else grounds.UNFINISHED_ALONE
    raises = run is not None and any(outcome.failure for outcome in run.outcomes)
    return grounds.justification_of(score.credit, findings.checklist, raises, is_indicative)


def remarks_on(work: Work) -> list[str]:
    """Return what is worth saying of the function, and costs nothing."""
    task, findings = work.task, work.findings
    if work.function is None:
        return []
    said = remarks.of_the_name(task.spelt, [task.item.name, *task.signature.aliases])
    said += remarks.of_other_versions(work.function)
    if work.run and findings.is_attempted and not (findings.breach or findings.obstacle):
        said += _remarks_on_the_run(work.run)
    return said


def _remarks_on_the_run(run: FunctionRun) -> list[str]:
    said = []
    if run.is_beside_references:
        said += remarks.of_supplied_helpers(run.linked, run.replaced)
    said += remarks.of_borrowed_and_hidden_names(run.linked)
    said += remarks.of_the_arguments(run.checklist)
    if run.passed:
        said += remarks.of_needless_decimals(run.exercise, run.outcomes)
    return said
