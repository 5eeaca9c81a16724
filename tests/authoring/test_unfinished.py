"""One unfinished exercise stops only what uses it."""

import pytest
from support import run, without_deno, write

from grader.cli import main

pytestmark = pytest.mark.slow


def exercise(name, more=""):
    return f"titre: T\nfonction: {name}(n)\nenonce: E\nentrees:\n  n: entier(0, 5)\n{more}"


def solution(name):
    return f"def {name}(n):\n    return 2 * n + 1\n"


PACK = {
    "config.yml": "devoirs:\n  fini: [a]\n  encours: [a, b]\n  suite: [c]\n",
    **{f"corrections/{name}.py": solution(name) for name in "abc"},
    "exercices/a.yml": exercise("a"),
    "exercices/b.yml": exercise("b"),
    "exercices/c.yml": exercise("c", "utilise: [b]\n"),
    "copies/lea.py": solution("a"),
}
FAULTS = {
    "YAML": ({"exercices/b.yml": "titre: [\n"}, "b.yml"),
    "a key missing": ({"exercices/b.yml": "titre: T\n"}, "b.yml"),
    "no correction": ({"corrections/b.py": None}, "b.py"),
    "no statement": ({"exercices/b.yml": None}, "exercice inconnu"),
    "a correction that fails": (
        {"corrections/b.py": "def b(n):\n    return 1 / 0\n"},
        "b.py, ligne 2",
    ),
    "a copy of another": ({"exercices/b.yml": exercise("a")}, "déjà celle de a.yml"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_rest_of_the_pack_works(fault, tmp_path, monkeypatch, capsys):
    def said(status, *words):
        assert main(without_deno([*words, "--pack", "."])) == status
        return "".join(capsys.readouterr())

    changes, reason = FAULTS[fault]
    monkeypatch.chdir(
        write(tmp_path, {name: text for name, text in (PACK | changes).items() if text})
    )
    assert "Moyenne : 20/20" in said(0, "classe", "copies", "--devoir", "fini")
    assert "20/20" in said(0, "copies/lea.py")
    assert "Rien à reprendre" in said(0, "verifier", "a")
    whole = said(1, "verifier")
    assert "✓ a" in whole and reason in whole
    for assignment in ("encours", "suite"):
        assert reason in said(2, "classe", "copies", "--devoir", assignment)
    write(tmp_path, PACK)
    assert "Moyenne : 10/20" in said(0, "classe", "copies", "--devoir", "encours")


def test_a_file_that_answers_it_is_not_marked_on_the_rest_alone(tmp_path):
    write(tmp_path, {**PACK, "corrections/b.py": "", "copie.py": solution("a") + solution("b")})
    done = run(tmp_path, "copie.py", "--pack", ".")
    assert done.returncode == 2 and "il manque la fonction b" in done.stderr
