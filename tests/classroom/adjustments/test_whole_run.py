"""An assignment's terms and the teacher's lines, from the command to the files of results."""

import shutil

import pytest
from classes import GOOD, WRONG, moodle, moodle_marks, snapshot, text, worksheet
from support import EX5, ROOT, WRONG_EX5, write

pytestmark = pytest.mark.slow


def pack_with(folder, *terms):
    """Return the options that grade with these lines added to the assignment."""
    for name in ("exercices", "corrections"):
        shutil.copytree(ROOT / name, folder / "pack" / name, dirs_exist_ok=True)
    title = "    titre: Exercice 5\n"
    added = title + "".join(f"    {line}\n" for line in terms)
    config = (ROOT / "config.yml").read_text("utf-8").replace(title, added)
    write(folder / "pack", {"config.yml": config})
    return ["--pack", "pack"]


def test_a_class_is_graded_under_its_terms_and_then_adjusted(classe, tmp_path, capsys):
    def grade(files, **expected):
        sheet = worksheet((1, "Lila Orme"), (2, "Nino Saule"))
        return classe(files, sheet, options=options, **expected)

    options = pack_with(tmp_path, "essais: la meilleure", "retard: 10 %")
    lila, nino = f"{moodle('Lila Orme', 1)}/ex5.py", f"{moodle('Nino Saule', 2)}/ex5.py"
    files = {lila: EX5, f"retards/{lila}": WRONG_EX5, f"retards/{nino}": WRONG_EX5}
    assert grade(files) == {"Lila Orme": GOOD, "Nino Saule": WRONG - 2}
    assert "ajustements.xlsx" in capsys.readouterr().out
    assert "2 points en moins" in text("out/retours/nino-saule.html")

    (tmp_path / "out/ajustements.xlsx").unlink()
    write(tmp_path / "out", {"ajustements.csv": "Élève;Note\nLila Orme;2"})
    before = snapshot()
    grade({}, status=2)
    assert "ajustements.csv, ligne 2" in capsys.readouterr().err and snapshot() == before

    table = "Élève;Note;Points vote;Essai\nLila Orme;+1;;2\nNino Saule;;8"
    write(tmp_path / "out", {"ajustements.csv": table})
    assert grade({}) == {"Lila Orme": WRONG - 2 + 1, "Nino Saule": 10 + 8 - 2}
    assert list(moodle_marks().values()) == ["50.00", "80.00"]


def test_terms_that_mean_nothing_are_refused(classe, tmp_path, capsys):
    for line in ("retard: 25", "retard: beaucoup", "essais: premier"):
        classe({"orme.py": EX5}, options=pack_with(tmp_path, line), status=2)
        assert "config.yml, ligne" in capsys.readouterr().err
