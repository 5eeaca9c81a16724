"""A whole round: a kit, two pupils, each service in its environment, then the teacher's run."""

import base64
import json
import re
import shutil
import sys
from xml.etree import ElementTree

import pytest
import yaml
from support import BARE, EX5, WRONG_EX5, run, write

CLASSROOM50 = {
    "CLASSROOM": "nsi",
    "ASSIGNMENT": "semaine-3",
    "SUBMISSION_TAG": "submit/1",
    "OWNER": "eleve",
    "ASSIGNMENT_TYPE": "individual",
    "COMMIT_URL": "https://example.org/commit",
    "RELEASE_URL": "https://example.org/release",
}
COMMANDS = "::error::pris\n  ::set-output name=a::b ##[error]pris\r::warning::pris"
HOSTILE = f"def vote(c):\n    print({COMMANDS!r})\n    return c[0]\n"
PUPILS = {
    "right": (EX5, 20),
    "wrong": (WRONG_EX5, 11),
    "missing": (None, 0),
    "pdf": ("%PDF-1", 0),
    "empty": ("", 0),
}


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kits")
    for arguments in (
        ["ex5", "--devoir", "ex5"],
        ["bundle", "--devoir", "ex5", "--classroom50"],
        ["whole"],
    ):
        assert run(folder, "kit", *arguments).returncode == 0
    return folder


def repository(kits, folder, code):
    shutil.copytree(kits / "ex5", folder)
    (folder / "ex5.py").unlink()
    return write(folder, {} if code is None else {"ex5.py": code})


@pytest.mark.parametrize("pupil", PUPILS)
def test_github_gets_a_summary_annotations_and_points(pupil, kits, tmp_path):
    code, points = PUPILS[pupil]
    files = {
        "GITHUB_OUTPUT": str(tmp_path / "output"),
        "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
    }
    done = run(
        repository(kits, tmp_path / "repo", code), "ci", python=BARE, GITHUB_ACTIONS="true", **files
    )
    assert (
        done.returncode
        == (points < 20)
        == bool(re.search(r"(?m)^::error file=ex5.py", done.stdout))
    )
    [(name, _, value)] = [
        line.partition("=") for line in (tmp_path / "output").read_text().splitlines()
    ]
    report = json.loads(base64.b64decode(value))
    assert (sum(test["score"] for test in report["tests"]), report["max_score"]) == (points, 20)
    assert report["status"] == ("pass" if points == 20 else "fail") and all(
        "line_no" in test for test in report["tests"]
    )
    assert f"Note indicative : {points}/20" in (tmp_path / "summary").read_text("utf-8")
    workflow = yaml.safe_load((kits / "ex5/.github/workflows/correction.yml").read_text())
    _, grading, reporter = workflow["jobs"]["run-autograding-tests"]["steps"]
    assert (
        f"steps.{grading['id']}.outputs.{name}"
        in reporter["env"][f"{reporter['with']['runners'].upper()}_RESULTS"]
    )
    assert set(workflow["permissions"].values()) == {"read"}


def test_a_pupils_text_is_never_a_workflow_command(kits, tmp_path):
    log = run(repository(kits, tmp_path / "repo", HOSTILE), "ci", python=BARE).stdout
    commands = re.findall(r"(?m)^\s*::([\w-]+)(.*)", log)
    assert "pris" in log and "##[" not in log
    assert [name for name, _ in commands] == ["stop-commands", commands[0][1][2:], "error", "error"]
    assert all(rest.startswith(" file=ex5.py,") for _, rest in commands[2:])


@pytest.mark.slow
@pytest.mark.parametrize("pupil", PUPILS)
def test_classroom50_gets_a_valid_result_whatever_the_repository_holds(pupil, kits, tmp_path):
    code, points = PUPILS[pupil]
    traps = dict.fromkeys(
        ["json.py", "grader/__init__.py", "charset_normalizer.py", "exercices/vocabulaire.py"],
        "1 / 0",
    )
    folder = write(repository(kits, tmp_path / "repo", code), {**traps, "config.yml": "bareme: 1"})
    assert (
        run(
            folder, python=(sys.executable, "-S", kits / "bundle/autograder.py"), **CLASSROOM50
        ).returncode
        == 0
    )
    result = json.loads((folder / "result.json").read_text("ascii"))
    tests = result.pop("tests")
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", result.pop("datetime"))
    assert result == {
        "schema": "classroom50/result/v1",
        "classroom": "nsi",
        "assignment": "semaine-3",
        "assignment_type": "individual",
        "owner": "eleve",
        "submission": "submit/1",
        "commit": "https://example.org/commit",
        "release": "https://example.org/release",
        "review": "https://example.org/commit",
        "score": 10 * points,
        "max-score": 200,
    }
    assert all(type(test["score"]) is int and test["score"] <= test["max-score"] for test in tests)
    assert sum(test["score"] for test in tests) == 10 * points and all(
        test["passed"] for test in tests
    ) == (points == 20)
    assert "Note indicative" in (folder / "release-body.md").read_text("utf-8")


@pytest.mark.slow
def test_gitlab_gets_junit_then_the_teacher_grades_the_clones(kits, tmp_path):
    for pupil, failures in (("right", 0), ("wrong", 4)):
        folder = repository(kits, tmp_path / f"clones/nsi-ex5-{pupil}", PUPILS[pupil][0])
        assert run(folder, "ci", python=BARE, GITLAB_CI="true").returncode == bool(failures)
        report = ElementTree.parse(folder / "rapport.xml")
        assert len(report.findall(".//failure")) == failures
        assert len({case.get("name") for case in report.iter("testcase")}) == 10
    shutil.copytree(kits / "whole", tmp_path / "clones/nsi-ex5-idle")
    run(tmp_path, "classe", "clones", "--devoir", "ex5")
    copies = json.loads((tmp_path / "resultats/ex5/resultats.json").read_bytes())["copies"]
    assert {copy["eleve"]: (copy["note"], copy["etat"]) for copy in copies} == {
        "idle": (None, "non_rendu"),
        "right": (20, "note"),
        "wrong": (11, "note"),
    }


def test_githubs_reporter_is_given_why_an_exercise_was_not_graded(kits, tmp_path):
    """It prints a test's message only for the status `error`."""
    folder = repository(
        kits, tmp_path / "repo", "from lycee import *\ndef vote(c):\n    return mode(c)\n"
    )
    run(folder, "ci", python=BARE, GITHUB_OUTPUT=str(tmp_path / "output"))
    report = json.loads(base64.b64decode((tmp_path / "output").read_text().partition("=")[2]))
    assert [test["status"] for test in report["tests"]] == ["fail", "error"]
    assert "bibliothèque lycee" in report["tests"][1]["message"]
