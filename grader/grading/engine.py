"""Grade one copy: score each exercise that was selected, explain each score, weigh them."""

from __future__ import annotations

from grader.common.crashes import traceback_of
from grader.common.errors import GraderError
from grader.diagnosis import remarks
from grader.execution.running import FunctionRunner
from grader.execution.tasks import Task
from grader.grading import explaining, summary
from grader.grading.scoring import Score, Scorer
from grader.grading.selection import Selection
from grader.marking import points
from grader.marking.criteria import all_unchecked
from grader.model.result import Problem, Result, Status, Verdict
from grader.runner.interface import RunnerError

_UNEXPLAINED = Problem(
    "Cette fonction n'a pas tous les points, mais le correcteur n'a pas pu dire pourquoi "
    "(erreur interne). Préviens ton professeur."
)


def grade(runner: FunctionRunner, selection: Selection, traces: bool) -> Result:
    pack, submission = runner.pack, runner.submission
    grading = _Grading(runner, selection, traces)
    scores = grading.scores()
    tasks = [task for task in selection.tasks if task.signature.id in scores]
    selection = selection._replace(tasks=tasks)
    scale = pack.scale_of(selection.assignment)
    tops = points.shared_out(scale, [task.item.weight for task in tasks])
    verdicts = [grading.verdict(task, scores, top) for task, top in zip(tasks, tops)]
    pieces = [piece for score in scores.values() for piece in score.pieces]
    used = summary.used_modules(submission, selection, pieces)
    choices = summary.choices(selection)
    said = summary.remarks_on(runner, selection, used, pieces, verdicts)
    return Result(
        used[0].file if used else "",
        selection.assignment.title if selection.assignment else "",
        verdicts,
        points.mark_of(verdicts, scale, pack.index.rounding),
        scale,
        said + choices,
        indicative=pack.is_indicative,
        files=summary.uses(selection, used),
        choices=choices,
        crashes=grading.crashes,
    )


class _Grading:
    """A fault of ours is never charged to the pupil, and its traceback is kept."""

    def __init__(self, runner: FunctionRunner, selection: Selection, traces: bool) -> None:
        self.crashes: list[str] = []
        self._runner = runner
        self._selection = selection
        self._traces = traces

    def scores(self) -> dict[str, Score]:
        """By exercise. One that is absent and was not asked for is left out."""
        rules = self._selection.assignment or self._selection.namesake or self._runner.pack.index
        scorer = Scorer(self._runner, rules.rates)
        helpers_first = sorted(self._selection.tasks, key=lambda task: len(task.signature.uses))
        self._runner.pack.read_ahead(task.signature.id for task in helpers_first[1:])
        scores = {task.signature.id: self._score(scorer, task) for task in helpers_first}
        if self._selection.asked:
            return scores
        return {id: score for id, score in scores.items() if score.status is not Status.ABSENT}

    def _score(self, scorer: Scorer, task: Task) -> Score:
        try:
            return scorer.score(task)
        except Exception as error:
            self._recover_from(error)
            criteria = all_unchecked(self._runner.pack.exercise(task.signature.id))
            return Score(criteria, task.function, obstacle=_our_fault(error))

    def verdict(self, task: Task, scores: dict[str, Score], top: float) -> Verdict:
        score = scores[task.signature.id]
        earned, criteria = points.weighed(score.criteria, top)
        verdict = Verdict(
            task.signature.id,
            task.item.name,
            score.status,
            earned,
            top,
            criteria,
            self._problem(task, score, [id for id in scores if scores[id].function]),
            explaining.remarks_on(task, score),
            score.function.place if score.function else None,
            score.attempted,
            explaining.basis_of(task, score),
            score.slips or (score.credit.slips if score.credit else ()),
            score.patch,
            score.run.behaviour if score.run and score.credit else "",
        )
        return remarks.addressed(verdict, task.signature.form)

    def _problem(self, task: Task, score: Score, marked: list[str]) -> Problem | None:
        modules = [candidate.module for candidate in self._selection.candidates]
        try:
            return explaining.problem_of(self._runner, task, score, modules, marked, self._traces)
        except Exception as error:
            self._recover_from(error)
            return _UNEXPLAINED

    def _recover_from(self, error: Exception) -> None:
        if isinstance(error, GraderError):
            raise error  # it is the pack's or the file's, and has its own message
        self._runner.workers.close()
        self.crashes.append(traceback_of(error))


def _our_fault(error: Exception) -> str:
    why = f"erreur interne, {type(error).__name__}"
    if isinstance(error, RunnerError):
        why = str(error)
    return f"Le correcteur n'a pas pu noter cette fonction ({why}). Préviens ton professeur."
