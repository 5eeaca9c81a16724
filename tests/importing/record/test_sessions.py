"""A teacher's tests are run on the solution, and become sessions that stand alone."""

import ast

import pytest
from teacher_files import SOLVED, roles

from grader.common.errors import GraderError
from grader.importing.record.dependencies import RecordedStep
from grader.importing.record.running import run_tests
from grader.importing.record.sessions import sessions_of

DOUBLE = "def f(n):\n    return 2 * n\n"
APPEND = "def f(t):\n    t.append(0)\n"
CHECKED = "def f(n):\n    if n < 0:\n        raise ValueError\n    return n\n"


def doctests(folder, code):
    read = roles(folder, {"a.py": code})
    return [each.text for each in sessions_of(run_tests(read).chains, read.material)]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (f"{DOUBLE}x = 1 + 2\nr = f(x)\nassert r == 6", [">>> f(3)\n6"]),
        (f"{DOUBLE}for n in (1, 2):\n    assert f(n) == n + n", [">>> f(1)\n2", ">>> f(2)\n4"]),
        (f"{DOUBLE}def test_f():\n    assert f(1) == 2\n    assert f(1) == 2", [">>> f(1)\n2"]),
        (f"{DOUBLE}assert f(1) in (2, 3)", [">>> f(1) in (2, 3)\nTrue"]),
        (f"{DOUBLE}assert f(1) == 2, 'Un : ' + str(f(1))", [">>> f(1)  # message : Un : …\n2"]),
        (f"{APPEND}t = [1]\nf(t)\nassert t == [1, 0]", [">>> t = [1]\n>>> f(t)\n>>> t\n[1, 0]"]),
        (
            f"{CHECKED}try:\n    f(-1)\n    assert False\nexcept ValueError:\n    pass",
            [">>> f(-1)\nTraceback (most recent call last):\nValueError"],
        ),
        (
            f"import unittest\n{DOUBLE}class T(unittest.TestCase):\n"
            "    def test_un(self):\n        self.assertEqual(f(1), 2)",
            [">>> f(1)\n2"],
        ),
    ],
)
def test_a_test_becomes_a_doctest_on_plain_values(code, expected, tmp_path):
    assert doctests(tmp_path, code) == expected


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (f"{DOUBLE}assert f(2) == 5", "ligne 3 : la solution ne passe pas ce test : elle donne 4"),
        ("def f():\n    return open('absent.txt').read()\nassert f() == 'a'", "absent.txt"),
        ("def f():\n    open('a.txt', 'w').close()\nassert f() is None", "écrit le fichier a.txt"),
        (
            "import random\ndef de(n):\n    return random.randint(1, n)\nassert de(600) > 0",
            "ligne 2 : de dépend du hasard",
        ),
    ],
)
def test_a_solution_that_its_tests_cannot_vouch_for_is_refused(code, cause, tmp_path):
    with pytest.raises(GraderError, match=cause):
        doctests(tmp_path, code)


@pytest.mark.parametrize(
    ("message", "is_kept"), [("Note pour moi : Lina", False), ("Réponse attendue : 2", True)]
)
def test_a_test_loses_its_message_if_it_is_private(message, is_kept, tmp_path):
    material = roles(tmp_path, {"a.py": SOLVED}).material
    step = RecordedStep(ast.parse("f(1)").body[0], material.path, 3, True)
    step.message, step.entered, step.is_a_test = message, ["f"], True
    [session] = sessions_of([[step]], material)
    assert (message in session.text) == is_kept == (not material.notes)
