"""What pasting does to code costs nothing, and earns a remark."""

import json
import textwrap

import pytest
from support import EX5, RIGHT, WRONG_EX5, grade_code, notebook

from grader.report import feedback

CODE = EX5.replace(
    "    total = 0", '    """L\'écart :\n    >>> distance2([0], [2])\n    4\n    """\n    total = 0'
)
CODE += "print(vote([\"A\", 'B']))\n"


def in_a_console(code, first, others):
    lines = [(others if line.startswith(" ") else first) + line for line in code.splitlines()]
    return "Python 3.11.7 (main) on win32\n" + "\n".join(lines) + "\nA\n" + first


def numbered(code, style="{:2}  "):
    return "\n".join(style.format(n) + line for n, line in enumerate(code.split("\n"), 1))


PASTED = {
    "French Jupyter": in_a_console(CODE, "Entrée\u00a0[3]: ", ""),
    "JupyterLab": in_a_console(CODE, "[3]: ", ""),
    "no space after the prompt": in_a_console(CODE, ">>>", ""),
    "an indented console": textwrap.indent(
        in_a_console(CODE, ">>> ", "... ").partition("\n")[2], "  "
    ),
    "a reply to an e-mail": "Merci !\n" + textwrap.indent(CODE, "> ", lambda line: True),
    "a greeting, then a margin": "Bonjour,\n\n" + textwrap.indent(CODE, "    "),
    "a margin but on the first line": textwrap.indent(EX5, "    ").lstrip(),
    "fences on the code's lines": f"```{CODE.strip()}```",
    "curly apostrophes": CODE.replace('"""', "‘’’"),
    "French quotes": CODE.replace('"""L', "« « « L").replace('"""', "» » »"),
    "a traceback": EX5 + '  File "ex5.py", line 7\n    def vote(c)\n        ^\nSyntaxError: no\n',
    "numbers among other lines": f"# Léa\n{numbered(CODE)}\nprint(1)",
    "numbers on the left": numbered(CODE, "{:<3}"),
    "numbers that push the code": numbered(CODE, "{} "),
    "two listings": numbered(RIGHT["distance2"]) + "\n" + numbered(RIGHT["vote"]),
    "one numbered function": RIGHT["distance2"] + numbered(RIGHT["vote"]),
    "console": in_a_console(CODE, ">>> ", "... "),
    "IDLE": in_a_console(CODE, ">>> ", ""),
    "IPython": in_a_console(CODE, "In [12]: ", "    ...: "),
    "no-break spaces": CODE.replace(" ", "\u00a0"),
    "every other space": CODE.replace("  ", "\u00a0 "),
    "invisible characters": CODE.replace("return ", "return\u202f\u200b").replace(
        "\ndef", "\n\ufeffdef"
    ),
    "indented": textwrap.indent(CODE, "    "),
    "indented by a tab": textwrap.indent(CODE, "\t"),
    "indented by a space": textwrap.indent(CODE, " "),
    "indented after an import": "import math\n" + textwrap.indent(CODE, "  "),
    "curly quotes": CODE.replace('"""', "“””").replace('"A"', "« A »").replace("'B'", "‘B’"),
    "dashes": CODE.replace(" - ", " – ").replace("**", "∗∗"),
    "fences": f"Voici le code (corrigé :\n\n```python\n{CODE}```\nBon courage !",
    "a stray fence": CODE.replace("    return total", "# fini\n    return total") + "```\n",
    "a console's answer, then code": (
        ">>> 1 + 1\n2\ntry:\n    from math import pow\nfinally:\n    pass\n"
    )
    + CODE,
    "fences in a list": (
        f"1. Mon code :\n{textwrap.indent(f'```{chr(10)}{CODE}```', '   ')}\n2. Fin"
    ),
    "line numbers": numbered(CODE),
    "all at once": in_a_console(CODE, ">>> ", "... ")
    .replace("    ", "\u00a0" * 4)
    .replace(" - ", " − "),
}


@pytest.mark.parametrize("kind", PASTED)
def test_right_code_gets_everything(kind):
    result = grade_code(PASTED[kind], "ex5.py")
    assert result.mark == 20
    assert "copier-coller" in feedback.render(result)
    assert grade_code(notebook(PASTED[kind]), "ex5.ipynb").mark == 20


def test_wrong_code_keeps_its_mark_and_its_lines():
    assert grade_code(WRONG_EX5.replace(" ", "\u00a0"), "ex5.py").mark == 11
    result = grade_code(">>> def vote(c):\n...     n = 99\n...     return c[n]\n")
    assert result.verdicts[0].problem.place.line == 3


def test_strings_are_left_as_they_are():
    code = (
        "def vote(c):\n\u00a0return max(c, key=c.count) if ord('\u00a0') + ord('–') "
        "== 8371 else 0\n"
    )
    assert grade_code(code).mark == 20


@pytest.mark.parametrize("slip", ["Def vote", "def vote(c)\n#"])
def test_a_typing_slip_is_still_an_error(slip):
    code = "def vote(c):\n    return max(c, key=c.count)\n".replace("def vote", slip)
    assert grade_code(code).verdicts[0].problem.mistake == "syntaxe"


@pytest.mark.parametrize(
    "document",
    [
        notebook({"cell_type": "cdoe", "source": EX5}),
        json.dumps(
            {"nbformat": 3, "worksheets": [{"cells": [{"cell_type": "code", "input": [EX5]}]}]}
        ),
    ],
    ids=["unknown type of cell", "format 3"],
)
def test_an_unusual_notebook_is_graded(document):
    assert grade_code(document, "ex5.ipynb").mark == 20
