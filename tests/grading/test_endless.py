"""A loop is called endless at once only where that is proved. Slow code keeps its points."""

import textwrap

import pytest
from support import grade_code

PROVED = "ne s'arrête jamais"
RIGHT = "return sum((x - y) ** 2 for x, y in zip(a, b))"


def verdict_of(body, above=""):
    lines = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    code = f"{above}\ndef distance2(a, b):\n    i = s = 0\n{lines}\n    {RIGHT}\n"
    return grade_code(code, exercises=["distance2"]).verdicts[0]


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n    pass",
        "while i < len(a):\n    s = s + (a[i] - b[i]) ** 2",
        "L = []\nwhile i < len(a):\n    L.append(a[i])\n    print(L)",
        "while i < 2:\n    i = 1 - i",
        "while i < len(a):\n    if a[i] != b[i]:\n        i += 1",
    ],
)
def test_a_loop_that_comes_back_is_shown_at_its_line(loop):
    problem = verdict_of(loop).problem
    assert PROVED in problem.explanation and problem.mistake == "boucle_infinie"
    assert problem.counterexample and problem.place is not None


@pytest.mark.parametrize(
    ("loop", "above"),
    [
        ("while i < 3000:\n    i += 1", ""),
        ("for _ in a:\n    i = 0\n    while i < 1:\n        i += 1", ""),
        ("t = zip(range(9), range(9))\nwhile any(x for x, _ in t):\n    pass", ""),
        ("L = M = []\nwhile len(M) < 9:\n    L.append(0)", ""),
        ("L = M = [0]\nwhile M[0] < 1:\n    i += 1\n    L[0] = i // 50", ""),
        ("while random.random() < 0.9:\n    pass", "import random"),
        ("while encore():\n    pass", "def encore(n=[0]):\n    n[0] += 1\n    return n[0] % 9"),
        ("while encore():\n    pass", "N = [0]\ndef encore():\n    N[0] += 1\n    return N[0] % 9"),
        ("s = 2.0\ntry:\n    while True:\n        s **= 2\nexcept OverflowError:\n    pass", ""),
        ("list(zip(a, zeros()))", "def zeros():\n    while True:\n        yield 0"),
        (
            "def pas():\n    L.append(0)\n    return len(L) < 9\nL = []\nwhile pas():\n    pass",
            "",
        ),
    ],
)
def test_a_loop_that_ends_is_never_taken_for_one(loop, above):
    verdict = verdict_of(loop, above)
    assert verdict.points == verdict.out_of
