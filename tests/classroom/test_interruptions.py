import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import EX5, without_deno, write

SLOW = "def vote(c):\n    open('here', 'w').close()\n    return sum(range(10**13))\n"


@pytest.mark.skipif(sys.platform != "linux", reason="sends signals")
@pytest.mark.parametrize("presses", [1, 30])
def test_ctrl_c_ends_looping_copies_and_leaves_nothing(presses, tmp_path):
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
    command = [
        sys.executable,
        "-m",
        "grader",
        *without_deno(["classe"]),
        "copies",
        "--devoir",
        "d",
        "--pack",
        "pack",
    ]
    environment = {**os.environ, "TMPDIR": str(tmp_path / "tmp")}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as grader:
        while len(list(tmp_path.glob("tmp/*/here"))) < 2:
            assert grader.poll() is None
            time.sleep(0.01)
        workers = psutil.Process(grader.pid).children()
        for _ in range(presses):
            grader.send_signal(signal.SIGINT)
            time.sleep(0.005)
        said = grader.stderr.read().decode()
    assert (grader.returncode, said.splitlines()[-1]) == (
        2,
        "Interrompu.",
    ) and "Traceback" not in said
    assert not any(worker.is_running() for worker in workers)
    assert os.listdir(tmp_path / "tmp") == ["keep"]
    assert sorted(os.listdir(tmp_path)) == ["copies", "pack", "tmp"]


def test_the_drafts_of_a_killed_run_are_cleared_by_the_next(classe, tmp_path):
    write(tmp_path, {"out/.brouillon-abc/0": "x"})
    classe({"a.py": EX5})
    assert [name for name in os.listdir("out") if name.startswith(".")] == [".resultats.json"]
