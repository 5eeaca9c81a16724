"""Check a copy during a graded test: say whether the examples pass, and how Python fails.

Nothing is repaired, marked, diagnosed or traced.
"""

from __future__ import annotations

from grader.diagnosis import missing, remarks, rules
from grader.diagnosis.evidence import Evidence
from grader.diagnosis.exceptions import explain_failure, missing_name, place_of
from grader.diagnosis.syntax import explain_syntax
from grader.execution.runs import FunctionRun
from grader.execution.tasks import Task
from grader.grading.obstacles import TIMED_OUT, TOO_SLOW
from grader.grading.running import Work, run_task
from grader.grading.selection import Job
from grader.marking.criteria import EXAMPLES
from grader.marking.score import Findings
from grader.model.outcome import Example
from grader.model.result import Criterion, Problem, Status, Verdict

_UNCHECKED = Problem("C'est ton professeur qui corrigera cet exercice.")
_NOT_PYTHONS = ("InputCalled", "SandboxRefusal")


def check(job: Job, task: Task) -> tuple[Work, Verdict]:
    """Run a function on its examples, if it has any, and say how that went."""
    exercise = job.runner.pack.exercise(task.signature.id)
    if not exercise.cases:
        work = Work(task, Findings(exercise, is_missing=True))
        return work, verdict_of(work, Status.UNGRADED, _UNCHECKED)
    work = run_task(job.runner, task, ())
    return work, verdict_of(work, *_outcome(job, work))


def _outcome(job: Job, work: Work) -> tuple[Status, Problem | None]:
    task, function, run, obstacle = work.task, work.function, work.run, work.findings.obstacle
    if function is None:
        modules = [candidate.module for candidate in job.selection.candidates]
        names = job.runner.names
        return Status.ABSENT, missing.explain_absence(
            task.signature, task.item.name, modules, names
        )
    if function.is_stub:
        return Status.ABSENT, Problem("Cette fonction reste à écrire.", place=function.place)
    if run and not run.checklist.wrong:
        return Status.PASSED, None
    if obstacle not in ("", TOO_SLOW, TIMED_OUT):
        return Status.UNGRADED, Problem(obstacle)
    if run is None:
        return Status.FAILED, explain_syntax(function.piece)
    evidence = Evidence(job.runner.pack, run, task.spelt)
    syntax_error = rules.needs_a_helper_that_does_not_parse(evidence)
    rank = run.checklist.wrong[-1 if run.stopped else 0]
    example = evidence.quoted(run.exercise.cases[rank], run.outcomes[rank])
    return Status.FAILED, syntax_error or evidence.with_counterexample(
        _error(run, example), example
    )


def _error(run: FunctionRun, example: Example) -> Problem:
    """Quote the exception that a call has raised, or say why it was stopped."""
    failure = example.outcome.failure
    if failure is None:
        return Problem("")
    for rank, earlier in example.load_failures.items():
        if missing_name(failure) in run.linked.steps[rank].piece.binds:
            failure = earlier
    if failure.stops or failure.kind in _NOT_PYTHONS:
        problem = explain_failure(run.linked, failure, run.limits)
        fact = problem.explanation.partition(". ")[0].rstrip(".")
        return Problem(f"{fact}.", place=problem.place)
    message = ": ".join(filter(None, [failure.kind, failure.message]))
    return Problem(message, place=place_of(run.linked, failure))


def verdict_of(work: Work, status: Status, problem: Problem | None) -> Verdict:
    """Return a verdict without points. What has no example is left to the teacher's hand."""
    signature, is_checked = work.task.signature, bool(work.findings.exercise.cases)
    passed = None if status is Status.UNGRADED else status is Status.PASSED
    verdict = Verdict(
        id=signature.id,
        name=work.task.item.name,
        status=status,
        points=0,
        out_of=0,
        criteria=[Criterion(EXAMPLES, passed, 0, 0)],
        problem=problem and problem._replace(mistake=None),
        remarks=[],
        definition=work.function.place if work.function else None,
        attempted=status is Status.PASSED or work.findings.is_attempted,
        by_hand=not is_checked,
        has_points=False,
    )
    return remarks.addressed(verdict, signature.form)
