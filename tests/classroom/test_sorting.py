"""Whether a download is to be graded, and what is set aside in it. Nothing is graded here."""

from pathlib import Path

import pytest
from classes import archive, moodle
from support import EX5, ROOT, write

from grader.classroom.pipeline import ClassJob, sort_out
from grader.classroom.plausibility import UnlikelyJobError
from grader.classroom.results import Provenance
from grader.cli.tools import LazyTools
from grader.pack.full import open_pack

COLUMNS = "Nom;Prénom\nPetit;Léa\nDurand;Martin\nOrme;Lila\nSaule;Nino\nThomas;Ava\n"
EX7 = "def k_plus_proches(e, x, k):\n    return e\ndef classer(e, x, k):\n    return 1\n"


@pytest.fixture(scope="module")
def pack():
    return open_pack(ROOT, LazyTools())


@pytest.fixture
def sort(pack, tmp_path):
    def matching(files, roster=None, assignment="ex5", is_forced=False):
        write(tmp_path / "copies", files)
        write(tmp_path, {"liste.csv": roster or ""})
        paths = (tmp_path / "copies", Path("out"), roster and tmp_path / "liste.csv")
        job = ClassJob(pack.assignment_named(assignment), *paths, Provenance(), is_forced)
        return sort_out(pack, job)

    return matching


@pytest.mark.parametrize("file", ["Zoé_exercices.zip", "Zoé_exercices/", "Zoé_exercices (1).zip"])
def test_the_archive_of_the_pupils_page_is_that_pupils(file, sort):
    work = {"ex5.py": EX5, "ex7.py": EX7}
    own = {file + x: y for x, y in work.items()} if "/" in file else {file: archive(work)}
    files = {**own, "Tom Pixel_exercices.zip": archive(work)}
    assert {each.name.removesuffix(" (1)") for each in sort(files).matches} == {"Zoé", "Tom Pixel"}
    assert all(each.pupils for each in sort({}, "Nom;Prénom\nArc;Zoé\nPixel;Tom").matches)


@pytest.mark.parametrize("path", ["{}.py", "{}/ex5.py", "{}_ex5.py", "{}/travail.txt"])
def test_another_assignments_copies_are_graded_only_on_demand(path, sort):
    files = {path.format(name): EX5 for name in ("ava", "lila", "nino")} | {"max.py": EX7}
    with pytest.raises(UnlikelyJobError, match=r"3 copies sur 4 .* ex5, et non à ex7"):
        sort(files, assignment="ex7")
    assert len(sort({}, assignment="ex7", is_forced=True).matches) == 4


@pytest.mark.parametrize(
    "own",
    [
        {"ex7.py": ""},
        {"tp.py": "print('bonjour')"},
        {"ex5.py": EX5, "ex7.py": "# à faire"},
        {"ex5.py": EX5, "ex7.py": ""},
        {"tp.py": EX5 + "\ndef classer(e, x, k):\n    ...\n"},
        {"ex5.py": EX7},
    ],
)
def test_a_class_that_did_little_or_nothing_is_graded(own, sort):
    files = {f"{name}/{file}": code for name in ("ava", "lila") for file, code in own.items()}
    assert len(sort(files, assignment="ex7").matches) == 2


@pytest.mark.parametrize("path", ["{}.py", moodle("{}", 7) + "/ex5.py"])
def test_another_classs_list_is_used_only_on_demand(path, sort):
    names = ("Léa Roux", "Max Octet", "Zoé Arc", "Tom Pixel", "Nino")
    files = {path.format(name): EX5 for name in names}
    with pytest.raises(UnlikelyJobError, match=r"4 copies sur 5.*liste\.csv"):
        sort(files, COLUMNS)
    assert len(sort({}, COLUMNS, is_forced=True).matches) == 5
    assert len(sort({}, "Max Octet").matches) == 5  # one of two classes


def test_a_manifest_hides_results_but_no_program(sort):
    ours = {".resultats.json": "{}", "retours/lila.html": EX5}
    files = {
        f"{folder}/{name}": data for folder in ("lila", "notes") for name, data in ours.items()
    }
    assert [each.name for each in sort({**files, "lila/ex5.py": EX5}).matches] == ["lila"]
