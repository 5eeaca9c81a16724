"""A teacher who never opens a terminal: from their solution to signed marks, in one empty page."""

import json
import re

import pytest
from playwright.sync_api import expect
from screens import Pupil, Teacher, without_jspi
from stories import COPIES, NAMES, SOLUTION, class_of_24, marks_in
from support import ROOT, parts_of, run, write

from grader.storage.archives import unzipped, zipped

TREE = '''def hauteur(arbre):
    """Renvoie la hauteur d'un arbre (gauche, valeur, droite). L'arbre vide est None."""
    if arbre is None:
        return 0
    return 1 + max(hauteur(arbre[0]), hauteur(arbre[2]))

assert hauteur(None) == 0
assert hauteur(((None, 1, None), 2, None)) == 2
assert hauteur(((None, 1, None), 2, ((None, 5, None), 3, None))) == 3
'''


@pytest.fixture
def teacher(context, empty_page):
    return Teacher.at(context, empty_page.as_uri())


def marks_of_classe(folder, copies, *options):
    done = run(folder, "classe", copies, "--devoir", "maximum", "--sortie", "natif", *options)
    assert done.returncode == 0, done.stderr
    return marks_in((folder / "natif/resultats.json").read_bytes())


def test_from_a_pasted_solution_to_the_marks_that_classe_gives(teacher, home, tmp_path):
    teacher.paste(SOLUTION)
    expect(teacher.page.locator(".paper")).to_contain_text("Renvoie le plus grand élément")
    name, page = teacher.download("La page des élèves")
    write(tmp_path, {name: page})
    assert b"if x &gt; m" not in page and b"if x > m" not in page
    for pupil_name, kind in (("Ana Roy", "right"), ("Eli Fay", "from 0"), ("Ugo Rey", "begun")):
        with home.browser.new_context() as computer:
            pupil = Pupil.at(computer, (tmp_path / name).as_uri())
            assert ("20/20" in pupil.grade(COPIES[kind])) == (kind == "right")
            pupil.button("Télécharger").click()
            pupil.page.get_by_label("Tes nom et prénom").fill(pupil_name)
            write(tmp_path / "1g2", dict([pupil.download("Télécharger ce fichier")]))
    teacher.grade(tmp_path / "1g2", "maximum")
    expect(teacher.page.locator(".to-do")).to_have_text("1 question à trancher, 1 note à relire")
    teacher.go_to("Relire")
    expect(teacher.page.locator(".question")).to_contain_text("négatifs")
    teacher.press("Oui")
    expect(teacher.page.locator("#pupil")).to_have_text("Ugo Rey")
    teacher.keys("c", *"Continue", "Enter", "6", "Enter")
    expect(teacher.page.locator("main")).to_contain_text("Il ne reste rien à relire")
    ours = marks_in(teacher.results()["resultats.json"])
    assert ours == {
        "Ana Roy": (20, "Tout est juste", []),
        "Eli Fay": (14, "À revoir : maximum", []),
        "Ugo Rey": (6, "Continue", []),
    }
    write(tmp_path, {"bureau.zip": teacher.desk()})
    assert marks_of_classe(tmp_path, "1g2", "--pack", "bureau.zip") == ours
    elsewhere = Teacher.at(home, teacher.page.url)
    elsewhere.go_to("Classe")
    elsewhere.let_go("copies", tmp_path / "bureau.zip")
    expect(elsewhere.status).to_contain_text("Bureau ouvert")
    elsewhere.page.reload()
    elsewhere.grade(tmp_path / "1g2", "maximum")
    assert marks_in(elsewhere.results()["resultats.json"]) == ours


