"""Grade one copy: take each exercise through its four steps, then add the points up."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Sequence

from grader.common.errors import GraderError, traceback_of
from grader.common.record import NamedTuple
from grader.diagnosis import remarks
from grader.execution.runs import FunctionRunner
from grader.execution.tasks import Task
from grader.grading import coaching, explaining, summary
from grader.grading.running import Work, run_task
from grader.grading.selection import Job, Selection
from grader.marking import points
from grader.marking.review import reasons_to_review
from grader.marking.score import Findings, Score, mark
from grader.model.exercise import Form
from grader.model.result import Problem, Question, Result, Status, Verdict
from grader.runner.interface import RunnerError
from grader.submission.pieces import Piece

if TYPE_CHECKING:
    from grader.grading.appraisal import Appraisal
    from grader.marking.credit import RepairReport

_UNEXPLAINED = Problem(
    "Cette fonction n'a pas tous les points, mais le correcteur n'a pas pu dire pourquoi "
    "(erreur interne). Préviens ton professeur."
)


class GradedExercise(NamedTuple):
    """What each of the four steps has given for one exercise."""

    work: Work
    repairs: RepairReport | None
    score: Score
    problem: Problem | None
    questions: Sequence[Question] = ()
    crash: str = ""  # the traceback of a fault of ours
    appraisal: Appraisal | None = None  # in place of those steps, if it has no bank

    @property
    def pieces(self) -> Sequence[Piece]:
        return (self.appraisal or self.work).pieces


def grade(runner: FunctionRunner, selection: Selection, traces: bool, hints: bool) -> Result:
    """Grade the exercises that were selected, each after the helpers that it may use."""
    rules = selection.assignment or selection.namesake or runner.pack.index
    job = Job(runner, selection, rules.rates, traces, hints)
    if runner.pack.index.is_a_test:
        return _checked(job)
    helpers_first = sorted(selection.tasks, key=lambda task: len(task.signature.uses))
    for task in helpers_first[1:]:
        runner.workers.meanwhile(partial(runner.pack.read_ahead, task.signature.id))
    graded: dict[str, GradedExercise] = {}
    for task in helpers_first:
        earlier = [each.work for each in graded.values()]
        graded[task.signature.id] = grade_exercise(job, task, earlier)
    return _result(job, [graded[task.signature.id] for task in selection.tasks])


def _checked(job: Job) -> Result:
    """Check the examples of a graded test, which gives no mark."""
    from grader.grading import examples

    checked, crashes = [], []
    for task in job.selection.tasks:
        try:
            work, verdict = examples.check(job, task)
        except Exception as error:
            unmarked = _unmarked(job, task, error)
            work = unmarked.work
            verdict = examples.verdict_of(work, Status.UNGRADED, unmarked.problem)
            crashes.append(unmarked.crash)
        if job.selection.asked or work.function or (verdict.by_hand and task.function):
            checked.append((work, coaching.coached(job, verdict, task.signature, work.pieces)))
    selection = job.selection._replace(tasks=[work.task for work, _ in checked])
    pieces = [piece for work, _ in checked for piece in work.pieces]
    result = _without_a_mark(job, selection, [verdict for _, verdict in checked], pieces)
    return result._replace(crashes=crashes, is_a_test=True)


def grade_exercise(job: Job, task: Task, earlier: Sequence[Work]) -> GradedExercise:
    """Run a function, repair it, mark it, and diagnose it.

    A fault of ours is never charged to the pupil. Before the mark, it leaves the exercise unmarked.
    After the mark, it costs only the explanation.
    """
    try:
        if not task.signature.form.has_cases:
            return _appraised(job, task)
        work = run_task(job.runner, task, earlier)
        repairs = _repair(job, work) if work.is_worth_repairing else None
        score = mark(work.findings, repairs, job.rates)
    except Exception as error:
        return _unmarked(job, task, error)
    try:
        problem = explaining.problem_of(job, work, repairs, earlier)
        questions = explaining.questions_of(job.runner, work, problem)
    except Exception as error:
        return GradedExercise(work, repairs, score, _UNEXPLAINED, (), _recover(job, error))
    return GradedExercise(work, repairs, score, problem, questions)


def _appraised(job: Job, task: Task) -> GradedExercise:
    from grader.grading import by_hand, testing  # most assignments do without

    appraise = testing.appraise if task.signature.form is Form.TESTS else by_hand.appraise
    appraisal = appraise(job, task)
    work = Work(task, Findings(job.runner.pack.exercise(task.signature.id), is_missing=True))
    return GradedExercise(work, None, appraisal.score, appraisal.problem, appraisal=appraisal)


def _repair(job: Job, work: Work) -> RepairReport:
    from grader.grading.repairing import find_repairs  # a right copy does without

    return find_repairs(job.runner, work, job.rates)


def _unmarked(job: Job, task: Task, error: Exception) -> GradedExercise:
    crash = _recover(job, error)
    why = f"erreur interne, {type(error).__name__}"
    if isinstance(error, RunnerError):
        why = str(error)
    obstacle = f"Le correcteur n'a pas pu noter cette fonction ({why}). Préviens ton professeur."
    findings = Findings(job.runner.pack.exercise(task.signature.id), obstacle=obstacle)
    score = mark(findings, None, job.rates)
    return GradedExercise(Work(task, findings), None, score, Problem(obstacle), (), crash)


def _recover(job: Job, error: Exception) -> str:
    """Close the workers, whose state is unknown, and return the error's traceback."""
    if isinstance(error, GraderError):
        raise error  # it is the pack's or the file's, and has its own message
    job.runner.workers.close()
    return traceback_of(error)


