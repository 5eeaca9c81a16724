"""A run that is interrupted, or that meets another, harms nothing."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from classes import rows
from filelock import FileLock
from support import EX5, without_deno, write

from grader.cli import main

SLOW = "def vote(c):\n    open('here', 'w').close()\n    return sum(range(10**13))\n"


def classe_command():
    return [sys.executable, "-m", "grader", *without_deno(["classe"])]


@contextlib.contextmanager
def looping_class(tmp_path):
    """The limits are out of reach here, so a run that waited for them would never end."""
    pack = {
        "config.yml": "limites: {appel: 9999, exercice: 9999}\ndevoirs: {d: [vote]}",
        "exercices/vote.yml": (
            "titre: T\nfonction: vote(c)\nenonce: E\nentrees: {c: 'entier(0, 3)'}"
        ),
        "corrections/vote.py": "def vote(c):\n    return c + 1\n",
    }
    write(tmp_path / "pack", pack)
    write(tmp_path, {"tmp/keep": "", **{f"copies/{name}.py": SLOW for name in "abcdefgh"}})
    command = [*classe_command(), "copies", "--devoir", "d", "--pack", "pack"]
    environment = {**os.environ, "TMPDIR": str(tmp_path / "tmp")}
    options = {"env": environment, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(command, cwd=tmp_path, **options) as grader:
        while len(list(tmp_path.glob("tmp/*/here"))) < 2:
            assert grader.poll() is None
            time.sleep(0.01)
        try:
            yield grader, psutil.Process(grader.pid).children(recursive=True)
        finally:
            grader.kill()  # if the test has failed, its copies would loop for hours


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="sends signals")
@pytest.mark.parametrize(("presses", "thread"), [(1, 0), (30, 0), (1, -1), (3, None)])
def test_ctrl_c_ends_looping_copies_and_leaves_nothing(presses, thread, tmp_path):
    """Any thread may get the signal, and a terminal sends it to the whole group."""
    with looping_class(tmp_path) as (grader, workers):
        target = -grader.pid if thread is None else psutil.Process(grader.pid).threads()[thread].id
        for _ in range(presses):
            os.kill(target, signal.SIGINT)
            time.sleep(0.005)
        said = grader.communicate(timeout=60)[1].decode()
    assert (grader.returncode, said.splitlines()[-1]) == (2, "Interrompu.")
    assert "Traceback" not in said
    assert not any(worker.is_running() for worker in workers)
    assert os.listdir(tmp_path / "tmp") == ["keep"]
    assert sorted(os.listdir(tmp_path)) == ["copies", "pack", "tmp"]


def test_a_ctrl_c_that_comes_while_garbage_is_collected_is_not_lost(monkeypatch, capsys):
    class Garbage:
        def __del__(self):
            signal.raise_signal(signal.SIGINT)
            time.sleep(1)

    def command(words, backend):
        Garbage()
        for _ in range(3000):
            time.sleep(0.01)

    monkeypatch.setattr("grader.cli.commands.run", command)
    assert (main(["exercices"]), capsys.readouterr().err) == (2, "Interrompu.\n")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="sends signals")
@pytest.mark.parametrize("victim", ["the command", "a core"])
def test_nothing_goes_on_once_a_process_is_killed(victim, tmp_path):
    with looping_class(tmp_path) as (grader, others):
        cores = [each for each in others if "classe" in each.cmdline()]
        os.kill(grader.pid if victim == "the command" else cores[0].pid, signal.SIGKILL)
        said = grader.communicate(timeout=60)[1].decode()
    _, left = psutil.wait_procs(others, timeout=20)
    assert [each for each in left if each.status() != psutil.STATUS_ZOMBIE] == []
    assert victim == "the command" or "Erreur interne" in said
    assert not (tmp_path / "resultats").exists()


@pytest.mark.slow
def test_a_second_run_waits_then_sees_the_first_ones_results(classe, tmp_path):
    classe({"lea.py": EX5, "hugo.py": f"# hugo\n{EX5}"})
    (tmp_path / "out").rename(tmp_path / "first")
    write(tmp_path / "1G2", {"zoe.py": EX5, "theo.py": f"# theo\n{EX5}"})
    (tmp_path / "out").mkdir()
    command = [*classe_command(), "1G2", "--devoir", "ex5", "--sortie", "out"]
    with FileLock(tmp_path / "out/.verrou"):
        second = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        time.sleep(2.5)
        assert second.poll() is None
        shutil.copytree(tmp_path / "first", tmp_path / "out", dirs_exist_ok=True)
    assert "--sortie" in second.communicate()[1]
    assert list(rows()) == ["hugo", "lea"]
