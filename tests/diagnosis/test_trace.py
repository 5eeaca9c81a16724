"""The line and the table of values, where no repair gives them."""

import pytest
from support import RIGHT, grade_code, run, write

from grader.report import markdown

pytestmark = pytest.mark.usefixtures("no_repair")

OVERWRITTEN = RIGHT["distance2"].replace("+=", "=")


def problem(code, exercise=None):
    exercises = [exercise] if exercise else []
    return grade_code(code, exercises=exercises, traces=True).verdicts[0].problem


def test_an_exception_points_at_the_call_and_not_into_a_right_helper():
    caller = "def plus_proche(t, x):\n    return min(t, key=lambda e: distance2(e, x))[1]\n"
    found = problem(RIGHT["distance2"] + caller, "plus_proche")
    assert found.place.line == 7 and "L'appel de distance2 échoue" in found.explanation


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        (
            "for c in t:\n        if len(t) > 99:\n            return c",
            4,
            "sans rencontrer de return",
        ),
        ("if len(t) > 2:\n        return t[0] * 2\n    return t[0]", 3, "le return de la ligne 3"),
        (
            "for c in t:\n        if c < t[-1]: return c\n        else: return c * 2",
            4,
            "premier tour",
        ),
        ("t = t[:]\n    for c in t:\n        t.remove(c)\n    return c", 4, "parcourir"),
        ("c = max(t, key=t.count)\n    t.pop()\n    return c", 3, "modifie ce qu'elle reçoit"),
    ],
)
def test_what_is_sure_of_the_code_gives_a_line(body, line, words):
    found = problem(f"def vote(t):\n    {body}\n")
    assert found.place.line == line and words in found.explanation


def test_a_trace_has_a_row_for_each_turn_with_the_pupils_own_variables():
    found = problem(OVERWRITTEN)
    assert found.counterexample.call == "distance2([3, 4], [0, 0])"
    assert found.trace.columns == ["", "total", "u", "v"]
    assert found.trace.rows == [
        ["avant la boucle", "0", "", ""],
        ["tour 1", "9", "3", "0"],
        ["tour 2", "16", "4", "0"],
    ]


def test_inner_turns_are_counted_anew_and_a_long_trace_is_cut():
    code = "def distance2(a, b):\n  for u in a:\n    for v in b:\n      s = u\n  return s\n"
    labels = [row[0].strip() for row in problem(code).trace.rows]
    assert labels == [f"ligne {n}, tour {turn}" for n, turn in ("31", "32", "21", "31", "32", "22")]
    long = problem(code.replace("v in b", "v in range(5000)")).trace.rows
    assert len(long) == 17 and long[-1][0] == "…"


def test_a_trace_beside_a_reference_is_replayed_without_it():
    code = "def classer(t, x, k):\n    v = k_plus_proches(t, x, k)\n    return v * 2\n"
    assert problem(code).trace.rows == [["ligne 2", "['A']"]]
    spy = code.replace("    return", "    vu = hasattr(k_plus_proches, '__code__')\n    return")
    assert problem(spy).trace.rows[-1][-1] == "False"


def test_a_trace_is_asked_for_in_a_terminal_and_folded_in_markdown(tmp_path):
    write(tmp_path, {"a.py": OVERWRITTEN})
    assert "tour 2          | 16" in run(tmp_path, "a.py", "--trace").stdout
    hostile = OVERWRITTEN.replace("    for", "    t = '```</details>\\x1b'\n    for")
    page = markdown.render(grade_code(hostile, traces=True))
    assert "<details><summary>distance2, pas à pas</summary>\n\n````text\n" in page
    assert "\x1b" not in page


def test_a_traced_update_still_changes_its_list_in_place():
    code = "def hamming(a, b):\n    t = [0]\n    u = t\n    t *= 3\n    return len(u)\n"
    assert problem(code).trace.rows[-1] == ["ligne 4", "[0, 0, 0]", "[0, 0, 0]"]
