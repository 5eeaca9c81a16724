import sys
from xml.etree import ElementTree

from support import WRONG_EX5, run, write

PYTEST = (sys.executable, "-m", "pytest", "-p", "no:cacheprovider")


def test_each_criterion_is_a_test_and_no_pupils_file_is_imported(tmp_path):
    write(tmp_path, {"ex5.py": WRONG_EX5, "conftest.py": "1 / 0", "test_mien.py": "1 / 0"})
    done = run(tmp_path, "--copie", "ex5.py", "--devoir", "ex5", "--junitxml=r.xml", "--timeout=5", python=PYTEST)
    assert done.returncode == 1 and "4 failed, 6 passed" in done.stdout
    assert "dernier dans l'alphabet" in ElementTree.parse(tmp_path / "r.xml").find(".//failure").text
    assert "1 failed, 5 deselected" in run(tmp_path, "--copie", "ex5.py", "-k", "vote", "-x", python=PYTEST).stdout


def test_it_does_nothing_unless_asked(tmp_path):
    test = "import sys\ndef test():\n    assert 'grader.pytest_plugin' in sys.modules\n"
    test += "    assert sum(name.startswith('grader.') for name in sys.modules) == 1\n"
    conftest = "def pytest_addoption(parser):\n    parser.addoption('--devoir')\n"
    assert run(write(tmp_path, {"test_a.py": test, "conftest.py": conftest}), python=PYTEST).returncode == 0
