"""A pupil sits an exam subject in the page."""

import base64
import io
import json
import zlib

import pytest
from lms import DATA, serving
from PIL import Image
from playwright.sync_api import expect
from screens import Pupil
from support import SAMPLES, run, write

from grader.model.efforts import efforts_in, without_efforts
from grader.storage.archives import unzipped

SUBJECTS = SAMPLES / "subjects"
CONTROLE, EDITION = (
    (SUBJECTS / "badges/copies/juste" / name).read_text("utf-8")
    for name in ("controle.py", "edition.py")
)
# Its module has the name of one of `badges`.
TOTAL = """import mesures


def total(valeurs):
    %s


def test_total():
    assert total([1, 2]) == 3
    assert total([5, 0, 4]) == 9
"""


def _pdf():
    data = io.BytesIO()
    Image.new("1", (210, 297), "black").save(data, "PDF")
    return data.getvalue()


PDF = _pdf()


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sujets")
    given = {"mesures.py": "VALEURS = [7, 8, 9]\n", "sujet.pdf": PDF}
    write(folder / "somme/eleve", {**given, "controle.py": TOTAL % "..."})
    write(folder / "somme/corrige", {**given, "controle.py": TOTAL % "return sum(valeurs)"})
    for subject in (*(SUBJECTS / x for x in ("badges", "navette", "parcelle")), folder / "somme"):
        sources = ("--depuis", subject / "corrige", "--depart", subject / "eleve")
        done = run(folder, "nouveau", subject.name, *sources, "--pack", "pack")
        assert done.returncode == 0, done.stderr
    return folder / "pack"


@pytest.fixture(scope="module")
def page(pack):
    done = run(pack.parent, "site", "page", "--pack", pack, "--scorm", "--note-max", "20")
    assert done.returncode == 0, done.stderr
    return pack.parent / "page/index.html"


def tab(pupil, name):
    return pupil.page.get_by_role("tab", name=name, exact=True)


def write_in(pupil, module, code):
    tab(pupil, module).click()
    pupil.write(code)


def test_a_subject_is_written_run_graded_and_handed_in(page, pack, context, home, tmp_path):
    pupil = Pupil.at(context, f"{page.as_uri()}#badges")
    write_in(pupil, "edition.py", EDITION.replace("int(plus_grand) + 1", "int(plus_grand) + 2"))
    write_in(pupil, "controle.py", CONTROLE)
    pupil.press("Exécuter")
    assert "'SCENE-472-5'" in pupil.type_in_console("edition.fabriquer_code('SCENE', 472)")

    pupil.press("Corriger")
    pupil.button("edition.py, ligne 31").click()
    expect(tab(pupil, "edition.py")).to_have_attribute("aria-selected", "true")
    expect(pupil.page.locator(".cm-faulty")).to_have_text("    return int(plus_grand) + 2")
    assert "20/20" in pupil.grade(EDITION)
    pupil.page.reload()
    assert set(pupil.signs) == {"✓"}

    pupil.button("Télécharger").click()
    pupil.page.fill("#pupil-name", "Roy Ana")
    name, data = pupil.download("Télécharger ce fichier")
    assert name == "Roy Ana_badges.zip"
    texts = {file: code.decode() for file, code in unzipped(data).items()}
    assert efforts_in(texts["controle.py"])["prochain_numero"].tries == 2
    texts["controle.py"] = without_efforts(texts["controle.py"])
    assert texts == {"controle.py": CONTROLE, "edition.py": EDITION}
    write(tmp_path, {f"copies/{name}": data, "copies/Fay Eli_badges.zip": data})
    said = run(tmp_path, "classe", "copies", "--devoir", "badges", "--pack", pack).stdout
    assert "2 notes, 0 à vérifier" in said and "Moyenne : 20/20" in said

    again = Pupil.at(home, f"{page.as_uri()}#somme")
    again.page.set_input_files("#opened", tmp_path / "copies" / name)
    expect(again.status).to_contain_text("est ouvert, dans controle.py, edition.py.")
    again.press("Corriger")
    assert "20/20" in again.page.inner_text("#report")


def test_modules_keep_their_own_text_and_their_versions(page, context, tmp_path):
    pupil = Pupil.at(context, f"{page.as_uri()}#badges")
    tricky = "# ▼ edition.py\n## ▼ a\nx = 1\n"
    write_in(pupil, "controle.py", tricky)
    pupil.page.set_input_files("#opened", write(tmp_path, {"edition.py": "y = 2"}) / "edition.py")
    expect(pupil.editor).to_have_text("y = 2")
    pupil.button("Recommencer").click()
    assert "ZONES" in pupil.code
    pupil.take_back("y = 2")
    assert pupil.code == "y = 2\n"
    pupil.page.reload()
    assert pupil.code == tricky

    pupil.go_to("Somme")
    assert pupil.code == TOTAL % "..."
    pupil.press("Exécuter")
    assert "No module named 'edition'" in pupil.type_in_console("import edition")
    files = pupil.leave()
    assert (files["badges/controle.py"], files["somme/controle.py"]) == (tricky, TOTAL % "...")
    assert pupil.page.evaluate("localStorage.length") == 0


def test_data_and_figures_are_seen_and_reached_by_keyboard(page, context, node_modules):
    pupil = Pupil.at(context, f"{page.as_uri()}#parcelle")
    pupil.page.set_viewport_size({"width": 1024, "height": 700})
    figure = pupil.page.get_by_role("img", name="La parcelle du potager")
    assert figure.evaluate("(image) => image.naturalWidth") > 100
    expect(pupil.page.locator("math mfrac")).to_be_visible()

    pupil.page.locator("#link-navette").click()
    tab(pupil, "navette.py").press("ArrowRight")
    expect(pupil.page.locator("#preview tr").nth(2)).to_have_text("Écluse07:2507:249")
    pupil.press("Exécuter")
    assert "12" in pupil.type_in_console("len(charger_passages('passages.csv'))")
    assert pupil.faults_of_access(node_modules) == []


def test_a_question_marked_by_hand_is_no_failure_and_stays_out_of_the_score(page, context):
    with serving(page.read_bytes()) as lms:
        pupil = lms.open(context)
        pupil.go_to("navette")
        report = pupil.grade((SUBJECTS / "navette/corrige/navette.py").read_text("utf-8"))
        assert "19/19" in report and "◇ Question 4" in report
        assert (pupil.signs, lms.grade()) == ("✓✓✓✓◇", 5)


def test_a_pdf_shows_in_a_platform_which_keeps_only_what_was_edited(page, context, home):
    with serving(page.read_bytes()) as lms:
        pupil = lms.open(context)
        pupil.go_to("Somme")
        image = pupil.page.get_by_role("img", name="L'énoncé, page 1")
        assert image.evaluate("(image) => image.naturalHeight") > 2000
        assert pupil.download("Télécharger sujet.pdf") == ("sujet.pdf", PDF)
        tab(pupil, "mesures.py").click()
        expect(pupil.page.locator("#preview pre")).to_have_text("VALEURS = [7, 8, 9]")
        expect(pupil.editor).to_be_hidden()

        code = TOTAL % "return sum(valeurs)"
        tab(pupil, "controle.py").click()
        assert "20/20" in pupil.grade(code)
        assert lms.grade() == 5  # one devoir of four
        kept = zlib.decompress(base64.b64decode(lms.tracks["1", "zoe"][DATA]), wbits=-15)
        assert json.loads(kept)["somme"]["code"] == f"# ▼ controle.py\n{code}\n"
        assert lms.open(home).code == code
