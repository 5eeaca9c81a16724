"""`--confinement wasm` gives the native marks."""

import json

import psutil
import pytest
import slowness
from support import ROOT, check_sample, grade, grade_code, quick_grader, run, samples, write_sample

from grader.model.result import Status
from grader.report import data

LACKING = "scikit-learn-does-the-work"


@pytest.fixture(scope="session")
def grader(deno):
    return quick_grader()._replace(backend=deno)


def points(result):
    return {verdict.id: (verdict.status, verdict.points) for verdict in result.verdicts}


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample["name"])
def test_a_sample_gets_its_native_mark(sample, grader, tmp_path):
    path = write_sample(sample, tmp_path)
    result = grade(path, grader)
    if sample["name"] == LACKING:
        [verdict] = result.verdicts
        assert (verdict.status, result.mark) == (Status.UNGRADED, None)
        assert "sklearn" in verdict.problem.explanation
        assert "--confinement" in verdict.problem.explanation
        return
    assert points(result) == points(grade(path, quick_grader()))
    check_sample(sample, data.as_data(result))


@pytest.mark.parametrize(
    ("above", "inside", "status"),
    [
        ("from numpy import *", "array(a)", Status.PASSED),
        ("from sys import *", "assert maxsize > 2**62", Status.PASSED),
        ("import os", "os.write(1, b'{')", Status.PASSED),
        ("from turtle import *", "pass", Status.PASSED),
        ("", "import turtle", Status.UNGRADED),
        ("import threading", "threading.Thread().start()", Status.UNGRADED),
        ("", "len(range(10**10))", Status.UNGRADED),
    ],
)
def test_what_differs_in_webassembly_costs_no_point(above, inside, status, grader):
    code = f"{above}\ndef vote(a):\n    {inside}\n    return sorted(a, key=a.count)[-1]\n"
    assert grade_code(code, using=grader).verdicts[0].status is status


def test_maxsize_is_as_big_as_on_a_computer(grader):
    code = "import sys\ndef distance2(a, b):\n    d = sum((x - y) ** 2 for x, y in zip(a, b))\n"
    result = grade_code(f"{code}    return min(d * 2**32, sys.maxsize) and d\n", using=grader)
    assert result.passed
    assert grade_code(f"{code}    return d if sys.maxsize > 2**62 else 0\n", using=grader).passed


def test_an_overflow_of_numpy_costs_no_point(grader):
    code = (
        "import numpy as np\ndef distance2(a, b):\n"
        "    return (((np.array(a) - np.array(b)) * 10) ** 2).sum() / 100\n"
    )
    assert grade_code(code).passed
    [verdict] = grade_code(code, using=grader).verdicts
    assert verdict.status is Status.UNGRADED
    assert "débordent" in verdict.problem.explanation
    [verdict] = grade_code(code.replace("/ 100", "/ 10"), using=grader).verdicts
    assert verdict.status in (Status.PARTIAL, Status.FAILED)


def test_a_class_gets_the_same_results_and_leaves_no_process(tmp_path):
    copies, roster = ROOT / "exemples/classe", ROOT / "exemples/eleves.csv"
    before = psutil.Process().children(recursive=True)
    for mode in ("leger", "wasm"):
        words = ["--devoir", "ex5", "--eleves", roster, "--sortie", mode, "--confinement", mode]
        assert run(tmp_path, "classe", copies, *words).returncode == 0
    native, wasm = (
        json.loads((tmp_path / x / "resultats.json").read_bytes()) for x in ("leger", "wasm")
    )
    assert wasm == native
    others = [x for x in psutil.process_iter(["cwd"]) if x.info["cwd"] == str(tmp_path)]
    assert set(others) <= set(before)


@pytest.mark.parametrize("name", slowness.COPIES)
def test_limits_count_the_same_work_as_natively(name, grader):
    assert slowness.checked(grader, name).points == slowness.checked(quick_grader(), name).points
