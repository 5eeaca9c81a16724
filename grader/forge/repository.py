"""Grade an assignment in a repository. Whatever it lacks makes a failing result, never an error."""

from __future__ import annotations

from pathlib import Path

from grader.api import Grader, Request
from grader.common.files import FolderFiles
from grader.common.record import NamedTuple
from grader.marking.points import apportion
from grader.model.exercise import Assignment
from grader.model.result import Problem, Result, Status, Verdict
from grader.pack import naming
from grader.submission.reading import CODE_SUFFIXES

TENTHS = 10


class Test(NamedTuple):
    """An exercise as services count it: in whole tenths of a point."""

    name: str
    verdict: Verdict
    score: int
    out_of: int

    @property
    def passed(self) -> bool:
        return self.verdict.status is Status.PASSED

    @property
    def reason(self) -> dict[str, str]:
        """The field in which both services show why an exercise was not graded, if it was not."""
        problem = self.verdict.problem
        if problem and self.verdict.status is Status.UNGRADED:
            return {"message": problem.explanation}
        return {}


def grade_repository(grader: Grader, folder: Path, assignment: Assignment) -> Result:
    files = FolderFiles(folder)
    programs = [name for name in files if name.lower().endswith(CODE_SUFFIXES)]
    names = grader.pack.assignment_names
    own = [name for name in programs if naming.mentioned(name, names) == assignment.name]
    own.sort(key=lambda name: not name.lower().endswith(".py"))
    result = grader.grade(files, Request(own, assignment.name, traces=True))
    if result.file:
        return result
    expected = f"{assignment.name}.py"
    problem = Problem(result.files[0].error if own else _why_missing(folder / expected))
    verdicts = [verdict._replace(problem=problem) for verdict in result.verdicts]
    return result._replace(file=expected, verdicts=verdicts)


def _why_missing(path: Path) -> str:
    if path.is_symlink():
        return f"{path.name} est un lien, et non un fichier."
    return f"Le fichier {path.name} n'est pas à la racine du dépôt. A-t-il été renommé ou déplacé ?"


def tests(result: Result, assignment: str) -> list[Test]:
    """Their scores add up to the mark, and their maxima to the scale."""
    verdicts = result.verdicts
    points = [verdict.points for verdict in verdicts]
    mark = sum(points) if result.mark is None else result.mark
    earned = _in_tenths(mark, points)
    missing = [verdict.out_of - verdict.points for verdict in verdicts]
    lost = _in_tenths(result.scale - sum(earned) / TENTHS, missing)
    return [
        Test(f"{assignment.lower()} : {verdict.name}", verdict, score, score + missed)
        for verdict, score, missed in zip(verdicts, earned, lost)
    ]


def _in_tenths(total: float, weights: list[float]) -> list[int]:
    return [round(share) for share in apportion(total * TENTHS, weights, 1)]
