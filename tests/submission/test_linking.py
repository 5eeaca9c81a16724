"""Which pieces of a file are loaded for one function."""

import pytest

from grader.submission.folder import Submission
from grader.submission.linking import Helpers, link
from grader.submission.module import resolve

F = "def f(): return g()\n"


def linked(code, helpers=(), **beside):
    files = {f"{name}.py": text.encode() for name, text in {"copie": code, **beside}.items()}
    return link(resolve(Submission(files).module("copie.py"), "f"), Helpers(helpers))


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        (F + "def g(): return 1\ndef h(): pass\nprint(f())", [1, 2]),
        (F + "def g(): return 1\ndef g(): return 2", [1, 3]),
        ("def f(): return T\nT = []\nT.append(1)\nprint(T)", [1, 2, 3]),
        ("def f(): return N\nN = input()", [1]),
        ("def f(): return P()\nclass P: a = 1\nclass P: b = 2", [1, 3]),
        ("def f(): return P()\nclass P: a = 1\nclass P(P): b = 2\nclass P(P): c = 3", [1, 2, 3, 4]),
        ("def f(): return P()\nclass P: a = 1\nsetattr(P, 'b', 2)\nP.essai()", [1, 2, 3]),
        ("def f(): return math.pi\nimport math\nimport csv", [2, 1]),
    ],
)
def test_only_what_the_function_needs_is_loaded_and_imports_come_first(code, lines):
    assert [piece.first for piece in linked(code).pieces] == lines


def test_an_imported_file_is_loaded_first():
    steps = linked(f"from outils import g\n{F}", outils="def g(): return 1\nprint(0)").steps
    assert [step.module.file for step in steps] == ["outils.py", "copie.py", "copie.py"]


@pytest.mark.parametrize("helper", ["", "def g(): pass"])
def test_a_helper_that_is_absent_or_empty_is_missing(helper):
    assert [each.name for each in linked(F + helper, ["g"]).missing_helpers] == ["g"]


def test_a_helper_that_does_not_parse_is_reported_and_not_loaded():
    found = linked(F + "def g() return 1")
    assert [each.name for each in found.broken] == ["g"] and len(found.steps) == 1
