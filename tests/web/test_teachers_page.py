import io
import json
import shutil
from collections import defaultdict

import openpyxl
import pytest
from playwright.sync_api import expect
from screens import Teacher, unzipped, without_jspi
from support import EX5, ROOT, WRONG_EX5, default_pack, run, samples, write, write_sample

COPIES, ROSTER = ROOT / "exemples/classe", ROOT / "exemples/eleves.csv"
ADJUSTED = {"ajustements (1).csv": "Élève;Note\nAna Roy;5\nInconnu;7\n".encode("cp1252")}


@pytest.fixture
def teacher(context, teachers_page):
    return Teacher.at(context, teachers_page.as_uri())


@pytest.fixture
def small_class(tmp_path):
    return write(
        tmp_path / "1g1", {f"{name}.py": EX5 for name in ("Ana Roy", "Eli Fay", "Ugo Rey")}
    )


def cells(data):
    return list(openpyxl.load_workbook(io.BytesIO(data)).active.values)


def marks(results):
    copies = json.loads(results["resultats.json"])["copies"]
    return {x["eleve"]: (x["note"], [each["points"] for each in x["exercices"]]) for x in copies}


@pytest.mark.parametrize("way", ["file", "server"])
def test_it_gives_the_files_that_classe_writes(way, context, teachers_page, server, tmp_path):
    archive = tmp_path / "classe.zip"
    shutil.make_archive(tmp_path / "classe", "zip", COPIES)
    source = archive if way == "server" else COPIES
    run(tmp_path, "classe", source, "--devoir", "ex5", "--eleves", ROSTER, "--sortie", "natif")
    teacher = Teacher.at(
        context, f"{server.url}/professeur/" if way == "server" else teachers_page.as_uri()
    )
    expect(teacher.page.locator("header")).to_contain_text("contient les corrections")
    teacher.grade(source, "ex5", roster=ROSTER)
    expect(teacher.page.locator("#summary")).to_contain_text("12 notes")
    ours, folder = teacher.results(), tmp_path / "natif"
    native = {
        x.relative_to(folder).as_posix(): x.read_bytes() for x in folder.rglob("*") if x.is_file()
    }
    assert ours.keys() == native.keys()
    assert cells(ours.pop("notes.xlsx")) == cells(native["notes.xlsx"])
    assert (
        json.loads(ours.pop("resultats.json"))["copies"]
        == json.loads(native["resultats.json"])["copies"]
    )
    assert [name for name in ours if ours[name] != native[name]] == [".resultats.json"]
    overview = teacher.page.frame_locator("#overview")
    overview.locator(".pupils a").first.click()
    expect(teacher.page.frame_locator("#sheet").locator("body")).to_contain_text("distance2")
    assert server.asked == (["/professeur/"] if way == "server" else [])
    assert teacher.page.evaluate("localStorage.length") == 0


def test_adjustments_survive_a_reload_and_come_back_with_the_results(
    teacher, small_class, tmp_path
):
    page = teacher.page
    teacher.grade(small_class, "ex5")
    teacher.mark_of("Ana Roy").fill("25")
    teacher.comment_for("Ana Roy").fill('=1; "vu" <b>')
    expect(page.locator("#refusals")).to_contain_text("entre 0 et 20")
    teacher.button("Télécharger les résultats").click()
    expect(teacher.mark_of("Ana Roy")).to_be_focused()
    teacher.mark_of("Ana Roy").fill("12,5")
    teacher.mark_of("Eli Fay").fill("Abs")
    page.reload()
    expect(page.locator("#kept")).to_contain_text("2 ajustements à télécharger")
    teacher.grade(small_class, "ex5")
    expect(teacher.mark_of("Eli Fay")).to_have_value("Abs")
    results = teacher.results()
    assert [mark for mark, _ in marks(results).values()] == [12.5, None, 20]
    assert "=1; &#34;vu&#34; &lt;b&gt;" in results["retours/ana-roy.html"].decode()
    teacher.press("Effacer")
    assert page.evaluate("localStorage.length") == 0
    write(tmp_path / "ex5", results)
    assert (
        "Moyenne : 16,2"
        in run(tmp_path, "classe", "1g1", "--devoir", "ex5", "--sortie", "ex5").stdout
    )
    teacher.grade(
        small_class, "ex5", earlier=shutil.make_archive(tmp_path / "r", "zip", tmp_path, "ex5")
    )
    expect(teacher.mark_of("Ana Roy")).to_have_value("12,5")
    expect(teacher.comment_for("Ana Roy")).to_have_value('=1; "vu" <b>')


