"""An exercise with a flaw marks nobody, and a sound one compares all that it observes."""

import json
import re

import pytest
from support import Frozen, grade_code, grader_of, write

from grader.cli.tools import LazyTools
from grader.common.errors import GraderError
from grader.judge.comparison import is_right
from grader.kit.contents import pupils_grader
from grader.kit.thinning import thin
from grader.model.result import Status
from grader.pack.full import open_pack

pytestmark = pytest.mark.slow

SUM = "fonction: f(t)\ncas: 20\nentrees:\n  t: liste(entier(0, 9), 1, 4)\n"
RIGHT = "def f(t):\n    return sum(t) + 1\n"
STARTER = "def f(t):\n        return 1 + sum(t)"
FLAWS = {
    "ne renvoie jamais rien": ("fonction: f()\ncas: 0\nexemples: '>>> f()'", "def f():\n    1\n"),
    "toujours la même valeur": ("fonction: f(t)\ncas: 0\nexemples: '>>> f([1])'", RIGHT),
    "son argument": (SUM, "def f(t):\n    return list(t)\n"),
    "trop d'étapes": (SUM + "cout: {croissance: '1', appels: 'f([1] * n)'}", RIGHT),
    "rapporte des points": (
        SUM + "cout: {croissance: '1', appels: 'f([1] * n)'}\n"
        "depart: |\n  def f(t):\n      for x in t:\n          pass\n      return x + 1",
        "def f(t):\n    return t[-1] + 1\n",
    ),
    "énoncé interdit": (SUM + "interdit: [sum]", RIGHT),
    "énoncé exige": (SUM + "exige: [while]", RIGHT),
    "déjà juste": (SUM + f"depart: |\n    {STARTER}", RIGHT),
    "garde tous les points": (SUM, RIGHT + 'def erreur_x(t):\n    "X"\n    return f(t)\n'),
    "baissez son « Vaut »": (
        SUM,
        RIGHT + 'def erreur_x(t):\n    """X\n    Vaut : 50 %"""\n    return t[0]\n',
    ),
    "Trou dans la banque": (
        SUM + "exemples: '>>> f([0])'\ncriteres: {tous_les_cas: 0}",
        "def f(t):\n    return 2 * sum(t) + 1\n",
    ),
}


def pack(folder, exercise, correction, config="devoirs: {d: [f]}"):
    files = {"exercices/f.yml": f"titre: T\nenonce: E\n{exercise}", "corrections/f.py": correction}
    return open_pack(write(folder, {"config.yml": config, **files}), LazyTools())


def mark(opened, code):
    return grade_code(code, using=grader_of(opened), assignment="d").mark


def as_an_earlier_release_stored_it(folder, change=str):
    for path in (folder / "exercices/banques").iterdir():
        text = re.sub(r'"flaws": .*\n', "", path.read_text("utf-8"))
        text = re.sub(r"(?m),true\](,?)$", r"]\1", text)
        path.write_text(change(re.sub(r'"(stamp|fingerprint)": "', r"\g<0>0", text)), "utf-8")


@pytest.mark.parametrize("flaw", FLAWS)
def test_an_exercise_with_a_flaw_marks_nobody_and_is_not_handed_out(flaw, tmp_path):
    exercise, correction = FLAWS[flaw]
    pack(tmp_path, exercise, correction)
    opened = open_pack(tmp_path, Frozen())  # nothing is compiled again
    result = grade_code(correction, using=grader_of(opened), assignment="d")
    assert (result.mark, result.verdicts[0].status) == (None, Status.UNGRADED)
    assert "grader verifier f" in result.verdicts[0].problem.explanation
    with pytest.raises(GraderError, match=flaw):
        pupils_grader(opened, [opened.assignments["d"]])


def test_a_starter_of_the_assignment_is_looked_at_too(tmp_path):
    config = "devoirs:\n  d:\n    exercices:\n      f:\n        depart: {}"
    assert mark(pack(tmp_path, SUM, RIGHT, config.format(json.dumps(STARTER))), RIGHT) is None
    to_mend = json.dumps(STARTER.replace("1 +", "2 +"))
    assert mark(pack(tmp_path, SUM, RIGHT, config.format(to_mend)), RIGHT) == 20


def test_mistakes_that_only_share_a_hint_stop_nothing(tmp_path):
    twins = "".join(f'def erreur_{x}(t):\n    "X"\n    return sum(t)\n' for x in "ab")
    assert mark(pack(tmp_path, SUM, RIGHT + twins), RIGHT) == 20


def test_an_earlier_bank_keeps_its_inputs_and_gains_its_flaws(tmp_path):
    cases = pack(tmp_path, SUM + "interdit: [sum]", RIGHT).exercise("f").cases
    as_an_earlier_release_stored_it(tmp_path)
    opened = open_pack(tmp_path, LazyTools())
    assert opened.exercise("f").cases == cases and mark(opened, RIGHT) is None


def test_a_kit_keeps_the_case_of_each_threshold(tmp_path):
    code = "def f(n):\n    return (n >= 16) + (n >= 14) + (n >= 11) + (n >= 5)\n"
    opened = pack(tmp_path, "fonction: f(n)\nentrees: {n: 'entier(0, 40)'}", code)
    exercise, _ = thin(opened.exercise("f"), [])
    assert len(exercise.cases) < 25
    for threshold in (16, 14, 11, 5):
        names = {}
        exec(code.replace(f">= {threshold})", f"> {threshold})"), names)
        assert not all(is_right(exercise, x, names["f"](*x.arguments)) for x in exercise.cases)


