"""A solution is found in a text or a starter, and an honest text is not taken for one."""

import ast
import html
import json

import pytest

from grader.kit.passages import SearchedText, SolutionCode

SQUARES = "def carres(n):\n    return [i * i for i in range(n)]\n"
DOUBLE = "def double(n):\n    return 2 * n\n"
TOTAL = "def somme(t):\n    s = 0\n    for x in t:\n        s = s + x\n    return s\n"
FACTORIAL = "def fact(n):\n    if n == 0:\n        return 1\n    return n * fact(n - 1)\n"
ROOTS = """def racines(a, b, c):
    delta = b ** 2 - 4 * a * c
    x1 = (-b - sqrt(delta)) / (2 * a)
    x2 = (-b + sqrt(delta)) / (2 * a)
    return x1, x2
"""
SEARCH = """def cherche(t, v):
    debut, fin = 0, len(t) - 1
    while debut <= fin:
        milieu = (debut + fin) // 2
        if t[milieu] == v:
            return True
        elif t[milieu] < v:
            debut = milieu + 1
        else:
            fin = milieu - 1
    return False
"""
WITH_BLANKS = SEARCH.replace("milieu + 1", "...").replace("debut <= fin", "...")
BUBBLES = """def tri(t):
    for i in range(len(t)):
        for j in range(len(t) - 1):
            if t[j] > t[j + 1]:
                t[j], t[j + 1] = t[j + 1], t[j]
"""
STACK = """class Pile:
    def __init__(self):
        self.t = []
    def depiler(self):
        return self.t.pop()
"""
DISGUISES = {
    "as it is": str,
    "in a comment": lambda code: "# " + code.replace("\n", "\n# "),
    "at a prompt": lambda code: ">>> " + code.replace("\n", "\n... "),
    "in a notebook": lambda code: json.dumps({"source": code.splitlines(keepends=True)}),
    "in HTML": lambda code: html.escape(code).replace("return", '<b class="k">return</b>'),
    "in Markdown": lambda code: "> " + code.replace("*", r"\*").replace("\n", "\n> "),
    "on one line": lambda code: " ".join(code.split()),
    "respaced": lambda code: code.replace(" * ", "*").replace(" = ", "=").replace("(", "( "),
    "commented": lambda code: code.replace("\n", "  # puis on continue\n"),
    "renamed": lambda code: code.replace("(n", "(k").replace(" n", " k").replace("milieu", "m"),
    "without its header": lambda code: code.partition("\n")[2],
}


def gives_away(code, text, starter="", is_its_own=True):
    solution = SolutionCode(ast.parse(code).body)
    return bool(solution.passage_in(SearchedText(text), SearchedText(starter), is_its_own))


@pytest.mark.parametrize("disguise", DISGUISES)
def test_a_solution_is_found_in_disguise(disguise):
    for code in (SQUARES, DOUBLE, TOTAL, FACTORIAL, ROOTS, SEARCH, BUBBLES, STACK):
        assert gives_away(code, f"Voici :\n{DISGUISES[disguise](code)}\nBon courage."), code


@pytest.mark.parametrize(
    ("code", "text", "starter"),
    [
        (SQUARES, "Il suffit de `[k*k for k in range(m)]`.", ""),
        (FACTORIAL, "Termine par return n * fact(n-1).", ""),
        (SEARCH, "".join(SEARCH.splitlines(keepends=True)[2:8]), ""),
        (SEARCH, SEARCH, WITH_BLANKS),
        (SEARCH, WITH_BLANKS + SEARCH, ""),
        (FACTORIAL, "Ton erreur... Écris return n * fact(n-1).", ""),
    ],
)
def test_a_telling_passage_is_enough(code, text, starter):
    assert gives_away(code, text, starter)


@pytest.mark.parametrize(
    ("code", "text", "starter"),
    [
        (DOUBLE, "def double(n):\nElle renvoie 2 * n, avec return et non print.", ""),
        (DOUBLE, "def impair(n):\n    return 2 * n + 1", ""),
        (FACTORIAL, "On a fact(0) = 1, et fact(n) = n * fact(n - 1).", ""),
        (ROOTS, "".join(ROOTS.splitlines(keepends=True)[1:4]), ""),
        (SEARCH, "On calcule milieu = (debut + fin) // 2, dans `while debut <= fin:`.", ""),
        (SEARCH, WITH_BLANKS, ""),
        (SEARCH, "Cette fonction a une erreur :\n" + SEARCH.replace("<=", "<"), ""),
        (
            STACK + "    def vide(self):\n        return not self.t",
            STACK + "def vide(self):\n ...",
            "",
        ),
        (SEARCH, SEARCH.replace("<=", "<"), SEARCH.replace("<=", "<")),
        (BUBBLES, "On échange par t[j], t[j + 1] = t[j + 1], t[j].", ""),
        (TOTAL, TOTAL.replace("0", "1").replace("+", "*"), ""),
        (TOTAL, "Pars de s = 0, parcours avec for x in t: et finis par return s.", ""),
        (STACK, "class Pile:\n    def __init__(self):\n        self.t = []", ""),
    ],
)
def test_a_formula_an_ordinary_line_or_the_starter_is_no_leak(code, text, starter):
    assert not gives_away(code, text, starter)


def test_another_exercise_may_share_a_short_line():
    assert not gives_away(DOUBLE, "Par exemple, return 2 * n.", is_its_own=False)
    assert gives_away(DOUBLE, DOUBLE, is_its_own=False)


def test_code_leaks_only_if_it_is_the_whole_solution():
    solution = SolutionCode(ast.parse(SEARCH).body)
    same = SEARCH.replace("milieu", "m").replace("cherche(t, v):", 'aide(t: list, v):\n    "Doc."')
    assert solution.copy_in(same, may_be_renamed=True)
    misplaced = SEARCH.replace("    return False", "        return False")
    for starter in (WITH_BLANKS, misplaced, SEARCH.replace("(debut + fin)", "debut + fin")):
        assert not solution.copy_in(starter, may_be_renamed=True)
