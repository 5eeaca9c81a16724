"""From a teacher's file to signed marks: questions, answers, estimates. Every copy is invented."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from support import write

from grader.cli import main

MAXIMUM = """\
def maximum(tab):
    "Le plus grand élément de la liste, sans utiliser max."
    champion = tab[0]
    for x in tab:
        if x > champion:
            champion = x
    return champion
assert maximum([1, 3, 2]) == 3
assert maximum([4, 2, 1, 3]) == 4
"""
RIGHT = MAXIMUM.partition("assert")[0].replace("champion", "m")
FROM_ZERO = RIGHT.replace("tab[0]", "0")
HALF = "def maximum(tab):\n    m = tab[0]\n    for x in tab:\n        if x > m:\n            ...\n"
BUILT_IN = "def maximum(tab):\n    return max(tab)\n"
UP_TO_TEN = RIGHT.replace("x > m", "m < x < 10")


def command(capsys, *words):
    main(list(map(str, words)))
    return "".join(capsys.readouterr())


def imported(folder, source):
    write(folder, {"prof.py": source})
    assert main(["nouveau", "d", "--depuis", f"{folder}/prof.py", "--pack", f"{folder}/pack"]) == 0
    return folder / "pack"


@pytest.fixture(scope="module")
def maximum(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("maximum"), MAXIMUM)


class Teacher:
    def __init__(self, folder, capsys, monkeypatch):
        self.folder, self.capsys, self.monkeypatch = folder, capsys, monkeypatch
        self.yaml = folder / "pack/exercices/d.yml"
        monkeypatch.chdir(folder)

    def runs(self, *words):
        self.capsys.readouterr()
        return command(self.capsys, *words, "--pack", "pack")

    def grades(self, code):
        write(self.folder, {"copie.py": code})
        result = json.loads(self.runs("copie.py", "--devoir", "d", "--format", "json"))
        return result["note"], result["exercices"][0]

    def answers(self, *lines):
        self.monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{x}\n" for x in lines)))
        return self.runs("trancher")


@pytest.fixture
def teacher(maximum, tmp_path, capsys, monkeypatch):
    shutil.copytree(maximum, tmp_path / "pack")
    return Teacher(tmp_path, capsys, monkeypatch)


def test_a_class_ends_with_its_questions_and_its_doubts_are_in_every_output(teacher):
    copies = {"Ana": RIGHT, "Eli": FROM_ZERO, "Noé": f"{FROM_ZERO}x = 1\n", "Zoé": HALF}
    write(teacher.folder, {f"classe/{name}.py": code for name, code in copies.items()})
    said = teacher.runs("classe", "classe", "--devoir", "d")
    assert "2 notes dont 1 à relire, 2 à vérifier" in said
    assert said.endswith("trancher --pack pack\n") and "2 copies en dépendent" in said
    results = json.loads(Path("resultats/d/resultats.json").read_text("utf-8"))
    [question] = results["questions"]
    assert (question["exercice"], question["eleves"]) == ("d", ["Eli", "Noé"])
    assert "négatifs" in question["question"] and question["appel"].startswith("maximum([-")
    [reason] = results["copies"][3]["a_relire"]
    table = csv.reader(Path("resultats/d/notes.csv").read_text("utf-8").splitlines(), delimiter=";")
    assert [line[-1] for line in table] == ["À relire", "", "", "", reason]
    page = Path("resultats/d/index.html").read_text("utf-8")
    assert "À trancher" in page and "À relire avant de signer" in page
    assert "La note de Zoé à d compte, mais reste à relire" in teacher.runs("bilan")
    assert "Question 1 sur 1" in teacher.answers()


@pytest.mark.parametrize(
    ("answer", "mark"),
    [
        ("OUI ", 14),
        pytest.param("n", 20, marks=pytest.mark.slow),
        pytest.param("plusieurs", 20, marks=pytest.mark.slow),
        ("fausse", None),
        ("", None),
    ],
)
def test_an_answer_marks_the_copies_that_wait_and_is_not_asked_again(answer, mark, teacher):
    assert teacher.grades(FROM_ZERO)[0] is None
    said = teacher.answers("peut-être", answer)
    assert "« peut-être » n'est pas" in said and "une copie      : 0" in said
    assert (teacher.grades(FROM_ZERO)[0], teacher.grades(RIGHT)[0]) == (mark, 20)
    assert ("négatifs" in teacher.answers("", "", "", "")) == (mark is None)


@pytest.mark.slow
@pytest.mark.parametrize(("answer", "mark"), [("oui", 2), ("50 %", 10), ("100", 20)])
def test_another_technique_earns_the_share_that_the_teacher_gives(answer, mark, teacher):
    assert teacher.grades(BUILT_IN)[0] is None
    assert "de se passer de max" in teacher.answers(answer)
    assert teacher.grades(BUILT_IN)[0] == mark


@pytest.mark.slow
def test_refusing_the_drawn_inputs_leaves_marks_to_review(teacher):
    mark, waiting = teacher.grades(UP_TO_TEN)
    assert mark is None and waiting["lieu"]["ligne"] == 5
    teacher.answers("non")
    mark, passed = teacher.grades(UP_TO_TEN)
    assert mark == 20 and "n'a que 2 tests" in passed["a_relire"][0]


@pytest.mark.slow
def test_a_file_saved_on_windows_keeps_all_but_the_answer(teacher):
    before = teacher.yaml.read_text("utf-8")
    teacher.yaml.write_bytes(before.replace("\n", "\r\n").encode("cp1252"))
    teacher.grades(FROM_ZERO)
    teacher.answers("oui")
    after = before.replace("positifs(tab): à trancher", "positifs(tab): levée")
    assert teacher.yaml.read_text("utf-8") == after != before


@pytest.mark.slow
def test_an_answer_that_would_leave_no_case_is_not_kept(tmp_path, capsys, monkeypatch):
    imported(tmp_path, "# Lire un entier, et afficher son carré.\nprint(int(input()) ** 2)\n")
    teacher = Teacher(tmp_path, capsys, monkeypatch)
    before = teacher.yaml.read_bytes()
    assert teacher.grades("print('Carré :', int(input()) ** 2)\n")[0] is None
    assert "n'est pas gardée" in teacher.answers("non") and teacher.yaml.read_bytes() == before


@pytest.mark.parametrize(
    "body",
    [
        "return len(tab)",
        "return {(1, 3, 2): 3, (4, 2, 1, 3): 4}.get(tuple(tab), 0) * 1 if tab != [7] else 0",
        "a = [x * x for x in tab]\n    b = sum(tab) - len(tab)\n    c = sorted(a)\n    return 0",
        "m = 0\n    for x in tab:\n        if True:\n            m = m - 1\n    return m",
    ],
    ids=["size", "table", "padding", "shape"],
)
def test_a_bluff_earns_a_fifth_at_most_and_needs_no_question(body, teacher):
    assert teacher.grades(f"def maximum(tab):\n    {body}\n")[0] <= 4


def test_half_of_the_work_earns_an_estimate_that_is_put_before_the_teacher(teacher):
    mark, verdict = teacher.grades(HALF)
    assert 6 <= mark <= 12 and verdict["fondement"]["nature"] == "progres" and verdict["a_relire"]


def test_a_borrowed_step_gives_its_line_and_never_its_code(teacher):
    code = RIGHT.replace("m = x", "m = m * 2 % len(tab)")
    mark, verdict = teacher.grades(code)
    assert 10 <= mark <= 14 and verdict["lieu"]["ligne"] == 6
    said = teacher.runs("copie.py", "--devoir", "d", "--trace") + json.dumps(verdict)
    assert "champion" not in said and "m = x" not in said


STACK = """\
class Pile:
    "Une pile : est_vide, empiler, depiler, taille."
    def __init__(self):
        self.t = []
    def est_vide(self):
        return self.t == []
    def empiler(self, x):
        self.t.append(x)
    def taille(self):
        return len(self.t)
    def depiler(self):
        return self.t.pop()
