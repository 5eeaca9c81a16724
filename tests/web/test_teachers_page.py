import io
import json
import re
import shutil
import zlib
from collections import defaultdict
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect
from screens import Teacher, without_jspi
from support import EX5, ROOT, WRONG_EX5, default_pack, run, samples, write, write_sample

from grader.storage.archives import unzipped

COPIES, ROSTER = ROOT / "exemples/classe", ROOT / "exemples/eleves.csv"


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


def saved(teacher, path):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(teacher.archive())
    return path


def refuses_to_give_results(teacher):
    teacher.go_to("Bilan")
    teacher.press("Télécharger les résultats")
    expect(teacher.page.locator("#message-downloads")).to_contain_text("réglez-la d'abord")
    teacher.go_to("Classe")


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
    expect(teacher.page.locator("footer")).to_contain_text("contient les corrections")
    teacher.grade(source, "ex5", roster=ROSTER)
    expect(teacher.page.locator("#summary")).to_contain_text("12 notes")
    ours, folder = teacher.results(), tmp_path / "natif"
    native = {
        x.relative_to(folder).as_posix(): x.read_bytes() for x in folder.rglob("*") if x.is_file()
    }
    del ours["saisies.json"], native["ajustements.xlsx"]
    assert len(ours.pop("relecture.json")) > len(native.pop("relecture.json")) / 2
    assert ours.keys() == native.keys()
    assert cells(ours.pop("notes.xlsx")) == cells(native["notes.xlsx"])
    assert (
        json.loads(ours.pop("resultats.json"))["copies"]
        == json.loads(native["resultats.json"])["copies"]
    )
    assert [name for name in ours if ours[name] != native[name]] == [".resultats.json"]
    teacher.go_to("Bilan")
    teacher.settle()
    link = teacher.page.frame_locator("#overview").locator(".mistakes a").first
    name = link.inner_text()
    link.click()
    expect(teacher.page.locator("#pupil")).to_have_text(name)
    teacher.press("Voir son retour")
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
    expect(page.locator(".refusal")).to_contain_text("entre 0 et 20")
    refuses_to_give_results(teacher)
    teacher.mark_of("Ana Roy").fill("12,5")
    teacher.mark_of("Eli Fay").fill("Abs")
    page.reload()
    teacher.grade(small_class, "ex5")
    expect(teacher.mark_of("Eli Fay")).to_have_value("Abs")
    results = teacher.results()
    assert [mark for mark, _ in marks(results).values()] == [12.5, None, 20]
    assert "=1; &#34;vu&#34; &lt;b&gt;" in results["retours/ana-roy.html"].decode()
    teacher.press("Mon bureau")
    expect(page.locator("#kept")).to_contain_text("Vos saisies pour ex5")
    for button in ("Effacer", "Effacer pour de bon", "Fermer"):
        teacher.press(button)
    expect(teacher.mark_of("Ana Roy")).to_have_value("")
    assert page.evaluate("localStorage.length") == 0
    write(tmp_path / "ex5", results)
    assert (
        "Moyenne : 16,2"
        in run(tmp_path, "classe", "1g1", "--devoir", "ex5", "--sortie", "ex5").stdout
    )
    earlier = Path(shutil.make_archive(tmp_path / "r", "zip", tmp_path, "ex5"))
    teacher.grade(small_class, "ex5", earlier=earlier)
    expect(teacher.mark_of("Ana Roy")).to_have_value("12,5")
    expect(teacher.comment_for("Ana Roy")).to_have_value('=1; "vu" <b>')


def test_a_late_copy_and_half_groups_keep_every_adjustment(teacher, small_class, tmp_path):
    late = write(tmp_path, {"Zoé Tard.py": WRONG_EX5}) / "Zoé Tard.py"
    half = write(tmp_path / "jeudi", {f"{x}.py": EX5 for x in ("Léa Py", "Max Os", "Tom Io")})
    for copies, name, mark in ((small_class, "Ana Roy", "5"), (late, "Zoé Tard", "Abs*")):
        teacher.grade(copies, "ex5")
        teacher.mark_of(name).fill(mark)
    teacher.grade(half, "ex5")
    teacher.mark_of("Max Os").fill("13")
    teacher.drop("copies", small_class)
    teacher.drop("copies", late, half)
    teacher.press("Corriger la classe")
    found = {name: mark for name, (mark, _) in marks(teacher.results()).items()}
    assert len(found) == 7
    assert {x: found[x] for x in found if found[x] != 20} == {
        "Ana Roy": 5,
        "Zoé Tard": 0,
        "Max Os": 13,
    }
    assert "deux fois à l'identique" in teacher.visible_text()
    teacher.button("Retirer Zoé Tard.py").click()
    teacher.press("Corriger la classe")
    teacher.page.get_by_text("pour d'autres élèves").click()
    expect(teacher.page.locator("#others")).to_contain_text("Zoé Tard : note « Abs* »")


