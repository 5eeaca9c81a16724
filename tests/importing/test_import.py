"""A teacher's file becomes a devoir, or is refused at a line with nothing written."""

import contextlib
import io
import json
import re
import sqlite3
from pathlib import Path

import pytest
import yaml
from support import BARE, run, slow_if, write
from teacher_files import NOTEBOOK, PAGE

from grader.cli import main

FILES = yaml.safe_load(Path(__file__).with_name("files.yml").read_text("utf-8"))
DOUBLE = 'def double(n):\n    """Le double de l\'élément."""\n    return 2 * n\n'
TESTED = f"{DOUBLE}assert double(2) == 4\nassert double(5) == 10\n"


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs in an empty folder, `pack`, and gives the exit status and all that is said."""
    (tmp_path / "pack").mkdir()
    monkeypatch.chdir(tmp_path / "pack")

    def command(*words):
        status = main(list(map(str, words)))
        return status, "".join(capsys.readouterr())

    return command


def graded(command, tmp_path, code):
    copy = write(tmp_path, {"eleve/copie.py": code}) / "eleve/copie.py"
    return json.loads(command(copy, "--devoir", "essai", "--format", "json")[1])


@pytest.mark.parametrize(
    "file", [pytest.param(x, id=x["name"], marks=slow_if(n > 0)) for n, x in enumerate(FILES)]
)
def test_a_file_is_imported_and_marks_fairly(file, command, tmp_path, monkeypatch):
    source = write(tmp_path / "prof", file["files"]) / next(iter(file["files"]))
    status, said = command("nouveau", "essai", "--depuis", source)
    assert status == 0 and file.get("notes", "") in said, said
    if "answers" in file:
        assert graded(command, tmp_path, file["right"])["note"] is None
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(file["answers"])))
        command("trancher")
    assert graded(command, tmp_path, file["right"])["note"] == 20
    if "wrong" in file:
        result = graded(command, tmp_path, file["wrong"])
        assert result["note"] < 20
        assert file.get("says", "") in json.dumps(result, ensure_ascii=False).lower()
    if "hidden" in file:
        [exercise] = graded(command, tmp_path, file["hidden"])["exercices"]
        assert exercise["statut"] == "non_evalue" and exercise["contre_exemple"]
    statement, wanted = command("exercices", "essai")[1], file.get("statement", {})
    assert all(words in statement for words in wanted.get("has", []))
    assert not any(words in statement for words in wanted.get("lacks", []))


@pytest.mark.slow
def test_once_confirmed_a_guess_costs_points(command, tmp_path):
    [file] = [each for each in FILES if each["name"] == "a-graph"]
    command("nouveau", "essai", "--depuis", write(tmp_path, file["files"]) / "prof.py")
    exercise = Path("exercices/essai.yml")
    exercise.write_text(exercise.read_text("utf-8").replace("a_confirmer: true", ""), "utf-8")
    assert graded(command, tmp_path, file["hidden"])["note"] < 20
    assert command("verifier")[0] == 0


@pytest.mark.slow
@pytest.mark.parametrize("namesake", ["Double", "doublé"])
def test_names_that_differ_by_case_or_accent_are_two_exercises(namesake, command, tmp_path):
    other = f"def {namesake}(n):\n    return n * n\n"
    text = f"{TESTED}{other}assert {namesake}(3) == 9\nassert {namesake}(4) == 16\n"
    status, said = command("nouveau", "essai", "--depuis", write(tmp_path, {"a.py": text}) / "a.py")
    assert status == 0, said
    assert graded(command, tmp_path, DOUBLE + other)["note"] == 20
    assert graded(command, tmp_path, DOUBLE)["note"] == 10


CLUB = """import sqlite3
def plus_ages(age):
    "Les noms, triés, des membres de club.sqlite qui ont plus de age ans."
    base = sqlite3.connect("club.sqlite")
    return list(base.execute("SELECT nom FROM membre WHERE age > ? ORDER BY nom", (age,)))
