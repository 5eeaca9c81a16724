"""A result as a test suite sees it: one test for each criterion."""

from __future__ import annotations

from typing import Iterator, Literal

from grader.common.record import NamedTuple
from grader.common.text import printable
from grader.model.result import Criterion, Result, Status, Verdict
from grader.report import feedback

State = Literal["passed", "failure", "error", "skipped"]  # JUnit's words


class CriterionTest(NamedTuple):
    """One criterion of one function, as a test. Its message is empty if it passes."""

    function: str
    name: str
    state: State
    message: str


def tests_of(result: Result) -> Iterator[CriterionTest]:
    """Yield a test for each criterion, and at least one: none would look like a success."""
    for verdict in result.verdicts:
        said = "\n".join(feedback.lines(verdict))
        for criterion in verdict.criteria:
            state = _state(verdict, criterion)
            message = {"passed": "", "skipped": feedback.UNCHECKED}.get(state, said)
            yield CriterionTest(verdict.name, f"{verdict.name} : {criterion.name}", state, message)
    if not result.verdicts:
        message = printable("\n".join(result.remarks))
        yield CriterionTest("copie", "Fonctions attendues", "failure", message)


def _state(verdict: Verdict, criterion: Criterion) -> State:
    if criterion.passed or verdict.status is Status.PASSED:
        return "passed"
    if verdict.status is Status.UNGRADED:
        return "error"
    return "skipped" if criterion.passed is None else "failure"
