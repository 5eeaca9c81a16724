"""A subject as the pupil's page lays it out, and as it reads the files that are opened."""

import base64
import io
import re
from types import SimpleNamespace

import pytest
from PIL import Image

from grader.common.errors import GraderError
from grader.model.exercise import Assignment, Item
from grader.pack import naming
from grader.pack.subjects import Subject
from grader.site.build import subjects
from grader.site.engine.opening import Place, in_archive, in_file
from grader.storage.archives import zipped

FOLDERS = {
    "eau": {
        "analyse.py": b"def f():\r\n    ...\r\n",
        "donnees.py": b'"""Des mesures."""\nMESURES = [{"a": -1.5}]\n',
        "reglages.py": b"SEUIL = 0\n",
        "outils.py": b"import math\nTAU = 2 * math.pi\n",
        "docs/sujet.md": b"![Le plan](../plan.png)",
        "plan.png": b"png",
        "mesures.csv": b"a,b",
    },
    "air": {"analyse.py": b"def g(): ...\n"},
}
ASSIGNMENTS = {
    "eau": Assignment("eau", "L'eau", [Item("f", "f"), Item("q", "q")], subject="eau"),
    "air": Assignment("air", "L'air", [], subject="air"),
    "ex5": Assignment("ex5", "Le vote", []),
}
PACK = SimpleNamespace(
    assignments=ASSIGNMENTS,
    signatures={"f": SimpleNamespace(home="analyse.py"), "q": SimpleNamespace(home="reglages.py")},
    subject=lambda name: Subject(FOLDERS[name]),
    assignment_of=lambda file: ASSIGNMENTS.get(naming.mentioned(file, ASSIGNMENTS)),
)
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
EAU, AIR, EX5 = Place("eau", "outils.py"), Place("air", "analyse.py"), Place("ex5", "ex5.py")


def test_a_module_of_data_is_only_looked_at_unless_it_holds_a_question():
    modules = subjects.editable_modules(PACK, ASSIGNMENTS["eau"])
    assert list(modules) == ["analyse.py", "reglages.py", "outils.py"]
    assert modules["analyse.py"] == "def f():\n    ...\n"
    assert list(subjects.files_to_look_at(PACK, ASSIGNMENTS["eau"])) == [
        "donnees.py",
        "mesures.csv",
    ]


def images_of(*pages):
    """Return the images that are shown for a PDF of these pages."""
    pdf = io.BytesIO()
    pages[0].save(pdf, "PDF", save_all=True, append_images=pages[1:])
    html = subjects.pdf_sheet(ASSIGNMENTS["air"], Subject({"sujet.pdf": pdf.getvalue()}))
    files = map(base64.b64decode, re.findall(r'src="data:image/png;base64,(.*?)"', html))
    return [Image.open(io.BytesIO(each)).convert("RGB") for each in files]


def page_with(colour, box=(100, 200, 400, 400), size=(500, 1000)):
    page = Image.new("P", size)
    page.putpalette([255, 255, 255, *colour])
    page.paste(1, box)
    return page


def test_each_page_of_a_pdf_is_an_image_without_its_margins():
    sizes = [image.size for image in images_of(page_with(BLACK), page_with(BLACK))]
    assert sizes == [pytest.approx((798, 448), abs=3)] * 2  # of 1000 by 2000


@pytest.mark.parametrize("box", [(20, 0, 100, 100), (400, 900, 480, 1000)])
def test_both_sides_lose_the_narrower_margin(box):
    [image] = images_of(page_with(BLACK, box))
    assert image.size == pytest.approx((968, 248), abs=3)


def test_a_blank_page_takes_no_room():
    [image] = images_of(page_with(WHITE))
    assert image.size == (1048, 49)


@pytest.mark.parametrize("size", [(500, 1000), (1001, 2000)])
@pytest.mark.parametrize("colour", [BLACK, (240, 240, 240), (200, 30, 90), (255, 255, 210)])
def test_a_page_keeps_its_colours(colour, size):
    [image] = images_of(page_with(colour, size=size))
    assert image.getpixel((300, 100)) == pytest.approx(colour, abs=8)
    assert image.getpixel((image.width - 1, 100)) == WHITE


def test_a_damaged_pdf_is_refused():
    with pytest.raises(GraderError, match=r"sujet\.pdf du devoir air est abîmé"):
        subjects.pdf_sheet(ASSIGNMENTS["air"], Subject({"sujet.pdf": b"%PDF-1.7"}))


@pytest.mark.parametrize(
    ("name", "shown", "place"),
    [
        ("analyse.py", AIR, AIR),
        ("Analyse (1).py", EAU, Place("eau", "analyse.py")),
        ("outils.py", EX5, EAU),
        ("Ana Roy_ex5.py", EAU, EX5),
        ("brouillon.py", EAU, EAU),
    ],
)
def test_a_file_opens_in_the_module_that_it_is_named_after(name, shown, place):
    assert in_file(PACK, name, b"x = 1", shown) == {place.assignment: {place.module: "x = 1\n"}}


def test_no_guess_chooses_between_two_subjects():
    with pytest.raises(GraderError, match="plusieurs devoirs ont ce fichier"):
        in_file(PACK, "analyse.py", b"x = 1", EX5)


def test_the_name_of_an_archive_or_of_its_folders_says_the_subject(tmp_path):
    path = tmp_path / "ouvert"
    path.write_bytes(zipped({"analyse.py": b"a", "air/analyse.py": b"b", "ex5.py": b"c"}))
    assert in_archive(PACK, "Ana Roy_eau.zip", path, AIR) == {
        "eau": {"analyse.py": "a\n"},
        "air": {"analyse.py": "b\n"},
        "ex5": {"ex5.py": "c\n"},
    }
