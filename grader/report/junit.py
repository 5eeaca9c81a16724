"""A result as a test suite, with a test for each criterion: for pytest, and as GitLab's XML."""

from __future__ import annotations

from typing import Iterator, Literal
from xml.etree.ElementTree import Element, SubElement, tostring

from grader.common.record import NamedTuple
from grader.common.text import printable
from grader.model.result import Criterion, Result, Status, Verdict
from grader.report import feedback

State = Literal["passed", "failure", "error", "skipped"]  # JUnit's words
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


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
            unchecked = said if verdict.by_hand else feedback.UNCHECKED
            message = {"passed": "", "skipped": unchecked}.get(state, said)
            yield CriterionTest(verdict.name, f"{verdict.name} : {criterion.name}", state, message)
    if not result.verdicts:
        message = printable("\n".join(result.remarks))
        yield CriterionTest("copie", "Fonctions attendues", "failure", message)


def _state(verdict: Verdict, criterion: Criterion) -> State:
    if criterion.passed or verdict.status is Status.PASSED:
        return "passed"
    if verdict.status is Status.UNGRADED:
        return "skipped" if verdict.by_hand else "error"
    return "skipped" if criterion.passed is None else "failure"


def render(*results: Result) -> str:
    """Write a test suite for each result."""
    root = Element("testsuites")
    for result in results:
        _add_suite(root, result)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _add_suite(root: Element, result: Result) -> None:
    suite = SubElement(root, "testsuite", name=feedback.heading(result))
    file = printable(result.file)
    for test in tests_of(result):
        # GitLab keeps only the first of the tests that share a name, and shows no attribute.
        name = f"{file} · {test.name}"
        case = SubElement(suite, "testcase", classname=test.function, name=name, file=file)
        if test.state != "passed":
            SubElement(case, test.state).text = test.message
    suite.set("tests", str(len(suite)))
    for attribute, state in _COUNTS.items():
        suite.set(attribute, str(len(suite.findall(f"*/{state}"))))
