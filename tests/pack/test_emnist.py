"""On made-up letters, laid out as EMNIST's files are: column by column, with A numbered 1."""

import gzip
import runpy
import struct
import zipfile

import pytest
from support import ROOT, run, write

read = runpy.run_path(str(ROOT / "exercices/emnist.py"))["lire_lettres"]

LABELS = [1, 26] * 15
# An A is inked along its top, and a Z down its left side.
PIXELS = {
    1: [255 * (row < 2) for column in range(28) for row in range(28)],
    26: [255 * (column < 2) for column in range(28) for row in range(28)],
}
IMAGES = struct.pack(">4I", 2051, 30, 28, 28) + b"".join(bytes(PIXELS[n]) for n in LABELS)
NUMBERS = struct.pack(">2I", 2049, 30) + bytes(LABELS)
CSV = "".join(f"{n},{','.join(map(str, PIXELS[n]))}\n" for n in LABELS)
IDX = {
    "emnist-letters-test-images-idx3-ubyte": IMAGES,
    "emnist-letters-test-labels-idx1-ubyte": NUMBERS,
}
GZIPPED = {f"{name}.gz": gzip.compress(data) for name, data in IDX.items()}
EXPECTED = [([1] * 14 + [0] * 182, "A")] * 15 + [(([1] + [0] * 13) * 14, "Z")] * 15


@pytest.mark.parametrize(
    "files",
    [
        IDX,
        GZIPPED,
        {"lettres.csv": CSV},
        {"lettres.csv": f"\ufeffLettres\r\n\r\n{CSV.replace(',', ';')}"},
    ],
)
def test_each_form_gives_the_same_upright_letters(files, tmp_path):
    assert read(write(tmp_path, files) / next(iter(files))) == EXPECTED


def test_so_does_the_whole_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "gzip.zip", "w") as archive:
        for name, data in GZIPPED.items():
            archive.writestr(f"gzip/{name}", data)
    assert read(tmp_path / "gzip.zip") == EXPECTED


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"a-images": IMAGES}, "fichier des étiquettes"),
        ({"a-images": IMAGES[:9000], "a-labels": NUMBERS}, "abîmé"),
        ({"a-labels": NUMBERS}, "Donnez celui des images"),
        ({"a.csv": "du texte\n" * 9}, "à la ligne 4"),
    ],
)
def test_a_wrong_file_is_refused(files, reason, tmp_path):
    with pytest.raises(ValueError, match=reason):
        read(write(tmp_path, files) / next(iter(files)))


@pytest.mark.slow
def test_the_page_shows_dimension_cost_and_letters(tmp_path):
    write(tmp_path, {"lettres.csv": CSV})
    words = ["explorer", ROOT / "exemples/ex7.py", "--sortie", "page.html", "--donnees"]
    assert "absent.csv" in run(tmp_path, *words, "absent.csv").stderr
    assert run(tmp_path, *words, "lettres.csv").returncode == 0
    page = (tmp_path / "page.html").read_text("utf-8")
    for words in ("fléau de la dimension", "Le coût est linéaire", "3 images sur 3"):
        assert words in page
