"""The pupils' page is not written if it would give a solution away."""

from support import run, write

SOLUTION = "def carres(n): return [i * i for i in range(n)]"
PACK = {
    "config.yml": "devoirs:\n  un: [carres]\n",
    "exercices/carres.yml": (
        f"titre: Carrés\nfonction: carres(n)\nenonce: |\n  {SOLUTION}\n"
        "exemples: |\n  >>> carres(2)\n  [0, 1]\nentrees:\n  n: entier(0, 9)\n"
    ),
    "corrections/carres.py": SOLUTION,
}


def test_a_page_that_would_hold_a_solution_is_refused(tmp_path):
    done = run(write(tmp_path / "pack", PACK).parent, "site", "eleves", "--pack", "pack")
    assert done.returncode == 2 and "carres.yml, ligne 4 : l'énoncé" in done.stderr, done.stderr
    assert not (tmp_path / "eleves").exists()