STOCK = "fonction: f(n)\ncas: 9\nentrees: {n: 'entier(0, 9)'}\nfourni: T = [5, 1, 3]\n"


def test_supplied_data_may_be_emptied_only_if_the_correction_changes_it(tmp_path):
    emptying = "def f(n):\n    while T:\n        n += T.pop()\n    return n\n"
    sorting = "def f(n):\n    T.sort()\n    return n + sum(T)\n"
    opened = pack(tmp_path, STOCK, "def f(n):\n    return n + sum(T)\n")
    result = grade_code(emptying, using=grader_of(opened))
    assert result.mark < 20 and "modifie-t-elle T" in result.verdicts[0].problem.explanation
    assert mark(opened, sorting) == 20
    assert mark(pack(tmp_path, STOCK, emptying), emptying) == 20


def test_a_table_of_the_examples_is_a_guess_where_nothing_is_drawn(tmp_path):
    written = "exemples: |\n  >>> f([3, 4])\n  >>> f([7])\ncas_limites: |\n  f([])\n  f([9, 9])"
    opened = pack(tmp_path, f"fonction: f(t)\ncas: 0\n{written}", RIGHT.replace("sum", "len"))
    chain = "def f(t):\n    if t == [3, 4]:\n        return 3\n    if t == [7]:\n        return 2\n"
    assert mark(opened, chain) == 2


LOAN = """\
import datetime
class Pret:
    def __init__(self):
        self.fin = datetime.date(2026, 9, 1)
    def prolonger(self, n):
        self.fin += datetime.timedelta(days=n)
"""
OF_A_LOAN = "classe: Pret()\nmethodes: [prolonger(n), fin]\ncas: 20\nentrees: {n: 'entier(1, 9)'}"
QUANTITIES = {
    "an attribute": (OF_A_LOAN, LOAN, ("days=n", "days=n + 1")),
    "arguments": (
        "fonction: f(jour, duree)\ncas: 20\nentrees:\n"
        "  jour: date(2026, entier(1, 12), entier(1, 31))\n  duree: timedelta(days=entier(0, 9))\n"
        "exemples: |\n  >>> f(datetime.date(2026, 1, 31), timedelta(1))\n"
        "  datetime.date(2026, 2, 1)",
        "def f(jour, duree):\n    return jour + duree\n",
        ("+", "-"),
    ),
    "in place": (
        "fonction: f(t)\narguments: en_place\ncas: 20\nfourni: from datetime import datetime\n"
        "entrees:\n  t: liste(datetime(2026, 1, 1, entier(0, 23)), 0, 4)",
        "def f(t):\n    t.sort()\n",
        ("sort()", "reverse()"),
    ),
    "a fraction": (
        "fonction: f(x)\ncas: 20\nentrees:\n  x: Fraction(entier(1, 9), entier(0, 9))",
        "def f(x):\n    return x / (x.denominator * 10**9)\n",
        ("10**9", "10**8"),
    ),
    "a decimal": (
        "fonction: f(x)\ncas: 20\nentrees:\n  x: Decimal(parmi('0.15', '2.675', '10'))",
        "from decimal import Decimal\ndef f(x):\n    return (x * 3).quantize(Decimal('0.01'))\n",
        ("0.01", "0.1"),
    ),
}


@pytest.mark.parametrize("kind", QUANTITIES)
def test_dates_decimals_and_fractions_are_values(kind, tmp_path):
    exercise, correction, slip = QUANTITIES[kind]
    opened = pack(tmp_path, exercise, correction)
    assert mark(opened, correction) == 20
    assert mark(opened, correction.replace(*slip)) < 20


def test_an_earlier_bank_learns_the_dates_that_it_did_not_compare(tmp_path):
    pack(tmp_path, OF_A_LOAN, LOAN)
    as_an_earlier_release_stored_it(tmp_path, lambda x: re.sub(r'"q":\[.*?\]', '"o":"date"', x))
    assert mark(open_pack(tmp_path, LazyTools()), LOAN) == 20


@pytest.mark.parametrize("value", ["iter([n])", "range(n)", "[b'n']", "Pret()"])
def test_what_cannot_be_compared_is_refused(value, tmp_path):
    correction = LOAN.replace("+= datetime.timedelta(days=n)", f"= {value}")
    with pytest.raises(GraderError, match="ne peut pas être comparé"):
        pack(tmp_path, OF_A_LOAN, correction)


def test_a_report_hides_how_a_hidden_test_works_its_answer_out(tmp_path):
    hidden = "  >>> t = [1, 5]\n  >>> attendu = [2 * x for x in t]\n  >>> f(t) == attendu\n  True"
    exercise = f"fonction: f(t)\ncas: 0\nexemples: '>>> f([3])'\ncas_limites: |\n{hidden}"
    opened = pack(tmp_path, exercise, "def f(t):\n    return [x + x for x in t]\n")
    result = grade_code("def f(t):\n    return [2 * t[0]]\n", using=grader_of(opened))
    call = result.verdicts[0].problem.counterexample.call
    assert "t = [1, 5]" in call and "attendu = …" in call
