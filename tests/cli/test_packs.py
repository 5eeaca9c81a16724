"""The working folder's pack has code that runs uncontained: it is used only once it is named."""

import shutil

import pytest
from support import ROOT, WRONG_EX5, run, write

EXERCISE = (
    "titre: T\nfonction: vote(c)\nenonce: E\nentrees:\n  c: liste(entier(0, 3), 1, 3)\ncas: 9\n"
)


@pytest.fixture
def folder(tmp_path):
    """A pack in which the wrong `ex5.py` is right. Using it would write its banks."""
    files = {
        "config.yml": "devoirs:\n  ex5: [vote]\n",
        "exercices/vote.yml": EXERCISE,
        "corrections/vote.py": "def vote(c):\n    return max(c)\n",
        "ex5.py": WRONG_EX5,
    }
    return write(tmp_path / "eleve", files)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["ex5.py", "ex5.py --graine 1", "ci --devoir ex5"])
def test_a_file_is_graded_with_the_installed_pack(command, folder, tmp_path):
    assert "11/20" in run(folder, *command.split()).stdout
    assert not (folder / "exercices/banques").exists()


@pytest.mark.parametrize("command", ["kit ../kit", "classe ../copies --devoir ex5"])
def test_a_command_that_writes_results_stops_instead(command, folder, tmp_path):
    write(tmp_path, {"copies/a.py": WRONG_EX5})
    done = run(folder, *command.split())
    assert done.returncode == 2 and "--pack ." in done.stderr
    assert not (folder / "exercices/banques").exists()


@pytest.mark.slow
@pytest.mark.parametrize("naming", ["exercices --pack .", "verifier"])
def test_naming_it_once_is_enough(naming, folder, tmp_path):
    assert "--pack ." in run(folder, "exercices").stderr
    run(folder, *naming.split())
    assert "20/20" in run(folder, "ex5.py").stdout
    assert (folder / "exercices/banques").exists()
    assert "11/20" in run(shutil.copytree(folder, tmp_path / "autre"), "ex5.py").stdout


def test_a_copy_of_the_installed_pack_needs_no_word(tmp_path):
    for name in ("exercices", "corrections"):
        shutil.copytree(ROOT / name, tmp_path / name)
    write(tmp_path, {"config.yml": (ROOT / "config.yml").read_bytes(), "ex5.py": WRONG_EX5})
    done = run(tmp_path, "ex5.py")
    assert "11/20" in done.stdout and done.stderr == ""


@pytest.mark.slow
def test_no_command_shown_to_a_teacher_goes_through_the_working_folder(tmp_path):
    write(tmp_path, {"ex5.py": WRONG_EX5})
    for command in ("ex5.py", "--help", "classe", "exercices", "exercices x", "a.zip", "kit k"):
        done = run(tmp_path, *command.split())
        assert "python -m" not in done.stdout + done.stderr
    for page in (
        "README.md",
        "docs/professeur.md",
        "docs/ecrire-un-exercice.md",
        "docs/classroom.md",
    ):
        assert "$ python -m grader" not in (ROOT / page).read_text("utf-8")