"""
SEARCH = """\
def cherche(tab, x):
    "Dit si x est dans la liste triée tab, par dichotomie."
    g, d = 0, len(tab) - 1
    while g <= d:
        m = (g + d) // 2
        if tab[m] == x:
            return True
        g, d = (m + 1, d) if tab[m] < x else (g, m - 1)
    return False
"""
SORT = """\
def tri(t):
    "Trie la liste en place : c'est un tri par insertion."
    for i in range(1, len(t)):
        while i and t[i - 1] > t[i]:
            t[i - 1], t[i] = t[i], t[i - 1]
            i -= 1
"""
BUBBLES = SORT.replace("while i and", "for i in range(1, len(t)):\n          if").replace(
    "i -= 1", ""
)
IN_ORDER = """\
def est_triee(t):
    "Dit si la liste est rangée."
    return all(t[i] <= t[i + 1] for i in range(len(t) - 1))
"""
POWER = """\
def puissance(x, n):
    "x à la puissance n."
    p = 1
    for _ in range(n):
        p = p * x
    return p
"""
UNIQUE = """\
def uniques(t):
    "La liste, sans les répétitions."
    vus = []
    for x in t:
        if x not in vus:
            vus.append(x)
    return vus
"""
BY_AGE = """\
def par_age(t):
    "Range les couples par âge croissant. Il n'y a pas deux personnes du même âge."
    return sorted(t, key=lambda couple: couple[1])
"""
BY_SELECTION = """\
def par_age(t):
    rangee = []
    while t:
        jeune = t[0]
        for couple in t:
            if couple[1] <= jeune[1]:
                jeune = couple
        t.remove(jeune)
        rangee.append(jeune)
    return rangee
