"""What each service expects of a grading job."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path
from typing import Any

from grader.api import Grader
from grader.common.files import write_whole
from grader.common.text import number
from grader.forge import github
from grader.forge.repository import TENTHS, Test, grade_repository, tests
from grader.model.result import Result
from grader.pack import naming
from grader.report import feedback, junit, markdown, terminal


def run_ci(grader: Grader, folder: Path, name: str | None) -> int:
    """GitHub Actions or GitLab, told apart by their variables. Fails unless everything passes."""
    results, found = _grade(grader, folder, name)
    if os.environ.get("GITLAB_CI"):
        write_whole(folder / "rapport.xml", junit.render(*results).encode())
        terminal.emit("\n".join(map(feedback.render, results)))
    else:  # GitHub's command grader hides GITHUB_ACTIONS, so its log is always assumed
        scale = sum(result.scale for result in results)
        terminal.emit(github.log(results))
        github.append("GITHUB_STEP_SUMMARY", _markdown(results))
        github.append("GITHUB_OUTPUT", f"result={github.reporter_input(found, scale)}\n")
    return 0 if results and all(result.passed for result in results) else 1


def run_classroom50(grader: Grader, folder: Path) -> int:
    """Exits 0 whenever grading ran: any other status is read as a failure of the service."""
    name = naming.named(os.environ.get("ASSIGNMENT", ""), grader.pack.assignments)
    results, found = _grade(grader, folder, name)
    report = _classroom50_report(found)
    write_whole(folder / "result.json", json.dumps(report, indent=1).encode())
    score, out_of = report["score"], report["max-score"]
    mark = f"{number(score / TENTHS)}/{number(out_of / TENTHS)}"
    footer = f"\nClassroom 50 compte en dixièmes de point : {score}/{out_of} se lit {mark}.\n"
    write_whole(folder / "release-body.md", (_markdown(results) + footer).encode())
    terminal.emit(github.log(results))
    return 0


def _grade(grader: Grader, folder: Path, name: str | None) -> tuple[list[Result], list[Test]]:
    results, found = [], []
    for each in [name] if name else grader.pack.index.handed_out:
        assignment = grader.pack.assignment_named(each)
        result = grade_repository(grader, folder, assignment)
        terminal.warn_of_crashes(result.crashes)
        results.append(result)
        found += tests(result, assignment.name)
    return results, found


def _markdown(results: list[Result]) -> str:
    return "\n".join(map(markdown.render, results))


def _classroom50_report(found: list[Test]) -> dict[str, Any]:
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


def _classroom50_test(test: Test) -> dict[str, Any]:
    figures = {"passed": test.passed, "score": test.score, "max-score": test.out_of}
    return {"test-name": test.name, **figures, **test.reason}
