"""Dates, decimals and fractions cross into WebAssembly, and come back."""

from support import grade_code, write

from grader.api import Grader
from grader.cli.tools import LazyTools
from grader.pack.full import open_pack

EXERCISE = """\
titre: T
enonce: E
fonction: f(jour, prix)
cas: 10
entrees:
  jour: datetime(2026, entier(1, 12), entier(1, 31), 8)
  prix: Decimal(parmi("0.15", "10"))
"""
CORRECTION = """\
from datetime import timedelta
from fractions import Fraction
def f(jour, prix):
    fin = jour + timedelta(hours=40)
    return fin.date(), fin.time(), fin - jour, 3 * prix, Fraction(prix) / 7
"""


def test_they_are_arguments_and_results(deno, tmp_path):
    files = {"exercices/f.yml": EXERCISE, "corrections/f.py": CORRECTION}
    write(tmp_path, {"config.yml": "devoirs: {d: [f]}", **files})
    grader = Grader(open_pack(tmp_path, LazyTools()), deno)
    assert grade_code(CORRECTION, using=grader).mark == 20
    assert grade_code(CORRECTION.replace("40", "41"), using=grader).mark < 20
