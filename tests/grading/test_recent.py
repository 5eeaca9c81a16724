"""Code for a newer Python gets its full mark or none, and a real slip keeps its partial mark."""

import pytest
from support import grade_code

from grader.model.result import Status

GAPS = "[x - y for x, y in zip(a, b)]"
SUM = f"sum(d * d for d in {GAPS})"
PLAIN = f"def distance2(a, b):\n    return {SUM}\n"


def with_a_line(line, above=""):
    return f"{above}\ndef distance2(a, b):\n    {line}\n    return {SUM}\n"


RECENT = {
    "quotes in a field": with_a_line('f"{dict(a=1)["a"]:>{len("ab")}} {{"'),
    "a backslash in a field": with_a_line("""f"{'\\n'.join('ab')!r}\""""),
    "a field of two lines": with_a_line('f"{len(\n        a)}"'),
    "an f-string in a constant": with_a_line("len(NOM)", 'NOM = f"{"a"}"'),
    "an f-string in a helper": with_a_line("h()", 'def h():\n    return f"{"a"}"'),
    "type": with_a_line("type Point = list[float]"),
    "a generic function": PLAIN.replace("distance2", "distance2[T: (int, float)]"),
    "a generic class": with_a_line("Boite()", "class Boite[T]:\n    def m(self): return 1"),
    "except": with_a_line("try: pass\n    except ValueError, TypeError: pass"),
    "a t-string": with_a_line('t"{a}"'),
    "match": with_a_line("match a:\n        case []: pass"),
    "an alias": with_a_line("Point", "Point = list[float]"),
    "strict": PLAIN.replace("zip(a, b)", "zip(a, b, strict=True)"),
    "sumprod": f"import math as m\ndef distance2(a, b):\n    return m.sumprod({GAPS}, {GAPS})\n",
    "sumprod by a star": with_a_line("sumprod(a, b)", "from math import *"),
    "batched": with_a_line("batched(a, 2)", "from itertools import batched"),
    "is_integer": with_a_line("len(a).is_integer()"),
    "map": with_a_line("map(max, a, b, strict=True)"),
}
SLIPS = {
    "an unclosed parenthesis": with_a_line('print(f"{len(a)}"'),
    "a missing colon": with_a_line("if not a\n        return 0"),
    "a variable named match": with_a_line("match = 1\n    if match\n        pass"),
    "a variable named type": with_a_line("type = len(a"),
    "a misspelt name": with_a_line("math.sqtr(4)", "import math"),
}


def verdict(code):
    return grade_code(code, exercises=["distance2"]).verdicts[0]


@pytest.mark.parametrize("kind", RECENT)
def test_code_for_a_newer_python_never_loses_a_point(kind):
    found = verdict(RECENT[kind])
    assert found.status is Status.PASSED or found.status is Status.UNGRADED
    assert found.problem is None or "depuis sa version 3." in found.problem.explanation


@pytest.mark.parametrize("kind", ["quotes in a field", "batched"])
def test_it_is_not_marked_lower_for_a_slip_beside(kind):
    found = verdict(RECENT[kind].replace("(a, b):", "(a, b)"))
    assert found.status is Status.UNGRADED or found.points == 16


@pytest.mark.parametrize("kind", SLIPS)
def test_a_real_slip_keeps_its_partial_mark(kind):
    assert verdict(SLIPS[kind]).points == 16
