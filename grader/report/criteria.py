"""A result as a test suite sees it: one test per criterion."""

from __future__ import annotations

from typing import Iterator, NamedTuple

from grader.report import text
from grader.result import Result, Status
from grader.text import printable


class CriterionTest(NamedTuple):
    function: str
    name: str
    failure: str  # the feedback, or nothing if it passed
    ungraded: bool = False


def outcomes(result: Result) -> Iterator[CriterionTest]:
    """Never empty: no test at all would look like a success."""
    for verdict in result.verdicts:
        feedback = "\n".join(text.feedback(verdict))
        for criterion in verdict.criteria:
            failure = "" if criterion.passed or verdict.status is Status.PASSED else feedback
            yield CriterionTest(
                verdict.name, f"{verdict.name} : {criterion.name}", failure, verdict.status is Status.UNGRADED
            )
    if not result.verdicts:
        yield CriterionTest("copie", "Fonctions attendues", printable("\n".join(result.remarks)))
