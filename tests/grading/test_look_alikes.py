"""Code that looks like a handout, a helper or a magic is taken for what it is."""

import pytest
from support import EX5, RIGHT, grade_code, notebook

from grader.report import feedback

VOTE = RIGHT["vote"]
COUNTING = "def vote(c):\n    if c:\n        return max(c, key=c.count)\n"
NEAREST = """
def plus_proche(exemples, x):
    distance.clear()
    distance.extend(distance2(point, x) for point, _ in exemples)
    return exemples[distance.index(min(distance))][1]
"""


@pytest.mark.parametrize(
    "code",
    [
        "def vote(c):\n    return c[0]\n" + COUNTING + "    else:\n        ...\n",
        "def vote(c):\n    return c[0]\n" + COUNTING + "    return ...\n",
        VOTE.replace("def vote", "def Vote") + "def vote(c):\n    pass\n",
        "N = 1\ndef vote(c):\n    return max(c * N, key=c.count)\nN = ...\n",
    ],
)
def test_the_right_version_is_the_one_that_is_marked(code):
    result = grade_code(RIGHT["distance2"] + code, "ex5.py")
    assert result.mark == 20
    assert "efface-la" not in feedback.render(result)


def test_a_variable_may_have_a_helpers_name():
    assert grade_code("distance = []\n" + NEAREST, "ex6.py").mark == 20


def test_an_undefined_variable_is_not_given_a_helpers_code():
    said = feedback.render(grade_code(NEAREST, "ex6.py"))
    assert "Le nom distance n'est pas défini" in said


@pytest.mark.parametrize("slip", ["n =! 3", "n = %len(c)", "???"])
def test_a_slip_in_a_function_is_no_magic(slip):
    code = RIGHT["distance2"] + COUNTING.replace("    if", f"    {slip}\n    if")
    assert grade_code(notebook(code), "ex5.ipynb").mark == grade_code(code, "ex5.py").mark < 20


def test_an_indented_comment_is_not_a_cells_margin():
    assert grade_code(notebook("    # ton code ici\n" + EX5), "ex5.ipynb").mark == 20


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def vote(c):\n    return mode\n", "Est-il bien écrit"),
        ("def vote(c):\n    return mode(c)\n", "from statistics import mode"),
        ("def vote c:\n    return c\n", "Il manque les parenthèses"),
        ("defvote(c):\n    return c\n", "Il manque une espace"),
    ],
)
def test_the_cause_that_is_given_is_the_true_one(code, cause):
    said = feedback.render(grade_code(RIGHT["distance2"] + code, "ex5.py"))
    assert cause in " ".join(said.split())
