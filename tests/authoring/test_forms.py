"""A teacher writes the other forms: what goes wrong is said, and every way to grade takes them."""

import json
import sys

import pytest
from support import BARE, default_pack, run, samples, write, write_sample

from grader.cli import main

HEAD = "titre: T\nenonce: E\n"
DRAWN = "entrees:\n  t: liste(entier(0, 9), 1, 5)\n"


@pytest.mark.slow
def test_a_correction_that_lacks_what_is_required_is_a_fault(tmp_path, capsys):
    files = {
        "config.yml": "devoirs:\n  d: [f]\n",
        "exercices/f.yml": f"{HEAD}fonction: f(t)\n{DRAWN}exige: [recursion]\n",
        "corrections/f.py": "def f(t):\n    return sum(t)\n",
    }
    assert main(["verifier", "--pack", str(write(tmp_path, files))]) == 1
    assert "récursi" in capsys.readouterr().out


@pytest.mark.slow
def test_a_devoir_has_its_own_scale_bans_and_requirements(tmp_path, capsys):
    config = "devoirs:\n  d: {exercices: [f], bareme: 5, interdit: [sum], exige: [while]}\n"
    looping = "def f(t):\n    s = 0\n    {}:\n        s += {}\n    return s\n"
    copies = {
        looping.format("while t", "t.pop()"): "Note : 5/5",
        looping.format("for x in t", "x"): "Note : 0/5",
        looping.format("while t", "sum([t.pop()])"): "Note : 0/5",
    }
    exercise = f"{HEAD}fonction: f(t)\narguments: libres\n{DRAWN}"
    files = {"exercices/f.yml": exercise, "corrections/f.py": next(iter(copies))}
    write(tmp_path, {"config.yml": config, **files})
    for code, mark in copies.items():
        copy = write(tmp_path, {"eleve/d.py": code}) / "eleve/d.py"
        main([str(copy), "--pack", str(tmp_path)])
        assert mark in capsys.readouterr().out


STACK = (
    "class {}:\n    def un(self):\n        return 1\n\n\n    def deux(self):\n        return 2\n"
)
SUPPLIED = {
    "what is required is supplied": {
        "f": ("def g(t):\n    return sum(t)", "exige: [g]", "def f(t):\n    return g(t) + 1\n")
    },
    "a table that is used up": {
        "f": (
            "T = [1, 2, 3]",
            "",
            "def f(t):\n    return T.pop() + sum(t)\n",
        )
    },
    "one name for two tables": {
        "f": ("T = [1]", "", "def f(t):\n    return T[0] + sum(t)\n"),
        "g": ("T = [5]", "", "def g(t):\n    return T[0] * sum(t)\n"),
    },
    "the same method in two classes": {
        "f": (
            STACK.format("A") + STACK.format("B"),
            "",
            "def f(t):\n    return B().deux() + t[0]\n",
        ),
        "g": (STACK.format("A"), "", "def g(t):\n    return A().deux() * t[0]\n"),
    },
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SUPPLIED)
def test_a_starter_and_the_correction_earn_everything(name, tmp_path, capsys):
    exercises, options = SUPPLIED[name], ["--pack", str(tmp_path / "pack")]
    files = {"config.yml": f"devoirs:\n  d: [{', '.join(exercises)}]\n"}
    for id, (code, more, correction) in exercises.items():
        fields = f"fonction: {id}(t)\ncas: 20\nfourni: {json.dumps(code)}\n{more}"
        files |= {f"exercices/{id}.yml": HEAD + DRAWN + fields, f"corrections/{id}.py": correction}
    write(tmp_path / "pack", files)
    assert main(["kit", str(tmp_path / "kit"), *options]) == 0
    copy = tmp_path / "kit/d.py"
    copy.write_text(copy.read_text("utf-8") + "".join(x[2] for x in exercises.values()), "utf-8")
    assert main([str(copy), *options]) == 0, capsys.readouterr().out


@pytest.mark.slow
def test_a_result_may_be_a_variable_and_a_method_is_no_recursion(tmp_path, capsys):
    examples = "exemples: |\n  >>> deux = 2\n  >>> count([0, 0])\n  deux\nexige: [recursion]\n"
    files = {
        "config.yml": "devoirs:\n  d: [count]\n",
        "exercices/count.yml": f"{HEAD}fonction: count(t)\n{DRAWN}{examples}",
        "corrections/count.py": "def count(t): return len(t) and (t[0] == 0) + count(t[1:])\n",
        "eleve/d.py": "def count(t):\n    return t.count(0)\n",
    }
    main([str(write(tmp_path, files) / "eleve/d.py"), "--pack", str(tmp_path)])
    assert "Note : 0/20" in capsys.readouterr().out


def sample(name):
    return next(each for each in samples() if each["name"] == name)


@pytest.mark.slow
def test_a_kit_ci_and_pytest_take_the_other_forms(tmp_path):
    names = ["prerequis", "donnees", "fleur", "classifieur", "elagage", "cartes"]
    assert set(names) <= default_pack().assignments.keys()
    assert run(tmp_path, "kit", "kit", "--devoir", *names).returncode == 0
    kit = tmp_path / "kit"
    assert run(kit, "ci", python=BARE).stdout.count("Note indicative : 0/20") == len(names)
    write_sample(sample("program-that-empties-the-supplied-table"), kit)
    write_sample({**sample("class-with-its-own-attributes"), "file": "classifieur.py"}, kit)
    write_sample({**sample("file-read-with-csv"), "file": "donnees.py"}, kit)
    log = run(kit, "ci", python=BARE).stdout
    assert log.count("Note indicative : 20/20") == 2 and "✓ exemples_du_fichier" in log
    pytests = (sys.executable, "-m", "pytest", "-p", "no:cacheprovider")
    assert run(tmp_path, "--copie=kit/fleur.py", python=pytests).returncode == 0
    assert run(tmp_path, "--copie=kit/elagage.py", python=pytests).returncode == 1
