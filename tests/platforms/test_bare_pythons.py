"""Run by `.ci/platforms`, which names the Pythons: nothing is installed in them."""

import json
import os
import subprocess
import sys

import pytest
from slips import planted
from support import ROOT, WRONG_EX5, check_sample, run, samples, write, write_sample

PYTHONS = os.environ["BARE_PYTHONS"].split()


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    run(folder, "kit", ".")
    return write(folder, {"ex5.py": WRONG_EX5})


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(
    "sample", [s for s in samples() if "needs" not in s], ids=lambda sample: sample["name"]
)
def test_a_sample_gets_its_expected_result(sample, python, kit, tmp_path):
    path = write_sample(sample, tmp_path)
    command = (python, "-m", "grader", path, "--pack", ROOT)  # the kit's code, with the references
    check_sample(sample, json.loads(run(kit, "--format", "json", python=command).stdout))
    for words in sample.get("says", []):
        assert words in " ".join(run(kit, python=command).stdout.lower().split())


@pytest.fixture(scope="module")
def busy_machine():
    """Three endless loops for each processor."""
    command = [sys.executable, "-c", "while True: pass"]
    loops = [subprocess.Popen(command) for _ in range(3 * os.cpu_count())]
    yield
    for loop in loops:
        loop.kill()
        loop.wait()


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(
    "arguments",
    ["-m grader ex5.py", "corriger.py", "-m grader ci", "-m grader ex5.py --format markdown"],
)
def test_the_kit_runs(arguments, python, kit):
    assert "Note indicative : 11/20" in run(kit, *arguments.split(), python=[python]).stdout


@pytest.mark.parametrize("python", PYTHONS)
def test_the_kit_contains_pupils_code(python, kit, tmp_path):
    write(tmp_path, {"a.py": f"def vote(c):\n    open({str(tmp_path / 'canary')!r}, 'w')\n"})
    assert "refuse" in run(kit, "-m", "grader", tmp_path / "a.py", python=[python]).stdout
    assert not (tmp_path / "canary").exists()


@pytest.mark.parametrize("arguments", ["-m grader ex5.py", "corriger.py"])
def test_an_older_python_is_told_so(arguments, kit):
    done = run(kit, *arguments.split(), python=[os.environ["OLD_PYTHON"]])
    assert "demande Python 3.8" in done.stdout + done.stderr


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("copy", list(planted()), ids=lambda copy: copy.id)
def test_a_slip_gets_the_same_mark_on_a_busy_machine(copy, python, kit, tmp_path, busy_machine):
    path = write(tmp_path, {"copie.py": copy.code}) / "copie.py"
    options = ("--pack", ROOT, "--exercice", copy.exercise, "--format", "json")
    copy.check(json.loads(run(kit, path, *options, python=(python, "-m", "grader")).stdout))
