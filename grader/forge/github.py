"""Speak to GitHub Actions: its log, its annotations, and the reporter of GitHub Classroom."""

from __future__ import annotations

import base64
import json
import os
import re

from grader.forge.repository import TENTHS, tests
from grader.report import text
from grader.result import Result, Status
from grader.text import printable, shorten


def _defused(line: str) -> str:
    """`##[` is a command anywhere in a line, and `::` after any indentation."""
    return re.sub(r"(?m)^([^\S\n]*):(?=:)", r"\1: ", line).replace("##[", "## [")


def log(results: list[Result]) -> str:
    """The reports, in which nothing is a command: commands are suspended, and their syntax broken as well."""
    token = os.urandom(16).hex()
    reports = _defused("\n".join(map(text.render, results)))
    return f"::stop-commands::{token}\n{reports}::{token}::\n{''.join(map(_annotations, results))}"


def _annotations(result: Result) -> str:
    lines = []
    for verdict in result.verdicts:
        if verdict.problem and verdict.status is not Status.PASSED:
            place = verdict.problem.place or verdict.definition
            fields = {"file": place.file if place else result.file, "title": f"{verdict.name} : {text.score(verdict)}"}
            if place and not place.cell:
                fields["line"] = str(place.line)
            properties = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in fields.items())
            level = "error" if verdict.attempted or place is None else "warning"  # ten of each level are shown
            lines.append(f"::{level} {properties}::{_escaped(shorten(chr(10).join(text.feedback(verdict)), 3000))}\n")
    return "".join(lines)


def _escaped(value: str, also: str = "") -> str:
    return re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match.group()):02X}", _defused(printable(value)))


def reporter_input(results: list[Result]) -> str:
    """The reporter prints names and messages raw, so none holds a pupil's text."""
    found = [test for result in results for test in tests(result)]
    rows = []
    running = 0.0
    for rank, test in enumerate(found, 1):
        # The reporter adds scores as floats and shows the sum unrounded: each step lands on a round total.
        score = sum(earlier.score for earlier in found[:rank]) / TENTHS - running if test.score else 0
        running += score
        row = {"name": test.name, "status": "pass" if test.passed else "fail", "score": score, "line_no": 0}
        rows.append({**row, **test.message})
    status = "pass" if all(result.passed for result in results) else "fail"
    report = {"version": 1, "status": status, "max_score": sum(result.scale for result in results), "tests": rows}
    return base64.b64encode(json.dumps(report).encode()).decode()


def append(variable: str, content: str) -> None:
    """Add to the file that the runner names in this variable, if it does."""
    if os.environ.get(variable):
        with open(os.environ[variable], "a", encoding="utf-8", newline="\n") as file:
            file.write(content)
