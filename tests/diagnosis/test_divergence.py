"""The hint that gives the first wrong step of the failing call."""

import re

import pytest
from support import grade_code

LOOP = "def distance2(a, b):\n    s = {}\n    for i in range({}):\n        {}\n    return {}\n"
RIGHT = ("0", "len(a)", "s += (a[i] - b[i]) ** 2", "s")


def step_of(code):
    result = grade_code(code, exercises=["distance2"], hints=True)
    assert not result.crashes
    return result.verdicts[0].problem.first_wrong_step


@pytest.mark.parametrize(
    ("slot", "slip", "says"),
    [
        (0, "1", "à l'étape « avant la boucle » : s vaut 1."),
        (1, "1, len(a)", "à l'étape « tour 1 » : s vaut 16 et i vaut 1."),
        (1, "len(a) - 1", "s'arrête au return de la ligne 5, alors que s vaut 9"),
        (1, "len(a) + 1", "Python s'arrête ligne 4, pendant l'étape « tour 3 »"),
        (2, "s = (a[i] - b[i]) ** 2", "à l'étape « tour 2 » : s vaut 16."),
        (3, "s ** 0.5", "tout va bien jusqu'au return de la ligne 5, alors que s vaut 25"),
    ],
)
def test_the_step_is_told_with_the_pupils_own_values(slot, slip, says):
    step = step_of(LOOP.format(*RIGHT[:slot], slip, *RIGHT[slot + 1 :]))
    assert says in step
    assert "25" not in step or slip in ("len(a) + 1", "s ** 0.5")  # only these reach it


def test_a_line_that_the_repair_adds_does_not_shift_the_steps():
    code = "def distance2(a, b):\n    c = [(u - v) ** 2 for u, v in zip(a, b)]\n    s = sum(c)\n"
    assert "finit sans rien renvoyer, alors que c vaut [9, 16] et s vaut 25" in step_of(code)


@pytest.mark.parametrize(
    ("last", "says"),
    [
        ("return (a[0] - b[0]) ** 2 - distance2(a[1:], b[1:])", "jusqu'au return de la ligne 4"),
        ("(a[0] - b[0]) ** 2 + distance2(a[1:], b[1:])", "ligne 4|finit sans rien renvoyer"),
    ],
)
def test_a_recursion_is_not_blamed_for_its_sound_base_case_or_call(last, says):
    step = step_of(f"def distance2(a, b):\n    if a == []:\n        return 0\n    {last}\n")
    assert re.search(says, step)


def test_an_inner_loop_that_stops_short_is_the_one_that_is_named():
    code = (
        "def distance2(a, b):\n    s = 0\n    for u, v in zip(a, b):\n"
        "        for _ in range(int(u > v) + int(u < v) - 1):\n"
        "            s += (u - v) ** 2\n    return s\n"
    )
    assert "quitte trop tôt la boucle de la ligne 4" in step_of(code)


def test_an_outer_loop_that_stops_short_is_not_taken_for_its_inner_one():
    code = LOOP.format("0", "len(a) - 1", "for u in [a[i] - b[i]]:\n            s += u * u", "s")
    code = code.replace("    return", "    for _ in []:\n        pass\n    return")
    assert "quitte trop tôt la boucle de la ligne 3" in step_of(code)


def test_nothing_is_said_without_a_repair_nor_unless_hints_are_wanted():
    assert step_of("def distance2(a, b):\n    return 'aucune idée'\n") == ""
    [verdict] = grade_code(LOOP.format("1", *RIGHT[1:])).verdicts
    assert verdict.slips and (verdict.problem.first_wrong_step, verdict.hints) == ("", ())