def test_dropped_results_undo_no_later_change_and_nor_does_another_tab(
    teacher, small_class, context, tmp_path
):
    teacher.grade(small_class, "ex5", earlier=write(tmp_path, ADJUSTED) / "ajustements (1).csv")
    expect(teacher.mark_of("Ana Roy")).to_have_value("5")
    other = Teacher.at(context, teacher.page.url)
    other.grade(small_class, "ex5")
    teacher.mark_of("Ana Roy").fill("6")
    teacher.comment_for("Ana Roy").fill("2, 3 et 4 à revoir")
    expect(other.page.locator("#error")).to_contain_text("autre onglet")
    assert b"Inconnu;7" in teacher.results()["ajustements.csv"]
    teacher.press("Corriger la classe")
    expect(teacher.mark_of("Ana Roy")).to_have_value("6")


def test_a_mark_typed_under_a_name_that_is_gone_can_be_changed(teacher, small_class, tmp_path):
    teacher.grade(small_class, "ex5")
    teacher.mark_of("Ana Roy").fill("13")
    write(tmp_path, {"liste.csv": "Nom;Prénom\nROY;Ana\nFAY;Eli\nREY;Ugo\n", **ADJUSTED})
    earlier = tmp_path / "ajustements (1).csv"
    teacher.grade(small_class, "ex5", roster=tmp_path / "liste.csv", earlier=earlier)
    expect(teacher.page.locator("#refusals")).to_contain_text("déjà une autre note")
    teacher.mark_of("Ana Roy").fill("")
    assert marks(teacher.results())["ROY Ana"][0] == 5


def test_a_file_with_the_same_name_is_not_the_same_pupils(teacher, tmp_path):
    teacher.grade(write(tmp_path, {"poste2.py": EX5}) / "poste2.py", "ex5")
    teacher.page.locator("input.mark").fill("3")
    teacher.grade(write(tmp_path, {"poste2.py": f"{EX5}\nx = 1"}) / "poste2.py", "ex5")
    expect(teacher.page.locator("input.mark")).to_have_value("")


def test_adjustments_never_reach_another_class(teacher, small_class, tmp_path):
    teacher.grade(small_class, "ex5")
    teacher.mark_of("Ana Roy").fill("3")
    earlier = write(tmp_path / "ex5", teacher.results())
    other = write(
        tmp_path / "1g2", {f"{x}.py": EX5 for x in ("Ana Roy", "Léa Py", "Max Os", "Tom Io")}
    )
    teacher.grade(other, "ex5")
    expect(teacher.mark_of("Ana Roy")).to_have_value("")
    teacher.grade(other, "ex5", **{"earlier-folder": earlier})
    expect(teacher.page.locator("#error")).to_contain_text("d'autres copies")