assert plus_ages(16) == [("Ada",)]
assert plus_ages(10) == [("Ada",), ("Tim",)]
"""


@pytest.mark.slow
def test_a_base_is_supplied_unless_the_solution_writes_in_it(command, tmp_path):
    with contextlib.closing(sqlite3.connect(tmp_path / "club.sqlite")) as base:
        base.executescript(
            "CREATE TABLE membre(nom, age); INSERT INTO membre VALUES ('Ada', 17), ('Tim', 15);"
        )
    writing = CLUB.replace("    return", "    base.executescript('DELETE FROM membre')\n    return")
    writing = writing.partition("assert")[0] + "assert plus_ages(1) == []\n"
    write(tmp_path, {"club.py": CLUB, "ecrit.py": writing})
    said = command("nouveau", "essai", "--depuis", tmp_path / "ecrit.py")[1]
    assert "la solution écrit le fichier club.sqlite" in said
    said = command("nouveau", "essai", "--depuis", tmp_path / "club.py")[1]
    assert "les élèves recevront club.sqlite" in said
    assert graded(command, tmp_path, CLUB)["note"] == 20
    assert graded(command, tmp_path, CLUB.replace("BY nom", "BY age"))["note"] < 20


LEAKY = {
    "prof.py": (
        "from outils import carre\n"
        "# La correction est dans corrige.txt.\n"
        "def somme(n):\n    return n * (n + 1) // 2\n"
        "def f(n):\n"
        '    """La somme des entiers de 1 à n, plus son carré, plus mon_bonus.txt."""\n'
        "    return somme(n) + carre(n) + int(open('mon_bonus.txt').read())\n"
        "assert f(1) == 3\nassert f(2) == 8\n"
        "assert f(3) == int(open('attendu.txt').read())\n"
        "ok = lambda n: f(n) == n * (n + 1) // 2 + n * n + 1\n"
        "assert ok(40)\n"
    ),
    "outils.py": "def carre(x):\n    return x * x\ndef autre():\n    return 'SECRET'\n",
    **{"mon_bonus.txt": "1", "bonus.txt": "SECRET", "corrige.txt": "SECRET", "attendu.txt": "16"},
}


@pytest.mark.slow
def test_pupils_get_only_what_they_need_and_no_second_solution(command, tmp_path):
    said = command("nouveau", "essai", "--depuis", write(tmp_path, LEAKY) / "prof.py")[1]
    assert "les élèves recevront carre et mon_bonus.txt" in said
    assert command("kit", tmp_path / "kit")[0] == 0
    files = [x for x in (tmp_path / "kit").rglob("*") if x.is_file() and "essai" in x.name]
    given = "".join(each.read_text("utf-8") for each in files)
    assert "carre" in given and not re.search(r"SECRET|attendu\.txt|\(n \+ 1\)", given)
    wrong = "def f(n):\n    return sum(range(n % 30 + 1)) + carre(n) + 1\n"
    shown = graded(command, tmp_path, wrong)["exercices"][0]["contre_exemple"]["appel"]
    assert "ok(40)" in shown and "(n + 1)" not in shown


@pytest.mark.slow
def test_a_data_file_of_the_pack_is_never_replaced(command, tmp_path):
    command("nouveau", "a", "--depuis", write(tmp_path, {"a.py": TESTED}) / "a.py")
    mine = write(Path(), {"exercices/fichiers/essai/mon_bonus.txt": "à moi"})
    said = command("nouveau", "essai", "--depuis", write(tmp_path, LEAKY) / "prof.py")[1]
    assert "existe déjà" in said and not Path("exercices/essai.yml").exists()
    assert (mine / "exercices/fichiers/essai/mon_bonus.txt").read_text("utf-8") == "à moi"


@pytest.mark.slow
def test_a_solution_that_the_demonstrations_quote_stops_the_kit_and_not_the_import(
    command, tmp_path
):
    code = "def f(t):\n    s = 0\n    for x in t:\n        s += x * x\n    return s\n"
    tests = "assert f([1, 2]) == 5\nassert f([3]) == 9\n"
    write(tmp_path, {"a.py": TESTED, "b.py": code + tests})
    command("nouveau", "a", "--depuis", tmp_path / "a.py")
    write(Path(), {"exercices/demonstrations.py": f'"""\n{code}"""\n'})
    assert command("nouveau", "essai", "--depuis", tmp_path / "b.py")[0] == 0
    assert "une démonstration donnerait" in command("kit", tmp_path / "kit")[1]


REFUSED = {
    "fails its tests": (f"{DOUBLE}assert double(2) == 5\n", "ligne 4 : la solution ne passe pas"),
    "loops": ("def f(n):\n    while True:\n        n += 1\nassert f(1) == 2\n", "ligne 4"),
    "does not parse": ("def f(:\n", "ligne 1 : erreur de syntaxe"),
    "would pay a constant": (
        'def taille(d):\n    return len(d)\nassert taille({"A": {"B": 1}, "B": {"A": "B"}}) == 2\n',
        "ajoutez des tests variés",
    ),
    "quotes its solution": (
        "# --- PMT:code --- #\ndef f(n):\n    r = ...  # return 2 * n\n# --- PMT:corr --- #\n"
        "def f(n):\n    return 2 * n\n# --- PMT:tests --- #\nassert f(1) == 2\nassert f(2) == 4\n",
        "Le code de départ donnerait aux élèves la solution",
    ),
    "reads what cannot be guessed": (
        "import datetime\nprint(datetime.date.fromisoformat(input()).year)\n",
        "l'import ne devine pas ce qu'il faut saisir",
    ),
    "is empty": ("", "ne contient pas de solution"),
}


SLOW_TO_REFUSE = ("loops", "would pay", "quotes", "reads")


@pytest.mark.parametrize(
    "fault", [pytest.param(x, marks=slow_if(x.startswith(SLOW_TO_REFUSE))) for x in REFUSED]
)
def test_a_refusal_names_the_line_and_writes_nothing(fault, command, tmp_path):
    text, reason = REFUSED[fault]
    status, said = command("nouveau", "essai", "--depuis", write(tmp_path, {"a.py": text}) / "a.py")
    assert status == 2 and "a.py, ligne " in said and reason in said, said
    assert not list(Path().iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_any_encoding_gives_the_same_pack(encoding, command, tmp_path):
    write(tmp_path, {"a.py": TESTED, "b.py": TESTED.replace("\n", "\r\n").encode(encoding)})
    for name in "ab":
        assert command("nouveau", name, "--depuis", tmp_path / f"{name}.py")[0] == 0
    assert Path("exercices/a.yml").read_bytes() == Path("exercices/b.yml").read_bytes()


@pytest.mark.slow
def test_a_pack_gains_a_devoir_and_loses_nothing(command, tmp_path):
    source = write(tmp_path, {"a.py": TESTED}) / "a.py"
    command("nouveau", "a", "--depuis", source)
    Path("config.yml").write_text("bareme: 10\ndevoirs:\n  ancien: [a]  # gardé\n", "utf-8")
    assert command("nouveau", "essai", "--depuis", source)[0] == 0
    text = Path("config.yml").read_text("utf-8")
    assert "# gardé" in text and yaml.safe_load(text)["devoirs"].keys() == {"ancien", "essai"}
    assert graded(command, tmp_path, DOUBLE)["note"] == 10
    before = Path("exercices/essai.yml").read_bytes()
    assert "déjà pris" in command("nouveau", "essai", "--depuis", source)[1]
    assert Path("exercices/essai.yml").read_bytes() == before


@pytest.mark.slow
def test_a_folder_is_imported_but_for_its_bad_files_and_makes_a_kit(tmp_path):
    files = {"un.py": TESTED, "plus/deux.py": FILES[0]["files"]["prof.py"], "faux.py": "def f(:"}
    write(tmp_path, {f"prof/{name}": text for name, text in files.items()})
    done = run(tmp_path, "nouveau", "td", "--depuis", "prof", "--pack", "pack")
    assert done.returncode == 1 and "2 devoirs importés, 1 fichier refusé" in done.stdout
    assert run(tmp_path, "kit", "kit", "--pack", "pack").returncode == 0
    assert "2 * n" not in "".join(x.read_text("utf-8") for x in (tmp_path / "kit").glob("*.py"))
    assert "0/20" in run(tmp_path / "kit", "td_un.py", python=BARE).stdout
    assert (
        "20/20"
        in run(write(tmp_path / "kit", {"td_un.py": DOUBLE}), "td_un.py", python=BARE).stdout
    )


def written(path):
    return yaml.safe_load(Path(path).read_text("utf-8"))


@pytest.mark.slow
def test_a_notebook_is_a_devoir_with_its_figure(command, tmp_path):
    source = write(tmp_path, {"tp_corr.ipynb": NOTEBOOK, "tp.ipynb": "{}"}) / "tp_corr.ipynb"
    status, said = command("nouveau", "essai", "--depuis", source)
    assert status == 0 and "cellule 12, ligne 1 : cette partie n'est pas reprise" in said
    first = written("exercices/essai_somme.yml")
    assert first["enonce"].endswith("$\\sum t_i$.\n![Un dessin](essai/image.png)\n")
    assert first["exemples"] == ">>> somme([4, 5])\n9\n>>> somme([])\n0\n"
    assert Path("exercices/fichiers/essai/image.png").read_bytes() == b"PNG"
    right = "def somme(t):\n    return sum(t)\ndef moyenne(t):\n    return sum(t) / len(t)\n"
    assert graded(command, tmp_path, right)["note"] == 20
    assert graded(command, tmp_path, right.replace("/ len(t)", ""))["note"] < 20


@pytest.mark.slow
def test_a_page_is_a_devoir_whose_kit_holds_no_solution(command, tmp_path):
    drawing = "## Exercice 4\nÉcrire `trait`.\n## Solution\n```\nfrom turtle import *\n"
    drawing += "def trait(n):\n    forward(n)\n```\n"
    files = {"a.md": PAGE + drawing, "images/Schéma 1.png": "A", "images/secret.png": "SECRET"}
    status, said = command("nouveau", "essai", "--depuis", write(tmp_path, files) / "a.md")
    assert status == 0 and "« images/secret.png » n'est pas copiée" in said
    assert "un dessin ne peut pas être noté. L'exercice trait n'est pas repris." in said
    assert written("config.yml")["devoirs"]["essai"] == {
        "titre": "Les mots",
        "exercices": ["essai_compte", "essai_est_palindrome"],
    }
    assert "![Un schéma](essai/schema_1.png)" in written("exercices/essai_compte.yml")["enonce"]
    assert [x.name for x in Path("exercices/fichiers/essai").iterdir()] == ["schema_1.png"]
    status, said = command("kit", tmp_path / "kit")
    assert status == 0, said
    given = [x for x in (tmp_path / "kit").rglob("essai*") if x.is_file()]
    assert not re.search(r"SECRET|::-1|c == lettre", "".join(x.read_text("utf-8") for x in given))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("a.ipynb", NOTEBOOK.replace("== 15", "== 16"), "cellule 10, ligne 2 : la solution ne"),
        ("a.md", PAGE.replace("    2\n", "    3\n"), "a.md, ligne 19 : l'exemple annonce 3, mais"),
        ("a.ipynb", NOTEBOOK[:200], "a.ipynb, ligne 1 : ce notebook est abîmé"),
        ("a.md", "Écrire `f`.", "a.md : ce fichier ne contient pas de solution"),
        ("a.md", "Écrire `f`.\n{{ IDE('exo') }}", "ligne 2 : cette page est l'énoncé de exo"),
    ],
    ids=["a test", "an example", "cut short", "a statement", "an editor"],
)
def test_a_refused_document_writes_nothing(name, text, reason, command, tmp_path):
    status, said = command("nouveau", "essai", "--depuis", write(tmp_path, {name: text}) / name)
    assert status == 2 and reason in said, said
    assert not list(Path().iterdir())


@pytest.mark.slow
def test_a_second_import_reads_the_page_as_it_now_is(command, tmp_path):
    """The teacher's page imports again and again in one interpreter."""
    for name, sentence in (("un", "Ancien texte"), ("deux", "Nouveau texte")):
        page = f"{sentence} de l'énoncé.\n\n{{{{ IDE('exo') }}}}\n"
        write(tmp_path / "prof", {"exo.py": TESTED, "index.md": page})
        assert command("nouveau", name, "--depuis", tmp_path / "prof/exo.py")[0] == 0
        assert sentence in command("exercices", name)[1]
