"""Whatever was handed in is graded, or put before the teacher."""

import html
import sys
import threading
import zipfile

import pytest
from classes import GOOD, WRONG, archive, moodle, rows, text
from support import EX5, RIGHT, WRONG_EX5, notebook, run, write

from grader.api import Grader
from grader.classroom.intake import files as inventory
from grader.submission import splitting

pytestmark = pytest.mark.slow

HALF, VOTE = RIGHT["distance2"], RIGHT["vote"]
STARTER = "def distance2(a, b):\n    pass\n\ndef vote(classes):\n    ...\n"
SEVEN_ZIP, PDF, PNG = b"7z\xbc\xaf\x27\x1c", b"%PDF-1.4", b"\x89PNG\r\n\x1a\n\0"
EDITED = "".join(
    f"<p>{html.escape(line).replace('  ', '&nbsp; ')}</p>\n" for line in EX5.split("\n")
)

COPIES = {
    "text beside a program": ({"ex5.py": HALF, "vote.txt": VOTE}, GOOD),
    "online text": (
        {"ex5.py": HALF, "onlinetext.html": f"<html><pre>{html.escape(EX5)}</pre>"},
        GOOD,
    ),
    "online text in paragraphs": ({"onlinetext.html": f"<!DOCTYPE html><body>{EDITED}"}, GOOD),
    "markdown": (
        {"ex5.md": f"# Mon travail\nVoici (c'est fini :\n```python\n{EX5}```\nMerci !"},
        GOOD,
    ),
    "no extension": ({"travail": EX5}, GOOD),
    "notebook saved as JSON": ({"ex5.json": notebook(EX5)}, GOOD),
    "another assignment's file": ({"ex5.py": STARTER, "ex6.py": EX5}, GOOD),
    "named like the launcher": ({"corriger.py": EX5}, GOOD),
    "folder named like the kit's": ({"grader/ex5.py": EX5}, GOOD),
    "saved in an environment": ({"venv/ex5.py": EX5, "venv/lib/vote.py": WRONG_EX5}, GOOD),
    "hidden file": ({".ex5.py": EX5}, GOOD),
    "perfect, with an archive": ({"ex5.py": EX5, "vieux.7z": SEVEN_ZIP}, GOOD),
    "complete, with a picture": ({"ex5.py": WRONG_EX5, "figure.png": PNG}, WRONG),
    "complete, with data": ({"ex5.py": WRONG_EX5, "iris.csv": "1,2", "notes.txt": "fini"}, WRONG),
    "an assignment alone": ({"ex5.py": "vote = 'A'\n"}, 0),
    "a draft and an archive": ({"brouillon.py": HALF, "ex5_final.7z": SEVEN_ZIP}, "a_verifier"),
    "wrong, with a document": ({"ex5.py": WRONG_EX5, "final.pdf": PDF}, "a_verifier"),
    "half, with a photo": ({"ex5.py": HALF, "suite.png": PNG}, "a_verifier"),
    "half, with a damaged notebook": (
        {"ex5.py": HALF, "suite.ipynb": notebook(VOTE)[:-9]},
        "a_verifier",
    ),
    "a word of excuse": ({"excuse.txt": "Je n'ai pas réussi."}, "a_verifier"),
    "notes alone": ({"notes.md": "J'ai trié la liste."}, "a_verifier"),
    "a checkpoint alone": (
        {".ipynb_checkpoints/ex5-checkpoint.ipynb": notebook(EX5)},
        "a_verifier",
    ),
    "code beside the starter": ({"ex5.py": STARTER + "for c in 'AB':\n    n = 1\n"}, "a_verifier"),
    "the starter and its trials": (
        {"ex5.py": STARTER + "assert vote(['A']) == 'A'\n", "iris.csv": "1"},
        "non_rendu",
    ),
    "the statement and the starter": (
        {"ex5.py": STARTER, "README.md": "def vote(classes):\n\nÀ toi."},
        "non_rendu",
    ),
    "litter alone": ({".DS_Store": "x", "ex5.py": ""}, "non_rendu"),
}


def test_each_kind_of_copy_gets_a_mark_or_the_teachers_attention(classe):
    files = {
        f"{moodle(name, id)}/{path}": content
        for id, (name, (copy, _)) in enumerate(COPIES.items())
        for path, content in copy.items()
    }
    assert classe(files) == {name: expected for name, (_, expected) in COPIES.items()}
    looked_at = {name for name, row in rows().items() if row["a_verifier"]}
    also = {"another assignment's file", "perfect, with an archive", "an assignment alone"}
    assert looked_at == also | {
        name for name, (_, state) in COPIES.items() if state == "a_verifier"
    }
    assert rows()["a draft and an archive"]["note_calculee"] == 10


def test_a_document_that_everybody_has_is_the_teachers(classe):
    files = {
        f"{name}/{path}": x
        for name in "ABC"
        for path, x in {"ex5.py": WRONG_EX5, "sujet.pdf": PDF}.items()
    }
    assert classe(files | {"D/sujet.pdf": PDF}) == {
        "A": WRONG,
        "B": WRONG,
        "C": WRONG,
        "D": "a_verifier",
    }


