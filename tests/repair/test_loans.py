"""The edits that take a step from the solution, or that add what a loop has forgotten."""

import pytest

from grader.model.mistakes import Nature
from grader.repair.borrowing import borrowings
from grader.repair.edits import edits_of, names
from grader.repair.scope import Asked, Context, ScopedCode
from grader.submission.module import Module

SOLUTION = """\
def decimal(bits):
    total = 0
    for bit in bits:
        total = 2 * total + int(bit)
    if total > 255:
        total = 255
    return total
"""
COPY = "def decimal(b):\n    n = 0\n    for c in b:\n        {}\n    return n\n"


def scoped(code, **asked):
    return ScopedCode(Module.of_text("copie.py", code).pieces[0], Context(asked=Asked(**asked)))


def texts(edits):
    return {(edit.nature, change.text) for edit in edits for change in edit.changes}


def loans(statement, solution=SOLUTION):
    return texts(borrowings([scoped(COPY.format(statement))], [scoped(solution)]))


def test_a_step_is_written_with_the_pupils_own_variables():
    found = loans("n = n + int(c)")
    assert (Nature.CALCULATION, "2 * n + int(c)") in found
    assert any(nature is Nature.MISSING_LINE and "n > 255" in text for nature, text in found)
    assert not [text for _, text in found if "total" in text or "bit" in text]


def test_nothing_takes_the_place_of_a_statement_that_says_nothing():
    for statement, is_replaced in (("n = n", False), ("n = c", True)):
        edits = borrowings([scoped(COPY.format(statement))], [scoped(SOLUTION)])
        assert any(x.line == 4 and x.nature is Nature.CALCULATION for x in edits) is is_replaced


def test_a_whole_solution_is_never_borrowed():
    found = loans("n = n + int(c)", "def decimal(b):\n    return int(b[::1], 2) % 256\n")
    assert not [text for _, text in found if "% 256" in text]


@pytest.mark.parametrize(
    ("body", "added"),
    [
        ("p = 1\n    for c in t:\n        n += c * p", "p *= 2"),
        ("vus = []\n    for c in t:\n        n += c not in vus", "vus.append(c)"),
        ("for c in t:\n        n += 1\n        if n == 60:\n            print(c)", "n = 0"),
        ("for i in t:\n        if t[i]:\n            n += t[i - 1]\n    return n", "n += t[-1]"),
        ("return n // t + 1", "(-(-n // t))"),
    ],
)
def test_what_was_left_out_is_tried(body, added):
    assert added in [text for _, text in texts(edits_of(scoped(f"def f(t, n):\n    {body}\n")))]


def test_a_near_miss_attribute_is_one_slip_of_form_wherever_it_is_written():
    code = scoped("def f(a):\n    return a.droite.v + f(a.droite)\n", members=["droit", "v"])
    [edit] = names.of_doubtful_names(code)
    assert edit.nature is Nature.NAME and [x.text for x in edit.changes] == ["a.droit"] * 2
