"""The report as JUnit XML, one test per criterion, as GitLab reads it."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, tostring

from grader.report import text
from grader.result import Result, Status
from grader.text import printable


def render(result: Result) -> str:
    suite = Element("testsuite", name=text.heading(result))
    for verdict in result.verdicts:
        for criterion in verdict.criteria:
            # GitLab keeps only the first of the tests that share a name, and shows an element's text alone.
            name = f"{verdict.name} : {criterion.name}"
            case = SubElement(suite, "testcase", classname=verdict.name, name=name, file=printable(result.file))
            if not criterion.passed and verdict.status is not Status.PASSED:
                kind = "error" if verdict.status is Status.UNGRADED else "failure"
                SubElement(case, kind, message=text.score(verdict)).text = "\n".join(text.feedback(verdict))
    if not result.verdicts:
        case = SubElement(suite, "testcase", classname="copie", name="Fonctions attendues")
        SubElement(case, "failure").text = printable("\n".join(result.remarks))
    suite.set("tests", str(len(suite)))
    for kind in ("failure", "error"):
        suite.set(f"{kind}s", str(len(suite.findall(f"*/{kind}"))))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<testsuites>{tostring(suite, "unicode")}</testsuites>\n'
