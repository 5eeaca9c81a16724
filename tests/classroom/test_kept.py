"""A copy is graded again whenever its mark could differ, and only then."""

import io
import os
import shutil
import sys
import time
import zipfile
from pathlib import Path

import pytest
from classes import snapshot
from support import EX5, WRONG_EX5, without_deno, write

from grader.classroom import grading, kept
from grader.cli import main
from grader.grading import engine
from grader.storage.user_folders import copies_cache

CLASS = {"lea.py": EX5, "hugo.py": WRONG_EX5}
PACK = {
    "config.yml": "limites: {attente: 0.2}\ndevoirs: {ex5: [vote], autre: {vote: 3}}",
    "exercices/vote.yml": "titre: T\nfonction: vote(c)\nenonce: E\nentrees: {c: 'entier(0, 30)'}",
    "corrections/vote.py": "def vote(c):\n    return c + 1\n",
}


@pytest.fixture
def graded(monkeypatch, tmp_path):
    """Give the names of the copies that were really graded since the last look, in any process."""
    log, grade = tmp_path / "graded", grading._grade
    log.touch()

    def noted(grader, sniffer, hand_in):
        with log.open("a") as file:
            print(hand_in.name, file=file)
        return grade(grader, sniffer, hand_in)

    def since_the_last_look():
        names = sorted(log.read_text().split())
        log.write_text("")
        return names

    monkeypatch.setattr(grading, "_grade", noted)
    return since_the_last_look


@pytest.fixture(scope="module")
def compiled_pack(tmp_path_factory):
    root = write(tmp_path_factory.mktemp("pack"), PACK)
    assert main(["exercices", "--pack", str(root)]) == 0
    return root


@pytest.fixture
def own_class(classe, compiled_pack, tmp_path):
    """Grade one copy on a small pack of the test's own."""
    shutil.copytree(compiled_pack, tmp_path / "pack")

    def grade(code=PACK["corrections/vote.py"], options=()):
        shutil.rmtree("out", ignore_errors=True)
        return classe({"lea.py": code}, options=["--pack", "pack", *options])["lea"]

    return grade


def test_a_second_run_grades_nothing_and_writes_the_same_files(classe, graded):
    files = {**CLASS, "zoe/ex5.py": WRONG_EX5, "zoe/photo.png": b"\x89PNG\r\n\x1a\n"}
    marks = classe(files)
    first = snapshot()
    assert graded() == ["hugo", "lea", "zoe"]
    shutil.rmtree("out")
    assert (classe(files), graded()) == (marks, [])
    differing = {path.name for path, data in snapshot().items() if first[path] != data}
    assert differing <= {"notes.xlsx", ".resultats.json"}  # which hold the time of day


def test_only_a_late_copy_or_a_changed_one_is_graded(classe, graded):
    classe(CLASS)
    graded()
    assert (classe({"zoe.py": f"# zoe\n{EX5}"})["zoe"], graded()) == (20, ["zoe"])
    assert (classe({"hugo.py": f"# hugo\n{EX5}"})["hugo"], graded()) == (20, ["hugo"])


def test_a_file_that_a_copy_imports_counts(classe, graded):
    copy = {"lea/ex5.py": "from outils import *\n", "lea/outils.py": WRONG_EX5, "hugo/ex5.py": EX5}
    assert classe(copy)["lea"] == 11
    assert classe({"lea/outils.py": EX5})["lea"] == 20


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("corrections/vote.py", "def vote(c):\n    return c + 2\n"),
        ("exercices/vote.yml", PACK["exercices/vote.yml"] + "\ninterdit: [abs]"),
        ("config.yml", PACK["config.yml"] + "\nbareme: 10"),
    ],
)
def test_a_change_to_the_pack_counts(file, text, own_class):
    code = "def vote(c):\n    return abs(c) + 1\n"
    assert own_class(code) == 20
    write(Path("pack"), {file: text})
    assert own_class(code) < 20