"""
# For each solution: its tests, then copies with their marks. None is for one that waits.
OTHERS = {
    STACK: (
        "p = Pile()\nassert p.est_vide()\np.empiler(4)\np.empiler(7)\n"
        "assert p.taille() == 2\nassert p.depiler() == 7\n",
        {
            STACK.partition("    def depiler")[0]: 14,
            STACK.replace("self.t.append(x)", "self.t = [1, 2]").replace(
                "self.t.pop()", "8 - 2"
            ): 0,
        },
    ),
    SEARCH: (
        "assert cherche([1, 3, 8], 3)\nassert not cherche([2, 4, 5, 9], 6)\n",
        {"def cherche(tab, x):\n    return x in tab\n": None},
    ),
    SORT: (
        "t = [3, 1, 2]\ntri(t)\nassert t == [1, 2, 3]\n",
        {"def tri(t):\n    t.sort()\n": None, BUBBLES: None},
    ),
    IN_ORDER: (
        "assert est_triee([1, 2, 5])\nassert not est_triee([4, 1, 3])\n",
        {IN_ORDER.replace("<=", "<"): None},
    ),
    POWER: (  # a negative count has no meaning, so it is not asked about
        "assert puissance(2, 3) == 8\nassert puissance(-3, 0) == 1\n",
        {"def puissance(x, n):\n    return x ** n\n": 20},
    ),
    UNIQUE: (
        "assert uniques([5, 2, 1, 2, 3]) == [5, 2, 1, 3]\nassert uniques([]) == []\n",
        {
            UNIQUE.replace("    vus = []\n", ""): 14,
            UNIQUE.replace("vus.append", "vu.append"): 16,
            "def uniques(t):\n    return sorted(set(t))\n": 5,
        },
    ),
    BY_AGE: (
        "assert par_age([('F', 19), ('M', 30), ('M', 7)]) == [('M', 7), ('F', 19), ('M', 30)]\n",
        {
            BY_SELECTION: 20,
            BY_SELECTION.replace("couple[1] <= jeune[1]", "couple < jeune"): 14,
            "def par_age(t):\n    return t[1:] + t[:1]\n": 0,
        },
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("solution", OTHERS, ids=lambda code: code.split()[1][:3])
def test_other_kinds_of_exercise(solution, tmp_path, capsys, monkeypatch):
    tests, copies = OTHERS[solution]
    imported(tmp_path, solution + tests)
    teacher = Teacher(tmp_path, capsys, monkeypatch)
    assert teacher.grades(solution)[0] == 20
    for code, mark in copies.items():
        found = teacher.grades(code)[0]
        assert found is None if mark is None else abs(found - mark) <= 4 * (not mark), code


TREE = """\
def inserer(a, x):
    if a is None:
        return (None, x, None)
    g, c, d = a
    return (inserer(g, x), c, d) if x < c else (g, c, inserer(d, x))
def infixe(a):
    return [] if a is None else infixe(a[0]) + [a[1]] + infixe(a[2])
"""
MEAN = """\
def moyenne(notes):
    "La moyenne des couples (note, coefficient), tous positifs, ou None sans coefficient."
    somme, poids = sum(n * c for n, c in notes), sum(c for n, c in notes)
    return None if poids == 0 else somme / poids
"""
FIBONACCI = """\
def fibo(n, premier=0, memo={}):
    "Le terme de rang n, un entier naturel."
    if n > 1 and (n, premier) not in memo:
        memo[n, premier] = fibo(n - 1, premier) + fibo(n - 2, premier)
    return memo[n, premier] if n > 1 else n or premier
assert fibo(1) == 1
assert fibo(10) == 55
"""


@pytest.mark.slow
def test_a_function_that_no_drawn_case_calls_leaves_marks_to_review(tmp_path, capsys, monkeypatch):
    tests = "a = None\nfor x in [5, 2, 8]:\n    a = inserer(a, x)\nassert infixe(a) == [2, 5, 8]\n"
    imported(tmp_path, TREE + tests)
    losing_keys = TREE.replace("inserer(d, x)", "(None, x, None)")
    mark, verdict = Teacher(tmp_path, capsys, monkeypatch).grades(losing_keys)
    assert mark == 20 and "n'appelle inserer" in verdict["a_relire"][0]


@pytest.mark.slow
def test_zeros_are_drawn_among_decimals(tmp_path, capsys, monkeypatch):
    imported(tmp_path, MEAN + "assert moyenne([(8.5, 1.5), (12.5, 0.5)]) == 9.5\n")
    teacher = Teacher(tmp_path, capsys, monkeypatch)
    assert teacher.grades(MEAN)[0] == 20
    assert teacher.grades(MEAN.replace("poids == 0", "somme == 0"))[0] != 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("test", "starter"), [("", None), ("assert fibo(2, 2) == 3\n", "def fibo(n, premier=0):")]
)
def test_a_starter_has_only_the_parameters_that_pupils_are_told_of(test, starter, tmp_path):
    written = (imported(tmp_path, FIBONACCI + test) / "exercices/d.yml").read_text("utf-8")
    assert "memo=" not in written
    assert starter in written if starter else "depart" not in written
