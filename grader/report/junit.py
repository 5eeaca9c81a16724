"""The report as JUnit XML, as GitLab reads it."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, tostring

from grader.report import text
from grader.report.criteria import outcomes
from grader.result import Result
from grader.text import printable


def render(*results: Result) -> str:
    root = Element("testsuites")
    for result in results:
        suite = SubElement(root, "testsuite", name=text.heading(result))
        file = printable(result.file)
        for test in outcomes(result):
            # GitLab keeps only the first of the tests that share a name, and shows an element's text alone.
            case = SubElement(suite, "testcase", classname=test.function, name=f"{file} · {test.name}", file=file)
            if test.failure:
                SubElement(case, "error" if test.ungraded else "failure").text = test.failure
        suite.set("tests", str(len(suite)))
        for kind in ("failure", "error"):
            suite.set(f"{kind}s", str(len(suite.findall(f"*/{kind}"))))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
