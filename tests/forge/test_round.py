"""A whole round: a kit, two pupils, each service with its own environment, then the teacher's run."""

import base64
import json
import re
import shutil
import sys
from xml.etree import ElementTree

import pytest
import yaml
from support import EX5, ROOT, WRONG_EX5, engine, grade_code, run, write

from grader.authoring.solutions import Solutions
from grader.judge.mistakes import recognise
from grader.judge.points import mark
from grader.kit.thinning import thin
from grader.model import Outcome

BARE = (sys.executable, "-S", "-m", "grader")  # without site-packages, nothing is installed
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
PUPILS = {"right": (EX5, 20), "wrong": (WRONG_EX5, 11), "missing": (None, 0), "pdf": ("%PDF-1", 0), "empty": ("", 0)}


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kits")
    for arguments in (["ex5", "--devoir", "ex5"], ["bundle", "--devoir", "ex5", "--classroom50"], ["whole"]):
        assert run(folder, "kit", *arguments).returncode == 0
    return folder


def repository(kits, folder, code):
    shutil.copytree(kits / "ex5", folder)
    (folder / "ex5.py").unlink()
    return write(folder, {} if code is None else {"ex5.py": code})


@pytest.mark.parametrize("pupil", PUPILS)
def test_github_gets_a_summary_annotations_and_points(pupil, kits, tmp_path):
    code, points = PUPILS[pupil]
    files = {"GITHUB_OUTPUT": str(tmp_path / "output"), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    done = run(repository(kits, tmp_path / "repo", code), "ci", python=BARE, GITHUB_ACTIONS="true", **files)
    assert done.returncode == (points < 20) == bool(re.search(r"(?m)^::error file=ex5.py", done.stdout))
    [(name, _, value)] = [line.partition("=") for line in (tmp_path / "output").read_text().splitlines()]
    report = json.loads(base64.b64decode(value))
    assert (sum(test["score"] for test in report["tests"]), report["max_score"]) == (points, 20)
    assert report["status"] == ("pass" if points == 20 else "fail") and all(
        "line_no" in test for test in report["tests"]
    )
    assert f"Note indicative : {points}/20" in (tmp_path / "summary").read_text("utf-8")
    workflow = yaml.safe_load((kits / "ex5/.github/workflows/correction.yml").read_text())
    _, grading, reporter = workflow["jobs"]["run-autograding-tests"]["steps"]
    assert f"steps.{grading['id']}.outputs.{name}" in reporter["env"][f"{reporter['with']['runners'].upper()}_RESULTS"]
    assert set(workflow["permissions"].values()) == {"read"}


def test_a_pupils_text_is_never_a_workflow_command(kits, tmp_path):
    log = run(repository(kits, tmp_path / "repo", HOSTILE), "ci", python=BARE).stdout
    commands = re.findall(r"(?m)^\s*::([\w-]+)(.*)", log)
    assert "pris" in log and "##[" not in log
    assert [name for name, _ in commands] == ["stop-commands", commands[0][1][2:], "error", "error"]
    assert all(rest.startswith(" file=ex5.py,") for _, rest in commands[2:])


@pytest.mark.parametrize("pupil", PUPILS)
def test_classroom50_gets_a_valid_result_whatever_the_repository_holds(pupil, kits, tmp_path):
    code, points = PUPILS[pupil]
    traps = dict.fromkeys(
        ["json.py", "grader/__init__.py", "charset_normalizer.py", "exercices/vocabulaire.py"], "1 / 0"
    )
    folder = write(repository(kits, tmp_path / "repo", code), {**traps, "config.yml": "bareme: 1"})
    assert run(folder, python=(sys.executable, "-S", kits / "bundle/autograder.py"), **CLASSROOM50).returncode == 0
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
    assert sum(test["score"] for test in tests) == 10 * points and all(test["passed"] for test in tests) == (
        points == 20
    )
    assert "Note indicative" in (folder / "release-body.md").read_text("utf-8")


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


def test_a_kit_holds_no_solution_and_its_starters_earn_nothing(kits):
    everything = "".join(
        path.read_text("utf-8") for path in (kits / "whole").rglob("*.*") if path.suffix in (".py", ".json", ".md")
    )
    for path in (ROOT / "corrections").glob("*.py"):
        lines = [
            line.strip() for line in path.read_text("utf-8").split("\n") if re.match(r" +(return|yield) .{45}", line)
        ]
        assert not [line for line in lines if line in everything]
    assert run(kits / "whole", "ci", python=BARE).stdout.count("Note indicative : 0/20") == 7
    assert "correcteur complet" in run(kits / "whole", "verifier", python=BARE).stderr


def test_a_kit_says_which_helper_to_write_or_fix_first(kits, tmp_path):
    folder = shutil.copytree(kits / "whole", tmp_path / "kit")
    write(
        folder,
        {
            "ex6.py": "from ex5 import distance2\n"
            "def plus_proche(e, x):\n    return min(e, key=lambda v: distance2(v[0], x))[1]"
        },
    )
    said = run(folder, "ex6.py", python=BARE).stdout
    assert "Écris d'abord distance2" in said and "Pas de note" in said
    write(folder, {"ex5.py": EX5, "random.py": "1 / 0"})
    said = run(tmp_path, python=(sys.executable, "-S", folder / "corriger.py")).stdout
    assert "ex5.py, enregistré le" in said and "20/20" in said
    assert "ex5.py existait déjà" in run(tmp_path, "kit", "kit").stdout and (folder / "ex5.py").read_text() == EX5


@pytest.mark.parametrize("id", engine().pack.signatures)
def test_a_kits_cases_still_catch_and_name_every_mistake(id):
    whole = engine().pack.exercise(id)
    exercise, mistakes = thin(whole, engine().pack.mistakes(id))
    assert len(exercise.cases) < len(whole.cases) / 2
    solutions = Solutions(ROOT, exercise)
    for mistake in solutions.mistakes():
        for variant in mistake.variants:
            outcomes = [next(solutions.outcomes(variant, case), Outcome()) for case in exercise.cases]
            marking = mark(exercise, outcomes)
            assert marking.share < 1 and recognise(exercise, mistakes, outcomes, marking.right)[0].id == mistake.id


def test_memorising_a_kit_fails_the_teachers_run(kits, tmp_path):
    exercise, _ = thin(engine().pack.exercise("vote"), engine().pack.mistakes("vote"))
    table = {repr(case.arguments[0]): case.answers[0] for case in exercise.cases}
    code = f"T = {table}\ndef vote(classes):\n    return T.get(repr(classes))\n"
    assert "✓ vote" in run(repository(kits, tmp_path / "repo", code), "ex5.py", python=BARE).stdout
    assert grade_code(tmp_path, code).mark < 20
