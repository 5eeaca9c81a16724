"""What `site` refuses, before it builds anything. `tests/web` plays the pages."""

import io
import sys
from argparse import Namespace

import pytest
from support import EX5, run, write

from grader.cli import main
from grader.cli.teacher import site


@pytest.mark.parametrize(
    ("there", "words"),
    [
        (".page-des-eleves.json", ["site", ".", "--professeur"]),
        ("grader/kit.json", ["site", "prof", "--professeur"]),
        (".page-du-professeur.json", ["site", "."]),
        ("prof/.page-du-professeur.json", ["kit", "."]),
        (".page-du-professeur.json", ["kit", ".", "--notebook"]),
    ],
)
def test_corrections_never_share_a_folder_with_what_pupils_get(
    there, words, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(write(tmp_path, {there: "{}"}))
    before = list(tmp_path.rglob("*"))
    assert main(words) == 2
    assert "les corrections" in capsys.readouterr().err
    assert list(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("options", [[], ["--professeur"]])
def test_somebodys_page_is_not_replaced(options, tmp_path, capsys):
    write(tmp_path, {"index.html": "mon cours"})
    assert main(["site", str(tmp_path), *options]) == 2
    assert "existe déjà" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "mon cours"


@pytest.mark.parametrize(
    "words", ["--scorm --note-max 0", "--scorm --note-max 101", "--note-max 20"]
)
def test_a_maximum_that_no_activity_could_have_is_refused(words, tmp_path, capsys):
    assert main(["site", str(tmp_path / "page"), *words.split()]) == 2
    assert "--note-max" in capsys.readouterr().err
    assert not (tmp_path / "page").exists()


def test_a_page_in_a_copy_is_not_taken_for_work(tmp_path):
    page = '<meta name="generator" content="nsi-grader site"><pre>def vote(c):\n    return 1</pre>'
    write(tmp_path, {"c/Ana Roy/ex5.py": EX5, "c/Ana Roy/a.html": page, "c/Eli Fay/a.html": page})
    said = run(tmp_path, "classe", "c", "--devoir", "ex5").stdout
    assert "1 note" in said and "Moyenne : 20/20" in said


@pytest.mark.parametrize(("typed", "maximum"), [("20\n", 20), ("\nvingt\n200\n 10\n", 10)])
def test_a_teacher_at_a_terminal_states_the_activitys_maximum(typed, maximum, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert site._maximum(Namespace(scorm=True, note_max=None, controle=False)) == maximum
    assert capsys.readouterr().out.count("Note maximale") == typed.count("\n")