def test_results_are_merged_by_field_and_a_conflict_is_asked(teacher, small_class, tmp_path):
    page = teacher.page
    teacher.grade(small_class, "ex5")
    teacher.mark_of("Eli Fay").fill("11")
    older = saved(teacher, tmp_path / "lundi/resultats-ex5.zip")
    teacher.mark_of("Eli Fay").fill("12")
    teacher.mark_of("Ugo Rey").fill("14")
    teacher.comment_for("Ana Roy").fill("12")
    table = "Élève;Note\nAna Roy;15\nUgo Rey;9\nInconnu;7\n".encode("cp1252")
    teacher.drop("copies", older, into="earlier")
    teacher.drop("earlier", write(tmp_path, {"ajustements (1).csv": table}) / "ajustements (1).csv")
    teacher.press("Corriger la classe")
    expect(page.locator("#questions button")).to_have_text(["« 14 »", "« 9 »"])
    refuses_to_give_results(teacher)
    teacher.button("« 9 »").click()
    results = teacher.results()
    assert [mark for mark, _ in marks(results).values()] == [15, 12, 9]
    assert "Ana Roy;15;12" in results["ajustements.csv"].decode()
    expect(page.get_by_text("Inconnu : note « 7 »")).to_be_visible()


def test_adjustments_reach_a_namesake_only_if_the_teacher_says_so(teacher, small_class, tmp_path):
    teacher.grade(small_class, "ex5")
    teacher.mark_of("Ana Roy").fill("3")
    earlier = write(tmp_path / "ex5", teacher.results())
    names = ("Ana Roy", "Léa Py", "Max Os", "Tom Io")
    other = write(tmp_path / "1g2", {f"{x}.py": EX5 for x in names})
    teacher.grade(other, "ex5", earlier=earlier)
    expect(teacher.page.locator("#questions")).to_contain_text("note « 3 »")
    results = teacher.results()
    assert marks(results)["Ana Roy"][0] == 20
    assert json.loads(results["saisies.json"])["facts"] == []
    teacher.button("Oui, la reprendre").click()
    expect(teacher.mark_of("Ana Roy")).to_have_value("3")
    teacher.mark_of("Ana Roy").fill("4")
    teacher.grade(small_class, "ex5")
    expect(teacher.mark_of("Ana Roy")).to_have_value("3")
    teacher.button("Non").click()
    teacher.press("Corriger la classe")
    expect(teacher.page.locator("#questions")).to_be_empty()


def test_what_release_1_5_kept_is_taken_up_whole(teacher, small_class):
    kept = (Path(__file__).parent / "kept-by-1.5.0.json").read_text("utf-8")
    keys = {"nsi-grader/classe/1": kept, "nsi-grader/classe/2": kept.replace('"ex5"', '"autre"')}
    teacher.page.evaluate("(keys) => Object.assign(localStorage, keys)", keys)
    teacher.page.reload()
    teacher.grade(small_class, "ex5")
    expect(teacher.mark_of("Eli Fay")).to_have_value("Abs*")
    expect(teacher.comment_for("Ana Roy")).to_have_value("À revoir ; vite")
    assert marks(teacher.results()) == {
        "Eli Fay": (0, [10, 10]),
        "Ana Roy": (6.5, [10, 10]),
        "Ugo Rey": (10.5, [10, 2]),
    }
    left = teacher.page.evaluate("Object.keys(localStorage).filter((x) => x.includes('classe'))")
    assert left == ["nsi-grader/classe/2"]


def test_what_a_full_browser_refuses_lasts_until_it_is_downloaded(teacher, small_class):
    teacher.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    teacher.grade(small_class, "ex5")
    teacher.mark_of("Ana Roy").press_sequentially("13")
    expect(teacher.page.locator("#unsaved")).to_be_visible()
    teacher.press("Corriger la classe")
    assert marks(teacher.results())["Ana Roy"][0] == 13