def test_a_document_beside_a_flat_copy_is_that_pupils(classe):
    files = {"lea_octet.py": WRONG_EX5, "OCTET Léa.pdf": PDF, "pixel.png": PNG, "sujet.pdf": PDF}
    assert classe(files, "Léa Octet\nTom Pixel\nZoé Arc") == {
        "Léa Octet": "a_verifier",
        "Tom Pixel": "a_verifier",
        "Zoé Arc": "non_rendu",
    }
    assert "sujet.pdf n'est pas noté" in html.unescape(text("out/index.html"))


def test_a_copy_that_capytale_failed_to_export_is_listed(classe, capsys):
    report = "Créé le 1/1\r\n\r\n1/2 Léa MARTIN (1G2) : rendu\r\n2/2 … (erreur)\r\n"
    files = {
        "1G2/export.zip": archive({"rapport.txt": report, "martin_lea.py": EX5}),
        "tardif.py": EX5,
    }
    assert classe(files, "Léa Martin\nZoé Arc") == {
        "Léa Martin": GOOD,
        "Zoé Arc": "a_verifier",
        "tardif": GOOD,
    }
    assert "n'a pas pu exporter la copie 2/2" in capsys.readouterr().out


def encrypted(data):
    """Sets the flag that says so, in the archive's directory."""
    at = data.index(b"PK\x01\x02") + 8
    return data[:at] + b"\x01" + data[at + 1 :]


def test_a_member_that_is_too_big_or_encrypted_stops_nobody_else(classe, monkeypatch, tmp_path):
    monkeypatch.setattr(inventory, "MAX_FILE", 10_000)
    files = {"chiffre.py": EX5, "gros.py": EX5 + "#" * 20_000, "sage.py": EX5}
    assert classe(encrypted(archive(files))) == {
        "chiffre": "a_verifier",
        "gros": "a_verifier",
        "sage": GOOD,
    }
    assert "mot de passe" in rows()["chiffre"]["a_verifier"][0]
    assert "trop gros" in rows()["gros"]["a_verifier"][0]
    with zipfile.ZipFile(tmp_path / "copies.zip", "a") as zipped:
        zipped.writestr("bz.py", EX5, zipfile.ZIP_BZIP2)
    assert classe((tmp_path / "copies.zip").read_bytes())["bz"] == "a_verifier"


def test_a_copy_that_crashes_us_stops_nobody_else_and_leaves_a_trace(
    classe, monkeypatch, capsys, tmp_path
):
    grade = Grader.grade
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(
        Grader,
        "grade",
        lambda grader, files, request: 1 / 0 if "b.py" in files else grade(grader, files, request),
    )
    assert classe({"a.py": EX5, "b.py": EX5, "c.py": EX5}) == {
        "a": GOOD,
        "b": "a_verifier",
        "c": GOOD,
    }
    [trace] = tmp_path.glob("nsi-grader-erreur-*")
    assert "Traceback" in trace.read_text() and "ZeroDivisionError" in trace.read_text()
    said = capsys.readouterr().err
    assert trace.name in said and "Pour la signaler" in said


def test_no_two_threads_parse_at_once(classe, monkeypatch):
    """Else CPython raises SystemError, about once in 8,000 copies."""
    parse, inside, overlaps = splitting.ast.parse, threading.Lock(), []

    def slow_parse(*arguments, **options):
        if not inside.acquire(blocking=False):
            overlaps.append(arguments)
            return parse(*arguments, **options)
        threading.Event().wait(0.002)
        inside.release()
        return parse(*arguments, **options)

    monkeypatch.setattr(splitting.ast, "parse", slow_parse)
    unknown = "def vote(c):\n    return c[len(c) // 2]\n"  # shrinking parses too
    classe({f"eleve{n}.py": unknown if n == 3 else EX5 for n in range(16)})
    assert overlaps == []


def test_a_pack_among_the_copies_is_never_loaded(tmp_path):
    trap = f"open({str(tmp_path / 'pris')!r}, 'w')\n"
    pack = {"config.yml": "", "corrections/vote.py": trap, "exercices/vocabulaire.py": trap}
    write(tmp_path / "copies/lea", {**pack, "ex5.py": WRONG_EX5})
    write(tmp_path / "copies", {"tom/ex5.py": EX5, "types.py": trap, "grader.py": trap})
    script = ("-c", "import sys; del sys.path[0]; from grader.cli import main; sys.exit(main())")
    arguments = ["classe", "..", "--devoir", "ex5", "--sortie", tmp_path / "out"]
    assert (
        run(tmp_path / "copies/lea", *arguments, python=(sys.executable, *script)).returncode == 0
    )
    assert rows(tmp_path / "out")["lea"]["note"] == WRONG
    assert not (tmp_path / "pris").exists()