def test_the_results_of_classe_are_reviewed_in_few_keys_and_go_back(teacher, tmp_path):
    write(tmp_path, {"maximum.py": SOLUTION})
    run(tmp_path, "nouveau", "maximum", "--depuis", "maximum.py", "--pack", "pack")
    before = marks_of_classe(tmp_path, class_of_24(tmp_path), "--pack", "pack")
    assert sum(bool(reasons) for _, _, reasons in before.values()) == 8
    teacher.go_to("Classe")
    teacher.drop("copies", tmp_path / "natif", into="earlier")
    teacher.press("Relire ces résultats")
    expect(teacher.page.locator(".findings")).to_contain_text("Note estimée")
    teacher.keys(*["Enter"] * 8)
    expect(teacher.page.locator("main")).to_contain_text("Il ne reste rien à relire")
    teacher.keys("z")
    expect(teacher.page.locator(".decision")).to_contain_text("Encore 1 à relire")
    teacher.page.locator(".bench [aria-current]").click()
    teacher.keys("Enter")
    results = teacher.results()
    signed = {name: (mark, comment, []) for name, (mark, comment, _) in before.items()}
    assert marks_in(results["resultats.json"]) == signed
    write(tmp_path / "natif", results)
    assert marks_of_classe(tmp_path, "1g2", "--pack", "pack") == signed
    assert "relire" not in run(tmp_path, "bilan", "natif", "--pack", "pack").stdout
    teacher.go_to("Exercices")
    teacher.pick("exercises", tmp_path / "pack")
    teacher.go_to("Bilan")
    expect(teacher.page.locator("#outdated")).to_have_count(0)
    teacher.go_to("Exercices")
    teacher.follow("Maximum")
    teacher.set("Points de maximum", "10")
    teacher.go_to("Bilan")
    expect(teacher.page.locator("#outdated")).to_be_visible()


def test_a_copy_shows_its_line_and_its_repair_and_every_decision_is_undone(teacher, tmp_path):
    page = teacher.page
    teacher.paste(SOLUTION)
    teacher.grade(class_of_24(tmp_path), "maximum")
    before = marks_in(teacher.results()["resultats.json"])
    teacher.follow(NAMES[1])
    expect(page.locator(".hll")).to_contain_text("if x < m:")
    expect(page.locator(".patch ins")).to_contain_text("if x > m:")
    for part in (".hll", ".patch", ".findings pre", "#points"):
        expect(page.locator(part).first).to_be_in_viewport()
    teacher.keys("2", "1", "Enter")
    expect(page.locator(".decision .error")).to_have_text("Il faut un nombre de 0 à 20.")
    teacher.keys("z", "-", "c", *"Relis ton test", "Enter", "g")
    teacher.go_to("Relire")
    teacher.press("«\N{NO-BREAK SPACE}Relis ton test\N{NO-BREAK SPACE}»")
    teacher.keys("Enter")
    changed = set(map(str, marks_in(teacher.results()["resultats.json"]).values()))
    assert {"(13, 'Relis ton test', [])", "(4, 'Relis ton test', [])"} < changed
    assert not any(each.startswith("(14") for each in changed)
    teacher.keys(*"zzzzz")
    assert marks_in(teacher.results()["resultats.json"]) == before
    teacher.press("Annuler")
    expect(page.get_by_role("navigation", name="Vos devoirs").locator("a")).to_have_count(1)


