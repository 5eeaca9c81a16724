"""Grade a pupil's repository on each push, for GitHub Actions, Classroom 50 and GitLab."""

from __future__ import annotations

import base64
import json
import os
import re
import time
from pathlib import Path
from typing import Any

from grader.api import Grader, Request
from grader.common.files import FolderFiles, write_whole
from grader.common.record import NamedTuple
from grader.common.text import number, printable, shorten
from grader.marking.points import apportion
from grader.model.exercise import Assignment
from grader.model.result import Problem, Result, Status, Verdict
from grader.pack import naming
from grader.report import feedback, junit, markdown, terminal
from grader.submission.reading import CODE_SUFFIXES, programs_among

_TENTHS = 10
# The reporter prints a test's message only for the status `error`.
_STATUSES = {Status.PASSED: "pass", Status.UNGRADED: "error"}


class _Test(NamedTuple):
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
        """Return the field in which both services show why an exercise was not graded, if so."""
        problem = self.verdict.problem
        if problem and self.verdict.status is Status.UNGRADED:
            return {"message": problem.explanation}
        return {}


def run_ci(grader: Grader, folder: Path, name: str | None) -> int:
    """Grade in GitHub Actions or GitLab, and return a status that is 0 only if all passes."""
    results, found = _grade(grader, folder, name)
    if os.environ.get("GITLAB_CI"):
        write_whole(folder / "rapport.xml", junit.render(*results).encode())
        terminal.emit("\n".join(map(feedback.render, results)))
    else:  # GitHub's command grader hides GITHUB_ACTIONS, so its log is always assumed
        terminal.emit(_github_log(results))
        _append_to_githubs_file("GITHUB_STEP_SUMMARY", _markdown(results))
        if not grader.pack.index.is_a_test:  # without this output, the reporter counts no points
            scale = sum(test.out_of for test in found) / _TENTHS
            _append_to_githubs_file("GITHUB_OUTPUT", f"result={_reporter_input(found, scale)}\n")
    return 0 if results and all(result.passed for result in results) else 1


def run_classroom50(grader: Grader, folder: Path) -> int:
    """Grade in Classroom 50, and return 0: it reads any other status as a failure of its own."""
    name = naming.named(os.environ.get("ASSIGNMENT", ""), grader.pack.assignments)
    results, found = _grade(grader, folder, name)
    report = _classroom50_report(found)
    write_whole(folder / "result.json", json.dumps(report, indent=1).encode())
    score, out_of = report["score"], report["max-score"]
    mark = f"{number(score / _TENTHS)}/{number(out_of / _TENTHS)}"
    footer = f"\nClassroom 50 compte en dixièmes de point : {score}/{out_of} se lit {mark}.\n"
    write_whole(folder / "release-body.md", (_markdown(results) + footer).encode())
    terminal.emit(_github_log(results))
    return 0


def _grade(grader: Grader, folder: Path, name: str | None) -> tuple[list[Result], list[_Test]]:
    results, found = [], []
    for each in [name] if name else grader.pack.index.handed_out:
        assignment = grader.pack.assignment_named(each)
        result = _grade_repository(grader, folder, assignment)
        terminal.warn_of_crashes(result.crashes)
        results.append(result)
        found += _tests_of(result, assignment.name)
    return results, found


def _markdown(results: list[Result]) -> str:
    return "\n".join(map(markdown.render, results))


def _classroom50_report(found: list[_Test]) -> dict[str, Any]:
    variable = os.environ.get
    commit = variable("COMMIT_URL", "")
    return {
        "schema": "classroom50/result/v1",
        "classroom": variable("CLASSROOM", ""),
        "assignment": variable("ASSIGNMENT", ""),
        "assignment_type": variable("ASSIGNMENT_TYPE") or "individual",
        "owner": variable("OWNER") or variable("USERNAME", ""),
        "submission": variable("SUBMISSION_TAG", ""),
        "commit": commit,
        "release": variable("RELEASE_URL") or commit,
        "review": variable("REVIEW_URL") or commit,
        "datetime": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "score": sum(test.score for test in found),
        "max-score": sum(test.out_of for test in found),
        "tests": [_classroom50_test(test) for test in found],
    }