def test_what_is_dropped_is_sorted_and_what_is_bad_is_named(teacher, tmp_path):
    dropping = """(files) => {
        const dataTransfer = new DataTransfer();
        for (const name in files) dataTransfer.items.add(new File([files[name]], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page = teacher.page
    teacher.press("Corriger la classe")
    expect(page.locator("#error")).to_have_text("Déposez d'abord les copies.")
    teacher.grade(write(tmp_path, {"a.zip": "rien"}) / "a.zip", "ex5")
    expect(page.locator("#error")).to_contain_text("a.zip")
    page.evaluate(dropping, {"roy_ana.py": EX5, "liste.csv": "Nom;Prénom\nRoy;Ana\nFay;Eli\n"})
    expect(page.locator("#roster-name")).to_contain_text("liste.csv")
    teacher.press("Corriger la classe")
    expect(page.locator("#summary")).to_contain_text("1 note, 0 à vérifier, 1 non rendu")


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1366, "dark")])
def test_it_is_accessible_even_without_jspi(width, scheme, context, teachers_page, node_modules):
    without_jspi(context)
    teacher = Teacher.at(context, teachers_page.as_uri())
    teacher.page.set_viewport_size({"width": width, "height": 740})
    teacher.page.emulate_media(color_scheme=scheme)
    teacher.grade(COPIES, "ex5", roster=ROSTER)
    expect(teacher.page.locator("#summary")).to_contain_text("17/20")
    assert teacher.faults_of_access(node_modules) == []


def classes_of_samples():
    """Each sample, in the assignment that asks for most of what it is about."""
    classes = defaultdict(list)
    for sample in samples():
        about = set(sample.get("expect", ["vote"]))
        fits = {
            name: (len(about & {x.exercise for x in each.items}), -len(each.items))
            for name, each in default_pack().assignments.items()
        }
        classes[max(fits, key=fits.get)].append(sample)
    return sorted(classes.items(), key=lambda pair: len(pair[1]))


@pytest.mark.parametrize("half", [0, 1])
def test_every_sample_gets_its_native_mark(half, teacher, context, tmp_path):
    expect.set_options(timeout=600_000)
    for name, members in classes_of_samples()[half::2]:
        for rank, sample in enumerate(members):
            if sample["name"] != "scikit-learn-does-the-work":
                write_sample(sample, tmp_path / name / f"Copie numero{rank}")
        run(tmp_path, "classe", name, "--devoir", name)
        teacher.grade(tmp_path / name, name)
        native = (tmp_path / "resultats" / name / "resultats.json").read_bytes()
        assert marks(teacher.results()) == marks({"resultats.json": native}), name
    expect.set_options(timeout=90_000)


def test_attempts_bonuses_and_points_are_set_on_the_screen(teacher, tmp_path):
    files = {"roy.py": EX5, "roy (1).py": WRONG_EX5, "fay.py": WRONG_EX5}
    write(tmp_path, {"liste.csv": "Ana Roy\nEli Fay"})
    teacher.grade(write(tmp_path / "1g1", files), "ex5", roster=tmp_path / "liste.csv")
    page = teacher.page
    expect(page.locator("#summary")).to_contain_text("1 à vérifier")
    page.get_by_label("Essai qui compte pour Ana Roy").select_option("roy (1).py")
    teacher.mark_of("Ana Roy").fill("+2")
    page.get_by_label("Bonus de Eli Fay").fill("-1,5")
    page.get_by_text("Par exercice").last.click()
    page.get_by_label("vote, sur 10, pour Eli Fay").fill("6")
    assert marks(teacher.results()) == {"Ana Roy": (13, [10, 1]), "Eli Fay": (14.5, [10, 6])}
    expect(page.locator("td.final")).to_have_text(["13", "14,5"])


def test_it_gives_the_term_that_bilan_writes(teacher, tmp_path):
    term, page = ROOT / "exemples/trimestre", teacher.page
    for name in ("ex5", "ex6"):
        run(tmp_path, "classe", term / name, "--devoir", name, "--eleves", term / "eleves.csv")
    teacher.grade(term / "ex5", "ex5", roster=term / "eleves.csv")
    expect(page.frame_locator("#overview").locator(".close")).to_contain_text("PIXEL Sacha")
    assert teacher.results()["index.html"] == (tmp_path / "resultats/ex5/index.html").read_bytes()
    page.set_input_files("#term-folder", tmp_path / "resultats")
    coefficients = page.get_by_label("coefficients.csv")
    expect(coefficients).to_have_value("ex5;\nex6;\n")
    coefficients.fill("ex5;trois")
    coefficients.blur()
    expect(page.locator("#term-error")).to_contain_text("n'est pas un coefficient")
    coefficients.fill("ex6;3\nex5;1")
    ours = unzipped(teacher.download("Télécharger le bilan")[1])
    write(tmp_path / "resultats", {"coefficients.csv": ours["coefficients.csv"]})
    run(tmp_path, "bilan")
    native = {name: (tmp_path / "resultats" / name).read_bytes() for name in ours}
    assert cells(ours.pop("bilan.xlsx")) == cells(native.pop("bilan.xlsx"))
    assert ours == native and "coef. 3" in ours["bilan.html"].decode()
    page.frame_locator("#term-page").get_by_role("link", name="BOUCLE Théo").first.click()
    expect(page.frame_locator("#sheet").locator("h1")).to_have_text("BOUCLE Théo")