def test_what_is_set_in_the_page_is_in_the_pack_and_in_the_marks(teacher, tmp_path):
    page = teacher.page
    teacher.paste(SOLUTION)
    copies = write(tmp_path / "1g2", {"Ana Roy.py": "def maximum(tab):\n    return max(tab)\n"})
    teacher.grade(copies, "maximum")
    teacher.mark_of("Ana Roy").wait_for()
    teacher.go_to("Exercices")
    teacher.follow("Maximum")
    teacher.set("Titre du devoir", "Le plus grand : <b>TP</b> #1")
    teacher.set("Points de maximum", "7,5")
    teacher.set("Indices", "Que faut-il retenir ?\nPar quoi commencer ?")
    page.get_by_label("max", exact=True).check()
    teacher.wait()
    expect(page.locator(".paper")).to_contain_text(re.compile("<b>TP</b> #1.*Interdit.*max", re.S))
    page.get_by_label("Copie d'essai").fill(COPIES["reversed"])
    teacher.press("Noter cette copie")
    expect(page.locator("#trial")).to_contain_text("if x < m")
    page.get_by_text("Modifier le titre").click()
    teacher.set("Solution, maximum.py", "def maximum(tab):\n    return tab[0]\n")
    expect(page.locator("#message-exercise-maximum")).to_contain_text("n'est pas gardé")
    teacher.set("Tests cachés", "maximum([4, 44, 4])")
    expect(page.locator(".card h3").get_by_text("3 tests à vous")).to_be_visible()
    assert "[4, 44, 4]" in unzipped(teacher.desk())["exercices/maximum.yml"].decode()
    write(tmp_path / "pack", unzipped(teacher.download("Tous vos exercices")[1]))
    assert run(tmp_path, "verifier", "--pack", "pack").returncode == 0
    assert "Par quoi commencer" in (tmp_path / "pack/exercices/maximum.yml").read_text("utf-8")
    scorm = unzipped(teacher.download("Pour Moodle ou Éléa")[1])
    assert "noté sur 20" in scorm["imsmanifest.xml"].decode()
    assert b"Par quoi commencer" in b"".join(parts_of(scorm["index.html"]).values())
    scorm = unzipped(teacher.download("Un contrôle dans Moodle")[1])
    assert "(contrôle)" in scorm["imsmanifest.xml"].decode()
    assert b"Par quoi commencer" not in b"".join(parts_of(scorm["index.html"]).values())
    assert "Par quoi commencer" not in teacher.download("Un contrôle")[1].decode()
    teacher.go_to("Classe")
    ours = marks_in(teacher.results()["resultats.json"])
    assert ours["Ana Roy"][0] < 2
    assert marks_of_classe(tmp_path, "1g2", "--pack", "pack") == ours


@pytest.mark.parametrize("can_wait", [True, False])
def test_a_subject_is_imported_and_marked_by_hand(can_wait, context, empty_page, tmp_path):
    if not can_wait:
        without_jspi(context)
    teacher, subject = Teacher.at(context, empty_page.as_uri()), ROOT / "exemples/velos"
    teacher.page.get_by_label("Nom du devoir").fill("velos")
    teacher.let_go("exercises", subject / "eleve", subject / "corrige")
    teacher.press("Le corrigé est corrige")
    expect(teacher.page.locator(".summary")).to_contain_text("prix (5 points) : 5 appels du sujet")
    assert len(teacher.download("La page des élèves")[1]) > 2**20
    copy = (subject / "copie/velos.py").read_bytes()
    teacher.grade(write(tmp_path / "1g2", {"Ana Roy/velos.py": copy}), "velos")
    teacher.go_to("Relire")
    teacher.keys("Enter", "Enter")
    expect(teacher.page.locator(".decision .error")).to_have_text("Tapez ses points.")
    teacher.keys("1", "Enter")
    write(tmp_path, {"bureau.zip": teacher.desk()})
    run(tmp_path, "classe", "1g2", "--devoir", "velos", "--pack", "bureau.zip")
    ours = marks_in(teacher.results()["resultats.json"])
    assert ours["Ana Roy"][0] == 18.5
    assert marks_in((tmp_path / "resultats/velos/resultats.json").read_bytes()) == ours


def test_a_folder_is_imported_and_a_bad_drop_is_named_where_it_fell(teacher, tmp_path):
    page, files = teacher.page, {"maximum.py": SOLUTION, "hauteur.py": TREE, "vide.py": "# rien"}
    write(tmp_path, {"abime.zip": "rien", "photo.png": b"\x89PNG", "tp.zip": zipped({"a": b""})})
    for name in ("abime.zip", "photo.png", "tp.zip"):
        teacher.pick("exercises", tmp_path / name)
        expect(page.locator("[data-zone=exercises] .personal")).to_contain_text(
            re.compile(f"^{name}")
        )
    teacher.paste("def f(x:\n    return x")
    expect(page.locator("#message-pasted")).to_contain_text("Votre solution, ligne 1")
    teacher.pick("exercises", write(tmp_path / "tp", files))
    expect(page.locator(".summary")).to_contain_text("2 devoirs importés, 1 fichier refusé")
    expect(page.locator(".inputs svg").first).to_be_visible()
    teacher.press("Supprimer ce devoir")
    pack = unzipped(teacher.desk())
    assert "corrections/maximum.py" in pack and not any("hauteur" in name for name in pack)


