"""What is asked of the pupil is told from what is supplied, before any code runs."""

import pytest
from teacher_files import roles, sections

from grader.common.errors import GraderError

LAMP = """class Lampe:
    def __init__(self):
        self.on = False
    {remark}
    def basculer(self):
        self.on = not self.on
def allumer(lampe):
    "Allume la lampe."
    lampe.basculer()
a = Lampe()
allumer(a)
assert a.on
"""


@pytest.mark.parametrize(
    ("remark", "tests", "asked"),
    [
        ("", "a.basculer()\nassert not a.on", ["allumer"]),
        ("", "b = Lampe()\nb.basculer()\nassert b.on", ["Lampe", "allumer"]),
        ("", "def test_b():\n  a = Lampe()\n  a.basculer()\n  assert a.on", ["Lampe", "allumer"]),
        ("# Écrire la méthode basculer", "", ["Lampe", "allumer"]),
        ("# à compléter", "", ["Lampe", "allumer"]),
    ],
)
def test_a_method_that_is_tested_or_asked_for_is_not_supplied(remark, tests, asked, tmp_path):
    read = roles(tmp_path, {"a.py": LAMP.format(remark=remark) + tests})
    assert read.asked == asked and ("Lampe" in read.supplied_names) == ("Lampe" not in asked)


def test_a_helper_that_the_statement_asks_for_is_not_supplied(tmp_path):
    code = "def g(n):\n    return n\ndef f(n):\n    return g(n)\nassert f(1) == 1\n"
    read = roles(tmp_path, {"a.py": code, "sujet.md": "Écrire `g(n)`, puis `f(n)`."})
    assert read.asked == ["g", "f"] and not read.supplied


@pytest.mark.parametrize(
    ("module", "cause"),
    [
        ({"outils.py": "def g(): pass", "outils_corr.py": "def g(): return 1"}, "outils_corr.py"),
        ({"outils.py": sections(code="def g(): return 0", corr="def g(): return 1")}, "exercice"),
        ({"outils.py": "def g(): pass"}, "g reste à écrire dans outils.py"),
    ],
)
def test_a_module_that_is_an_exercise_is_not_handed_out(module, cause, tmp_path):
    code = "from outils import g\ndef f():\n    return g()\nassert f() == 1\n"
    with pytest.raises(GraderError, match=f"a.py, ligne 1 : .*{cause}"):
        roles(tmp_path, {"a.py": code, **module})


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import turtle\ndef f():\n    turtle.fd(1)\nassert f() is None\n", "dessin"),
        ("async def f():\n    return 1\nassert f()\n", "async"),
        ("# --- PMT:code --- #\ndef f(): ...\n", "il manque la section corr"),
    ],
)
def test_a_file_that_cannot_be_marked_is_refused(code, cause, tmp_path):
    with pytest.raises(GraderError, match=f"a.py, ligne 1 : .*{cause}"):
        roles(tmp_path, {"a.py": code})


def test_what_differs_from_the_starter_is_asked_and_the_rest_is_supplied(tmp_path):
    box = "class Boite:\n    def lire(self):\n        {}\n"
    starter = box.format('"Un."\n        return 1') + "def f(n):\n    return n - 1"
    solution = box.format("return 1") + "def f(n):\n    return n + 1"
    read = roles(tmp_path, {"a.py": sections(code=starter, corr=solution)})
    assert read.asked == ["f"] and read.supplied_names == {"Boite"}
