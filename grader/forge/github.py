"""Speak to GitHub Actions: its log, its annotations, and the reporter of GitHub Classroom."""

from __future__ import annotations

import base64
import json
import os
import re

from grader.common.text import printable, shorten
from grader.forge.repository import TENTHS, Test
from grader.model.result import Result, Status, Verdict
from grader.report import feedback

# The reporter prints a test's message only for the status `error`.
_STATUSES = {Status.PASSED: "pass", Status.UNGRADED: "error"}


def log(results: list[Result]) -> str:
    """The reports, in which nothing is a command: those are suspended, and broken as well."""
    token = os.urandom(16).hex()
    reports = _defused("\n".join(map(feedback.render, results)))
    annotations = [
        _annotation(verdict, result.file)
        for result in results
        for verdict in result.verdicts
        if verdict.status is not Status.PASSED
    ]
    return f"::stop-commands::{token}\n{reports}::{token}::\n{''.join(annotations)}"


def _defused(lines: str) -> str:
    """`##[` is a command anywhere in a line, and `::` after any indentation."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1: ", lines).replace("##[", "## [")


def _annotation(verdict: Verdict, file: str) -> str:
    place = (verdict.problem and verdict.problem.place) or verdict.definition
    fields = {
        "file": place.file if place else file,
        "title": f"{verdict.name} : {feedback.score(verdict)}",
    }
    if place and not place.cell:
        fields["line"] = str(place.line)
    properties = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in fields.items())
    # GitHub shows ten of each level: untouched exercises must not crowd out the others.
    level = "error" if verdict.attempted or place is None else "warning"
    message = shorten("\n".join(feedback.lines(verdict)), 3000)
    return f"::{level} {properties}::{_escaped(message)}\n"


def _escaped(value: str, also: str = "") -> str:
    inert = _defused(printable(value))
    return re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match.group()):02X}", inert)


def reporter_input(tests: list[Test], scale: float) -> str:
    """The reporter prints names and messages raw, so none holds a pupil's text."""
    rows = []
    tenths, running = 0, 0.0
    for test in tests:
        # The reporter adds floats and shows the sum unrounded: each step lands on a round total.
        tenths += test.score
        score = tenths / TENTHS - running if test.score else 0
        running += score
        status = _STATUSES.get(test.verdict.status, "fail")
        reason = {key: _defused(printable(value)) for key, value in test.reason.items()}
        rows.append({"name": test.name, "status": status, "score": score, "line_no": 0, **reason})
    status = "pass" if all(test.passed for test in tests) else "fail"
    report = {"version": 1, "status": status, "max_score": scale, "tests": rows}
    return base64.b64encode(json.dumps(report).encode()).decode()


def append(variable: str, content: str) -> None:
    """Add to the file that the runner names in this variable, if it does."""
    if os.environ.get(variable):
        with open(os.environ[variable], "a", encoding="utf-8", newline="\n") as file:
            file.write(content)