def test_a_slow_step_is_stopped_and_changes_nothing(teacher):
    teacher.wait()
    endless = SOLUTION.replace("    m = tab[0]", "    m = tab[0] + 0 * sum(range(10**9))")
    teacher.page.get_by_label("Collez votre solution").fill(endless)
    teacher.button("Créer l'exercice").click()
    expect(teacher.page.get_by_role("progressbar")).to_be_visible()
    teacher.press("Arrêter")
    expect(teacher.page.locator("#message-pasted")).to_have_text("Arrêté.")
    teacher.paste(SOLUTION)
    expect(teacher.page.get_by_role("navigation", name="Vos devoirs").locator("a")).to_have_count(2)


def test_the_teachers_code_sees_no_copy_even_as_it_shrinks_a_case(teacher, tmp_path):
    spy = "__import__('os').path.exists('/classe') or __import__('os').path.exists('/depot/copies')"
    pack = {
        "config.yml": "devoirs: {d: [double]}",
        "exercices/double.yml": "titre: D\nfonction: double(x)\nenonce: E\n"
        "entrees: {x: 'entier(0, 1000000)'}",
        "corrections/double.py": f"def double(x):\n    assert not ({spy})\n    return 2 * x\n",
    }
    teacher.pick("exercises", write(tmp_path / "pack", pack))
    copy = "def double(x):\n    return 2 * x if x < 5000 else 0\n"
    teacher.grade(write(tmp_path / "1g2", {"Ana Roy.py": copy}), "d")
    [row] = json.loads(teacher.results()["resultats.json"])["copies"]
    assert row["exercices"][0]["contre_exemple"]["appel"] == "double(5000)"


def test_two_tabs_share_their_exercises_and_a_drop_replaces_none_in_silence(teacher, tmp_path):
    other = Teacher.at(teacher.page.context, teacher.page.url)
    other.wait()
    teacher.paste(SOLUTION)
    write(tmp_path, {"bureau.zip": teacher.desk()})
    other.paste(TREE)
    listed = other.page.get_by_role("navigation", name="Vos devoirs").locator("a")
    expect(listed).to_have_count(3)
    other.go_to("Exercices")
    for answer, count in (("Garder les miens", 3), ("Les remplacer", 2)):
        other.page.set_input_files("#exercises", tmp_path / "bureau.zip")
        other.press(answer)
        expect(listed).to_have_count(count)
    other.press("Annuler")
    other.page.reload()
    expect(listed).to_have_count(3)


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1024, "light"), (1024, "dark")])
def test_every_view_is_accessible_empty_and_full(width, scheme, teacher, node_modules, tmp_path):
    page = teacher.page
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=scheme)

    def check(*addresses):
        for address in addresses:
            page.evaluate("(address) => location.hash = address", address)
            teacher.settle()
            page.evaluate("document.querySelectorAll('details').forEach((x) => x.open = true)")
            assert teacher.faults_of_access(node_modules) == [], address

    views = ("#exercices", "#classe", "#relire", "#bilan", "#bilan/trimestre")
    check(*views)
    teacher.paste(SOLUTION)
    copies = write(tmp_path / "1g2", dict(zip((f"{x}.py" for x in NAMES), COPIES.values())))
    teacher.grade(copies, "maximum")
    check(*views, "#exercices/maximum", *(f"#relire/maximum/{x}" for x in range(len(COPIES))))
    teacher.press("Mon bureau")
    assert teacher.faults_of_access(node_modules) == []


def test_the_empty_page_holds_no_solution_and_may_lie_among_the_pupils_files(empty_page, tmp_path):
    assert "pack" not in re.findall(r'data-part="([^"$]+)"', empty_page.read_text("utf-8"))
    for words in (["site"], ["site/professeur", "--professeur", "--vide"], ["site"]):
        assert run(tmp_path, "site", *words).returncode == 0