def _result(job: Job, graded: list[GradedExercise]) -> Result:
    pack = job.runner.pack
    if not job.selection.asked:
        graded = [each for each in graded if each.score.status is not Status.ABSENT]
    selection = job.selection._replace(tasks=[each.work.task for each in graded])
    scale = pack.scale_of(selection.assignment)
    tops = points.shared_out(scale, [task.item.weight for task in selection.tasks])
    verdicts = [_verdict(each, top, pack.is_indicative) for each, top in zip(graded, tops)]
    verdicts = [
        coaching.coached(job, verdict, each.work.task.signature, each.pieces)
        for each, verdict in zip(graded, verdicts)
    ]
    verdicts = coaching.with_plainer_ways(verdicts, [each.work for each in graded])
    pieces = [piece for each in graded for piece in each.pieces]
    return _without_a_mark(job, selection, verdicts, pieces)._replace(
        mark=points.mark_of(verdicts, scale, pack.index.rounding),
        scale=scale,
        crashes=[each.crash for each in graded if each.crash],
    )


def _without_a_mark(
    job: Job, selection: Selection, verdicts: list[Verdict], pieces: list[Piece]
) -> Result:
    """Gather the verdicts, with what is said of the copy whose `pieces` were run."""
    used = summary.used_modules(job.runner.submission, selection, pieces)
    choices = summary.choices(selection)
    return Result(
        file=used[0].file if used else "",
        title=selection.assignment.title if selection.assignment else "",
        verdicts=verdicts,
        mark=None,
        scale=0,
        remarks=summary.remarks_on(job.runner, selection, used, pieces, verdicts) + choices,
        indicative=job.runner.pack.is_indicative,
        files=summary.uses(selection, used),
        choices=choices,
        next_up=coaching.next_up(job.runner.pack, selection),
    )


def _verdict(graded: GradedExercise, top: float, is_indicative: bool) -> Verdict:
    """Put an exercise on the teacher's scale, where it is worth `top` points."""
    work, repairs, score, problem, questions, _, appraisal = graded
    repair = repairs.repair if repairs else None
    slips_of_form = score.credit.slips if score.credit else ()
    earned, criteria = points.weighed(score.criteria, top)
    verdict = Verdict(
        id=work.task.signature.id,
        name=work.task.item.name,
        status=score.status,
        points=earned,
        out_of=top,
        criteria=criteria,
        problem=problem,
        remarks=explaining.remarks_on(work),
        definition=work.function.place if work.function else None,
        attempted=work.findings.is_attempted,
        justification=explaining.justification_of(work, score, is_indicative),
        slips=repair.slips if repair else slips_of_form,
        patch=repair.patch if repair else (),
        behaviour=work.run.behaviour if work.run and repairs else "",
        questions=questions,
        to_review=[] if is_indicative else reasons_to_review(work.findings, repairs, score),
    )
    if appraisal:
        return verdict._replace(
            remarks=list(appraisal.remarks),
            attempted=appraisal.is_attempted,
            justification=appraisal.justification,
            to_review=[] if is_indicative else appraisal.to_review,
            by_hand=work.task.signature.form is Form.BY_HAND,
            answer=appraisal.answer,
        )
    return remarks.addressed(verdict, work.task.signature.form)
