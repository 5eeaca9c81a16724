"""What each service expects of a grading job."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path

from grader.files import write_whole
from grader.forge import github
from grader.forge.repository import TENTHS, grade_repository, tests
from grader.grading.engine import Engine
from grader.report import console, junit, markdown, text
from grader.result import Result
from grader.text import number


def _grade(engine: Engine, folder: Path, name: str | None) -> list[Result]:
    pack = engine.pack
    assignments = [pack.assignment_named(each) for each in ([name] if name else pack.index.handed_out)]
    return [grade_repository(engine, folder, assignment) for assignment in assignments]


def _markdown(results: list[Result]) -> str:
    return "\n".join(map(markdown.render, results))


def run_ci(engine: Engine, folder: Path, name: str | None) -> int:
    """GitHub Actions or GitLab, told apart by their variables. Fails unless everything passes."""
    results = _grade(engine, folder, name)
    if os.environ.get("GITLAB_CI"):
        write_whole(folder / "rapport.xml", junit.render(*results).encode())
        console.emit("\n".join(map(text.render, results)))
    else:  # GitHub's command grader hides GITHUB_ACTIONS, so its log is always assumed
        console.emit(github.log(results))
        github.append("GITHUB_STEP_SUMMARY", _markdown(results))
        github.append("GITHUB_OUTPUT", f"result={github.reporter_input(results)}\n")
    return 0 if results and all(result.passed for result in results) else 1


def run_classroom50(engine: Engine, folder: Path) -> int:
    """Exits 0 whenever grading ran: any other status is read as a failure of the service."""
    variable = os.environ.get
    namesake = engine.pack.assignment_of(variable("ASSIGNMENT", ""))
    results = _grade(engine, folder, namesake.name if namesake else None)
    found = [test for result in results for test in tests(result)]
    rows = [
        {"test-name": test.name, "passed": test.passed, "score": test.score, "max-score": test.out_of, **test.message}
        for test in found
    ]
    score, out_of = sum(test.score for test in found), sum(test.out_of for test in found)
    report = {
        "schema": "classroom50/result/v1",
        "classroom": variable("CLASSROOM", ""),
        "assignment": variable("ASSIGNMENT", ""),
        "assignment_type": variable("ASSIGNMENT_TYPE") or "individual",
        "owner": variable("OWNER") or variable("USERNAME", ""),
        "submission": variable("SUBMISSION_TAG", ""),
        "commit": variable("COMMIT_URL", ""),
        "release": variable("RELEASE_URL") or variable("COMMIT_URL", ""),
        "review": variable("REVIEW_URL") or variable("COMMIT_URL", ""),
        "datetime": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "score": score,
        "max-score": out_of,
        "tests": rows,
    }
    write_whole(folder / "result.json", json.dumps(report, indent=1).encode())
    total = f"{number(score / TENTHS)}/{number(out_of / TENTHS)}"
    footer = f"\nClassroom 50 compte en dixièmes de point : {score}/{out_of} se lit {total}.\n"
    write_whole(folder / "release-body.md", (_markdown(results) + footer).encode())
    console.emit(github.log(results))
    return 0