@pytest.mark.parametrize("way", ["file", "server"])
def test_drops_are_sorted_and_add_up_and_what_is_bad_is_named(
    way, context, teachers_page, server, tmp_path
):
    url = f"{server.url}/professeur/" if way == "server" else teachers_page.as_uri()
    teacher = Teacher.at(context, url)
    page = teacher.page
    teacher.press("Corriger la classe")
    expect(page.locator("#message-grading .personal")).to_have_text("Déposez d'abord les copies.")
    for zone, name in (("copies", "a.zip"), ("roster", "b.pdf"), ("earlier", "c.pdf")):
        teacher.pick(zone, write(tmp_path, {name: b"%PDF\0\1\2\0\0"}) / name)
        expect(page.locator(f"[data-zone={zone}] .error").first).to_contain_text(
            re.compile(f"^{name}")
        )
        expect(page.locator(f"#{zone}-name")).to_be_empty()
    files = {
        "a/roy_ana.py": EX5,
        "b/roy_ana.py": WRONG_EX5,
        "clé USB/Eli Fay/ex5.py": EX5,
        "liste.csv": "Nom;Prénom\nRoy;Ana\nFay;Eli\nRey;Ugo\n",
    }
    write(tmp_path, files)
    teacher.drop("copies", tmp_path / "a/roy_ana.py", tmp_path / "liste.csv", tmp_path / "clé USB")
    expect(page.locator("#roster-name")).to_contain_text("liste.csv")
    page.select_option("#assignment", "ex5")
    teacher.press("Corriger la classe")
    expect(page.locator("#summary")).to_contain_text("2 notes, 0 à vérifier, 1 non rendu")
    teacher.drop("copies", tmp_path / "b/roy_ana.py")
    teacher.press("Corriger la classe")
    expect(page.get_by_label("Essai qui compte pour Roy Ana").locator("option")).to_have_count(3)


def test_it_stops_at_the_wrong_assignment_or_list_and_lets_the_teacher_go_on(
    teacher, small_class, tmp_path
):
    page = teacher.page
    teacher.grade(small_class, "ex7")
    expect(page.locator("#doubt")).to_contain_text("semblent répondre au devoir ex5")
    expect(page.locator("#results")).to_be_hidden()
    teacher.press("Corriger quand même")
    expect(page.locator("#summary")).to_contain_text("Exercice 7")
    teacher.press("Corriger la classe")
    teacher.press("Corriger comme ex5")
    expect(page.locator("#summary")).to_contain_text("20/20")
    teacher.grade(small_class, "ex5", roster=ROSTER)
    expect(page.locator("#doubt")).to_contain_text("eleves.csv")
    assert "--" not in teacher.visible_text()
    teacher.press("Corriger sans cette liste")
    expect(page.locator("#summary")).to_contain_text("3 notes, 0 à vérifier, 0 non rendu")


def test_no_name_is_visible_while_they_are_hidden(teacher, tmp_path):
    counting = "quiroga = {x: classes.count(x) for x in classes}"
    signed = WRONG_EX5.replace(
        "return max(classes)", f"{counting}\n    return max(quiroga)  # Wendy"
    )
    files = {"Ysé Quiroga.py": signed, "Wendy Kaplan.py": EX5, "Xavier Zorn.pdf": "%PDF"}
    teacher.grade(write(tmp_path / "Kaplan et les autres", files), "ex5")
    teacher.mark_of("Wendy Kaplan").fill("25")
    copy = teacher.page.get_by_role("link", name="Ysé Quiroga", exact=True).get_attribute("href")
    addresses = ["#classe", copy, "#bilan", "#bilan/trimestre"]

    def names():
        texts = []
        for address in addresses:
            teacher.page.evaluate("(address) => location.hash = address", address)
            texts.append(teacher.visible_text())
        assert all("return max(" in text for text in texts[1:3])
        return set(re.findall("ysé|quiroga|wendy|kaplan|zorn", " ".join(texts).lower()))

    assert len(names()) == 5
    teacher.drop("term", write(tmp_path, {"Zorn.zip": "rien"}) / "Zorn.zip")
    teacher.page.get_by_label("Masquer les noms").check()
    assert names() == set()
    other = Teacher.at(teacher.page.context, teacher.page.url)
    other.grade(tmp_path / "Kaplan et les autres", "ex5")
    other.mark_of("Wendy Kaplan").fill("2")
    other.mark_of("Ysé Quiroga").fill("4")
    teacher.go_to("Bilan")
    expect(teacher.page.frame_locator("#overview").locator(".figures")).to_contain_text("3moyenne")
    assert names() == set()
    teacher.page.get_by_label("Masquer les noms").uncheck()
    assert len(names()) == 5