def _classroom50_test(test: _Test) -> dict[str, Any]:
    figures = {"passed": test.passed, "score": test.score, "max-score": test.out_of}
    return {"test-name": test.name, **figures, **test.reason}


def _grade_repository(grader: Grader, folder: Path, assignment: Assignment) -> Result:
    """Grade an assignment. Whatever the repository lacks makes a failing result, never an error."""
    if assignment.subject:
        return _grade_a_subject(grader, folder, assignment.name)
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


def _grade_a_subject(grader: Grader, folder: Path, name: str) -> Result:
    """Grade the programs of the subject's own folder, if the kit has one, or else of its root."""
    is_apart = (folder / name).is_dir() and not (folder / name).is_symlink()
    files = FolderFiles(folder, f"{name}/" if is_apart else "")
    programs = programs_among(files)
    result = grader.grade(files, Request(programs, name, traces=True))
    errors = [use.error for use in result.files if use.error]
    return result._replace(file=result.file or name, remarks=[*result.remarks, *errors])


def _why_missing(path: Path) -> str:
    if path.is_symlink():
        return f"{path.name} est un lien, et non un fichier."
    return f"Le fichier {path.name} n'est pas à la racine du dépôt. A-t-il été renommé ou déplacé ?"


def _tests_of(result: Result, assignment: str) -> list[_Test]:
    """Return a test for each exercise that is not marked by hand.

    Scores add up to the mark, and maxima to the scale.
    """
    verdicts = [verdict for verdict in result.marked if verdict.has_points]
    points = [verdict.points for verdict in verdicts]
    mark, scale = result.so_far or (sum(points), sum(verdict.out_of for verdict in verdicts))
    earned = _in_tenths(mark, points)
    missing = [verdict.out_of - verdict.points for verdict in verdicts]
    lost = _in_tenths(scale - sum(earned) / _TENTHS, missing)
    return [
        _Test(f"{assignment.lower()} : {verdict.name}", verdict, score, score + missed)
        for verdict, score, missed in zip(verdicts, earned, lost)
    ]


def _in_tenths(total: float, weights: list[float]) -> list[int]:
    return [round(share) for share in apportion(total * _TENTHS, weights, 1)]


def _github_log(results: list[Result]) -> str:
    """Return the reports and their annotations. Commands in a report are suspended, and broken."""
    token = os.urandom(16).hex()
    reports = _without_commands("\n".join(map(feedback.render, results)))
    annotations = [
        _annotation(verdict, result.file)
        for result in results
        for verdict in result.marked
        if verdict.status is not Status.PASSED
    ]
    return f"::stop-commands::{token}\n{reports}::{token}::\n{''.join(annotations)}"


def _without_commands(lines: str) -> str:
    """Break GitHub's commands: `##[` anywhere in a line, and `::` after any indentation."""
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
    inert = _without_commands(printable(value))
    return re.sub(f"[%\r\n{also}]", lambda match: f"%{ord(match.group()):02X}", inert)


def _reporter_input(tests: list[_Test], scale: float) -> str:
    """Encode the tests for GitHub Classroom. It prints texts raw, so none holds a pupil's."""
    rows = []
    tenths, running = 0, 0.0
    for test in tests:
        # The reporter adds floats and shows the sum unrounded: each step lands on a round total.
        tenths += test.score
        score = tenths / _TENTHS - running if test.score else 0
        running += score
        status = _STATUSES.get(test.verdict.status, "fail")
        reason = {key: _without_commands(printable(value)) for key, value in test.reason.items()}
        rows.append({"name": test.name, "status": status, "score": score, "line_no": 0, **reason})
    status = "pass" if all(test.passed for test in tests) else "fail"
    report = {"version": 1, "status": status, "max_score": scale, "tests": rows}
    return base64.b64encode(json.dumps(report).encode()).decode()


def _append_to_githubs_file(variable: str, content: str) -> None:
    """Add to the file that GitHub names in this variable, if it names one."""
    if os.environ.get(variable):
        with open(os.environ[variable], "a", encoding="utf-8", newline="\n") as file:
            file.write(content)
