"""Grade the assignments of a repository. Whatever it lacks makes a failing result, never an error."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from grader.errors import GraderError
from grader.grading.engine import Engine
from grader.model import Assignment
from grader.result import Problem, Result, Status, Verdict
from grader.submission.module import Submission, beside, open_module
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
    def message(self) -> dict[str, str]:
        """The field in which both services show why an exercise was not graded. No other test has one."""
        problem = self.verdict.problem
        return {"message": problem.explanation} if problem and self.verdict.status is Status.UNGRADED else {}


def grade_repository(engine: Engine, folder: Path, assignment: Assignment) -> Result:
    expected = f"{assignment.name}.py"
    files = [
        path
        for path in sorted(folder.iterdir(), key=lambda path: path.suffix.lower() != ".py")
        if path.suffix.lower() in CODE_SUFFIXES and engine.pack.assignment_of(path.name) == assignment
    ]
    try:
        if not files:
            raise GraderError(f"Le fichier {expected} n'est pas à la racine du dépôt. A-t-il été renommé ou déplacé ?")
        if any(path.is_symlink() for path in files):
            raise GraderError(f"{expected} est un lien, et non un fichier.")
        neighbours = beside(folder)
        modules = [open_module(path, neighbours) for path in files]
    except GraderError as error:
        result = engine.grade(Submission(expected, []), assignment)
        return result._replace(verdicts=[v._replace(problem=Problem(str(error))) for v in result.verdicts])
    return engine.grade(Submission(files[0].name, modules), assignment)


def tests(result: Result) -> list[Test]:
    """Their scores add up to the mark, and one that is not passed never has its full score."""
    verdicts = result.verdicts
    tops = _shared(round(result.scale * TENTHS), [v.out_of * TENTHS for v in verdicts], [10**9] * len(verdicts))
    earned = sum(verdict.points for verdict in verdicts) if result.mark is None else result.mark
    ceilings = [
        top if v.status is Status.PASSED else max(0, top - 1) * bool(v.points) for v, top in zip(verdicts, tops)
    ]
    exact = [top if v.status is Status.PASSED else v.points * TENTHS for v, top in zip(verdicts, tops)]
    scores = _shared(round(earned * TENTHS), exact, ceilings)
    prefix = Path(result.file).stem.lower()
    return [Test(f"{prefix} : {v.name}", v, score, top) for v, score, top in zip(verdicts, scores, tops)]


def _shared(total: int, exact: list[float], ceilings: list[int]) -> list[int]:
    """Whole numbers near `exact` that add up to `total`, by the largest remainders."""
    shares = [min(int(value + 1e-6), ceiling) for value, ceiling in zip(exact, ceilings)]
    for rank in sorted(range(len(shares)), key=lambda rank: shares[rank] - exact[rank]):
        if sum(shares) < total and shares[rank] < ceilings[rank]:
            shares[rank] += 1
    return shares
