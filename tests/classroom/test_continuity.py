"""A folder of results belongs to one class, one pack and one assignment."""

import json
import shutil
import subprocess
import sys
import time

import pytest
from classes import GOOD, WRONG, archive, moodle, moodle_marks, results, rows, snapshot, worksheet
from filelock import FileLock
from support import EX5, ROOT, WRONG_EX5, without_deno, write

pytestmark = pytest.mark.slow

ADJUSTED = {"out/ajustements.csv": "Élève;Note;Commentaire\nlea;5 sur 20;A copié sur Hugo\n"}


def copies(names, code=EX5):
    return {f"{name}.py": f"# {name} {len(code)}\n{code}" for name in names.split()}


@pytest.mark.parametrize("same_place", [False, True])
@pytest.mark.parametrize(
    "other",
    [
        "lea zoe theo emma lucas",
        "lea_durand emma_roux lucas_petit theo_blanc",
        "lea hugo emma lucas jade",
        "lea hugo emma lucas jade zoe",
        "lea",
    ],
)
def test_another_class_takes_nothing_over(other, same_place, classe, tmp_path, capsys):
    classe(archive(copies("lea hugo emma lucas jade")))
    write(tmp_path, ADJUSTED)
    before = snapshot()
    classe(archive(copies(other, WRONG_EX5)), status=2, source="copies" if same_place else "1G2")
    assert "--sortie" in capsys.readouterr().err
    assert snapshot() == before


def test_two_rosters_are_two_classes_even_with_the_same_work(classe):
    classe({"lea.py": EX5}, "Léa\nHugo\nJade")
    classe({}, "Léa\nZoé\nThéo", status=2)


@pytest.mark.parametrize(
    "later",
    [
        copies("lea hugo emma lucas jade zoe"),
        copies("lea hugo emma lucas"),
        copies("lea hugo emma lucas") | copies("jade", WRONG_EX5),
        copies("lea hugo emma lucas zoe"),
    ],
    ids=["late copy", "withdrawn copy", "new version", "one for another"],
)
def test_the_same_class_downloaded_again_keeps_its_adjustments(later, classe, tmp_path):
    classe(archive(copies("lea hugo emma lucas jade")))
    write(tmp_path, ADJUSTED)
    assert classe(archive(later), source="export (1)")["lea"] == 5


def test_a_renamed_file_or_a_new_roster_is_the_same_class(classe, tmp_path):
    classe(copies("lea hugo"))
    write(tmp_path, ADJUSTED)
    (tmp_path / "copies/hugo.py").rename(tmp_path / "copies/pixel.py")
    assert classe({}) == {"lea": 5, "pixel": GOOD}
    assert classe({}, "Léa Octet\nHugo Pixel") == {"Léa Octet": 5, "Hugo Pixel": GOOD}


def test_another_pack_takes_nothing_over_but_an_edited_one_goes_on(classe, tmp_path, capsys):
    config = (ROOT / "config.yml").read_text("utf-8")
    for pack in ("a", "b"):
        for name in ("exercices", "corrections"):
            shutil.copytree(ROOT / name, tmp_path / pack / name)
        write(tmp_path / pack, {"config.yml": config.replace("Exercice 5", pack)})
    write(tmp_path, ADJUSTED)
    classe(copies("lea"), options=["--pack", "a"])
    classe({}, options=["--pack", "b"], status=2)
    assert "d'un autre pack (a)" in capsys.readouterr().err
    write(tmp_path / "a", {"config.yml": config})
    assert classe({}, options=["--pack", "a"]) == {"lea": 5}
    assert (results()["pack"]["nom"], results()["source"]["nom"], results()["sur"]) == (
        "a",
        "copies",
        20,
    )


def as_the_first_release_wrote(folder):
    """It had none of these keys."""
    path = folder / "out/resultats.json"
    later = ("dans_la_liste", "identifiant", "copie", "ajustement")
    kept = [{key: row[key] for key in row if key not in later} for row in results()["copies"]]
    path.write_text(json.dumps({"version": 1, "devoir": "ex5", "copies": kept}))


def test_the_first_releases_results_open(classe, tmp_path, capsys):
    classe(copies("lea hugo emma", WRONG_EX5))
    write(tmp_path, ADJUSTED)
    as_the_first_release_wrote(tmp_path)
    classe(copies("lea zoe theo"), source="1G2", status=2)
    assert classe(copies("lea jade")) == {"emma": WRONG, "hugo": WRONG, "jade": GOOD, "lea": 5}
    assert "lea : 11 → 5" in capsys.readouterr().out
    assert "Sa note calculée a changé" in rows()["lea"]["a_verifier"][0]


def test_the_first_releases_mark_in_moodle_is_known_as_ours(classe, tmp_path):
    file = f"{moodle('Léa Octet', 1)}/ex5.py"
    classe({file: WRONG_EX5}, worksheet((1, "Léa Octet")))
    as_the_first_release_wrote(tmp_path)
    classe({file: EX5}, worksheet((1, "Léa Octet", "", "55,00")))
    assert moodle_marks() == {"Participant1": "100.00"}


def test_damaged_results_stop_adjustments_from_being_guessed(classe, tmp_path, capsys):
    classe(copies("lea"))
    write(tmp_path, {"out/resultats.json": '{"copies": [3]}'})
    assert classe({}) == {"lea": GOOD}
    write(tmp_path, {**ADJUSTED, "out/resultats.json": '{"copies": []}'})
    classe({}, status=2)
    assert "abîmé" in capsys.readouterr().err


def test_a_second_run_waits_then_sees_the_first_ones_results(classe, tmp_path):
    classe(copies("lea hugo"))
    (tmp_path / "out").rename(tmp_path / "first")
    write(tmp_path / "1G2", copies("zoe theo"))
    (tmp_path / "out").mkdir()
    command = [
        sys.executable,
        "-m",
        "grader",
        *without_deno(["classe"]),
        "1G2",
        "--devoir",
        "ex5",
        "--sortie",
        "out",
    ]
    with FileLock(tmp_path / "out/.verrou"):
        second = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        time.sleep(2.5)
        assert second.poll() is None
        shutil.copytree(tmp_path / "first", tmp_path / "out", dirs_exist_ok=True)
    assert "--sortie" in second.communicate()[1]
    assert list(rows()) == ["hugo", "lea"]
