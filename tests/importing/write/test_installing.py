"""An import that is cut short, at any write, can be run again."""

import shutil
from pathlib import Path

import pytest
import yaml
from support import write

from grader.common.errors import GraderError
from grader.common.files import write_whole
from grader.importing.write import installing
from grader.importing.write.installing import NewAssignment, TargetPack

EXERCISE = b"titre: F\nfonction: f(n)\nenonce: Rien.\nexemples: '>>> f(1)'\ncas: 0\n"
PACKS = {
    "new": {"notes.txt": "à moi"},
    "existing": {
        "config.yml": b"# Le mien\r\ndevoirs:\r\n  a: [a]\r\n",
        "exercices/a.yml": EXERCISE,
        "corrections/a.py": "def f(n): return n",
    },
}


def imported(root, name="td", cut_short=False):
    files = {
        Path(f"exercices/{name}.yml"): EXERCISE,
        Path(f"corrections/{name}.py"): b"def f(n): return 1",
        Path(f"exercices/fichiers/{name}/t.csv"): b"1",
    }
    target = TargetPack(root, name)
    target.refuse_taken_names(name, {name: "f"})
    with target.installing([NewAssignment(name, "Titre", {name: "f"}, files)]):
        if cut_short:
            raise KeyboardInterrupt


def contents(root):
    return {x.relative_to(root): x.read_bytes() for x in root.rglob("*") if x.is_file()}


@pytest.mark.parametrize("pack", PACKS)
def test_a_kill_after_any_write_leaves_what_the_same_command_finishes(pack, tmp_path, monkeypatch):
    root, killed = write(tmp_path / "pack", PACKS[pack]), []

    def written(path, data):
        write_whole(path, data)
        killed.append(shutil.copytree(root, tmp_path / str(len(killed))))

    with monkeypatch.context() as patch:
        patch.setattr(installing, "write_whole", written)
        imported(root)
    assert len(killed) >= 5
    for each in killed:
        imported(each)
        assert contents(each) == contents(root)


def test_a_devoir_that_was_reached_is_kept_by_another_import_and_if_it_was_edited(tmp_path):
    for folder in ("other", "edited"):
        with pytest.raises(KeyboardInterrupt):
            imported(tmp_path / folder, cut_short=True)
    imported(tmp_path / "other", "tp")
    assert (tmp_path / "other/corrections/td.py").is_file()
    write(tmp_path / "edited", {"corrections/td.py": "def f(n): return 2"})
    with pytest.raises(GraderError, match="déjà pris"):
        imported(tmp_path / "edited")
    assert (tmp_path / "edited/corrections/td.py").read_text() == "def f(n): return 2"


@pytest.mark.parametrize(
    "config",
    [
        "# Le mien\ndevoirs:\n    ancien: [a]  # gardé\n\n# La fin\nbareme: 10\n",
        "bareme: 10\ndevoirs: {ancien: [a]}  # gardé\n",
        "{bareme: 10, devoirs: {ancien: [a]}}  # gardé",
    ],
)
def test_a_config_gains_an_assignment_and_keeps_its_comments(config):
    text = installing.with_assignments(config, {"essai": ["b"]})
    assert "# gardé" in text
    assert yaml.safe_load(text) == {"bareme": 10, "devoirs": {"ancien": ["a"], "essai": ["b"]}}
