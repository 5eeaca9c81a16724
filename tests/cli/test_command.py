import io
import json
import os
import re
import sys

import pytest
from support import EX5, WRONG_EX5, run, write

from grader.report import terminal as console


def test_a_correct_file_loads_nothing_of_the_teachers_half_and_writes_nothing(tmp_path):
    write(
        tmp_path,
        {"ex5.py": EX5, "random.py": "open('pris', 'w')", "argparse.py": "open('pris', 'w')"},
    )
    done = run(tmp_path, "ex5.py", python=(sys.executable, "-X", "importtime", "-m", "grader"))
    assert (
        done.returncode == 0
        and "Note : 20/20" in done.stdout
        and "charset_normalizer" in done.stderr
    )
    assert not re.search(r"\| +(hypothesis|yaml|pytest|pydantic|grader\.authoring)\b", done.stderr)
    write(tmp_path, {"ex5.py": "def vote(c):\n    return c[len(c) // 2]\n"})
    assert run(tmp_path, "ex5.py").returncode == 1
    assert sorted(os.listdir(tmp_path)) == ["argparse.py", "ex5.py", "random.py"]


def test_json_is_utf8_and_text_survives_a_cp1252_pipe(tmp_path):
    write(tmp_path, {"ex5.py": WRONG_EX5})
    assert "+ distance2" in run(tmp_path, "ex5.py", PYTHONIOENCODING="cp1252").stdout
    result = json.loads(
        run(tmp_path, "ex5.py", "--format", "json", PYTHONIOENCODING="cp1252").stdout
    )
    vote = result["exercices"][1]
    assert (result["version"], result["fichier"], result["note"], result["sur"]) == (
        1,
        "ex5.py",
        11,
        20,
    )
    assert (vote["statut"], vote["erreur_connue"]) == (
        "partiel",
        "plus_grande_etiquette",
    ) and "l'alphabet" in vote["explication"]
    assert vote["contre_exemple"] == {
        "appel": "vote(['A', 'A', 'B'])",
        "attendu": "'A'",
        "obtenu": "'B'",
    }


@pytest.mark.slow
def test_fresh_cases_give_the_same_verdicts(tmp_path):
    said = run(write(tmp_path, {"ex5.py": WRONG_EX5}), "ex5.py", "--graine", "3").stdout
    assert "✓ distance2" in said and "alphabet" in said


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("ex55.py", "introuvable. Le nom le plus proche est « ex5.py »"),
        ("ex5.py --devoir exo5", "« ex5 »"),
        ("ex5.py --exercice votte", "« vote »"),
        ("ex5.py --format pdf", "ne peut pas valoir"),
        ("ex5.py --graine x", "nombre entier"),
        ("ex5.py --devoir ex5 --exercice vote", "ne vont pas ensemble"),
        ("ex5.py --pack .", "n'est pas un pack"),
        ("classe .", "il manque --devoir"),
        ("copies.zip", 'grader classe "copies.zip"'),
    ],
)
def test_bad_input_gets_one_french_message_and_status_2(arguments, words, tmp_path):
    done = run(write(tmp_path, {"ex5.py": EX5}), *arguments.split())
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr


@pytest.mark.parametrize("command", ["", "classe", "kit"])
def test_help_is_french(command, tmp_path):
    said = run(tmp_path, *command.split(), "--help").stdout
    assert "afficher cette aide" in said and not re.search("positional|options:|show this", said)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_colour_is_for_real_terminals_only(monkeypatch):
    class Idle(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    with os.fdopen(os.openpty()[1], "w") as terminal:
        assert console.shows_colour(terminal) and not console.shows_colour(Idle())
        monkeypatch.setenv("NO_COLOR", "1")
        assert not console.shows_colour(terminal)
