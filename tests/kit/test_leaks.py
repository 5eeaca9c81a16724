"""A text or a starter that gives a solution away is refused, and an honest one is not."""

import ast
import html
import io
import json
import zipfile

import pytest
from support import write

from grader.cli import main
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


def exercise(name, example, **more):
    fields = {"fonction": f"{name}(n)", "enonce": f"Écris {name}.", "cas": 0, **more}
    fields |= {"titre": name, "exemples": f">>> {name}(3)\n{example}\n>>> {name}(1)\n"}
    fields["exemples"] += {"carres": "[0]\n", "total": "0\n"}[name]
    return "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items())


def pack(folder, carres=(), total=(), files=(), together=False):
    devoirs = "  un: [carres, total]\n" if together else "  un: [carres]\n  deux: [total]\n"
    contents = {
        "config.yml": f"devoirs:\n{devoirs}",
        "exercices/carres.yml": exercise("carres", [0, 1, 4], **dict(carres)),
        "exercices/total.yml": exercise("total", 5, **dict(total)),
        "corrections/carres.py": SQUARES,
        "corrections/total.py": "def total(n):\n    return (n - 1) * n * (2 * n - 1) // 6\n",
    }
    return str(write(folder / "pack", contents | dict(files)))


def document(text):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", f"<text:p>{text}</text:p>")
    return data.getvalue()


MISTAKE = 'def erreur_un(n):\n    """Écris [i * i for i in range(n)]."""\n    return [0] * n\n'
HELPED = {"fourni": SQUARES, "enonce": "Additionne carres(n)."}
LEAKY = {
    "carres.yml, ligne 2 : l'énoncé": {"carres": {"enonce": f"<!-- {SQUARES} -->"}},
    "carres.yml, ligne 4 : le code de départ": {
        "carres": {"depart": "def carres(n):\n    ...  # [i * i for i in range(n)]\n"}
    },
    "ligne 4 : le code de départ donnerait": {"carres": {"depart": SQUARES}},
    "carres.yml, ligne 4 : le code fourni": {"carres": {"fourni": SQUARES.replace("carres", "f")}},
    "carres.py, ligne 4 : le conseil": {"files": {"corrections/carres.py": SQUARES + MISTAKE}},
    "aide.odt, ligne 1 : le fichier": {
        "carres": {"fichiers": ["aide.odt"]},
        "files": {"exercices/fichiers/aide.odt": document(SQUARES)},
    },
    "total.yml, ligne 2 : l'énoncé": {"total": {"enonce": f"Rappel :\n{SQUARES}"}},
    "total.yml, ligne 4 : le code fourni": {"total": HELPED, "together": True},
}


@pytest.mark.slow
@pytest.mark.parametrize("place", LEAKY)
def test_a_leak_is_refused_where_it_was_written(place, tmp_path, capsys):
    assert main(["kit", str(tmp_path / "kit"), "--pack", pack(tmp_path, **LEAKY[place])]) == 2
    said = capsys.readouterr().err
    assert place in said and "la solution de carres" in said, said
    assert not (tmp_path / "kit").exists()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["kit --notebook", "kit --classroom50"])
def test_every_kind_of_kit_is_checked(command, tmp_path, capsys):
    root = pack(tmp_path, carres={"enonce": SQUARES})
    assert main([*command.split(), str(tmp_path / "eleves"), "--pack", root]) == 2
    assert "la solution de carres" in capsys.readouterr().err
    assert not (tmp_path / "eleves").exists()


@pytest.mark.slow
def test_a_helper_may_be_supplied_and_a_hidden_test_stays_home(tmp_path):
    hidden = ">>> n = 5\n>>> attendu = [i * i for i in range(n)]\n>>> carres(n) == attendu\nTrue\n"
    root = pack(tmp_path, carres={"cas_limites": hidden}, total=HELPED)
    assert main(["kit", str(tmp_path / "kit"), "--pack", root]) == 0
    assert "attendu" not in next((tmp_path / "kit").rglob("carres.json")).read_text("utf-8")
