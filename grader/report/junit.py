"""The report as JUnit XML, as GitLab reads it."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, tostring

from grader.common.text import printable
from grader.model.result import Result
from grader.report import feedback
from grader.report.criteria import tests_of

_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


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