def test_it_speaks_of_no_command_and_says_what_to_do_for_moodle(teacher, tmp_path):
    names = {11: "Ana Roy", 12: "Eli Fay"}
    files = {f"{x}_{id}_assignsubmission_file/ex5.py": EX5 for id, x in names.items()}
    lines = [f"Participant {id},{x},,20" for id, x in {**names, 13: "Ugo Rey"}.items()]
    write(
        tmp_path, {"feuille.csv": "\n".join(["Identifiant,Nom complet,Note,Note maximale", *lines])}
    )
    teacher.grade(write(tmp_path / "moodle", files), "ex5", roster=tmp_path / "feuille.csv")
    teacher.mark_of("Ana Roy").fill("2")
    teacher.mark_of("Eli Fay").fill("Abs")
    teacher.page.get_by_label("Bonus de Ugo Rey").fill("1")
    assert marks(teacher.results())["Ana Roy"][0] == 2
    text = teacher.visible_text()
    teacher.go_to("Bilan")
    expect(teacher.page.frame_locator("#overview").locator(".notice")).to_contain_text("Ugo Rey")
    text += teacher.visible_text()
    assert re.findall(r"--\w|resultats/|\.csv, ligne|tableur|grader ", text) == []
    assert "Déposer un formulaire" in text and "Déposer plusieurs fichiers" in text
    assert "Ana Roy" in teacher.download("moodle-notes.csv")[1].decode()


def test_each_page_of_a_printed_sheet_has_the_name(teacher, tmp_path):
    long = EX5 + "".join(f"x{rank} = {rank}\n" for rank in range(120))
    teacher.grade(write(tmp_path, {"Ana Roy.py": long}) / "Ana Roy.py", "ex5")
    teacher.page.set_content(teacher.results()["retours/ana-roy.html"].decode())
    streams = re.findall(rb"(?s)stream\n(x.*?)\nendstream", teacher.page.pdf())
    pages = [re.findall(rb"<(\w+)> Tj", zlib.decompress(each)) for each in streams]
    first, *others = [b"".join(glyphs) for glyphs in pages if glyphs]
    name = first[: 4 * len("Ana Roy")]
    assert others and all(name in each for each in others)


def classes_of_samples():
    """Put each sample in the assignment that asks for most of what it is about."""
    classes = defaultdict(list)
    for sample in samples():
        about = set(sample.get("expect", ["vote"]))
        fits = {
            name: (len(about & {x.exercise for x in each.items}), -len(each.items))
            for name, each in default_pack().assignments.items()
        }
        classes[max(fits, key=fits.get)].append(sample)
    return sorted(classes.items(), key=lambda pair: len(pair[1]))


def test_without_jspi_what_copies_share_changes_no_mark(context, teachers_page, tmp_path):
    """The first copy of each kind has the solution's variants, or its values, worked out."""
    tests = "def test_vote():\n    assert vote(['A', 'B', 'B']) == 'B'\n"
    begun = "def vote(classes):\n    voix = {}\n    for c in classes:\n        voix[c] = 1\n"
    copies = [EX5 + tests, begun + tests, begun, EX5 + tests.replace("'B'", "'A'")] * 2
    write(tmp_path / "1g1", {f"Copie numero{rank}.py": x for rank, x in enumerate(copies)})
    run(tmp_path, "classe", "1g1", "--devoir", "assertions")
    without_jspi(context)
    teacher = Teacher.at(context, teachers_page.as_uri())
    teacher.grade(tmp_path / "1g1", "assertions")
    native = (tmp_path / "resultats/assertions/resultats.json").read_bytes()
    assert marks(teacher.results()) == marks({"resultats.json": native})


@pytest.mark.parametrize("half", [0, 1])
def test_every_sample_gets_its_native_mark(half, teacher, context, tmp_path):
    for name, members in classes_of_samples()[half::2]:
        for rank, sample in enumerate(members):
            if sample["name"] != "scikit-learn-does-the-work":
                write_sample(sample, tmp_path / name / f"Copie numero{rank}")
        run(tmp_path, "classe", name, "--devoir", name)
        teacher.grade(tmp_path / name, name)
        native = (tmp_path / "resultats" / name / "resultats.json").read_bytes()
        assert marks(teacher.results()) == marks({"resultats.json": native}), name