@pytest.mark.slow
def test_a_change_to_the_config_counts_beside_a_draft(own_class):
    write(Path("pack"), {"exercices/brouillon.yml": "titre: Brouillon"})
    assert own_class() == 20
    write(Path("pack"), {"config.yml": PACK["config.yml"] + "\nbareme: 10"})
    assert own_class() == 10


@pytest.mark.parametrize(
    "change", ["bank", "assignment", "back end", "library", "module", "grader"]
)
def test_all_else_that_a_mark_depends_on_counts(change, own_class, graded, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(write(tmp_path / "site-packages", {"one-1.dist-info/RECORD": ""}))
    monkeypatch.setattr(kept, "PACKAGE", write(tmp_path / "ours", {"api.py": "old"}))
    own_class(options=["--confinement", "leger"])
    own_class(options=["--confinement", "leger"])
    assert graded() == ["lea"]
    options = ["--confinement", "leger"]
    if change == "bank":
        with open("pack/exercices/banques/vote.json", "a") as bank:
            bank.write("\n")
    elif change == "assignment":
        options += ["--devoir", "autre"]
    elif change == "back end":
        options = ["--confinement", "noyau"]
        if without_deno(["classe"]) != ["classe"]:
            pytest.skip("this system has one back end")
    elif change == "library":
        write(tmp_path / "site-packages", {"two-1.dist-info/RECORD": ""})
    elif change == "module":
        write(tmp_path / "site-packages", {"lycee.py": ""})
    else:
        write(tmp_path / "ours", {"api.py": "newer"})
    own_class(options=options)
    assert graded() == ["lea"]


def test_a_crash_of_ours_is_not_kept(classe, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(engine, "mark", lambda *arguments: 1 / 0)
        assert set(classe(CLASS).values()) == {"a_verifier"}
    assert classe(CLASS) == {"lea": 20, "hugo": 11}


def test_a_missing_explanation_is_not_kept(classe, graded, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(engine.explaining, "questions_of", lambda *arguments: 1 / 0)
        assert classe(CLASS) == {"lea": 20, "hugo": 11}
    graded()
    classe(CLASS)
    assert graded() == ["hugo", "lea"]


@pytest.mark.parametrize(
    ("body", "is_kept"),
    [
        ("import threading\n    threading.Event().wait()", False),
        ("import os\n    os._exit(0)", False),
        ("while True:\n        pass", True),
    ],
)
def test_only_a_stop_that_is_counted_is_kept(body, is_kept, own_class, graded, no_repair):
    own_class(f"def vote(c):\n    {body}\n")
    graded()
    own_class(f"def vote(c):\n    {body}\n")
    assert graded() == ([] if is_kept else ["lea"])


def test_a_cache_that_is_damaged_or_cannot_be_written_changes_nothing(classe, graded):
    marks = classe(CLASS)
    for path in copies_cache().iterdir():
        path.write_bytes(path.read_bytes().replace(b'"mark":11', b'"mark":19')[:-1] + b" }")
    graded()
    assert (classe(CLASS), graded()) == (marks, ["hugo"])
    shutil.rmtree(copies_cache())
    copies_cache().write_text("")
    assert (classe(CLASS), graded()) == (marks, ["hugo", "lea"])
    copies_cache().unlink()


def test_copies_are_the_users_alone_and_go_after_a_month(classe):
    classe(CLASS)
    assert sys.platform == "win32" or not copies_cache().stat().st_mode & 0o077
    old = set(copies_cache().iterdir())
    for path in old:
        os.utime(path, (0, time.time() - 31 * 24 * 3600))
    classe({"zoe.py": EX5}, source="other", options=["--sortie", "elsewhere"])
    assert len(old) == 2 and old.isdisjoint(copies_cache().iterdir())


def test_cores_that_share_an_archive_each_read_their_own_copies(classe, no_repair):
    padding = {rank: f"# {os.urandom(20_000).hex()}\n" for rank in range(12)}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for rank, comment in padding.items():
            archive.writestr(f"{'abcdefghijkl'[rank] * 3}.py", comment + EX5)
    assert list(classe(data.getvalue()).values()) == [20] * 12
