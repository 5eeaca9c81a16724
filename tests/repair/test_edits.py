"""The edits that are offered, before any is run."""

import pytest

from grader.repair.code import LIKELY
from grader.repair.edits import edits_of
from grader.repair.scope import Context, ScopedCode
from grader.repair.syntax import mendings
from grader.submission.module import Module


def offered(body):
    """Return each edit's unlikeliness, by its new texts."""
    [piece] = Module.of_text("copie.py", f"def f(t, n):\n {body}\n").pieces
    edits = edits_of(ScopedCode(piece, Context()))
    return {tuple(change.text for change in edit.changes): edit.unlikeliness for edit in edits}


def test_a_strict_comparison_for_a_wide_one_is_the_likeliest_slip():
    edits = offered("return t < n")
    assert edits["t <= n",] == LIKELY < edits["t == n",]


def test_the_same_slip_made_twice_is_one_edit():
    assert ("max", "max") in offered("return min(t) + min(n)")


def test_an_edit_that_leaves_a_variable_unread_is_less_likely():
    assert offered("return t + n")["t",] > offered("print(n)\n return t + n")["t",]


@pytest.mark.parametrize(
    ("line", "meant"),
    [("    if t", "    if t:"), ("    if t = 1:", "    if t == 1:"), ("   if t:", "    if t:")],
)
def test_a_line_that_does_not_parse_is_mended_in_the_usual_way_first(line, meant):
    first = next(mendings(["def f(t):", "    n = 0", line, "        n = 1", "    return n"]))
    assert first.lines[2] == meant and first.faulty == [2]
