"""Indentation that has strayed to the top level costs nothing. Inside a function, it is a slip."""

import textwrap

import pytest

from grader.submission.module import Module
from grader.submission.pieces import Kind

HEADER = "def f(t):\n"
BODY = "    s = 0\n    for x in t:\n        s += x\n    return s\n"
OTHER = "def g(x):\n    return x\n\n"
PROGRAM = "f = 1\nif f:\n    print(f)\nelse:\n    print(0)\n"
STRAYS = {
    **{f"{n} spaces before def": " " * n + HEADER + BODY for n in (1, 2, 3, 4, 5, 8)},
    **{f"{n} spaces, after a function": OTHER + " " * n + HEADER + BODY for n in (1, 2, 4)},
    "a tab": f"\t{HEADER}{BODY}",
    "a no-break space": f"\u00a0{HEADER}{BODY}",
    "after an import": f"import math\n {HEADER}{BODY}",
    "after a loop": f"for i in []:\n    print(i)\n {HEADER}{BODY}",
    "under a decorator": f"@g\n {HEADER}{BODY}",
    "twice": f" {OTHER} {HEADER}{BODY}",
    "slid into the function above": OTHER + textwrap.indent(HEADER + BODY, "    "),
    "a class": "    class f:\n    def m(self):\n        return 1\n",
    "a lambda": " f = lambda t: t\n",
    "a constant": "Q = 1\n    f = 2\n",
    "a constant after a function": f"{OTHER} f = 2\n",
    "a program's first line": f" {PROGRAM}",
    "a program's if": PROGRAM.replace("if", " if"),
    "a whole program": textwrap.indent(PROGRAM, "  "),
}
SLIPS = {
    "a line of the body": HEADER + BODY.replace("    for", "   for"),
    "a line that has left the body": HEADER + BODY.replace("    s = 0", "    s = 0\nn = 0"),
    "a lost header": BODY,
    "a misspelt header": "f = 1\nsi f:\n    print(f)\n",
    "a method": "class f:\n    def a(self):\n        return 1\n   def b(self):\n        return 2\n",
    "a helper that comes too late": f"{HEADER}    return h(t)\n    def h(t):\n        return t\n",
    "the same, in an f-string": HEADER + "    return f'{h(t)}'\n    def h(t):\n        return t\n",
}


@pytest.mark.parametrize("kind", STRAYS)
def test_a_stray_margin_is_mended(kind):
    module = Module.of_text("copie.py", STRAYS[kind])
    assert not module.of_kind(Kind.BROKEN) and module.binding("f")
    assert len(module.blocks[0].lines) == STRAYS[kind].count("\n") + 1


@pytest.mark.parametrize("kind", SLIPS)
def test_a_slip_inside_a_block_is_left_as_it_is(kind):
    assert Module.of_text("copie.py", SLIPS[kind]).blocks[0].text == SLIPS[kind]
