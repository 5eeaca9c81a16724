import sys
from xml.etree import ElementTree

import pytest
from support import WRONG_EX5, run, write

PYTEST = (sys.executable, "-m", "pytest", "-p", "no:cacheprovider")
PUPIL = {
    "eleve/ex5.py": WRONG_EX5,
    "eleve/greffon.py": "print('sans confinement !')",
    "eleve/pytest.ini": "[pytest]\npythonpath = .\naddopts = -p greffon -k distance2\n",
}


def test_each_criterion_is_a_test_and_no_pupils_file_is_imported(tmp_path):
    write(tmp_path, {"ex5.py": WRONG_EX5, "conftest.py": "1 / 0", "test_mien.py": "1 / 0"})
    options = ["--copie", "ex5.py", "--devoir", "ex5", "--junitxml=r.xml", "--timeout=5"]
    done = run(tmp_path, *options, python=PYTEST)
    assert done.returncode == 1 and "4 failed, 6 passed" in done.stdout
    assert (
        "dernier dans l'alphabet" in ElementTree.parse(tmp_path / "r.xml").find(".//failure").text
    )
    selected = run(tmp_path, "--copie=ex5.py", "-k", "vote", "-x", python=PYTEST)
    assert "1 failed, 5 deselected" in selected.stdout


def test_the_documented_way_reads_nothing_of_the_pupils_settings(tmp_path):
    done = run(write(tmp_path, PUPIL), "--copie=eleve/ex5.py", python=PYTEST)
    assert "4 failed, 6 passed" in done.stdout and "sans confinement !" not in done.stdout


@pytest.mark.parametrize(
    ("folder", "options"),
    [
        (".", "--copie eleve/ex5.py"),
        (".", "--copie=eleve/ex5.py eleve"),
        ("eleve", "--copie=ex5.py"),
    ],
)
def test_a_way_that_reads_them_is_refused(folder, options, tmp_path):
    done = run(write(tmp_path, PUPIL) / folder, *options.split(), python=PYTEST)
    assert done.returncode == pytest.ExitCode.USAGE_ERROR and "passed" not in done.stdout


def test_it_does_nothing_unless_asked(tmp_path):
    test = "import sys\ndef test():\n    assert 'grader.pytest_plugin' in sys.modules\n"
    test += "    assert sum(name.startswith('grader.') for name in sys.modules) == 1\n"
    conftest = "def pytest_addoption(parser):\n    parser.addoption('--devoir')\n"
    write(tmp_path, {"test_a.py": test, "conftest.py": conftest})
    assert run(tmp_path, python=PYTEST).returncode == 0
