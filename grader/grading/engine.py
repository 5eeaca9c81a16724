"""Grade one copy: score each exercise that was selected, then weigh the scores."""

from __future__ import annotations

from grader.crashes import traceback_of
from grader.diagnosis import missing, remarks
from grader.errors import GraderError
from grader.grading import summary
from grader.grading.attempts import Tester
from grader.grading.scoring import Score, Scorer
from grader.grading.selection import Selection, function_names
from grader.grading.versions import Task
from grader.judge import points
from grader.judge.criteria import share, uniform
from grader.model.result import FileUse, Problem, Result, Status, Verdict
from grader.pack.compiled import Pack
from grader.runner.interface import RunnerError
from grader.runner.session import Runner
from grader.submission.files import Submission
from grader.submission.module import Module


def grade(pack: Pack, runner: Runner, submission: Submission, selection: Selection) -> Result:
    tester = Tester(pack, runner, submission, function_names(pack, selection))
    scores, crashes = _scores(tester, selection)
    if not selection.asked:
        present = [
            task
            for task in selection.tasks
            if scores[task.signature.id].status is not Status.ABSENT
        ]
        selection = selection._replace(tasks=present)
    kept = [scores[task.signature.id] for task in selection.tasks]
    verdicts = _weighed(pack, selection.tasks, kept)
    used = _used_modules(submission, selection, kept)
    choices = summary.choices(selection)
    return Result(
        used[0].file if used else "",
        selection.assignment.title if selection.assignment else "",
        verdicts,
        _mark(pack, verdicts),
        pack.index.scale,
        [*_remarks(tester, selection, used, kept), *choices],
        indicative=not pack.has_references,
        files=_uses(selection, used),
        choices=choices,
        crashes=crashes,
    )


def _scores(tester: Tester, selection: Selection) -> tuple[dict[str, Score], list[str]]:
    """A fault of ours is never charged to the pupil: it leaves the exercise ungraded."""
    scorer = Scorer(tester, [candidate.module for candidate in selection.candidates])
    scores, crashes = {}, []
    for task in sorted(selection.tasks, key=lambda task: len(task.signature.uses)):
        id = task.signature.id
        try:
            scores[id] = scorer.score(task)
        except GraderError:
            raise
        except Exception as error:
            tester.runner.close()
            crashes.append(traceback_of(error))
            criteria = uniform(tester.pack.exercise(id), None)
            scores[id] = Score(criteria, _our_fault(error), status=Status.UNGRADED)
    return scores, crashes


def _our_fault(error: Exception) -> Problem:
    why = (
        str(error) if isinstance(error, RunnerError) else f"erreur interne, {type(error).__name__}"
    )
    return Problem(
        f"Le correcteur n'a pas pu noter cette fonction ({why}). Préviens ton professeur."
    )


def _weighed(pack: Pack, tasks: list[Task], scores: list[Score]) -> list[Verdict]:
    weights = [task.item.weight for task in tasks]
    return list(map(_verdict, tasks, scores, points.shared_out(pack.index.scale, weights)))


def _verdict(task: Task, score: Score, top: float) -> Verdict:
    earned, criteria = points.weighed(score.criteria, top)
    status = score.status or _status(share(score.criteria))
    function = None if status is Status.ABSENT else task.function
    return Verdict(
        task.signature.id,
        task.item.name,
        status,
        earned,
        top,
        criteria,
        score.problem,
        list(score.remarks),
        function.place if function else None,
        score.attempted,
    )


def _status(earned: float) -> Status:
    if earned == 1:
        return Status.PASSED
    return Status.PARTIAL if earned else Status.FAILED


def _mark(pack: Pack, verdicts: list[Verdict]) -> float | None:
    statuses = {verdict.status for verdict in verdicts}
    scale = pack.index.scale
    if Status.UNGRADED in statuses:
        return None
    if statuses == {Status.PASSED}:
        return scale
    earned = min(sum(verdict.points for verdict in verdicts), scale * (1 - 1e-9))
    return points.rounded(earned, scale, pack.index.rounding)


def _used_modules(
    submission: Submission, selection: Selection, scores: list[Score]
) -> list[Module]:
    """The pupil's files that the mark rests on, the one that prevails first."""
    candidates = [candidate.module for candidate in selection.candidates]
    tackled = [task for task in selection.tasks if not task.untouched]
    files = {task.function.module.file for task in tackled if task.function}
    files |= {piece.block.file for score in scores for piece in score.pieces}
    modules = dict.fromkeys([*candidates, *submission.opened.values()])
    used = [module for module in modules if module.file in files and not module.given]
    if len(candidates) == 1:
        return list(dict.fromkeys([*candidates, *used]))
    names = [task.item.name for task in selection.tasks]
    with_code = [
        each.module for each in selection.candidates if summary.has_other_code(each, names)
    ]
    return used or with_code[:1] or candidates[:1]


def _remarks(
    tester: Tester, selection: Selection, used: list[Module], scores: list[Score]
) -> list[str]:
    candidates = [each.module for each in selection.candidates if each.module in used]
    loaded = {id(piece) for score in scores for piece in score.pieces}
    aside = [piece for module in candidates for piece in module.pieces if id(piece) not in loaded]
    strangers = missing.strangers(candidates, tester.names)
    unused = [function for function in strangers if id(function.piece) not in loaded]
    return [
        *summary.coverage(tester.pack, selection, unused),
        *remarks.of_pasting(used),
        *remarks.of_what_was_not_run(aside, [score.problem for score in scores]),
    ]


def _uses(selection: Selection, used: list[Module]) -> list[FileUse]:
    names = [task.item.name for task in selection.tasks]
    uses = [summary.use_of(each, names, each.module in used) for each in selection.candidates]
    candidates = [candidate.module for candidate in selection.candidates]
    imported = [module for module in used if module not in candidates]
    return uses + [
        FileUse(module.file, is_used=True, listings=summary.listings(module)) for module in imported
    ]