def test_attempts_bonuses_and_points_are_set_on_the_screen(teacher, tmp_path):
    files = {"roy.py": EX5, "roy (1).py": WRONG_EX5, "fay.py": WRONG_EX5}
    write(tmp_path, {"liste.csv": "Ana Roy\nEli Fay"})
    teacher.grade(write(tmp_path / "1g1", files), "ex5", roster=tmp_path / "liste.csv")
    page = teacher.page
    expect(page.locator("#summary")).to_contain_text("1 à vérifier")
    page.get_by_label("Essai qui compte pour Ana Roy").select_option("roy (1).py")
    teacher.mark_of("Ana Roy").fill("+2")
    page.get_by_label("Bonus de Eli Fay").fill("-1,5")
    teacher.follow("vote, Eli Fay")
    teacher.keys("6", "Enter")
    teacher.go_to("Classe")
    assert marks(teacher.results()) == {"Ana Roy": (13, [10, 1]), "Eli Fay": (14.5, [10, 6])}
    expect(page.locator("td.final")).to_have_text(["13", "14,5"])


def test_it_gives_the_term_that_bilan_writes(teacher, tmp_path):
    term, page = ROOT / "exemples/trimestre", teacher.page
    for name in ("ex5", "ex6"):
        run(tmp_path, "classe", term / name, "--devoir", name, "--eleves", term / "eleves.csv")
    teacher.grade(term / "ex5", "ex5", roster=term / "eleves.csv")
    teacher.go_to("Bilan")
    expect(page.frame_locator("#overview").locator(".close")).to_contain_text("PIXEL Sacha")
    assert teacher.results()["index.html"] == (tmp_path / "resultats/ex5/index.html").read_bytes()
    teacher.follow("Le trimestre")
    teacher.pick("term", tmp_path / "resultats")
    coefficients = page.get_by_label("coefficients.csv")
    expect(coefficients).to_have_value("ex5;\nex6;\n")
    coefficients.fill("ex5;trois")
    coefficients.blur()
    expect(page.locator("#term-error")).to_contain_text("n'est pas un coefficient")
    coefficients.fill("ex6;3\nex5;1")
    ours = unzipped(teacher.download("Télécharger le bilan")[1])
    write(tmp_path / "resultats", {"coefficients.csv": ours["coefficients.csv"]})
    run(tmp_path, "bilan")
    del ours["saisies.json"]
    native = {name: (tmp_path / "resultats" / name).read_bytes() for name in ours}
    assert cells(ours.pop("bilan.xlsx")) == cells(native.pop("bilan.xlsx"))
    assert ours == native and "coef. 3" in ours["bilan.html"].decode()
    teacher.settle()
    page.frame_locator("#term-page").get_by_role("link", name="BOUCLE Théo").first.click()
    expect(page.frame_locator("#sheet").locator("h1")).to_have_text("BOUCLE Théo")
    page.keyboard.press("Escape")
    page.emulate_media(media="print")
    expect(coefficients).to_be_hidden()
    expect(page.locator("#term-page")).to_be_visible()


def test_a_terms_drops_add_up_and_what_is_typed_for_it_stays(teacher, small_class, tmp_path):
    page = teacher.page
    teacher.grade(small_class, "ex5")
    teacher.mark_of("Ana Roy").fill("8")
    first = saved(teacher, tmp_path / "lundi/notes.zip")
    page.reload()
    teacher.grade(small_class, "ex5")
    teacher.mark_of("Ana Roy").fill("11")
    second = saved(teacher, tmp_path / "mardi/notes.zip")
    teacher.go_to("Bilan")
    teacher.follow("Le trimestre")
    teacher.drop("term", second)
    teacher.drop("term", first)
    expect(page.locator("#term-name strong")).to_have_text(["notes.zip", "notes.zip"])
    teacher.settle()
    expect(page.locator("#term-summary")).to_contain_text("17/20")
    coefficients = page.get_by_label("coefficients.csv")
    coefficients.fill("ex5;2")
    write(tmp_path, {"bilan.zip": teacher.download("Télécharger le bilan")[1]})
    coefficients.fill("ex5;3")
    page.get_by_label("identites.csv").fill("Ana Roy;Anaïs Roy")
    page.reload()
    expect(coefficients).to_have_value("ex5;3")
    teacher.drop("term", second, tmp_path / "bilan.zip")
    expect(page.frame_locator("#term-page").locator("body")).to_contain_text("Anaïs Roy")
    expect(page.locator("#term-questions")).to_be_empty()
    write(tmp_path, {"coefficients.csv": "Devoir;Coefficient\nex5;4\nex6;5\n"})
    teacher.drop("term", tmp_path / "coefficients.csv")
    expect(page.locator("#term-questions button")).to_have_text(["ex5;3 · ex6;5", "ex5;4 · ex6;5"])
    teacher.button("ex5;4 · ex6;5").click()
    expect(page.frame_locator("#term-page").locator("body")).to_contain_text("coef. 4")
